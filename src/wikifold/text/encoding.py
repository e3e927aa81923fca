"""Bytes to text and back, keeping the encoding a file was saved in."""

import codecs
import contextlib
import re
from dataclasses import field

from wikifold.errors import NoteError
from wikifold.frozen import frozen
from wikifold.text.patterns import lazy

# UTF-32 comes first: its little-endian mark starts with UTF-16's.
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_LEGACY = ["cp932", "gb18030", "big5", "cp949", "cp1251", "cp1250", "cp1252"]
_SAMPLE = 65_536
_ASCII = bytes(range(128))
_WESTERN = bytes([0x80, 0x84, 0x85, *range(0x91, 0x98), 0x99, 0x9C, *range(0xA0, 0x100)])
_NOT_CONTROL = bytes([*range(0x09, 0x0E), 0x1A, 0x1B, *range(0x20, 0x100)])
_LINE = lazy(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


@frozen
class Decoded:
    text: str
    """Without the byte order mark. Line endings are untouched."""
    codec: str = "utf-8"
    bom: bytes = b""
    odd_lines: dict[int, bytes] = field(default_factory=dict)
    """The bytes of each line, by index, that the codec would not write back the same."""

    @property
    def newline(self) -> str:
        return dominant_newline(self.text)

    def encode(self, text: str) -> bytes:
        """Save `text` the way this file was saved. A character the codec lacks becomes `&#NNN;`."""
        if not self.odd_lines:
            return self.bom + text.encode(self.codec, "xmlcharrefreplace")
        saved: dict[str, list[bytes]] = {}
        for index, line in reversed(list(enumerate(split_lines(self.text)))):
            saved.setdefault(line, []).append(self.odd_lines.get(index) or line.encode(self.codec))
        return self.bom + b"".join(
            saved[line].pop() if saved.get(line) else line.encode(self.codec, "xmlcharrefreplace")
            for line in split_lines(text)
        )


def split_lines(text: str) -> list[str]:
    """Lines with their endings. Unlike `str.splitlines`, breaks only where editors and Markdown do."""
    lines = text.splitlines(keepends=True)  # Many times as fast, and right if only `\n` ended them.
    is_plain = len(lines) == text.count("\n") + (not text.endswith("\n"))
    return lines if is_plain else _LINE.findall(text)


def dominant_newline(text: str) -> str:
    crlf = text.count("\r\n")
    counts = {"\n": text.count("\n") - crlf, "\r\n": crlf, "\r": text.count("\r") - crlf}
    return max(counts, key=counts.__getitem__)


def decode(data: bytes, path: str = "") -> Decoded:
    bom, codec = next(((bom, codec) for bom, codec in _BOMS if data.startswith(bom)), (b"", ""))
    data = data[len(bom) :]
    codec = codec or _unmarked_utf16(data) or "utf-8"
    try:
        decoded = Decoded(data.decode(codec), codec, bom)
    except UnicodeDecodeError:
        if codec != "utf-8" or b"\0" in data:
            raise _not_text(path) from None
        decoded = _decode_by_line(data, "utf-8" if bom else _guess_codec(data[:_SAMPLE]), bom)
    sample = decoded.text[:_SAMPLE]
    if "\0" in sample or len(sample.encode().translate(None, _NOT_CONTROL)) > len(sample) / 20:
        raise _not_text(path)
    return decoded


def _not_text(path: str) -> NoteError:
    return NoteError("this is binary data or damaged text", "save it as UTF-8 text", path=path)


def _unmarked_utf16(data: bytes) -> str:
    """Spaces and line breaks leave zero bytes on one side of each pair, in any script."""
    sample = data[:_SAMPLE]
    if b"\0" not in sample or len(data) % 2:
        return ""
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) < len(sample) / 50:
        return ""
    return "utf-16-le" if odd > even else "utf-16-be"


def _guess_codec(sample: bytes) -> str:
    """Statistical detection misjudges short notes, so the plain cases are settled first."""
    high = sample.translate(None, _ASCII)
    if len(sample.decode("utf-8", "ignore").encode().translate(None, _ASCII)) >= 0.75 * len(high):
        return "utf-8"
    in_runs = sum(map(len, re.findall(rb"[\xa1-\xff]{4,}", sample)))
    if len(high.translate(None, _WESTERN)) <= len(high) / 20 and in_runs < len(high) / 4:
        return "cp1252"
    for codec, telltale in (("cp932", "[ぁ-ヶ]"), ("euc_jp", "[ぁ-ヶ]"), ("gb2312", "[的是了在和，]")):
        with contextlib.suppress(UnicodeDecodeError):
            if re.search(telltale, codecs.getincrementaldecoder(codec)().decode(sample)):
                return codec.replace("gb2312", "gb18030")
    from charset_normalizer import from_bytes

    best = from_bytes(sample, cp_isolation=_LEGACY).best()
    return best.encoding if best else "cp1252"


def _decode_by_line(data: bytes, codec: str, bom: bytes) -> Decoded:
    """A line pasted in from another encoding is read on its own and keeps its bytes."""
    lines, odd_lines = [], {}
    for index, saved in enumerate(data.splitlines(keepends=True)):
        line = _decode_line(saved, codec)
        if line.encode(codec, "replace") != saved:
            odd_lines[index] = saved
        lines.append(line)
    return Decoded("".join(lines), codec, bom, odd_lines)


def _decode_line(saved: bytes, codec: str) -> str:
    # Western text is hardly ever valid UTF-8 by chance; double-byte text sometimes is.
    for candidate in ("utf-8", codec) if codec == "cp1252" else (codec, "utf-8", "cp1252"):
        with contextlib.suppress(UnicodeDecodeError):
            return saved.decode(candidate)
    return saved.decode("cp1252", "replace")
