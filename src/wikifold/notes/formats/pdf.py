"""The text layer of a PDF, through pypdf."""

import io
import re
import unicodedata
from collections import Counter

from wikifold.errors import NoteError
from wikifold.notes import limits
from wikifold.notes.formats.common import document, needs_extra
from wikifold.notes.formats.plain_text import as_markdown
from wikifold.notes.formats.timed_text import timed_transcript
from wikifold.notes.stamps import stamp_among
from wikifold.text.frontmatter import set_fields

_PAGE_NUMBER = re.compile(r"(?i)(?:page )?[-– ]*\d{1,4}[-– ]*(?:(?:of|/) ?\d+)?")


def convert(path: str, data: bytes) -> str:
    pages = _page_texts(path, data)
    blank = sum(not page.strip() for page in pages)
    if blank == len(pages):
        raise NoteError("this PDF is a scan: it has no text to read", "run it through OCR first", path=path)
    text = "\n".join(_without_margins([page.strip().splitlines() for page in pages if page.strip()]))
    text = re.sub("[ﬀ-ﬆ]", lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)
    warning = f"{blank} of {len(pages)} pages have no text, and text in scans is not read"
    fields: dict[str, object] = {"attributes": {"warning": warning}} if blank else {}
    lines = pages[0].strip().splitlines()
    return set_fields(
        timed_transcript(text) or document(as_markdown(text), fields), stamp_among([*lines[:1], *lines[-2:]])
    )


def _page_texts(path: str, data: bytes) -> list[str]:
    try:
        import pypdf
    except ImportError:
        raise needs_extra(path, "PDF") from None
    try:
        reader = pypdf.PdfReader(io.BytesIO(data))
        if len(reader.pages) > limits.MAX_PDF_PAGES:
            raise NoteError(f"it has more than {limits.MAX_PDF_PAGES:,} pages", limits.SPLIT_IT, path=path)
        return [page.extract_text() for page in reader.pages]
    except (pypdf.errors.FileNotDecryptedError, pypdf.errors.DependencyError):
        raise NoteError("this PDF is encrypted", "save a copy without a password", path=path) from None


def _without_margins(pages: list[list[str]]) -> list[str]:
    """Page numbers go, and a running header or footer stays on the first page only."""
    edges = Counter(edge for lines in pages for edge in {lines[0], lines[-1]})
    kept = []
    for number, lines in enumerate(pages):
        for index, line in enumerate(lines):
            repeated = number > 0 and edges[line] > max(1, len(pages) / 2)
            if index not in (0, len(lines) - 1) or not (repeated or _PAGE_NUMBER.fullmatch(line.strip())):
                kept.append(line)
    return kept
