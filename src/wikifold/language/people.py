"""Given names and honorifics."""

import csv
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from wikifold.language.letters import fold_text
from wikifold.language.vocabulary import any_pattern, phrase_set
from wikifold.text.patterns import lazy

TITLES = phrase_set("names.titles")
TRAILING_TITLES = phrase_set("names.trailing_titles")
ATTACHED_TITLE = lazy(f"{any_pattern('names.attached_titles')}$")


def without_honorific(name: str) -> str:
    """`Prof. Dr. Ann Lee MBE` is Ann Lee. `Dr Lee` keeps the title, which says that Lee is a surname."""
    words = name.split()
    while len(words) > 2 and _is_one_of(words[0], TITLES):
        del words[0]
    while len(words) > 2 and _is_one_of(words[-1], TRAILING_TITLES):
        del words[-1]
    name = " ".join(words)
    return name if name.isascii() else ATTACHED_TITLE.sub("", name).rstrip()


def is_given_name(word: str) -> bool:
    """Whether the word is known as one. Most of the world's given names are not, so a no proves nothing."""
    word = fold_text(word)
    return word in phrase_set("names.given") or word in _given_names()


def is_initials(word: str) -> bool:
    return len(word) <= 3 and word.isalpha() and word.isupper()


def has_known_surname(name: str) -> bool:
    """For Chinese, Japanese and Korean, where it comes first. One of a single letter starts many words."""
    surnames = phrase_set("names.surnames")
    return name[:2] in surnames or name[:3] in surnames or (name[:1] in surnames and len(name) <= 3)


def _is_one_of(word: str, titles: frozenset[str]) -> bool:
    bare = word.lower().rstrip(".")
    return bare in titles or not phrase_set("names.doubtful_titles").isdisjoint((word.lower(), bare))


@cache
def _given_names() -> dict[str, set[str]]:
    """Each English given name with its nicknames, and each nickname with its full forms."""
    # Importing the package takes 40 ms, a tenth of a whole fold; reading its table takes 3.
    package = find_spec("nicknames")
    assert package and package.origin
    linked: dict[str, set[str]] = {}
    with Path(package.origin).with_name("names.csv").open(encoding="utf-8", newline="") as table:
        for name, relationship, nickname in csv.reader(table):
            if relationship == "has_nickname":
                linked.setdefault(name, set()).add(nickname)
                linked.setdefault(nickname, set()).add(name)
    return linked


def other_forms(given_name: str) -> set[str]:
    return _given_names().get(given_name, set())
