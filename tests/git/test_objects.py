"""Commits that wikifold builds must be the very ones that git would build."""

import random
import stat

import pytest

from support.wiki import Wiki, note_path, update
from wikifold.errors import NoteError
from wikifold.git.commits import make_commit
from wikifold.git.repository import Repository
from wikifold.git.snapshot import LINK, Snapshot

# These sort differently as files and as folders.
NAMES = ("a", "a.md", "a-b", "a b", "a0", "é", "会議")


def commit(wiki, writes):
    return make_commit(Repository(wiki.root), [wiki.head()], writes, "Change files", "fold")


def test_random_changes_give_the_tree_that_git_gives(tmp_path):
    wiki, chance, files = Wiki(tmp_path), random.Random(7), {}
    wiki.git("init", "-q")
    wiki.git("commit", "-q", "--allow-empty", "-m", "Start")
    for _ in range(12):
        writes = dict.fromkeys(chance.sample(sorted(files), len(files) // 2))
        wiki.git("rm", "-q", "--ignore-unmatch", "--", "nothing", *writes)
        for path in ("/".join(chance.choices(NAMES, k=chance.randint(1, 3))) for _ in range(6)):
            kept = [other for other, data in (files | writes).items() if data]
            clash = any(other.startswith(f"{path}/") or path.startswith(f"{other}/") for other in kept)
            if not clash and not any(other.startswith(f"{path}/") for other in files):
                writes[path] = chance.randbytes(20)
        made = commit(wiki, writes)
        files = {path: data for path, data in (files | writes).items() if data}
        wiki.write(files)
        wiki.git("add", "--all")
        wiki.git("commit", "-qm", "Change files")
        assert wiki.git("rev-parse", f"{made}^{{tree}}") == wiki.git("rev-parse", "HEAD^{tree}")
        snapshot = Snapshot(Repository(wiki.root), made, "")
        assert {path for name in NAMES for path in snapshot.listing(name)} == set(files)
        assert {path: snapshot.read(path) for path in files} == files
    assert not wiki.git("fsck", "--strict", "--no-dangling")


def test_a_rewritten_file_keeps_its_mode(wiki):
    (wiki.root / "log.md").chmod(0o755)
    wiki.git("commit", "-qam", "Change a mode")
    assert wiki.git("ls-tree", commit(wiki, {"log.md": b"new"}), "log.md").startswith("100755")


@pytest.mark.parametrize(
    "path", ["link", "link/a.md", "themes", "log.md/a.md", "../a", "a//b", ".Git/config"]
)
def test_no_file_is_written_over_a_link_or_folder_or_outside_the_tree(wiki, path):
    (wiki.root / "link").symlink_to("themes")
    wiki.git("add", "link")
    wiki.git("commit", "-qm", "Add a link")
    assert Snapshot(Repository(wiki.root), wiki.head(), "").listing("link") == {"link": LINK}
    with pytest.raises(NoteError):
        commit(wiki, {path: b"new"})


def test_objects_of_a_shared_repository_are_open_to_its_group(wiki):
    objects = wiki.root / ".git/objects"
    wiki.git("config", "core.sharedRepository", "0660")
    before = set(objects.glob("??"))
    made = commit(wiki, {f"{number}.md": b"%d" % number for number in range(9)})
    assert {stat.S_IMODE(folder.stat().st_mode) for folder in set(objects.glob("??")) - before} == {0o2770}
    assert stat.S_IMODE((objects / made[:2] / made[2:]).stat().st_mode) == 0o440


def test_a_linked_worktree_stores_objects_with_the_main_one(wiki, tmp_path):
    wiki.git("worktree", "add", "-q", str(tmp_path / "linked"))
    made = make_commit(Repository(tmp_path / "linked/themes"), [wiki.head()], {"a.md": b"new"}, "Add", "fold")
    assert wiki.git("show", f"{made}:a.md") == "new"


def test_a_long_run_packs_its_objects_as_it_goes(wiki, monkeypatch):
    monkeypatch.setattr("wikifold.git.repository._BYTES_BETWEEN_PACKS", 1)
    report = wiki.fold({note_path(day): update(day, "Mara Quill") for day in (1, 2, 3)})
    assert [note["status"] for note in report["notes"]] == ["processed"] * 3
    assert list(wiki.root.glob(".git/objects/pack/*.pack")) and not wiki.git("fsck", "--no-dangling")
