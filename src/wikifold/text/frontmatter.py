"""YAML front matter, read as its author meant it and changed line by line."""

import json
import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from wikifold.errors import NoteError
from wikifold.text.encoding import dominant_newline, split_lines
from wikifold.text.patterns import lazy
from wikifold.text.plain import WIKILINK

_OPENER = lazy(r"\ufeff?\s*?^\ufeff?---[ \t\xa0]*(?:\r\n|\r|\n)|\s*\r---[ \t]*\r(?!\n)", re.M)
_CLOSER = lazy(r"(?<=[\r\n])(?:---+|\.\.\.)[ \t\xa0]*(?:\r\n|\r|\n|\Z)")
_KEY = lazy(r"""\s*(["']?)([\w$][\w$ ./()?-]{0,60}?)\1[ \t]*[:：](?!//)\s*""")
_FAMILIAR_KEY = lazy(
    r"(?:^|\r)\s*(?:[a-z_][a-z_-]*|(?i:title|date|status|source_type|tags|name|aliases))[ \t]*:(?:\s|$)", re.M
)
_ITEM = lazy(r"\s*-(?:\s+|$)")
_QUOTED = lazy(r"""(?:"([^"\\]*)"|'((?:[^']|'')*)')(\s+#.*)?$""")
# Valid or not, these were meant as YAML. Anything else after a key is taken as typed.
_YAML_SYNTAX = lazy(
    r"[|>][+\d-]*\s*(?:#.*)?$|&[\w-]+(?:\s|$)|\*[\w-]+\s*(?:#.*)?$|!!|\{(?!\{)"
    r"""|\[(?!\[[^\[\]]*\]\](?!\]))(?![^\[\]"']*\]\s*[^\s#\]])"""
    r"""|"(?!(?:[^"\\]|\\.)*+"\s*[^\s#])|'(?!(?:[^']|'')*+'\s*[^\s#])"""
)
# Where `#12` or `#topic` is part of the value rather than a comment.
_HASH_IS_TEXT = ("title", "tags")
_NEEDS_QUOTES = lazy(
    r"""^[\s\-?:,\[\]{}#&*!|>'"%@`=<~]|[\s:]$|:\s|\s#|^[-+.]?[\d_.:eE+]*$|^0[xob]\w+$"""
    r"|^(?i:y|n|yes|no|true|false|on|off|null|\.inf|\.nan)$"
)


@dataclass(frozen=True)
class Document:
    fields: dict[str, object]
    """Keys are lower-cased. Values are strings, lists and mappings; an empty one is ""."""
    body: str
    body_line: int
    """How many lines stand before the body."""

    def string(self, *keys: str) -> str:
        """The first value under the first of `keys` that has one."""
        values = self.strings(*keys)
        return values[0] if values else ""

    def strings(self, *keys: str) -> tuple[str, ...]:
        """The values under the first of `keys` that has any, without wikilink brackets."""
        for key in keys:
            if self.fields.get(key) and (values := tuple(filter(None, _flatten(self.fields[key])))):
                return values
        return ()


@dataclass
class _Entry:
    """One top-level key and the lines of the block that it covers."""

    key: str
    value_at: int
    start: int
    end: int


def parse(text: str, path: str = "") -> Document:
    span = _locate(text, path)
    if span is None:
        return Document({}, text, 0)
    start, end, body_at = span
    lines_above = len(split_lines(text[:start]))
    lines = split_lines(text[start:end])
    return Document(_read_block(lines, path, lines_above), text[body_at:], lines_above + len(lines) + 1)


def set_fields(text: str, fields: Mapping[str, object]) -> str:
    """Set keys in place, or at the end of the block. Every other line stays as it is."""
    newline = dominant_newline(text)
    span = _locate(text, "")
    if span is None:
        block = "".join(f"{key}:{_render(value, '', newline)}{newline}" for key, value in fields.items())
        return f"---{newline}{block}---{newline}{text}" if fields else text
    start, end, _ = span
    lines = split_lines(text[start:end])
    for key, value in fields.items():
        _set_field(lines, key, value, newline)
    return text[:start] + "".join(lines) + text[end:]


def scalar(value: str) -> str:
    """`value` as YAML, quoted only when some reader would take it for something else."""
    if value.isprintable() and not _NEEDS_QUOTES.search(value):
        return value
    quoted = json.dumps(value, ensure_ascii=False)
    return "".join(char if char.isprintable() else f"\\U{ord(char):08x}" for char in quoted)


def _locate(text: str, path: str) -> tuple[int, int, int] | None:
    """Where the block's lines start and end, and where the body starts."""
    opener = _OPENER.match(text)
    if not opener:
        return None
    closer = _CLOSER.search(text, opener.end())
    block = text[opener.end() : closer.start() if closer else None]
    if closer and _is_front_matter(block):
        return opener.end(), closer.start(), closer.end()
    if not closer and _FAMILIAR_KEY.match(re.sub(r"\A(?:\s*#.*)*", "", block[:500])):
        line = len(split_lines(opener[0]))
        raise NoteError("the front matter is never closed", "end it with a line of ---", path=path, line=line)
    return None


def _is_front_matter(block: str) -> bool:
    """A note may also open with a horizontal rule and have another further down."""
    lines = block[:20_000].splitlines()
    if not block.strip():
        return True
    content = [line for line in lines if line.strip() and not line.lstrip().startswith("#")]
    if lines[0].strip() and (_FAMILIAR_KEY.match(lines[0]) or re.search(r"(?m)^(status|title|date):", block)):
        return True
    if not content or not _KEY.match(content[0]):
        return False
    keys_only = all(_KEY.match(line) or line[0] in " \t-" for line in content)
    return keys_only and bool(lines[0].strip() or _FAMILIAR_KEY.match(content[0]))


