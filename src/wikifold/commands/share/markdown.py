"""A page's Markdown for a reader who has the other pages and nothing else."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from urllib.parse import quote

from wikifold.errors import NoteError
from wikifold.search.current import Superseded
from wikifold.search.viewer.links import LINK, Links
from wikifold.text import frontmatter
from wikifold.text.patterns import lazy
from wikifold.wiki.lines import escape, parse_line, split_citation
from wikifold.wiki.sections import Outline
from wikifold.wiki.summary import uncited

_OWN_FIELDS = ("drafted_in", "drafted_as")
_CODE = r"^[ \t]*(?P<fence>`{3,}|~{3,})[^`\n]*\n(?s:.*?)(?:^[ \t]*(?P=fence)|\Z)"
_COMMENT = lazy(
    rf"{_CODE}|\\.|`[^`\n]+`|(?P<comment><!--(?s:.*?)(?:-->|\Z)|^%%(?s:.*?)(?:%%|\Z)|%%.*?%%)", re.MULTILINE
)
DEFINITION = lazy(r" {0,3}\[[^\]^]+\]: *(<[^<>]*>|\S+)(?: +[\"'(].*)?\s*")
_HTML_TARGET = lazy(r"""(?i)(?<=\s)(?:href|src)=(["'])(.*?)\1(?=[^<>]*>)""")


def shared_page(
    path: str, outline: Outline, links: Links, superseded: Mapping[str, Superseded], retracted: Container[str]
) -> str:
    """Without citations, comments and links that would lead nowhere. An outdated line is marked."""
    kept = {
        number: row
        for number, row in _without_comments(outline.text, outline.rows)
        if f"{path}:{number}" not in retracted
    }
    body = _body_row(outline.text, path)
    for number, row in kept.items():
        if number <= body:
            kept[number] = _with_live_links(row, path, links, relink=False)
        elif number - 1 not in outline.hidden:
            kept[number] = _with_live_links(_uncited(row), path, links, relink=True)
    old = {number: found for number in kept if (found := superseded.get(f"{path}:{number}"))}
    text = re.sub(r"\n{3,}", "\n\n", "".join(f"{row}\n" for row in _current_first(kept, old, path)))
    with suppress(NoteError):
        return frontmatter.without_fields(text, _OWN_FIELDS)
    return text


def _body_row(text: str, path: str) -> int:
    with suppress(NoteError):
        return frontmatter.parse(text, path).body_line
    return 0


def uncommented(text: str) -> str:
    """Each row stays where it was."""
    return _COMMENT.sub(lambda found: "\n" * found[0].count("\n") if found["comment"] else found[0], text)


def _without_comments(text: str, rows: list[str]) -> Iterator[tuple[int, str]]:
    """Each row that is not all comment, with its number."""
    text = uncommented(re.sub(r"\r\n?", "\n", text))
    for number, (row, written) in enumerate(zip(text.split("\n"), rows, strict=False), 1):
        if row.strip() or not written.strip():
            yield number, row


def _uncited(row: str) -> str:
    if line := parse_line(row):
        return f"{row[0]} {line.date}: [{line.title}] {line.text}"
    words, source = split_citation(uncited(row).rstrip())
    return words if source else uncited(row)


def _with_live_links(row: str, path: str, links: Links, *, relink: bool) -> str:
    """With `relink`, a wikilink becomes a Markdown link, which every reader's program follows."""

    def live(found: re.Match[str]) -> str:
        link = links.read(found, path)
        if link is None or link.url or (link.page and not relink):
            return found[0]
        if link.page:
            return f"[{link.words}]({quote(posixpath.relpath(link.page, posixpath.dirname(path)))})"
        return "" if link.embedded else LINK.sub(live, link.words)

    if (definition := DEFINITION.fullmatch(row)) and not any(links.target(definition[1], path)):
        return ""
    row = _HTML_TARGET.sub(lambda found: found[0] if any(links.target(found[2], path)) else "", row)
    return LINK.sub(live, row)


def _current_first(rows: Mapping[int, str], old: Mapping[int, Superseded], path: str) -> Iterator[str]:
    """A replaced line moves under the line that replaces it. If that is elsewhere, it is quoted."""
    earlier: dict[int, list[int]] = defaultdict(list)
    for number, found in old.items():
        if (
            found.whole
            and found.by.page == path
            and all(_stands_alone(rows, n) for n in (number, found.by.row))
        ):
            earlier[found.by.row].append(number)
    moved = {number for numbers in earlier.values() for number in numbers}

    def under(number: int) -> Iterator[str]:
        for each in earlier.get(number, ()):
            yield f"  - Replaces: ~~{rows[each][2:].strip()}~~"
            yield from under(each)

    for number, row in rows.items():
        if number not in moved:
            yield _marked(row, old[number]) if number in old else row
            yield from under(number)


def _stands_alone(rows: Mapping[int, str], number: int) -> bool:
    """A bullet that the next row does not continue."""
    return rows.get(number, "").startswith("- ") and rows.get(number + 1, "")[:1] in ("", "-", "#")


def _marked(row: str, old: Superseded) -> str:
    for change in old.changes:
        row = row.replace(escape(change.old), f"~~{escape(change.old)}~~", 1)
    now = " ".join(dict.fromkeys(escape(change.new) for change in old.changes))
    return f"{row} **{'Replaced' if old.whole else 'Partly replaced'} on {old.by.date}:** {now}"
