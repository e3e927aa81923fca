"""The words of each language, read from `data/<code>.toml`.

An entry is a string of comma-separated phrases, named `section.key`. A language may leave any entry out.
"""

import tomllib
from functools import cache
from pathlib import Path

_DATA = Path(__file__).with_name("data")


@cache
def languages() -> dict[str, dict[str, dict[str, str]]]:
    """Each language's sections, by its code."""
    return {file.stem: tomllib.loads(file.read_text("utf-8")) for file in sorted(_DATA.glob("*.toml"))}


def written(entry: str, language: str) -> str:
    """An entry as it stands, for one that is a template or a pattern instead of a list."""
    section, _, key = entry.partition(".")
    return languages().get(language, {}).get(section, {}).get(key, "")


@cache
def phrases(entry: str, language: str = "") -> tuple[str, ...]:
    """An entry's phrases in one language, or else in all of them."""
    lists = (written(entry, code).split(",") for code in ([language] if language else languages()))
    return tuple(dict.fromkeys(" ".join(words) for listed in lists for p in listed if (words := p.split())))


@cache
def phrase_set(entry: str, language: str = "") -> frozenset[str]:
    return frozenset(phrases(entry, language))
