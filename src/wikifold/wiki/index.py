"""A folder's `_index.md`. The theme index says which themes are active."""

import re
from typing import NamedTuple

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
        )
        for record in records
        if (slug := _slug(record.get("slug", "")))
    ]


def with_row(text: str, slug: str, title: str) -> str:
    """The index with one more active row, in the form it already has."""
    if any(row.slug == slug for row in read_index(text)):
        return text
    outline = Outline(text)
    rows, table = outline.rows, _table(outline)
    title = escape(title).replace("|", "\\|")
    values = {"slug": slug, "title": title, "name": title, "status": "active"}
    if table:
        header = [cell.lower() for cell in _cells(rows[table[0]])]
        spare = iter(values[name] for name in _HEADER if name not in header)
        added = ["| " + " | ".join(values.get(name) or next(spare, "") for name in header) + " |"]
        at = table[-1] + 1
    elif keyed := [(row, found) for row, line in enumerate(rows) if (found := _YAML_KEY.match(line))]:
        from wikifold.text.frontmatter import scalar

        indent = next((rows[row][: rows[row].index("-")] for row, found in keyed if found[1]), "")
        added = [f"{indent}- slug: {slug}", f"{indent}  title: {scalar(title)}", f"{indent}  status: active"]
        at = keyed[-1][0] + 1
    elif _bullet_records(outline):
        added, at = [f"- {slug}: {title}"], len(rows)
    else:
        added, at = (
            ["", "| Slug | Title | Status |", "|---|---|---|", f"| {slug} | {title} | active |"],
            len(rows),
        )
    start = "" if not at or rows[at - 1].endswith(("\n", "\r")) else outline.newline
    return "".join((*rows[:at], start, *(line + outline.newline for line in added), *rows[at:]))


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
