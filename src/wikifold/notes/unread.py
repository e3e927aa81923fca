"""What a file holds that is not read, said aloud."""

import re
from collections.abc import Mapping, Sequence

from wikifold.errors import NoteError
from wikifold.notes.grouping import suffix
from wikifold.notes.lines import Line
from wikifold.text.encoding import decode, split_lines
from wikifold.text.patterns import lazy

UNREAD_SPEAKERS = "its speakers could not be read; start each turn with `Name:`"
_LONG_NOTE_LETTERS = 500
_LEAST_SHARE_READ = 0.1
_TARGET = lazy(r"\]\([^()\s]*\)|https?://\S+|<[^<>\n]{1,300}>")
_EMBED = lazy(r"!\[[^\[\]]*\]\(|!\[\[|<img\b")
_NOT_MERGED_BY_LINE = ("docx", "pdf", "eml")


def unread_content(text: str, lines: Sequence[Line]) -> str:
    """A warning if next to nothing of the body `text` is among its `lines`."""
    read = sum(len(line.words) for line in lines if line.kind != "heading")
    if not read and _EMBED.search(text):
        return "it holds only images or embedded files, which are not read; add their text"
    if read >= len(text) * _LEAST_SHARE_READ:
        return ""
    letters = sum(map(str.isalpha, _TARGET.sub("", text)))
    is_one_block = not lines and text.lstrip().startswith("```")  # As copied from a chat.
    if (letters < _LONG_NOTE_LETTERS and not is_one_block) or sum(
        len(line.words) for line in lines
    ) >= letters * _LEAST_SHARE_READ:
        return ""
    return "nearly all of it is code or comments, which are not read; write what matters as ordinary text"


def conflict_in(files: Mapping[str, bytes]) -> NoteError | None:
    """The error for a merge that was committed unresolved. Markers that a code block shows do not count."""
    for path, data in files.items():
        marked = any(mark * 7 in data or (mark + b"\0") * 6 in data for mark in (b"<", b">"))
        if marked and suffix(path) not in _NOT_MERGED_BY_LINE and (line := _marker_line(path, data)):
            problem = "it holds Git conflict markers (<<<<<<<, ======= and >>>>>>>)"
            return NoteError(
                problem, "keep the right side, delete the markers and commit", path=path, line=line
            )
    return None


def _marker_line(path: str, data: bytes) -> int:
    try:
        lines = split_lines(decode(data, path).text)
    except NoteError:
        return 0
    fenced, divider = False, 0
    for number, line in enumerate(lines, 1):
        fenced ^= line.lstrip().startswith(("```", "~~~"))
        if fenced:
            continue
        if re.match(r"<{7}(?:\s|$)", line):
            return number
        # Seven `>` alone may be a quote of a quote in an email.
        if divider and re.match(r">{7} \S", line):
            return divider
        divider = number if line.rstrip() == "=" * 7 else divider
    return 0
