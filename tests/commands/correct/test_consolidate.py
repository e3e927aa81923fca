"""`consolidate`."""

import datetime
import json
import re

import pytest

from support.corrections import memo
from support.model import Answer, serve_model
from support.wiki import meeting, person
from wikifold.config import Config
from wikifold.correct.duplicates import NoteText, redundant_notes
from wikifold.notes import read_source

FACT = "Mara Quill moved the staging database to Postgres 16 in the Leeds office."
MORE = "Bo ordered paper."
MARA = "people/mara-quill.md"


def note(path, text, day=1):
    file = f"{path}.md"
    source = read_source(file, {file: text.encode()}, fallback_date=datetime.date(2026, 3, day))
    return NoteText(path, source.notes[0], source.texts[file])


def outcome(older, newer, alike=()):
    found = redundant_notes([note("old", older), note("new", newer, 2)], Config(), alike)
    return "".join(f"{'archives' if is_certain else 'proposes'} {spare}" for spare, _, is_certain in found)


@pytest.mark.parametrize(
    ("older", "newer", "expected"),
    [
        (FACT, f"- **{FACT.lower()[:-1]}**", "archives old"),
        (f"{FACT} {MORE}", f"{MORE}\n\n{FACT}", "archives old"),
        (f"{FACT} {MORE}", FACT, "archives new"),
        (FACT, FACT.replace("database", "databse"), "proposes old"),
        (FACT, "In the Leeds office, staging was put on Postgres 16 by Mara Quill.", "proposes old"),
        ("Bikes and dogs travel free.", "Dogs and bikes travel free.", "proposes old"),
        ("The kiln cannot start until the flue comes.", "The kiln has to wait for the flue.", "proposes old"),
        (FACT, FACT.replace("16", "17"), ""),
        (FACT, FACT.replace("Postgres", "MySQL"), ""),
        (FACT, FACT.replace("moved", "never moved"), ""),
        ("Acme will renew.", "Acme will renew only if we ship exports.", ""),
        ("Orvo bought Tessel today.", "Tessel bought Orvo today.", ""),
        ("The audit starts tomorrow.", "The audit starts tomorrow.", ""),
    ],
)
def test_the_same_sentences_are_archived_and_other_words_only_proposed(older, newer, expected):
    assert outcome(older, newer) == expected


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("Acme will renew.", "Acme will renew. Only if we ship exports."),
        ("Acme will renew.", "Acme will renew. That was a joke."),
        ("Send the contact to Bo.", "Send the contract to Bo."),
        ("The margin was -5 points.", "The margin was 5 points."),
        ("Acme will renew.", "Acme will renew?"),
        ("- [ ] Send the deck to Bo", "- [x] Send the deck to Bo"),
        (
            "Acme called. They will renew. Orvo wrote. They quit.",
            "Acme called. They quit. Orvo wrote. They will renew.",
        ),
        ("## Keep\n- Red vans\n## Sell\n- Old cranes", "## Keep\n- Old cranes\n## Sell\n- Red vans"),
        ("---\ntitle: Acme\n---\nRenewal is signed.", "---\ntitle: Orvo\n---\nRenewal is signed."),
        ("Run the fix.\n```\ndrop users\n```", "Run the fix.\n```\ndrop orders\n```"),
    ],
)
def test_a_note_that_says_something_else_is_never_archived(older, newer):
    assert "archives" not in outcome(older, newer) + outcome(newer, older)


def test_meetings_of_a_series_differ_but_two_exports_of_one_do_not():
    text = f"---\nsource_type: meeting_note\n---\n{FACT}"
    notes = [note(path, text, day) for path, day in (("a", 1), ("b", 8), ("b-copy", 8))]
    assert redundant_notes(notes, Config()) == [("b-copy", "b", True)]


def test_many_copies_keep_one():
    found = redundant_notes([note(f"{n:03}", FACT) for n in range(100)], Config())
    assert len(found) == 99 and len({kept for _, kept, _ in found}) == 1


