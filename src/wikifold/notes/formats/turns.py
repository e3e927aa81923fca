"""Who said what, written out the same way for every transcript and chat."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from wikifold.language.vocabulary import any_pattern
from wikifold.names import is_generic_name
from wikifold.notes.formats.common import document, escape
from wikifold.notes.model import Participant
from wikifold.notes.roster.entries import front_matter_entry
from wikifold.notes.roster.shapes import EMOJI
from wikifold.notes.stamps import STAMP, as_comment
from wikifold.text.patterns import lazy

_BOT = lazy(f"(?i){any_pattern('exports.bots')}")
_PRONOUNS = lazy(rf"(?i)\s?[(\[]{any_pattern('exports.beside_names')}[)\]]")
_MARK = lazy(rf"(?i) ?[(\[]({STAMP})[)\]]")
_STAND_IN = r"Speaker \w\d?|User|Assistant"
_PARAGRAPH_CHARS = 2_000


class Turn(NamedTuple):
    speaker: str
    """The display name; empty when unknown."""
    text: str


def is_bot(display_name: str) -> bool:
    return bool(_BOT.search(display_name))


def person(display_name: str) -> Participant:
    """Reads `Ada Voss | Orvo`, `Ada Voss (Orvo)`, `Ada Voss - Orvo` and `Voss, Ada`."""
    cleaned = _PRONOUNS.sub("", " ".join(re.sub(r"[*:<>`\\]", " ", display_name[:200]).split()))
    name, *rest = re.split(rf" ?[|(\[] ?| [-–—@/] |(?<=\w) ?(?:{EMOJI})+", cleaned, maxsplit=1)
    if inverted := re.fullmatch(r"([^\s,]+), ([^\s,]+(?: \w\.?)?)", name):
        name = f"{inverted[2]} {inverted[1]}"
    affiliation = " ".join(re.sub(rf"[()\[\]|]|{EMOJI}", " ", "".join(rest)).split())
    name = " ".join(re.findall(r"[^\W_][\w.'’-]*", name or affiliation))[:45].strip()
    return Participant(name, "" if name == affiliation else affiliation)


def roster(people: Iterable[Participant]) -> tuple[Participant, ...]:
    """Each person once, in order of speaking."""
    named: dict[str, Participant] = {}
    for someone in people:
        if someone.name not in named or (someone.affiliation and not named[someone.name].affiliation):
            named[someone.name] = someone
    return tuple(someone for name, someone in named.items() if name and not is_generic_name(name))


def labelled(name: str, words: str) -> str:
    """Words without a label would count as the previous speaker's."""
    is_usable = name and (not is_generic_name(name) or re.fullmatch(_STAND_IN, name))
    return f"**{name if is_usable else 'Unknown speaker'}**: {escape(words)}"


def _unlabelled(_name: str, words: str) -> str:
    return re.sub(r"^(?=[#>|=]|```|~~~|---)", r"\\", escape(words))


def transcript(turns: Iterable[Turn], *, join: bool = False, preamble: str = "") -> str:
    """With `join`, a speaker's consecutive turns become one paragraph, as captions cut sentences."""
    spoken = [turn for turn in turns if turn.text.strip()]
    people = {
        name: person(_MARK.sub("", name))
        for name in dict.fromkeys(turn.speaker for turn in spoken)
        if not is_bot(name)
    }
    paragraphs: list[tuple[str, list[str]]] = []
    size = 0
    for speaker, text in spoken:
        if speaker not in people:
            continue
        name, text = people[speaker].name, text + as_comment(_MARK.findall(speaker))
        if not (join and paragraphs and paragraphs[-1][0] == name and _has_room(size, paragraphs[-1][1][-1])):
            paragraphs.append((name, []))
            size = 0
        paragraphs[-1][1].append(" ".join(text.split()))
        size += len(text)
    write = labelled if any(people) else _unlabelled
    body = [preamble.strip(), *(write(name, " ".join(words)) for name, words in paragraphs)]
    fields = {"participants": [front_matter_entry(someone) for someone in roster(people.values())]}
    return document("\n\n".join(body), fields)


def _has_room(size: int, last_words: str) -> bool:
    """A long paragraph ends at the next full stop, or later without one."""
    return size < _PARAGRAPH_CHARS * (1 if last_words[-1] in ".?!。？！" else 3)
