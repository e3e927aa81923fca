"""Meanings of words, read once from `lexicon.txt` and `synonyms.txt`."""

from collections import defaultdict
from functools import cache
from pathlib import Path

from wikifold.language.stems import stem
from wikifold.language.vocabulary import phrases

LONGEST_PHRASE = 4
_UNSTEMMED = {"not", "or", "pas"}
_SILENT = frozenset({"free", "light", "aux", "say"})


class Lexicon:
    def __init__(self, text: str) -> None:
        entries = _entries(text)
        verbs = [entry.split() for label, entry in entries if label == "past"]
        self.past = {form: base for base, *forms in verbs for form in forms}
        self.function_words = {entry for label, entry in entries if label in ("free", "aux")} | _UNSTEMMED
        self.meanings: dict[str, set[str]] = defaultdict(set)
        """What a word or phrase asserts in a claim, by its key."""
        self.backs: dict[str, set[str]] = defaultdict(set)
        """What it can stand as evidence for."""
        self.optional: set[str] = set()
        for label, entry in entries:
            if label != "past":
                self._add(label, entry)
        self.phrase_starts = {key.partition(" ")[0] for key in self.backs if " " in key}
        self.unspaced = {key for key in self.backs if key[0] >= "\u3040"}
        """Japanese and Chinese entries, which no spaces set apart in a text."""

    def key(self, word: str) -> str:
        if word in self.function_words:
            return word
        key = stem(self.past.get(word, word))
        if key.endswith(("ment", "ion")):  # `documented` has lost one ending, `document` another.
            key = stem(key)
        # Or `noted` would be `not`, `four` would be `for`, and `passed` a French negation.
        return f"{key}-" if key in self.function_words else key

    def _add(self, label: str, entry: str) -> None:
        key = " ".join(self.key(word) for word in entry.lstrip("~").split())
        self.backs[key].add(label)
        if not entry.startswith("~"):
            self.meanings[key].add(label)
        if label in _SILENT and not entry.startswith("~"):
            self.optional.add(key)


@cache
def lexicon() -> Lexicon:
    return Lexicon(_read("lexicon.txt") + _read("synonyms.txt"))


@cache
def hedge_stems() -> tuple[str, ...]:
    """A text without any of these has no hedge, which spares most folds the whole lexicon."""
    entries = _entries(_read("lexicon.txt"))
    return tuple(entry.removesuffix("e") for label, entry in entries if label == "maybe" and entry[0] != "~")


def synonyms(word: str) -> list[str]:
    """Other forms of a word, and words of the same sense. Only entries that begin like it are stemmed."""
    forms = [word, *(form for verb in _verbs() if word in verb or stem(word) == verb[0] for form in verb)]
    stems, starts = set(map(stem, forms)), tuple(form[:3] for form in forms)
    entries = _senses()
    senses = {label for label, entry in entries if entry.startswith(starts) and stem(entry) in stems}
    alike = (entry for label, entry in entries if label in senses)
    return [other for other in dict.fromkeys((*forms, *alike)) if other != word]


@cache
def _verbs() -> list[list[str]]:
    return [entry.split() for label, entry in _entries(_read("lexicon.txt")) if label == "past"]


@cache
def _senses() -> list[tuple[str, str]]:
    """Those for questions may be looser than those that check a line."""
    loose = [(group, word) for group in phrases("asking.alike") for word in group.split()]
    return [(label, entry.lstrip("~")) for label, entry in _entries(_read("synonyms.txt"))] + loose


def _read(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _entries(text: str) -> list[tuple[str, str]]:
    lines = (line.partition(": ") for line in text.splitlines() if line[:1] != "#")
    return [(label, entry.strip()) for label, _, rest in lines for entry in rest.split(",") if entry]
