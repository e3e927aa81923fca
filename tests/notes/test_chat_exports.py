"""Chats as messengers copy and export them, and transcripts as JSON."""

import json

import pytest

from support.sources import encoded, names, read, read_one, spoken

KILN, CLAY = "We moved the gas kiln.", "The clay arrives on Friday."
BOTH = [("Anna Voss", KILN), ("Peter Tarn", CLAY)]


@pytest.mark.parametrize("name", ["kilns.md", "kilns.txt"])
@pytest.mark.parametrize(
    "label",
    ["{}  10:0{}", "{}  9:4{} AM", "{}\n  9:4{} AM", "{} — Today at 9:4{} AM", "[4/20 10:0{1} AM] {0}"],
)
def test_to_post_in_a_chat_is_not_to_attend(name, label):
    note = read_one(
        name, "\n".join(f"{label.format(who, n)}\n{said}\n" for n, (who, said) in enumerate(BOTH, 1))
    )
    assert (spoken(note), note.title, note.was_attended) == (BOTH, "Kilns", False)


@pytest.mark.parametrize(("top", "time"), [("", "0:0"), ("Present: Anna Voss, Peter Tarn\n\n", "10:0")])
def test_a_recording_or_a_roster_shows_a_meeting(top, time):
    turns = "".join(f"{who}  {time}{n}\n{said}\n\n" for n, (who, said) in enumerate(BOTH, 1))
    assert read_one("kilns.md", top + turns).was_attended


@pytest.mark.parametrize(
    ("sent", "furniture"),
    [("[{}/04/2026, 10:02:11] ", "Anna Voss: \u200eimage omitted"), ("4/{}/26, 9:02\u202fAM - ", "Bo left")],
)
def test_each_day_of_a_whatsapp_export_has_its_own_date(sent, furniture):
    rows = [
        (20, f"Anna Voss: {KILN}"),
        (20, furniture),
        (22, f"~\u202fPeter Tarn: {CLAY}"),
        (22, "Bo Ek: Good."),
    ]
    text = "".join(f"{sent.format(day)}{words}\n" for day, words in rows)
    first, second = read("inbox/chat.txt", encoded({"inbox/chat.txt": text})).notes
    assert (str(first.date), str(second.date)) == ("2026-04-20", "2026-04-22")
    assert spoken(first) + spoken(second) == [*BOTH, ("Bo Ek", "Good.")]


@pytest.mark.parametrize(
    ("key", "message"),
    [
        (
            "messages",
            {
                "from": "Anna Voss",
                "date": "2026-04-20T10:00",
                "text": ["We moved the ", {"text": "gas kiln."}],
            },
        ),
        (
            "messages",
            {"author": {"name": "av", "nickname": "Anna Voss"}, "timestamp": "2026-04-20", "content": KILN},
        ),
        (
            "messages",
            {"creator": {"name": "Anna Voss"}, "created_date": "Monday, April 20, 2026", "text": KILN},
        ),
        ("messages", {"sender_name": "Anna Voss", "timestamp_ms": 1776679200000, "content": KILN}),
        (
            "value",
            {
                "from": {"user": {"displayName": "Anna Voss"}},
                "createdDateTime": "2026-04-20T10:00:00Z",
                "body": {"content": f"<p>{KILN}</p>"},
            },
        ),
    ],
)
def test_a_messenger_export_keeps_its_senders_and_dates(key, message):
    note = read_one("chat.json", json.dumps({key: [message]}))
    assert (spoken(note), str(note.date)) == (BOTH[:1], "2026-04-20")


def test_a_transcript_as_json_keeps_its_speakers():
    sentences = [{"speaker_name": who, "text": said} for who, said in BOTH]
    note = read_one("call.json", json.dumps({"title": "Kilns", "sentences": sentences}))
    assert (spoken(note), names(note)) == (BOTH, ["Anna Voss", "Peter Tarn"])


@pytest.mark.parametrize("badge", ["👩‍💻", "🇸🇪", "⭐"])
def test_a_speaker_with_an_emoji_keeps_their_words(badge):
    note = read_one("call.md", f"Anna Voss: {KILN}\nPeter Tarn {badge}: {CLAY}\n")
    assert spoken(note) == BOTH


@pytest.mark.parametrize(
    ("name", "turn"),
    [
        ("call.txt", "0:0{n} - {who} (Orvo)\n  {said}\n"),
        ("call.md", "0:0{n} | {who}\n{said}\n"),
        ("call.txt", "{who} | 00:0{n}\n{said}"),
        ("call.vtt", '{n} "{who}" (1234)\n00:00:0{n}.000 --> 00:00:09.000\n{said}\n'),
        ("call.srt", "{n}\n00:00:0{n},000 --> 00:00:09,000\n({who})\n{said}\n"),
    ],
)
def test_other_ways_to_name_a_speaker(name, turn):
    turns = (turn.format(n=n, who=who, said=said) for n, (who, said) in enumerate(BOTH, 1))
    note = read_one(name, "\n".join(turns))
    assert (spoken(note), note.title, note.was_attended) == (BOTH, "Call", True)


def test_a_timed_agenda_has_no_speakers():
    assert names(read_one("day.md", f"10:00 - Kiln Firing\n{KILN}\n\n10:30 - Red Kelp\n{CLAY}\n")) == []


def test_captions_without_speakers_and_a_note_in_one_code_block_are_reported():
    captions = "".join(f"\n00:0{n}.000 --> 00:09.000\nWe fired kiln {n}.\n" for n in range(6))
    assert "speakers could not be read" in read_one("a.vtt", f"WEBVTT\n{captions}").attributes["warning"]
    assert "code" in read_one("a.md", f"```\n{KILN}\n```\n").attributes["warning"]
