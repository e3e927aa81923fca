"""The whole loop against a real Gitea."""

import random

import pytest

from support.gitea import REVIEWER, eventually
from support.remote import KNOWN, Team, note
from support.wiki import person

pytestmark = pytest.mark.xdist_group("gitea")

FIRST, SECOND = "inbox/2031-03-04-sync.md", "inbox/2031-03-11-sync.md"
TOMAS, INES = "people/tomas-reyl.md", "people/ines-varga.md"
NAMES = (
    *("Tomas Reyl", "Ines Varga", "Kofi Adjei", "Wren Halloway", "Yusuf Demirel", "Petra Lindqvist"),
    *("Oskar Brandt", "Lucia Ferreiro", "Anika Sood", "Bram Veldkamp", "Chiara Moretto", "Dmitri Zhurov"),
)


@pytest.fixture
def hosted(gitea):
    return gitea.new_repository()


@pytest.fixture
def team(wiki, hosted):
    return Team(wiki, hosted.url_with_token, hosted.environment, runner_url=hosted.url)


def test_push_open_edit_merge(team, hosted):
    hosted.call("PUT", f"/collaborators/{REVIEWER}", permission="write")
    team.push({FIRST: note("Tomas Reyl", "Ines Varga"), ".wikifold.yml": f"reviewers: [{REVIEWER}]\n"})
    runner = team.checkout()
    (review,) = team.action(runner)["reviews"]
    (pull,) = hosted.pulls()
    assert review["url"] == pull["html_url"]
    assert [label["name"] for label in pull["labels"]] == ["wikifold"]
    assert [user["login"] for user in pull["requested_reviewers"]] == [REVIEWER]
    assert "staging cluster" in hosted.read(KNOWN)
    assert team.pull().json("review", "list", env=hosted.environment)[0]["url"] == pull["html_url"]
    token = hosted.server.token.encode()
    assert not any(token in path.read_bytes() for path in runner.root.rglob("*") if path.is_file())

    draft = hosted.read(TOMAS, review["branch"]).replace("finished", "rewrote")
    hosted.commit({TOMAS: None, "people/tom-reyl.md": draft, INES: None}, review["branch"])
    edited = team.branches()
    team.action()
    assert team.branches() == edited
    hosted.merge(pull, "squash")
    assert team.action()["settled"][0]["created"] == ["people/tom-reyl.md"]
    assert "rewrote" in hosted.read("people/tom-reyl.md")
    assert (hosted.read(INES), hosted.pulls(), team.branches()) == ("", [], {})


def test_ten_pull_requests_merge_in_any_order_and_every_style(team, hosted):
    notes = {
        f"inbox/2031-03-{day:02}-sync.md": note(name, NAMES[0], topic=f"batch-{day}")
        for day, name in enumerate(NAMES[1:11], 1)
    }
    team.push(notes)
    team.action()
    pulls = hosted.pulls()
    assert len(pulls) == 10
    random.Random(3).shuffle(pulls)
    styles = ("merge", "squash", "rebase", "rebase-merge")
    for number, pull in enumerate(pulls):
        hosted.merge(pull, styles[number % 4])
        if number in (0, 5):  # The first has to read two pages of open pull requests.
            team.action()
    team.action()
    wiki = team.pull()
    assert [len(wiki.lines(path)) for path in (KNOWN, TOMAS, INES)] == [10, 10, 1]
    assert len(list(wiki.root.glob("people/*.md"))) == 12
    assert list(wiki.root.glob("events/queue/*.md")) == []
    assert (len(hosted.pulls("all")), team.branches()) == (10, {})


def test_closing_or_merging_nothing_declines_for_good(team, hosted):
    team.push({FIRST: note("Tomas Reyl"), SECOND: note("Ines Varga", topic="exporter")})
    unfolded = team.laptop.head()
    _, emptied = team.action()["reviews"]
    closed, merged = hosted.pulls()
    hosted.close(closed)
    hosted.commit({INES: None, f"events/decisions/{emptied['id']}.md": None}, emptied["branch"])
    hosted.merge(merged)
    assert [settled["verdict"] for settled in team.action()["settled"]] == ["declined", "declined"]
    assert team.branches() == {}

    # The force push takes away the record of the no, and the merge. Only the forge remembers.
    team.laptop.git("push", "-q", "--force", "origin", f"{unfolded}:main")
    team.action()
    assert [pull["head"]["ref"] for pull in hosted.pulls()] == [emptied["branch"]]


