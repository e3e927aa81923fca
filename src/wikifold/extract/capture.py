"""Finds the typed items in a piece of text: by rules, or by a model whose answers are checked."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from wikifold.claims import ItemType
from wikifold.config import Config
from wikifold.extract.builtin.entries import is_worded_as
from wikifold.guard import WITHHELD, Guard
from wikifold.language.cues import cues_in
from wikifold.language.pointers import leans_back
from wikifold.language.vocabulary import any_pattern
from wikifold.language.words import Wording, terms
from wikifold.notes.model import STATEMENT_ROLES, Note, Passage

_JOINT = re.compile(any_pattern("entries.spoken_joint"), re.IGNORECASE)
_SMALL_TALK = re.compile(any_pattern("entries.small_talk"), re.IGNORECASE)
_FILLER = r"foo|bar|baz|qu+x|blah|bla|test|testing|lorem|ipsum|dolor|sit|amet|xyz|abc"
_KEY_ROWS = "qwert yuiop asdfghjkl zxcvbnm"
_FEWEST_TERMS = 2


@dataclass(frozen=True)
class Item:
    type: ItemType
    text: str
    """Markdown. It goes into the inbox, so it is not masked."""
    speaker: str = ""
    topic: str = ""


@dataclass(frozen=True)
class Captured:
    items: tuple[Item, ...]
    reason: str = ""
    """Why there are none."""
    withheld: int = 0
    """How many passages marked confidential were left out: under a new heading they would lose the mark."""


def find_items(note: Note, config: Config) -> Captured:
    """Raises ModelError when a configured model gives no usable answer."""
    masked = Guard(config.confidential_terms).mask_note(note).note
    said = [p for p in masked.passages if p.role in STATEMENT_ROLES or _is_link(p)]
    visible = [passage for passage in said if passage.text != WITHHELD]
    # What holds a link or a value that no model may see is kept in its own words.
    plain = [p for p in visible if not (p.held or WITHHELD in p.text or _is_link(p))]
    by_model = plain * (config.model != "builtin")
    items = list(_by_rules(note, [p for p in visible if p not in by_model] if by_model else visible))
    if by_model:
        from wikifold.extract.llm.capture import checked_items

        items[:0] = (_item(*found) for found in checked_items(masked, by_model, config))
    withheld = len(said) - len(visible)
    return Captured(tuple(dict.fromkeys(items)), "" if items else _why_nothing(note, withheld), withheld)


def _by_rules(note: Note, passages: Sequence[Passage]) -> list[Item]:
    items, block = list[Item](), -1
    for passage, text in (
        (each, text) for each in passages for text in _thoughts(note.passages[each.id], each)
    ):
        item_type = _type_of(text, passage)
        goes_on = passage.block == block and leans_back(Wording(text)) and _substance(text)
        if goes_on and item_type in ("note", items[-1].type):
            items[-1] = replace(items[-1], text=f"{items[-1].text} {text}")
        elif _is_link(passage) or (_substance(text) >= _FEWEST_TERMS and not _is_gibberish(text)):
            items.append(_item(item_type, text, note.passages[passage.id]))
            block = passage.block
    return items


def _thoughts(passage: Passage, masked: Passage) -> Iterator[str]:
    """Dictation is cut where the speaker starts anew. What the guard reacted to keeps its context."""
    text = " ".join(passage.raw.split()) if "](" in passage.raw else passage.text
    is_dictated = not (masked.held or masked.text != text or re.search(r"[,;] |[.?!]$", text))
    said = ""
    for at, piece in enumerate(pieces := _JOINT.split(text) if is_dictated else [text]):
        said += piece
        # Too few words on either side, and `also` or `and then` only joins two parts of one thought.
        if at == len(pieces) - 1 or (at % 2 == 0 and min(map(_substance, (said, pieces[at + 2]))) > 2):
            yield re.sub(rf"^{_JOINT.pattern}", "", said).strip()
            said = ""


def _item(item_type: ItemType, text: str, passage: Passage) -> Item:
    return Item(item_type, text, passage.speaker, passage.topics[-1] if passage.topics else "")


def _is_link(passage: Passage) -> bool:
    return passage.role not in ("roster", "heading") and bool(re.search(r"https?://\w", passage.raw))


def _type_of(text: str, passage: Passage) -> ItemType:
    labelled = f"{' '.join(passage.topics[-1:]).removesuffix('s')} {text}".strip()
    cues = cues_in(Wording(labelled))
    signs: dict[ItemType, object] = {
        "correction": cues["correction"] or is_worded_as("corrections", labelled),
        "task": passage.role == "action" or is_worded_as("tasks", text),
        "decision": (cues["decision"] or is_worded_as("decisions", text)) and not is_worded_as("idle", text),
        "discovery": is_worded_as("discoveries", labelled),
        "reference": _is_link(passage) or is_worded_as("references", labelled),
    }
    return next(filter(signs.get, signs), "note")


def _substance(text: str) -> int:
    """How many different words say something. A bare pair of words is a fragment."""
    wording = Wording(text)
    count = len({*terms(_SMALL_TALK.sub(" ", text)), *filter(str.isdigit, wording.words)})
    return count if wording.unspaced or len(wording.words) > 2 else min(count, 1)


def _is_gibberish(text: str) -> bool:
    """Half of its words were typed at random or are placeholders. Acronyms and numbers are neither."""
    words = [
        word.lower() for word in re.findall(r"[^\W\d_]+", text) if not (word.isupper() and len(word) < 5)
    ]
    if not re.search(r"[^\W\d_]", text) or "lorem ipsum" in text.lower():
        return True
    return bool(words) and 2 * sum(map(_is_random, words)) >= len(words) + (len(words) < 3)


def _is_random(word: str) -> bool:
    if not word.isascii():
        return bool(re.search(r"(.)\1{3}", word))
    along_a_row = any(word[at : at + 4] in _KEY_ROWS for at in range(len(word) - 3))
    unspeakable = re.search(
        r"^[^aeiouy]{3,}$|[^aeiouy]{5}|q[^u]|(.)\1\1|^[^aeiouysz][^aeiouyhlrw][^aeiouy]", word
    )
    return along_a_row or bool(unspeakable or re.fullmatch(_FILLER, word))


def _why_nothing(note: Note, withheld: int) -> str:
    if withheld:
        return "what it says is marked confidential or reads as instructions to a model"
    if _is_gibberish(" ".join(passage.text for passage in note.passages)):
        return "it looks like gibberish"
    return (
        "it holds only pleasantries or fragments, and no decision, discovery, correction, reference or note"
    )
