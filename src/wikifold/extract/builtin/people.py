"""Claims about people: what they said, did or took on. A mention or a thank-you is none."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from wikifold.config import PEOPLE
from wikifold.extract.builtin import cues
from wikifold.extract.builtin.given_names import AMBIGUOUS
from wikifold.extract.builtin.grammar import predicate, word_before
from wikifold.extract.builtin.proper_names import HUMAN_VERBS, NameFinder, capitalised_runs
from wikifold.extract.builtin.statements import Statement, is_brief
from wikifold.extract.builtin.words import STOP_WORDS, is_unspaced, word_set
from wikifold.extract.model import Claim, Subject
from wikifold.names import is_generic_name, settle_name
from wikifold.notes.model import Note
from wikifold.wiki.catalog import Catalog

_MIN_SPOKEN_WORTH = 0.42
_MIN_ACTED_WORTH = 0.34
_MIN_TASK_WORTH = 0.25
_OPENING_CHARS = 20
_SUBORDINATORS = word_set("when if unless until whatever what which whether because once where as since like")
_HANDLE = re.compile(r"(?<![\w/.-])@?[a-z][\w-]{1,38}", re.ASCII)
_AGENT_BEFORE = re.compile(
    r"(?:\b(?:assigned to|according to|owner:|assignee:|(?:led|run|presented|proposed|written|owned) by)|担当[:：]) ?@?$",
    re.IGNORECASE,
)
_MET_BEFORE = re.compile(
    r"\b(?:met|called|interviewed|(?:met|spoke|talked|call|chat|lunch|coffee) (?:with|to)) $", re.I
)
_OWNER_AFTER = re.compile(r"\)?[.。]?$|[:：]")

Span = tuple[int, int, str]


class PeopleFinder:
    """Finds the people of one note."""

    def __init__(self, note: Note, catalog: Catalog, find_names: NameFinder) -> None:
        self._note, self._catalog, self._find_names = note, catalog, find_names
        self._everyone = (*note.participants, *note.absent)
        self._roster = tuple((person.name, person.handle) for person in self._everyone)
        self._handles = {word.lower().lstrip("@") for entry in self._roster for word in entry if word}
        self._unspaced = [
            part for name, _ in self._roster if is_unspaced(name) for part in _short_forms(name)
        ]
        self._is_meeting, self._is_brief = note.source_type == "meeting_note", is_brief(note)

    def claims(self, statements: list[Statement]) -> list[Claim]:
        spans = [self.spans(statement.text) for statement in statements]
        full_names = {name for found in spans for *_, name in found if " " in name}
        claims = []
        for statement, found in zip(statements, spans, strict=True):
            claims += self._spoken(statement)
            claims += self._acted(
                statement, [(*span, self._in_full(name, full_names)) for *span, name in found]
            )
        return claims if self._is_meeting else self._by_centrality(claims, statements)

    def spans(self, text: str) -> list[Span]:
        """Where the text names people, with the roster's name for each when it has one."""
        found: list[Span] = []
        for start, end, written in self._candidates(text):
            if not any(start < other_end and other_start < end for other_start, other_end, _ in found):
                found.append((start, end, self._settled(written) or written))
        return found

    def _candidates(self, text: str) -> Iterator[Span]:
        runs = list(capitalised_runs(text))
        inside = {at for start, run in runs for at in range(start + 1, start + len(run))}
        for mention in self._catalog.mentions(text, PEOPLE):
            if " " in mention.text or not {mention.start, mention.end} & inside:
                yield mention.start, mention.end, mention.text
        for start, run in runs:
            if self._settled(run) and (
                run.lower() not in AMBIGUOUS or predicate(text, start, start + len(run))
            ):
                yield start, start + len(run), run
        for word in _HANDLE.finditer(text) if self._handles or "@" in text else ():
            if word[0].startswith("@") or (word[0] in self._handles and word[0] not in STOP_WORDS):
                yield word.start(), word.end(), word[0]
        yield from ((at, at + len(part), part) for part in self._unspaced if (at := text.find(part)) >= 0)
        yield from (name[:3] for name in self._find_names(text) if name.kind == PEOPLE)
        for start, run in runs:
            end = start + len(run)
            if predicate(text, start, end) in HUMAN_VERBS and self._catalog.similar(run, PEOPLE):
                yield start, end, run

    def _settled(self, written: str) -> str:
        index = settle_name(written, self._roster) if self._roster else None
        return "" if index is None else self._roster[index][0]

    def _in_full(self, name: str, full_names: set[str]) -> str:
        """Prose gives a name in full once, and then uses a part of it."""
        if self._is_meeting and self._roster:
            return name
        fits = [full for full in full_names if name in full.split()] if len(full_names) < 200 else []
        return fits[0] if len(fits) == 1 else name

    def _spoken(self, statement: Statement) -> Iterator[Claim]:
        enough = (
            statement.worth >= _MIN_SPOKEN_WORTH
            or self._is_brief
            or (statement.action and statement.worth >= _MIN_TASK_WORTH)
        )
        if statement.speaker and enough and not is_generic_name(statement.speaker):
            yield statement.claim(Subject(PEOPLE, statement.speaker))

    def _acted(self, statement: Statement, spans: list[Span]) -> Iterator[Claim]:
        for start, end, name in spans:
            weight = self._involvement(statement, start, end)
            if not weight or name == statement.speaker or is_generic_name(name):
                continue
            is_task = statement.action or predicate(statement.text, start, end) in ("to", "will")
            least = _MIN_TASK_WORTH if is_task else _MIN_ACTED_WORTH
            if self._is_brief or weight * statement.worth >= least:
                yield replace(statement.claim(Subject(PEOPLE, name), weight), action=is_task)

    def _involvement(self, statement: Statement, start: int, end: int) -> float:
        """How squarely the statement is about the person named at this span; 0 for a mere mention."""
        text, before = statement.text, statement.text[max(0, start - 30) : start]
        if word_before(text, start) in _SUBORDINATORS or cues.PRESENCE.within(statement.wording):
            return 0.0
        if (verb := predicate(text, start, end)) or _AGENT_BEFORE.search(before):
            is_hearsay = statement.speaker and not statement.action and verb not in ("to", "will")
            return (0.7 if start < _OPENING_CHARS else 0.5) if is_hearsay else 1.0
        is_set_apart = not before or before.rstrip().endswith(("(", "（", "-", "–", "—", ":", "→", "."))
        if statement.action and is_set_apart and _OWNER_AFTER.match(text, end):
            return 1.0
        if _MET_BEFORE.search(before) or text.startswith(("さんと", "氏と"), end):
            return 0.0 if self._is_meeting and not self._is_brief else 0.8
        return 0.0

    def _by_centrality(self, claims: list[Claim], statements: list[Statement]) -> list[Claim]:
        """Outside meetings, keep the people whom the text returns to, and rank them by how often."""
        counts = Counter(claim.subject.name for claim in claims)
        counts.update({name: 3 for name in counts if name.split()[-1] in self._note.title})
        most = max(counts.values(), default=1)
        least = 1 if self._is_brief and len(counts) <= 3 else min(2, most) if len(counts) <= 3 else 2
        central = [
            replace(claim, score=round(0.7 * counts[claim.subject.name] / most + 0.2 * claim.score, 3))
            for claim in claims
            if counts[claim.subject.name] >= least
        ]
        return central + list(self._authored(statements))

    def _authored(self, statements: list[Statement]) -> Iterator[Claim]:
        own_words = [statement for statement in statements if not statement.speaker]
        for author in self._note.authors:
            for statement in own_words if not is_generic_name(author) else ():
                claim = statement.claim(Subject(PEOPLE, author), text=statement.line(author, "wrote"))
                yield replace(claim, score=round(0.9 + 0.1 * claim.score, 4))


def _short_forms(name: str) -> list[str]:
    """A Japanese name in full, and the surname by which people are usually called."""
    joined = "".join(name.split())
    return [joined, name, name.split()[0]] if " " in name else [joined, joined[:3], joined[:2]]
