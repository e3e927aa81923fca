"""A wiki that e01d987 wrote opens whole, and goes on. `make_wiki.py` tells what is in it.

Old lines are checked word for word. New ones are checked by page and source, whatever their wording.
"""

import re

import pytest

from support.wiki import meeting

EDDA, RUBEN = "people/edda-brandvold.md", "people/ruben-achterberg.md"
KATHERINE, MILAN = "people/katherine-oyelaran.md", "people/milan-prochazka.md"
SUNNIVA, PONTUS = "people/sunniva-tangen.md", "people/pontus-wikander.md"
NEW_PAGE, DUPLICATE = "evt-20250303-3a83d29f33", "evt-20250305-ebcc2c2910"
MISSING_SECTION, JUDGEMENT = "evt-20250306-350c05e11a", "evt-20250307-5e60158bb5"
CORRECTION, WAITING = "evt-20250310-e3d06abe6b", "evt-20250304-e64d96fe2b"
OPEN = [NEW_PAGE, DUPLICATE, MISSING_SECTION, JUDGEMENT, CORRECTION]


def citing(wiki, page, source):
    return [line for line in wiki.lines(page) if source in line]


def place(wiki, page, words):
    rows = wiki.read(page).splitlines()
    return f"{page}:{next(n for n, row in enumerate(rows, 1) if row.startswith('- 2') and words in row)}"


def assert_at_rest(wiki):
    status = wiki.json("status")
    assert [status[key] for key in ("pending", "failed", "edited", "drafts")] == [[], [], [], []]
    assert [found for found in wiki.json("check")["findings"] if found["severity"] != "warning"] == []
    assert wiki.dirty() == ""


def test_it_opens_with_nothing_to_do(released):
    pages = {page: released.read(page) for page in (EDDA, RUBEN, KATHERINE, "themes/rope-fouling.md")}
    assert_at_rest(released)
    assert [found["path"] for found in released.json("check")["findings"]] == [MILAN]  # It has no section.
    assert released.json("status")["waiting"] == [WAITING]

    report = released.json("fold")

    assert (report["notes"], report["edited"], report["warnings"], report["errors"]) == ([], [], [], [])
    assert sorted(review["id"] for review in report["reviews"]) == OPEN
    assert {page: released.read(page) for page in pages} == pages
    assert_at_rest(released)


@pytest.mark.parametrize("way", ["approve", "merge", "squash"])
def test_its_reviews_settle(released, way):
    """Merging takes the branches just as the release drafted them."""
    released.git("switch", "-q", f"fold/{JUDGEMENT}")
    decisions = f"events/decisions/{JUDGEMENT}.md"
    answer = released.read(decisions).replace("(write the line here, or leave it out)", "Met the board.")
    released.commit({decisions: answer})
    released.git("switch", "-q", "main")

    for review in OPEN:
        if way == "approve":
            released.run("review", "approve", review)
        elif way == "merge":
            released.git("merge", "-q", "--no-edit", f"fold/{review}")
        else:
            released.git("merge", "-q", "--squash", f"fold/{review}")
            released.git("commit", "-q", "-m", "Take the review")
    released.run("fold")

    dryer, racks = released.lines(SUNNIVA)
    assert "I tested the solar dryer on 5 batches." in dryer and "I ordered 18 steel racks" in racks
    for page, source, words in (
        (RUBEN, "2025-03-05-nets.md", "I patched the nets on the east raft."),
        (RUBEN, "2025-03-10-permit.md", "I filed the permit for 6 new rafts."),
        (MILAN, "2025-03-06-fair.md", "I signed up 9 chefs for the tasting."),
    ):
        assert [words in line for line in citing(released, page, source)] == [True]
    assert "Met the board." in released.read(EDDA) and "term sheet" not in released.read(EDDA)
    assert released.git("ls-files", "events/queue", "events/decisions") == "events/queue/.gitkeep"
    assert released.git("branch", "--list", "fold/*") == ""
    assert released.json("why", place(released, SUNNIVA, "steel racks"))["passage"] == "unchanged"
    assert_at_rest(released)


def test_declining_its_review_closes_the_line_that_waited(released):
    released.run("review", "reject", NEW_PAGE)
    assert not released.exists(SUNNIVA)
    assert released.exists(f"events/processed/{WAITING}.md")
    assert sorted(released.reviews()) == OPEN[1:]


def test_its_lines_lead_to_their_passages(released):
    for page, words in (
        (RUBEN, "I repaired the winch on the barge."),
        (RUBEN, "I will order 40 new buoys before the spring tide."),
        (RUBEN, "I replaced the pump in tank 3 this morning."),
        (RUBEN, "I moved the barge to the inner harbour for painting."),
        (KATHERINE, "I finished the iodine tests on 12 dried samples."),
        ("themes/rope-fouling.md", "Rope fouling doubled on the shallow lines after the warm week."),
    ):
        why = released.json("why", place(released, page, words))
        assert (why["origin"], why["note"], why["passage"]) == ("fold", "unchanged", "unchanged"), words
        assert any(words in quote["text"] for quote in why["quotes"] if quote["cited"]), words
    assert len(released.json("brief", "Edda Brandvold")["summary"]) == 3
    assert [hit["page"] for hit in released.json("search", "bilge")["results"]][:1] == [RUBEN]


