"""The short cuts that a large wiki takes give the answers of the long way."""

import sys

import pytest

from support.wiki import note_path
from wikifold.commands.ask import file_rows
from wikifold.commands.ask.file_rows import FileRows
from wikifold.commands.ask.questions import Questions
from wikifold.search.store import INDEX_FILE
from wikifold.search.tasks import checkpoint, ledger
from wikifold.workspace.workspace import Workspace

THINGS = ("kiln permit", "loom invoice", "glaze recipe", "quay survey")


def processed(*said):
    turns = "".join(f"- {words}\n" for words in said)
    return f"---\nstatus: processed\nparticipants: [Ines Varga, Olu Bankole]\n---\n# Studio sync\n\n{turns}"


@pytest.fixture
def files(own, monkeypatch):
    monkeypatch.setattr(file_rows, "FILES_WORTH_A_PROCESS", 1)
    monkeypatch.setattr(file_rows, "_cores", lambda: 2)
    workspace = Workspace.open(own.root)
    return FileRows(workspace.files, workspace.config)


def listed(read):
    return [(path, list(rows)) for path, rows in read]


def test_several_processes_read_the_same_rows_as_one(files, monkeypatch):
    paths = list(files.keys())
    alone = listed(files.read_here(paths))
    monkeypatch.setattr(files, "read_here", lambda paths: iter(()))
    assert listed(files.read(paths)) == alone
    assert len(alone) > 4


@pytest.mark.parametrize("program", ["false", "no-such-python"])
def test_what_a_process_fails_to_read_is_read_here(files, monkeypatch, program):
    paths = list(files.keys())
    monkeypatch.setattr(sys, "executable", program)
    assert listed(files.read(paths)) == listed(files.read_here(paths))


@pytest.fixture
def studio(wiki, monkeypatch):
    """Four tasks, and a checkpoint after the third."""
    monkeypatch.setattr(checkpoint, "ROWS_BEHIND", 1)
    wiki.commit({note_path(10 + n): processed(f"Ines will send the {t}.") for n, t in enumerate(THINGS)})
    assert len(tasks(wiki)) == len(THINGS)
    return wiki


def tasks(wiki):
    return Questions(Workspace.open(wiki.root), print).tasks()


def from_nothing(wiki):
    (wiki.root / ".git/wikifold" / INDEX_FILE).unlink()
    return tasks(wiki)


def test_a_new_note_closes_an_old_task_without_the_old_notes_being_followed_again(studio, monkeypatch):
    studio.commit({note_path(20): processed("Ines sent the kiln permit.")})
    followed, follow = [], ledger._Ledger.follow
    monkeypatch.setattr(ledger._Ledger, "follow", lambda *given: (followed.append(given[1]), follow(*given)))
    resumed = tasks(studio)
    assert len(followed) == 2
    assert [task.state for task in resumed] == ["done", "open", "open", "open"]
    assert resumed == from_nothing(studio)


@pytest.mark.parametrize(
    "change",
    [
        {note_path(11, "late"): processed("Ines sent the kiln permit.")},
        {"people/ines-varga.md": "# Ines Varga\n\n## Interactions\n"},
    ],
    ids=["a note that is committed late", "a page for an owner"],
)
def test_what_changes_the_past_is_followed_from_the_start(studio, change):
    before = tasks(studio)
    studio.commit(change)
    assert before != tasks(studio) == from_nothing(studio)


def test_the_words_of_a_deleted_note_leave_the_checkpoint(studio):
    studio.git("rm", "-q", note_path(10))
    studio.git("commit", "-qm", "Delete a note")
    Questions(Workspace.open(studio.root), print).stats(30)
    assert b"kiln" not in (studio.root / ".git/wikifold" / INDEX_FILE).read_bytes()
