"""The ways in which a fold and ordinary use of git get in each other's way."""

import pytest

from support.wiki import note_path, person, update
from wikifold.git.checkout import Checkout

MIRA = "people/mira-okafor.md"
NOTE = note_path(2)


def test_the_line_is_replayed_on_staged_and_unstaged_edits(team):
    team.commit({NOTE: update(1, "Mira Okafor")})
    staged = person("Mira Okafor") + "- 2026-01-01: staged by hand\n"
    team.write({MIRA: staged})
    team.git("add", MIRA)
    working = (staged + "- 2026-12-01: typed just now\n").replace("\n", "\r\n")
    team.write({MIRA: working})

    team.run("fold")

    [line] = team.git("show", f"HEAD:{MIRA}").removeprefix(person("Mira Okafor")).splitlines()
    assert team.git("show", f":{MIRA}") == staged + line
    assert team.read(MIRA) == working.replace("- 2026-12", f"{line}\r\n- 2026-12")


def test_autocrlf_checkouts_stay_clean(team):
    team.git("config", "core.autocrlf", "true")
    team.commit({NOTE: update(1, "Mira Okafor")})
    team.git("rm", "-rq", "--cached", ".")
    team.git("reset", "--hard")

    team.run("fold")

    assert team.dirty() == ""
    assert team.read(MIRA).count("\r\n") == team.read(MIRA).count("\n")
    assert len(team.lines(MIRA)) == 1


@pytest.mark.parametrize(
    ("obstruct", "cause"),
    [
        (lambda wiki: wiki.git("mv", MIRA, "people/mira.md"), "staged as moved"),
        (lambda wiki: wiki.write({".git/index.lock": ""}), "holds the index"),
        (lambda wiki: (wiki.root / MIRA).chmod(0o444), "read-only"),
        (lambda wiki: wiki.write({MIRA: "I removed every section.\n"}), "edits clash"),
    ],
)
def test_an_obstacle_is_found_before_anything_is_written(team, obstruct, cause):
    team.commit({NOTE: update(1, "Mira Okafor")})
    obstruct(team)
    before = (team.head(), team.dirty())

    assert cause in team.run("fold", expect=1).stderr
    assert (team.head(), team.dirty()) == before


def test_an_untracked_file_at_a_new_pages_path_stops_the_approval(wiki):
    wiki.fold({NOTE: update(1, "Mira Okafor")})
    wiki.write({MIRA: "Mine.\n"})
    head = wiki.head()

    assert "in the way" in wiki.run("review", "approve", wiki.reviews()[0], expect=1).stderr
    assert (wiki.head(), wiki.read(MIRA)) == (head, "Mine.\n")


@pytest.mark.parametrize("past_the_hook", [False, True])
def test_a_kill_after_the_branch_moved_cannot_undo_the_fold(team, monkeypatch, past_the_hook):
    team.commit({NOTE: update(1, "Mira Okafor"), "plans.md": "one\n"})
    team.run("hook", "install")
    with monkeypatch.context() as patch:
        patch.setattr(Checkout, "_apply", lambda *_: exit(9))
        team.run("fold", expect=9)
    team.write({"plans.md": "two\n"})

    committed = team.spawn("git", "commit", "-am", "Plans", *["--no-verify"] * past_the_hook)
    assert past_the_hook or "interrupted" in committed.stderr
    team.run("fold")

    assert team.dirty() == ("" if past_the_hook else " M plans.md")
    assert (len(team.lines(MIRA)), team.read("log.md").count("ingest"), team.read("plans.md")) == (
        1,
        1,
        "two\n",
    )
    assert team.git("for-each-ref", "refs/worktree") == ""


@pytest.mark.parametrize("style", ["--no-rebase", "--rebase"])
def test_two_clones_fold_and_then_pull(team, tmp_path, style):
    team.commit({note_path(5): update(5, "Mira Okafor")})
    other = team.clone(tmp_path / "other")
    team.fold({note_path(day): update(day, "Mira Okafor", "Noor Haddad") for day in (2, 9)})
    other.fold({note_path(day): update(day, "Mira Okafor", "Noor Haddad") for day in (1, 7)})
    other.run("hook", "install")

    other.git("pull", style, "--no-edit")
    other.run("fold")

    assert [line[10:12] for line in other.lines(MIRA)] == ["01", "02", "05", "07", "09"]
    assert other.read("log.md").count("] ingest |") == 5
    assert len(other.reviews()) == 1
    other.approve_all()
    assert len(other.lines("people/noor-haddad.md")) == 4


def test_the_merge_driver_falls_back_when_the_tool_is_gone(team):
    team.run("hook", "install")
    driver = team.git("config", "merge.wikifold.driver")
    team.git("config", "merge.wikifold.driver", "/nowhere/python -P" + driver.partition(" -P")[2])
    team.git("config", "core.hooksPath", "none")
    team.git("switch", "-c", "side")
    team.commit({MIRA: person("Mira Okafor", "city: Oslo\n")})
    team.git("switch", "main")
    team.commit({MIRA: person("Mira Okafor", lines="- 2026-01-01: by hand\n")})

    team.git("merge", "--no-edit", "side")

    assert team.read(MIRA) == person("Mira Okafor", "city: Oslo\n", "- 2026-01-01: by hand\n")


def test_an_emptied_queue_does_not_conflict_with_a_new_event(wiki, tmp_path):
    wiki.fold({NOTE: update(1, "Mira Okafor")})
    other = wiki.clone(tmp_path / "other")
    wiki.approve_all()
    other.fold({note_path(3): update(2, "Noor Haddad")})
    other.run("hook", "install")

    other.git("pull", "--no-rebase", "--no-edit")

    assert [review["pages"] for review in other.json("review", "list")] == [["people/noor-haddad.md"]]


def test_a_reverted_fold_is_held_back_until_asked_for(team):
    team.fold({NOTE: update(1, "Mira Okafor", "Noor Haddad")})
    team.git("revert", "--no-edit", "HEAD")

    [note] = team.json("fold")["notes"]

    assert (note["status"], team.lines(MIRA), team.git("branch", "--list", "fold/*")) == ("draft", [], "")
    assert team.json("fold")["commit"] is None
    team.fold({NOTE: team.read(NOTE).replace("status: draft", "status: pending")})
    assert len(team.lines(MIRA)) == 1


def test_a_stale_editor_buffer_only_has_its_status_flipped(team):
    team.fold({NOTE: update(1, "Mira Okafor")})

    team.fold({NOTE: update(1, "Mira Okafor")})

    assert team.git("diff", "--name-only", "HEAD^") == NOTE
    assert "status: processed" in team.read(NOTE)
    assert team.json("fold")["notes"] == []


def test_two_clones_that_fold_one_note_agree(team, tmp_path):
    team.write({NOTE: update(1, "Mira Okafor", "Noor Haddad")})
    team.git("add", ".")
    team.git("commit", "-m", "note", "--date", "2026-03-02T16:00:00+09:00")
    other = team.clone(tmp_path / "other")

    team.run("fold")
    other.run("fold")

    assert team.git("rev-parse", "HEAD^{tree}") == other.git("rev-parse", "HEAD^{tree}")
    assert "2026-03-02T16:00:00+09:00" in team.read(NOTE)
