r"""The guard's words, which the `[guard...]` sections of each language's data file hold.

An entry lists cues, parted by a comma and a space. A cue is a regular expression that ignores case and
accents and matches whole words, so a stem ends in `\w*`. Within a cue:

- `<name>` stands for any cue of the entry `name` in the section `[guard]`;
- `one & other & !third` asks for two cues anywhere in the text, and for the absence of a third;
- `§` stands for the value that a rule has found;
- a cue is tried only on a text that has its key: the plain text that it begins with, or else one of the
  alternatives that it has `{between|braces}`. Most texts have none, so few cues are ever compiled.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache, reduce
from itertools import chain
from operator import or_
from pathlib import Path
from typing import NamedTuple

from wikifold.guard.view import Span, blank, plain_characters
from wikifold.language.vocabulary import languages, written
from wikifold.text.patterns import lazy, precompiled
from wikifold.text.prepared import shared

_PART = lazy(r"(?<!\?P)<([a-z_]+)>")
_BRACES = lazy(r"\{(?![\d,])([^{}]+)\}")
_PLAIN_START = lazy(r"(\\w\*)?[§^ ]*((?:[^\\(\[.{+<$?*](?![?*]|\{0))*)(.*)")
_WORD_END = lazy(
    r"$|[ :](?!\?)|\\b|\\W|\\\.(?![?*{])|<stop>|<end>|\(\?![^()]*\)(?:$|\\b)|\(\?:<stop>\| [^|]*\)$"
)
_PIECE = lazy(r"[a-z]+|[^a-z\s§]+")
_LETTERS = lazy(r"[a-z]+")
_EDGE = "(?!(?<=[a-z])[a-z])"
_MOST_WORDS = 200_000
_CODE = " ".join(str(Path(__file__).with_name(name).stat().st_mtime_ns) for name in ("cues.py", "view.py"))
"""Keys that were kept from an earlier run count only if the same code worked them out."""
_Fields = tuple[int, str, str, tuple[str, ...]]


@cache
def listed(entry: str, language: str = "") -> tuple[str, ...]:
    """An entry's cues in one language, or else in all of them."""
    if not language:
        return tuple(cue for code in languages() for cue in listed(entry, code))
    text = plain_characters(written(entry, language).strip())
    return tuple(text.replace("\n", " ").split(", ")) if text else ()


@cache
def compiled(pattern: str, language: str = "", flags: int = 0) -> re.Pattern[str]:
    """Compiled on first use. ASCII classes put a word boundary between kana and a digit."""

    def alternatives(part: re.Match[str]) -> str:
        return f"(?:{'|'.join(map(_without_braces, _part(part[1], language)))})"

    while _PART.search(pattern):
        pattern = _PART.sub(alternatives, pattern)
    return precompiled(pattern, re.ASCII | flags)


def _without_braces(cue: str) -> str:
    return _BRACES.sub(r"(?:\1)", cue)


def _part(name: str, language: str) -> tuple[str, ...]:
    return listed(f"guard.{name}", language) or listed(f"guard.{name}")


@cache
def keys_of(cue: str, language: str = "", ends_word: bool = True) -> list[tuple[str, str]]:
    """Any text that the cue matches has one of these words and phrases. A space marks a word's edge."""
    if _LETTERS.fullmatch(cue):  # Most cues are one plain word.
        return [(f" {cue} " if ends_word else f" {cue}", cue)]
    if "{" in cue and (braces := _BRACES.search(cue)):
        ends_word = ends_word and bool(_WORD_END.match(cue, braces.end()))
        return [key for option in braces[1].split("|") for key in keys_of(option, language, ends_word)]
    if cue[0] == "<" and (part := _PART.fullmatch(cue)):
        return [key for option in _part(part[1], language) for key in keys_of(option, language, ends_word)]
    inside, start, rest = ("", cue, "") if cue.isalpha() else _PLAIN_START.findall(cue)[0]
    word = max(_PIECE.findall(start), key=len, default="")
    if inside or not "a" <= word[:1] <= "z":
        return [(word, start)]
    is_whole = not start.endswith(word) or (_WORD_END.match(rest) if rest else ends_word)
    return [(f" {word} " if is_whole else f" {word}", start)]


