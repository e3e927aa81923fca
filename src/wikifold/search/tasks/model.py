"""A task, as every command shows it."""

from typing import NamedTuple

from wikifold.wiki.task_states import TaskState


class Party(NamedTuple):
    """A person or an organisation."""

    name: str
    page: str = ""

    def is_called_like(self, other: "Party") -> bool:
        """By their pages, or else by their first names."""
        if self.page and other.page:
            return self.page == other.page
        return self.name.casefold().split()[:1] == other.name.casefold().split()[:1]


class Said(NamedTuple):
    """A masked sentence of a later note, or with no text and source, a person's own word."""

    date: str
    text: str = ""
    source: str = ""


class Task(NamedTuple):
    id: str
    text: str
    """Masked words of the note. Only if `on_page` may they go where note text must not."""
    owners: tuple[Party, ...]
    counterparts: tuple[Party, ...]
    """Whom it is owed to, or who else it names."""
    about: tuple[str, ...]
    """The pages that it concerns, other than its owners'."""
    due: str
    """An ISO date, or empty."""
    date: str
    """Of the note that first set it."""
    sources: tuple[str, ...]
    """Each note that sets it or carries it over, oldest first."""
    on_page: bool
    """Whether its words stand in a line of a page."""
    keys: tuple[str, ...]
    """One for each time that it was noted. `id` is the start of the first."""
    state: TaskState = "open"
    closed_by: Said | None = None
    hint: Said | None = None
    """A later sentence that may mean that it is done."""
    changed_by: Said | None = None
    """A later sentence that moves it or calls it off."""

    def is_overdue(self, today: str) -> bool:
        return self.state == "open" and "" < self.due < today

    def ruled(self, state: TaskState, at: str) -> "Task":
        """As a person's word leaves it."""
        return self._replace(state=state, closed_by=None if state == "open" else Said(at[:10]), hint=None)

    def shown(self) -> dict[str, object]:
        return {
            "id": self.id,
            "text": self.text,
            "owners": [owner.name for owner in self.owners],
            "counterparts": [party.name for party in self.counterparts],
            "about": list(self.about),
            "due": self.due or None,
            "date": self.date,
            "state": self.state,
            "sources": list(self.sources),
            "on_page": self.on_page,
            "closed_by": _shown(self.closed_by),
            "hint": _shown(self.hint),
            "changed_by": _shown(self.changed_by),
        }


def _shown(said: Said | None) -> dict[str, str | None] | None:
    return {key: value or None for key, value in said._asdict().items()} if said else None
