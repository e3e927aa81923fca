"""The word check, for the lines of a model that cannot be trusted to check meaning."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import chain

from wikifold.claims import Claim, Extraction, Subject
from wikifold.config import ENTITIES, PEOPLE
from wikifold.guard import Guard
from wikifold.language.pointers import leans_back
from wikifold.language.words import Wording, terms
from wikifold.notes.matters import find_matters
from wikifold.notes.model import STATEMENT_ROLES, Note, Passage
from wikifold.verify.framing import own_words
from wikifold.verify.safety import citation_fault, hazard
from wikifold.verify.subjects import Subjects, UnsupportedError
from wikifold.verify.wording import Frame, speculates, wording_fault
from wikifold.wiki.catalog import Catalog

WORD_CHECK = "word check"
_CLEAR_SHARE = 0.6
"""How much of a claim another passage must hold to be taken for the one that was meant."""


def verify(extraction: Extraction, note: Note, catalog: Catalog, guard: Guard) -> Extraction:
    """The claims that the masked `note` backs word for word, and why the others were dropped."""
    checker = _Checker(note, catalog, guard)
    claims: dict[tuple[str, Subject], Claim] = {}
    dropped, refused, repaired = list(extraction.dropped), list(extraction.refused), extraction.repaired
    for proposed in extraction.claims:
        try:
            claim = checker.check(proposed)
        except UnsupportedError as reason:
            dropped.append(str(reason))
            refused += checker.passage_meant(proposed) or proposed.passages
            continue
        if (claim.text, claim.subject) not in claims:
            repaired += claim.passages[:1] != proposed.passages[:1]
            marked = claim.speculation or (not note.verbatim and speculates(claim.text))
            claims[claim.text, claim.subject] = replace(claim, speculation=marked, check=WORD_CHECK)
    return replace(
        extraction,
        claims=tuple(claims.values()),
        dropped=tuple(dropped),
        refused=tuple(refused),
        repaired=repaired,
    )


class _Checker:
    def __init__(self, note: Note, catalog: Catalog, guard: Guard) -> None:
        self._note, self._guard = note, guard
        self._subjects = Subjects(note, catalog)
        placed = (pair for m in find_matters(note) for pair in zip(m.passages, m.places, strict=True))
        self._under_name = {passage.id: place.person for passage, place in placed}

    def check(self, claim: Claim) -> Claim:
        if problem := self._hazard(claim.subject.name) or self._hazard(claim.subject.affiliation):
            raise UnsupportedError(f"its subject is unsafe, as {problem}")
        for passages in chain([claim.passages], [self.passage_meant(claim)], self._joined(claim)):
            with suppress(UnsupportedError):
                return self._as_worded(replace(claim, passages=passages))
        return self._as_worded(claim)

    def _joined(self, claim: Claim) -> Iterator[tuple[int, ...]]:
        """A model gives one number, also for a line that draws on the sentence before or after it."""
        known = self._note.passages
        if len(claim.passages) != 1 or not 0 <= (at := claim.passages[0]) < len(known):
            return
        cited = known[at]
        # A neighbour that lends no word to the line must not lend it a subject.
        if self._hazard(claim.text) or not wording_fault(claim.text, [cited]):
            return
        setting = (cited.speaker, cited.topics, cited.role)
        for other in known[max(at - 1, 0) : at + 2]:
            if other is not cited and (other.speaker, other.topics, other.role) == setting:
                yield at, other.id

    def _as_worded(self, claim: Claim) -> Claim:
        passages, subject = self._evidence(claim), claim.subject
        # Whoever records a fact by hand has said what it is about, and code chooses the home.
        if not self._note.verbatim and subject.tie != "home":
            subject = self._subjects.supported(subject, passages)
        if fault := self._hazard(claim.text) or wording_fault(claim.text, passages, self._frame(subject)):
            raise UnsupportedError(fault)
        if len(passages) > 1 and not all(_keeps_its_subject(claim.text, passage) for passage in passages):
            raise UnsupportedError("it changes who did what")
        said = " ".join(map(own_words, passages))
        if subject.kind == PEOPLE and claim.text.count(subject.name) > max(1, said.count(subject.name)):
            raise UnsupportedError("it gives one person two parts")
        return replace(claim, subject=subject)

    def _evidence(self, claim: Claim) -> list[Passage]:
        if fault := citation_fault(claim, self._note, first=0):
            raise UnsupportedError(fault)
        passages = map(self._note.passage, claim.passages)
        return [replace(p, speaker=p.speaker or self._under_name.get(p.id, "")) for p in passages]

    def passage_meant(self, claim: Claim) -> tuple[int, ...]:
        """Small models often give the wrong number for the right sentence."""
        wanted = set(terms(claim.text))
        shared = [len(wanted & found) for found in self._terms]
        best = max(shared, default=0)
        cited = [shared[number] for number in claim.passages if 0 <= number < len(shared)]
        if best < max(3, _CLEAR_SHARE * len(wanted)) or best in cited:
            return ()
        return (shared.index(best),)

    @cached_property
    def _terms(self) -> list[set[str]]:
        return [set(terms(own_words(p))) if p.role in STATEMENT_ROLES else set() for p in self._note.passages]

    def _frame(self, subject: Subject) -> Frame:
        """A checked name may stand for `she`, `we` or a short form."""
        people = [subject.name] if subject.kind == PEOPLE else []
        organisation = subject.name if subject.kind == ENTITIES else subject.affiliation
        return Frame(", ".join((*people, *self._note.authors)), organisation, self._note.title)

    def _hazard(self, text: str) -> str:
        return hazard(text, self._guard, strict=self._note.external) if text else ""


def _keeps_its_subject(text: str, passage: Passage) -> bool:
    """Otherwise a line could join one sentence's subject to another's deed."""
    return leans_back(Wording(passage.text)) or set(terms(passage.text)[:1]) <= set(terms(text))
