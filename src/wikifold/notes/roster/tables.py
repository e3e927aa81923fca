"""Rosters kept as tables."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import replace

from wikifold.language.vocabulary import any_pattern
from wikifold.names import fold_text
from wikifold.notes.labels import ROSTERS, Label, classify, split_words
from wikifold.notes.lines import Line
from wikifold.notes.model import Participant
from wikifold.notes.roster.entries import broken_lines, read_entry, read_labelled, read_names
from wikifold.notes.roster.person import ABSENCE, Entry
from wikifold.notes.roster.shapes import are_surely_people
from wikifold.text.patterns import lazy
from wikifold.text.plain import plain

_NAME, _SURNAME, _HANDLE, _ORGANISATION, _TITLE, _STATUS = (
    lazy(any_pattern(f"roster.{holds}_columns"))
    for holds in ("name", "surname", "handle", "organisation", "title", "status")
)
_DAY = lazy(r"(?:\w+\.? )?\d[\d/.-]*(?: \w+)?")
_YES = lazy(
    rf"(?i)\[?x\]?$|:(?:\w*check\w*|\+1|thumbsup|green\w+):|[✓✔✅☑☒○◯〇●👍🟢]|{any_pattern('roster.yes')}"
)
_NO = lazy(rf"(?i)\[ ?\]|[-–—]$|:(?:x|-1|no_\w+|red\w+):|[❌✗✘☐×🔴🚫⛔]|{any_pattern('roster.no')}")

Found = list[tuple[Label, Participant]]


def read_table(rows: list[Line], scope: Label) -> tuple[Found, list[Line]]:
    """The people in a table and the rows that name them. Outside a roster, the table must say it is one."""
    if scope and _holds_people(rows[0].cells[1:]) and all(_is_mark(_cell(row, 1)) for row in rows[1:]):
        turned, _ = read_table(_transposed(rows), scope) if len(rows) > 1 else ([], [])
        if turned:
            return turned, rows
    header = [plain(cell) for cell in rows[0].cells]
    kinds = [classify(cell) for cell in header]
    columns = [fold_text(cell).strip(" :?") for cell in header]
    if _column(columns, _NAME) is None and (found := _read_labelled_rows(rows))[0]:
        return found
    marks = _mark_columns(rows, kinds, columns)
    name = _column(columns, _NAME)
    if name is None and not marks and sum(kind in (*ROSTERS, "group") for kind in kinds) == len(kinds):
        by_column = _read_columns(rows[1:], [scope if kind == "group" else kind for kind in kinds])
        return by_column, rows if by_column else []
    if not scope and not (any(kinds[at] in ROSTERS for at in marks) or kinds[:1] == ["present"]):
        return [], []
    has_header = name is not None or any(kinds) or _column(columns, _ORGANISATION) is not None
    body = rows[has_header:]
    if name is None:
        name = _likeliest_names(body, [at for at in range(len(columns)) if at not in marks], columns)
    # A long roster may be set in several columns, side by side.
    twins = [
        at
        for at, column in enumerate(columns)
        if at > name
        and (
            column == columns[name] != ""
            or (not has_header and _holds_people([_cell(row, at) for row in body]))
        )
    ]
    people: Found = []
    for row in body:
        if (divider := classify(row.words)) in ("present", "absent") and "|" not in row.words:
            scope = divider
            continue
        entries = _read_row(row, name, columns if has_header else [])
        for person, absent in entries + [entry for at in twins for entry in read_entry(_cell(row, at))]:
            absent = absent or any(ABSENCE.fullmatch(plain(cell)) for cell in row.cells)
            absent = absent or any(_marked_absent(_cell(row, at), kinds[at], len(marks)) for at in marks)
            people.append(("absent" if absent else scope or "present", person))
    return people, rows if people else []


def _cell(row: Line, at: int | None) -> str:
    return plain(row.cells[at]) if at is not None and at < len(row.cells) else ""


def _is_mark(cell: str) -> bool:
    return not cell or bool(_YES.match(cell) or _NO.match(cell) or classify(cell))


def _holds_people(cells: Sequence[str]) -> bool:
    written = [text for cell in cells[:20] if (text := plain(cell))]
    names = [who for text in written for who, _ in read_entry(text)[:1] if " " in who.name]
    return len(names) == len(written) and are_surely_people(names)


def _transposed(rows: list[Line]) -> list[Line]:
    """A matrix with a column for each person, turned to have a row for each."""
    labels, *people = itertools.zip_longest(*(row.cells for row in rows), fillvalue="")
    return [Line(0, "", "row", cells=cells) for cells in [("Name", *labels[1:]), *people]]


def _column(columns: list[str], pattern: re.Pattern[str]) -> int | None:
    return next((at for at, column in enumerate(columns) if pattern.fullmatch(column)), None)


def _names_in(cell: str) -> list[Entry]:
    parts = broken_lines(cell)
    read = read_entry if len(parts) > 1 else read_names
    entries = []
    for part in parts:
        label, rest = split_words(plain(part), part)
        entries += (read_labelled(label, rest, part) if label else []) or read(plain(part), part)
    return entries


def _read_labelled_rows(rows: list[Line]) -> tuple[Found, list[Line]]:
    """A table of facts about the meeting: `| Attendees | Ann, Bo |`."""
    people: Found = []
    used = []
    for row in rows:
        for at, cell in enumerate(row.cells[:-1]):
            kind = classify(plain(cell))
            value = _cell(row, at + 1)
            is_value = not (classify(value) or _ORGANISATION.fullmatch(value.lower()))
            if at % 2 == 0 and kind in ROSTERS and is_value and (entries := _names_in(row.cells[at + 1])):
                people += [("absent" if absent else kind, person) for person, absent in entries]
                used.append(row)
    return people, used


def _read_columns(rows: list[Line], kinds: list[Label]) -> Found:
    """A column of names for each heading: `| Present | Absent |`."""
    return [
        ("absent" if absent else kind, person)
        for row in rows
        for kind, cell in zip(kinds, row.cells, strict=False)
        for person, absent in _names_in(cell)
        if kind
    ]


def _mark_columns(rows: list[Line], kinds: list[Label], columns: list[str]) -> list[int]:
    """The columns that hold ticks or words such as `yes` and `absent`."""
    marks: list[int] = []
    days: list[int] = []
    for at, kind in enumerate(kinds):
        is_day = _DAY.fullmatch(columns[at])
        if kind in ("present", "absent") or is_day or not columns[at] or _STATUS.fullmatch(columns[at]):
            cells = [cell for row in rows[1:] if (cell := _cell(row, at))]
            if sum(map(_is_mark, cells)) > len(cells) / 2 or (not cells and kind == "absent"):
                (days if is_day else marks).append(at)
    # Of a column for each meeting so far, the last is this one's.
    return marks or days[-1:]


def _marked_absent(cell: str, kind: Label, mark_columns: int) -> bool:
    if kind == "absent":
        return bool(cell) and not _NO.match(cell)
    if not cell:
        return kind == "present" or mark_columns == 1
    return bool(_NO.match(cell)) or classify(cell) == "absent"


def _likeliest_names(rows: list[Line], candidates: list[int], columns: list[str]) -> int:
    def score(at: int) -> int:
        if _ORGANISATION.fullmatch(columns[at]):
            return -1
        return sum(1 + (" " in person.name) for row in rows[:20] for person, _ in read_entry(_cell(row, at)))

    return max(candidates, key=score, default=0)


def _read_row(row: Line, name: int, columns: list[str]) -> list[Entry]:
    written = f"{_cell(row, name)} {_cell(row, _column(columns, _SURNAME))}".strip()
    details = (_cell(row, _column(columns, pattern)) for pattern in (_ORGANISATION, _TITLE))
    affiliation = ", ".join(detail for detail in details if re.search(r"\w", detail))
    handle = _cell(row, _column(columns, _HANDLE)).lstrip("@")
    handle = handle if re.fullmatch(r"\w[\w.-]*", handle) else ""
    return [
        (
            replace(person, affiliation=person.affiliation or affiliation, handle=person.handle or handle),
            absent,
        )
        for person, absent in read_entry(written, row.source)
    ]
