"""The words around a passage that let it stand alone: its speaker."""

import re

from wikifold.guard import WITHHELD
from wikifold.language.words import is_unspaced
from wikifold.notes.model import Passage

_SIGN = r"""[^\w\s.,;:'’"“”()%&/–—、。「」（）：％・-]|_|--"""
_FIRST_PERSON = r"\b(?:I|[Mm]y)\b|私"
_ENDS = " .。“”」"


def own_words(passage: Passage) -> str:
    """A passage as a line, with its speaker and without a withheld aside."""
    text = passage.text.replace(f" ({WITHHELD})", "")
    return f"{passage.speaker}: {text}" if passage.speaker else text


def cannot_stand_alone(text: str, passage: Passage) -> bool:
    """It says `I` without saying who, or has lost its opening words."""
    if passage.speaker and passage.speaker in text:
        return False
    if passage.speaker and re.search(_FIRST_PERSON, text):
        return True
    return text[:1].islower() and not passage.text.startswith(text[:4])


def adds_signs(text: str, passages: list[Passage], frame: str) -> bool:
    """An emoji, a `#` or another script can say what no word does."""
    known = " ".join([frame, *(part for p in passages for part in (p.speaker, *p.topics, p.text))])
    if is_unspaced(text) and not is_unspaced(known):
        return True
    return any(sign not in known for sign in re.findall(_SIGN, text))


def is_verbatim(text: str, passage: Passage) -> bool:
    """The whole passage, perhaps after its speaker's name."""
    speaker = passage.speaker
    leads = ("", "Action: ", *(speaker + verb for verb in (": ", " said: ", "「") if speaker))
    body = _bare(passage.text)
    return bool(body) and any(text.startswith(lead) and _bare(text[len(lead) :]) == body for lead in leads)


def _bare(text: str) -> str:
    return text.replace(" | ", " – ").strip(_ENDS).casefold()
