"""A page as rows of the index."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from wikifold.config import Kind
from wikifold.errors import NoteError
from wikifold.names import fold_text
from wikifold.search.rows import EntryType, Label, Row, SearchEntry
from wikifold.search.statements import statements
from wikifold.text import frontmatter
from wikifold.text.encoding import decode
from wikifold.text.plain import plain
from wikifold.wiki.lines import one_line, parse_line, short_hash, split_citation, unescape
from wikifold.wiki.pages import read_page, without_prompts
from wikifold.wiki.sections import VERIFIED, Outline, open_comment
from wikifold.wiki.summary import SUMMARY, citations, uncited

_SUMMARY = (SUMMARY, "概要")
_BULLET = re.compile(r"\s*(?:[-*+] |\d+[.)] |\|)")
_DATE = re.compile(r"(\d{4}-\d\d-\d\d)\b:? *")


def page_rows(path: str, data: bytes, kind: Kind) -> Iterator[Row]:
    """What cannot be read is left out; `check` reports it."""
    page = read_page(path, data, kind)
    names = dict.fromkeys((page.name, *page.aliases))
    about = ", ".join(filter(None, (*names, page.affiliation)))
    blank = SearchEntry("page", about, path, 1, kind.name, " ".join(names))
    yield blank
    with suppress(NoteError):
        text = decode(data, path).text
        for entry in _entries(Outline(text), kind, blank):
            yield entry
            yield from statements(entry)
        document = frontmatter.parse(text, path)
        yield from labels(path, document.strings("tags", "tag"), _attributes(document.fields))


def labels(owner: str, tags: Sequence[str], attributes: Mapping[str, str]) -> Iterator[Label]:
    yield from (Label(owner, "", label_key(tag)) for tag in tags)
    yield from (Label(owner, label_key(key), label_key(value)) for key, value in attributes.items())


def label_key(text: str) -> str:
    return fold_text(one_line(text.encode(errors="replace").decode())).lstrip("#")


def _attributes(fields: Mapping[str, object]) -> dict[str, str]:
    nested = fields.get("attributes")
    both = {**fields, **nested} if isinstance(nested, Mapping) else fields
    return {str(key): value for key, value in both.items() if isinstance(value, str)}


def _entries(outline: Outline, kind: Kind, blank: SearchEntry) -> Iterator[SearchEntry]:
    log = outline.section(kind.log_sections) or ()
    sections: dict[EntryType, Sequence[int]] = {
        "verified": outline.own_rows(VERIFIED) or (),
        "summary": outline.own_rows(_SUMMARY) or outline.own_rows(("Overview",)) or (),
    }
    for row, text in _paragraphs(outline):
        if row in log and (line := parse_line(text)):
            yield blank._replace(
                type="line",
                text=unescape(line.text),
                row=row + 1,
                date=line.date,
                title=unescape(line.title),
                source=line.source,
                hash=short_hash(line.text),
            )
        elif entry := _by_hand(text, blank):
            section = next((name for name, rows in sections.items() if row in rows), entry.type)
            yield entry._replace(type=section, row=row + 1)


def _by_hand(markdown: str, blank: SearchEntry) -> SearchEntry | None:
    source, date = next(iter(citations(markdown)), ("", ""))
    markdown, cited = split_citation(without_prompts(uncited(markdown)))
    source = cited or source
    bullet = _BULLET.match(markdown)
    text = one_line(plain(markdown[bullet.end() if bullet else 0 :]))
    dated = _DATE.match(text)
    if not any(map(str.isalnum, text)):
        return None
    text, date = (text[dated.end() :] or text, dated[1]) if dated else (text, date)
    return blank._replace(type="text", text=text, date=date, source=source)


def _paragraphs(outline: Outline) -> Iterator[tuple[int, str]]:
    """Each bullet or paragraph with its first row. A cited line is always a row of its own."""
    skipped = outline.hidden.union(*(range(heading.row, heading.body) for heading in outline.headings))
    first, held = 0, list[str]()
    for row, text in enumerate((*outline.rows, "")):
        is_text = row not in skipped and bool(text.strip())
        if held and (not is_text or _BULLET.match(text) or parse_line(held[0])):
            yield first, " ".join(held)
            held = []
        if is_text:
            first = first if held else row
            held.append(text.rstrip() + (open_comment(text) if "<!--" in text else ""))
