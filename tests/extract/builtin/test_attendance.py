import pytest

from support.builtin import meeting

TOPICS = """## Billing exports
The nightly export ran twice. The second run was empty.

## General updates
The office moves in May. The lease is signed.
"""
CANDIDATE = """## Nora Vance
We interviewed her as a candidate for the backend role. We decided to make her an offer on Friday.
"""
COVERED = "Attended the meeting. It covered: Billing exports"


@pytest.mark.parametrize(
    ("body", "line"),
    [
        (f"{TOPICS}\n{CANDIDATE}", COVERED),
        (f"{TOPICS}\nMira: we decided to retire the old importer in March.", COVERED),
        (f"{TOPICS}\nIt was agreed that Mira would retire the old importer in March.", COVERED),
        (
            f"{TOPICS}\n## Decisions\n- Postpone the Berlin launch to September",
            "Attended the meeting. Its notes say: Postpone the Berlin launch to September.",
        ),
        (f"Chair: Tom Brandt\n\n{TOPICS}", "Attended the meeting as chair. It covered: Billing exports"),
        ("## Agenda\n- Billing exports\n- Next steps\n\n## Notes\nNothing was ready in time.", COVERED),
    ],
    ids=["judgement call", "another's words", "another's task", "decision", "office", "agenda"],
)
def test_attending_says_what_the_meeting_as_a_whole_did(wiki, body, line):
    (note,) = wiki.fold({"inbox/sync.md": meeting(body)})["notes"]
    assert {each["text"] for each in note["lines"] if each["page"] == "people/tom-brandt.md"} == {line}
