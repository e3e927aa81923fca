"""A corrected note replaces its own lines, and only through review."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from wikifold.fold.route import Routed
from wikifold.wiki.events import Candidate, Event, Reason, State
from wikifold.wiki.evidence import Evidence
from wikifold.wiki.lines import Line, short_hash

_NOT_A_DELETION = ((Reason.NEW_PAGE, State.DECLINED), (Reason.REMOVE, State.FOLDED))


@dataclass(frozen=True)
class EarlierFold:
    evidence: Evidence
    event: Event | None
    lines: dict[str, Line]
    """The note's line on each page that still has one."""
    grew: bool = False
    """A folder gained files: their lines are new material and need no review."""

    def gone_for_good(self) -> set[str]:
        """Pages whose line someone deleted or declined."""
        candidates = self.event.candidates if self.event else ()
        may_return = {c.page for c in candidates if c.open or (c.reason, c.state) in _NOT_A_DELETION}
        return {line.page for line in self.evidence.lines} - set(self.lines) - may_return

    def lasting_evidence(self) -> Evidence:
        """For the lines that stand or were deleted. A later refold would take any other for deleted."""
        pages = self.gone_for_good() | set(self.lines)
        standing = {short_hash(line.text) for line in self.lines.values()}
        lines = tuple(line for line in self.evidence.lines if line.page in pages or line.line in standing)
        return replace(self.evidence, lines=lines, retracted=False)


def corrections(
    routed: list[Routed],
    earlier: EarlierFold,
    line_of: Callable[[Routed], Line],
    kind_of: Callable[[str], str],
) -> Iterator[Routed | Candidate]:
    """What still folds at once, as `Routed`, and what must be asked, as `Candidate`."""
    gone = earlier.gone_for_good()
    for way in routed:
        old = earlier.lines.get(way.page)
        if way.reason in (Reason.JUDGEMENT, Reason.DUPLICATE):
            yield way.candidate(way.reason)
        elif old is not None:
            if old != line_of(way):
                yield replace(way.candidate(Reason.REPLACE), replaces=short_hash(str(old)))
        elif way.page not in gone:
            yield way if way.reason is None and earlier.grew else way.candidate(way.reason or Reason.ADD)
    kept = {way.page for way in routed}
    for page, old in earlier.lines.items():
        if page not in kept:
            yield Candidate(
                Reason.REMOVE, kind_of(page), "", page, "", old.source, replaces=short_hash(str(old))
            )
