"""WebVTT and SRT. Only a cue's words matter, so one lenient reader serves both.

The strict readers skip, without a word, the cues whose times Teams writes as `0:0:4.96`.
"""

import html
import re
from collections.abc import Iterable, Iterator

from wikifold.errors import NoteError
from wikifold.notes.formats.common import read_text
from wikifold.notes.formats.turns import Turn, is_bot, transcript
from wikifold.notes.stamps import may_be_mark, stamp_among
from wikifold.notes.unread import UNREAD_SPEAKERS
from wikifold.text.frontmatter import set_fields

_TIMING = re.compile(r"\s*\d+:[\d:.,]+ *--> *\d+:")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?[ \t]([^<>]{1,200})>")
_MARKUP = re.compile(r"</?[a-zA-Z\d][^<>]{0,200}>|\{\\[^{}]{0,50}\}")
_LABEL = re.compile(r"(?:>> ?|- )?(?:\[([^\[\]]{1,60})\]:|([^:：?!。\[][^:：?!。]{0,59})(?::(?: |$)|：))")
# Webex names the speaker in a cue's id, and Meet in brackets above the words.
_NAMED_CUE = re.compile(r'(?m)^\d+ "([^"\n]{1,60})".*\n(.*-->.*\n)')
_NAME_ABOVE = re.compile(r"(-->.*\n)\(([^\W\da-z][\w.'’-]*(?: [^\W\da-z][\w.'’-]*){1,3})(?<![A-Z])\)\n(?=\S)")
_FEWEST_CUES_OF_A_TALK = 6
_SOUND = re.compile(r"\[[^\[\]]{1,40}\]|\([^()]{1,40}\)|♪+")


def convert(path: str, data: bytes) -> str:
    text = read_text(path, data)
    text = _NAMED_CUE.sub(r"\2\1: ", _NAME_ABOVE.sub(r"\1\2: ", text))
    cues = list(_cues(text))
    if not cues and not re.fullmatch(r"(WEBVTT.*(\n\S.*)*)?", text.strip()):
        raise NoteError("no captions were found in it", "if it is plain text, rename it to .txt", path=path)
    turns = list(_by_voice(cues) if _VOICE.search(text) else _by_label(cues))
    is_voiceless = len(cues) >= _FEWEST_CUES_OF_A_TALK and not any(turn.speaker for turn in turns)
    spoken = transcript(_without_sounds(turns), join=True)
    spoken = set_fields(spoken, {"attributes": {"warning": UNREAD_SPEAKERS}}) if is_voiceless else spoken
    return set_fields(spoken, stamp_among(re.findall(r"(?m)^(?:WEBVTT |NOTE\s)(.+)", text)))


def _without_sounds(turns: Iterable[Turn]) -> Iterator[Turn]:
    """`[off the record]` looks like one, and stays as nobody's words."""
    for turn in turns:
        if not _SOUND.fullmatch(turn.text.strip()):
            yield turn
        elif may_be_mark(turn.text):
            yield Turn("", turn.text)


def _cues(text: str) -> Iterator[list[str]]:
    """Each cue's lines. Before a timing line stands the cue's number or id."""
    started = False
    for block in re.split(r"\n[ \t]*\n", text):
        cue: list[str] | None = None
        for line in block.split("\n"):
            if _TIMING.match(line):
                if cue:
                    yield cue[:-1] if cue[-1].strip().isdigit() else cue
                cue, started = [], True
            elif cue is not None:
                cue.append(line)
        if cue is not None:
            yield cue
        elif started and not re.match(r"\s*(WEBVTT|NOTE|STYLE|REGION|\d*\s*$)", block):
            yield block.split("\n")  # A cue with a blank line in it.


def _words(marked_up: str) -> str:
    return html.unescape(_MARKUP.sub("", marked_up)).strip()


def _by_voice(cues: list[list[str]]) -> Iterator[Turn]:
    for cue in cues:
        unvoiced, *voiced = _VOICE.split(" ".join(cue))
        yield Turn("", _words(unvoiced))
        for speaker, words in zip(voiced[::2], voiced[1::2], strict=True):
            yield Turn(html.unescape(speaker), _words(words))


def _by_label(cues: list[list[str]]) -> Iterator[Turn]:
    """Zoom labels every cue; hand-made captions label a change of speaker only."""
    speaker = ""
    for cue in cues:
        for index, line in enumerate(map(_words, cue)):
            label = _LABEL.match(line)
            name = (label[1] or label[2]) if label else ""
            if label and _is_speaker(name, opens_cue=index == 0):
                speaker, line = name, line[label.end() :]
            yield Turn(speaker, line)


def _is_speaker(label: str, *, opens_cue: bool) -> bool:
    """`ada voss` may be a display name; `The plan is this` is the start of a sentence."""
    words = re.split(r"[|(\[]| - ", label)[0].split()
    if not words or not any(char.isalpha() for char in label):
        return False
    lower = sum(word.islower() for word in words)
    if not opens_cue:
        return len(words) <= 3 and not lower
    if lower == len(words):
        return len(words) <= 2
    return is_bot(label) or (len(words) <= 6 and lower < len(words) - 1) or not lower
