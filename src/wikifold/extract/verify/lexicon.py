"""Meanings of words, read once from `lexicon.txt`."""

from collections import defaultdict
from functools import cache
from pathlib import Path

from wikifold.extract.builtin.words import stem

LONGEST_PHRASE = 4
_SILENT = frozenset({"free", "aux", "say"})


class Lexicon:
    def __init__(self, text: str) -> None:
        entries = [
            (label, entry.strip())
            for label, _, rest in (line.partition(": ") for line in text.splitlines() if line[:1] != "#")
            for entry in rest.split(",")
            if entry
        ]
        verbs = [entry.split() for label, entry in entries if label == "past"]
        self.past = {form: base for base, *forms in verbs for form in forms}
        self.function_words = {entry for label, entry in entries if label in ("free", "aux")} | {"not", "or"}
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
        # Or `noted` would be `not`, and `four` would be `for`.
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
    return Lexicon(Path(__file__).with_name("lexicon.txt").read_text(encoding="utf-8"))
