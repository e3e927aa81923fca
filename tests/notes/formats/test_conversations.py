import json
from datetime import date

import pytest

from support.sources import chat_log, encoded, folded, names, read, read_one, spoken, statements
from wikifold.errors import NoteError
from wikifold.notes import group_sources, peek_status, status_path

LOG = "inbox/chat.jsonl"
USERS = [
    {"id": "U1", "name": "ada", "profile": {"real_name": "Ada Voss"}},
    {"id": "U2", "name": "bo", "real_name": "Bo Lind"},
    {"id": "U3", "name": "deploy", "is_bot": True},
]
DAY = [
    {"type": "message", "subtype": "channel_join", "user": "U2", "ts": "1", "text": "<@U2> has joined"},
    {
        "type": "message",
        "user": "U1",
        "ts": "2",
        "text": "<@U2> fixed <https://example.org|the kiln> &amp; fan.",
    },
    {"type": "message", "user": "U3", "ts": "3", "text": "The build passed."},
    {"type": "message", "bot_id": "B1", "ts": "4", "text": "The build failed."},
]


def test_roles_are_not_people_and_machinery_is_left_out():
    messages = [
        {"role": "system", "content": "You are helpful."},
        {"role": "user", "content": [{"type": "text", "text": "Orvo bought a kiln."}, {"type": "image_url"}]},
        {"role": "assistant", "content": None, "tool_calls": [{"name": "search"}]},
        {"role": "tool", "content": "Three results."},
        {"role": "user", "content": [{"type": "tool_result", "content": "Four results."}]},
        {"role": "assistant", "content": "## Advice\n- Fire it slowly.\n```\nfire --slow\n```"},
    ]
    note = read_one("chat.json", json.dumps({"messages": messages}))
    assert spoken(note) == [("", "Orvo bought a kiln.")]
    assert [(p.role, p.speaker, p.text) for p in note.passages[1:]] == [
        ("quote", "Assistant", "Advice"),
        ("quote", "Assistant", "Fire it slowly."),
    ]
    assert (note.participants, note.source_type, note.unit) == ((), "manual_memo", "m0001-0002")


def test_named_speakers_and_times():
    message = {
        "role": "user",
        "name": "Ada Voss",
        "content": "I fixed it.",
        "timestamp": "2026-04-20T09:00:00Z",
    }
    note = read_one("chat.jsonl", json.dumps(message))
    assert (spoken(note), names(note), str(note.date)) == (
        [("Ada Voss", "I fixed it.")],
        ["Ada Voss"],
        "2026-04-20",
    )


def test_windows_of_fifty_have_distinct_titles_and_true_positions():
    source = read(LOG, {LOG: chat_log(120)})
    assert [note.unit for note in source.notes] == ["m0001-0050", "m0051-0100", "m0101-0120"]
    assert len({note.title for note in source.notes}) == 3
    lines = source.texts[LOG].split("\n")
    assert all(passage.raw in lines[passage.start - 1] for note in source.notes for passage in note.passages)


def test_a_growing_log_keeps_its_folded_windows_even_a_partial_one():
    files = folded(LOG, {LOG: chat_log(63)})
    before = read(LOG, files)
    later = date(2026, 6, 1)
    after = read(LOG, files | {LOG: chat_log(120)}, later)
    assert (before.status, after.status) == ("processed", "pending")
    assert after.notes[:2] == before.notes
    assert [(note.unit, note.date) for note in after.notes[2:]] == [
        ("m0064-0113", later),
        ("m0114-0120", later),
    ]
    assert statements(after.notes[2])[0] == "Kiln 64 is ready."


def test_a_log_that_shrank_is_refused():
    with pytest.raises(NoteError, match="fewer messages"):
        read(LOG, folded(LOG, {LOG: chat_log(5)}) | {LOG: chat_log(3)})


def test_an_empty_log_has_nothing_to_say_until_it_grows():
    files = folded(LOG, {LOG: b""})
    assert read(LOG, files).notes[0].passages == ()
    assert read(LOG, files | {LOG: chat_log(1)}).status == "pending"


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        (
            "chat.jsonl",
            '{"role": "user", "content": "a"}\n{"role": \n',
            "chat.jsonl:2: this is not valid JSON",
        ),
        ("data.json", '{"width": 3}', "neither a conversation"),
    ],
)
def test_other_json_is_refused(name, text, cause):
    with pytest.raises(NoteError, match=cause):
        read_one(name, text)


def test_a_slack_export():
    users, day = "inbox/slack/users.json", "inbox/slack/kilns/2026-04-20.json"
    files = encoded({day: json.dumps(DAY), users: json.dumps(USERS)})
    assert group_sources([*files, "inbox/slack/channels.json"]) == {day: [day, users]}
    (note,) = read(day, files).notes
    assert spoken(note) == [("Ada Voss", "Bo Lind fixed the kiln & fan.")]
    assert (note.title, str(note.date), names(note)) == (
        "Slack kilns (messages 1-1)",
        "2026-04-20",
        ["Ada Voss"],
    )

    done = folded(day, files)
    assert {peek_status(done[status_path(file)]) for file in files} == {"processed"}
    renamed = read(day, done | {users: done[users].replace(b"Lind", b"Berg")})
    assert (renamed.status, renamed.notes[0].digest) == ("processed", note.digest)