def test_drafts_beyond_ten_follow_in_a_second_round(team, hosted):
    team.push({FIRST: note(*NAMES)})
    team.action()
    hosted.merge(hosted.pulls()[0], "squash")
    team.action()
    (second,) = hosted.pulls()
    assert "part 2" in second["title"]
    assert team.action()["settled"] == []
    hosted.merge(second)
    team.action()
    assert len(list(team.pull().root.glob("people/*.md"))) == 13


def test_a_review_that_is_no_longer_needed_is_updated_then_withdrawn(team, hosted):
    team.push({FIRST: note("Tomas Reyl", "Ines Varga")})
    team.action()
    team.push({INES: person("Ines Varga")})
    team.action()
    assert hosted.pulls()[0]["title"] == "Add Tomas Reyl: Weekly sync (2031-03-04)"
    team.push({TOMAS: person("Tomas Reyl")})
    team.action()
    (pull,) = hosted.pulls("all")
    assert (pull["state"], team.branches()) == ("closed", {})
    assert "no longer needed" in pull["body"]


def test_two_racing_runs_fold_once_and_open_once(team, hosted):
    team.push({FIRST: note("Tomas Reyl"), SECOND: note("Ines Varga", topic="exporter")})
    hosted.wait_for_first_push()
    team.race(team.checkout(), team.checkout())
    assert len(team.pull().lines(KNOWN)) == 2
    assert sorted(pull["head"]["ref"] for pull in hosted.pulls()) == sorted(team.branches())
    assert len(team.branches()) == 2


def test_a_run_that_died_before_its_pull_requests_is_finished_by_the_next(team, hosted):
    team.laptop.commit({FIRST: note("Tomas Reyl"), SECOND: note("Ines Varga", topic="exporter")})
    report = team.action(team.laptop, env={"GITHUB_TOKEN": ""})
    assert "/compare/main...fold/" in report["warnings"][-1]
    hosted.wait_for_first_push()
    branch = report["reviews"][0]["branch"]
    eventually(lambda: len(hosted.call("GET", "/branches")) == 3, "the branches")
    by_hand = hosted.call("POST", "/pulls", head=branch, base="main", title="Mine", body="My words")
    assert team.action()["notes"] == []
    mine, _ = hosted.pulls()
    assert (mine["title"], mine["body"][:8]) == ("Mine", "My words")
    hosted.close(by_hand)
    assert team.action()["settled"][0]["verdict"] == "declined"


def test_a_protected_branch_gets_one_rolling_pull_request(team, hosted):
    team.push({FIRST: note("Tomas Reyl")})
    hosted.wait_for_first_push()
    hosted.protect()
    report = team.action()
    rolling, review = hosted.pulls()
    assert report["rolling"] == rolling["html_url"]
    assert [file["status"] for file in hosted.call("GET", f"/pulls/{review['number']}/files")] == [
        "added"
    ] * 2

    # A review merged first is settled in the rolling pull request, and a laptop's note joins it.
    hosted.merge(review)
    team.laptop.commit({SECOND: note("Tomas Reyl", topic="exporter")})
    assert [folded["path"] for folded in team.action(team.laptop)["notes"]] == [SECOND]
    assert [pull["title"] for pull in hosted.pulls()] == ["Fold 2 notes into the wiki"]

    kept = "".join(row for row in team.laptop.read(KNOWN).splitlines(True) if "exporter" not in row)
    hosted.commit({KNOWN: kept}, "fold/into-main")
    hosted.merge(rolling, "squash")
    assert team.action()["commit"] is None
    team.action(team.laptop)
    assert [len(team.laptop.lines(page)) for page in (KNOWN, TOMAS)] == [1, 2]
    assert team.branches("*") == {"main": team.laptop.head()}


def test_a_closed_rolling_pull_request_waits_for_the_next_fold(team, hosted):
    team.push({FIRST: note()})
    hosted.wait_for_first_push()
    hosted.protect()
    team.action()
    hosted.close(hosted.pulls()[0])
    team.action()
    assert hosted.pulls() == []
    team.laptop.commit({SECOND: note(topic="exporter")})
    team.action(team.laptop)
    assert [pull["title"] for pull in hosted.pulls()] == ["Fold 2 notes into the wiki"]


def test_each_decision_makes_room_for_the_next_review(team, hosted):
    notes = {f"inbox/2031-03-0{day}-sync.md": note(NAMES[day], topic=f"batch-{day}") for day in (1, 2, 3)}
    team.push(notes | {".wikifold.yml": "max_pull_requests: 1\n"})
    for decide in (hosted.close, hosted.merge, hosted.close):
        team.action()
        (pull,) = hosted.pulls()
        decide(pull)
    assert (team.action()["reviews"], len(hosted.pulls("all")), team.branches()) == ([], 3, {})
