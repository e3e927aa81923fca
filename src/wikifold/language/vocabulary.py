"""The words of each language, read from `data/<code>.toml`.

An entry is a string of comma-separated phrases, named `section.key`. A language may leave any entry out.
"""

import re
from functools import cache
from pathlib import Path

_DATA = Path(__file__).with_name("data")
_NOTHING = "(?!)"
_STATEMENT = re.compile(
    r"""(?:#.*\n|\n)*+(?:\[(\w+)\]|(\w+) = (?:'''\n?((?:[^']++|'(?!''))*+)'''|"(\w*)"))\n"""
)


@cache
def languages() -> dict[str, dict[str, dict[str, str]]]:
    """Each language's sections, by its code."""
    return {file.stem: read_toml(file.read_text("utf-8")) for file in sorted(_DATA.glob("*.toml"))}


def read_toml(text: str) -> dict[str, dict[str, str]]:
    """Sections of literal strings are read here, since `tomllib` would add 25 ms to every run."""
    sections: dict[str, dict[str, str]] = {}
    section: dict[str, str] = {}
    at = 0
    while statement := _STATEMENT.match(text, at):
        name, key, literal, word = statement.groups()
        if name:
            section = sections.setdefault(name, {})
        else:
            section[key] = literal or word or ""
        at = statement.end()
    if text[at:].strip():
        import tomllib

        return tomllib.loads(text)
    return sections


def written(entry: str, language: str) -> str:
    """An entry as it stands, for one that is a template or a pattern instead of a list."""
    section, _, key = entry.partition(".")
    return languages().get(language, {}).get(section, {}).get(key, "")


@cache
def phrases(entry: str, language: str = "") -> tuple[str, ...]:
    """An entry's phrases in one language, or else in all of them."""
    text = ",".join(written(entry, code) for code in ([language] if language else languages()))
    listed = map(str.strip, " ".join(text.split()).split(","))
    return tuple(dict.fromkeys(filter(None, listed)))


@cache
def phrase_set(entry: str, language: str = "") -> frozenset[str]:
    return frozenset(phrases(entry, language))


@cache
def pairs(entry: str, language: str = "") -> dict[str, str]:
    """An entry whose phrases are `one = other`. A phrase on its own stands for itself."""
    parted = (phrase.partition(" = ") for phrase in phrases(entry, language))
    return {one: other or one for one, _, other in parted}


def any_phrase(entry: str) -> str:
    """A pattern for any of an entry's phrases, in all languages."""
    longest_first = sorted(phrases(entry), key=len, reverse=True)
    return f"(?:{'|'.join(map(re.escape, longest_first)) or _NOTHING})"


def patterns(entry: str) -> list[str]:
    """An entry that is a pattern, for each language that has it. Its line breaks mean nothing."""
    return [text.replace("\n", "") for code in languages() if (text := written(entry, code))]


def listed_patterns(entry: str, language: str = "") -> list[str]:
    """An entry that is several patterns, with a blank line between two."""
    texts = (written(entry, code) for code in ([language] if language else languages()))
    return [each.replace("\n", "") for text in texts for each in text.split("\n\n") if each]


def any_pattern(entry: str) -> str:
    return f"(?:{'|'.join(patterns(entry)) or _NOTHING})"
