"""The text layer of a PDF, through pypdf."""

import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from wikifold.errors import NoteError
from wikifold.notes import limits
from wikifold.notes.formats.common import document, needs_extra
from wikifold.notes.formats.plain_text import as_markdown
from wikifold.notes.formats.timed_text import timed_transcript
from wikifold.notes.stamps import stamp_among
from wikifold.text.frontmatter import set_fields

if TYPE_CHECKING:
    import pypdf

_PAGE_NUMBER = re.compile(r"(?i)(?:page )?[-– ]*\d{1,4}[-– ]*(?:(?:of|/) ?\d+)?")


def convert(path: str, data: bytes) -> str:
    pages, properties = _read(path, data)
    blank = sum(not page.strip() for page in pages)
    if blank == len(pages):
        raise NoteError("this PDF is a scan: it has no text to read", "run it through OCR first", path=path)
    text = "\n".join(_without_margins([page.strip().splitlines() for page in pages if page.strip()]))
    text = re.sub("[ﬀ-ﬆ]", lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)
    warning = f"{blank} of {len(pages)} pages have no text, and text in scans is not read"
    fields: dict[str, object] = {"attributes": {"warning": warning}} if blank else {}
    stamp = stamp_among([*properties, *_margins([page.strip().splitlines() for page in pages])])
    return set_fields(timed_transcript(text) or document(as_markdown(text), fields), stamp)


def _margins(pages: list[list[str]]) -> list[str]:
    """Each page's outermost lines, and those near its edges that another page repeats."""
    pages = [[line for line in lines if not _PAGE_NUMBER.fullmatch(line.strip())] for lines in pages]
    edges = [{re.sub(r"\d+", "1", line) for line in (*lines[:3], *lines[-3:])} for lines in pages]
    running = [line for line, count in Counter(line for each in edges for line in each).items() if count > 1]
    outermost = [line for lines in pages for line in (*lines[:1], *lines[-1:])]
    # `4. Confidential` heads a section, wherever the page breaks.
    return [line for line in (*outermost, *running) if not re.match(r"\s*\d\d?[.)] ", line)]


def _read(path: str, data: bytes) -> tuple[list[str], list[str]]:
    """The text of each page, and the document's properties."""
    try:
        import pypdf
    except ImportError:
        raise needs_extra(path, "PDF") from None
    try:
        reader = pypdf.PdfReader(io.BytesIO(data))
        if len(reader.pages) > limits.MAX_PDF_PAGES:
            raise NoteError(f"it has more than {limits.MAX_PDF_PAGES:,} pages", limits.SPLIT_IT, path=path)
        properties = [str(value) for value in (reader.metadata or {}).values()]
        properties += [words for page in reader.pages for words in _annotations(page)]
        return [page.extract_text() for page in reader.pages], properties
    except (pypdf.errors.FileNotDecryptedError, pypdf.errors.DependencyError):
        raise NoteError("this PDF is encrypted", "save a copy without a password", path=path) from None


def _annotations(page: "pypdf.PageObject") -> Iterator[str]:
    """Stamps and comments. Their place among the words is not known, so a mark is for the whole file."""
    for annotation in (each.get_object() for each in page.annotations or ()):
        if isinstance(annotation, dict):
            # The words under a redaction that was never applied are still there.
            yield "confidential" * (annotation.get("/Subtype") == "/Redact")
            yield re.sub(r"^/(?:SB)?|(?<=[a-z])(?=[A-Z])", " ", str(annotation.get("/Name", "")))
            yield str(annotation.get("/Contents", ""))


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
