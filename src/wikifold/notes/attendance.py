"""The line that only says who was there. It is written once in a series, since attending is not news."""

from collections.abc import Iterable

from wikifold.language.vocabulary import phrases
from wikifold.notes.header import series_of
from wikifold.wiki.lines import Line, unescape


def is_attendance(text: str) -> bool:
    return text.startswith(phrases("line.attendance_opens")) or text.endswith(
        phrases("line.attendance_closes")
    )


def attended_before(lines: Iterable[Line], series: str) -> bool:
    titles = {line.title for line in lines}
    return any(series_of(unescape(title)) == series for title in titles)
