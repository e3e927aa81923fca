"""A note stays itself when it is renamed, copied, added to or written over."""

import json
import os
import random
import re
from collections import Counter

import pytest

from support.model import lines as reply
from support.model import serve_model
from support.wiki import entity, person

LIV, OTTO, FIRM = "people/liv-sandoy.md", "people/otto-brandt.md", "entities/fennick.md"
NOTE, MOVED = "inbox/2026-03-02-yard.md", "inbox/2026/2026-03-02-boatyard.md"
KILN = "Liv Sandoy decided to close the kiln shed after the storm."
CRANE = "Otto Brandt ordered a second crane for the slipway."
PAINT = "Liv Sandoy signed the paint contract for the ferries."
ROOF = "Otto Brandt decided to replace the roof of the sail loft."


def minutes(*said, roster="Liv Sandoy, Otto Brandt", title="Yard sync"):
    return f"# {title}\n\nAttendees: {roster}\n\n" + "".join(f"- {words}\n" for words in said)


@pytest.fixture
def yard(wiki):
    wiki.commit({LIV: person("Liv Sandoy"), OTTO: person("Otto Brandt"), FIRM: entity("Fennick")})
    return wiki


def move(wiki, old, new, edit=None, fold=True):
    (wiki.root / new).parent.mkdir(parents=True, exist_ok=True)
    wiki.git("mv", old, new)
    if edit:
        wiki.write({new: edit(wiki.read(new))})
    wiki.git("commit", "-qam", "Move")
    return fold and wiki.json("fold")


def grow(wiki, path, words, **options):
    return wiki.fold({path: f"{wiki.read(path)}{words}"}, **options)


def cited(wiki, words, page=LIV):
    return [re.search(r"\(source: (.+)\)$", line)[1] for line in wiki.lines(page) if words in line]


def asked(wiki):
    """The questions of the open reviews, but for new pages."""
    texts = (wiki.git("show", f"fold/{r}:events/decisions/{r}.md") for r in wiki.reviews())
    return [row for text in texts for row in text.splitlines() if re.match("- (Append|Replace|Remove)", row)]


def assert_at_rest(wiki):
    status, head = wiki.json("status"), wiki.head()
    assert (status["pending"], status["edited"], wiki.json("fold")["notes"]) == ([], [], [])
    assert (wiki.head(), wiki.dirty()) == (head, "")


@pytest.mark.parametrize("new", [MOVED, "inbox/_done/yard.md", "archive/yard.md"])
def test_a_rename_moves_citations_and_evidence_in_one_commit(yard, new):
    yard.fold({NOTE: minutes(KILN, CRANE, PAINT)})
    before = yard.read(LIV)
    move(yard, NOTE, new)

    assert yard.read(LIV) == before.replace(NOTE, new) != before
    assert yard.git("log", "-1", "--format=%s", "HEAD^") == "Move"
    assert yard.git("ls-files", "evidence") == f"evidence/{new.removeprefix('inbox/')}.json"
    assert_at_rest(yard)


def test_a_summary_follows_and_stays_replaceable_but_verified_facts_stay(yard):
    yard.fold({NOTE: minutes(KILN, CRANE)})
    yard.run("distill", LIV)
    yard.approve_all()
    fact = f"- 2026-03-02: [Yard sync] Runs the yard. (source: {NOTE})\n"
    yard.commit({LIV: yard.read(LIV).replace("# Verified facts\n", f"# Verified facts\n{fact}")})
    move(yard, NOTE, MOVED)
    assert f"(source: {MOVED}, 2026-03-02)" in yard.read(LIV)
    assert fact in yard.read(LIV) and yard.read(LIV).count(NOTE) == 1

    grow(yard, MOVED, f"- {PAINT}\n")
    yard.run("distill", LIV)
    yard.approve_all()
    assert yard.read(LIV).partition("# Verified")[0].count("kiln shed") == 1


@pytest.mark.parametrize("with_sidecar", [True, False])
def test_a_text_file_is_followed_with_or_without_its_sidecar(yard, with_sidecar):
    old, new = "inbox/2026-03-02-yard.txt", "inbox/2026-03-02-boatyard.txt"
    yard.fold({old: minutes(KILN, CRANE)})
    if with_sidecar:
        yard.git("mv", f"{old}.wikifold.md", f"{new}.wikifold.md")
    move(yard, old, new, lambda text: f"{text}- {PAINT}\n")

    assert (cited(yard, "kiln"), cited(yard, "paint")) == ([new], [new])
    assert yard.git("ls-files", "inbox").split() == [new, f"{new}.wikifold.md"]
    assert_at_rest(yard)


