"""JSON and JSON Lines, loaded within the limits."""

import json
from collections.abc import Iterator

from wikifold.errors import NoteError
from wikifold.language.words import is_unspaced
from wikifold.notes import limits
from wikifold.notes.formats.common import printable, read_text
from wikifold.notes.grouping import suffix

Record = dict[str, object]


def load(path: str, data: bytes) -> object:
    """JSON Lines become a list, also in a file named `.json`."""
    text = read_text(path, data, any_line_length=True)
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    one_a_line = len(lines) != 1 and all(line[0] == "{" and line.rstrip()[-1] == "}" for _, line in lines)
    if one_a_line or (suffix(path) != "json" and lines[0][1].strip() not in ("[", "{")):
        return [_parse(path, line, number) for number, line in lines]
    return _parse(path, text, 1)


def records(value: object) -> list[Record]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def string(record: object, *keys: str) -> str:
    """The first of `keys` that holds words."""
    values = (record.get(key) for key in keys) if isinstance(record, dict) else ()
    return next(
        (printable(value).strip() for value in values if isinstance(value, str) and value.strip()), ""
    )


def prose_in(value: object) -> Iterator[str]:
    """Each string of a sentence's length, at any depth."""
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from prose_in(item)
    elif isinstance(value, str) and (value.count(" ") >= 4 or (len(value) >= 15 and is_unspaced(value))):
        yield value


def _parse(path: str, text: str, first_line: int) -> object:
    too_deep = NoteError(
        f"the JSON is nested more than {limits.MAX_JSON_DEPTH} deep", "flatten it", path=path
    )
    try:
        value = json.loads(text, strict=False, parse_int=float)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise NoteError(
            "this is not valid JSON", "repair it or export it again", path=path, line=line
        ) from None
    except RecursionError:
        raise too_deep from None
    level = [value]
    for _ in range(limits.MAX_JSON_DEPTH + 1):
        if not (nested := [item for item in level if isinstance(item, dict | list)]):
            return value
        level = [child for item in nested for child in (item.values() if isinstance(item, dict) else item)]
    raise too_deep
