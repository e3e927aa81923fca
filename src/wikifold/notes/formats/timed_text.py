"""Transcripts and chats saved as text, where a time and a name open each turn."""

import re
from collections.abc import Iterator
from itertools import compress

from wikifold.language.vocabulary import any_phrase
from wikifold.notes.formats.turns import Turn, transcript
from wikifold.notes.speakers import POSTED_AT

_TIME = r"\d{1,2}:\d\d(?::\d\d)?"
_NAME = r"(?P<name>[^\s:][^\t:]{0,79}?)"
_LAYOUTS = (
    # Zoom's chat, saved on a computer and with a cloud recording.
    rf"(?:\d{{4}}-\d\d-\d\d )?{_TIME}\s{{1,4}}{any_phrase('exports.chat_from')}  ?{_NAME}"
    rf"(?:  ?{any_phrase('exports.chat_to')}  ?(?P<to>[^:]{{1,120}}?))? ?:(?P<text>.*)",
    rf"{_TIME}\t ?{_NAME} ?:\t(?P<text>.*)",
    # Zoom's saved captions.
    rf"\[{_NAME}\] {_TIME}(?P<text>)",
    # Otter, Teams and Krisp.
    rf"(?:\*\*)?{_NAME}(?:\*\*)?(?: {{2,8}}|\t| \| ){_TIME}(?P<text>)",
    rf"\[{_TIME}\] {_NAME}: (?P<text>.*)",
)
_REACTION = re.compile(r'[^"“]{0,30}["“].{0,200}["”].{0,15}[\u2190-\u2bff\U0001f000-\U0001faff].{0,15}')
_FURNITURE = re.compile(rf"""(?i){any_phrase("exports.replying")} ["“].*|transcribed by \S+""")
# Teams' older Word export: a cue's times, the speaker, and the words.
_CUE = re.compile(
    r"(?m)^\d+:[\d:.,]+ *--> *\d+:[\d:.,]+ *\n+(?:\\?<v ([^<>\n]{1,80})>|([^\n]{1,80}?) *\n+(?!\d+:\d)(?=.))?"
)
_DIRECT = re.compile(rf"(?i)[(（]{any_phrase('exports.direct')}[)）]|\S[(（][^()（）]+[)）]$")


def timed_transcript(text: str) -> str:
    """Empty when the text is in none of the known layouts."""
    if turns := list(_cues(text)):
        return transcript(turns, join=True, preamble=_preamble(text[: text.index("-->")].split("\n")[:-1]))
    lines = [line.rstrip(" ") for line in text.split("\n")]
    opening = [line for line in lines[:80] if line.strip()]
    for layout in map(re.compile, _LAYOUTS):
        found = [bool(layout.fullmatch(line)) for line in opening]
        # Two times in a row are an agenda, unless the layout has the words on the same line.
        is_agenda = layout.pattern.endswith("(?P<text>)") and "TrueTrue" in "".join(map(str, found))
        if not is_agenda and not _is_pasted_chat(opening, found) and (sum(found) >= 2 or found[:1] == [True]):
            return _read(lines, layout)
    return ""


def _is_pasted_chat(lines: list[str], opens_turn: list[bool]) -> bool:
    """It has Otter's layout, and must keep the times that tell it from a meeting."""
    first = next(compress(lines, opens_turn), "")
    return bool(re.search(f" {_TIME}$", first) and POSTED_AT.search(first.split()[-1]))


def _cues(text: str) -> Iterator[Turn]:
    if not _CUE.search(text, 0, 2_000):
        return
    _, *cues = _CUE.split(text)
    for voice, name, words in zip(cues[::3], cues[1::3], cues[2::3], strict=True):
        is_name = name and len(name.split()) <= 6 and name[-1] not in ".?!,"
        spoken = words if is_name or not name else f"{name} {words}"
        yield Turn(voice or (name if is_name else ""), re.sub(r"\\?</v>", "", spoken))


def _read(lines: list[str], layout: re.Pattern[str]) -> str:
    preamble: list[str] = []
    turns: list[Turn] = []
    speaker, private = None, False
    names = {opener["name"] for line in lines if (opener := layout.fullmatch(line))}
    for line in lines:
        if opener := layout.fullmatch(line):
            speaker, line = opener["name"], opener["text"]
            private = bool(_DIRECT.search(to := opener.groupdict().get("to") or "")) or to in names
        words = line.strip()
        if not words or private or _REACTION.fullmatch(words) or _FURNITURE.fullmatch(words):
            continue
        if speaker is None:
            preamble.append(words)
        else:
            turns.append(Turn(speaker, words))
    return transcript(turns, preamble=_preamble(preamble))


def _preamble(lines: list[str]) -> str:
    """Otter's title and date. Its keywords and list of speakers are no statements."""
    lines = [line for line in map(str.strip, lines) if line]
    kept = re.split(r"(?m)^(?:SUMMARY KEYWORDS|SPEAKERS)$", "\n".join(lines))[0].strip()
    return "# " * bool(kept and len(lines[0]) <= 80 and lines[0][-1] != ".") + kept.replace("\n", "\n\n")
