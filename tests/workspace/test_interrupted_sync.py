"""The branch has moved, and the files have yet to follow."""

import os
import re
import subprocess
import tempfile

import pytest

from support.wiki import Wiki, note_path, person, update
from wikifold.git.checkout import Checkout
from wikifold.workspace.workspace import Workspace

MIRA = "people/mira-okafor.md"
NOTE = note_path(2)


@pytest.fixture
def pending(wiki):
    wiki.commit({MIRA: person("Mira Okafor"), NOTE: update(1, "Mira Okafor"), "plans.md": "one\n"})
    return wiki


@pytest.fixture
def killed(pending, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Checkout, "_apply", lambda *_: exit(9))
        pending.run("fold", expect=9)
    return pending


def before_first(monkeypatch, owner, method, act):
    original = getattr(owner, method)

    def once(*args, **options):
        monkeypatch.setattr(owner, method, original)
        act()
        return original(*args, **options)

    monkeypatch.setattr(owner, method, once)


def test_a_commit_of_one_other_file_does_not_leave_the_files_behind(killed):
    killed.commit({"plans.md": "two\n"})

    killed.run("fold")

    assert (killed.dirty(), len(killed.lines(MIRA))) == ("", 1)


@pytest.mark.parametrize("committed", [False, True])
def test_the_advice_for_a_clash_leads_out_of_it(killed, committed):
    (killed.commit if committed else killed.write)({MIRA: "I removed every section.\n"})

    advice = killed.run("fold", expect=1).stderr
    assert killed.read(MIRA) == "I removed every section.\n"
    for command in re.findall(r"`(git .*?)`", advice):
        killed.git(*command.split()[1:], *["-m", "Restore"] * ("commit" in command))
    killed.run("fold")

    assert (killed.dirty(), len(killed.lines(MIRA)), killed.git("for-each-ref", "refs/worktree")) == (
        "",
        1,
        "",
    )


def test_a_clash_saved_at_the_last_moment_stops_the_notes_that_follow(pending, monkeypatch):
    pending.commit({note_path(3): update(2, "Noor Haddad")})
    pending.git("commit", "--allow-empty", "-m", "So that the older note goes first")
    before_first(monkeypatch, Checkout, "_apply", lambda: pending.write({MIRA: "Rewritten.\n"}))

    assert "cannot be finished" in pending.run("fold", expect=1).stderr
    assert pending.git("rev-parse", "refs/worktree/wikifold-sync") == pending.head()
    assert "processed" not in pending.read(note_path(3))


@pytest.mark.parametrize("command", [("switch", "-c", "side"), ("commit", "--allow-empty", "-m", "Mine")])
def test_using_git_during_a_run_stops_it_with_nothing_written(pending, monkeypatch, command):
    before_first(monkeypatch, Workspace, "move_to", lambda: pending.git(*command))

    assert "during this run" in pending.run("fold", expect=1).stderr
    assert (pending.dirty(), pending.git("log", "--all", "--author=wikifold")) == ("", "")


@pytest.mark.parametrize("flag", ["--skip-worktree", "--assume-unchanged"])
def test_a_page_that_git_is_told_to_leave_alone_is_not_written(pending, flag):
    pending.git("update-index", flag, MIRA)
    head = pending.head()

    assert "leave it alone" in pending.run("fold", expect=1).stderr
    assert (pending.head(), pending.dirty()) == (head, "")


@pytest.mark.parametrize("trust_modes", ["true", "false"])
def test_a_change_of_mode_reaches_the_files_and_the_index(pending, trust_modes):
    pending.git("config", "core.fileMode", trust_modes)
    pending.git("update-index", "--chmod=+x", "plans.md")
    pending.git("commit", "-m", "Make it a program")
    ahead = pending.head()
    pending.git("reset", "--hard", "HEAD^")

    Workspace.open(pending.root).move_to(ahead, "fold")

    assert (pending.dirty(), os.access(pending.root / "plans.md", os.X_OK)) == ("", True)


def test_a_fold_needs_no_cache_folder_and_leaves_no_copy_of_the_note(pending):
    pending.write({".git/wikifold": "not a folder"})

    pending.run("fold")

    assert len(pending.lines(MIRA)) == 1
    assert not pending.exists(".git/wikifold-sync")


@pytest.mark.skipif(not os.path.ismount("/dev/shm"), reason="needs a second disk")
def test_a_linked_worktree_may_be_on_another_disk(pending):
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        pending.git("worktree", "add", "-b", "side", folder)
        linked = Wiki(folder)

        linked.run("fold")

        assert (linked.dirty(), len(linked.lines(MIRA))) == ("", 1)


def test_a_lock_left_by_a_killed_fetch_does_not_block_the_next_push(pending, tmp_path):
    pending.git("clone", "--bare", ".", str(tmp_path / "remote.git"))
    pending.git("remote", "add", "origin", str(tmp_path / "remote.git"))
    lock = ".git/refs/remotes/origin/main.lock"
    pending.write({lock: ""})
    os.utime(pending.root / lock, (0, 0))

    pending.run("fold", "--push")

    assert pending.git("rev-parse", "origin/main") == pending.head()


def test_a_daemon_that_inherits_the_lock_does_not_keep_it(pending):
    fcntl = pytest.importorskip("fcntl")
    workspace = Workspace.open(pending.root)
    with workspace.writing():
        daemon = subprocess.Popen(["cat"], stdin=subprocess.PIPE, pass_fds=[workspace.repository.lock_handle])

    with daemon, (pending.root / ".git/wikifold-run").open() as lock:
        assert fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB) is None
