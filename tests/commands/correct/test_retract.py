"""`retract`, and each way in which a line could come back."""

import pytest

from support.corrections import holding, place_of
from support.model import lines, serve_model
from support.wiki import meeting, person

MARA, IVO = "people/mara-quill.md", "people/ivo-brandt.md"
NOTE = "inbox/2026-03-02-depot.md"
SECRET = "Marigold depot"
SAID = {
    "Mara Quill": "The Marigold depot opened on Monday with twelve loading bays.",
    "Ivo Brandt": "The Marigold depot needs a second forklift before winter.",
    "Tove Aalto": "The fleet survey found forty worn tyres.",
}
TEXT = meeting(SAID, "Depot sync")


@pytest.fixture
def folded(wiki):
    """Mara has her line; the lines of Ivo and Tove are held."""
    wiki.fold({MARA: person("Mara Quill"), NOTE: TEXT})
    return wiki


def test_one_command_removes_a_secret_and_says_what_history_holds(folded, tmp_path):
    wiki = folded
    wiki.git("init", "-q", "--bare", str(tmp_path / "remote"))
    wiki.git("remote", "add", "origin", str(tmp_path / "remote"))
    wiki.git("push", "-q", "--all", "origin")
    (review,) = wiki.reviews()
    result = wiki.json("retract", NOTE)
    assert [line["page"] for line in result["lines"]] == [MARA]
    assert IVO in result["held"]
    assert holding(wiki, SECRET) == holding(wiki, "worn tyres") == []
    assert wiki.reviews() == [] and wiki.git("branch", "--list", "fold/*") == wiki.dirty() == ""
    left = result["still_in"]
    assert left["inbox"] == [NOTE] and {NOTE, MARA, "log.md"} <= set(left["history"])
    assert left["first_commit"] == wiki.git("log", "--format=%H", "--diff-filter=A", "--", NOTE)
    assert set(left["pushed"]) == set(left["tips"]) == {"origin/main", f"origin/fold/{review}"}
    assert "] retract | " in wiki.read("log.md")
    again = wiki.run("retract", NOTE).output
    assert "Git history" in again and SECRET not in again and wiki.head() == result["commit"]


def test_a_dry_run_changes_nothing(folded):
    before = folded.git("for-each-ref")
    assert "Would remove 1 line, 2 held lines" in folded.run("retract", NOTE, "--dry-run").output
    assert folded.git("for-each-ref") == before and not folded.dirty()


def test_no_rerun_copy_refold_or_backfill_brings_a_note_back(folded):
    wiki = folded
    wiki.run("retract", NOTE)
    wiki.fold({NOTE: TEXT, "inbox/2026-04-01-copy.md": TEXT, IVO: person("Ivo Brandt")})
    wiki.commit({NOTE: wiki.read(NOTE).replace("twelve", "ten")})
    assert wiki.json("fold")["edited"] == []
    wiki.run("fold", NOTE)
    wiki.run("fold", "--backfill")
    assert holding(wiki, SECRET) == wiki.reviews() == []


def test_a_stale_buffer_and_a_stale_branch_are_swept(folded):
    wiki = folded
    stale, draft = wiki.read(MARA), wiki.git("rev-parse", f"fold/{wiki.reviews()[0]}")
    wiki.run("retract", NOTE)
    wiki.commit({MARA: stale + "\nMy own remark.\n"})
    wiki.git("merge", "-q", "--no-edit", draft)
    assert "had come back" in wiki.json("fold")["warnings"][0]
    assert holding(wiki, SECRET) == [] and "My own remark." in wiki.read(MARA)


def test_a_clone_that_approved_meanwhile_does_not_bring_it_back(folded, tmp_path):
    wiki, other = folded, folded.clone(tmp_path / "other")
    other.approve_all()
    wiki.run("retract", NOTE)
    wiki.run("hook", "install")
    wiki.git("fetch", "-q", str(other.root), "main")
    # Git may take the emptied event for a deleted one, a conflict that leaves nothing to decide.
    for step in (("merge", "--no-commit", "FETCH_HEAD"), ("commit", "-am", "Merge")):
        wiki.git("-c", "core.hooksPath=none", *step, check=False)
    wiki.run("fold")
    assert holding(wiki, SECRET) == [] and wiki.exists(IVO)


