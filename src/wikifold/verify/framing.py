"""The words around a passage that let it stand alone: its speaker, its topic and a change of status."""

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


def in_first_person(text: str) -> bool:
    return bool(re.search(_FIRST_PERSON, text))


def cannot_stand_alone(text: str, passage: Passage) -> bool:
    """It says `I` without saying who, or has lost its opening words."""
    if passage.speaker and passage.speaker in text:
        return False
    if passage.speaker and in_first_person(text):
        return True
    return text[:1].islower() and not passage.text.startswith(text[:4])


def adds_signs(text: str, passages: list[Passage], frame: str) -> bool:
    """An emoji, a `#` or another script can say what no word does."""
    known = " ".join([frame, *(part for p in passages for part in (p.speaker, *p.topics, p.text))])
    if is_unspaced(text) and not is_unspaced(known):
        return True
    return any(sign not in known for sign in re.findall(_SIGN, text))


def unframed(text: str, passages: list[Passage], frame: str) -> str:
    """The claim without a lead-in or a status that only repeats what the note says."""
    said = " ".join(passage.text for passage in passages)
    if " wrote: " not in said:
        text = text.replace(" wrote: ", " said: ", 1)
    return _without_topic(_without_status(text, said.lower()), passages[0], frame)


def is_verbatim(text: str, passage: Passage) -> bool:
    """The whole passage, perhaps after its speaker's name."""
    speaker = passage.speaker
    leads = ("", "Action: ", *(speaker + verb for verb in (": ", " said: ", "「") if speaker))
    body = _bare(passage.text)
    return bool(body) and any(text.startswith(lead) and _bare(text[len(lead) :]) == body for lead in leads)


def _without_status(text: str, said: str) -> str:
    sentence, found, change = text.rpartition(" status: ")
    if not found:
        return text
    old, _, new = change.lower().rpartition(" → ")
    backwards = old and any(words in said for words in (f"from {new}", f"to {old}", f"{new} → {old}"))
    backed = all(re.search(rf"(?<![a-z]){re.escape(phase)}(?![a-z])", said) for phase in (old, new) if phase)
    return sentence if backed and not backwards else text


def _without_topic(text: str, passage: Passage, frame: str) -> str:
    above = _letters(" ".join((*passage.topics, frame)))

    def repeats(topic: str) -> bool:
        return all(_letters(part) in above for part in topic.split(" / "))

    sentence, trails, topic = text.rpartition(" (On: ")
    if trails and repeats(topic):
        return sentence
    leads = re.finditer(r"[:,] " if text.startswith("On ") else "について: ", text)
    for lead in reversed(list(leads)):
        opening = text[: lead.end()]
        if repeats(text[: lead.start()].removeprefix("On ")) and not passage.text.startswith(opening):
            return text[lead.end() :]
    return text


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def _bare(text: str) -> str:
    return text.replace(" | ", " – ").strip(_ENDS).casefold()
