"""A sentence as the checks see it: its words, each with a meaning, a clause and a role."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from wikifold.extract.verify.lexicon import LONGEST_PHRASE, lexicon

_IDEOGRAPHS = "\u3400-\u9fff々"
_TOKEN = (
    r"\d+(?:[.,:]\d+)*(?:(?:st|nd|rd|th)\b)?|[\u30a1-\u30fa\u30fc]+"
    r"|[^\W\d_\u3005\u3040-\u9fff]+(?:\+\+|#)?|[\u3005\u3040-\u9fff]|[,;:.!?()%、。—–→<>]|\s-\s"
)
_CONTRACTIONS = (
    (r"(?i)\bwon't", "will not"),
    (r"(?i)\bcan(?:'t|not)\b", "can not"),
    (r"n't\b", " not"),
    (r"'ll\b", " will"),
    (r"'d\b", " would"),
    (r"(?i)\blet's\b", "we should"),
    (r"'(?:re|m)\b", " are"),
    (r"'ve\b", " have"),
    (r"'s\b", ""),
)
_SIGNS = {"%": "percent", "→": "to", "?": "whether", "<": "under", ">": "above"}
_BREAKS = frozenset(",;:.!()、。—–-")
_JOINS = frozenset(["and", "but", "while", "whereas", "although", "though", "because", "so", "which", "if"])
_MARKS = {"from": "from", "to": "to", "than": "than", "by": "by", "for": "for", "with": "with"}
_PARTICLES = {
    "が": "subject",
    "は": "subject",
    "を": "object",
    "に": "to",
    "へ": "to",
    "か": "from",
    "よ": "than",
}
_FIRST_PERSON = frozenset(["i", "私", "僕"])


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
    def capitalised(self) -> bool:
        return self.text[0].isupper()

    @property
    def number(self) -> bool:
        return self.key[0].isdigit() or any(meaning.isdigit() for meaning in self.meanings)

    @property
    def past(self) -> bool:
        head = self.text.lower().partition(" ")[0]
        return head in lexicon().past or (head.endswith("ed") and not head.endswith("eed"))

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
                words.append(_word("?", "whether", len(words), clause, sentence))
            clause += 1
            sentence += token in ".!?。;"
            continue
        clause += key in _JOINS
        word = _word(token, key, len(words), clause, sentence)
        words.append(word)
        clause += "say" in word.meanings and not word.unspaced
    _mark_roles(words)
    return words


def keywords(text: str) -> set[str]:
    """What a text is about: its stems, and its pairs of neighbouring ideographs."""
    text = unicodedata.normalize("NFKC", text)
    pairs = set(re.findall(f"(?=([{_IDEOGRAPHS}]{{2}}))", text))
    known = lexicon()
    keys = (known.key(token.casefold()) for token in re.findall(_TOKEN, text) if len(token.strip()) > 1)
    return pairs | {key for key in keys if key not in known.optional and key not in ("about", "not", "will")}


def _tokens(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text).replace("’", "'")
    if "'" in text or "cannot" in text:
        for pattern, full in _CONTRACTIONS:
            text = re.sub(pattern, full, text)
    return [token.strip() for token in re.findall(_TOKEN, text)]


def _key(token: str) -> str:
    if token[0].isdigit():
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
            sizes = range(LONGEST_PHRASE + 1, 1, -1)
            size = next((n for n in sizes if " ".join(keys[at : at + n]) in known.backs), 1)
        elif tokens[at] >= "\u3040":
            size, gap = next((n for n in (4, 3, 2) if "".join(keys[at : at + n]) in known.unspaced), 1), ""
        yield gap.join(tokens[at : at + size]), gap.join(keys[at : at + size])
        at += size


def _word(text: str, key: str, position: int, clause: int, sentence: int) -> Word:
    known = lexicon()
    if text == "May" or (text in ("Will", "US", "IT", "WHO") and position):
        return Word(text, text, frozenset(), frozenset(), False, position, clause, sentence)
    meanings = frozenset(known.meanings.get(key, ()))
    backs = frozenset(known.backs.get(key, ())) | ({key} if key.isdigit() else set())
    kana = "\u3040" <= text[0] <= "\u309f"
    optional = key in known.optional or (not meanings and (kana or bool(backs))) or key in _FIRST_PERSON
    return Word(
        text,
        key,
        meanings | (backs & {key}) if key.isdigit() else meanings,
        backs,
        optional,
        position,
        clause,
        sentence,
    )


def _mark_roles(words: list[Word]) -> None:
    mark = ""
    for before, word in zip([None, *words], words, strict=False):
        if before and before.clause != word.clause:
            mark = ""
        if word.key in _MARKS:
            mark = _MARKS[word.key]
        elif not word.optional:
            word.mark, mark = mark, ""
        if word.key in _PARTICLES and before:
            _mark_phrase(words, before.position, _PARTICLES[word.key])


def _mark_phrase(words: list[Word], end: int, mark: str) -> None:
    """A Japanese particle gives its role to the run of words before it."""
    while (
        (end >= 0 and not "\u3040" <= words[end].text[0] <= "\u309f") or (end >= 0 and words[end].key == "さん")
    ):
        words[end].mark = mark
        end -= 1
        if end >= 0 and words[end].clause != words[end + 1].clause:
            return