def test_a_folder_note_and_a_file_in_it_are_followed(yard):
    old, new = "inbox/2026-03-02-yard", "inbox/2026-03-02-boatyard"
    yard.fold({f"{old}/minutes.md": minutes(KILN, CRANE), f"{old}/agenda.md": "# Agenda\n\n- Sheds\n"})
    move(yard, old, new)
    assert cited(yard, "kiln") == [f"{new}/minutes.md"]
    move(yard, f"{new}/minutes.md", f"{new}/notes.md")
    assert cited(yard, "kiln") == [f"{new}/notes.md"]
    assert yard.git("ls-files", "evidence") == "evidence/2026-03-02-boatyard.json"
    assert_at_rest(yard)


def test_rolling_minutes_go_on_under_their_new_name(yard):
    def meeting(day, words):
        return f"\n## 2026-03-{day}\n\nAttendees: Liv Sandoy\n\n- {words}\n"

    yard.fold({"inbox/weekly.md": "# Weekly\n" + meeting("02", KILN) + meeting("09", CRANE)})
    move(yard, "inbox/weekly.md", "inbox/yard.md", lambda text: text + meeting("16", PAINT))
    yard.fold({"inbox/yard.md": yard.read("inbox/yard.md").replace(KILN, f"{KILN}\n- {ROOF}")})

    assert cited(yard, "kiln") == cited(yard, "paint") == cited(yard, "roof", OTTO) == ["inbox/yard.md"]
    assert_at_rest(yard)


def test_a_correction_survives_a_rename_before_and_during_its_review(yard):
    yard.fold({NOTE: minutes(KILN, CRANE, PAINT)})
    assert move(yard, NOTE, MOVED, lambda text: text.replace("kiln", "boat"))["edited"] == [MOVED]
    yard.run("fold", MOVED)
    assert len(asked(yard)) == 1
    move(yard, MOVED, NOTE)
    yard.approve_all()

    assert (cited(yard, "kiln"), cited(yard, "boat shed"), cited(yard, "paint")) == ([], [NOTE], [NOTE])
    assert_at_rest(yard)


def test_a_draft_from_before_the_rename_is_repointed_and_the_old_name_is_free(yard):
    old, page = "inbox/Untitled.md", "people/runa-eide.md"
    said = "Runa Eide decided to move the mast store to the quay."
    yard.fold({old: minutes(said, roster="Runa Eide")})
    (review,) = yard.reviews()
    stale = yard.git("rev-parse", f"fold/{review}")
    move(yard, old, "inbox/masts.md")
    assert "source: inbox/masts.md" in yard.git("show", f"fold/{review}:{page}")
    yard.git("merge", "-q", "--no-edit", stale)
    yard.run("fold")
    assert cited(yard, "mast store", page) == ["inbox/masts.md"]

    yard.fold({old: minutes("Ivo Marek decided to sell the old tug.", KILN, roster="Ivo Marek, Liv Sandoy")})
    assert cited(yard, "kiln") == [old] and review not in yard.reviews() and yard.reviews()


def test_retractions_follow_and_reach_the_log_under_the_old_name(yard):
    yard.fold({NOTE: minutes(KILN, CRANE)})
    row = yard.read(OTTO).splitlines().index(yard.lines(OTTO)[0]) + 1
    yard.run("retract", f"{OTTO}:{row}")
    move(yard, NOTE, MOVED)
    assert json.loads(yard.read("events/retracted.jsonl"))["source"] == MOVED

    yard.run("retract", MOVED)
    move(yard, MOVED, "inbox/again.md", lambda text: text.replace("storm", "gale"))
    yard.fold({"inbox/copy.md": yard.read("inbox/again.md").replace("gale", "flood")})
    assert yard.git("grep", "-lE", "kiln|crane", "--", ":!inbox", check=False) == ""


def test_one_clone_renames_while_the_other_adds_to_the_note(yard, tmp_path):
    yard.fold({NOTE: minutes(KILN, CRANE)})
    other = yard.clone(tmp_path / "other")
    grow(other, NOTE, f"- {PAINT}\n")
    move(yard, NOTE, MOVED)
    yard.run("hook", "install")
    yard.git("pull", "-q", "--no-rebase", "--no-edit", str(other.root), "main")

    assert cited(yard, "kiln") == cited(yard, "paint") == [MOVED]
    assert_at_rest(yard)


