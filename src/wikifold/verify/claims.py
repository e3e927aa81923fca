"""Keep, repair or drop each claim."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import chain

from wikifold.claims import Claim, Extraction, Subject
from wikifold.config import ENTITIES, PEOPLE
from wikifold.guard import WITHHELD, Guard
from wikifold.language.words import terms
from wikifold.notes.matters import find_matters
from wikifold.notes.model import STATEMENT_ROLES, Note, Passage
from wikifold.verify.framing import in_first_person, own_words
from wikifold.verify.safety import MAX_LINE_CHARACTERS, hazard
from wikifold.verify.subjects import Subjects, UnsupportedError
from wikifold.verify.wording import Frame, speculates, wording_fault
from wikifold.wiki.catalog import Catalog

_FEWEST_TERMS = 2
_CLEAR_SHARE = 0.6
"""How much of a claim another passage must hold to be taken for the one that was meant."""


def verify(extraction: Extraction, note: Note, catalog: Catalog, guard: Guard) -> Extraction:
    """The claims that the masked `note` backs, reworded where need be, and why the others were dropped."""
    checker = _Checker(note, catalog, guard)
    claims: dict[tuple[str, Subject], Claim] = {}
    dropped, repaired = list(extraction.dropped), extraction.repaired
    for proposed in extraction.claims:
        try:
            claim = checker.check(proposed)
        except UnsupportedError as reason:
            dropped.append(str(reason))
            continue
        if (claim.text, claim.subject) not in claims:
            repaired += (claim.text, claim.passages[:1]) != (proposed.text, proposed.passages[:1])
            marked = claim.speculation or (not note.verbatim and speculates(claim.text))
            claims[claim.text, claim.subject] = replace(claim, speculation=marked, check="word check")
    return replace(extraction, claims=tuple(claims.values()), dropped=tuple(dropped), repaired=repaired)


class _Checker:
    def __init__(self, note: Note, catalog: Catalog, guard: Guard) -> None:
        self._note, self._guard = note, guard
        self._subjects = Subjects(note, catalog)
        placed = (
            pair for matter in find_matters(note) for pair in zip(matter.passages, matter.places, strict=True)
        )
        self._under_name = {passage.id: place.person for passage, place in placed}

    def check(self, claim: Claim) -> Claim:
        if problem := self._hazard(claim.subject.name) or self._hazard(claim.subject.affiliation):
            raise UnsupportedError(f"its subject is unsafe, as {problem}")
        with suppress(UnsupportedError):
            return self._as_worded(claim)
        meant = self._passage_meant(claim)
        moved = [replace(claim, passages=(meant.id,))] if meant else []
        for other in chain(moved, self._joined(claim)):
            with suppress(UnsupportedError):
                return self._as_worded(other)
        for other in moved:
            with suppress(UnsupportedError):
                return self._in_own_words(other)
        return self._in_own_words(claim)

    def _joined(self, claim: Claim) -> Iterator[Claim]:
        """A model gives one number, also for a line that draws on the sentence before or after it."""
        known = self._note.passages
        if len(claim.passages) != 1 or not 0 <= (at := claim.passages[0]) < len(known):
            return
        cited = known[at]
        # A neighbour that lends no word to the line must not lend it a subject.
        if not wording_fault(claim.text[:MAX_LINE_CHARACTERS], [cited]):
            return
        for other in known[max(at - 1, 0) : at + 2]:
            same_voice = (other.speaker, other.topics, other.role) == (
                cited.speaker,
                cited.topics,
                cited.role,
            )
            if other is not cited and same_voice:
                yield replace(claim, passages=(at, other.id))

    def _as_worded(self, claim: Claim) -> Claim:
        passages = self._evidence(claim)
        subject = self._subject(claim, passages)
        if fault := self._hazard(claim.text) or wording_fault(claim.text, passages, self._frame(subject)):
            raise UnsupportedError(fault)
        return replace(claim, subject=subject)

    def _in_own_words(self, claim: Claim) -> Claim:
        passage = self._evidence(claim)[0]
        subject = self._subject(claim, [passage])
        if passage.role not in STATEMENT_ROLES or len(terms(passage.text)) < _FEWEST_TERMS:
            raise UnsupportedError("its passage does not back it, and says too little to stand in for it")
        if not passage.speaker and len(self._note.authors) == 1 and in_first_person(passage.text):
            passage = replace(passage, speaker=self._note.authors[0])
        text = own_words(passage)
        if problem := self._hazard(text):
            raise UnsupportedError(f"its passage cannot stand in for it, as {problem}")
        return replace(claim, text=text, passages=(passage.id,), subject=subject, speculation=False)

    def _subject(self, claim: Claim, passages: Sequence[Passage]) -> Subject:
        # Whoever records a fact by hand has said what it is about.
        return claim.subject if self._note.verbatim else self._subjects.supported(claim.subject, passages)

    def _evidence(self, claim: Claim) -> list[Passage]:
        known = self._note.passages
        passages = [known[number] for number in claim.passages if 0 <= number < len(known)]
        if len(passages) != len(claim.passages) or len({passage.file for passage in passages}) != 1:
            raise UnsupportedError("it cites no passage of the note")
        if any(passage.text in ("", WITHHELD) for passage in passages):
            raise UnsupportedError("its passage is withheld or is boilerplate")
        return [replace(p, speaker=p.speaker or self._under_name.get(p.id, "")) for p in passages]

    def _passage_meant(self, claim: Claim) -> Passage | None:
        """Small models often give the wrong number for the right sentence."""
        wanted = set(terms(claim.text))
        shared = [len(wanted & found) for found in self._terms]
        best = max(shared, default=0)
        cited = [shared[number] for number in claim.passages if 0 <= number < len(shared)]
        if best < max(3, _CLEAR_SHARE * len(wanted)) or best in cited:
            return None
        return self._note.passages[shared.index(best)]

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
