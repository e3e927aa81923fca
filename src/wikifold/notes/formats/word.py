"""Word documents, through mammoth."""

import io
import re
import zipfile
from html import unescape

from wikifold.errors import NoteError
from wikifold.notes import limits
from wikifold.notes.formats import markup
from wikifold.notes.formats.common import document, needs_extra
from wikifold.notes.formats.timed_text import timed_transcript
from wikifold.notes.formats.word_unseen import as_seen
from wikifold.notes.stamps import stamp_among
from wikifold.text.frontmatter import set_fields

_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name='List Bullet'] => ul > li:fresh
p[style-name='List Number'] => ol > li:fresh
p[style-name^='Confidential'] => p.confidential:fresh
p.Confidential => p.confidential:fresh
r[style-name^='Confidential'] => span.confidential
"""
_OLD_OR_ENCRYPTED = b"\xd0\xcf\x11\xe0"


def convert(path: str, data: bytes) -> str:
    try:
        import mammoth
    except ImportError:
        raise needs_extra(path, "Word documents") from None
    if data.startswith(_OLD_OR_ENCRYPTED):
        problem = "the document has a password or is in Word's old format"
        raise NoteError(problem, "save it as .docx without a password", path=path)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile never unpacks more than an entry declares.
        if sum(entry.file_size for entry in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
            problem = f"it unpacks to more than {limits.MAX_UNPACKED_BYTES // limits.MEGABYTE} MB"
            raise NoteError(problem, limits.SPLIT_IT, path=path)
        stamp, seen = stamp_among(_margins(archive)), as_seen(archive)
    without_data = mammoth.images.img_element(lambda image: {})
    html = mammoth.convert_to_html(
        seen, style_map=_STYLES, convert_image=without_data, include_embedded_style_map=False
    ).value
    body = markup.to_markdown(markup.parse(path, html))
    if "<img" in html and not body.strip():
        raise NoteError("it holds only images, and text in images is not read", "add its text", path=path)
    return set_fields(timed_transcript(body) or document(body), stamp)


def _margins(archive: zipfile.ZipFile) -> list[str]:
    """Headers, footers, watermarks and sensitivity labels, none of which mammoth reads."""
    names = filter(
        re.compile(r"word/(?:header|footer)\d*\.xml|docProps/(?:custom|core)\.xml").match, archive.namelist()
    )
    xml = "\n".join(archive.read(name).decode(errors="replace") for name in names)
    texts = re.sub(
        r"<[^<>]*>", "", re.sub(r"</w:p>|<w:p?tab\b[^<>]*>|</(?:property|cp:\w+|dc:\w+)>", "\n", xml)
    )
    return [*unescape(texts).split("\n"), *re.findall(r'<v:textpath [^<>]*string="([^"]*)"', xml)]
