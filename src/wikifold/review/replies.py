"""A reviewer's replies in a terminal, as the files that they would have left on the review's branch."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from wikifold.fold.questions import Questions
from wikifold.fold.resolve import Resolver
from wikifold.review.decisions import Decision, proposed_decisions, write_answered
from wikifold.review.draft import draft_page
from wikifold.wiki.events import Candidate, Event, Reason
from wikifold.wiki.layout import Files


class Item(NamedTuple):
    """One question, however many lines it settles."""

    asked: tuple[Candidate, ...]
    waiting: tuple[Candidate, ...]
    """The note's other lines that follow the answer."""


class Reply(NamedTuple):
    """An empty field leaves what was proposed."""

    candidate: Candidate
    agreed: bool = True
    page: str = ""
    text: str = ""
    name: str = ""
    """Of a new page."""
    always: bool = False


def items(event: Event) -> list[Item]:
    return [Item(asked, tuple(filter(Questions(asked).holds, event.waiting))) for asked in event.questions]


def is_all_no(event: Event, replies: Sequence[Reply]) -> bool:
    """Whether the replies come to declining the review, which also declines what it has yet to ask."""
    refused = [reply.candidate for reply in replies if not reply.agreed]
    noes = Questions(refused)
    return all(c in refused or noes.holds(c) for c in event.candidates if c.open)


def answered_files(
    event: Event, replies: Sequence[Reply], files: Files, resolver: Resolver
) -> dict[str, bytes | None]:
    """What to change on the branch as it was drafted."""
    writes: dict[str, bytes | None] = {c.page: None for c in event.asked if c.reason is Reason.NEW_PAGE}
    decisions: list[Decision] = []
    for reply in (reply for reply in replies if reply.agreed):
        candidate = reply.candidate
        if candidate.reason is Reason.NEW_PAGE and not reply.page:
            edited = replace(candidate, name=reply.name or candidate.name, text=reply.text or candidate.text)
            path = resolver.new_path(reply.name, candidate.kind) if reply.name else candidate.page
            writes[path] = draft_page(edited, event, files, resolver.config)
        else:
            decisions += [_amended(d, reply) for d in proposed_decisions(candidate, files, resolver.config)]
    answered = [reply.candidate for reply in replies]
    return writes | {event.decisions_path: write_answered(event, decisions, answered).encode()}


def _amended(decision: Decision, reply: Reply) -> Decision:
    decision = decision._replace(page=reply.page or decision.page, always=reply.always)
    if decision.verb in ("is", "section"):
        return decision._replace(line=reply.text)
    return decision._replace(text=reply.text or decision.text)