def test_a_declined_line_is_not_revived_and_a_deleted_note_can_be_named(folded):
    wiki = folded
    wiki.run("review", "reject", wiki.reviews()[0])
    wiki.git("rm", "-q", NOTE)
    wiki.git("commit", "-qm", "Remove the note")
    assert wiki.json("retract", NOTE)["still_in"]["inbox"] == []
    wiki.fold({IVO: person("Ivo Brandt")})
    assert holding(wiki, SECRET) == []


def test_one_line_goes_and_stays_gone(folded):
    wiki = folded
    wiki.approve_all()
    wiki.run("distill", IVO)
    wiki.approve_all()
    wiki.run("retract", place_of(wiki, IVO, "forklift"))
    assert holding(wiki, "forklift") == [] and len(wiki.lines(MARA)) == 1
    wiki.commit({NOTE: wiki.read(NOTE).replace("forty", "fifty")})
    wiki.run("fold", NOTE)
    wiki.approve_all()
    wiki.run("fold", "--backfill", IVO)
    assert holding(wiki, "forklift") == [] and holding(wiki, "fifty worn")


def test_one_meeting_of_rolling_minutes(wiki):
    def section(day, words):
        return f"## 2026-03-{day}\n\nAttendees: Mara Quill\n\nMara Quill said that {words}.\n\n"

    text = "# Depot log\n\n" + section("02", "the depot opened") + section("09", "the fleet has 40 robots")
    wiki.fold({MARA: person("Mara Quill"), "inbox/log.md": text})
    wiki.run("retract", "inbox/log.md@2026-03-02")
    assert [line[2:12] for line in wiki.lines(MARA)] == ["2026-03-09"]
    wiki.run("retract", "inbox/log.md")
    wiki.fold({"inbox/log.md": text + section("16", "the canteen reopened")})
    assert [line[2:12] for line in wiki.lines(MARA)] == ["2026-03-16"]


def test_a_file_of_a_folder_stands_for_the_folder(wiki):
    folder = "inbox/2026-03-02-depot"
    wiki.fold(
        {MARA: person("Mara Quill"), f"{folder}/notes.md": TEXT, f"{folder}/summary.md": "All is well.\n"}
    )
    assert wiki.lines(MARA)
    wiki.run("retract", f"{folder}/summary.md")
    assert holding(wiki, SECRET) == []


def test_only_the_cached_extraction_of_that_note_goes(wiki):
    wiki.commit({MARA: person("Mara Quill")})
    notes = {NOTE: SAID["Mara Quill"], "inbox/2026-03-09-fleet.md": "The fleet has 40 robots."}
    for path, words in notes.items():
        with serve_model(lines((1, "person", "Mara Quill", words))) as server:
            wiki.fold({path: meeting({"Mara Quill": words})}, env=server.env)
    wiki.run("search", "depot")
    assert wiki.json("retract", NOTE)["cached"] == 1
    cache = [file.read_bytes() for file in (wiki.root / ".git/wikifold").rglob("*") if file.is_file()]
    assert any(b"40 robots" in data for data in cache) and not any(b"Marigold" in data for data in cache)


def test_a_copy_made_by_hand_is_reported_not_removed(folded):
    wiki = folded
    sentence = wiki.lines(MARA)[0].partition("] ")[2].partition(" (source")[0]
    wiki.commit({MARA: wiki.read(MARA).replace("facts\n", f"facts\n{sentence}\n")})
    assert wiki.json("retract", NOTE)["still_in"]["wiki"] == [f"{MARA}:6"]


def test_what_is_no_note_or_line_is_refused(folded):
    for target in ("inbox/none.md", f"{MARA}:1", f"{MARA}:99", "log.md:1", MARA, f"{NOTE}@2020-01-01"):
        assert "wikifold: " in folded.run("retract", target, expect=2).stderr
    assert not folded.exists("events/retracted.jsonl")


def test_an_edited_review_branch_is_named_and_cannot_bring_the_line_back(wiki):
    first = meeting({"Mara Quil": SAID["Mara Quill"], "Tove Aalto": SAID["Tove Aalto"]})
    wiki.fold({MARA: person("Mara Quill"), NOTE: first})
    (review,) = wiki.reviews()
    wiki.git("switch", "-q", f"fold/{review}")
    wiki.commit({"remark.md": "Looks right.\n"})
    wiki.git("switch", "-q", "main")
    assert wiki.json("retract", NOTE)["still_in"]["tips"] == [f"fold/{review}"]
    wiki.git("merge", "-q", "--no-edit", f"fold/{review}")
    wiki.run("fold")
    assert holding(wiki, SECRET) == holding(wiki, "worn tyres") == []
