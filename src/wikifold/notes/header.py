"""A note's title and type: what its front matter states, else what its name and text show."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import takewhile
from pathlib import PurePosixPath

from wikifold.errors import NoteError
from wikifold.language.series import series_name
from wikifold.language.vocabulary import any_pattern, any_phrase
from wikifold.notes.dates import without_date, written_date
from wikifold.notes.labels import classify, label_of, split_label
from wikifold.notes.lines import BOLD_LEVEL, Line
from wikifold.notes.model import SOURCE_TYPES
from wikifold.notes.roles import is_meta
from wikifold.notes.roster.entries import read_names
from wikifold.notes.roster.shapes import is_prose
from wikifold.text.frontmatter import Document
from wikifold.text.patterns import lazy

MEETING_WORDS = lazy(
    rf"(?i)(?<![a-z]){any_pattern('titles.meeting')}(?![a-z])|{any_pattern('titles.meeting_unspaced')}"
)
_TWO_NAMES = lazy(r"(?:[A-Z][\w.&-]* ){1,4}(?:<>|[x×]) [A-Z]")
_ENCOUNTER = lazy(f"(?i){any_pattern('titles.encounter')}")
_TYPE_SPELLINGS = {"meeting": "meeting_note", "meeting_notes": "meeting_note", "memo": "manual_memo"}
_UNFILLED = lazy(r"(?i)y{4}.m{2}.d{2}|\{\{.*\}\}|<[^<>]*>|tb[ad]")
_TIME_OF_DAY = lazy(r"(?i)^(?:\d\d?[:.]\d\d ?(?:[ap]m\b)?[ –-]*){1,2}")
_NOTION_ID = lazy(r"[ -]?\b[0-9a-f]{32}$")
_BYLINE = lazy(rf"{any_phrase('titles.byline')}(?:[:：]\s*|\s+)(.{{3,120}})")
_SUBJECT = lazy(rf"{any_phrase('titles.subject')} ?[:：] ?(\S.*)")
_PART_NAME = lazy(f"(?i){any_phrase('folders.parts')}|{any_phrase('folders.plain_names')}")
TOOL_PREFIX = lazy(f"(?i)^{any_pattern('titles.tool_prefix')}")
_TOOL = any_pattern("titles.tool_suffix")
# `Sync - Notes by Gemini`, `Sync (Otter)` and Teams' `Sync-20260304_100000-Meeting Recording`.
_TOOL_SUFFIX = lazy(rf"(?i)(?:-\d{{8}}_\d{{6}})?(?: [-–] {_TOOL}|-(?=meeting ){_TOOL}| ?\({_TOOL}\))$")
_LONGEST_TITLE = 150


def stated(document: Document, *keys: str) -> str:
    """A front matter value, unless it is still the template's placeholder."""
    return next(
        (value for key in keys if (value := document.string(key)) and not _UNFILLED.fullmatch(value)), ""
    )


def file_stem(path: str) -> str:
    name = unicodedata.normalize("NFC", PurePosixPath(path).name)
    return _NOTION_ID.sub("", re.sub(r"\.[A-Za-z]\w{0,8}$", "", name))


def written_title(document: Document, lines: Sequence[Line], subject: str = "") -> str:
    """The front matter's title, or the top heading when that has none or only a date."""
    title = " ".join(stated(document, "title").split())
    if without_date(title):
        return title
    if subject:
        return subject[:_LONGEST_TITLE]
    for at, line in enumerate(lines[:4]):
        if line.kind == "heading":
            is_title = line.level == 1 or _outranks(line, lines[at + 1 :])
        else:
            is_title = at == 0 and _is_typed_title(lines)
        label = split_label(line)[0]
        is_section = classify(label) not in ("", "group") and not _names_meeting(label)
        if is_title and not is_section and not _UNFILLED.fullmatch(line.words):
            if title := without_date(_without_tool(line.words[: 2 * _LONGEST_TITLE])):
                return title[:_LONGEST_TITLE].rstrip(" :：")
        elif not is_meta(line):
            break
    subjects = (found[1] for line in lines[:6] if (found := _SUBJECT.fullmatch(line.words)))
    return next(subjects, "")[:_LONGEST_TITLE]


def section_title(lines: Sequence[Line]) -> str:
    """The last of the headings that open the section, without its time of day."""
    headings = [
        line.words
        for line in takewhile(lambda line: line.kind == "heading" or is_meta(line), lines)
        if line.kind == "heading"
    ]
    titles = [without_date(words) for words in headings if classify(words) in ("", "group")]
    return _TIME_OF_DAY.sub("", titles[-1])[:_LONGEST_TITLE].strip(" :：") if titles else ""


def title_from_name(path: str) -> str:
    stem = _without_tool(file_stem(path))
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
    return series_name(title)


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


def is_daily(path: str) -> bool:
    """Whether the file is named by its date alone."""
    return not without_date(file_stem(path))


def suggests_meeting(title: str, path: str, lines: Sequence[Line]) -> bool:
    names = (
        title,
        file_stem(path),
        *(line.words for line in lines[:1] if not line.item and len(line.words) < 60),
    )
    return bool(
        MEETING_WORDS.search(_without_iso_dates(" ".join(names[:2])))
        or any(map(_ENCOUNTER.search, names))
        or _TWO_NAMES.match(title)
    )


def _without_iso_dates(text: str) -> str:
    """`2026-11-19` holds a `1-1`."""
    return re.sub(r"\d{4}-\d\d-\d\d", " ", text)


def _without_tool(title: str) -> str:
    return _TOOL_SUFFIX.sub("", TOOL_PREFIX.sub("", title)) or title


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
    heads = any(is_meta(line) or label_of(line) == "present" for line in lines[1:2])
    stands_out = named and (first.words.isupper() or without_date(first.words) != first.words)
    stands_out = (
        stands_out or _without_tool(first.words) != first.words or bool(_TWO_NAMES.match(first.words))
    )
    return (heads or stands_out) and len(first.words) < 80 and not first.words.endswith(".")