def test_meaning_excuses_other_words_but_not_other_names():
    older, newer = "We purchased a lorry for the depot.", "We bought a truck for the depot."
    assert (outcome(older, newer), outcome(older, newer, [(0, 1)])) == ("", "proposes old")
    assert outcome(older.replace("the depot", "Orvo's depot"), newer, [(0, 1)]) == ""


def test_a_model_decides_what_is_proposed_and_sees_nothing_withheld(wiki):
    bought, sold = "We purchased a lorry for the north depot.", "The choir opens the spring concert."
    texts = (bought, "We bought a truck for the north depot.", sold, sold.replace("opens", "closes"))
    texts += ("The kiln lease costs $40,000 a year.", "The kiln lease costs $40,000 each year.")
    wiki.commit({f"inbox/{number}.md": memo(text) for number, text in enumerate(texts)})

    def answer(request):
        asked = re.findall(r"(?m)^(\d+)\. (.*)", request.prompt.partition("\nLINES\n")[2])
        verdicts = [{"line": n, "verdict": "supported" if t == bought else "unsupported"} for n, t in asked]
        return Answer(json.dumps({"verdicts": verdicts}))

    with serve_model(answer) as server:
        report = wiki.json("consolidate", env=server.env | {"WIKIFOLD_MODEL_SIZE": "large"})
    assert [each["note"] for each in report["proposed"]] == ["inbox/0.md", "inbox/4.md"]
    assert report["notes"] == [] and len(server.requests) == 2
    assert not any("kiln" in request.prompt for request in server.requests)


def test_a_proposed_note_is_archived_when_it_is_named(wiki):
    wiki.commit({"inbox/a.md": memo(FACT), "inbox/b.md": memo(FACT.replace("database", "databse"))})
    assert "run: wikifold consolidate inbox/a.md" in wiki.run("consolidate").output
    assert "archived" not in wiki.read("inbox/a.md")
    assert "not a proposed duplicate" in wiki.run("consolidate", "inbox/b.md", expect=2).stderr
    report = wiki.json("consolidate", "inbox/a.md")
    assert report["proposed"] == [] and "duplicate_of: inbox/b.md" in wiki.read("inbox/a.md")


def test_archived_notes_stay_citable_and_leave_folds_and_search(wiki):
    wiki.fold({MARA: person("Mara Quill"), "inbox/a.md": memo(FACT), "inbox/c.md": memo(f"{FACT} {MORE}")})
    wiki.commit({"inbox/b.txt": FACT + "\n"})
    head = wiki.head()
    for flag in ("--dry-run", "--no-archive"):
        assert len(wiki.json("consolidate", flag)["notes"]) == 2 and wiki.head() == head
    assert {(n["note"], n["kept"]) for n in wiki.json("consolidate")["notes"]} == {
        ("inbox/a.md", "inbox/c.md"),
        ("inbox/b.txt", "inbox/c.md"),
    }
    assert "archived: true" in wiki.read("inbox/a.md") and wiki.read("inbox/b.txt") == FACT + "\n"
    assert "status: processed" in wiki.read("inbox/b.txt.wikifold.md")
    report = wiki.json("fold")
    assert report["notes"] == report["edited"] == wiki.json("consolidate")["notes"] == []
    assert "inbox/a.md" not in wiki.run("search", "staging").output
    assert wiki.run("check").exit_code == 0


def test_pages_are_reported_with_the_command_to_run(wiki):
    names = {"robert-hale": "Robert Hale", "bob-hale": "Bob Hale", "ann-berg": "Ann Berg"}
    wiki.commit({f"people/{slug}.md": person(name) for slug, name in names.items()})
    wiki.fold({"inbox/2026-03-02.md": meeting({"Bob Hale": "The fleet has 40 robots."})})
    head = wiki.head()
    assert "  wikifold merge people/robert-hale.md people/bob-hale.md\n" in wiki.run("consolidate").output
    assert len(wiki.json("consolidate")["pages"]) == 1 and wiki.head() == head
