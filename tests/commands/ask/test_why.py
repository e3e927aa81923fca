import pytest

from support.asking import KICKOFF, MIRA, TOMAS, address, cited_line
from support.wiki import meeting, person


def why(wiki, page, words):
    return wiki.json("why", address(wiki, page, words))


def cited(answer):
    return [quote for quote in answer["quotes"] if quote["cited"]]


def test_it_shows_the_passage_at_its_row_with_masked_context(folded):
    answer = why(folded, TOMAS, "storm")
    (quote,) = cited(answer)
    assert (answer["origin"], answer["note"], answer["passage"]) == ("fold", "unchanged", "unchanged")
    assert f"{KICKOFF}:{quote['line']}" == address(folded, KICKOFF, "The storm caused")
    shown = folded.run("why", address(folded, TOMAS, "storm")).stdout
    assert "The pilot costs [withheld]" in shown and "48,000" not in shown


@pytest.mark.parametrize(
    ("old", "new", "state"),
    [
        ("late deliveries", "early deliveries", "unchanged"),
        ("## Notes\n", "## Notes\n\n- We began late.\n", "moved"),
        ("northern harbour", "southern harbour", "changed"),
        ("The storm caused a ferry outage at the northern harbour.", "Nothing new.", "gone"),
    ],
)
def test_it_tells_what_became_of_the_passage(own, old, new, state):
    own.write({KICKOFF: own.read(KICKOFF).replace(old, new)})
    answer = why(own, TOMAS, "storm")
    assert (answer["note"], answer["passage"]) == ("changed", state)
    assert ["storm" in quote["text"] for quote in cited(answer)] == [True] * (state != "gone")


def test_evidence_survives_a_renamed_page_and_a_deleted_note_is_reported(own):
    own.git("mv", TOMAS, "people/t-lind.md")
    assert "storm" in cited(why(own, "people/t-lind.md", "storm"))[0]["text"]
    own.git("rm", "-q", KICKOFF)
    assert why(own, "people/t-lind.md", "storm")["note"] == "missing"


def test_lines_that_people_wrote_are_not_passed_off_as_checked(own):
    added = cited_line("Likes sailing").replace("inbox/call.md", KICKOFF) + "\nA tall man.\n"
    own.commit({TOMAS: own.read(TOMAS).replace("storm", "gale") + added})
    assert why(own, TOMAS, "gale")["origin"] == "reworded"
    for words in ("sailing", "tall"):
        answer = why(own, TOMAS, words)
        assert (answer["origin"], answer["quotes"]) == ("hand", [])


def test_a_reviewers_line_points_at_the_judgement_call_without_repeating_it(wiki):
    note = "inbox/2026-05-04-sync.md"
    wiki.commit({MIRA: person("Mira Okafor")})
    wiki.fold({note: meeting({"Mira Okafor": "We decided to acquire Kestrel Works next spring."})})
    line = f"- 2026-05-04: [Weekly sync] Spoke about plans (source: {note})\n"
    wiki.commit({MIRA: wiki.read(MIRA) + line})
    answer = why(wiki, MIRA, "plans")
    assert answer["origin"] == "reviewer" and "Kestrel" not in str(answer)
    assert f"{note}:{cited(answer)[0]['line']}" == address(wiki, note, "acquire")


def test_each_meeting_of_rolling_minutes_has_its_own_evidence(wiki):
    days = {"2026-02-09": "We shipped the kiln controller.", "2026-02-02": "We tested the glaze pump."}
    sections = (
        f"## {day}\n\nAttendees: Mira Okafor\n\n- Mira Okafor: {said}\n\n" for day, said in days.items()
    )
    wiki.commit({MIRA: person("Mira Okafor")})
    wiki.fold({"inbox/minutes.md": "# Studio sync\n\n" + "".join(sections)})
    wiki.commit({"inbox/minutes.md": wiki.read("inbox/minutes.md").replace("kiln", "oven")})
    assert (why(wiki, MIRA, "glaze")["note"], why(wiki, MIRA, "kiln")["note"]) == ("unchanged", "changed")
    assert [note["lines"] for note in wiki.json("stats")["notes"]] == [1, 1]


def test_a_transcript_is_quoted_from_its_sidecar(wiki):
    cue = "WEBVTT\n\n00:01.000 --> 00:05.000\n<v Mira Okafor>We decided to ship the kiln controller in May.\n"
    wiki.commit({MIRA: person("Mira Okafor")})
    wiki.fold({"inbox/2026-02-02-call.vtt": cue})
    answer = why(wiki, MIRA, "kiln")
    assert f"{answer['file']}:{cited(answer)[0]['line']}" == address(wiki, answer["file"], "kiln")


def test_a_roster_in_the_front_matter_is_evidence_too(wiki):
    note = (
        "---\nsource_type: meeting_note\nparticipants: [Mira Okafor (Orvo)]\n---\nThe roof was inspected.\n"
    )
    wiki.commit({MIRA: person("Mira Okafor")})
    wiki.fold({"inbox/2026-02-02-call.md": note})
    assert [quote["text"] for quote in why(wiki, MIRA, "Attended")["quotes"]] == ["Mira Okafor (Orvo)"]


def test_a_sentence_of_a_summary_names_the_lines_it_rests_on(own):
    own.write({TOMAS: own.read(TOMAS) + f"\n# Summary\n\n- Saw weather. (source: {KICKOFF}, 2026-03-02)\n"})
    assert why(own, TOMAS, "weather")["rests_on"] == [address(own, TOMAS, "storm")]


@pytest.mark.parametrize(
    "place", [MIRA, f"{MIRA}:0", f"{MIRA}:999", "people/x.md:1", f"{KICKOFF}:9", "../a.md:1"]
)
def test_a_bad_address_is_a_usage_error(folded, place):
    assert folded.run("why", place, expect=2).stdout == ""
