"""The extractor that asks a model: one call for each note, for every kind of page at once."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import replace

from wikifold.claims import Claim, Extraction, Subject, Usage
from wikifold.config import ENTITIES, PEOPLE, Config
from wikifold.extract.attendance import attendance_claims
from wikifold.extract.builtin import BuiltinExtractor
from wikifold.extract.llm.client import ModelClient, count_tokens
from wikifold.extract.llm.errors import CallError, TooLongError
from wikifold.extract.llm.parts import halve, split
from wikifold.extract.llm.prompt import MOST_LINES, TASK_MARK, Prompt, ReplyLine, build_prompt, field_of
from wikifold.extract.llm.replies import json_schema
from wikifold.guard import WITHHELD, Guard
from wikifold.language.pointers import leans_back
from wikifold.language.words import Wording
from wikifold.notes.home import Setting
from wikifold.notes.model import STATEMENT_ROLES, Note, Passage
from wikifold.verify.claims import verify
from wikifold.wiki.catalog import Catalog
from wikifold.wiki.themes import ranked_themes

SHORTLIST = 6
_NO_NAME = ("", "-", "...", "none", "null", "n/a", "unknown")
_MOST_READ = 3 * MOST_LINES
"""A server may ignore the schema's limit, and each line costs a check."""
_LONGEST_TITLE = 80
_CHARACTERS_FOR_UNKNOWN_CONTEXT = 16_000
"""Room for a 10,000-character note with its numbering. In English it fits a context of 8,192 tokens."""


class ModelExtractor:
    calls_a_model = True

    def __init__(self, config: Config) -> None:
        self._config = config
        self._client = ModelClient(config)
        self._guard = Guard(config.confidential_terms)
        self._kinds = {field_of(kind)[0]: kind.name for kind in config.kinds}

    def extract(self, note: Note, catalog: Catalog) -> Extraction:
        if note.verbatim:
            return BuiltinExtractor(self._config).extract(note, catalog)
        checked = verify(self.propose(note, catalog), note, catalog, self._guard)
        setting = Setting(note, catalog, self._config)
        attended = attendance_claims(note, checked.claims, setting, catalog, self._config)
        return replace(checked, claims=(*checked.claims, *attended))

    def propose(self, note: Note, catalog: Catalog) -> Extraction:
        """The model's claims, unchecked."""
        claims: list[Claim] = []
        usage, surplus = Usage(), 0
        known = self._shortlist(note, catalog)
        waiting = self._parts(note, known)
        while waiting:
            prompt = build_prompt(note, waiting.pop(0), self._config.kinds, known)
            try:
                reply, spent = self._client.ask(prompt.system, prompt.user, prompt.schema, prompt.max_tokens)
            except CallError as error:
                error.usage = usage = usage + error.usage
                if not isinstance(error, TooLongError) or not (halves := halve(prompt.passages)):
                    raise
                waiting[:0] = halves
            else:
                usage += spent
                claims += self._claims(reply.lines[:_MOST_READ], prompt)
                surplus += len(reply.lines) > _MOST_READ
        return Extraction(
            tuple(claims), ("it is beyond the lines that one reply may have",) * surplus, usage=usage
        )

    def estimate(self, note: Note, catalog: Catalog) -> Usage:
        usage = Usage()
        known = self._shortlist(note, catalog)
        for part in self._parts(note, known):
            prompt = build_prompt(note, part, self._config.kinds, known)
            read, written = count_tokens(_whole(prompt)), prompt.max_tokens // 2
            usage += Usage(1, read + written, self._client.provider.cost(read, written))
        return usage

    def fingerprint(self, note: Note, catalog: Catalog) -> str | None:
        if not (passages := _statements(note)):
            return None
        prompt = build_prompt(note, passages, self._config.kinds, self._shortlist(note, catalog))
        # Claims cite passages by id, which a change outside the prompt can shift.
        inputs = [self._config.model, self._config.context_tokens, _whole(prompt), [p.id for p in passages]]
        return hashlib.sha256(json.dumps(inputs).encode()).hexdigest()

    def _parts(self, note: Note, known: list[str]) -> list[Sequence[Passage]]:
        def fits(passages: Sequence[Passage]) -> bool:
            prompt = build_prompt(note, passages, self._config.kinds, known)
            if context := self._client.provider.context_tokens:
                return count_tokens(_whole(prompt)) + min(prompt.max_tokens, context // 3) <= context
            return len(prompt.user) <= _CHARACTERS_FOR_UNKNOWN_CONTEXT

        passages = _statements(note)
        return split(passages, fits) if passages else []

    def _shortlist(self, note: Note, catalog: Catalog) -> list[str]:
        """People and organisations need none: the model copies their names, and code finds the pages."""
        rows = []
        for kind in self._config.kinds:
            if kind.name in (PEOPLE, ENTITIES):
                continue
            active = [page for page in catalog.pages(kind.name) if page.active]
            pages = ranked_themes(active, note.title, " ".join(p.text for p in note.passages), SHORTLIST)
            # Pages are written by hand too, so their titles have not been through the guard.
            names = [p.name for p in pages if len(p.name) <= _LONGEST_TITLE and not self._guard.find(p.name)]
            if names:
                rows.append(f"Known {field_of(kind)[0]} names: {'; '.join(names)}")
        return rows

    def _claims(self, lines: list[ReplyLine], prompt: Prompt) -> list[Claim]:
        claims = []
        for rank, line in enumerate(lines):
            # `verify` looks for the passage that was meant when the number is out of range.
            cited = prompt.passages[line.n - 1 : line.n] if line.n > 0 else []
            names = {kind: " ".join(getattr(line, key).split()) for key, kind in self._kinds.items()}
            # "It was not approved" is true, but says little without the sentence before it.
            score = (1 - rank / (2 * len(lines))) * (0.4 if leans_back(Wording(line.text)) else 1)
            claims += [
                Claim(
                    text=" ".join(line.text.replace(TASK_MARK, "").split()),
                    passages=tuple(passage.id for passage in cited),
                    subject=Subject(kind, name),
                    score=score,
                    type="task" if any(passage.role == "action" for passage in cited) else "finding",
                )
                for kind, name in names.items()
                if name.casefold() not in _NO_NAME
            ]
        return claims


def _statements(note: Note) -> list[Passage]:
    """The passages worth a model's time. Headings reach it as their topics."""
    return [
        passage
        for passage in ([] if note.verbatim else note.passages)
        if passage.role in STATEMENT_ROLES and passage.text.replace(WITHHELD, "").strip(" .")
    ]


def _whole(prompt: Prompt) -> str:
    return "\n".join([prompt.system, prompt.user, json.dumps(json_schema(prompt.schema))])