def test_a_note_that_is_filed_away_as_its_name_is_used_again(yard):
    yard.fold({"inbox/today.md": minutes(KILN, title="Yard sync 2026-03-02")})
    yard.fold({NOTE: yard.read("inbox/today.md"), "inbox/today.md": minutes(PAINT, title="Sync 2026-03-09")})
    assert (cited(yard, "kiln"), cited(yard, "paint")) == ([NOTE], ["inbox/today.md"])


def test_a_copy_takes_over_when_its_original_is_deleted(yard):
    yard.fold({NOTE: minutes(KILN)})
    yard.fold({MOVED: yard.read(NOTE)})
    assert cited(yard, "kiln") == [NOTE]
    yard.git("rm", "-q", NOTE)
    yard.git("commit", "-qm", "Tidy")
    yard.run("fold")
    assert cited(yard, "kiln") == [MOVED]


def test_a_deleted_note_is_not_taken_for_another_that_arrives_with_it(yard):
    yard.fold({NOTE: minutes(KILN)})
    move(yard, NOTE, "inbox/2026-03-09-yard.md", lambda text: text.replace(KILN, PAINT))
    assert cited(yard, "kiln") == [NOTE]
    assert [line[2:12] for line in yard.lines(LIV)] == ["2026-03-02", "2026-03-09"]


@pytest.mark.parametrize("saved_first", [False, True])
def test_a_copy_with_a_new_date_is_a_new_meeting_whatever_was_written_back(yard, saved_first):
    yard.fold({NOTE: minutes(KILN, CRANE)})
    new, (head, body) = "inbox/2026-03-09-paint.md", yard.read(NOTE).rsplit("---\n", 1)
    if saved_first:
        yard.fold({new: yard.read(NOTE)})
        head = yard.read(new).removesuffix(f"---\n{body}")
    (note,) = yard.fold({new: f"{head}---\n{minutes(PAINT, roster='Liv Sandoy', title='Paint call')}"})[
        "notes"
    ]

    assert (note["date"], note["title"], len(note["participants"])) == ("2026-03-09", "Paint call", 1)
    assert (cited(yard, "kiln"), cited(yard, "paint"), asked(yard)) == ([NOTE], [new], [])
    assert "Otto" not in yard.read(new) and "2026-03-02" not in yard.read(new)
    assert_at_rest(yard)


def test_a_copy_on_the_same_day_gives_only_what_it_adds(yard):
    yard.fold({NOTE: minutes(KILN, "Otto Brandt: I ordered a second crane.")})
    yard.fold({MOVED: f"{yard.read(NOTE)}- {PAINT}\n"})
    assert (cited(yard, "kiln"), cited(yard, "crane", OTTO), cited(yard, "paint")) == (
        [NOTE],
        [NOTE],
        [MOVED],
    )


@pytest.mark.parametrize("path", ["inbox/standup.md", "inbox/standup.txt"])
def test_an_overwritten_file_with_a_new_date_is_a_new_meeting(yard, path):
    yard.fold({path: minutes(KILN, title="Standup 2026-03-02")})
    yard.fold(
        {path: yard.read(path).replace("Standup 2026-03-02", "Standup 2026-03-09").replace(KILN, PAINT)}
    )
    yard.fold({path: yard.read(path).replace("ferries", "barges")})
    yard.run("fold", path)
    assert len(asked(yard)) == 1
    yard.approve_all()

    first, second = yard.lines(LIV)
    assert first.startswith("- 2026-03-02") and "kiln" in first
    assert second.startswith("- 2026-03-09") and "barges" in second
    assert_at_rest(yard)


def test_a_retracted_meeting_does_not_bar_the_next_in_its_file(yard):
    yard.fold({"inbox/standup.md": minutes(KILN, title="Standup 2026-03-02")})
    yard.run("retract", "inbox/standup.md")
    yard.fold({"inbox/standup.md": minutes(KILN, PAINT, title="Standup 2026-03-09")})
    grow(yard, "inbox/standup.md", f"- {ROOF}\n")
    assert (cited(yard, "kiln"), len(cited(yard, "paint")), len(cited(yard, "roof", OTTO))) == ([], 1, 1)


