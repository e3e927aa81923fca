import contextlib
import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.markdown import read, read_all
from wikifold.errors import NoteError
from wikifold.text.encoding import decode, split_lines
from wikifold.text.frontmatter import parse

PIECES = [
    *"\n\n\n\r\t :,;|()[]<>*_`#@-.\\\"'{}&、（\u3000\u2028",
    *[
        "---\n",
        "\n\n",
        "\n- ",
        "\n  - ",
        "\n## ",
        "\n> ",
        "\n|--|--|\n",
        "[x] ",
        "```",
        "<!--",
        "-->",
        "~~",
        "**",
    ],
    *["<table><tr><td>", "</table>", "Attendees", "Absent", "participants: ", "title: ", "date: ", "name: "],
    *[
        "Ana Voss",
        "Bo",
        "and",
        "参加者",
        "森川",
        "2026-03-04",
        "3/4/26",
        "10:30",
        "It is hot. ",
        "https://a.example",
    ],
]
NOTE = (
    "---\ntitle: Café sync\n---\n## Present\n- José Orr (Orvo)\n"
    "- Zoë Tarn\n\n## Notes\n- José: It is\n  hot.\n"
)


@settings(derandomize=True, deadline=None, max_examples=400, database=None)
@given(st.lists(st.sampled_from(PIECES), min_size=5, max_size=60).map("".join))
def test_any_text_is_read_or_refused_and_passages_point_at_their_lines(text):
    with contextlib.suppress(NoteError):
        for note in read_all(text):
            lines = split_lines(parse(text).body)
            assert note.title
            for index, passage in enumerate(note.passages):
                assert passage.id == index
                assert passage.raw in "".join(lines[passage.start - 1 : passage.end])


@pytest.mark.parametrize(
    "saved",
    [
        NOTE.encode("utf-16"),
        NOTE.replace("\n", "\r\n").encode("cp1252"),
        NOTE.replace("\n", "\r").encode("utf-8-sig"),
        unicodedata.normalize("NFD", NOTE).encode(),
        NOTE.replace(" ", "\xa0").encode(),
        ("\n\n" + NOTE.replace("title", "Title")).encode(),
    ],
)
def test_a_note_reads_the_same_however_it_was_saved(saved):
    def words(note):
        return replace(note, passages=tuple(replace(passage, raw="") for passage in note.passages))

    assert words(read(decode(saved).text)) == words(read(NOTE))


def test_nesting_past_the_limit_is_refused_rather_than_dropped():
    with pytest.raises(NoteError, match="nested too deeply"):
        read("> " * 200 + "Hot.")
