"""Finds the typed items in a piece of text: by rules, or by a model whose answers are checked."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from wikifold.claims import ItemType
from wikifold.config import Config
from wikifold.guard import WITHHELD, Guard
from wikifold.language.cues import cues_in
from wikifold.language.pointers import leans_back
from wikifold.language.words import Cues, Wording, terms
from wikifold.notes.model import STATEMENT_ROLES, Note, Passage

_CORRECTION = Cues("""
    correction, corrected, actually, was wrong, were wrong, is wrong, mistake, mistaken, misspoke, erratum,
    incorrect, no longer, scratch that, to correct, 訂正, 誤り, 間違, 正しくは
""")
_DECISION = Cues(
    "decide, decision, choose, go with, going with, went with, opted, will use, we'll use, from now on"
)
_DISCOVERY = Cues("""
    discovered, discovery, found, learned, learnt, noticed, realised, realized, turns out, turned out, til,
    root cause, caused by, observed, measured, revealed, finding, 判明, わかった, 分かった, 発見, 原因
""")
_REFERENCE = Cues("""
    reference, see also, refer to, documented, documentation, the docs, the paper, the book, isbn, doi, rfc,
    参考, 参照
""")
_SMALL_TALK = """
    hi hello hey dear thanks thank thx cheers bye goodbye welcome sorry please lol haha cool nice great good
    fine awesome wonderful lovely perfect glad happy hope appreciate appreciated help helpful morning
    afternoon evening night day weekend week today tomorrow soon later time talk chat call meeting meet
    speak catch care sounds worries problem team folks guys friend regards best wishes congrats enjoy
    pleasure forward looking rest long safe hola gracias buenos días merci bonjour beaucoup danke vielen
    dank hallo guten morgen
"""
_JAPANESE_SMALL_TALK = r"お疲れ様|お世話|本日|今日|皆様|今後|引き続き|失礼|了解|承知|你好|谢谢|再见"
_FILLER = r"foo|bar|baz|qu+x|blah|bla|test|testing|lorem|ipsum|dolor|sit|amet|xyz|abc"
_KEY_ROWS = "qwertyuiop asdfghjkl zxcvbnm"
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
    withheld = len(said) - len(visible)
    if config.model == "builtin" or not visible:
        items = tuple(_by_rules([note.passages[passage.id] for passage in visible]))
    else:
        held = [note.passages[passage.id] for passage in visible if passage.held]  # No model gets these.
        items = (*_by_model(note, masked, [p for p in visible if not p.held], config), *_by_rules(held))
    return Captured(items, "" if items else _why_nothing(note, withheld), withheld)


def _by_rules(passages: Sequence[Passage]) -> Iterator[Item]:
    held: Item | None = None
    block = -1
    for passage in passages:
        wording = Wording(passage.text)
        item_type = _type_of(passage, wording)
        goes_on = passage.block == block and leans_back(wording) and _substance(passage.text)
        if held and goes_on and item_type in ("note", held.type):
            held = replace(held, text=f"{held.text} {_own_words(passage)}")
        elif _is_link(passage) or (
            _substance(passage.text) >= _FEWEST_TERMS and not _is_gibberish(passage.text)
        ):
            yield from [held] if held else []
            held, block = _item(item_type, _own_words(passage), passage), passage.block
    yield from [held] if held else []


def _by_model(note: Note, masked: Note, passages: Sequence[Passage], config: Config) -> Iterator[Item]:
    from wikifold.extract.llm.capture import checked_items

    seen = set()
    for passage, item_type, text in checked_items(masked, passages, config):
        original = note.passages[passage.id]
        loses_something = WITHHELD in passage.text or _is_link(original)
        words = _own_words(original) if loses_something or not text else text
        if words not in seen and (_is_link(original) or not _is_gibberish(words)):
            seen.add(words)
            yield _item(item_type, words, original)


def _item(item_type: ItemType, text: str, passage: Passage) -> Item:
    return Item(item_type, text, passage.speaker, passage.topics[-1] if passage.topics else "")


def _own_words(passage: Passage) -> str:
    return " ".join(passage.raw.split()) if "](" in passage.raw else passage.text


def _is_link(passage: Passage) -> bool:
    return passage.role not in ("roster", "heading") and bool(re.search(r"https?://\w", passage.raw))


def _type_of(passage: Passage, wording: Wording) -> ItemType:
    labelled = Wording(f"{' '.join(passage.topics[-1:]).removesuffix('s')} {passage.text}")
    if cues_in(labelled)["decision"] or _DECISION.within(labelled):
        return "correction" if wording.words[:1] == ["correction"] else "decision"
    if _CORRECTION.within(labelled):
        return "correction"
    if _DISCOVERY.within(labelled):
        return "discovery"
    return "reference" if _is_link(passage) or _REFERENCE.within(labelled) else "note"


def _substance(text: str) -> int:
    """How many different words say something. A bare pair of words is a fragment."""
    wording = Wording(re.sub(_JAPANESE_SMALL_TALK, " ", text))
    count = len(wording.terms.difference(terms(_SMALL_TALK)))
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
    along_a_row = any(word[at : at + 4] in _KEY_ROWS.replace("erty", "ert ") for at in range(len(word) - 3))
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
