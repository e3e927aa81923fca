"""Decides what each review asks, so that no two open reviews ask the same thing or add the same file."""

from collections.abc import Iterable
from dataclasses import replace

from wikifold.names import NameIndex, name_key
from wikifold.wiki.events import Candidate, Event, Reason, State

MOST_DRAFTS = 10


class Questions:
    """What the open reviews ask."""

    def __init__(self, candidates: Iterable[Candidate] = ()) -> None:
        self._keys: set[tuple[str, str]] = set()
        self._drafted: dict[str, list[tuple[str, tuple[str], tuple[str]]]] = {}
        self._indexes: dict[str, NameIndex] = {}
        for candidate in candidates:
            self.add(candidate)

    def add(self, candidate: Candidate) -> None:
        self._keys.update(_keys(candidate))
        if candidate.reason is Reason.NEW_PAGE:
            entry = (candidate.page, (candidate.name,), (name_key(candidate.name, candidate.kind),))
            self._drafted.setdefault(candidate.kind, []).append(entry)
            self._indexes.pop(candidate.kind, None)

    def holds(self, candidate: Candidate) -> bool:
        return not self._keys.isdisjoint(_keys(candidate))

    def covers(self, candidate: Candidate) -> bool:
        """Whether to wait. A name close to a drafted one waits too, to be compared with that page."""
        if self.holds(candidate):
            return True
        if candidate.reason is not Reason.NEW_PAGE or candidate.kind not in self._drafted:
            return False
        if candidate.kind not in self._indexes:
            self._indexes[candidate.kind] = NameIndex(candidate.kind, self._drafted[candidate.kind])
        index = self._indexes[candidate.kind]
        return bool(index.exact(candidate.name) or index.similar(candidate.name))


def ask(event: Event, others: Questions) -> Event:
    """Put the event's waiting candidates to a reviewer, except those that must go on waiting."""
    if event.asked:
        return event  # An open review never grows under its reviewer.
    own, drafts, candidates = Questions(), 0, []
    for candidate in event.candidates:
        is_draft = candidate.reason is Reason.NEW_PAGE
        fits = not is_draft or drafts < MOST_DRAFTS
        if (
            candidate.state is State.WAITING
            and fits
            and not (others.covers(candidate) or own.covers(candidate))
        ):
            own.add(candidate)
            drafts += is_draft
            candidate = replace(candidate, state=State.ASKED)
        candidates.append(candidate)
    return replace(event, candidates=tuple(candidates))


def remembered_as(candidate: Candidate) -> str:
    """The name under which a no to this candidate is remembered; empty if it concerns one line only."""
    if candidate.reason is Reason.MISSING_SECTION:
        return candidate.page
    return candidate.name if candidate.reason in (Reason.NEW_PAGE, Reason.DUPLICATE) else ""


def _keys(candidate: Candidate) -> list[tuple[str, str]]:
    if candidate.reason is Reason.MISSING_SECTION:
        return [("section", candidate.page)]
    if candidate.reason is Reason.DUPLICATE:
        return [(candidate.kind, name_key(candidate.name, candidate.kind))]
    if candidate.reason is Reason.NEW_PAGE:
        return [
            (candidate.kind, name_key(candidate.name, candidate.kind)),
            ("page", candidate.page.casefold()),
        ]
    return []
