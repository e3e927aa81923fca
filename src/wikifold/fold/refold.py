"""A corrected note replaces its own lines, and only through review."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from wikifold.fold.place import Placement
from wikifold.language.words import terms
from wikifold.wiki.events import Candidate, Event, Reason, State
from wikifold.wiki.evidence import Evidence, LineEvidence
from wikifold.wiki.lines import Line, short_hash

_NOT_A_DELETION = (
    (Reason.NEW_PAGE, State.DECLINED),
    (Reason.REMOVE, State.FOLDED),
    (Reason.REPLACE, State.FOLDED),
)
_SAME_MATTER = 0.3


@dataclass(frozen=True)
class EarlierFold:
    evidence: Evidence
    event: Event | None
    lines: dict[str, list[Line]]
    """The note's lines on each page that still has any."""
    grew: bool = False
    """The note gained text or files: their lines are new material and need no review."""

    @cached_property
    def taken_out(self) -> list[LineEvidence]:
        """The evidence of lines that someone deleted, declined or reworded."""
        candidates = self.event.candidates if self.event else ()
        held = {short_hash(c.text) for c in candidates if c.open}
        may_return = {c.page for c in candidates if (c.reason, c.state) in _NOT_A_DELETION}
        return [
            proof
            for proof in self.evidence.lines
            if not self._stands(proof) and proof.line not in held and proof.page not in may_return
        ]

    def lasting_evidence(self) -> Evidence:
        """For the lines that stand or were taken out. A later refold would take any other for deleted."""
        standing = {short_hash(line.text) for lines in self.lines.values() for line in lines}
        lines = (proof for proof in self.evidence.lines if proof.line in standing or proof in self.taken_out)
        return replace(self.evidence, lines=tuple(lines), retracted=False)

    def was_taken_out(self, placement: Placement, *, unchanged: bool = False) -> bool:
        """Unless it must be `unchanged`, a line also stays out if its passage or its page was refused."""
        proofs = [proof for proof in self.taken_out if proof.page == placement.page]
        if any(proof.line == short_hash(placement.text) for proof in proofs):
            return True
        same_passage = any(proof.passage == short_hash(placement.passages[0].text) for proof in proofs)
        return not unchanged and (same_passage or (bool(proofs) and placement.page not in self.lines))

    def _stands(self, proof: LineEvidence) -> bool:
        return any(short_hash(line.text) == proof.line for line in self.lines.get(proof.page, ()))


def corrections(
    placements: list[Placement],
    earlier: EarlierFold,
    line_of: Callable[[Placement], Line],
    kind_of: Callable[[str], str],
) -> Iterator[Placement | Candidate]:
    """What still folds at once, as a `Placement`, and what must be asked, as a `Candidate`."""
    wanted = {(placement.page, line_of(placement)) for placement in placements}
    stale = {
        page: [old for old in lines if (page, old) not in wanted] for page, lines in earlier.lines.items()
    }
    fresh = [each for each in placements if line_of(each) not in earlier.lines.get(each.page, ())]
    for placement in fresh:
        if placement.reason in (Reason.JUDGEMENT, Reason.DUPLICATE):
            yield placement.candidate(placement.reason)
        elif old := _predecessor(placement, stale.get(placement.page, []), fresh):
            stale[placement.page].remove(old)
            is_reworded = old.note_key == line_of(placement).note_key
            if not (is_reworded and earlier.was_taken_out(placement, unchanged=True)):
                yield replace(placement.candidate(Reason.REPLACE), replaces=old.hash)
        elif not earlier.was_taken_out(placement):
            is_new_material = placement.reason is None and earlier.grew
            yield placement if is_new_material else placement.candidate(placement.reason or Reason.ADD)
    for page, lines in stale.items():
        yield from (
            Candidate(Reason.REMOVE, kind_of(page), "", page, "", old.source, replaces=old.hash)
            for old in lines
        )


def _predecessor(placement: Placement, stale: list[Line], fresh: list[Placement]) -> Line | None:
    """The outdated line that tells the same matter, unless another new line is closer to it."""
    rivals = [other for other in fresh if other.page == placement.page and other.claim.text]
    if len(stale) == 1 == len(rivals):
        return stale[0]
    own = (old for old in stale if max(rivals, key=lambda rival: _likeness(rival, old)) is placement)
    best = max(own, key=lambda old: _likeness(placement, old), default=None)
    return best if best and _likeness(placement, best) >= _SAME_MATTER else None


def _likeness(placement: Placement, line: Line) -> float:
    one, other = set(terms(placement.text)), set(terms(line.text))
    return len(one & other) / max(1, len(one | other))
