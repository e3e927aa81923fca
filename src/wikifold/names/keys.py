"""Keys: two names with one key are certainly the same name."""

from functools import lru_cache

from wikifold.config.kinds import ENTITIES, PEOPLE
from wikifold.language.letters import fold_text
from wikifold.language.people import ATTACHED_TITLE, TITLES, TRAILING_TITLES
from wikifold.language.vocabulary import pairs
from wikifold.names.legal import split_legal_form
from wikifold.names.words import is_unspaced, words
from wikifold.text.patterns import lazy

FORM_MARK = "|"
"""Stands between an organisation's name and its legal form in a key."""

GENERATIONS = frozenset(pairs("names.generations").values())

_NUMBER_GAP = lazy(r"(?<=\d) (?=\d)")


@lru_cache(maxsize=8192)
def name_key(name: str, kind: str) -> str:
    """A slug and its name have one key. A person's handle keeps its `@`."""
    if kind == PEOPLE:
        parts = person_words(name)
        key = "".join(parts)
        if not is_unspaced(key):
            key = " ".join(parts)
        if key and name.lstrip().startswith(("@", "＠")):
            key = "@" + key
    elif kind == ENTITIES:
        parts, form = organisation_words(name)
        key = _squeeze(parts) + FORM_MARK + form if form else _squeeze(parts)
    else:
        key = _squeeze(words(name))
    return key or fold_text(name).strip()


def person_words(name: str) -> list[str]:
    """The words of a person's name, without honorifics."""
    parts = words(name)
    while len(parts) > 1 and parts[0] in TITLES:
        del parts[0]
    if len(parts) > 2:
        parts[-1] = pairs("names.generations").get(parts[-1], parts[-1])
        if parts[-2:] == ["ph", "d"]:
            del parts[-2:]
    # A bare "San" ends Vietnamese and Burmese names, so it needs its hyphen and a capital before it.
    polite = name.endswith("-san") and not name.islower()
    if len(parts) > 1 and (polite or parts[-1] in TRAILING_TITLES):
        del parts[-1]
    if not name.isascii():
        parts = ATTACHED_TITLE.sub("", " ".join(parts)).split()
    return parts


def organisation_words(name: str) -> tuple[list[str], str]:
    """The words of an organisation's name without a leading "The", and its legal form."""
    parts, form = split_legal_form(words(name))
    return (parts[1:] if len(parts) > 1 and parts[0] == "the" else parts), form


def _squeeze(parts: list[str]) -> str:
    """`Open AI` is `OpenAI`, but `1.2` is not `12`."""
    text = "".join(parts)
    return text if text.isalpha() else _NUMBER_GAP.sub(".", " ".join(parts)).replace(" ", "")
