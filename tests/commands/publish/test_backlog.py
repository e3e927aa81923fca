"""More reviews wait than a team should see at once."""

import pytest

from support.github import Reply, pull
from support.remote import note
from support.wiki import meeting
from wikifold.forge.github import GitHub

NAMES = [f"{first} {last}" for last in ("Reyl", "Varga", "Osk") for first in ("Tomas", "Ines", "Bao", "Lev")]


def sync(day, name):
    return {f"inbox/2031-03-{day:02}-sync.md": note(name, topic=f"batch-{day}")}


@pytest.fixture
def pulls(github, team, monkeypatch):
    """Makes the scripted GitHub remember its pull requests, with no pause between writes."""
    monkeypatch.setattr(GitHub, "WRITE_GAP", 0)
    made = []

    def answer(request):
        github.requests.append(request)
        if request.method == "POST":
            made.append(pull(len(made) + 1, request.body["head"], body=request.body["body"]))
            return Reply(201, made[-1])
        head = request.query.get("head")
        listed = [one for one in made if one["state"] == request.query["state"]]
        return Reply(200, [one for one in listed if head in (None, one["head"]["label"])])

    github.answer, team.environment = answer, github.environment
    team.push({".wikifold.yml": "labels: []\nmax_pull_requests: 2\n"})
    return made


def shown(report):
    return {review["note"][14:16] for review in report["reviews"] if review["url"]}


def test_requests_do_not_grow_with_the_backlog(team, github, pulls):
    requests = []
    for days in (range(1, 6), range(6, 13)):
        team.push({path: text for day in days for path, text in sync(day, NAMES[day - 1]).items()})
        team.action()
        github.requests.clear()
        assert len(team.action()["reviews"]) == days[-1]
        requests.append(len(github.requests))
    assert requests[0] == requests[1] <= 5
    assert len(pulls) == len(team.branches()) == 2


def test_the_most_useful_come_first_and_a_no_makes_room(team, pulls):
    delicate = meeting({"Mara Quill": "We signed a term sheet with the harbour fund on Monday."})
    recurring = sync(2, NAMES[0]) | sync(3, NAMES[0]) | sync(4, NAMES[0])
    team.push({"inbox/2031-03-01-board.md": delicate} | recurring | sync(5, NAMES[1]) | sync(6, NAMES[5]))
    assert shown(team.action()) == {"01", "02"}

    pulls[1]["state"] = "closed"
    assert shown(team.action()) == {"01", "06"}
    assert len(pulls) == 3 and len(team.branches()) == 2


def test_a_no_is_heard_although_others_have_overtaken_its_review(team, pulls):
    team.push(sync(1, NAMES[0]))
    (review,) = team.action()["reviews"]
    pulls[0]["state"] = "closed"
    team.laptop.git("push", "-q", "origin", f":{review['branch']}")
    team.pull().fold(sync(2, NAMES[5]) | sync(3, NAMES[10]) | sync(4, NAMES[3]))
    team.push()

    report = team.action()

    assert [(settled["id"], settled["verdict"]) for settled in report["settled"]] == [
        (review["id"], "declined")
    ]
    assert shown(report) == {"03", "04"}
