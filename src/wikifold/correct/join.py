"""Joins one page into another, losing nothing that either says."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wikifold.names import name_key
from wikifold.plan.edits import Edits
from wikifold.text import frontmatter
from wikifold.wiki.catalog import Page
from wikifold.wiki.lines import Line, escape, parse_line
from wikifold.wiki.sections import VERIFIED, Heading, Outline
from wikifold.wiki.summary import SUMMARY

# The names become aliases, and the rest only ties a draft to its review.
_NOT_COPIED = ("name", "title", "slug", "alias", "aliases", "drafted_as", "drafted_in")
_USUAL_SECTIONS = (*VERIFIED, SUMMARY, "Overview", "Details", "Notes")


class Joined(NamedTuple):
    lines: int
    aliases: list[str]
    sections: list[str]
    """Those that gained hand-written text."""
    conflicts: list[str]
    """Front matter keys on which the pages differed."""


def join_pages(edits: Edits, page: Page, into: Page) -> Joined:
    log = edits.kind(into.path).log_sections
    old, text = edits.outline(page.path), edits.outline(into.path).text
    if Outline(text).section(log) is None:
        text = Outline(text).with_section(log[0])
    entries = dict(_entries(old, log))
    for rows in entries.values():
        text = _with_entry(text, rows, log)
    moved = {row + offset for row, rows in entries.items() for offset in range(len(rows))}
    sections = []
    for heading, numbers in _sections(old, page, log, moved):
        before, text = text, _with_text(text, heading, numbers, old, into, log)
        sections += [heading.text if heading else "the top"] if text != before else []
    aliases = _new_names(page, into)
    text, conflicts = _with_fields(text, old.text, page, aliases)
    edits.rewrite(into.path, lambda _: text)
    edits.write(page.path, None)
    edits.approved |= {page.path, into.path}
    return Joined(len(entries), aliases, sections, conflicts)


def _entries(outline: Outline, log: Sequence[str]) -> Iterator[tuple[int, list[str]]]:
    """Each line's row, with the rows that someone indented under it."""
    for row, _ in outline.lines(log):
        end = row + 1
        while end < len(outline.rows) and outline.rows[end][0] in " \t" and outline.rows[end].strip():
            end += 1
        yield row, outline.rows[row:end]


def _with_entry(text: str, rows: list[str], log: Sequence[str]) -> str:
    line, outline = parse_line(rows[0]), Outline(text)
    assert line is not None
    if _row_of(line, outline, log) is None:
        outline = Outline(outline.with_line(log, line, rows[0]) or text)
    return outline.with_rows((_row_of(line, outline, log) or 0) + 1, rows[1:])


def _row_of(line: Line, outline: Outline, log: Sequence[str]) -> int | None:
    return next((row for row, other in outline.lines(log) if other == line), None)


def _top_headings(outline: Outline, page: Page, log: Sequence[str]) -> tuple[int, list[Heading]]:
    """Where the text under the page's title starts, and the headings of its sections."""
    headings = outline.headings
    start = frontmatter.parse(outline.text, page.path).body_line
    if headings and _is_title(headings[0], headings[1:], page, log):
        start, headings = headings[0].body, headings[1:]
    top: list[Heading] = []
    for heading in headings:
        if not top or heading.level <= top[-1].level or _is_named(heading, (*VERIFIED, *log)):
            top.append(heading)
    return start, top


def _is_name_of(heading: Heading, page: Page) -> bool:
    return name_key(heading.text, page.kind) in {name_key(name, page.kind) for name in page.names}


def _is_title(first: Heading, others: list[Heading], page: Page, log: Sequence[str]) -> bool:
    if _is_name_of(first, page):
        return True
    above_all = first.level == 1 and bool(others) and all(other.level > 1 for other in others)
    return above_all and not _is_named(first, (*_USUAL_SECTIONS, *log))


def _sections(
    outline: Outline, page: Page, log: Sequence[str], moved: set[int]
) -> Iterator[tuple[Heading | None, list[int]]]:
    start, top = _top_headings(outline, page, log)
    body = frontmatter.parse(outline.text, page.path).body_line
    title = next((h for h in outline.headings[:1] if h.body == start), None)
    skipped = moved | set(range(title.row, title.body) if title and _is_name_of(title, page) else ())
    stops = [*(heading.row for heading in top), len(outline.rows)]
    for heading, stop in zip((None, *top), stops, strict=True):
        rows = [row for row in range(heading.body if heading else body, stop) if row not in skipped]
        yield heading, rows


