"""Every format but Markdown is converted to Markdown, with what it says of itself as front matter."""

from functools import lru_cache
from importlib import import_module

from wikifold.errors import NoteError
from wikifold.notes.formats.common import printable
from wikifold.notes.grouping import CONVERTERS, IMAGES, READABLE, RECORDINGS, suffix

# Up to these sizes a library's worst case is still quick. Packed formats are never safe.
_UNCAPPED_BYTES = {"word": -1, "pdf": -1, "web_page": 20_000, "mail": 20_000, "restructured": 5_000}


@lru_cache(maxsize=8)  # The status flip needs the same text again.
def convert(path: str, data: bytes) -> str:
    converter = CONVERTERS[suffix(path)]
    if len(data) > _UNCAPPED_BYTES.get(converter, len(data)):
        from wikifold.notes.formats.capped import run_capped

        return run_capped(converter, path, data)
    return run_converter(converter, path, data)


def run_converter(converter: str, path: str, data: bytes) -> str:
    try:
        text: str = import_module(f"{__name__}.{converter}").convert(path, data)
    except RecursionError:
        raise NoteError("the document is nested too deeply", "save it as plain text", path=path) from None
    return printable(text)


def refuse_unreadable(path: str) -> None:
    ending = suffix(path)
    if ending in READABLE:
        return
    if ending in IMAGES:
        problem, fix = "this is an image, and text in images is not read", "add its text as a note"
    elif ending in RECORDINGS:
        problem, fix = "this is a recording", "add its transcript instead"
    elif ending == "zip":
        problem, fix = "this is an archive", "unpack it into the inbox"
    else:
        problem, fix = "this type of file is not read", "save it as Markdown, text, HTML, .docx or PDF"
    raise NoteError(problem, f"{fix}, or start its name with _ to leave it out", path=path)