def test_a_sentence_that_joins_a_matter_adds_a_line_and_a_later_correction_spares_both(yard):
    yard.fold({NOTE: minutes(CRANE) + "\n## Fennick\n\nFennick agreed to deliver the timber in April."})
    before = yard.lines(FIRM)
    grow(yard, NOTE, " Fennick decided to open a second sawmill.\n")
    old, new = yard.lines(FIRM)
    assert [old] == before and "sawmill" in new and "timber" not in new and not asked(yard)

    yard.commit({NOTE: yard.read(NOTE).replace("second crane", "third crane")})
    yard.run("fold", NOTE)
    assert ["third crane" in question for question in asked(yard)] == [True]


def test_a_half_typed_sentence_and_a_late_attendee_are_growth(yard):
    yard.fold({NOTE: minutes(KILN, "Otto Bran", roster="Liv Sandoy")})
    text = yard.read(NOTE).replace("- Otto Bran\n", f"- {CRANE}\n")
    yard.fold({NOTE: text.replace("Attendees: Liv Sandoy", "Attendees: Liv Sandoy, Otto Brandt")})
    assert (cited(yard, "kiln"), cited(yard, "crane", OTTO), asked(yard)) == ([NOTE], [NOTE], [])
    assert_at_rest(yard)


@pytest.mark.parametrize(
    "old, new", [("storm.", "storm, unless it is insured."), (f"- {KILN}", f"Off the record:\n\n- {KILN}")]
)
def test_added_words_that_change_what_was_folded_go_through_a_review(yard, old, new):
    yard.fold({NOTE: minutes(KILN)})
    before = yard.lines(LIV)
    # A mark does not wait to be named.
    assert yard.fold({NOTE: yard.read(NOTE).replace(old, new)})["edited"] == [NOTE] * ("record" not in new)
    assert yard.lines(LIV) == before


def test_growth_leaves_an_open_review_as_it_is(yard):
    yard.fold({NOTE: minutes("Runa Eide decided to move the mast store.", roster="Runa Eide, Liv Sandoy")})
    branch = yard.git("rev-parse", f"fold/{yard.reviews()[0]}")
    grow(yard, NOTE, f"- Runa Eide signed the lease for the quay.\n- {KILN}\n")
    assert yard.git("rev-parse", f"fold/{yard.reviews()[0]}") == branch
    yard.approve_all()
    assert [len(cited(yard, words, "people/runa-eide.md")) for words in ("mast", "lease")] == [1, 1]


def test_reverted_growth_does_not_come_back(yard):
    yard.fold({NOTE: minutes(KILN)})
    grow(yard, NOTE, f"- {PAINT}\n")
    yard.git("revert", "--no-edit", "HEAD")
    assert (yard.json("fold")["edited"], cited(yard, "paint")) == ([NOTE], [])


def test_a_model_is_shown_only_the_new_part(yard):
    def tell(words, text):
        return lambda request: reply((request.number_of(words), "person", "Liv Sandoy", text))

    yard.commit({NOTE: minutes(KILN, roster="Liv Sandoy")})
    with serve_model(tell("kiln", KILN), tell("paint", PAINT)) as server:
        yard.run("fold", env=server.env)
        grow(yard, NOTE, f"- {PAINT}\n", env=server.env)
    assert "kiln shed" not in server.requests[-1].prompt
    assert cited(yard, "kiln") == cited(yard, "paint") == [NOTE]


def test_neither_a_draft_nor_a_later_copy_makes_boilerplate(yard):
    notice = "Liv Sandoy reminded everyone that the safety rules were approved by the board."
    yard.fold({"inbox/2026-02-23-yard.md": minutes(notice, ROOF)})
    draft = f"---\nstatus: draft\n---\n{minutes(KILN, CRANE)}"
    yard.fold({"inbox/2026-03-02-a-draft.md": draft, NOTE: minutes(notice, KILN, CRANE)})
    assert cited(yard, "kiln") == [NOTE] and NOTE not in cited(yard, "safety")

    yard.git("rm", "-q", "inbox/2026-02-23-yard.md")
    yard.git("commit", "-qm", "Tidy")
    yard.fold({"inbox/2026-03-02-a-copy.md": yard.read(NOTE)})
    yard.commit({NOTE: yard.read(NOTE).replace("second crane", "third crane")})
    yard.run("fold", NOTE)
    assert ["third crane" in question for question in asked(yard)] == [True]


