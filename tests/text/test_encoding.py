import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wikifold.errors import NoteError
from wikifold.text.encoding import decode, split_lines

WESTERN, JAPANESE = "José’s café – über 5 €\r\n", "森川さんが窯の修理を報告した。\n"


@pytest.mark.parametrize(
    ("text", "codec"),
    [
        *((WESTERN, codec) for codec in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")),
        *((JAPANESE, codec) for codec in ("cp932", "euc_jp", "utf-16", "utf-16-le", "utf-32")),
        ("Zoë\n", "cp1252"),
        ("参加者：森川、浜野\n", "cp932"),
        ("我们在会议上讨论了窑的修理。\n", "gb2312"),
        ("Мы обсудили ремонт печи и решили заказать новые детали.\n", "cp1251"),
    ],
)
def test_text_is_read_and_saved_as_it_was(text, codec):
    decoded = decode(text.encode(codec))
    assert decoded.text == text
    assert decoded.encode(text + "more") == (text + "more").encode(codec)


def test_lines_in_two_encodings_keep_their_bytes():
    data = "café\n".encode() + "café\n".encode("cp1252")
    decoded = decode(data)
    assert decoded.text == "café\ncafé\n"
    assert decoded.encode("top\n" + decoded.text) == b"top\n" + data


def test_a_character_that_the_codec_lacks():
    assert decode("é".encode("cp1252")).encode("é森") == b"\xe9&#26862;"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_the_dominant_line_ending(newline):
    assert decode(f"a{newline}b{newline}c\n".encode()).newline == newline


def test_binary_data_is_refused():
    with pytest.raises(NoteError, match=r"a\.md: this is binary"):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1", "a.md")


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(st.lists(st.integers(9, 255), max_size=60).map(bytes))
def test_whatever_is_read_is_saved_byte_for_byte(data):
    with contextlib.suppress(NoteError):
        decoded = decode(data)
        assert decoded.encode(decoded.text) == data


@pytest.mark.parametrize(
    "lines",
    [[], ["a\n", "b"], ["a\r\n", "\n"], ["a\r", "b\n"], ["a\x0cb\u2028c\n", "d\x85"], ["a\x0c\n", "\r"]],
)
def test_only_line_feeds_and_returns_end_a_line(lines):
    assert split_lines("".join(lines)) == lines
