"""Stems and meanings of words, read once from `lexicon.txt`."""

import re
from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path

LONGEST_PHRASE = 3
_SILENT = frozenset({"free", "aux", "say"})
_ENDINGS = ("ations", "ation", "ments", "ment", "ions", "ion", "ings", "ing", "ed", "es", "ly", "s")


@lru_cache(maxsize=16384)
def stem(word: str) -> str:
    """Enough to join `migrate`, `migrated` and `migration`; it need not be a word."""
    if len(word) < 4 or not word.isalpha():
        return word
    word = re.sub(r"i(?:es|ed)$", "y", word).replace("isation", "ization")
    for ending in _ENDINGS:
        base = word.removesuffix(ending)
        if base != word and len(base) >= (4 if len(ending) > 3 else 3) and not word.endswith(("ss", "eed")):
            word = base
            break
    word = word.removesuffix("e") if len(word) > 3 else word
    word = word.removesuffix("at") if len(word) > 5 else word
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] else word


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
        self.function_words = {entry for label, entry in entries if label in ("free", "aux")}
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
        # Unstemmed, or `note` would be `not` and `evening` would be `even`.
        if word in self.function_words or word in ("not", "will", "willing", "likely", "hardly", "news"):
            return word
        key = stem(self.past.get(word, word))
        return {"not": "note", "us": "use", "used": "use", "using": "use", "going": "go"}.get(
            word if word in ("used", "using", "going") else key, key
        )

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