def test_the_writers_own_status_is_left_alone(yard):
    yard.fold({NOTE: f"---\nstatus: active\n---\n{minutes(KILN)}"})
    assert "\nstatus: active\n" in yard.read(NOTE)
    yard.fold({NOTE: f"---\nstatus: done\n---\n{minutes(KILN)}"})  # From an editor's stale buffer.
    grow(yard, NOTE, f"- {PAINT}\n")
    assert "\nstatus: done\n" in yard.read(NOTE)
    assert cited(yard, "kiln") == cited(yard, "paint") == [NOTE]
    assert_at_rest(yard)


@pytest.mark.parametrize("seed", range(int(os.environ.get("IDENTITY_SEEDS", 1))))
def test_no_order_of_renames_copies_growth_and_overwrites_loses_or_doubles_a_line(yard, seed):
    chance, owed, notes = random.Random(seed), {}, {}
    numbers, touched = iter(range(10, 9999)), set()

    def fact(day):
        number = next(numbers)
        owed[number] = day
        return (
            f"- Liv Sandoy {chance.choice(['ordered', 'shipped', 'sold'])} {number} oak planks on Monday.\n"
        )

    def meeting(path, head=""):
        notes[path] = f"{2001 + next(numbers)}-03-02"
        body = minutes(title=f"Yard sync {notes[path]}", roster="Liv Sandoy") + fact(notes[path])
        yard.write({path: head + body})

    def head_of(path):
        return chance.choice(["", yard.read(path).partition("# Yard")[0]])

    for step in range(int(os.environ.get("IDENTITY_STEPS", 12))):
        new = f"inbox/{chance.choice(['', 'notes/'])}n{step}.md"
        old = chance.choice(sorted(notes)) if notes else ""
        act = chance.choice(["add", "rename", "rename", "copy", "twin", "grow", "grow", "overwrite", "swap"])
        if not old or act == "add":
            meeting(new, chance.choice(["", "---\nstatus: active\n---\n"]))
        elif act == "rename":
            yard.write({new: yard.read(old)})
            (yard.root / old).unlink()
            notes[new] = notes.pop(old)
        elif act == "swap" and not touched:
            new = chance.choice(sorted(notes))
            yard.write({old: yard.read(new), new: yard.read(old)})
            notes[old], notes[new] = notes[new], notes[old]
        elif act == "copy":
            meeting(new, head_of(old))
        elif act == "twin" and old not in touched:
            yard.write({f"inbox/twin{step}.md": yard.read(old)})
        elif act == "overwrite" and old not in touched:  # What was never folded cannot be owed.
            meeting(old, head_of(old))
        elif sum(day == notes[old] for day in owed.values()) < 4:
            yard.write({old: yard.read(old) + fact(notes[old])})
        touched |= {old, new}
        yard.git("add", "-A")
        yard.git("commit", "-qm", act, "--allow-empty")
        if chance.random() < 0.3 and act not in ("twin", "swap"):
            continue
        report, touched = yard.json("fold"), set()

        found = [re.match(r"- (.{10}):.* (\d+) oak.*\(source: (.+)\)$", line) for line in yard.lines(LIV)]
        assert Counter((int(line[2]), line[1]) for line in found) == Counter(owed.items()), (step, act)
        assert all(yard.exists(line[3]) for line in found) and report["edited"] == [], (step, act)


def test_why_tells_two_reworded_lines_of_one_note_apart(yard):
    yard.fold({NOTE: minutes(KILN)})
    grow(yard, NOTE, f"- {PAINT}\n")
    yard.commit({LIV: yard.read(LIV).replace("Liv Sandoy decided", "She chose").replace("signed", "inked")})
    row = yard.read(LIV).splitlines().index(yard.lines(LIV)[1]) + 1
    why = yard.json("why", f"{LIV}:{row}")
    assert (why["origin"], [quote["text"] for quote in why["quotes"] if quote["cited"]]) == (
        "reworded",
        [PAINT],
    )


def test_a_new_sentence_that_points_back_is_neither_lost_nor_doubled(yard):
    yard.fold({NOTE: f"{minutes(CRANE)}\n{KILN}"})
    grow(yard, NOTE, " She will sell the old barge in May.\n")
    yard.approve_all()
    assert cited(yard, "kiln") == cited(yard, "barge") == [NOTE]


