"""What a note is once it has been read, whatever format it came in."""

import datetime
import re
from collections.abc import Iterable
from dataclasses import field, replace
from typing import Literal, NamedTuple

from wikifold.frozen import frozen

SOURCE_TYPES = ("meeting_note", "article", "manual_memo", "external_web")
CONTEXTS = ("discovery", "tracking", "stakeholder", "research", "personal", "other")
CONFIDENTIALITY_KEYS = ("confidential", "classification", "sensitivity", "visibility")

OVERWRITTEN = "was-"
USER, ASSISTANT = "User", "Assistant"
LINKS, PLACES = "causal_links", "places"
"""Keys of the front matter, and kinds of hint. A link is written `cause | relation | effect`."""

Role = Literal["text", "action", "heading", "quote", "roster", "meta"]
STATEMENT_ROLES = ("text", "action", "quote")


@frozen
class Participant:
    name: str
    affiliation: str = ""
    """As written, with any job title: `Orvo Ltd CTO`."""
    handle: str = ""
    address: str = field(default="", compare=False, repr=False)
    """Their email address, in lower case. It is for finding their page, and is never written."""
    named: bool = field(default=True, compare=False, repr=False)
    """False when the note gives only the address. The name is then spelt out of it, and is a guess."""


def names_of(people: Iterable[Participant]) -> tuple[tuple[str, str], ...]:
    """Each (name, handle), as `settle_name` takes them."""
    return tuple((person.name, person.handle) for person in people)


@frozen
class Passage:
    """One sentence, bullet, heading or table row. Code blocks and comments are not passages."""

    id: int
    """Its index in `Note.passages`."""
    text: str
    """Plain words: no markup, link targets or speaker label."""
    raw: str
    """The same stretch exactly as it stands in the file's citable text."""
    file: str
    """The file that a line built on it cites, relative to the wiki."""
    start: int
    end: int
    """First and last line in that file's body, from 1. Front matter is not counted, as folding adds to it."""
    role: Role = "text"
    speaker: str = ""
    """The roster's name for the speaker when the roster settles it, else as written."""
    topics: tuple[str, ...] = ()
    """The headings and parent bullets above it, outermost first, as plain words."""
    block: int = 0
    """Shared by the sentences of one paragraph, bullet or speaker turn."""
    parent: int = -1
    """The id of the heading or parent bullet that it stands under; -1 at the top."""
    item: bool = False
    """Whether it is part of a list item."""
    implied: bool = False
    """Whether it is a callout's title or a heading with no mark, which need not end a section."""
    ticked: bool = False
    """Whether its box is ticked."""
    cells: tuple[tuple[str, str], ...] = ()
    """A table row's (column, words) pairs."""
    aside: str = ""
    """Comments, flags and words after a speaker's name that may be marks, one a row. The guard drops it."""
    held: str = ""
    """Set by the guard: why a person must decide whether it may be published."""


@frozen
class Note:
    path: str
    """The file or folder, relative to the wiki: `inbox/kickoff.md`."""
    title: str
    date: datetime.date
    source_type: str
    passages: tuple[Passage, ...]
    unit: str = ""
    """Names one meeting of rolling minutes or one window of a chat, for good. Safe in a file name."""
    digest: str = ""
    """Hash of the note's words. Equal for a copy, and unchanged by a status flip or re-encoding."""
    context: str = ""
    participants: tuple[Participant, ...] = ()
    absent: tuple[Participant, ...] = ()
    authors: tuple[str, ...] = ()
    url: str = ""
    tags: tuple[str, ...] = ()
    attributes: dict[str, str] = field(default_factory=dict)
    """The front matter's `attributes`, plus `source_tier` and `fetched_at` when it gives them."""
    margins: tuple[str, ...] = ()
    """Properties, page headers and labels that may mark it. The guard reads them, and then drops them."""
    hints: tuple[tuple[str, str], ...] = ()
    """(kind, name) pairs that the front matter or metadata says the note is about."""
    series: str = ""
    """The same for every meeting of one series: the title without dates and numbers."""
    verbatim: bool = False
    """A fact from `learn`: never sent to a model and never reworded."""
    captured: bool = False
    """Written by `capture`, so each of its items was kept on purpose."""
    posted: bool = False
    """A pasted chat, whose participants are only those who wrote in it."""
    parts: "tuple[Note, ...]" = field(default=(), compare=False)
    """The files of a folder, each read on its own. The guard reads their marks, and then drops them."""

    @property
    def has_content(self) -> bool:
        return any(passage.text and passage.role in STATEMENT_ROLES for passage in self.passages)

    def passage(self, number: int) -> Passage:
        """By its id. Below zero stand the participants, as evidence for a roster in the front matter."""
        if number >= 0:
            return self.passages[number]
        person = self.participants[~number]
        entry = f"{person.name} ({person.affiliation})"
        return Passage(
            number, entry, entry, self.passages[0].file if self.passages else self.path, 0, 0, "roster"
        )

    @property
    def external(self) -> bool:
        return self.source_type in ("article", "external_web")

    @property
    def project(self) -> str:
        """What the person in a chat says that they are working on."""
        return dict(self.hints).get("project", "")

    @property
    def is_chat(self) -> bool:
        return chat_window(self.unit) is not None

    @property
    def was_attended(self) -> bool:
        return self.source_type == "meeting_note" and not (self.is_chat or self.posted)

    def warned(self, warning: str) -> "Note":
        """With one more thing that could not be read. The fold, `status` and `stats` show it."""
        warnings = dict.fromkeys(filter(None, (self.attributes.get("warning"), warning)))
        return (
            replace(self, attributes=self.attributes | {"warning": "; ".join(warnings)}) if warning else self
        )


def chat_unit(first: int, last: int) -> str:
    """The unit of a chat's window, from the numbers of its first and last message."""
    return f"m{first:04}-{last:04}"


def chat_window(unit: str) -> tuple[int, int] | None:
    """The numbers that `chat_unit` wrote; None for any other unit."""
    found = re.fullmatch(r"m(\d{4,9})-(\d{4,9})", unit)
    return (int(found[1]), int(found[2])) if found else None


def peek_stamp(data: bytes) -> str:
    """When a note says that it was folded, without the zone, which an editor may rewrite."""
    head = data[:50_000].replace(b"\0", b"")  # UTF-16 has a zero beside each letter.
    found = re.search(rb"[\r\n] *processed_at: *[\"']?([\d-]{10}[T ][\d:]{8})", head)
    return found[1].decode().replace(" ", "T") if found else ""


class Folded(NamedTuple):
    """The part of an evidence file that says a note was folded."""

    source: str
    unit: str
    date: str
    digest: str
    files: dict[str, str]
    header: str = ""
    warning: str = ""
    stamp: str = ""

    @property
    def is_overwritten(self) -> bool:
        """Whether its file has since been used for another meeting."""
        return self.unit.startswith(OVERWRITTEN)


@frozen
class Source:
    """One file or folder of the inbox. Rolling minutes and chats hold several notes."""

    path: str
    status: str
    """`pending`, `draft` or `processed`. A folder is pending while any of its files is."""
    notes: tuple[Note, ...]
    """Oldest first. Never empty."""
    texts: dict[str, str]
    """Each file's citable body, which `Passage.start` counts in."""
