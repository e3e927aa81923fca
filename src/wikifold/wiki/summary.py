"""A page's Summary: cited sentences that wikifold may replace, among text that it may not.

A comment holds a hash of each sentence that wikifold wrote, so a sentence that someone edits becomes theirs.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from wikifold.text.patterns import lazy
from wikifold.wiki.lines import CITATION_PATTERN, citation, short_hash
from wikifold.wiki.sections import VERIFIED, Outline

SUMMARY = "Summary"

_CITATION = lazy(rf" {CITATION_PATTERN}((?:(?!{CITATION_PATTERN}).)+?), (\d{{4}}-\d\d-\d\d)\)")
_MARKER = lazy(r"<!-- wikifold summary:([0-9a-f ]*)-->\s*")


class Citation(NamedTuple):
    source: str
    date: str


def cited(markdown: str, sources: Iterable[Citation]) -> str:
    return markdown + "".join(" " + citation(f"{source}, {date}") for source, date in dict.fromkeys(sources))


def citations(text: str) -> list[Citation]:
    return [Citation(*found) for found in _CITATION.findall(text)]


def uncited(text: str) -> str:
    return _CITATION.sub("", text)


def lead_sentence(text: str) -> str:
    """How a page's Summary begins, as Markdown."""
    outline = Outline(text)
    section = _section(outline, SUMMARY) or ()
    rows = (outline.rows[row].strip() for row in section if row not in outline.hidden)
    return uncited(next(filter(None, rows), "")).removeprefix("- ")


def has_section(text: str, name: str) -> bool:
    return _section(Outline(text), name) is not None


def with_summary(text: str, sentences: Sequence[str], log_sections: Sequence[str]) -> str:
    """The page with these sentences in place of wikifold's earlier ones."""
    outline = Outline(text)
    marker = f"<!-- wikifold summary: {' '.join(_hash(f'- {sentence}') for sentence in sentences)} -->"
    block = [marker, *(f"- {sentence}" for sentence in sentences)]
    section = _section(outline, SUMMARY)
    if section is None:
        return with_rows(_with_heading(outline, log_sections), SUMMARY, block)
    markers = {row: found[1] for row in section if (found := _MARKER.fullmatch(outline.rows[row]))}
    if not markers:
        return with_rows(text, SUMMARY, block)
    hashes = " ".join(markers.values()).split()
    rows = [
        "" if row in markers or (row in section and _hash(written) in hashes) else written
        for row, written in enumerate(outline.rows)
    ]
    rows[min(markers)] = "".join(row + outline.newline for row in block)
    return "".join(rows)


def with_rows(text: str, name: str, added: Sequence[str]) -> str:
    """The page with a paragraph of rows at the end of a section that it has."""
    outline = Outline(text)
    section, rows, newline = _section(outline, name), outline.rows, outline.newline
    assert section is not None
    at = max((row + 1 for row in section if rows[row].strip()), default=section.start)
    before = "".join(rows[:at]).rstrip("\r\n") + newline * 2
    gap = newline if rows[at:] and rows[at].strip() else ""
    return before + "".join(row + newline for row in added) + gap + "".join(rows[at:])


def without_cited(text: str, unwanted: Callable[[Citation], bool]) -> tuple[str, list[str]]:
    """The page without the sentences that rest on certain notes, and those sentences."""
    outline = Outline(text)
    verified = outline.section(VERIFIED) or ()
    gone = {
        row: uncited(written.strip())[2:]
        for row, written in enumerate(outline.rows)
        if written.startswith("- ") and row not in verified and any(map(unwanted, citations(written)))
    }
    if not gone:
        return text, []
    rows = [written for row, written in enumerate(outline.rows) if row not in gone]
    standing = set(map(_hash, rows))
    markers = filter(None, map(_MARKER.fullmatch, rows))
    spent = {marker[0] for marker in markers if standing.isdisjoint(marker[1].split())}
    return "".join(row for row in rows if row not in spent), list(gone.values())


def with_rows_changed(rows: Sequence[str], changed: Mapping[int, str]) -> str:
    """A sentence of wikifold's that is among them stays wikifold's."""
    hashes = {_hash(rows[at]): _hash(row) for at, row in changed.items()}

    def marker(row: str) -> str:
        return " ".join(hashes.get(word, word) for word in row.split(" ")) if _MARKER.fullmatch(row) else row

    return "".join(marker(changed.get(at, row)) for at, row in enumerate(rows))


def _section(outline: Outline, name: str) -> range | None:
    """By its exact heading, since a page's title may hold the word too."""
    named = any(heading.text.casefold() == name.casefold() for heading in outline.headings)
    return outline.own_rows((name,)) if named else None


def _with_heading(outline: Outline, log_sections: Sequence[str]) -> str:
    """An empty Summary, ahead of the verified facts and the log."""
    sections = map(outline.section, (VERIFIED, log_sections))
    starts = {section.start for section in sections if section is not None}
    first = next((heading for heading in outline.headings if heading.body in starts), None)
    if first is None:
        return outline.with_section(SUMMARY)
    return outline.with_rows(first.row, [f"{'#' * first.level} {SUMMARY}", ""])


def _hash(row: str) -> str:
    return short_hash(row.strip())[:8]