def _with_text(
    text: str, heading: Heading | None, rows: list[int], old: Outline, into: Page, log: Sequence[str]
) -> str:
    """Add one section's text to the section of that name, which is made if need be."""
    outline = Outline(text)
    start, top = _top_headings(outline, into, log)
    twin = heading and next((other for other in top if _is_same(heading, other, log)), None)
    if heading and not twin:
        outline = Outline(outline.with_section(heading.text))
        start, top = _top_headings(outline, into, log)
        twin = next(other for other in reversed(outline.headings) if other.text == heading.text)
    start = twin.body if twin else start
    stop = next((other.row for other in top if other.row >= start), len(outline.rows))
    # Text goes above any subsection, and its own subsections stay below their section's level.
    first_own = next((other.row for other in outline.headings if start <= other.row < stop), stop)
    added = _at_level(old, rows, twin.level - heading.level if twin and heading else 0)
    known = set(_paragraphs(outline.rows[start:stop]))
    nested = next((at for at, row in enumerate(rows) if any(h.row == row for h in old.headings)), len(rows))
    if not heading:  # What stands above the sections has at most a title among it.
        added, nested = [row.lstrip("# ") if at == nested else row for at, row in enumerate(added)], len(rows)
    own = [paragraph for paragraph in _paragraphs(added[:nested]) if paragraph not in known]
    subsections = "".join(added[nested:]).strip()
    outline = Outline(_with_paragraphs(outline, start, stop, [subsections] if subsections else []))
    return _with_paragraphs(outline, start, first_own, own)


def _at_level(outline: Outline, rows: list[int], shift: int) -> list[str]:
    levels = {h.row: min(6, h.level + shift) for h in outline.headings}
    return [
        re.sub(r"^ *#+", "#" * levels[row], outline.rows[row]) if row in levels else outline.rows[row]
        for row in rows
    ]


def _paragraphs(rows: Sequence[str]) -> list[str]:
    """A fenced block may hold blank rows, so text that has one stays whole."""
    text = "".join(row.rstrip("\r\n") + "\n" for row in rows)
    parts = [text] if "```" in text or "~~~" in text else re.split(r"\n\s*\n", text)
    return [part.strip("\n") for part in parts if part.strip()]


def _with_paragraphs(outline: Outline, start: int, stop: int, paragraphs: list[str]) -> str:
    at = max((row + 1 for row in range(start, stop) if outline.rows[row].strip()), default=start)
    rows = [row for paragraph in paragraphs for row in ("", *paragraph.split("\n"))]
    crowded = rows and at < len(outline.rows) and outline.rows[at].strip()
    return outline.with_rows(at, [*rows, ""] if crowded else rows)


def _is_same(one: Heading, other: Heading, log: Sequence[str]) -> bool:
    alike = any(_is_named(one, names) and _is_named(other, names) for names in (VERIFIED, log))
    return alike or one.text.casefold() == other.text.casefold()


def _is_named(heading: Heading, names: Sequence[str]) -> bool:
    return any(heading.text.casefold().startswith(name.casefold()) for name in names)


def _new_names(page: Page, into: Page) -> list[str]:
    known = {name_key(name, into.kind) for name in into.names}
    names: dict[str, str] = {}
    for name in page.names:
        names.setdefault(name_key(name, into.kind), name)
    return [name for key, name in names.items() if key not in known]


def _with_fields(text: str, old_text: str, page: Page, aliases: list[str]) -> tuple[str, list[str]]:
    """Lists are joined and gaps filled. Other values, and comments, are kept in a section of their own."""
    mine, theirs = frontmatter.parse(text), frontmatter.parse(old_text, page.path)
    fields: dict[str, object] = {"aliases": [*mine.strings("aliases", "alias"), *aliases]} if aliases else {}
    conflicts = []
    for key, value in theirs.fields.items():
        present = mine.fields.get(key)
        if key in _NOT_COPIED or not value or value == present:
            continue
        if not present:
            fields[key] = value
        elif isinstance(present, list) or isinstance(value, list):
            kept, more = (v if isinstance(v, list) else [v] for v in (present, value))
            fields[key] = kept + [item for item in more if item not in kept]
        else:
            conflicts.append(key)
    outline = Outline(frontmatter.set_fields(text, fields))
    head = (row.strip() for row in Outline(old_text).rows[: theirs.body_line])
    comments = [row for row in head if re.search(r"(?:^|\s)# ", row) and row not in text]
    kept_rows = [f"- {escape(row)}" for row in (*(f"{k}: {theirs.fields[k]}" for k in conflicts), *comments)]
    if not kept_rows:
        return outline.text, conflicts
    outline = Outline(outline.with_section(f"Merged from {escape(page.name)}"))
    return outline.with_rows(min(outline.headings[-1].body + 1, len(outline.rows)), kept_rows), conflicts
