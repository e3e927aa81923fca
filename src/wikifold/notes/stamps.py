"""Keeps marks of confidentiality that reading would lose: those in margins, properties and comments.

The guard decides what they mean.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from wikifold.errors import NoteError
from wikifold.language.sentences import sentences
from wikifold.language.vocabulary import any_phrase, phrases
from wikifold.text import frontmatter
from wikifold.text.patterns import lazy

MARKING_KEYS = phrases("guard_stamps.keys")
"""The keys of front matter that are kept as attributes, as they often mark a note."""

STAMP = any_phrase("guard_stamps.words").replace("\\ ", " ").replace(" ", "[ -]")
COMMENT_MARK = lazy(
    rf"(?i)(?:<!--|%%)\s*(?:(?:begin|start)[ :_-]+)?(?P<slash>/|end[ :_-]+)?(?P<mark>{STAMP})"
    r"(?: section| notes?|\W{1,3}\w+ only)?(?:[ :_-]+(?:start|begin|(?P<end>end)))?\s*(?:-->|%%)"
)
MARKING_NAME = rf"(?:is-)?(?P<mark>{STAMP})"
MARKING_ATTRIBUTES = ("class", "id", "data-visibility", "data-classification")
UNSEEN_STYLE = r"display:\s*none|visibility:\s*hidden|font-size:\s*0(?![.\d])|mso-hide:\s*all|line-through"
BLOCK_MARK = lazy(
    rf"(?i)<(?:div|span|p|section)\b[^<>\n]{{0,200}}? (?:hidden\b|style=[^<>=\n]{{0,200}}?(?:{UNSEEN_STYLE})"
    rf"|(?:{'|'.join(MARKING_ATTRIBUTES)})=[\"'](?:[\w-]+ ){{0,9}}{MARKING_NAME}[ \"'])[^<>\n]{{0,200}}>"
    rf"|#\+(?:begin|(?P<end>end))_(?:{STAMP})\b"
)
"""An HTML element or an outliner's block that is marked or hidden, within Markdown."""
_COMMENT = lazy(r"<!--(.{1,2000}?)-->|(?<!\S)%%(.{1,2000}?)%%")
_FLAG_HOLDERS = ("metadata", "meta", "flags", "properties", "additional_kwargs")
_NO_FLAG = lazy(r"(?i)(?:content|text|parts|value|message|body|cwd|[\w ]*\b(?:id|url|path|branch)): ")
MARGINS = "margins"
_NO_LETTER = lazy(r"[\s\d_-]+")
_HINT = lazy(f"(?i){any_phrase('guard_stamps.hints')}")
_LONGEST_MARGIN = 255
_WORDS_OF_A_MARK = 9


def visible_mark(found: re.Match[str]) -> str:
    """`<!-- confidential -->` as `[confidential]`, in as many characters."""
    closes = any(map(found.groupdict().get, ("slash", "end")))
    return f"[{'/' * closes}{found['mark'] or 'private'}]".ljust(len(found[0]))


def may_be_mark(words: str) -> bool:
    """A quick and generous look, so that little is kept for the guard to judge."""
    return len(words) <= _LONGEST_MARGIN and _has_hint(_NO_LETTER.sub("", words))


@lru_cache(maxsize=1024)
def _has_hint(letters: str) -> bool:
    """Cached, since the names of a series' notes differ only in their digits."""
    return bool(_HINT.search(letters))


def stamp_among(margins: Iterable[str]) -> dict[str, list[str]]:
    """Front matter for a file whose header, footer or metadata says `Orvo Confidential | Page 2`."""
    kept = _possible_marks(margins)
    return {MARGINS: kept} if kept else {}


def _possible_marks(texts: Iterable[str]) -> list[str]:
    pieces = (piece for text in texts for piece in re.split(r"[|·•\\\t]|\s{3,}", text))
    return list(dict.fromkeys(filter(may_be_mark, (" ".join(piece.split()) for piece in pieces))))


def as_comment(remarks: Iterable[str]) -> str:
    """What is said of a passage and is no part of it, to stand at the end of its line. Mostly empty."""
    kept = _possible_marks(said for remark in remarks for said in sentences(remark.replace("%", "")))
    return f" %% beside it | {' | '.join(kept)} %%" if kept else ""


def aside_in(row: str) -> str:
    """The comments on a row of Markdown, as a passage's `aside`."""
    comments = (found for found in _COMMENT.finditer(row) if not COMMENT_MARK.fullmatch(found[0]))
    return "\n".join(_possible_marks(found[1] or found[2] for found in comments))


def aside_above(row: str) -> str:
    """A comment on a row of its own speaks of what follows, unless it is long enough to be a note itself."""
    is_short = row.count(" ") <= _WORDS_OF_A_MARK and not re.search(r": \w+ \w+", row)
    return aside_in(row) if is_short and _COMMENT.fullmatch(row.strip()) else ""


def flags_of(record: Mapping[str, object]) -> list[str]:
    """What a message or an item of JSON says of itself, such as `is private: True`."""
    own = {
        key: value for key, value in record.items() if key in _FLAG_HOLDERS or not isinstance(value, Mapping)
    }
    return _possible_marks(flag.replace("_", " ") for flag in properties_in(own) if not _NO_FLAG.match(flag))


def properties_in(value: object, key: str = "", depth: int = 3) -> Iterator[str]:
    """Front matter or JSON as `key: value`, where `isPrivate` and `is_private` both read `is private`."""
    if isinstance(value, Mapping) and depth:
        for inner, item in value.items():
            yield from properties_in(item, str(inner), depth - 1)
    elif isinstance(value, list):
        for item in value:
            yield from properties_in(item, key, 0)
    elif isinstance(value, str | int | float) and value != "":
        value = f"{value:g}" if isinstance(value, float) else value
        name = re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]", " ", key)
        yield str(value) if key == MARGINS else f"{name}: {value}"


def margins_of(document: frontmatter.Document) -> tuple[str, ...]:
    return tuple(filter(may_be_mark, properties_in(document.fields)))


def with_second_block(document: frontmatter.Document) -> frontmatter.Document:
    """A tool may put its own front matter above the writer's, whose marks still count."""
    second = frontmatter.Document({}, "", 0)
    with suppress(NoteError):
        second = frontmatter.parse(document.body) if document.body_line else second
    if not second.fields:
        return document
    fields = {key: second.fields[key] for key in MARKING_KEYS if key in second.fields}
    fields[MARGINS] = [*document.strings(MARGINS), *margins_of(second)]
    if tags := second.strings("tags", "tag"):
        fields["tags"] = [*document.strings("tags", "tag"), *re.split(r"[,\s]+", ",".join(tags))]
    return replace(document, fields=document.fields | fields)
