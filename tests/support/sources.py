"""Small inputs in every format, and shortcuts for reading and flipping them."""

import io
import json
import zipfile
from datetime import UTC, date, datetime

from wikifold.notes import Note, Source, mark, read_source

TODAY = date(2026, 5, 4)
NOW = datetime(2026, 5, 4, 9, 30, tzinfo=UTC)


def encoded(files: dict[str, str | bytes]) -> dict[str, bytes]:
    return {path: data.encode() if isinstance(data, str) else data for path, data in files.items()}


def read(path: str, files: dict[str, bytes], today: date = TODAY) -> Source:
    return read_source(path, files, fallback_date=today)


def read_one(name: str, data: str | bytes) -> Note:
    (note,) = read(f"inbox/{name}", encoded({f"inbox/{name}": data})).notes
    return note


def folded(path: str, files: dict[str, bytes]) -> dict[str, bytes]:
    return files | mark(read(path, files), files, "processed", NOW)


def statements(note: Note) -> list[str]:
    return [passage.text for passage in note.passages if passage.role in ("text", "action", "quote")]


def spoken(note: Note) -> list[tuple[str, str]]:
    return [
        (passage.speaker, passage.text) for passage in note.passages if passage.role in ("text", "action")
    ]


def names(note: Note) -> list[str]:
    return [person.name for person in note.participants]


def chat_log(count: int) -> bytes:
    messages = ({"role": "user", "content": f"Kiln {number} is ready."} for number in range(1, count + 1))
    return "".join(json.dumps(message) + "\n" for message in messages).encode()


def docx(*paragraphs: tuple[str, str], padding: int = 0) -> bytes:
    """Each paragraph is a style's id and its words."""
    body = "".join(
        f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t>{words}</w:t></w:r></w:p>'
        for style, words in paragraphs
    )
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(
            "word/document.xml", f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'
        )
        with archive.open("padding", "w") as entry:
            for _ in range(padding):
                entry.write(bytes(1_000_000))
    return packed.getvalue()


def pdf(*pages: list[str], password: str = "") -> bytes:
    """Each page is its lines. A page without any is what a scan looks like to a reader of text."""
    from pypdf import PdfWriter
    from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

    def entries(**values: object) -> DictionaryObject:
        named = {key: NameObject(value) if isinstance(value, str) else value for key, value in values.items()}
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in named.items()})

    writer = PdfWriter()
    for lines in pages:
        page = writer.add_blank_page(600, 800)
        page.update(
            entries(Resources=entries(Font=entries(F=entries(Subtype="/Type1", BaseFont="/Helvetica"))))
        )
        stream = DecodedStreamObject()
        stream.set_data(
            f"BT /F 11 Tf 50 750 Td {' '.join(f'({line}) Tj 0 -14 Td' for line in lines)} ET".encode()
        )
        page.replace_contents(stream)
    if password:
        writer.encrypt(password)
    written = io.BytesIO()
    writer.write(written)
    return written.getvalue()
