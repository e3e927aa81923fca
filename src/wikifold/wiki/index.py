"""A folder's `_index.md`. The theme index says which themes are active."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from wikifold.text.frontmatter import scalar
from wikifold.text.patterns import lazy
from wikifold.wiki.lines import escape, unescape
from wikifold.wiki.sections import Outline

_HEADER = ("slug", "title", "status")
_SYNONYMS = {"page": "slug", "file": "slug", "id": "slug", "name": "title", "state": "status"}
_CELL_EDGE = lazy(r"(?<!\\)\|")
_LINK = lazy(r"\[\[([^\]|\\]+)[^\]]*\]\]|\[[^\]]*\]\(<?([^)>]+)>?\)")
_YAML_KEY = lazy(r"\s*(-\s+)?(slug|title|name|status):\s*(.*)", re.IGNORECASE)
_BULLET = lazy(r"\s*[-*]\s+(\[.*?[\])](?![(\]])|`?[\w-]+`?)\s*(?:[:—–-]\s*(.*?))?\s*(?:\((\w+)\))?\s*")


class IndexRow(NamedTuple):
    slug: str
    title: str
    active: bool
    summary: str = ""
    """As Markdown."""


class _Table(NamedTuple):
    columns: list[str]
    entries: range


def slug_key(slug: str) -> str:
    """An index kept by hand may list `kiln-repair` as `Kiln repair`."""
    return re.sub(r"[\W_]+", "-", slug.casefold()).strip("-")


def read_index(text: str) -> list[IndexRow]:
    """Reads tables, a YAML list of slug, title and status, or a bullet list."""
    outline = Outline(text)
    if tables := list(_tables(outline)):
        records = [_record(table, outline.rows[row]) for table in tables for row in table.entries]
    else:
        records = _yaml_records(outline.rows) or _bullet_records(outline)
    return [
        IndexRow(
            slug,
            unescape(record.get("title") or record.get("name") or ""),
            _is_active(record.get("status") or "active"),
            record.get("summary", "").replace("\\|", "|"),
        )
        for record in records
        if (slug := _slug(record.get("slug", "")))
    ]


def with_row(text: str, slug: str, title: str, summary: str = "", status: str = "active") -> str:
    """The index with one more row, in the form it already has. Only a table takes another `status`."""
    if lists(text, slug):
        return text
    outline = Outline(text)
    rows, cell = outline.rows, _cell(escape(title))
    if table := next(_tables(outline), None):
        named = slug if "title" in table.columns else f"[{cell}]({slug.replace(' ', '%20')}.md)"
        values = {"slug": named, "title": cell, "status": _cell(status), "summary": _cell(summary)}
        added = [f"| {' | '.join(values.get(name, '') for name in table.columns)} |"]
        at = table.entries.stop
    elif keyed := [(row, found) for row, line in enumerate(rows) if (found := _YAML_KEY.match(line))]:
        indent = next((rows[row][: rows[row].index("-")] for row, found in keyed if found[1]), "")
        added = [f"{indent}- slug: {slug}", f"{indent}  title: {scalar(title)}", f"{indent}  status: active"]
        at = keyed[-1][0] + 1
    elif _bullet_records(outline):
        added, at = [f"- {slug}: {cell}"], len(rows)
    else:
        added = ["", "| Slug | Title | Status |", "|---|---|---|", f"| {slug} | {cell} | {_cell(status)} |"]
        at = len(rows)
    return outline.with_rows(at, added)


def without_row(text: str, slug: str) -> str:
    """The index without a page's entry, in whichever form it has."""
    outline = Outline(text)
    rows = outline.rows
    if tables := list(_tables(outline)):
        gone = {row for table in tables for row in table.entries if _is_row_of(table, rows[row], slug)}
    elif _yaml_records(rows):
        gone = {row for r in _yaml_items(rows) if lists("".join(rows[r[0] : r[-1] + 1]), slug) for row in r}
    else:
        gone = {row for row, line in enumerate(rows) if row not in outline.hidden and lists(line, slug)}
    return "".join(line for row, line in enumerate(rows) if row not in gone)


