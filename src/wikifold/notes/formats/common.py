"""What the converters share."""

import re
import unicodedata
from collections.abc import Mapping
from importlib import import_module

from wikifold.errors import NoteError
from wikifold.notes import limits
from wikifold.text.encoding import decode
from wikifold.text.frontmatter import set_fields
from wikifold.text.patterns import lazy

_COLOUR_CODE = lazy(r"\x1b\[[\d;]*m")


def run_converter(converter: str, path: str, data: bytes) -> str:
    try:
        text: str = import_module(f"{__package__}.{converter}").convert(path, data)
    except RecursionError:
        raise NoteError("the document is nested too deeply", "save it as plain text", path=path) from None
    return printable(text)


def read_text(path: str, data: bytes, *, any_line_length: bool = False) -> str:
    text = decode(data, path).text.replace("\r\n", "\n").replace("\r", "\n")
    limits.check_text(path, text, any_line_length=any_line_length)
    return unicodedata.normalize("NFC", _COLOUR_CODE.sub("", text)).replace("\xa0", " ")


def document(body: str, fields: Mapping[str, object] | None = None) -> str:
    """Always with a block, so that a body that opens with a rule is not taken for one."""
    given = {key: value for key, value in (fields or {}).items() if value}
    return set_fields("---\n---\n", given) + (body.strip("\n") + "\n" if body.strip() else "")


def escape(words: str) -> str:
    """Keeps `<Draft>` and `<!--` from being read as HTML, which would hide what follows."""
    return re.sub(r"<(?=[A-Za-z/!?])(?!https?:|mailto:|[^\s<>@]{1,64}@)", r"\\<", words)


def needs_extra(path: str, kind: str) -> NoteError:
    fix = 'install it with `pip install ".[documents]"` in the wikifold checkout'
    return NoteError(f"reading {kind} needs the `documents` extra", fix, path=path)


def printable(text: str) -> str:
    """Escapes in HTML, JSON and PDF can spell what no text file may hold."""
    return unicodedata.normalize(
        "NFC", re.sub(r"[\x00-\x08\x0b-\x1f\xa0\ud800-\udfff]", " ", _COLOUR_CODE.sub("", text))
    )
