"""A sentence as the checks see it: its words, each with a meaning, a clause and a role."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from wikifold.verify.lexicon import LONGEST_PHRASE, lexicon
from wikifold.verify.spelling import spelled_out

GOVERNING = frozenset(
    {"not", "will", "wish", "propose", "consider", "should", "must", "maybe", "think", "expect"}
    | {"if", "offer", "ask", "try", "refuse", "oppose", "doubt", "almost"}
)
"""Meanings that decide whether the rest of a clause is asserted at all."""

_TOKEN = (
    r"(?:(?<![^\s(])-)?\d+(?:[.,:]\d+)*(?:(?:st|nd|rd|th)\b)?|[\u30a1-\u30fa\u30fc]+"
    r"|[^\W\d_\u3005\u3040-\u9fff]+(?:\+\+|#)?|[\u3005\u3040-\u9fff]|[,;:.!?()%、。—–→<>]|\s-\s"
)
_SIGNS = {"%": "percent", "→": "to", "<": "under", ">": "above"}
_BREAKS = frozenset(",;:.!()、。—–-")
_JOINS = frozenset(["and", "but", "while", "whereas", "although", "though", "because", "so", "which", "if"])
_MARKS = ("from", "to", "than", "by", "for", "with")
_PARTICLES = {"が": "subject", "は": "subject", "を": "object", "に": "to", "へ": "to", "か": "from"}
_LONGEST_UNSPACED = 10
_LOOK_ALIKES = ("May", "Will", "US", "IT", "WHO")
"""Names, unless they open a clause."""
_FIRST_PERSON = frozenset(["i", "me", "my", "私", "僕"])


@dataclass(eq=False, slots=True)
class Word:
    text: str
    key: str
    meanings: frozenset[str]
    backs: frozenset[str]
    optional: bool
    """Needs no evidence: `the`, `said`."""
    position: int = 0
    clause: int = 0
    sentence: int = 0
    mark: str = ""
    """The preposition or particle that gives its role."""

    @property
    def ideograph(self) -> bool:
        return len(self.text) == 1 and ("\u3400" <= self.text <= "\u9fff" or self.text == "々")

    @property
    def unspaced(self) -> bool:
        return "\u3005" <= self.text[0] <= "\u9fff"

    @property
    def governs(self) -> bool:
        return not self.optional and not self.meanings.isdisjoint(GOVERNING)

    @property
    def content(self) -> bool:
        return not self.optional and self.meanings.isdisjoint(GOVERNING)

    @property
    def hiragana(self) -> bool:
        return "\u3040" <= self.text[0] <= "\u309f"

    @property
    def capitalised(self) -> bool:
        return self.text[0].isupper()

    @property
    def number(self) -> bool:
        return any(meaning.lstrip("-")[0].isdigit() for meaning in self.meanings)

    @property
    def past(self) -> bool:
        head = self.text.lower().partition(" ")[0]
        return head in lexicon().past or (head.endswith("ed") and not head.endswith("eed"))

    @property
    def progressive(self) -> bool:
        return self.text.partition(" ")[0].endswith("ing")

    @property
    def first_person(self) -> bool:
        return self.key in _FIRST_PERSON


def read_words(text: str) -> list[Word]:
    """The words of `text` in order. Each ideograph outside the lexicon is one word."""
    words: list[Word] = []
    clause = sentence = 0
    for token, key in _phrases(_tokens(text)):
        if token in _BREAKS or token == "?":
            if token == "?":
                words.append(_word("?", lexicon().key("whether"), (len(words), clause, sentence)))
            clause += 1
            sentence += token in ".!?。;"
            continue
        clause += token.lower() in _JOINS
        opening = token.istitle() and (not words or words[-1].clause != clause)
        word = _word(token, key, (len(words), clause, sentence), opening)
        words.append(word)
        clause += "say" in word.meanings and not word.unspaced
    _mark_roles(words)
    return words


def clauses_of(words: list[Word]) -> list[list[Word]]:
    return [list(clause) for _, clause in groupby(words, key=lambda word: word.clause)]


def _tokens(text: str) -> list[str]:
    return [token.strip() for token in re.findall(_TOKEN, spelled_out(text))]


def _key(token: str) -> str:
    if token.lstrip("-")[:1].isdigit():
        return re.sub(r",(?=\d{3})|[a-z]+$|^0+(?=\d)", "", token)
    return lexicon().key(_SIGNS.get(token, token.casefold()))


def _phrases(tokens: list[str]) -> Iterator[tuple[str, str]]:
    """(text, key) of each token, the longest phrase of the lexicon counting as one."""
    known = lexicon()
    keys = [_key(token) for token in tokens]
    at = 0
    while at < len(tokens):
        size, gap = 1, " "
        if keys[at] in known.phrase_starts:
            sizes = range(LONGEST_PHRASE, 1, -1)
            size = next((n for n in sizes if " ".join(keys[at : at + n]) in known.backs), 1)
        elif tokens[at] >= "\u3040":
            sizes, gap = range(_LONGEST_UNSPACED, 1, -1), ""
            size = next((n for n in sizes if "".join(keys[at : at + n]) in known.unspaced), 1)
        yield gap.join(tokens[at : at + size]), gap.join(keys[at : at + size])
        at += size


def _word(text: str, key: str, place: tuple[int, int, int], opening: bool = False) -> Word:
    known, none = lexicon(), frozenset[str]()
    if key.lstrip("-")[:1].isdigit():
        return Word(text, key, frozenset([key]), frozenset([key]), False, *place)
    if text in _LOOK_ALIKES and not opening:
        return Word(text, text, none, none, False, *place)
    meanings, backs = frozenset(known.meanings.get(key, none)), frozenset(known.backs.get(key, none))
    word = Word(text, key, meanings, backs, False, *place)
    word.optional = (word.hiragana and not word.meanings) or key in known.optional or word.first_person
    return word


def _mark_roles(words: list[Word]) -> None:
    mark = ""
    for before, word in zip([None, *words], words, strict=False):
        if before and before.clause != word.clause:
            mark = ""
        if word.key in _MARKS:
            mark = word.key
        elif not word.optional:
            word.mark = "" if mark == "by" and word.number else mark
            # `take over from` gives its mark to what follows.
            mark = last if (last := word.key.rpartition(" ")[2]) in _MARKS else ""
        if word.key in _PARTICLES and before:
            _mark_phrase(words, before.position, _PARTICLES[word.key])


def _mark_phrase(words: list[Word], end: int, mark: str) -> None:
    """A Japanese particle gives its role to the run of words before it."""
    for word in words[end::-1]:
        if word.clause != words[end].clause or (word.hiragana and word.key != "さん"):
            return
        word.mark = mark
