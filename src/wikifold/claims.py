"""What an extractor says about a note, and what that cost."""

from dataclasses import dataclass
from typing import Literal

ClaimType = Literal["fact", "event", "quantitative", "attribution", "comparative", "roadmap-commitment"]
ItemType = Literal["decision", "discovery", "correction", "reference", "note"]


@dataclass(frozen=True)
class Subject:
    """Whom or what a claim is about. A name, never a path: code finds the page."""

    kind: str
    name: str
    certain: bool = True
    """False sends the line to review even when the page exists."""
    affiliation: str = ""
    by_meaning: bool = False
    """An embedding matched this theme, so it need share no word with the passage. Never set by a model."""


@dataclass(frozen=True)
class Claim:
    text: str
    """One plain sentence that stands without the note, with no date, title or citation around it."""
    passages: tuple[int, ...]
    """Ids of its evidence, all in one file. The first is the main one."""
    subject: Subject
    type: ClaimType = "fact"
    score: float = 0.0
    """From 0 to 1. A page's line is its best claim."""
    speculation: bool = False
    action: bool = False


@dataclass(frozen=True)
class Usage:
    calls: int = 0
    tokens: int = 0
    cost: float | None = 0.0
    """In dollars; None when the model's price is unknown."""

    def __add__(self, other: "Usage") -> "Usage":
        cost = None if self.cost is None or other.cost is None else self.cost + other.cost
        return Usage(self.calls + other.calls, self.tokens + other.tokens, cost)


@dataclass(frozen=True)
class Extraction:
    claims: tuple[Claim, ...] = ()
    dropped: tuple[str, ...] = ()
    """Why each rejected proposal was rejected, in words that repeat nothing from it."""
    repaired: int = 0
    usage: Usage = Usage()
