"""Every format but Markdown is converted to Markdown, with what it says of itself as front matter."""

import math
from functools import lru_cache
from typing import NamedTuple


class Format(NamedTuple):
    suffixes: tuple[str, ...]
    capped_from: float = math.inf
    """From this many bytes a library's worst case is slow, so the file is read in a process of its own."""


FORMATS = {
    "plain_text": Format(("", "txt", "text")),
    "subtitles": Format(("vtt", "srt")),
    "web_page": Format(("html", "htm", "xhtml"), capped_from=20_000),
    "restructured": Format(("rst",), capped_from=5_000),
    "mail": Format(("eml",), capped_from=20_000),
    "word": Format(("docx",), capped_from=0),
    "pdf": Format(("pdf",), capped_from=0),
}
"""Each key is a module of this package with a function `convert(path, data) -> str`."""


@lru_cache(maxsize=8)  # The status flip needs the same text again.
def convert(path: str, suffix: str, data: bytes) -> str:
    converter = next(name for name, known in FORMATS.items() if suffix in known.suffixes)
    if len(data) >= FORMATS[converter].capped_from:
        from wikifold.notes.formats.capped import run_capped

        return run_capped(converter, path, data)
    from wikifold.notes.formats.common import run_converter

    return run_converter(converter, path, data)
