"""The one line format: `- YYYY-MM-DD: [title] sentence (source: inbox/note.md)`.

On a page, the source and the names in the sentence may be links. Reading takes those away, so a linked line
and its plain form are the same `Line`. `links.py` puts them in.
"""

import hashlib
import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from wikifold.text.patterns import lazy

SPECULATION = "(speculation)"
CITATION = "(source: "
"""How every citation opens."""
CITATION_PATTERN = r"\(source: "

_LINE = lazy(rf"[-*+] (\d{{4}}-\d\d-\d\d): \[(.*?)\] (.*\S) {CITATION_PATTERN}(.+)\)\s*")
_ACTIVE = lazy(r"[\\\[\]`*]|<(?=\S)|(?<!\w)_|_(?!\w)|~(?=~)|%(?=%)|&(?=#?\w+;)|(?<=\{)[{%]|(?<=\(source):")
MARKUP = lazy(
    r"!?\[\[(?P<page>[^\[\]|\n]+)(?:\|(?P<shown>[^\[\]\n]+))?\]\]"
    r"|!?\[(?P<label>(?:\\.|[^\[\]\\\n])++)\]\((?P<url><[^<>\n]+>|(?:[^()\n]|\([^()\n]*\))++)\)"
    r"|\\.|`[^`\n]*`"
)
"""A wikilink or a Markdown link, or else an escape or code, in which a bracket opens none."""
_ON_THE_WEB = lazy(r"<?(?:[A-Za-z][\w+.-]*:|//)")
_WEB_ADDRESS = lazy(r"(?i)(?<=\bwww)\.|:(?=//)")
_ESCAPED = lazy(r"\\([!-/:-@\[-`{-~])")
_INVISIBLE = lazy("[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")


class Line(NamedTuple):
    """`title` and `text` are Markdown, as they stand on the page but for links within the wiki."""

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


@lru_cache(maxsize=1 << 15)
def parse_line(text: str) -> Line | None:
    """Cached, since a run of many notes reads the same pages again for each."""
    found = _LINE.fullmatch(text)
    if found is None:
        return None
    date, title, sentence, source = found.groups()
    return Line(date, title, unlinked(sentence), _linked_path(source) if source[0] == "[" else source)


def rewritten(row: str, *, source: str, sentence: Callable[[str], str] = str) -> str:
    """The row of a line with another source, and its sentence as written put through `sentence`."""
    found = _LINE.fullmatch(row)
    assert found is not None
    between = row[found.end(3) : found.start(4)]
    return row[: found.start(3)] + sentence(found[3]) + between + source + row[found.end(4) :]


def link_label(markup: re.Match[str]) -> str:
    """What a `MARKUP` match shows, if it is a link within the wiki; else nothing."""
    if markup[0][0] != "[" or (markup["url"] and _ON_THE_WEB.match(markup["url"])):
        return ""
    return markup["label"] or markup["shown"] or markup["page"]


def unlinked(markdown: str) -> str:
    if "](" not in markdown and "]]" not in markdown:
        return markdown
    return MARKUP.sub(lambda found: link_label(found) or found[0], markdown)


def with_plain_lines(text: str) -> str:
    """A page as it would be without links in its lines."""
    if "](" not in text and "]]" not in text:
        return text

    def plain(row: re.Match[str]) -> str:
        line = parse_line(row[0])
        return rewritten(row[0], source=line.source, sentence=unlinked) if line else row[0]

    return re.sub(r"[^\r\n]+", plain, text)


def as_label(path: str) -> str:
    """A path as the label of a Markdown link."""
    return _ACTIVE.sub(r"\\\g<0>", path)


def _linked_path(source: str) -> str:
    """A source's link has its path for a label. One typed by hand may be just `[[inbox/note]]`."""
    found = MARKUP.fullmatch(source)
    if not (found and (label := link_label(found))):
        return source
    if found["label"]:
        return unescape(label)
    return label if found["shown"] or re.search(r"\.[a-z]\w{1,4}$", label) else f"{label}.md"


def one_line(text: str) -> str:
    return " ".join(_INVISIBLE.sub("", text).split())


def escape(text: str) -> str:
    """Plain words as Markdown that shows just those words."""
    return _ACTIVE.sub(r"\\\g<0>", one_line(text))


def unescape(markdown: str) -> str:
    return _ESCAPED.sub(r"\1", markdown)


def escape_title(title: str) -> str:
    """A web address in it is broken up too, since GitHub would make a link of it."""
    return _WEB_ADDRESS.sub(r"\\\g<0>", escape(title.replace("[", "(").replace("]", ")")))


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
