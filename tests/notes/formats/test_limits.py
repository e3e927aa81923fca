import pytest

from support.sources import docx, pdf, read_one
from wikifold.errors import NoteError
from wikifold.notes import limits


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.pdf", lambda: bytes(limits.MAX_FILE_BYTES + 1), "larger than 50 MB"),
        ("a.md", lambda: "word\n" * (limits.MAX_TEXT_CHARS // 5 + 1), "text is longer"),
        ("a.txt", lambda: "one\n" + "a" * (limits.MAX_LINE_CHARS + 1), "a.txt:2: a line is longer"),
        ("a.json", lambda: "[" * 65 + "]" * 65, "nested more than 64"),
        ("a.json", lambda: "[" * 100_000, "nested more than 64"),
        ("a.html", lambda: "<div>" * 2_000 + "words", "nested more than 200"),
        ("a.docx", lambda: docx(padding=201), "unpacks to more than 200 MB"),
        ("a.pdf", lambda: pdf(*[[]] * (limits.MAX_PDF_PAGES + 1)), "more than 1,000 pages"),
    ],
)
def test_past_a_limit(name, make, cause):
    with pytest.raises(NoteError, match=cause):
        read_one(name, make())


def test_a_reader_is_stopped_at_the_time_limit(monkeypatch):
    monkeypatch.setattr(limits, "READER_SECONDS", 0)
    with pytest.raises(NoteError, match="took more than"):
        read_one("slow.docx", docx(("Normal", "The kiln is ready.")))


@pytest.mark.skipif("sys.platform != 'linux'", reason="only Linux enforces the cap on memory")
def test_a_reader_is_stopped_at_the_memory_limit(monkeypatch):
    monkeypatch.setattr(limits, "READER_BYTES", 100 * limits.MEGABYTE)
    with pytest.raises(NoteError, match="100 MB of memory"):
        read_one("heavy.docx", docx(*[("Normal", "a")] * 200_000))
