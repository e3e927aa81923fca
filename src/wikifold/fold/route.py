"""Sends each proposal to its page at once, or to review."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from wikifold.fold.resolve import Resolver
from wikifold.fold.subjects import Proposal
from wikifold.guard import WITHHELD, Guard
from wikifold.plan.edits import Edits
from wikifold.wiki.events import Candidate, Reason
from wikifold.wiki.lines import escape, one_line

MOST_JUDGEMENT_CALLS = 10


class Routed(NamedTuple):
    proposal: Proposal
    page: str
    reason: Reason | None = None
    """Why it is held; None for an Immediate Fold."""
    similar: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return escape(self.proposal.text)

    @property
    def source(self) -> str:
        return self.proposal.passages[0].file

    @property
    def rows(self) -> tuple[int, int]:
        passages = self.proposal.passages
        return min(passage.start for passage in passages), max(passage.end for passage in passages)

    def candidate(self, reason: Reason) -> Candidate:
        about = self.proposal
        name = one_line(about.name) if about.text else ""
        held = Candidate(
            reason, about.kind, name, self.page, self.text, self.source, *self.rows, self.similar
        )
        return replace(held, affiliation=one_line(about.affiliation), handle=about.handle) if name else held


@dataclass
class Router:
    resolver: Resolver
    edits: Edits
    guard: Guard
    series: str
    dropped: list[str] = field(default_factory=list)

    def route(self, proposals: list[Proposal]) -> list[Routed]:
        """One line a page. Proposals come strongest first."""
        routed: list[Routed] = []
        taken: set[str] = set()
        room = self.resolver.config.match_limit
        for proposal in filter(self._is_safe, (proposal for proposal in proposals if proposal.text)):
            ways = [
                way for way in self._ways(proposal) if way.page not in taken or way.reason is Reason.DUPLICATE
            ]
            taken.update(way.page for way in ways if way.reason is not Reason.DUPLICATE)
            if not proposal.listed and any(way.reason is None for way in ways):
                room -= 1
                if room < 0:
                    ways = [way._replace(reason=way.reason or Reason.OVER_LIMIT) for way in ways]
            routed += ways
        return routed + self._judgement_calls([proposal for proposal in proposals if not proposal.text])

    def _ways(self, proposal: Proposal) -> list[Routed]:
        pages = self.resolver.exact(proposal.name, proposal.kind, proposal.handle, self.series)
        if pages and not pages[0].active:
            self.dropped.append(f"{pages[0].path} is not active in the theme index")
            return []
        if not pages or not pages[0].exists:
            return self._question(proposal)
        doubt = None if proposal.certain else Reason.UNCERTAIN
        return [
            Routed(proposal, page.path, doubt if self.edits.has_log(page.path) else Reason.MISSING_SECTION)
            for page in pages
        ]

    def _question(self, proposal: Proposal) -> list[Routed]:
        doubt = self.resolver.doubt(proposal.name, proposal.kind, proposal.handle)
        if proposal.among:
            doubt = self.resolver.which_of(proposal.among)
        if self.resolver.listed(self.resolver.config.ignore, proposal.name, proposal.kind, proposal.handle):
            self.dropped.append("the name is listed under `ignore`")
        elif doubt.reason is Reason.NEW_PAGE and not proposal.may_be_new:
            self.dropped.append("the name has no page, and the note gives too little to propose one")
        else:
            return [Routed(proposal, doubt.page, doubt.reason, doubt.similar)]
        return []

    def _judgement_calls(self, proposals: list[Proposal]) -> list[Routed]:
        """One pointer for each page concerned, and one for each other passage."""
        calls: dict[object, Routed] = {}
        pointed: set[int] = set()
        for proposal in sorted(proposals, key=lambda proposal: not proposal.name):
            pages = self.resolver.exact(proposal.name, proposal.kind, proposal.handle, self.series)
            page = pages[0].path if pages and pages[0].exists and pages[0].active else ""
            call = Routed(proposal, page, Reason.JUDGEMENT)
            if page or call.rows[0] not in pointed:
                calls.setdefault(page or call.rows[0], call)
                pointed.add(call.rows[0])
        return list(calls.values())[:MOST_JUDGEMENT_CALLS]

    def _is_safe(self, proposal: Proposal) -> bool:
        texts = (proposal.text, proposal.name, proposal.handle)
        if any(WITHHELD in text or self.guard.find(text) for text in texts):
            self.dropped.append("the line holds a confidential value")
            return False
        return True
