"""Which reviews a team should see first, when more wait than it has pull requests for."""

from collections import Counter
from collections.abc import Sequence

from wikifold.wiki.events import Candidate, Event, Reason

_WRONG_ON_A_PAGE = (Reason.REPLACE, Reason.REMOVE)


def most_useful_first(queue: Sequence[Event]) -> list[Event]:
    """The events that ask something: high priority, then corrections, most lines freed, and newest."""
    held = Counter(_subject(candidate) for event in queue for candidate in event.candidates if candidate.open)

    def worth(event: Event) -> tuple[bool, bool, int, str, str]:
        corrects = any(candidate.reason in _WRONG_ON_A_PAGE for candidate in event.asked)
        freed = sum(held[subject] for subject in set(map(_subject, event.asked)))
        return event.priority == "high", corrects, freed, event.date, event.id

    return sorted((event for event in queue if event.asked), key=worth, reverse=True)


def _subject(candidate: Candidate) -> tuple[str, str]:
    """Lines that share this wait on the same answer."""
    return candidate.page, "" if candidate.reason is Reason.NEW_PAGE else candidate.name
