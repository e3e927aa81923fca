"""Front matter that needs a real YAML parser, within limits. Slow to import, so imported late."""

import re
from collections.abc import Iterator
from typing import Any

import frontmatter
from frontmatter.default_handlers import YAMLHandler
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.events import AliasEvent, CollectionEndEvent, CollectionStartEvent

from wikifold.errors import NoteError

MAX_CHARACTERS = 100_000
MAX_DEPTH = 20
MAX_ALIASES = 100
MAX_VALUES = 20_000


class _LimitError(Exception):
    """Says which limit was passed."""


class _Handler(YAMLHandler):
    """Leaves every scalar a string: the default handler reads `No` as false and `10:30` as 630."""

    def load(self, fm: str, **kwargs: object) -> Any:
        _check_limits(fm)
        loaded = YAML(typ="base", pure=True).load(fm)
        if not isinstance(loaded, dict):
            raise YAMLError
        # Nested, because python-frontmatter reserves some top-level names.
        return {"fields": _expand(loaded, iter(range(MAX_VALUES)), 0)}

    def split(self, text: str) -> tuple[str, str]:
        return text.removeprefix("---\n").removesuffix("---"), ""


def load_block(block: str, path: str, lines_above: int) -> dict[str, object]:
    """The block's keys, lower-cased, with their values."""
    spaced = re.sub(r"(?m)^[ \t\xa0]+", lambda indent: indent[0].expandtabs(2).replace("\xa0", " "), block)
    line = lines_above + 1 + block[: len(block) - len(block.lstrip())].count("\n")
    try:
        metadata, _ = frontmatter.parse(f"---\n{spaced}---", handler=_Handler())
    except _LimitError as error:
        raise NoteError(f"the front matter {error}", "simplify it", path=path, line=line) from None
    except (YAMLError, ValueError, TypeError, AssertionError, OverflowError) as error:
        # The parser's own message quotes the note, so only its position is used.
        if mark := getattr(error, "context_mark", None) or getattr(error, "problem_mark", None):
            line = max(line, lines_above + 1 + min(mark.line, block.rstrip().count("\n")))
        fix = "write it as `key: value`, and close any quote or bracket"
        raise NoteError("the front matter is not valid YAML", fix, path=path, line=line) from None
    fields = metadata.get("fields")
    return {key.lower(): value for key, value in fields.items()} if isinstance(fields, dict) else {}


def _check_limits(block: str) -> None:
    if len(block) > MAX_CHARACTERS:
        raise _LimitError(f"is longer than {MAX_CHARACTERS:,} characters")
    depth = aliases = 0
    for event in YAML(typ="base", pure=True).parse(block):
        depth += isinstance(event, CollectionStartEvent) - isinstance(event, CollectionEndEvent)
        aliases += isinstance(event, AliasEvent)
        if depth > MAX_DEPTH:
            raise _LimitError(f"is nested more than {MAX_DEPTH} levels deep")
        if aliases > MAX_ALIASES:
            raise _LimitError(f"has more than {MAX_ALIASES} YAML aliases")


def _expand(value: object, budget: Iterator[int], depth: int) -> object:
    """A copy with aliases written out. A few of them can stand for billions of values."""
    if next(budget, None) is None or depth > MAX_DEPTH:
        raise _LimitError(f"has YAML aliases that expand past {MAX_VALUES:,} values or {MAX_DEPTH} levels")
    if isinstance(value, dict):
        return {str(key): _expand(item, budget, depth + 1) for key, item in value.items()}
    if isinstance(value, list):
        return [_expand(item, budget, depth + 1) for item in value]
    return "" if value is None else str(value)
