"""Keeps marks of confidentiality that reading would lose: those in margins, comments and a second block.

The guard decides what they mean.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from wikifold.errors import NoteError
from wikifold.language.vocabulary import any_phrase, phrases
from wikifold.text import frontmatter
from wikifold.text.patterns import lazy

MARKING_KEYS = phrases("guard_stamps.keys")
"""The keys of front matter that may mark a note."""

_STAMP = any_phrase("guard_stamps.words")
COMMENT_MARK = lazy(
    rf"(?i)(?:<!--|%%)\s*(?:begin |start )?((?:/|end:? )?(?:{_STAMP}))(?: (start|begin|end))?\s*(?:-->|%%)"
)
_IN_MARGIN = lazy(
    rf"(?i)(?:^|[|·•©:–—-]|\d)\W*(?:(?-i:[A-Z])\w* ){{0,3}}({_STAMP})(?:\W*$| *[|·•©\\(–—-]| page)"
)
_LONGEST_MARGIN = 200


def visible_mark(comment: re.Match[str]) -> str:
    """`<!-- confidential -->` as `[confidential]`, in as many characters."""
    closes = (comment[2] or "").lower() == "end"
    return f"[{'/' * closes}{comment[1]}]".ljust(len(comment[0]))


def stamp_among(margins: Iterable[str]) -> dict[str, str]:
    """Front matter for a file whose header, footer or metadata says `Orvo Confidential | Page 2`."""
    for margin in margins:
        words = " ".join(margin.split())
        found = _IN_MARGIN.search(words) if len(words) <= _LONGEST_MARGIN else None
        if found and (found[1] == words or found[1].lower() not in phrases("guard_stamps.alone")):
            return {"classification": found[1]}
    return {}


def with_second_block(document: frontmatter.Document) -> frontmatter.Document:
    """A tool may put its own front matter above the writer's, whose marks still count."""
    second = frontmatter.Document({}, "", 0)
    with suppress(NoteError):
        second = frontmatter.parse(document.body) if document.body_line else second
    if not second.fields:
        return document
    fields = {key: second.fields[key] for key in MARKING_KEYS if key in second.fields}
    if tags := second.strings("tags", "tag"):
        fields["tags"] = [*document.strings("tags", "tag"), *re.split(r"[,\s]+", ",".join(tags))]
    return replace(document, fields=document.fields | fields)
