"""YAML front matter: found, repaired for the parser, and changed line by line."""

import json
import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from wikifold.errors import NoteError
from wikifold.frozen import frozen
from wikifold.text.encoding import dominant_newline, split_lines
from wikifold.text.patterns import lazy
from wikifold.text.plain import WIKILINK

_OPENER = lazy(r"\ufeff?\s*?^\ufeff?---[ \t\xa0]*(?:\r\n|\r|\n)|\s*\r---[ \t]*\r(?!\n)", re.M)
_CLOSER = lazy(r"(?<=[\r\n])(?:---+|\.\.\.)[ \t\xa0]*(?:\r\n|\r|\n|\Z)")
_KEY = lazy(r"""\s*(["']?)([\w$][\w$ ./()?-]{0,60}?)\1[ \t]*[:：](?!//)\s*""")
_FAMILIAR_KEY = lazy(
    r"(?:^|\r)\s*(?:[a-z_][a-z_-]*|(?i:title|date|status|source_type|tags|name|aliases))[ \t]*:(?:\s|$)", re.M
)
_ITEM = lazy(r"\s*-\s+(?!-\s|[^\"'(\[]*:(?:\s|$))")
# `key: words` or `- words`, with nothing in the words that YAML gives a meaning to.
_ORDINARY = lazy(r"(?:\w+:| *-)(?: +\w[\w .,/()'@+-]*)?\r?\n")
_UNPRINTABLE = lazy(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]")
_BARE_LIST = lazy(r"\[((?:[^\[\]{}\"'#:&*]|:(?=\S))*)\](\s+#.*)?$")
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


@frozen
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
    from wikifold.text.yaml_block import load_fields

    start, end, body_at = span
    lines_above = len(split_lines(text[:start]))
    lines = split_lines(text[start:end])
    fields = load_fields(f"---\n{_repaired(lines)}---\n", path, lines_above)
    return Document(fields, text[body_at:], lines_above + len(lines) + 1)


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


def without_fields(text: str, keys: Collection[str]) -> str:
    start, end, _ = _locate(text, "") or (0, 0, 0)
    lines = split_lines(text[start:end])
    for entry in reversed(_entries(lines)):
        if entry.key in keys:
            del lines[entry.start : entry.end]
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


def _repaired(lines: list[str]) -> str:
    """The block as the YAML that its author meant. Each line keeps its number."""
    repaired = [line.rstrip("\r\n") for line in lines]
    for entry in () if all(map(_ORDINARY.fullmatch, lines)) else _entries(lines):
        if not entry.key:
            continue
        first = repaired[entry.start]
        key, written = first[: entry.value_at].strip()[:-1].rstrip(), first[entry.value_at :].strip()
        if entry.end == entry.start + 1:
            written = _as_yaml(written, entry.key)
        repaired[entry.start] = f"{key}: {written}"
        below = range(entry.start + 1, entry.end)
        for index in below:
            repaired[index] = re.sub(r"^\s+", lambda gap: " " * len(gap[0].expandtabs(2)), repaired[index])
            if written[:1] in ("", "#") and (item := _ITEM.match(repaired[index])):
                repaired[index] = item[0].rstrip() + " " + _as_yaml(item.string[item.end() :], entry.key)
    return _UNPRINTABLE.sub(" ", "".join(f"{line.rstrip() and line}\n" for line in repaired))


def _as_yaml(written: str, key: str) -> str:
    """Quotes what was typed as plain words: `Kilns: a history`, `[[Ana]]`, `[@ana, @bo]`."""
    if listed := _BARE_LIST.match(written):
        return f"[{', '.join(scalar(item.strip()) for item in listed[1].split(','))}]"
    if _YAML_SYNTAX.match(written):
        return written
    value = written[: _comment_at(written, key)].rstrip()
    return value if value in ("~", "null") else scalar(value)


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
