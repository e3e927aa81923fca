"""How much input is too much. `docs/inputs.md` states each figure."""

from wikifold.errors import NoteError

MEGABYTE = 1_000_000

MAX_FILE_BYTES = 50 * MEGABYTE
MAX_UNPACKED_BYTES = 200 * MEGABYTE
MAX_TEXT_CHARS = 10_000_000
MAX_LINE_CHARS = 1_000_000
MAX_JSON_DEPTH = 64
MAX_HTML_DEPTH = 200
MAX_PDF_PAGES = 1_000
READER_SECONDS = 60
READER_BYTES = 1_000 * MEGABYTE

SPLIT_IT = "split it into smaller notes"


def check_size(path: str, data: bytes) -> None:
    if len(data) > MAX_FILE_BYTES:
        raise NoteError(f"the file is larger than {MAX_FILE_BYTES // MEGABYTE} MB", SPLIT_IT, path=path)


def check_text(path: str, text: str, *, any_line_length: bool = False) -> None:
    if len(text) > MAX_TEXT_CHARS:
        raise NoteError(f"the text is longer than {MAX_TEXT_CHARS:,} characters", SPLIT_IT, path=path)
    if any_line_length or len(text) <= MAX_LINE_CHARS:
        return
    for number, line in enumerate(text.splitlines(), 1):
        if len(line) > MAX_LINE_CHARS:
            problem = f"a line is longer than {MAX_LINE_CHARS:,} characters"
            raise NoteError(problem, "break it up, or remove embedded data", path=path, line=number)
