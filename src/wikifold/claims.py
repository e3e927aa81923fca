"""What an extractor says about a note, and what that cost."""

from typing import Literal, get_args

from wikifold.frozen import frozen

LineType = Literal["decision", "change", "done", "finding", "remark", "task", "attendance"]
LINE_TYPES: tuple[LineType, ...] = get_args(LineType)
"""In the order in which one note's lines stand on a page."""
ItemType = Literal["decision", "discovery", "correction", "task", "reference", "note"]
ClaimType = Literal["fact", "event", "quantitative", "attribution", "comparative", "roadmap-commitment"]
WRITER = "me"
"""The owner of a task who keeps the wiki, and whom only the config names."""
OWN_WORDS = "the note's own words"
"""The check of a line from `builtin`."""

Tie = Literal["named", "loose", "mention", "home"]
"""How a claim belongs to its subject.

- `named`: a heading or a link names it, the note is about it, or the deed is its own.
- `loose`: only the wording suggests it, so it counts towards `match_limit`.
- `mention`: as `loose`, and too slight to ask a person about.
- `home`: the matter has no other page.
"""


@frozen
class Subject:
    """Whom or what a claim is about. A name, never a path: code finds the page."""

    kind: str
    name: str
    certain: bool = True
    """False sends the line to review even when the page exists."""
    affiliation: str = ""
    tie: Tie = "loose"
    handle: str = ""
    link: str = ""
    """The target of the note's own link, which beats any name."""


@frozen
class Claim:
    text: str
    """Plain words that stand without the note, with no date, title or citation around them.

    Empty for a judgement call, of which only the place may be told.
    """
    passages: tuple[int, ...]
    """Ids of its evidence, all in one file. The first is the main one."""
    subject: Subject
    type: LineType = "finding"
    score: float = 0.0
    """From 0 to 1. A page that is offered too many lines takes the best."""
    speculation: bool = False
    topic: str = ""
    """The name of its matter, by which the matter is known when it comes back."""
    check: str = ""
    """How its meaning was checked, for the evidence."""
    owners: tuple[str, ...] = ()
    """Who must do its task, as the note names them."""
    due: str = ""
    """An ISO date that its passages give."""
    links: tuple[tuple[str, str, str], ...] = ()
    """Cause, relation and effect. Both ends are words of its text."""
    supersedes: tuple[str, ...] = ()
    """The key of each `Recalled` statement that it outdates."""


@frozen
class Recalled:
    """A task that an earlier note left open, or a statement of one that still stands."""

    key: str
    date: str
    text: str
    """Masked, with its note's title and a task's owners."""
    is_task: bool = True
    weight: float = 0.0
    """How likely it is to matter to the note, whatever words they share."""


@frozen
class Completion:
    """A model's word that a note reports a task done."""

    task: str
    """The key of a `Recalled` task."""
    passages: tuple[int, ...]
    is_sure: bool
    """False makes it only a hint."""


@frozen
class Usage:
    calls: int = 0
    tokens: int = 0
    cost: float | None = 0.0
    """In dollars; None when the model's price is unknown."""

    def __add__(self, other: "Usage") -> "Usage":
        cost = None if self.cost is None or other.cost is None else self.cost + other.cost
        return Usage(self.calls + other.calls, self.tokens + other.tokens, cost)


@frozen
class Extraction:
    claims: tuple[Claim, ...] = ()
    dropped: tuple[str, ...] = ()
    """Why each rejected proposal was rejected, in words that repeat nothing from it."""
    repaired: int = 0
    usage: Usage = Usage()
    refused: tuple[int, ...] = ()
    """The passages of proposals that failed a check, whose matters another line may tell."""
    present: tuple[Subject, ...] = ()
    """People who took part, and whom the note's roster lacks."""
    warning: str = ""
    completed: tuple[Completion, ...] = ()
