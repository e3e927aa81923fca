"""A corrected note replaces its own lines, and only through review. One that only grew adds to them."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import field, replace
from functools import cached_property

from wikifold.fold.changes import Change
from wikifold.fold.place import Placement
from wikifold.frozen import frozen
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


@frozen
class EarlierFold:
    evidence: Evidence
    event: Event | None
    lines: dict[str, list[Line]]
    """The note's lines on each page that still has any."""
    change: Change = field(default_factory=Change)
    gained_files: bool = False
    """Their lines are new material and need no review."""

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
        return replace(
            self.evidence,
            lines=self.evidence.lines if self.change.only_grew else tuple(lines),
            retracted=False,
        )

    def was_taken_out(self, placement: Placement, *, unchanged: bool = False) -> bool:
        """Unless it must be `unchanged`, a line also stays out if its passage or its page was refused."""
        proofs = [proof for proof in self.taken_out if proof.page == placement.page]
        if any(proof.line == short_hash(placement.text) for proof in proofs):
            return True
        same_passage = any(proof.passage == short_hash(placement.passages[0].text) for proof in proofs)
        return not unchanged and (same_passage or (bool(proofs) and placement.page not in self.lines))

    def in_place_of(self, line: Line, candidate: Candidate) -> Candidate:
        """A line that was withdrawn stays so through later corrections."""
        asked = self.event.candidates if self.event else ()
        marked = bool(self.change.withdrawn) or any(c.marked and c.replaces == line.hash for c in asked)
        return replace(candidate, replaces=line.hash, marked=marked)

    def _stands(self, proof: LineEvidence) -> bool:
        return any(short_hash(line.text) == proof.line for line in self.lines.get(proof.page, ()))


def corrections(
    placements: list[Placement],
    earlier: EarlierFold,
    line_of: Callable[[Placement], Line],
    kind_of: Callable[[str], str],
    unchanged: set[str],
) -> Iterator[Placement | Candidate]:
    """What still folds at once, as a `Placement`, and what must be asked, as a `Candidate`.

    `unchanged` has the hashes of the passages that are as they were.
    """
    wanted = {(placement.page, line_of(placement)) for placement in placements}
    fresh = []
    for placement in (p for p in placements if line_of(p) not in earlier.lines.get(p.page, ())):
        told = _told_already(placement, earlier, unchanged)
        wanted |= {(placement.page, line) for line in told}
        fresh += [] if told else [placement]
    stale = {
        page: [old for old in lines if (page, old) not in wanted] for page, lines in earlier.lines.items()
    }
    for placement in fresh:
        if placement.reason in (Reason.JUDGEMENT, Reason.DUPLICATE):
            yield placement.candidate(placement.reason)
        elif old := _predecessor(placement, stale.get(placement.page, []), fresh):
            stale[placement.page].remove(old)
            is_reworded = old.note_key == line_of(placement).note_key
            if not (is_reworded and earlier.was_taken_out(placement, unchanged=True)):
                yield earlier.in_place_of(old, placement.candidate(Reason.REPLACE))
        elif not earlier.was_taken_out(placement):
            is_new_material = placement.reason is None and earlier.gained_files
            yield placement if is_new_material else placement.candidate(placement.reason or Reason.ADD)
    for page, lines in stale.items():
        yield from (
            earlier.in_place_of(old, Candidate(Reason.REMOVE, kind_of(page), "", page, "", old.source))
            for old in lines
        )


def additions(placements: list[Placement], earlier: EarlierFold, most: int) -> Iterator[Placement]:
    """The lines of a note's new part. Those that a page has no room for are asked about."""
    taken = Counter({page: len(lines) for page, lines in earlier.lines.items()})
    for placement in placements:
        proofs = [proof for proof in earlier.evidence.lines if proof.page == placement.page]
        new = {short_hash(p.text) for p in placement.passages if p.id not in earlier.change.kept}
        # Another clone may have folded this part already.
        is_told = any(
            new <= {p.passage, *p.others} or p.line == short_hash(placement.text) != short_hash("")
            for p in proofs
        )
        if placement.claim.type == "attendance":
            is_told = bool(proofs) or placement.page in earlier.lines
        elif not new:
            continue
        if not is_told:
            taken[placement.page] += 1
            is_full = placement.reason is None and taken[placement.page] > most
            yield placement._replace(reason=Reason.ADD) if is_full else placement


def extending(placement: Placement, earlier: EarlierFold) -> Placement | Candidate:
    """A new line that has to repeat a standing one to make sense takes its place, through a review."""
    blocks = {p.block for p in placement.passages if p.id not in earlier.change.kept}
    old = {
        short_hash(p.text) for p in placement.passages if p.id in earlier.change.kept and p.block in blocks
    }
    told = {
        proof.line for proof in earlier.evidence.lines if not old.isdisjoint((proof.passage, *proof.others))
    }
    for line in earlier.lines.get(placement.page, ()):
        if short_hash(line.text) in told and _likeness(placement, line) >= _SAME_MATTER:
            return earlier.in_place_of(line, placement.candidate(Reason.REPLACE))
    return placement


def _told_already(placement: Placement, earlier: EarlierFold, unchanged: set[str]) -> list[Line]:
    """The standing lines that tell its passages in other words, if none of those passages has changed."""
    if not placement.text or not {passage.id for passage in placement.passages} <= earlier.change.kept:
        return []
    own = {short_hash(passage.text) for passage in placement.passages}
    backing = (
        (p.line, {p.passage, *p.others})
        for p in earlier.evidence.lines
        if p.page == placement.page and p.type
    )
    intact = {line for line, passages in backing if passages & own and passages <= unchanged}
    return [line for line in earlier.lines.get(placement.page, ()) if short_hash(line.text) in intact]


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
