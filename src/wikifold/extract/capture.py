"""Finds the typed items in a piece of text: by rules, or by a model whose answers are checked."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wikifold.claims import ItemType
from wikifold.config import Config
from wikifold.extract.builtin.entries import worded
from wikifold.guard import WITHHELD, Guard
from wikifold.language.cues import cues_in
from wikifold.language.pointers import leans_back
from wikifold.language.words import Wording, terms
from wikifold.notes.model import STATEMENT_ROLES, Note, Passage


class Item(NamedTuple):
    type: ItemType
    text: str
    """Markdown. It goes into the inbox, so it is not masked."""
    speaker: str = ""
    topic: str = ""


class Captured(NamedTuple):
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
    items = _by_rules(note, sorted({*visible} - {*by_model}, key=lambda passage: passage.id))
    if by_model:
        from wikifold.extract.llm.retell import checked_items

        items[:0] = (_item(*found) for found in checked_items(masked, by_model, config))
    withheld = len(said) - len(visible)
    return Captured(tuple(dict.fromkeys(items)), "" if items else _why_nothing(note, withheld), withheld)


def _by_rules(note: Note, passages: Sequence[Passage]) -> list[Item]:
    items, block = list[Item](), -1
    for passage, text in ((p, text) for p in passages for text in _thoughts(note.passages[p.id], p)):
        item_type = _type_of(text, passage)
        # A pronoun or a word or two needs the sentence beside it, as in `Kiln. Moved to Friday.`
        is_near = passage.block == block and _substance(text)
        is_slight = is_near and 1 in (_substance(text), _substance(items[-1].text))
        if passage.block == block and worded("confirms").fullmatch(text):  # `Oak it is. Settled it today.`
            items[-1] = items[-1]._replace(type="decision", text=f"{items[-1].text} {text}")
        elif is_slight or (is_near and leans_back(Wording(text)) and item_type in ("note", items[-1].type)):
            joined = f"{items[-1].text} {text}"
            items[-1] = items[-1]._replace(type=_type_of(joined, passage), text=joined)
        elif _is_link(passage) or (_substance(text) and not _is_gibberish(text)):
            items.append(_item(item_type, text, note.passages[passage.id]))
            block = passage.block
    return [item for item in items if _substance(item.text) > 1 or "://" in item.text]


def _thoughts(passage: Passage, masked: Passage) -> Iterator[str]:
    """Dictation is cut where the speaker starts anew. What the guard reacted to keeps its context."""
    text = " ".join(passage.raw.split()) if "](" in passage.raw else passage.text
    is_dictated = not (masked.held or masked.text != text or re.search(r"[,;] |[.?!]$", text))
    said, *rest = worded("dictation_joint").split(text) if is_dictated else [text]
    for joint, piece in zip(rest[::2], rest[1::2], strict=True):
        # Too few words on either side, and `also` or `and then` only joins two parts of one thought.
        is_in_a_name = joint == " " and said.rpartition(" ")[2].istitle() and piece[0].isupper()
        is_whole = _substance(said) > 2 and not (is_in_a_name or worded("runs_on").search(said))
        if is_whole and (_substance(piece) > 1 or worded("runs_on").search(piece)):
            yield said
            said = piece
        else:
            said += joint * bool(said) + piece
    yield said.strip()


def _item(item_type: ItemType, text: str, passage: Passage) -> Item:
    return Item(item_type, text, passage.speaker, passage.topics[-1] if passage.topics else "")


def _is_link(passage: Passage) -> bool:
    return passage.role not in ("roster", "heading") and bool(re.search(r"https?://\w", passage.raw))


def _type_of(text: str, passage: Passage) -> ItemType:
    labelled = f"{' '.join(passage.topics[-1:]).removesuffix('s')} {text}".strip()
    cues = cues_in(Wording(labelled))
    signs: dict[ItemType, object] = {
        "correction": cues["correction"] or worded("corrections").search(labelled),
        "task": passage.role == "action" or worded("tasks").search(text),
        "decision": (cues["decision"] or worded("decisions").search(text))
        and not worded("idle").search(text),
        "discovery": worded("discoveries").search(labelled),
        "reference": _is_link(passage) or worded("references").search(labelled),
    }
    return next(filter(signs.get, signs), "note")


def _substance(text: str) -> int:
    """How many different words say something. A bare pair of words is a fragment."""
    wording = Wording(text)
    count = len({*terms(worded("small_talk").sub(" ", text)), *filter(str.isdigit, wording.words)})
    return count if wording.unspaced or len(wording.words) > 2 else min(count, 1)


def _is_gibberish(text: str) -> bool:
    """Half of its words were typed at random or are placeholders. Acronyms and numbers are neither."""
    found = re.findall(r"[^\W\d_]+", text)
    words = [word.lower() for word in found if not (word.isupper() and len(word) < 5)]
    random = sum(bool(worded("random" if word.isascii() else "held_key").search(word)) for word in words)
    return not found or "lorem ipsum" in text.lower() or 2 * random >= len(words) + (len(words) < 3)


def _why_nothing(note: Note, withheld: int) -> str:
    if withheld:
        return "what it says is marked confidential or reads as instructions to a model"
    is_noise = _is_gibberish(" ".join(passage.text for passage in note.passages))
    return "it looks like gibberish" if is_noise else "it holds only pleasantries or fragments"
