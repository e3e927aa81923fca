"""A page's Markdown for a reader who has the other pages and nothing else."""

import posixpath
import re
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import suppress
from urllib.parse import quote

from wikifold.errors import NoteError
from wikifold.search.current import Superseded
from wikifold.search.viewer.links import LINK, Links, uncommented
from wikifold.search.viewer.now import Standing
from wikifold.text import frontmatter
from wikifold.text.patterns import lazy
from wikifold.wiki.lines import escape, parse_line, rewritten, split_citation
from wikifold.wiki.sections import Outline
from wikifold.wiki.summary import uncited

_OWN_FIELDS = ("drafted_in", "drafted_as")
DEFINITION = lazy(r" {0,3}\[[^\]^]+\]: *(<[^<>]*>|\S+)(?: +[\"'(].*)?\s*")
_HTML_TARGET = lazy(r"""(?i)(?<=\s)(?:href|src)=(["'])(.*?)\1(?=[^<>]*>)""")


def shared_page(
    path: str,
    outline: Outline,
    links: Links,
    superseded: Mapping[str, Superseded],
    now: Sequence[Standing],
    retracted: Container[str],
) -> str:
    """Without citations, comments and links that would lead nowhere. What holds now comes first."""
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
        if old := superseded.get(f"{path}:{number}"):
            kept[number] = _marked(kept[number], old)
    rows = list(kept.values())
    if now:
        at = _under_title(outline, body)
        above = sum(number <= at for number in kept)
        rows[above:above] = ["", "> **Decisions and changes**", ">", *map(_standing, now), ""]
    text = re.sub(r"\n{3,}", "\n\n", "".join(f"{row}\n" for row in rows)).lstrip("\n")
    with suppress(NoteError):
        return frontmatter.without_fields(text, _OWN_FIELDS)
    return text


def _body_row(text: str, path: str) -> int:
    with suppress(NoteError):
        return frontmatter.parse(text, path).body_line
    return 0


def _without_comments(text: str, rows: list[str]) -> Iterator[tuple[int, str]]:
    """Each row that is not all comment, with its number."""
    text = uncommented(re.sub(r"\r\n?", "\n", text))
    for number, (row, written) in enumerate(zip(text.split("\n"), rows, strict=False), 1):
        if row.strip() or not written.strip():
            yield number, row


def _uncited(row: str) -> str:
    if parse_line(row):  # Whatever form its source has, and with the links in its sentence.
        return rewritten(row, source="\0").rpartition("\0")[0].rpartition("(")[0].rstrip()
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


def _under_title(outline: Outline, body: int) -> int:
    """A title is a first heading that outranks the next. Without one, the row after the front matter."""
    match outline.headings:
        case [first, second, *_] if first.level < second.level:
            return body if "".join(outline.rows[body : first.row]).strip() else first.body
    return body


def _standing(now: Standing) -> str:
    return f"> - {now.line.date}: {escape(uncommented(now.text))}"


def _marked(row: str, old: Superseded) -> str:
    """A sentence is found by its words, whatever links it has."""
    for change in old.changes:
        words = r"(?:\]\([^()\s]*\)|[\[\\])*".join(map(re.escape, uncommented(change.old)))
        row = re.sub(rf"[\[\\]?{words}(?:\]\([^()\s]*\))?", r"~~\g<0>~~", row, count=1)
    now = " ".join(dict.fromkeys(escape(uncommented(change.new)) for change in old.changes))
    return f"{row} **{'Replaced' if old.whole else 'Partly replaced'} on {old.by.date}:** {now}"
