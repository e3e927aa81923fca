"""A note's title, date and type: what its front matter states, else what its name and text show."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import PurePosixPath

from wikifold.errors import NoteError
from wikifold.names import fold_text
from wikifold.notes.dates import DAY_FIRST, WrittenDate, order_in, without_date, written_date
from wikifold.notes.labels import classify, split_label
from wikifold.notes.lines import BOLD_LEVEL, Line
from wikifold.notes.model import SOURCE_TYPES
from wikifold.notes.roles import is_meta
from wikifold.notes.roster.entries import is_prose, read_names
from wikifold.text.frontmatter import Document
from wikifold.text.patterns import lazy
from wikifold.text.plain import plain

MEETING_WORDS = lazy(
    r"(?i)(?<![a-z])(?:meetings?|minutes|call|sync|stand-?ups?"
    r"|1[:-]1s?|1[- ]?on[- ]?1s?|one[- ]on[- ]ones?|retro"
    r"|kick-?off|check-?ins?|weekly(?! \w)|telecon|committee|interview"
    r"|transcript|acta|reuni[oó]n|protokoll|sitzung"
    r"|besprechung|treffen|réunion|compte[- ]rendu)(?![a-z])|議事録|会議|定例|打ち?合わ?せ|ミーティング|面談"
)
_TYPE_SPELLINGS = {"meeting": "meeting_note", "meeting_notes": "meeting_note", "memo": "manual_memo"}
_UNFILLED = lazy(r"(?i)y{4}.m{2}.d{2}|\{\{.*\}\}|<[^<>]*>|tb[ad]")
_DATE_LABEL = lazy(r"(?i)\b(?:date|time|when|held|published|posted|created|fecha|datum)\b|日時|日付|開催日")
_NOTION_ID = lazy(r"[ -]?\b[0-9a-f]{32}$")
_BYLINE = lazy(r"(?:(?:Written )?[Bb]y:?|Authors?:|Autor:|著者[:：])\s*(.{3,120})")
_MET = r"(?i)\b(?:met|held|convened|versammelten|trafen|fand|reunidos|reunieron|réunis?|tenue?)\b|開催"
_SUBJECT = lazy(r"(?:Subject|Title|Re|RE|Betreff|Objet|Asunto|件名|会議名) ?[:：] ?(\S.*)")
_PART_NAME = lazy(r"(?i)agenda|minutes|notes?|transcript|index|議事録")
_TOP = 12
_LONGEST_TITLE = 150


def stated(document: Document, *keys: str) -> str:
    """A front matter value, unless it is still the template's placeholder."""
    return next(
        (value for key in keys if (value := document.string(key)) and not _UNFILLED.fullmatch(value)), ""
    )


def file_stem(path: str) -> str:
    name = unicodedata.normalize("NFC", PurePosixPath(path).name)
    return _NOTION_ID.sub("", re.sub(r"\.[A-Za-z]\w{0,8}$", "", name))


def written_title(document: Document, lines: Sequence[Line]) -> str:
    """The front matter's title, or the top heading when that has none or only a date."""
    title = " ".join(stated(document, "title").split())
    if without_date(title):
        return title
    for at, line in enumerate(lines[:4]):
        if line.kind == "heading":
            is_title = line.level == 1 or _outranks(line, lines[at + 1 :])
        else:
            is_title = at == 0 and _is_typed_title(lines)
        label = split_label(line)[0]
        is_section = classify(label) not in ("", "group") and not _names_meeting(label)
        if is_title and not is_section and not _UNFILLED.fullmatch(line.words):
            if title := without_date(line.words[: 2 * _LONGEST_TITLE]):
                return title[:_LONGEST_TITLE].rstrip(" :：")
        elif not is_meta(line):
            break
    subjects = (found[1] for line in lines[:6] if (found := _SUBJECT.fullmatch(line.words)))
    return next(subjects, "")[:_LONGEST_TITLE]


def title_from_name(path: str) -> str:
    stem = file_stem(path)
    folder = PurePosixPath(path).parent
    if len(folder.parts) > 1 and _PART_NAME.fullmatch(stem) and without_date(folder.name):
        stem = file_stem(f"{folder.name}.md")
    words = without_date(stem) or stem.lstrip("@")
    if words != stem.lstrip("@") or not written_date(stem):
        words = words.replace("_", " ") if " " in words else re.sub(r"_|(?<!\d)-|-(?!\d)", " ", words)
    words = " ".join(words.split()) or "Note"
    return words[0].upper() + words[1:]


def series_of(title: str) -> str:
    if written := written_date(title):
        title = title[: written.start] + title[written.end :]
    return " ".join(
        re.findall(r"[^\W\d_]+", re.sub(r"(?<=\d)(?:st|nd|rd|th)\b|第\d+回", "", fold_text(title)))
    )


def stated_type(document: Document, path: str) -> str:
    written = re.sub(r"[\s-]+", "_", stated(document, "source_type").lower())
    written = _TYPE_SPELLINGS.get(written, written)
    if written and written not in SOURCE_TYPES:
        fix = f"use one of {', '.join(SOURCE_TYPES)}, or leave it empty"
        raise NoteError("source_type is not a known type", fix, path=path)
    return written


