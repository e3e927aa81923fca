"""Text as search terms. A query is only ever words, so nothing in it is FTS5 syntax."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from wikifold.language.grammar import is_everyday
from wikifold.language.letters import HAN, UNBROKEN
from wikifold.language.stems import stem
from wikifold.language.vocabulary import phrase_set
from wikifold.language.words import STOP_WORDS, terms
from wikifold.names.words import words
from wikifold.text.patterns import lazy
from wikifold.verify.lexicon import synonyms

# Thai, Lao, Burmese, Khmer, kana, Hangul and Han: where a word ends cannot be seen. Each character is a
# token and a query is a phrase of them, which unlike trigrams also finds words of one or two characters.
_UNSPACED = f"{UNBROKEN}\u3040-\u30ff{HAN}"
_TOKEN = lazy(f"[{_UNSPACED}]|[^{_UNSPACED} ]+")
_TERM = lazy(f"[{_UNSPACED}]+|[^{_UNSPACED} ]+")
_APOSTROPHE = lazy(r"['’](?:s\b)?")
_KANA_BETWEEN = lazy("[\u3040-\u309f]+")
_SHORTEST_ROOT = 5
_MOST_TERMS = 32
_SHORTEST_PREFIX = 3


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(_folded(text))


def expressions(query: str) -> Iterator[tuple[str, bool]]:
    """FTS5 expressions, strictest first, each with whether it asks for every word."""
    given = _TERM.findall(_folded(query))[:_MOST_TERMS]
    wanted = [term for term in given if term not in STOP_WORDS] or given
    if not wanted:
        return
    # The last part excludes nothing, but ranks higher what has the words side by side.
    yield (
        f"{' AND '.join(map(_phrase, wanted))} AND ({_phrase(' '.join(given))} OR {_phrase(wanted[0])})",
        True,
    )
    pieces = [piece for term in wanted for piece in _KANA_BETWEEN.split(term) if piece] or wanted
    begun = [_phrase(piece) + ("*" if len(piece) >= _SHORTEST_PREFIX else "") for piece in pieces]
    yield " AND ".join(begun), True
    pairs = ("".join(pair) for piece in pieces for pair in pairwise(_TOKEN.findall(piece)))
    yield " OR ".join((*begun, *map(_phrase, list(pairs)[:_MOST_TERMS]))), False


def concepts(question: str) -> Iterator[tuple[str, str]]:
    """For each word that a question asks about, an expression for it, and one for words of the same sense."""
    empty = STOP_WORDS | phrase_set("asking.empty")
    asked = (word for word in _TERM.findall(_folded(question)) if word not in empty)
    # Words that run together are asked for in pieces.
    pieces = (p for word in asked for p in ([word] if len(tokens(word)) == 1 else terms(word) or [word]))
    wanted = {
        stem(piece): piece for piece in pieces if piece not in empty and not _KANA_BETWEEN.fullmatch(piece)
    }
    initials = _initials(question)
    for word in list(wanted.values())[:_MOST_TERMS]:
        others = [_phrase(_folded(other)) for other in (*synonyms(word), *initials.get(word, ()))]
        begun = [f"{_phrase(stem(word))} *"] if len(stem(word)) >= _SHORTEST_ROOT else []
        yield _phrase(word), " OR ".join((*others, *begun))


def _initials(question: str) -> dict[str, list[str]]:
    """A note says `NDA` where a question says `non-disclosure agreement`."""
    found = defaultdict(list)
    given = [word for word in _TERM.findall(_folded(question))[:_MOST_TERMS] if word.isascii()]
    for run in zip(given, given[1:], given[2:], strict=False):
        short = "".join(word[0] for word in run)
        if STOP_WORDS.isdisjoint(run[:2]) and short not in STOP_WORDS and not is_everyday(short):
            for word in run:
                found[word].append(short)
    return found


def phrase(text: str) -> str:
    """An expression for these words, side by side."""
    return _phrase(_folded(text))


def _folded(text: str) -> str:
    return " ".join(words(_APOSTROPHE.sub(" ", text)))


def _phrase(term: str) -> str:
    return f'"{" ".join(_TOKEN.findall(term))}"'
