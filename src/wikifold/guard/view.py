"""Text as a reader sees it, so that markup and look-alike characters hide nothing from the rules."""

import html
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from wikifold.text import plain
from wikifold.text.patterns import lazy

WITHHELD = plain.WITHHELD
BARRIER = "\ufffc"
"""Stands for `WITHHELD` in a view, where no rule can take it for a word."""

_GONE = "\0"
_REST = "\1"
# Each alternative opens with a plain character, which lets the engine skip ahead to it.
_DISGUISE = lazy(
    r"\[withheld\]|\*\**|``*|~~|\\(?=[!-/:-@\[-`])|_(?<![A-Za-z0-9_]_)_*|_(?<!__)_*+(?![A-Za-z0-9])"
    r"| (?<=  ) *"
    r"|</?(?:b|i|u|s|em|strong|span|code|mark|wbr)/?>|&#?\w{2,8};|%(?:20|24|2[Bb]|40)"
)
_VOICED_KANA = lazy(".[\u3099\u309a]")
_LOOK_ALIKES = dict.fromkeys("‐‑‒–−﹣", "-") | dict.fromkeys("’‘ʼ", "'") | {"〜": "~"}


class Span(NamedTuple):
    start: int
    end: int
    category: str


class _PlainCharacters(dict[int, str]):
    """A `str.translate` table that fills itself. One character gives one, so offsets hold."""

    def __missing__(self, code: int) -> str:
        char = chr(code)
        base = unicodedata.normalize("NFKD", char)
        wide = unicodedata.normalize("NFKC", char)
        if unicodedata.category(char) == "Cf" or "\u0300" <= char <= "\u036f" or "\ufe00" <= char <= "\ufe0f":
            plain = _GONE
        elif char.isdecimal():
            plain = str(int(char))
        elif char.isalpha() and base[0] < "\u0400" and all(map(unicodedata.combining, base[1:])):
            plain = base[0]
        else:
            plain = wide if len(wide) == 1 else char
        self[code] = _LOOK_ALIKES.get(plain, plain)
        return self[code]


_PLAIN = _PlainCharacters()


def plain_characters(text: str) -> str:
    return text if text.isascii() else text.translate(_PLAIN)


def _joined(spans: Iterable[Span]) -> list[Span]:
    joined: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if joined and span.start < joined[-1].end:
            joined[-1] = joined[-1]._replace(end=max(span.end, joined[-1].end))
        else:
            joined.append(span)
    return joined


def blank(text: str, spans: Iterable[Span], mark: str = WITHHELD) -> str:
    pieces, done = [], 0
    for start, end, _ in _joined(spans):
        pieces += [text[done:start], mark]
        done = end
    return "".join(pieces) + text[done:]


def _undisguise(match: re.Match[str]) -> str:
    found = match[0]
    if found == WITHHELD:
        plain = BARRIER
    elif found[-1] > "\x7f":
        plain = unicodedata.normalize("NFC", found)[:2]
    elif found[0] == "&":
        plain = html.unescape(found)
    else:
        plain = chr(int(found[1:], 16)) if found[0] == "%" else ""
    # `&#52;` is one character, so a span that ends on it must take in the rest.
    return plain.ljust(len(found), _REST if plain else _GONE)


class View:
    """`cased` and `lower` are the text without emphasis, escapes, accents, width or invisible characters."""

    def __init__(self, text: str) -> None:
        self._padded = _DISGUISE.sub(_undisguise, text).replace("\t", " ")
        if not self._padded.isascii():
            self._padded = _VOICED_KANA.sub(_undisguise, self._padded.translate(_PLAIN))
        self.cased = self._padded.replace(_GONE, "").replace(_REST, "")
        self.lower = self.cased.lower()

    def locate(self, spans: Iterable[Span]) -> list[Span]:
        """Spans of the view as sorted spans of the original text, with overlaps joined."""
        joined = _joined(spans)
        if not joined or len(self._padded) == len(self.cased):
            return joined
        places = [place for place, char in enumerate(self._padded) if char > _REST]
        return [Span(places[start], self._end(places[end - 1]), category) for start, end, category in joined]

    def _end(self, last: int) -> int:
        end = last + 1
        while self._padded[end : end + 1] == _REST:
            end += 1
        return end


view_of = lru_cache(maxsize=1 << 15)(View)
"""A passage is read for marks, for values and for judgement calls."""
