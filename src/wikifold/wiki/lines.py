"""The one line format: `- YYYY-MM-DD: [title] sentence (source: inbox/note.md)`."""

import hashlib
import re
from typing import NamedTuple

SPECULATION = "(speculation)"
CITATION = "(source: "
"""How every citation opens."""
CITATION_PATTERN = r"\(source: "

_LINE = re.compile(rf"[-*+] (\d{{4}}-\d\d-\d\d): \[(.*?)\] (.*\S) {CITATION_PATTERN}(.+)\)\s*")
_ACTIVE = re.compile(
    r"[\\\[\]`*]|<(?=\S)|(?<!\w)_|_(?!\w)|~(?=~)|%(?=%)|&(?=#?\w+;)|(?<=\{)[{%]|(?<=\(source):"
)
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")


class Line(NamedTuple):
    """`title` and `text` are Markdown, as they stand on the page."""

    date: str
    title: str
    text: str
    source: str

    def __str__(self) -> str:
        return f"- {self.date}: [{self.title}] {self.text} {citation(self.source)}"

    @property
    def hash(self) -> str:
        return short_hash(str(self))

    @property
    def note_key(self) -> tuple[str, str, str]:
        """Tells one note from another, also within rolling minutes."""
        return (self.source, self.date, self.title)


def citation(source: str) -> str:
    return f"{CITATION}{source})"


def split_citation(text: str) -> tuple[str, str]:
    """Words that were typed by hand, and the source that closes them, if any."""
    words, found, source = text.rpartition(CITATION)
    return (words.rstrip(" "), source[:-1]) if found and source.endswith(")") else (text, "")


def parse_line(text: str) -> Line | None:
    found = _LINE.fullmatch(text)
    return Line(*found.groups()) if found else None


def one_line(text: str) -> str:
    return " ".join(_INVISIBLE.sub("", text).split())


def escape(text: str) -> str:
    """Plain words as Markdown that shows just those words."""
    return _ACTIVE.sub(r"\\\g<0>", one_line(text))


def unescape(markdown: str) -> str:
    return _ESCAPED.sub(r"\1", markdown)


def escape_title(title: str) -> str:
    return escape(title.replace("[", "(").replace("]", ")"))


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
