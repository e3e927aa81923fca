from support.builtin import meeting

BODY = """## Billing exports
The nightly export ran twice. The second run was empty.

## General updates
The office moves in May. The lease is signed.

## Nora Vance
We interviewed her as a candidate for the backend role. We will make her an offer.
"""


def test_attending_names_the_topics_but_no_label_and_no_judgement_call(wiki):
    (note,) = wiki.fold({"inbox/sync.md": meeting(BODY)})["notes"]
    attended = {line["text"] for line in note["lines"] if line["page"] == "people/tom-brandt.md"}
    assert attended == {"Attended the meeting, which covered: Billing exports"}
