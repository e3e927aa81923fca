"""Finds a page's sections and inserts lines, without touching any other byte."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from wikifold.text.encoding import decode, split_lines
from wikifold.text.patterns import lazy
from wikifold.wiki.lines import Line, parse_line

VERIFIED = ("Verified facts",)

_HEADING = lazy(r" {0,3}(#{1,6})[ \t\u00a0\u3000]+(.*)")
_UNDERLINE = lazy(r" {0,3}(=+|-{2,})\s*$")
_FENCE = lazy(r"\s*(`{3,}(?!.*`)|~{3,})")
_DATED = lazy(r"[-*+] +\**(?:\[\[)?(\d{4}-\d\d-\d\d)")
_COMMENTS = {"<!--": "-->", "%%": "%%"}
_COMMENT_START = lazy(r"`[^`]*`|\\.|(<!--|^%%)")


class Heading(NamedTuple):
    row: int
    body: int
    """The first row under it."""
    level: int
    text: str


class Outline:
    """A page as rows that keep their line endings. Front matter, code and comments are hidden."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.rows = split_lines(text)
        self.newline = next((row[len(row.rstrip("\r\n")) :] for row in self.rows[:1]), "") or "\n"
        self.headings: list[Heading] = []
        self.hidden: set[int] = set()
        self._end = len(self.rows)
        self._scan()

    def section(self, names: Sequence[str]) -> range | None:
        """The rows under the heading that has one of these names, with any subsections."""
        heading = self._heading(names)
        return None if heading is None else self._under(heading)

    def _under(self, heading: Heading) -> range:
        later = (other for other in self.headings if other.row > heading.row)
        stops = (other.row for other in later if other.level <= heading.level or _is_verified(other))
        return range(heading.body, next(stops, self._end))

    def own_rows(self, names: Sequence[str]) -> range | None:
        """Like `section`, but only up to the next heading of any level."""
        section = self.section(names)
        if section is None:
            return None
        return range(section.start, next((h.row for h in self.headings if h.row in section), section.stop))

    def text_of(self, names: Sequence[str]) -> str:
        return "".join(self.rows[row] for row in self.own_rows(names) or () if row not in self.hidden)

    def lines(self, names: Sequence[str]) -> Iterator[tuple[int, Line]]:
        for row in self.section(names) or ():
            if row not in self.hidden and (line := parse_line(self.rows[row])):
                yield row, line

    def with_line(self, names: Sequence[str], line: Line, row: str = "") -> str | None:
        """`row` is the line as it is written, if that has links."""
        return self.with_lines(names, [line], [row.rstrip("\r\n")] if row else ())

    def with_lines(self, names: Sequence[str], lines: Sequence[Line], rows: Sequence[str] = ()) -> str | None:
        """The page with one day's lines in date order in its log section; None if it has no such section."""
        section, own = self.section(names), self.own_rows(names)
        if section is None or own is None:
            return None
        visible = (row for row in section if row not in self.hidden)
        dated = [(row, found[1]) for row in visible if (found := _DATED.match(self.rows[row]))]
        at = self._place_among(dated, lines[0].date, section) if dated else self._place_first(own)
        before, after = self.rows[:at], self.rows[at:]
        added = [f"{line}{self.newline}" for line in rows or lines]
        # Blank rows keep the line out of an HTML block above, and a paragraph below out of the line.
        if before[-1].startswith("<") and not before[-1].startswith("<!--"):
            added.insert(0, self.newline)
        if after and after[0].strip() and not after[0].startswith(("#", "- ", "* ", "+ ")):
            added.append(self.newline)
        if not before[-1].endswith(("\n", "\r")):
            added.insert(0, self.newline)
        return "".join((*before, *added, *after))

    def with_rows(self, at: int, added: Sequence[str]) -> str:
        """The page with rows inserted before row `at`, each with the page's line ending."""
        before = "".join(self.rows[:at])
        if added and before and not before.endswith(("\n", "\r")):
            before += self.newline
        return before + "".join(row.rstrip("\r\n") + self.newline for row in added) + "".join(self.rows[at:])

    def with_section(self, name: str) -> str:
        """The page with an empty section at its end, on the level that its other sections use."""
        level = min((heading.level for heading in self.headings[1:]), default=2 if self.headings else 1)
        text = "".join(self.rows[: self._end])
        gap = "" if not text else self.newline * (1 if text.endswith(("\n", "\r")) else 2)
        return f"{text}{gap}{'#' * level} {name}{self.newline * 2}{''.join(self.rows[self._end :])}"

    def _place_among(self, dated: list[tuple[int, str]], date: str, section: range) -> int:
        dates = [day for _, day in dated]
        newest_first = dates[0] > dates[-1] and dates == sorted(dates, reverse=True)
        ahead = [row for row, day in dated if (day > date if newest_first else day <= date)]
        if not ahead:
            return dated[0][0]
        at = ahead[-1] + 1
        for row in range(at, section.stop):  # An entry's indented or wrapped rows belong to it.
            text = self.rows[row]
            wrapped = row == at and text[0].isalnum() and not any(h.row == row for h in self.headings)
            if text.strip() and not (text[0] in " \t" or wrapped):
                break
            at = row + 1 if text.strip() else at
        return at

    def _place_first(self, own: range) -> int:
        filled = [row for row in own if self.rows[row].strip() not in ("", "---", "***")]
        at = filled[-1] + 1 if filled else own.start
        blank_follows = at in own and not self.rows[at].strip()
        return at + 1 if blank_follows and not self.rows[at - 1].startswith(("- ", "* ")) else at

    def _heading(self, names: Sequence[str]) -> Heading | None:
        wanted = [_words(name) for name in names]
        headings = [heading for heading in self.headings if names == VERIFIED or not _is_verified(heading)]
        ranks = {h: wanted.index(words) for h in headings if (words := heading_words(h.text)) in wanted}
        if len(set(ranks.values())) > 1:  # The one that holds lines already, or else the first named.
            return min(ranks, key=lambda heading: (not self._has_lines(heading), ranks[heading]))
        loose = (
            h for h in reversed(headings) if any(f" {name} " in f" {_words(h.text)} " for name in wanted)
        )
        return next(iter(ranks), None) or next(loose, None)

    def _has_lines(self, heading: Heading) -> bool:
        return any(map(parse_line, self.rows[heading.body : self._under(heading).stop]))

    def _scan(self) -> None:
        closer, opened = "", 0
        for row in range(self._skip_front_matter(), len(self.rows)):
            text = self.rows[row]
            if closer:
                self.hidden.add(row)
                if _closes(text, closer):
                    closer = ""
            elif text.startswith("- 2") and "<!--" not in text:  # Nearly every row of a long page.
                continue
            elif fence := _FENCE.match(text):
                closer, opened = fence[1], row
                self.hidden.add(row)
            else:
                closer, opened = open_comment(text), row
                self._read_heading(row)
        if closer:  # Nothing may go after an opening that is never closed.
            self._end = opened

    def _read_heading(self, row: int) -> None:
        text = self.rows[row]
        if text.lstrip().startswith(tuple(_COMMENTS)):
            self.hidden.add(row)
        elif found := _HEADING.match(text):
            self.headings.append(Heading(row, row + 1, len(found[1]), found[2].strip().rstrip("#").strip()))
        elif row and row - 1 not in self.hidden and _UNDERLINE.match(text):
            above = self.rows[row - 1]
            if above[0].isalnum():
                self.headings.append(Heading(row - 1, row + 1, 1 if "=" in text else 2, above.strip()))

    def _skip_front_matter(self) -> int:
        filled = (row for row, text in enumerate(self.rows) if text.strip())
        first = next(filled, None)
        if first is None or self.rows[first].strip() != "---":
            return 0
        last = next((row for row in filled if self.rows[row].strip() in ("---", "...")), first)
        self.hidden.update(range(last + 1))
        return last + 1


@lru_cache(maxsize=64)
def outline_of(data: bytes, path: str) -> Outline:
    """Shared, so not to be changed. A fold, its links, its gate and the next fold all read one page."""
    return Outline(decode(data, path).text)


def _closes(text: str, closer: str) -> bool:
    """A fence ends at a row that holds only its marks, and a comment anywhere in a row."""
    if closer[0] in "`~":
        return text.strip().startswith(closer) and not text.strip(closer[0] + " \t\r\n")
    return closer in text


def open_comment(text: str) -> str:
    """What must close a comment that this row leaves open."""
    for found in _COMMENT_START.finditer(text):
        if found[1] and _COMMENTS[found[1]] not in text[found.end() :]:
            return _COMMENTS[found[1]]
    return ""


def heading_words(text: str) -> str:
    """What a heading is known by: `Observation log (raw)` is `observation log`."""
    return _words(re.sub(r"\(.*?\)|（.*?）", "", text))


@lru_cache(maxsize=1024)
def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+", unicodedata.normalize("NFKC", text).casefold()))


def _is_verified(heading: Heading) -> bool:
    return _words(VERIFIED[0]) in _words(heading.text)
