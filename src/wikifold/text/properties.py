"""Properties that are written in a file's text, as Dataview has them, and not in its front matter."""

import re
from collections.abc import Collection
from dataclasses import replace

from wikifold.text.frontmatter import Document
from wikifold.text.patterns import lazy

_READ = 2000
_LISTS = ("alias", "aliases", "email")
# `Role:: Buyer`, `- Role: Buyer` or `**Role:** Buyer`.
_ROW = lazy(r"(?m)^(?:[-*+>] +)?[*_]*([A-Za-z]+)[*_]*(::?)[*_]*[ \t]+(\S.*)")
_BRACKETED = lazy(r"\[([A-Za-z]+)(::) *((?:\[\[[^\[\]]*\]\]|[^\[\]])+)\]")
_TAG_ROW = lazy(r"(?m)^(?:[Tt]ags?::? *)?((?:#[\w/-]+,? *)+)\r?$")
_SECTION = lazy(r"(?m)^##+ ")


def with_inline_fields(document: Document, keys: Collection[str], *, strict: bool = False) -> Document:
    """Front matter wins. A row must have two colons or stand above the first section; if `strict`, both."""
    opening = document.body[:_READ].partition("```")[0]
    lead = found.start() if (found := _SECTION.search(opening)) else len(opening)
    fields = dict(document.fields)
    for row in (*_ROW.finditer(opening), *_BRACKETED.finditer(opening, 0, lead)):
        key, value, signs = row[1].lower(), row[3].strip(), (row[2] == "::") + (row.start() < lead)
        if key in keys and signs > strict and not fields.get(key):
            fields[key] = re.split(r", *" if key in _LISTS else r"(?<=\]\]), *", value)
    if "tags" in keys and (tags := re.findall(r"#([\w/-]+)", " ".join(_TAG_ROW.findall(opening)))):
        fields["tags"] = [*document.strings("tags"), *tags]
    return replace(document, fields=fields)
