from support.builtin import CHATTER, meeting

TOM = "people/tom-brandt.md"
TOPICS = "## Billing exports\nThe nightly export ran twice on day {}.\n"
CANDIDATE = "## Nora Vance\nWe interviewed her as a candidate for the backend role.\n"


def lines_for_tom(wiki, day, body, title="Weekly sync"):
    (note,) = wiki.fold({f"inbox/2026-03-{day:02}.md": meeting(body, title=title)})["notes"]
    wiki.approve_all()
    return [each["text"] for each in note["lines"] if each["page"] == TOM]


def test_attending_is_told_once_in_a_series_and_names_no_held_topic(wiki):
    first = lines_for_tom(wiki, 2, TOPICS.format(2) + CANDIDATE)
    assert first == ["Attended the meeting, which covered: Billing exports."]
    assert lines_for_tom(wiki, 9, TOPICS.format(9)) == []
    assert lines_for_tom(wiki, 10, TOPICS.format(10), "Hiring committee") == first
    assert len(wiki.lines(TOM)) == 2


def test_attendance_that_waited_for_a_page_is_told_once_too(wiki):
    wiki.fold({f"inbox/2026-03-0{day}.md": meeting(TOPICS.format(day)) for day in (2, 3, 4)})
    wiki.approve_all()
    assert len(wiki.lines(TOM)) == 1


def test_where_a_member_of_a_group_works_starts_no_page(wiki):
    members = ("Tom Brandt (Orvo Robotics)", "Mira Okafor (Veldt Foods)", "Ines Falk", "Ravi Dayal")
    body = f"## Thanks\n{CHATTER}\n{TOPICS.format(2)}"
    (note,) = wiki.fold({"inbox/2026-03-02.md": meeting(body, members, "Harbour committee")})["notes"]
    assert TOM in {each["page"] for each in note["lines"]}
    assert not [each for each in note["lines"] if each["text"].startswith("Represented")]