def test_a_note_that_was_saved_empty_takes_its_title_and_roster_from_what_is_typed(yard):
    yard.fold({NOTE: ""})
    (note,) = grow(yard, NOTE, minutes(KILN))["notes"]
    assert (note["title"], note["source_type"], cited(yard, "kiln")) == ("Yard sync", "meeting_note", [NOTE])


def test_last_weeks_file_written_over_with_this_weeks_gives_no_second_line(yard):
    last, this = "inbox/last-week.md", "inbox/this-week.md"
    yard.fold({last: minutes(KILN, title="Sync 2026-03-02"), this: minutes(PAINT, title="Sync 2026-03-09")})
    yard.fold({last: yard.read(this), this: minutes(ROOF, title="Sync 2026-03-16")})
    assert [
        len(found) for found in (cited(yard, "kiln"), cited(yard, "paint"), cited(yard, "roof", OTTO))
    ] == [1] * 3


@pytest.mark.parametrize("added", ["", f"- {ROOF}\n"])
def test_two_notes_swap_names(yard, added):
    yard.fold({NOTE: minutes(KILN, CRANE)})
    yard.commit({MOVED: minutes(PAINT)})
    yard.git("commit", "-q", "--amend", "--no-edit", "--date=2030-01-01T09:00")
    yard.run("fold")
    yard.fold({NOTE: yard.read(MOVED), MOVED: yard.read(NOTE) + added})
    assert (cited(yard, "kiln"), cited(yard, "paint")) == ([MOVED], [NOTE])
    assert cited(yard, "roof", OTTO) == [MOVED] * bool(added)
    assert_at_rest(yard)


def test_two_transcripts_swap_names_and_their_sidecars_follow(yard):
    one, other = "inbox/2026-03-02-a.vtt", "inbox/2026-03-02-b.vtt"
    said = "WEBVTT\n\n00:01.000 --> 00:04.000\n<v Liv Sandoy>We {} for the ferries.\n"
    yard.fold({one: said.format("signed the paint contract"), other: said.format("ordered 12 engines")})
    yard.fold({one: yard.read(other), other: yard.read(one)})
    assert (cited(yard, "paint"), cited(yard, "engines")) == ([other], [one])
    assert "engines" in yard.read(f"{one}.wikifold.md")
    assert_at_rest(yard)


@pytest.mark.parametrize("edit", [None, lambda text: text.replace("storm", "gale")])
def test_a_note_that_was_processed_by_hand_is_followed(yard, edit):
    page = person("Liv Sandoy", lines=f"- 2026-03-02: [Yard sync] Closed the kiln shed. (source: {NOTE})\n")
    yard.commit({NOTE: f"---\nstatus: processed\n---\n{minutes(KILN, CRANE)}", LIV: page})
    yard.run("fold")
    move(yard, NOTE, MOVED, edit, fold=False)
    yard.fold({"README.md": "A later commit.\n"})
    assert yard.read(LIV) == page.replace(NOTE, MOVED)
    assert_at_rest(yard)


def test_naming_a_note_that_was_processed_by_hand_says_why_it_is_not_folded(yard):
    yard.commit({NOTE: f"---\nstatus: processed\n---\n{minutes(KILN)}"})
    assert "Set `status: pending`" in yard.json("fold", NOTE)["warnings"][0]


@pytest.mark.parametrize("mark", ["private: true", "tags: [confidential]", ""])
def test_a_note_that_is_marked_after_its_fold_gives_up_its_lines(yard, mark):
    yard.fold(
        {NOTE: minutes(KILN, "Edda Holm ordered a zebra winch.", roster="Liv Sandoy, Edda Holm (Orvo Ltd)")}
    )
    assert cited(yard, "kiln shed")
    assert "zebra winch" in yard.git("grep", "-h", "winch", "--", "events")
    if mark:
        report = yard.fold({NOTE: yard.read(NOTE).replace("---\n", f"---\n{mark}\n", 1)})
    else:
        report = move(yard, NOTE, "inbox/private/2026-03-02-yard.md")
    assert any("wikifold retract inbox/" in warning for warning in report["warnings"])
    assert not yard.git("grep", "winch", "--", "events", check=False)
    assert yard.json("fold")["commit"] is None
    yard.approve_all()
    assert not yard.lines(LIV)
    assert not yard.exists("people/edda-holm.md")
    assert yard.json("fold")["warnings"] == []


