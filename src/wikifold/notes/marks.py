"""What outliners and recorders write among the words: task states, dates, ids and time stamps."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from wikifold.language.vocabulary import any_pattern
from wikifold.notes.lines import Line
from wikifold.text.patterns import lazy

_KEYWORD = lazy(
    r"[*_]{0,2}(?:(?P<done>DONE)|(?P<cancelled>CANCELL?ED|\[-\])|(?P<vague>AI(?=[*_]{0,2}\s*[:：-]|\s+@))"
    r"|[\[(]?(?:TODO|ACTION(?: ITEM)?)\b(?! [A-Z]{2,}\b(?!:))[\])]?"
    r"|(?P<state>DOING|NOW|LATER|WAITING|IN-PROGRESS)|\[[/>!]\]"
    rf"|(?i:{any_pattern('tools.task_marks')})(?=[*_]{{0,2}}\s*[:：]))"
    r"(?:[*_]{0,2}(?:\s*[:：]|\s+-(?= ))[*_]{0,2}\s*|[*_]{0,2}\s+)(?:\[#[ABC]\] )?(?=\S)"
)
_DAY = r"\d{4}-\d\d-\d\d"
_CANCELLED = lazy(rf"❌\ufe0f? ?{_DAY}|[\[(]cancelled:: ")
_DATE_WORDS = {
    "due": "📅 📆 🗓 due DEADLINE",
    "done": "✅ completion",
    "scheduled": "⏳ ⌛ scheduled SCHEDULED",
    "starting": "🛫 start",
    "": "➕ created",
}
_DATE_WORD = {mark: word for word, marks in _DATE_WORDS.items() for mark in marks.split()}
_DATE = lazy(
    rf"(?:(?P<sign>[📅📆🗓✅⏳⌛🛫➕])\ufe0f? ?|[\[(](?P<field>due|completion|scheduled|start|created):: ?"
    rf"|\b(?P<plan>DEADLINE|SCHEDULED): <)(?P<day>{_DAY})(?(field)[\])])(?(plan)[^<>]{{0,30}}>)"
)
_NOISE = lazy(
    r"(?:^| )(?:#(?:task|todo)(?![\w/-])|[🔺⏫🔼🔽⏬]\ufe0f?|[🆔⛔]\ufe0f? ?[a-z\d]{6}\b"
    r"|\^[\w-]{4,36}$|\(\([\da-f-]{36}\)\)"
    rf"|:[a-z][a-z\d_+-]+:(?::skin-tone-\d:)?(?![^\s:])|\({any_pattern('tools.edited')}\)$)|🔁\ufe0f? ?"
)
_MAYBE_MARKED = lazy(r"#t|\^|[(\[（]\d|\(\(|\)$|:[:a-z]|: <|[⌛⏳✅➕⏫⏬⛔\U0001f000-\U0001ffff]")
_TIME = r"\d\d?:\d\d(?::\d\d)?"
STAMP = rf"[(\[（]{_TIME}(?:(?: ?[-–] ?|, ){_TIME})*[)\]）]"
_STAMP = lazy(rf" ?{STAMP}")
# No one gives the time of day as 42:10, 03:10 or 10:05:31.
_NO_TIME_OF_DAY = lazy(r"[(\[（](?:\d\d?:\d\d:|(?:0[0-6]|2[4-9]|[3-9]\d):)")
_BOOKKEEPING = lazy(
    r"(?:id|collapsed|heading|background-color|logseq\.[\w.-]+|card-[\w-]+|(?:created|updated)-at|query-\w+"
    r"|ls-type|hl-\w+|icon|template[\w-]*|filters):: |:(?:LOGBOOK|END|PROPERTIES):$|CLOCK: \["
)
PLANNING = lazy(r"(?:DEADLINE|SCHEDULED): <")


class Task(NamedTuple):
    state: Literal["open", "done", "cancelled"]
    start: int
    """Where the words start, past the keyword."""
    vague: bool = False
    """`AI:` is as often a subject as an action item, so its letters go only before an owner."""


def task_of(line: Line) -> Task | None:
    """The task that a line's keyword or box makes it."""
    keyword = _KEYWORD.match(line.source)
    if keyword and keyword["state"] and not line.item:
        keyword = None
    if not keyword and line.tick is None:
        return None
    start = keyword.end() if keyword else 0
    if (keyword and keyword["cancelled"]) or _CANCELLED.search(line.source):
        return Task("cancelled", 0)
    is_done = line.tick or (keyword and keyword["done"])
    return Task("done" if is_done else "open", start, bool(keyword and keyword["vague"]))


def is_bookkeeping(line: Line) -> bool:
    """A property that an outliner keeps for itself."""
    return bool(_BOOKKEEPING.match(line.source))


def is_stamped(lines: Sequence[Line]) -> bool:
    """Whether the note's times in brackets point into a recording."""
    return any(
        _NO_TIME_OF_DAY.match(stamp.lstrip())
        for line in lines
        if ":" in line.words
        for stamp in _STAMP.findall(line.words)
    )


def in_plain_words(text: str, stamped: bool) -> str:
    """`#task order clay 📅 2026-10-16 (42:10)` is `order clay due 2026-10-16`.

    Other tags stay, as they may mark the words as private.
    """
    if not _MAYBE_MARKED.search(text):
        return text
    text = _NOISE.sub("", _DATE.sub(_date_in_words, _STAMP.sub("", text) if stamped else text))
    return " ".join(re.sub(r"(?<=\w):: ", ": ", text).split())


def _date_in_words(date: re.Match[str]) -> str:
    word = _DATE_WORD[date["sign"] or date["field"] or date["plan"]]
    return f" {word} {date['day']}" if word else ""
