import json
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.sources import NOW, folded, read, read_one
from wikifold.errors import NoteError
from wikifold.notes import mark, peek_status, status_path

seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)

SAMPLES = {
    "txt": "Kiln review\n\nPresent: Zoé Voss, Bo Lind\n\nZoé moved the kiln to the café.\n",
    "rst": "Kiln review\n===========\n\nZoé moved the kiln to the café.\n",
    "vtt": "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Zoé Voss>I moved the kiln to the café.\n",
    "srt": "1\n00:00:01,000 --> 00:00:02,000\nZoé Voss: I moved the kiln to the café.\n",
    "eml": "From: Bo Lind <bo@example.org>\nSubject: Kiln\n\nZoé moved the kiln to the café.\n",
    "html": "<h1>Kiln review</h1>\n<p>Zoé moved the kiln to the café.</p>\n",
    "jsonl": '{"role": "user", "name": "Zoé Voss", "content": "I moved the kiln to the café."}\n',
}
VARIANTS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "non-breaking": lambda text: (
        text.replace("the kiln", "the\xa0kiln").replace(" Voss", "\xa0Voss").encode()
    ),
    "blank lines": lambda text: f"\n\n{text}\n\n".encode(),
}
FRAGMENTS = [
    *(
        "\n",
        "\n\n",
        "\r",
        "\t",
        " ",
        ":",
        "|",
        "> ",
        "- ",
        "---\n",
        "```",
        "# ",
        "**",
        "<",
        "<![",
        "&#0;",
        "窯。",
    ),
    *("WEBVTT\n", "00:01.000 --> 00:02.000\n", "<v Ada>", "Ada  0:03\n", "00:01:02\tBo:\t", "<table><td>"),
    *("From: ", "Date: ", "=?x?b?", "Content-Type: multipart/mixed; boundary=", ".. note::", "===\n", "<h1>"),
]
KEYS = [
    "role",
    "content",
    "text",
    "type",
    "name",
    "messages",
    "ts",
    "user",
    "timestamp",
    "attendees",
    "summary",
]

noise = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=6), max_size=20).map("".join)
json_values = st.recursive(
    st.none() | st.floats() | st.sampled_from(["user", "message", "<@U1>", "\ud800"]) | noise,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=4),
    max_leaves=8,
)


def check_read_or_refused(path: str, data: bytes) -> None:
    try:
        source = read(path, {path: data})
    except NoteError as refusal:
        assert refusal.path.startswith(path)
        return
    line_count = source.texts[path].count("\n") + 1
    assert all(1 <= p.start <= p.end <= line_count for note in source.notes for p in note.passages)
    again = read(path, folded(path, {path: data}))
    assert again.status == "processed"
    assert [(n.unit, n.digest) for n in again.notes] == [(n.unit, n.digest) for n in source.notes]


@pytest.mark.parametrize("ending", SAMPLES)
@seeded
@given(text=noise, junk=st.binary(max_size=3), cut=st.integers(0, 90))
def test_any_text_is_read_or_refused(ending, text, junk, cut):
    sample = SAMPLES[ending]
    check_read_or_refused(f"inbox/a.{ending}", (sample[:cut] + text).encode() + junk + sample[cut:].encode())


@seeded
@given(value=json_values, content=json_values)
def test_any_json_is_read_or_refused(value, content):
    for whole in (
        value,
        [{"role": "user", "content": content}, value],
        [{"ts": "1", "text": content}, value],
    ):
        check_read_or_refused("inbox/a.json", json.dumps(whole).encode())


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("ending", SAMPLES)
def test_how_a_file_was_saved_changes_nothing(ending, variant):
    clean = read_one(f"a.{ending}", SAMPLES[ending])
    note = read_one(f"a.{ending}", VARIANTS[variant](SAMPLES[ending]))
    assert [(p.speaker, p.text) for p in note.passages] == [(p.speaker, p.text) for p in clean.passages]
    assert (note.title, note.participants, note.digest) == (clean.title, clean.participants, clean.digest)


@pytest.mark.parametrize("ending", SAMPLES)
def test_a_flip_changes_no_note_and_a_second_one_no_byte(ending):
    path = f"inbox/a.{ending}"
    files = {path: SAMPLES[ending].encode()}
    done = folded(path, files)
    assert read(path, done).notes == read(path, files).notes
    assert folded(path, done) == done
    assert peek_status(done[status_path(path)]) == "processed"


@seeded
@given(
    lines=st.lists(
        st.sampled_from(["# why", "", "Mood:   'odd'  # é", "list: [a,  b]", "x:\n  - 1"]), unique=True
    ),
    body=st.text("aé #-:\n\r", max_size=40),
    newline=st.sampled_from(["\n", "\r\n"]),
    codec=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    status=st.sampled_from(["draft", "processed"]),
)
def test_a_flip_leaves_all_other_bytes_alone(lines, body, newline, codec, status):
    def saved(*status_lines: str) -> bytes:
        head = [
            "---",
            "title: a",
            "date: 2026-04-20",
            "source_type: article",
            *lines,
            *status_lines,
            "---",
            "",
        ]
        return ("\n".join(head).replace("\n", newline) + body).encode(codec)

    files = {"inbox/a.md": saved("status: pending", "processed_at: x", "processed_by: x")}
    stamp = ["processed_at: 2026-05-04T09:30:00+00:00", "processed_by: knowledge-extract"]
    expected = saved(
        f"status: {status}", *(stamp if status == "processed" else ["processed_at: x", "processed_by: x"])
    )
    assert mark(read("inbox/a.md", files), files, status, NOW) == {"inbox/a.md": expected}


@pytest.mark.parametrize(
    "opening",
    [
        "Call with Ada Voss (Norvik) + her colleague Bo Lind. Ines and me.",
        "Norvik w/ Marcus",
        "Thu, 08 Oct 26 · Ada Voss, Bo Lind",
    ],
)
def test_a_note_reads_the_same_once_its_roster_is_written_back(opening):
    path = "inbox/2026-10-08 Norvik call.md"
    files = {path: f"{opening}\n\nBo will send the floor plan.\n".encode()}
    (before,), (after,) = (read(path, each).notes for each in (files, folded(path, files)))
    assert before.participants and b"participants:" in folded(path, files)[path]
    assert after.passages == before.passages