@pytest.mark.parametrize(
    "marked", [f"Confidential: {KILN}", f"{KILN}\n  - #private", f"{KILN} This is not public yet."]
)
def test_a_passage_that_is_marked_after_its_fold_is_never_repeated(yard, marked):
    def holding(revision):
        return yard.git("grep", "-l", "kiln shed", revision, "--", ":!inbox", check=False).split()

    yard.fold({NOTE: minutes(KILN, CRANE)})
    yard.run("distill", LIV)
    assert len(holding("main")) == 3
    report = yard.fold({NOTE: yard.read(NOTE).replace(KILN, marked)})
    assert "was marked after its fold" in report["warnings"][0]
    # Neither a later correction nor a summary brings the words back.
    yard.commit({NOTE: yard.read(NOTE).replace("second crane", "third crane")})
    yard.run("fold", NOTE)
    yard.run("distill", LIV)
    (review,) = yard.reviews()
    assert holding(f"fold/{review}") == [f"fold/{review}:{LIV}"]
    assert "kiln" not in json.dumps(report) + yard.run("review", "show", review).output
    yard.approve_all()
    assert holding("main") == []
    assert cited(yard, "third crane", OTTO)
    assert_at_rest(yard)


def test_a_marked_line_takes_its_summary_along_and_returns_without_its_mark(yard):
    yard.fold({NOTE: minutes(KILN, CRANE)})
    yard.run("distill", LIV)
    yard.approve_all()
    assert yard.read(LIV).count("kiln shed") == 2
    yard.fold({NOTE: yard.read(NOTE).replace(KILN, f"Private: {KILN}")})
    yard.approve_all()
    assert "kiln shed" not in yard.read(LIV)
    yard.commit({NOTE: yard.read(NOTE).replace("Private: ", "")})
    yard.run("fold", NOTE)
    yard.approve_all()
    assert cited(yard, "kiln shed") == [NOTE]


def test_a_copy_under_a_new_date_sheds_the_date_that_it_was_copied_with(yard):
    yard.fold({"inbox/yard.md": "---\ndate: 2026-03-02\n---\n" + minutes(KILN)})
    yard.fold({"inbox/2026-03-09-yard.md": yard.read("inbox/yard.md").replace(KILN, PAINT)})
    assert [line[2:12] for line in yard.lines(LIV)] == ["2026-03-02", "2026-03-09"]


@pytest.mark.parametrize("folder", ["2026", "harbour"])
def test_notes_that_were_folded_apart_stay_apart_in_one_folder(yard, folder):
    said = "WEBVTT\n\n00:01.000 --> 00:04.000\n<v Liv Sandoy>We signed the paint contract for the ferries.\n"
    yard.fold({NOTE: minutes(KILN), "inbox/2026-03-04-paint.vtt": said})
    move(yard, NOTE, f"inbox/{folder}/yard.md")
    move(yard, "inbox/2026-03-04-paint.vtt", f"inbox/{folder}/paint.vtt")
    before = yard.lines(LIV)
    assert len(before) == 2
    yard.fold({f"inbox/{folder}/paint copy.vtt": said})
    assert yard.lines(LIV) == before


def test_a_folder_named_for_a_period_holds_separate_notes(yard):
    yard.fold(
        {
            "inbox/2026-Q1/kiln.md": minutes(KILN, title="Kiln"),
            "inbox/2026-Q1/ferry.md": minutes(PAINT, title="Ferry"),
        }
    )
    assert sorted(re.search(r"\[(\w+)\]", line)[1] for line in yard.lines(LIV)) == ["Ferry", "Kiln"]


def test_check_names_a_line_that_an_earlier_reading_took_from_a_marked_passage(yard, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr("wikifold.guard.masking.marked_passages", lambda note: set())
        yard.fold({NOTE: f"{minutes(CRANE)}\n## 4. Closed session\n\n- {KILN}\n"})
    page = yard.git("grep", "-l", "kiln shed", "--", "people", "entities", "themes").splitlines()[0]
    yard.commit({page: yard.read(page).replace("\n#", "\nPasted\u2028text, on one row.\n\n#", 1)})
    output = yard.run("check").output
    assert OTTO not in output
    yard.run("retract", re.search(r"wikifold retract (\S+)`", output)[1])
    assert not cited(yard, "kiln shed")
    assert "0 warnings" in yard.run("check").output
