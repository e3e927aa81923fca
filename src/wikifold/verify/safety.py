"""What a line may never hold or rest on, whoever proposed it."""

import re

from wikifold.claims import Claim
from wikifold.guard import WITHHELD, Guard
from wikifold.notes.model import Note
from wikifold.text.patterns import lazy
from wikifold.wiki.lines import CITATION_PATTERN

MAX_LINE_CHARACTERS = 600
_LINK = (
    r"\b[a-z]{2,12}://|\bwww\.\w|\b(?:mailto|javascript|data):\S|\]\(|\]\[|\[\[|" + CITATION_PATTERN.strip()
)
_PATH = r"\.\.[/\\]|(?<!\S)[~.]?/[\w.-]+/|\b[a-z]:\\|\w/[\w.-]{1,80}\.(?:md|ya?ml|txt|json|html?)\b"
_MARKUP = (
    r"`|\*\*|~~|<!--|</\w|<\w{1,20}\s[^<>]{0,200}=|^(?:#{1,6}|[-*+>])\s"
    r"|<(?:script|style|iframe|img|svg|br|hr|div|span|h[1-6])\b"
)
_CONTROL = r"[\x00-\x08\x0a-\x1f\x7f\x85\u2028\u2029\u202a-\u202e\u2066-\u2069]"
_ACTIVE = lazy(f"{_LINK}|{_PATH}|{_MARKUP}|{_CONTROL}", re.IGNORECASE)


def hazard(text: str, guard: Guard, *, strict: bool) -> str:
    """Why `text` cannot be published, or "" when it can."""
    if len(text) > MAX_LINE_CHARACTERS:
        return "it is too long for one line"
    if WITHHELD in text.lower() or guard.find(text, strict):
        return "it holds a withheld value"
    return "it holds a link, a path or markup" if has_markup(text) else ""


def citation_fault(claim: Claim, note: Note, *, first: int) -> str:
    """`first` is the lowest number that may be cited. The roster's are below 0."""
    passages = [note.passage(number) for number in claim.passages if first <= number < len(note.passages)]
    if len(passages) != len(claim.passages) or len({passage.file for passage in passages}) != 1:
        return "it cites no passage of the note"
    if any(passage.text in ("", WITHHELD) for passage in passages):
        return "its passage is withheld or is boilerplate"
    return ""


def has_markup(text: str) -> bool:
    return bool(_ACTIVE.search(text))
