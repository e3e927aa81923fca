import json

from support.asking import KICKOFF, MIRA, REVIEW, TOMAS, address


def flags(wiki, *arguments):
    return {(flag["flag"], flag["where"]) for flag in wiki.json("stats", *arguments)["flags"]}


def test_each_note_has_its_yield(folded):
    stats = folded.json("stats")
    kickoff, review = stats["notes"]
    assert stats["pages"] == {"entities": 1, "people": 2} and stats["flags"] == []
    assert (kickoff["source"], kickoff["lines"], kickoff["withheld"]) == (KICKOFF, 3, 1)
    assert review["held"] > 0 and stats["totals"]["lines"] == kickoff["lines"] + review["lines"]
    assert "No red flags." in folded.run("stats").stdout


def test_a_review_turns_stale(folded):
    assert flags(folded, "--stale-days", "0") == {("stale review", review) for review in folded.reviews()}


def test_a_long_note_with_no_lines_is_flagged(wiki):
    wiki.fold(
        {"inbox/2026-01-01-long.md": "it was a day and so on. " * 60, "inbox/2026-01-02-short.md": "ok\n"}
    )
    assert flags(wiki) == {("no lines", "inbox/2026-01-01-long.md")}


def test_dropped_claims_edits_and_dead_citations_are_flagged(own):
    path = "evidence/2026-03-02-kickoff.md.json"
    evidence = json.loads(own.read(path)) | {"proposed": 10, "dropped": 7}
    own.git("rm", "-q", REVIEW)
    own.git("commit", "-qm", "Remove a note")
    own.commit({path: json.dumps(evidence), KICKOFF: own.read(KICKOFF) + "- One more thing.\n"})
    dead = {("dead citation", address(own, page, "warehouse")) for page in (MIRA, TOMAS)}
    assert flags(own) == {("dropped claims", KICKOFF), ("edited note", KICKOFF), *dead}
    assert "7 of 10 claims failed their check" in own.run("stats").stdout
