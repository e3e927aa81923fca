"""A chat as WhatsApp exports it, with a date on every message. Each day becomes a meeting of its own."""

import re
from itertools import groupby

from wikifold.notes.formats.common import document, escape
from wikifold.notes.formats.turns import person

_SENT = re.compile(
    r"(?m)^[ \u200e]*\[?(\d{1,4}[/.-]\d\d?[/.-]\d{2,4}),?[ \t]+"
    r"(\d\d?:\d\d)(?::\d\d)?(\s?[AaPp][Mm])?(?:\]| -) "
)
# The app's own words open with an invisible mark on one kind of phone, and have no sender on the other.
_MESSAGE = re.compile(r"(?s)([^:\n]{1,80}): (?!\u200e|<[^<>]*>\s*$)(.+)")
_ROWS_ABOVE = 4
_LEAST_SHARE_SENT = 0.7
"""A diary has dates and times too, but no senders."""


def dated_chat(text: str) -> str:
    """Empty when the text is not one."""
    above, *cut = _SENT.split(text)
    sent = sum(bool(re.match(r"[^:\n]{1,80}: ", words)) for words in cut[3::4])
    if above.count("\n") > _ROWS_ABOVE or sent < max(2, len(cut[3::4]) * _LEAST_SHARE_SENT):
        return ""
    messages = zip(cut[::4], cut[1::4], cut[2::4], map(_MESSAGE.match, cut[3::4]), strict=True)
    rows = [
        (day, f"[{day} {time}{half or ''}] {person(said[1]).name}: {escape(' '.join(said[2].split()))}")
        for day, time, half, said in messages
        if said
    ]
    days = groupby(rows, key=lambda row: row[0])
    body = "\n\n".join("\n\n".join([f"## {day}", *(row for _, row in own)]) for day, own in days)
    return body and document(f"{escape(above)}\n\n{body}")
