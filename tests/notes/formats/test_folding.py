"""The formats through a whole fold."""

import json

from support.sources import chat_log, docx
from support.wiki import person

ADA = "people/ada-voss.md"
SAID = "Ada Voss moved the gas kiln to the north hall on Monday."


def test_an_original_is_cited_and_left_alone_and_a_bad_file_blocks_nothing(wiki):
    wiki.commit({ADA: person("Ada Voss")})
    data = docx(("Normal", SAID))
    wiki.write({"inbox/memo.docx": data})
    assert wiki.json("fold", "--dry-run", "inbox/memo.docx")["notes"][0]["lines"][0]["page"] == ADA
    report = wiki.fold({"inbox/memo.docx": data, "inbox/photo.png": b"\x89PNG"}, expect=1)
    assert {note["path"]: note["status"] for note in report["notes"]} == {
        "inbox/memo.docx": "processed",
        "inbox/photo.png": "pending",
    }
    assert wiki.lines(ADA)[0].endswith("(source: inbox/memo.docx)")
    assert (wiki.root / "inbox/memo.docx").read_bytes() == data


def test_a_growing_log_folds_only_its_new_messages(wiki):
    wiki.commit({ADA: person("Ada Voss")})
    assert len(wiki.fold({"inbox/chat.jsonl": chat_log(53)})["notes"]) == 2
    grown = chat_log(53) + json.dumps({"role": "user", "content": SAID}).encode()
    (note,) = wiki.fold({"inbox/chat.jsonl": grown})["notes"]
    assert note["title"].endswith("(messages 54-54)")
    assert len(wiki.lines(ADA)) == 1
    assert wiki.json("fold")["notes"] == []


def test_a_fact_in_two_files_of_a_folder_makes_one_line(wiki):
    wiki.commit({ADA: person("Ada Voss")})
    folder = "inbox/2026-04-20-review"
    (note,) = wiki.fold({f"{folder}/minutes.md": SAID, f"{folder}/agenda.txt": SAID})["notes"]
    assert note["path"] == folder
    (line,) = wiki.lines(ADA)
    assert line.endswith(f"(source: {folder}/minutes.md)")
    assert wiki.json("fold")["notes"] == []


def test_a_slack_export_that_gains_a_day(wiki):
    wiki.commit({ADA: person("Ada Voss")})
    users = json.dumps([{"id": "U1", "real_name": "Ada Voss"}])
    day = json.dumps([{"ts": "1", "user": "U1", "text": "I moved the gas kiln to the north hall on Monday."}])
    wiki.fold({"inbox/slack/users.json": users, "inbox/slack/kilns/2026-04-20.json": day})
    (note,) = wiki.fold({"inbox/slack/kilns/2026-04-21.json": day.replace("gas", "wood")})["notes"]
    assert note["date"] == "2026-04-21"
    assert len(wiki.lines(ADA)) == 2
    assert wiki.json("fold")["notes"] == []


def test_the_meetings_of_a_day_and_of_a_folder_each_fold_once(wiki):
    wiki.commit({ADA: person("Ada Voss")})

    def meeting(kiln):
        return f"## The {kiln} kiln\nPresent: Ada Voss\n\n{SAID.replace('gas', kiln)}\n\n"

    def dated(kiln, day):
        return {f"inbox/Export/{kiln}.md": f"---\ndate: 2026-04-{day}\n---\n{meeting(kiln)}"}

    day = "inbox/2026-04-20.md"
    assert len(wiki.fold({day: meeting("gas")} | dated("wood", 21) | dated("salt", 22))["notes"]) == 3
    grown = (wiki.root / day).read_text() + meeting("soda") + meeting("raku")
    report = wiki.fold({day: grown} | dated("coal", 23))
    assert sorted(note["title"] for note in report["notes"]) == [
        f"The {k} kiln" for k in ("coal", "raku", "soda")
    ]
    assert len(wiki.lines(ADA)) == 6
    again = wiki.json("fold", day, "inbox/Export")
    assert (report["edited"], again["notes"], again["edited"]) == ([], [], [])


def test_the_fold_status_and_stats_all_say_what_was_not_read(wiki):
    (note,) = wiki.fold({"inbox/board.md": "![[whiteboard.png]]\n"})["notes"]
    (unread,) = wiki.json("status")["unread"]
    (flag,) = wiki.json("stats")["flags"]
    assert unread["path"] == flag["where"] == "inbox/board.md"
    assert all("only images" in said for said in (note["remark"], unread["warning"], flag["problem"]))
