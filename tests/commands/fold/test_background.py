"""A fold that calls a model runs detached from the commit that started it."""

import shutil
import sys
import threading
import time
from pathlib import Path

import pytest

from support.model import Answer, lines, serve_model
from support.wiki import note_path, update
from wikifold.commands.fold import background
from wikifold.commands.fold.report import FoldReport
from wikifold.git.repository import Repository

MIRA, MAIN = "people/mira-okafor.md", "refs/heads/main"
NOTE = note_path(2)
RELEASED_HOOKS = Path(__file__).parents[2] / "released/e01d987/hooks"


class Model:
    """Answers once `meanwhile` has run and `free` is set."""

    def __init__(self):
        self.asked, self.free, self.meanwhile = threading.Event(), threading.Event(), []

    def __call__(self, request):
        self.asked.set()
        while self.meanwhile:
            self.meanwhile.pop()()
        assert self.free.wait(120)
        said = request.prompt.rpartition("Mira Okafor: ")[2].partition("\n")[0]
        return lines((request.number_of(said), "person", "Mira Okafor", said))


@pytest.fixture
def model(team, monkeypatch):
    team.commit({".wikifold.yml": "background: true\n"})
    with serve_model(model := Model()) as server:
        for name, value in server.env.items():
            monkeypatch.setenv(name, value)
        model.server = server
        yield model
        model.free.set()


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def commit(wiki, files, *options):
    """Gives what the hooks said."""
    wiki.write(files)
    wiki.git("add", *files)
    done = wiki.spawn("git", "commit", "-q", *(options or ("-m", "Mine")))
    assert done.returncode == 0, done.stderr
    return done.stderr


def is_done(wiki):
    status = wiki.json("status")
    return not status["pending"] and status["background"]["state"] == "done"


def fold_here(wiki, model, meanwhile):
    """The background fold in this process, with something done while the model is being asked."""
    model.meanwhile.append(meanwhile)
    model.free.set()
    background.fold_in_background(Repository(wiki.root), MAIN, report := FoldReport())
    return report


def test_commits_go_on_while_the_model_thinks_and_while_a_message_is_typed(
    team, model, tmp_path, monkeypatch
):
    team.run("hook", "install")
    assert "in the background" in commit(team, {NOTE: update(1, "Mira Okafor")})
    assert model.asked.wait(120) and team.lines(MIRA) == []
    assert "A fold is running in the background" in team.run("status").stdout
    commit(team, {note_path(3): update(2, "Mira Okafor")})
    commit(team, {MIRA: team.read(MIRA).replace("# Interactions", "Likes tea.\n\n# Interactions")})
    assert len(model.server.requests) == 1, "two folds run at once"

    # The model answers while the editor is open. Had the fold moved the branch, this commit would fail.
    answered = team.root / ".git/wikifold/extractions"
    editor = tmp_path / "editor"
    editor.write_text(
        f'touch {editor}.open; until [ -d {answered} ]; do sleep 0.1; done; sleep 3; echo Mine >"$1"'
    )
    monkeypatch.setenv("GIT_EDITOR", f"sh {editor}")
    threading.Thread(target=lambda: (until(editor.with_suffix(".open").exists), model.free.set())).start()
    commit(team, {"plans.txt": "Plans\n"}, "--edit")
    until(lambda: is_done(team))

    assert len(team.lines(MIRA)) == len(model.server.requests) == 2
    assert "Likes tea." in team.read(MIRA) and not team.dirty()
    assert "Folded inbox/2026-03-03" in team.run("status").stdout
    assert f"Folded {NOTE}" in commit(team, {"plans.txt": "More plans\n"})
    assert commit(team, {"plans.txt": "Yet more\n"}) == ""


def test_the_first_releases_hooks_detach_too_and_a_failure_is_reported(team, model):
    team.run("hook", "install")
    for script in RELEASED_HOOKS.iterdir():
        shutil.copyfile(script, team.root / ".git/hooks" / script.name)
    shared = team.root / ".git/hooks/wikifold.sh"
    rows = shared.read_text().splitlines()
    shared.write_text("\n".join(f"python={sys.executable}" if r.startswith("python=") else r for r in rows))
    model.server.script = [Answer("No such key", status=401)]

    assert "in the background" in commit(team, {NOTE: update(1, "Mira Okafor")})
    assert "wikifold-committing" in (team.root / ".git/hooks/pre-commit").read_text()
    until(lambda: (team.json("status")["background"] or {}).get("state") == "failed")

    assert [failure["path"] for failure in team.json("status")["failed"]] == [NOTE]
    told = commit(team, {".wikifold.yml": "fold_in: ci\n"})
    assert f"Still pending: {NOTE}" in told and not team.dirty()


def test_after_a_switch_of_branch_the_note_waits_and_is_not_paid_for_twice(team, model):
    team.commit({NOTE: update(1, "Mira Okafor")})
    before = team.head()
    report = fold_here(team, model, lambda: team.git("switch", "-c", "side"))

    assert "you had left main" in report.warnings[0]
    assert team.git("rev-parse", "main", "side").split() == [before] * 2 and not team.dirty()
    team.git("switch", "main")
    team.run("fold")
    assert len(team.lines(MIRA)) == len(model.server.requests) == 1


def test_a_note_that_is_corrected_meanwhile_folds_as_corrected(team, model):
    team.commit({NOTE: update(1, "Mira Okafor")})
    fold_here(team, model, lambda: team.commit({NOTE: update(5, "Mira Okafor")}))
    [line] = team.lines(MIRA)
    assert "7 pilot sites" in line


def test_a_term_that_becomes_confidential_meanwhile_is_withheld(team, model):
    team.commit({NOTE: update(1, "Mira Okafor")})
    model.server.script = [model, Answer()]
    fold_here(team, model, lambda: team.commit({".wikifold.yml": "confidential_terms: [billing importer]\n"}))
    assert "status: processed" in team.read(NOTE)
    assert "billing" not in team.git("log", "--all", "-p", "--", ".", ":!inbox", ":!.wikifold.yml")


def test_no_lock_is_held_while_the_model_is_asked(team, model):
    team.commit({NOTE: update(1, "Mira Okafor")})
    other = []
    report = fold_here(team, model, lambda: other.append(team.spawn("wikifold", "fold", "--model=builtin")))
    assert other[0].returncode == 0 and report.notes == [] and len(team.lines(MIRA)) == 1


def test_builtin_is_not_detached_and_a_new_wiki_asks_for_the_background(tmp_path, team):
    team.commit({".wikifold.yml": "background: true\n"})
    team.run("hook", "install")
    assert f"Folded {NOTE}" in commit(team, {NOTE: update(1, "Mira Okafor")})
    team.run("-C", str(tmp_path / "new"), "init")
    assert "\nbackground: true\n" in (tmp_path / "new/.wikifold.yml").read_text()
