"""python-frontmatter and ruamel.yaml read the front matter, within limits. Imported late: they are slow."""

import re
from collections.abc import Iterator
from typing import Any

import frontmatter
from frontmatter.default_handlers import YAMLHandler
from ruamel.yaml import YAML, events
from ruamel.yaml.cyaml import CParser  # type: ignore[attr-defined]
from ruamel.yaml.error import YAMLError

from wikifold.errors import NoteError

MAX_CHARACTERS = 1_000_000
MAX_DEPTH = 20
MAX_ALIASES = 100
MAX_VALUES = 20_000


def load_fields(text: str, path: str, lines_above: int) -> dict[str, object]:
    """The front matter's keys, lower-cased, with their values."""
    return frontmatter.parse(text, handler=_Handler(path, lines_above))[0]


class _Handler(YAMLHandler):
    """Leaves every scalar a string: the default handler reads `No` as false and `10:30` as 630."""

    FM_BOUNDARY = re.compile(r"^---$", re.M)

    def __init__(self, path: str, lines_above: int) -> None:
        super().__init__()
        self._path, self._lines_above = path, lines_above

    def load(self, fm: str, **kwargs: object) -> Any:
        if len(fm) > MAX_CHARACTERS:
            raise self._error(f"is longer than {MAX_CHARACTERS:,} characters")
        try:
            return self._fields(iter(CParser(fm).get_event, None))
        except (YAMLError, ValueError):
            pass  # The C parser is twenty times as fast, but knows only YAML 1.1.
        try:
            return self._fields(iter(YAML(typ="base", pure=True).parse(fm)))
        except (YAMLError, ValueError, AssertionError, OverflowError) as error:
            # The parser's own message quotes the note, so only its position is used.
            mark = getattr(error, "context_mark", None) or getattr(error, "problem_mark", None)
            raise self._invalid(min(mark.line, fm.rstrip().count("\n")) if mark else 1) from None

    def _fields(self, stream: Iterator[Any]) -> object:
        self._anchors: dict[str, object] = {}
        self._aliases = self._copied = 0
        fields: object = {}
        for event in stream:
            if isinstance(event, events.MappingStartEvent):
                fields = self._value(event, stream, 0)
            elif isinstance(event, events.NodeEvent):
                raise self._invalid(event.start_mark.line)
        return fields

    def _value(self, event: Any, stream: Iterator[Any], depth: int) -> object:
        """Built from the parser's events, so that a limit stops the reading at once."""
        value: object
        if isinstance(event, events.ScalarEvent):
            value = "" if not event.style and event.value in ("~", "null") else event.value
        elif isinstance(event, events.AliasEvent):
            return self._alias(event, depth)
        elif depth >= MAX_DEPTH:
            raise self._error(f"is nested more than {MAX_DEPTH} levels deep", event.start_mark.line)
        elif isinstance(event, events.SequenceStartEvent):
            value = [item for inner in _children(stream) if (item := self._value(inner, stream, depth + 1))]
        else:
            value = self._mapping(stream, depth)
        if event.anchor:
            self._anchors[event.anchor] = value
        return value

    def _mapping(self, stream: Iterator[Any], depth: int) -> dict[str, object]:
        mapping: dict[str, object] = {}
        for event in _children(stream):
            key = str(self._value(event, stream, depth + 1))
            key = key if depth else key.lower()
            value = self._value(next(stream), stream, depth + 1)
            if value and mapping.get(key, "") not in ("", value):
                raise self._error("gives this key twice", event.start_mark.line, "keep one")
            mapping[key] = value or mapping.get(key, "")
        return mapping

    def _alias(self, event: Any, depth: int) -> object:
        if event.anchor not in self._anchors:
            raise self._invalid(event.start_mark.line)
        self._aliases += 1
        if self._aliases > MAX_ALIASES:
            raise self._error(f"has more than {MAX_ALIASES} YAML aliases")
        self._count(self._anchors[event.anchor], depth)
        return self._anchors[event.anchor]

    def _count(self, value: object, depth: int) -> None:
        """A few aliases can stand for billions of values."""
        self._copied += 1
        if self._copied > MAX_VALUES or depth > MAX_DEPTH:
            raise self._error(
                f"has YAML aliases that expand past {MAX_VALUES:,} values or {MAX_DEPTH} levels"
            )
        for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
            self._count(item, depth + 1)

    def _invalid(self, row: int) -> NoteError:
        return self._error(
            "is not valid YAML", row, "write it as `key: value`, and close any quote or bracket"
        )

    def _error(self, problem: str, row: int = 1, fix: str = "simplify it") -> NoteError:
        """`row` counts from the opening `---`."""
        return NoteError(f"the front matter {problem}", fix, path=self._path, line=self._lines_above + row)


def _children(stream: Iterator[Any]) -> Iterator[Any]:
    while not isinstance(event := next(stream), events.CollectionEndEvent):
        yield event