def _entries(lines: list[str]) -> list[_Entry]:
    entries: list[_Entry] = []
    indent = 0
    for index, line in enumerate(lines):
        content = line.lstrip()
        if not content or content[0] == "#":
            continue
        depth = len(line) - len(content)
        if not entries:
            indent = depth
        if depth <= indent and (key := _KEY.match(line.rstrip("\r\n"))):
            entries.append(_Entry(key[2].lower(), key.end(), index, index + 1))
        elif entries and (depth > indent or content[0] in "-]}"):
            entries[-1].end = index + 1
        else:
            entries.append(_Entry("", 0, index, index + 1))
    return entries


def _read_block(lines: list[str], path: str, lines_above: int) -> dict[str, object]:
    """Plain entries are read here, quickly and leniently. YAML gets the rest, on their own line numbers."""
    fields: dict[str, object] = {}
    rest: dict[int, str] = {}
    for entry in _entries(lines):
        value = _plain_entry(entry, lines)
        if value is None:
            rest |= {index: lines[index] for index in range(entry.start, entry.end)}
            fields.setdefault(entry.key, "")
        elif value and fields.get(entry.key, "") not in ("", value):
            line = lines_above + entry.start + 1
            raise NoteError("the front matter gives this key twice", "keep one", path=path, line=line)
        else:
            fields[entry.key] = value or fields.get(entry.key, "")
    if rest:
        from wikifold.text.yaml_block import load_block

        block = "".join(rest.get(index, "").rstrip("\r\n") + "\n" for index in range(len(lines)))
        fields |= load_block(block, path, lines_above)
        fields.pop("", None)
    return fields


def _plain_entry(entry: _Entry, lines: list[str]) -> str | list[str] | None:
    if not entry.key:
        return None
    head = _plain_value(lines[entry.start][entry.value_at :], entry.key)
    if entry.end == entry.start + 1:
        return head
    if head != "":
        return None
    items = []
    for line in lines[entry.start + 1 : entry.end]:
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        marker = _ITEM.match(line)
        written = line[marker.end() :].strip() if marker else ""
        item = _plain_value(written, entry.key)
        if not marker or not isinstance(item, str) or re.match(r"-\s|[^\"'(\[]*:(\s|$)", written):
            return None
        items.append(item)
    return list(filter(None, items)) or ""


def _plain_value(written: str, key: str) -> str | list[str] | None:
    """None when it takes a YAML parser."""
    written = written.strip()
    if quoted := _QUOTED.match(written):
        return quoted[1] or (quoted[2] or "").replace("''", "'")
    if written.startswith("[") and (flow := re.match(r"\[([^\[\]{}\"'#:&*]*)\](\s+#.*)?$", written)):
        return [item.strip() for item in flow[1].split(",") if item.strip()]
    if _YAML_SYNTAX.match(written):
        return None
    value = written[: _comment_at(written, key)].rstrip() if "#" in written else written
    return "" if value in ("~", "null") else value


def _comment_at(written: str, key: str) -> int:
    comment = re.search(r"(?<!\S)#(?!\S)" if key in _HASH_IS_TEXT else r"(?<!\S)#", written)
    return comment.start() if comment else len(written)


def _flatten(value: object) -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from _flatten(item)
    elif isinstance(value, str):
        bare = WIKILINK.sub(r"\1", value) if "[[" in value else value
        yield unicodedata.normalize("NFC", bare).replace("\xa0", " ").strip()


def _set_field(lines: list[str], key: str, value: object, newline: str) -> None:
    entries = _entries(lines)
    indent = re.split(r"\S", lines[entries[0].start])[0] if entries else ""
    matches = [entry for entry in entries if entry.key == key.lower()]
    if not matches:
        lines.append(f"{indent}{key}:{_render(value, indent, newline)}{newline}")
    for entry in reversed(matches):
        line = lines[entry.start].rstrip("\r\n")
        ending = lines[entry.start][len(line) :]
        head, old = line[: entry.value_at].rstrip(), line[entry.value_at :]
        if quoted := _QUOTED.match(old):
            comment = quoted[3] or ""
        else:
            kept = len(old) if old[:1] in ('"', "[") else _comment_at(old, entry.key)
            comment = line[len(line[: entry.value_at + kept].rstrip()) :] if old[kept:] else ""
        first, *more = split_lines(_render(value, indent, ending) + ending)
        if comment[:1] == "#":
            comment = " " + comment
        lines[entry.start : entry.end] = [head + first.rstrip("\r\n") + comment + ending, *more]


def _render(value: object, indent: str, newline: str) -> str:
    """What follows a key's colon."""
    inner = indent + "  "
    if isinstance(value, Mapping):
        pairs = (f"{newline}{inner}{scalar(str(k))}:{_render(v, inner, newline)}" for k, v in value.items())
        return "".join(pairs) or " {}"
    if isinstance(value, list | tuple):
        return "".join(f"{newline}{inner}-{_render_item(item, inner, newline)}" for item in value) or " []"
    if isinstance(value, bool):
        return " true" if value else " false"
    return f" {value}" if isinstance(value, int | float) else f" {scalar(str(value))}"


def _render_item(item: object, indent: str, newline: str) -> str:
    return " " + _render(item, indent, newline).lstrip()