class Index(dict[str, int]):
    """Finds the numbers filed under the keys that a text has. Words repeat, so each is looked at once.

    Numbers are given as the bits of one integer, which is the quickest kind of set to join.
    """

    def __init__(self, filed: Iterable[tuple[str, int]]) -> None:
        self._filed: dict[str, int] = defaultdict(int)
        for key, number in filed:
            self._filed[key] |= 1 << number
        self._always = self._filed.pop("", 0)
        self._by_opening: dict[str, list[str]] = defaultdict(list)
        for key in self._filed:
            self._by_opening[key[:4] if key[0] == " " else key[:2]].append(key)
        self._openings = frozenset(self._by_opening)

    def called_for(self, words: Iterable[str]) -> int:
        return reduce(or_, filter(None, map(self.__getitem__, words)), self._always)

    def __missing__(self, word: str) -> int:
        probe, openings = _spelling(word)
        found = 0
        for opening in self._openings & openings:
            for key in self._by_opening[opening]:
                if key in probe:
                    found |= self._filed[key]
        if len(self) > _MOST_WORDS:
            self.clear()
        self[word] = found
        return found


@lru_cache(maxsize=4096)
def numbers_in(bits: int) -> list[int]:
    """Lowest first."""
    numbers = []
    while bits:
        numbers.append((bits & -bits).bit_length() - 1)
        bits &= bits - 1
    return numbers


@lru_cache(maxsize=1 << 16)
def _spelling(word: str) -> tuple[str, frozenset[str]]:
    """The word with its runs of letters set apart, and how a key that is in it may begin."""
    runs = [f" {letters} " for letters in _LETTERS.findall(word)]
    starts = [letters[:size] for letters in runs for size in (2, 3, 4)]
    return word + "".join(runs), frozenset([*word, *map(str.__add__, word, word[1:]), *starts])


class _Cue(NamedTuple):
    rank: int
    text: str
    language: str
    others: tuple[str, ...]

    def is_in(self, text: str) -> bool:
        return _pattern(self.text, self.language).search(text) is not None and all(
            (_pattern(other.lstrip("!"), self.language).search(text) is None) == other.startswith("!")
            for other in self.others
        )


@cache
def _pattern(cue: str, language: str) -> re.Pattern[str]:
    return compiled(f"{_EDGE}{_without_braces(cue)}{_EDGE}", language, re.IGNORECASE)


def _spelled_out(entry: str, rank: int, language: str) -> Iterator[_Cue]:
    """`<part> & other` is a cue for each of the part's own, so that only the one at hand is compiled."""
    for text in listed(entry, language) if language else [entry]:
        first, *others = text.split(" & ")
        part = others and _PART.fullmatch(first)
        for option in _part(part[1], language) if part else [first]:
            yield _Cue(rank, option, language, tuple(others))


class Cues:
    """The cues of some entries, in every language. Texts are given as `View.cased` has them.

    In place of an entry's name there may be a cue that is made of parts, and so holds for any language.
    """

    def __init__(self, *entries: str) -> None:
        self._entries = entries

    @cached_property
    def keyed(self) -> list[tuple[str, str, _Fields]]:
        """Each key with its phrase and cue, in the order of the entries."""
        texts = [(entry, code, written(entry, code)) for entry in self._entries for code in languages()]
        parts = [
            text
            for sections in languages().values()
            for part in sections.get("guard", {}).items()
            for text in part
        ]
        return shared().get("\0".join((_CODE, *chain(*texts), *parts)), self._work_out_keys)

    def _work_out_keys(self) -> list[tuple[str, str, _Fields]]:
        return [
            (key, phrase, (cue.rank, cue.text, cue.language, cue.others))
            for rank, entry in enumerate(self._entries)
            for code in ([""] if "<" in entry else languages())
            for cue in _spelled_out(entry, rank, code)
            for key, phrase in keys_of(cue.text, code)
        ]

    @cached_property
    def _index(self) -> Index:
        return Index((key, number) for number, (key, _, _) in enumerate(self.keyed))

    def _tried_on(self, text: str) -> list[_Cue]:
        if not (called := self._index.called_for((lower := text.lower()).split())):
            return []
        keyed = map(self.keyed.__getitem__, numbers_in(called))
        return [_Cue._make(fields) for _, phrase, fields in keyed if phrase in lower]

    def entry_in(self, text: str) -> str:
        """The first of the entries that has a cue in `text`, or ""."""
        for cue in self._tried_on(text):
            if cue.is_in(text):
                return self._entries[cue.rank]
        return ""

    def are_in(self, text: str) -> bool:
        return self.entry_in(text) != ""

    def without(self, text: str, mark: str = "_") -> str:
        found = (_pattern(cue.text, cue.language).finditer(text) for cue in self._tried_on(text))
        return blank(text, [Span(*match.span(), "") for matches in found for match in matches], mark)
