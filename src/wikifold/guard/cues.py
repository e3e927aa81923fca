r"""The guard's words, which the `[guard...]` sections of each language's data file hold.

An entry lists cues, parted by a comma and a space. A cue is a regular expression that ignores case and
accents and matches whole words, so a stem ends in `\w*`. Within a cue:

- `<name>` stands for any cue of the entry `name` in the section `[guard]`;
- `§` stands for the value that a rule has found;
- a cue is tried only on a text that has its key: the plain text that it begins with, or else one of the
  alternatives that it has `{between|braces}`. Most texts have none, so few cues are ever compiled.
"""

import re
from collections.abc import Iterable
from functools import cache, cached_property
from typing import Generic, NamedTuple, TypeVar

from wikifold.guard.view import Span, blank, plain_characters
from wikifold.language.vocabulary import languages, written

T = TypeVar("T")

_PART = re.compile(r"(?<!\?P)<([a-z_]+)>")
_BRACES = re.compile(r"\{(?![\d,])([^{}]+)\}")
_PLAIN_START = re.compile(r"(\\w\*)?[§^ ]*((?:[^\\(\[.{+<$?*](?![?*]|\{0))*)")
_PIECE = re.compile(r"[a-z]+|[^a-z\s§]+")
_LETTERS = re.compile(r"[a-z]+")
_EDGE = "(?!(?<=[a-z])[a-z])"
_MOST_WORDS = 200_000


@cache
def listed(entry: str, language: str = "") -> tuple[str, ...]:
    """An entry's cues in one language, or else in all of them."""
    if not language:
        return tuple(cue for code in languages() for cue in listed(entry, code))
    return tuple(filter(None, re.split(r",\s+", plain_characters(written(entry, language).strip()))))


@cache
def compiled(pattern: str, language: str = "", flags: int = 0) -> re.Pattern[str]:
    """Compiled on first use. ASCII classes put a word boundary between kana and a digit."""

    def alternatives(part: re.Match[str]) -> str:
        return f"(?:{'|'.join(map(_without_braces, _part(part[1], language)))})"

    while _PART.search(pattern):
        pattern = _PART.sub(alternatives, pattern)
    return re.compile(pattern, re.ASCII | flags)


def _without_braces(cue: str) -> str:
    return _BRACES.sub(r"(?:\1)", cue)


def _part(name: str, language: str) -> tuple[str, ...]:
    return listed(f"guard.{name}", language) or listed(f"guard.{name}")


def keys_of(cue: str, language: str = "") -> list[str]:
    """Any text that the cue matches has one of these. A leading space ties one to the start of a word."""
    if braces := _BRACES.search(cue):
        return [key for option in braces[1].split("|") for key in keys_of(option, language)]
    if part := _PART.fullmatch(cue):
        return [key for option in _part(part[1], language) for key in keys_of(option, language)]
    inside, start = _PLAIN_START.findall(cue)[0]
    word = max(_PIECE.findall(start), key=len, default="")
    return [f" {word}" if "a" <= word[:1] <= "z" and not inside else word]


class Index(dict[str, tuple[T, ...]], Generic[T]):
    """Finds what is filed under the keys that a text has. Words repeat, so each is looked at once."""

    def __init__(self, filed: Iterable[tuple[str, T]]) -> None:
        self._filed: dict[str, list[T]] = {}
        for key, item in filed:
            self._filed.setdefault(key, []).append(item)
        self._anywhere: dict[str, list[str]] = {}
        for key in self._filed:
            self._anywhere.setdefault(key[:1], []).append(key)

    def called_for(self, lower: str) -> set[T]:
        return set(self._filed.get("", ())).union(*filter(None, map(self.__getitem__, lower.split())))

    def __missing__(self, word: str) -> tuple[T, ...]:
        keys = [key for char in self._anywhere.keys() & word for key in self._anywhere[char] if key in word]
        for letters in _LETTERS.findall(word):
            keys += [f" {letters[:size]}" for size in range(1, min(len(letters), 30) + 1)]
        if len(self) > _MOST_WORDS:
            self.clear()
        found = self[word] = tuple(item for key in self._filed.keys() & keys for item in self._filed[key])
        return found


class _Cue(NamedTuple):
    rank: int
    text: str
    language: str


@cache
def _pattern(cue: _Cue) -> re.Pattern[str]:
    return compiled(f"{_EDGE}{_without_braces(cue.text)}{_EDGE}", cue.language, re.IGNORECASE)


class Cues:
    """The cues of some entries, in every language. Texts are given as `View.cased` has them.

    In place of an entry's name there may be a cue that is made of parts, and so holds for any language.
    """

    def __init__(self, *entries: str) -> None:
        self._entries = entries

    @cached_property
    def keyed(self) -> list[tuple[str, _Cue]]:
        return [
            (key, _Cue(rank, text, code))
            for rank, entry in enumerate(self._entries)
            for code in ([""] if "<" in entry else languages())
            for text in (listed(entry, code) if code else [entry])
            for key in keys_of(text, code)
        ]

    @cached_property
    def _index(self) -> Index[_Cue]:
        return Index(self.keyed)

    def entry_in(self, text: str) -> str:
        """The first of the entries that has a cue in `text`, or ""."""
        for cue in sorted(self._index.called_for(text.lower())):
            if _pattern(cue).search(text):
                return self._entries[cue.rank]
        return ""

    def are_in(self, text: str) -> bool:
        return bool(self.entry_in(text))

    def without(self, text: str, mark: str = "_") -> str:
        cues = self._index.called_for(text.lower())
        spans = [Span(*match.span(), "") for cue in cues for match in _pattern(cue).finditer(text)]
        return blank(text, spans, mark)