def url_of(document: Document) -> str:
    sources = (document.string(key) for key in ("source", "source_url", "link"))
    return stated(document, "url") or next((url for url in sources if re.match(r"https?://", url)), "")


def byline(lines: Sequence[Line]) -> str:
    written = next((found[1] for line in lines[:4] if (found := _BYLINE.fullmatch(line.words))), "")
    return written if any(" " in person.name for person, _ in read_names(written)) else ""


def date_order_of(text: str, path: str, setting: str) -> str:
    """The setting, else the order that the note's other dates or its language leave no doubt about."""
    german = re.search(r"\b(?:Datum|Protokoll|Teilnehme\w+|Anwesend\w*|Uhr)\b", text[:2000])
    return setting or order_in(f"{path} {text[:200_000]}") or (DAY_FIRST if german else "")


def find_note_date(path: str, document: Document, lines: Sequence[Line], order: str, fallback: date) -> date:
    """The first date found wins. A later one may settle whether it is day-first or month-first."""
    candidates = _date_candidates(path, document, lines)
    first = next(candidates, None)
    if first is None:
        return _yearless(path, lines, fallback) or fallback
    if len(first.readings) == 1:
        return first.readings[0]
    for other in candidates:
        if len(other.readings) == 1 and other.readings[0] in first.readings:
            return other.readings[0]
    return settle_date(first, order, path)


def settle_date(written: WrittenDate, order: str, path: str, line: int | None = None) -> date:
    if settled := written.settle(order):
        return settled
    problem = "the date could be {} or {}".format(*written.readings)
    fix = "write it as YYYY-MM-DD, or set date_order to dmy or mdy in .wikifold.yml"
    raise NoteError(problem, fix, path=path, line=line)


def _names_meeting(words: str) -> bool:
    return bool(MEETING_WORDS.search(words)) and classify(words) not in ("present", "meta", "officer")


def _outranks(heading: Line, rest: Sequence[Line]) -> bool:
    """A lesser heading is the title only if it has no peers."""
    peers = any(line.kind == "heading" and line.level <= heading.level for line in rest)
    return not peers or (heading.level in (2, BOLD_LEVEL) and _names_meeting(heading.words))


def _is_typed_title(lines: Sequence[Line]) -> bool:
    """A short first line with no heading mark, above a date or a roster."""
    first = lines[0]
    label, rest = split_label(first)
    named = _names_meeting(first.words) and not (label and rest)
    if (
        first.kind != "text"
        or first.depth
        or (label and not named)
        or is_meta(first)
        or is_prose(first.words)
    ):
        return False
    heads = any(is_meta(line) or classify(split_label(line)[0]) == "present" for line in lines[1:2])
    stands_out = named and (first.words.isupper() or without_date(first.words) != first.words)
    return (heads or stands_out) and len(first.words) < 80 and not first.words.endswith(".")


def _date_candidates(path: str, document: Document, lines: Sequence[Line]) -> Iterator[WrittenDate]:
    if explicit := stated(document, "date"):
        written = written_date(explicit[:200])
        if not written:
            raise NoteError(
                "the front matter's date is not a whole date", "write it as YYYY-MM-DD", path=path
            )
        yield written
    folders = "/".join(PurePosixPath(path).parts[:-1])
    texts = [file_stem(path), f"{folders}/{file_stem(path)}", stated(document, "title")]
    texts += [stated(document, key) for key in ("published", "created", "clipped", "fetched_at")]
    top = [line for line in lines[:_TOP] if not re.match(r"(?i)next|previous|last|次回|前回", line.words)]
    labelled = [line.words for line in lines[: 3 * _TOP] if _is_date_line(line)]
    headings = [line.words for line in top[:3] if line.kind == "heading"]
    texts += [*headings[:1], *labelled, *headings[1:]]
    texts += [line.words for line in top if "http" not in line.words and _is_dateline(line, lines[0])]
    yield from filter(None, (written_date(text[:300]) for text in texts))


def _is_date_line(line: Line) -> bool:
    label = plain(line.cells[0]) if line.cells else split_label(line)[0]
    return bool(_DATE_LABEL.search(label)) and classify(label) == "meta"


def _is_dateline(line: Line, first: Line) -> bool:
    """A date in a sentence is the note's own only if the sentence is about the meeting."""
    if is_meta(line) or not (line.depth or without_date(line.words[:300])):
        return True
    if line.depth or re.search(r"(?i)\b(?:next|will|due|until|by|approved?|previous|last)\b", line.words):
        return False
    leads = line is first and without_date(line.words[:300]) != line.words[:300] and line.words[-1:] != "."
    return leads or bool(MEETING_WORDS.search(line.words) or re.search(_MET, line.words))


def _yearless(path: str, lines: Sequence[Line], fallback: date) -> date | None:
    """`March 3` is the one nearest to when the note was committed."""
    heading = [line.words for line in lines[:1] if line.kind == "heading"]
    for text in [file_stem(path), *heading, *(line.words for line in lines[:_TOP] if _is_date_line(line))]:
        year = re.search(r"(?<!\d)20\d\d(?!\d)", path)
        written = written_date(text[:300], int(year[0]) if year else fallback.year)
        if written and not year and (written.readings[0] - fallback).days > 31:
            written = written_date(text[:300], fallback.year - 1)
        if written:
            return written.readings[0]
    return None
