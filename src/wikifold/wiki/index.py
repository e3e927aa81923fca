"""A folder's `_index.md`. The theme index says which themes are active."""

import re
from typing import NamedTuple

from wikifold.text.frontmatter import scalar
from wikifold.wiki.lines import escape, unescape
from wikifold.wiki.sections import Outline

_HEADER = ("slug", "title", "status")
_CELL_EDGE = re.compile(r"(?<!\\)\|")
_LINK = re.compile(r"\[\[([^\]|\\]+)[^\]]*\]\]|\[[^\]]*\]\(<?([^)>]+)>?\)")
_YAML_KEY = re.compile(r"\s*(-\s+)?(slug|title|name|status):\s*(.*)", re.IGNORECASE)
_BULLET = re.compile(r"\s*[-*]\s+(\[.*?[\])](?![(\]])|`?[\w-]+`?)\s*(?:[:—–-]\s*(.*?))?\s*(?:\((\w+)\))?\s*")


class IndexRow(NamedTuple):
    slug: str
    title: str
    active: bool
    summary: str = ""
    """As Markdown."""


def read_index(text: str) -> list[IndexRow]:
    """Reads a table, a YAML list of slug, title and status, or a bullet list."""
    outline = Outline(text)
    table = _table(outline)
    if table:
        header = [cell.lower() for cell in _cells(outline.rows[table[0]])]
        columns = header if "slug" in header else ["slug", *header[1:]] if "status" in header else _HEADER
        records = [dict(zip(columns, _cells(outline.rows[row]), strict=False)) for row in table[2:]]
    else:
        records = _yaml_records(outline.rows) or _bullet_records(outline)
    return [
        IndexRow(
            slug,
            unescape(record.get("title") or record.get("name") or ""),
            (record.get("status") or "active").strip("*`_ ").lower() == "active",
            record.get("summary", "").replace("\\|", "|"),
        )
        for record in records
        if (slug := _slug(record.get("slug", "")))
    ]


def with_row(text: str, slug: str, title: str, summary: str = "") -> str:
    """The index with one more active row, in the form it already has."""
    if any(row.slug == slug for row in read_index(text)):
        return text
    outline = Outline(text)
    rows, table = outline.rows, _table(outline)
    cell = _cell(escape(title))
    values = {"slug": slug, "title": cell, "name": cell, "status": "active", "summary": _cell(summary)}
    if table:
        header = [cell.lower() for cell in _cells(rows[table[0]])]
        spare = iter(values[name] for name in _HEADER if name not in header)
        added = [
            "| " + " | ".join(values[name] if name in values else next(spare, "") for name in header) + " |"
        ]
        at = table[-1] + 1
    elif keyed := [(row, found) for row, line in enumerate(rows) if (found := _YAML_KEY.match(line))]:
        indent = next((rows[row][: rows[row].index("-")] for row, found in keyed if found[1]), "")
        added = [f"{indent}- slug: {slug}", f"{indent}  title: {scalar(title)}", f"{indent}  status: active"]
        at = keyed[-1][0] + 1
    elif _bullet_records(outline):
        added, at = [f"- {slug}: {cell}"], len(rows)
    else:
        added, at = (
            ["", "| Slug | Title | Status |", "|---|---|---|", f"| {slug} | {cell} | active |"],
            len(rows),
        )
    start = "" if not at or rows[at - 1].endswith(("\n", "\r")) else outline.newline
    return "".join((*rows[:at], start, *(line + outline.newline for line in added), *rows[at:]))


def without_row(text: str, slug: str) -> str:
    """The index without a page's entry, in whichever form it has."""
    outline = Outline(text)
    rows, table = outline.rows, _table(outline)
    if table:
        gone = {row for row in table[2:] if _slug_at(rows, table, row) == slug}
    elif _yaml_records(rows):
        records: list[list[int]] = []
        for row, line in enumerate(rows):
            if (found := _YAML_KEY.match(line)) and found[1]:
                records.append([row])
            elif records and records[-1][-1] == row - 1 and line[0] == " ":
                records[-1].append(row)
        gone = {row for r in records if _lists("".join(rows[r[0] : r[-1] + 1]), slug) for row in r}
    else:
        gone = {row for row, line in enumerate(rows) if row not in outline.hidden and _lists(line, slug)}
    return "".join(line for row, line in enumerate(rows) if row not in gone)


def with_summary_cell(text: str, slug: str, old: str, new: str) -> str:
    """Follows a change of a page's Summary, unless someone has written their own in the index."""
    outline = Outline(text)
    rows, table = outline.rows, _table(outline)
    header = [cell.lower() for cell in _cells(rows[table[0]])] if table else []
    for row in table[2:] if "summary" in header else ():
        cells = dict(zip(header, _cells(rows[row]), strict=False))
        if cells.get("summary") in ("", _cell(old)) and _slug_at(rows, table, row) == slug:
            rows[row] = f"| {' | '.join((cells | {'summary': _cell(new)}).values())} |{outline.newline}"
    return "".join(rows)


def _slug_at(rows: list[str], table: list[int], row: int) -> str:
    header = [cell.lower() for cell in _cells(rows[table[0]])]
    cells, column = _cells(rows[row]), header.index("slug") if "slug" in header else 0
    return _slug(cells[column]) if column < len(cells) else ""


def _lists(text: str, slug: str) -> bool:
    return any(row.slug == slug for row in read_index(text))


def _cell(markdown: str) -> str:
    return markdown.replace("|", "\\|")


def _table(outline: Outline) -> list[int]:
    """The rows of the first table: header, rule, then entries."""
    rows = outline.rows
    for rule in range(1, len(rows)):
        if rule not in outline.hidden and "|" in rows[rule] and re.fullmatch(r"[\s|:]*-[\s|:-]*", rows[rule]):
            end = next((row for row in range(rule, len(rows)) if "|" not in rows[row]), len(rows))
            return list(range(rule - 1, end))
    return []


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


def _bullet_records(outline: Outline) -> list[dict[str, str]]:
    visible = (text for row, text in enumerate(outline.rows) if row not in outline.hidden)
    bullets = filter(None, map(_BULLET.fullmatch, visible))
    return [dict(zip(_HEADER, found.groups(""), strict=True)) for found in bullets]


def _slug(cell: str) -> str:
    link = _LINK.search(cell)
    slug = (link[1] or link[2] if link else cell).strip("`* ").rpartition("/")[2].removesuffix(".md")
    return "" if slug.startswith(("<", "_", ".")) or "\\" in slug else slug
