"""A Plan is one commit, as data. The commit, `--dry-run`, `--json` and the log are all views of it."""

import datetime
import re
from dataclasses import field

from wikifold.claims import Usage
from wikifold.frozen import frozen
from wikifold.notes import Participant
from wikifold.wiki.events import Event
from wikifold.wiki.lines import Line, one_line, unescape
from wikifold.wiki.renames import Rename


@frozen
class PlannedLine:
    page: str
    line: Line
    fold: str = "immediate"
    reason: str = "existing page"


@frozen
class NoteOutcome:
    path: str
    status: str
    """`processed`; `pending` with an `error`; or `draft` for a note that is held back."""
    title: str = ""
    date: str = ""
    source_type: str = ""
    unit: str = ""
    event: str | None = None
    participants: tuple[Participant, ...] = ()
    lines: tuple[PlannedLine, ...] = ()
    dropped: tuple[str, ...] = ()
    withheld: dict[str, int] = field(default_factory=dict)
    usage: Usage = field(default_factory=Usage)
    remark: str = ""
    error: str = ""


@frozen
class Plan:
    action: str
    """`fold`, `settle` and so on. It goes in the commit's trailer."""
    message: str
    writes: dict[str, bytes | None]
    """Each changed file in full; None deletes it."""
    appended: tuple[PlannedLine, ...] = ()
    approved: frozenset[str] = frozenset()
    """Pages that a person has agreed may change in other ways than by gaining `appended` lines."""
    events: tuple[Event, ...] = ()
    when: datetime.datetime | None = None
    outcome: NoteOutcome | None = None
    copied_from: frozenset[str] = frozenset()
    """Pages whose lines it repeats on others."""
    renames: tuple[Rename, ...] = ()
    """With these, pages may change in their citations, and in nothing else."""
    relinked: frozenset[str] = frozenset()
    """Pages whose standing lines get their links written anew."""


def commit_message(subject: str, body: str = "") -> str:
    """Users' words made unable to skip CI, close an issue or mention anyone."""

    def inert(text: str) -> str:
        text = one_line(unescape(text)).translate(str.maketrans("[]", "()", "@*"))
        return re.sub(r"(?i)(?:#|\bgh-)(?=\d)", "no. ", text).replace("://", " ")

    subject = inert(subject)
    rows = (subject if len(subject) <= 72 else f"{subject[:71]}…", "", *map(inert, body.splitlines()))
    return "\n".join(rows)
