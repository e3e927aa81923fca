"""What a run was asked to do, and what it did."""

from collections.abc import Callable
from dataclasses import dataclass, field

from wikifold.claims import Usage
from wikifold.frozen import frozen
from wikifold.notes import Note
from wikifold.plan.model import NoteOutcome
from wikifold.review.settle import Settled
from wikifold.wiki.events import Event


def _quiet(message: str) -> None:
    """Progress goes nowhere unless someone asks for it."""


@frozen
class FoldOptions:
    notes: tuple[str, ...] = ()
    """Only these. One that was edited since its fold is refolded."""
    all: bool = False
    settle_only: bool = False
    without_model: bool = False
    """A note that would need a call to the model is left pending."""
    declined: frozenset[str] = frozenset()
    """Ids of the events whose review was declined."""
    since: str | None = None
    """Notes added after this commit come first; by default, those of the last commit."""
    progress: Callable[[str], None] = _quiet

    def announce(self, note: Note, done: int, total: int) -> None:
        self.progress(f"[{done + 1}/{total}] {note.path} {note.unit}".rstrip())


@dataclass
class Review:
    """An event that has something to ask."""

    event: Event
    branch: str | None
    url: str | None = None


@dataclass
class FoldReport:
    commit: str | None = None
    """The last commit that the run made."""
    notes: list[NoteOutcome] = field(default_factory=list)
    settled: list[Settled] = field(default_factory=list)
    reviews: list[Review] = field(default_factory=list)
    rolling: str | None = None
    """The pull request in which the Immediate Folds wait, if the branch is protected."""
    edited: list[str] = field(default_factory=list)
    remaining: int = 0
    deferred: int = 0
    """Notes that were left because of `without_model`."""
    warnings: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    """Failures that belong to no one note."""

    @property
    def failed(self) -> bool:
        return bool(self.errors) or any(note.error for note in self.notes)

    @property
    def usage(self) -> Usage:
        return sum((note.usage for note in self.notes), Usage())