def test_its_lines_can_be_retracted(released):
    released.run("retract", "inbox/2025-02-03-harvest.md")
    released.run("retract", "inbox/barge-standup.md@2025-02-12")
    released.run("retract", "inbox/2025-03-03-dryer.md")
    released.run("retract", place(released, RUBEN, "buoys"))
    released.run("fold")

    gone = ("outer lines", "winch", "warm week", "bilge pump", "solar dryer", "buoys")
    patterns = [part for words in gone for part in ("-e", words)]
    assert released.git("grep", "-l", *patterns, "--", ":!inbox", check=False) == ""
    assert "inner harbour" in released.read(RUBEN) and "north mooring" in released.read(EDDA)
    assert_at_rest(released)


def test_its_notes_grow_and_its_answers_hold(released):
    before = released.lines(RUBEN)
    chat = released.read("inbox/hatchery-chat.json").rstrip().removesuffix("]")
    chat += ', {"role": "user", "name": "Edda Brandvold", "timestamp": "2025-04-03T09:00:00Z", '
    chat += '"content": "We decided to close tank 5 for the summer."}]\n'
    standup = "\n## 2025-04-02\n\nAttendees: Ruben Achterberg\n\n"
    standup += "- Ruben Achterberg: We decided to sell the old crane.\n"
    retracted = "inbox/2025-02-24-smokehouse.md"
    said = {
        "Kate Oyelaran": "We decided to repeat the salt tests in June.",
        "Pontus Wikander": "We decided to ship the chains by ferry.",
    }

    report = released.fold(
        {
            "inbox/barge-standup.md": released.read("inbox/barge-standup.md") + standup,
            "inbox/hatchery-chat.json": chat,
            "inbox/2025-04-04-lab.md": meeting(said, "Lab visit"),
            retracted: released.read(retracted).replace("status: processed", "status: pending"),
        }
    )

    (added,) = [line for line in released.lines(RUBEN) if line not in before]
    assert added.startswith("- 2025-04-02:") and "crane" in added
    assert [line for line in released.lines(RUBEN) if line != added] == before
    old, new = citing(released, EDDA, "hatchery-chat.json")
    assert "rinse the spools" in old and "tank 5" in new
    assert citing(released, KATHERINE, "2025-04-04-lab.md")
    assert not any(PONTUS in review["pages"] for review in report["reviews"])
    assert_at_rest(released)


def test_a_correction_to_one_of_its_notes_replaces_the_old_line(released):
    note = "inbox/2025-02-20-lab.md"
    released.commit({note: released.read(note).replace("12 dried", "21 dried")})
    assert released.json("status")["edited"] == [note]

    released.run("fold", note)
    released.run("review", "approve", "20250220")

    assert ["21 dried" in line for line in released.lines(KATHERINE)] == [True]
    assert_at_rest(released)


def test_its_hooks_and_merge_driver_still_work(hooked):
    assert hooked.json("status")["hooks"] is True
    hooked.write({"inbox/broken.md": "---\ntitle: [unclosed\n---\n\nText.\n"})
    hooked.git("add", "inbox/broken.md")
    assert "inbox/broken.md" in hooked.spawn("git", "commit", "-m", "Broken").stderr
    hooked.git("rm", "-qf", "inbox/broken.md")

    hooked.git("switch", "-qc", "laptop")
    hooked.commit(
        {"inbox/2025-04-07-ice.md": meeting({"Ruben Achterberg": "We decided to buy an ice maker."})}
    )
    hooked.git("switch", "-q", "main")
    hooked.commit(
        {"inbox/2025-04-08-van.md": meeting({"Ruben Achterberg": "We decided to rent a cold van."})}
    )
    hooked.git("merge", "-q", "--no-edit", "laptop")
    hooked.git("merge", "-q", "--no-edit", f"fold/{NEW_PAGE}")

    assert [line[2:12] for line in hooked.lines(RUBEN)[-2:]] == ["2025-04-07", "2025-04-08"]
    assert len(hooked.lines(SUNNIVA)) == 2
    assert_at_rest(hooked)


@pytest.mark.parametrize("note", ["inbox/2025-02-20-lab.md", "inbox/2025-02-07-mooring.vtt"])
def test_a_roster_that_it_read_differently_is_no_edit(released, note):
    evidence, carrier = f"evidence/{note[6:]}.json", note if note.endswith(".md") else f"{note}.wikifold.md"
    misread = re.sub(r'"header": "\w+"', '"header": "0123456789abcdef"', released.read(evidence))
    tagged = released.read(carrier).replace("status: processed", "tags: [kelp]\nstatus: pending")
    released.fold({evidence: misread, carrier: tagged.replace("\n", "\r\n")})
    assert_at_rest(released)

    retitled = re.sub(r"title: .*\r", "title: Another matter\r", released.read(carrier))
    assert released.fold({carrier: retitled.replace("processed\r", "pending\r")})["edited"] == [note]


def test_its_notes_can_be_renamed_added_to_and_copied(released):
    old, new, copy = "inbox/2025-02-20-lab.md", "inbox/2025-02-20-iodine.md", "inbox/2025-04-10-iodine.md"
    released.git("mv", old, new)
    released.write({new: released.read(new) + "- Katherine Oyelaran: We decided to buy a new centrifuge.\n"})
    released.git("commit", "-qam", "Rename")
    released.run("fold")
    released.fold({copy: released.read(new).replace("12 dried", "30 dried")})

    assert [len(citing(released, KATHERINE, source)) for source in (old, new)] == [0, 2]
    assert citing(released, KATHERINE, copy)[0].startswith("- 2025-04-10")
    assert_at_rest(released)
