"""The extractor that asks a model: one call writes a note's lines, and a second checks them."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from wikifold.claims import Claim, Extraction, Recalled, Subject, Usage
from wikifold.config import Config
from wikifold.extract.attendance import attendance_claims, with_present
from wikifold.extract.builtin import BuiltinExtractor
from wikifold.extract.llm.check import NO_PAGE, LineChecker
from wikifold.extract.llm.client import ModelClient
from wikifold.extract.llm.listing import visible
from wikifold.extract.llm.parts import split
from wikifold.extract.llm.plain import PlainWriter
from wikifold.extract.llm.write import Writer
from wikifold.extract.protocol import Draft
from wikifold.notes.home import Setting
from wikifold.notes.model import STATEMENT_ROLES, Note
from wikifold.verify.claims import WORD_CHECK
from wikifold.wiki.catalog import Catalog


class ModelExtractor:
    calls_a_model = True

    def __init__(self, config: Config) -> None:
        self._config, self._client = config, ModelClient(config)
        self._checker = LineChecker(self._client, config)
        self._builtin = BuiltinExtractor(replace(config, local_models=False))

    @property
    def recalls(self) -> bool:
        return not self._client.provider.is_small

    def extract(
        self, note: Note, catalog: Catalog, draft: Draft | None = None, recalled: Sequence[Recalled] = ()
    ) -> Extraction:
        if not _needs_a_model(note):
            return self._builtin.extract(note, catalog)
        if self._client.provider.is_small:
            return self._completed(
                self._checker.check(self.propose(note, catalog), note, catalog), note, catalog
            )
        if not (written := draft and draft.read()):
            written = self._checker.screen(self.propose(note, catalog, recalled), note, catalog)
            if draft:
                draft.write(written)
        return self._completed(self._checker.judge(written, note, catalog, recalled), note, catalog)

    def propose(self, note: Note, catalog: Catalog, recalled: Sequence[Recalled] = ()) -> Extraction:
        """The model's claims, unchecked."""
        writer = Writer(note, catalog, self._config, recalled) if recalled else self._writer(note, catalog)
        answers, usage = self._client.ask_in_parts(writer.passages, writer.prompt)
        claims = (claim for part, reply in answers for claim in writer.claims(reply, part))
        surplus = sum(len(reply.lines) > writer.most_lines for _, reply in answers)
        dropped = ("it is beyond the lines that one reply may have",) * surplus
        completed = (done for part, reply in answers if recalled for done in writer.completions(reply, part))
        return Extraction(tuple(claims), dropped, usage=usage, completed=tuple(completed))

    def estimate(self, note: Note, catalog: Catalog) -> Usage:
        if not _needs_a_model(note):
            return Usage()
        writer = self._writer(note, catalog)
        parts = split(writer.passages, lambda part: self._client.fits(writer.prompt(part)))
        usage = sum((self._client.estimate(writer.prompt(part)) for part in parts), Usage())
        lines = sum(min(writer.most_lines, len(part)) for part in parts)
        return (
            usage if self._client.provider.is_small else usage + self._checker.estimate(note, catalog, lines)
        )

    def fingerprint(self, note: Note, catalog: Catalog) -> str | None:
        """From the large model's prompt even for a small one, as telling them apart loads litellm."""
        if not _needs_a_model(note):
            return None
        config, writer = self._config, Writer(note, catalog, self._config)
        settings = [config.model, config.check_model, config.model_size, config.context_tokens]
        # Claims cite passages by id, which a change outside the prompt can shift.
        inputs = [
            *settings,
            writer.prompt(writer.passages).whole,
            [passage.id for passage in writer.passages],
        ]
        return hashlib.sha256(json.dumps(inputs).encode()).hexdigest()

    def _writer(self, note: Note, catalog: Catalog) -> Any:
        return (PlainWriter if self._client.provider.is_small else Writer)(note, catalog, self._config)

    def _completed(self, checked: Extraction, note: Note, catalog: Catalog) -> Extraction:
        """With the home's name, `builtin`'s lines for what was refused, and who attended."""
        found = [claim for claim in checked.claims if claim.type == "attendance" and claim.text]
        present, listed = tuple(claim.subject for claim in found), len(note.participants)
        note = with_present(note, present)
        setting = Setting(note, catalog, self._config)
        home = Subject(*setting.home, tie="named" if note.project else "home")
        claims = [
            replace(claim, subject=home) if claim.subject == NO_PAGE else claim
            for claim in checked.claims
            if claim.type != "attendance"
        ]
        stand_ins = list(self._stand_ins(checked, note, catalog))
        claims = [
            claim for claim in claims if not any(_repeats(claim, line) for line in stand_ins)
        ] + stand_ins
        # The evidence for a seat that the model found is the passage that names the person.
        naming = {~seat: claim.passages[0] for seat, claim in enumerate(found, listed)}
        for claim in attendance_claims(note, [c for c in claims if c.text], setting, catalog, self._config):
            claims.append(
                replace(claim, passages=tuple(dict.fromkeys(naming.get(n, n) for n in claim.passages)))
            )
        return replace(checked, claims=tuple(claims), present=present)

    def _stand_ins(self, checked: Extraction, note: Note, catalog: Catalog) -> Iterator[Claim]:
        said = {passage.id for passage in note.passages if passage.role in STATEMENT_ROLES}
        sensitive = said & {number for claim in checked.claims if not claim.text for number in claim.passages}
        told = {claim.passages[0] for claim in checked.claims if claim.type != "attendance"}
        if untold := said.intersection(checked.refused) - told:
            for claim in self._builtin.extract(note, catalog).claims:
                cited = set(claim.passages)
                if claim.type != "attendance" and cited & untold and not cited & sensitive:
                    yield claim


def _repeats(claim: Claim, stand_in: Claim) -> bool:
    """A line that passed the word check says no more than `builtin`'s line from the same passages."""
    same_page = (claim.subject.kind, claim.subject.name) == (stand_in.subject.kind, stand_in.subject.name)
    return claim.check == WORD_CHECK and same_page and set(claim.passages) <= set(stand_in.passages)


def _needs_a_model(note: Note) -> bool:
    return not note.verbatim and any(passage.role in STATEMENT_ROLES for passage in visible(note))
