"""One file or folder of the inbox, read into its notes."""

from collections.abc import Mapping
from datetime import date

from wikifold.notes import limits
from wikifold.notes.markdown import read_markdown
from wikifold.notes.model import Source
from wikifold.notes.status import status_of
from wikifold.text import frontmatter
from wikifold.text.encoding import decode


def read_source(
    path: str, files: Mapping[str, bytes], *, fallback_date: date, date_order: str = ""
) -> Source:
    """`files` holds the source's files and any sidecars they have. Raises NoteError."""
    limits.check_size(path, files[path])
    text = decode(files[path], path).text
    limits.check_text(path, text)
    document = frontmatter.parse(text, path)
    notes = read_markdown(path, text, fallback_date=fallback_date, date_order=date_order)
    return Source(path, status_of(document), notes, {path: document.body})