def with_summary_cell(text: str, slug: str, old: str, new: str, status: str = "") -> str:
    """Follows a change of a page's Summary, unless someone has written their own in the index."""
    outline = Outline(text)
    rows = outline.rows
    for table in _tables(outline):
        for row in table.entries:
            cells = _record(table, rows[row])
            changed = {"summary": _cell(new)} if cells.get("summary") in ("", _cell(old)) else {}
            changed |= {"status": status} if status and "status" in cells else {}
            if changed and _is_row_of(table, rows[row], slug):
                rows[row] = f"| {' | '.join((cells | changed).values())} |{outline.newline}"
    return "".join(rows)


def lists(text: str, slug: str) -> bool:
    return slug_key(slug) in (slug_key(row.slug) for row in read_index(text))


def _is_row_of(table: _Table, row: str, slug: str) -> bool:
    return slug_key(_slug(_record(table, row).get("slug", ""))) == slug_key(slug)


def _record(table: _Table, row: str) -> dict[str, str]:
    return dict(zip(table.columns, _cells(row), strict=False))


def _is_active(status: str) -> bool:
    return re.match(r"[\W_]*active(?![^\W_])", status, re.IGNORECASE) is not None


def _cell(markdown: str) -> str:
    return markdown.replace("|", "\\|")


def _tables(outline: Outline) -> Iterator[_Table]:
    """The first table, and any later ones with the same columns."""
    rows, first = outline.rows, None
    for rule in range(1, len(rows)):
        if rule not in outline.hidden and "|" in rows[rule] and re.fullmatch(r"[\s|:]*-[\s|:-]*", rows[rule]):
            end = next((row for row in range(rule, len(rows)) if "|" not in rows[row]), len(rows))
            columns = _columns(rows[rule - 1], rows[rule + 1 : end])
            first = first or columns
            if columns == first:
                yield _Table(columns, range(rule + 1, end))


def _columns(header: str, entries: list[str]) -> list[str]:
    """Whatever the headings say, one column names the page, and one that says `active` is the status."""
    names = [cell.strip("*` ").lower() for cell in _cells(header)]
    names = [name if _SYNONYMS.get(name) in names else _SYNONYMS.get(name, name) for name in names]
    if "slug" not in names:
        names[next((at for at, name in enumerate(names) if name != "status"), 0)] = "slug"
    if "status" not in names:
        said = (at for row in entries for at, cell in enumerate(_cells(row)) if cell.lower() == "active")
        if (column := next(said, len(names))) < len(names):
            names[column] = "status"
    return names


def _cells(row: str) -> list[str]:
    return [cell.strip() for cell in _CELL_EDGE.split(row.strip().removeprefix("|").removesuffix("|"))]


def _yaml_records(rows: list[str]) -> list[dict[str, str]]:
    records: list[dict[str, str]] = []
    for found in filter(None, map(_YAML_KEY.match, rows)):
        if found[1]:
            records.append({})
        if records:
            records[-1][found[2].lower()] = found[3].strip().strip("\"'")
    return records


def _yaml_items(rows: list[str]) -> list[list[int]]:
    """The rows of each item of a YAML list: the one with its dash, and those indented under it."""
    items: list[list[int]] = []
    for row, line in enumerate(rows):
        if (found := _YAML_KEY.match(line)) and found[1]:
            items.append([row])
        elif items and items[-1][-1] == row - 1 and line[0] == " ":
            items[-1].append(row)
    return items


def _bullet_records(outline: Outline) -> list[dict[str, str]]:
    visible = (text for row, text in enumerate(outline.rows) if row not in outline.hidden)
    bullets = filter(None, map(_BULLET.fullmatch, visible))
    return [dict(zip(_HEADER, found.groups(""), strict=True)) for found in bullets]


def _slug(cell: str) -> str:
    link = _LINK.search(cell)
    written = (link[1] or unquote(link[2]) if link else cell).strip("`* ")
    slug = re.split(r"(?<! )/", written)[-1].removesuffix(".md")
    return "" if slug.startswith(("<", "_", ".")) or "\\" in slug else slug
