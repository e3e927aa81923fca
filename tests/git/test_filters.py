"""Wikis kept with the real git-crypt and Git LFS, and with filters of a user's own."""

import subprocess

import pytest

from support.remote import Team
from support.wiki import Wiki, meeting, note_path, person

PAGE, DRAFT = "people/mara-quill.md", "people/oskar-thune.md"
ENCRYPT_ALL = "* filter=git-crypt diff=git-crypt\n.gitattributes !filter !diff\n"
CAPTIONS = "WEBVTT\n\n00:00:01.000 --> 00:00:05.000\n<v Mara Quill>We decided to paint the Tromvik depot.\n"


def minutes(place, *newcomers):
    said = {"Mara Quill": f"We decided to paint the {place} depot."}
    said |= dict.fromkeys(newcomers, f"I will sell the {place} forklifts on Monday.")
    return meeting(said, f"Future of {place}")


def stored_anywhere(wiki, word):
    """In any object at all, commit messages and unreachable ones included."""
    command = ("git", "cat-file", "--batch-all-objects", "--batch")
    return word.encode() in subprocess.run(command, cwd=wiki.root, capture_output=True, check=True).stdout


def encrypt(wiki, attributes):
    wiki.git("crypt", "init")
    wiki.git("crypt", "export-key", str(wiki.root.with_name("key")))
    wiki.write({".gitattributes": attributes, PAGE: person("Mara Quill")})
    wiki.git("add", "--all")
    wiki.git("add", "--renormalize", ".")
    wiki.git("commit", "-qm", "Encrypt")


@pytest.fixture
def crypt(need, wiki):
    need("git-crypt")
    return wiki


@pytest.fixture
def lfs(need, wiki):
    need("git-lfs")
    wiki.git("lfs", "install", "--local")
    wiki.commit(
        {".gitattributes": "inbox/*.vtt* filter=lfs diff=lfs merge=lfs -text\n", PAGE: person("Mara Quill")}
    )
    return wiki


def test_an_encrypted_wiki_works_and_stores_no_word_in_the_clear(crypt):
    encrypt(crypt, ENCRYPT_ALL)
    crypt.commit({note_path(2): minutes("Tromvik", "Oskar Thune")})
    crypt.write({PAGE: crypt.read(PAGE).replace("# Verified facts\n", "# Verified facts\nStaged.\n")})
    crypt.git("add", PAGE)

    (review,) = crypt.json("fold")["reviews"]

    assert crypt.dirty() == f"M  {PAGE}" and "Staged." in crypt.read(PAGE)
    crypt.git("commit", "-qm", "Add a fact")
    draft = crypt.git("rev-parse", review["branch"])
    assert crypt.json("fold")["commit"] is None and crypt.git("rev-parse", review["branch"]) == draft
    assert "forklifts" in crypt.json("review", "show", review["id"])["files"][DRAFT]
    crypt.run("review", "approve", review["id"])
    assert "Tromvik" in crypt.lines(PAGE)[0] and "forklifts" in crypt.lines(DRAFT)[0]
    assert crypt.json("why", f"{PAGE}:{len(crypt.read(PAGE).splitlines())}")["passage"] == "unchanged"
    crypt.run("merge", DRAFT, PAGE)
    assert DRAFT not in crypt.read(f"evidence/{note_path(2).removeprefix('inbox/')}.json")
    assert (crypt.json("status")["edited"], crypt.json("check")["findings"], crypt.dirty()) == ([], [], "")
    assert not any(stored_anywhere(crypt, word) for word in ("Tromvik", "Staged", "Oskar Thune"))


def test_a_locked_wiki_is_refused_and_its_cache_is_cleared(crypt):
    encrypt(crypt, "people/** filter=git-crypt diff=git-crypt\n")
    assert "repeated in events/queue/" in crypt.run("hook", "install").stdout
    crypt.run("hook", "uninstall")
    crypt.commit(
        {PAGE: person("Mara Quill", lines="- 2026-01-05: [Lunch] Likes Tromvik. (source: log.md)\n")}
    )
    assert crypt.json("search", "Tromvik")["total"] == 1
    crypt.commit({note_path(2): minutes("Halsnes")})
    crypt.git("crypt", "lock")
    before = crypt.head()

    for command in (("fold",), ("search", "Tromvik")):
        result = crypt.run(*command, expect=1)
        assert "git-crypt unlock" in result.output and "Tromvik" not in result.output

    assert (crypt.head(), crypt.dirty()) == (before, "")
    cached = [file.read_bytes() for file in crypt.root.glob(".git/wikifold/**/*") if file.is_file()]
    assert not any(b"Tromvik" in data for data in cached)


def test_a_locked_note_stays_pending_and_the_others_fold(crypt):
    encrypt(crypt, "inbox/*-board.md filter=git-crypt diff=git-crypt\n")
    crypt.fold({note_path(1, "board"): minutes("Utvaer")})
    crypt.commit({note_path(2, "board"): minutes("Tromvik"), note_path(3): minutes("Halsnes")})
    crypt.git("crypt", "lock")

    locked, other = crypt.json("fold", expect=1)["notes"]

    assert (locked["path"], locked["status"]) == (note_path(2, "board"), "pending")
    assert "git-crypt unlock" in locked["error"] and other["status"] == "processed"
    crypt.git("crypt", "unlock", str(crypt.root.with_name("key")))
    assert [note["path"] for note in crypt.json("fold")["notes"]] == [note_path(2, "board")]


def test_a_locked_clone_writes_nothing_under_an_encrypted_path(crypt):
    encrypt(
        crypt, "people/oskar* filter=git-crypt\nlog.md filter=git-crypt\ninbox/secret* filter=git-crypt\n"
    )
    clone = crypt.clone(crypt.root.with_name("clone"))
    clone.write({"inbox/secret.md": minutes("Utvaer")})
    clone.git("add", "inbox")
    assert "git-crypt unlock" in clone.run("check", "--staged", expect=1).output
    clone.git("rm", "-qf", "inbox/secret.md")
    clone.commit({note_path(2): minutes("Tromvik", "Oskar Thune")})
    before = clone.head()
    assert "git-crypt unlock" in clone.run("fold", expect=1).output
    assert (clone.head(), clone.git("branch", "--list", "fold/*"), clone.dirty()) == (before, "", "")


def test_an_encrypted_transcript_gets_no_sidecar_in_the_clear(crypt):
    encrypt(crypt, "*.vtt filter=git-crypt diff=git-crypt\n")
    (note,) = crypt.fold({"inbox/2026-03-02-call.vtt": CAPTIONS}, expect=1)["notes"]
    assert "*.wikifold.md" in note["error"] and not stored_anywhere(crypt, "Tromvik")


def test_two_clones_of_an_encrypted_wiki_merge_their_folds(crypt):
    encrypt(crypt, ENCRYPT_ALL)
    clone = crypt.clone(crypt.root.with_name("clone"))
    clone.git("crypt", "unlock", str(crypt.root.with_name("key")))
    crypt.fold({note_path(2): minutes("Tromvik", "Oskar Thune")})
    clone.fold({note_path(3): minutes("Halsnes", "Ines Falk")})
    assert "repeated" not in clone.run("hook", "install").stdout

    clone.git("pull", "-q", "--no-rebase", "--no-edit")

    assert [line[2:12] for line in clone.lines(PAGE)] == ["2026-03-02", "2026-03-03"]
    assert clone.dirty() == "" and not stored_anywhere(clone, "Tromvik")


def test_a_pull_request_repeats_nothing_that_is_encrypted(crypt, github, tmp_path):
    crypt.git("init", "-q", "--bare", str(tmp_path / "remote.git"))
    team = Team(crypt, (tmp_path / "remote.git").as_uri(), github.environment)
    encrypt(crypt, "inbox/** filter=git-crypt diff=git-crypt\n")
    team.push({note_path(2): minutes("Tromvik", "Oskar Thune")})

    (review,) = team.action(crypt)["reviews"]

    (opened,) = [
        request.body for request in github.requests if request.path.endswith("/pulls") and request.body
    ]
    assert "Tromvik" not in str(opened) and f"wikifold review show {review['id']}" in opened["body"]


def test_a_note_in_lfs_is_read_and_what_is_written_to_lfs_is_pushed(lfs, tmp_path):
    sidecar = "inbox/2026-03-02-call.vtt.wikifold.md"
    lfs.git("init", "-q", "--bare", str(tmp_path / "remote.git"))
    lfs.git("remote", "add", "origin", (tmp_path / "remote.git").as_uri())
    lfs.commit({"inbox/2026-03-02-call.vtt": CAPTIONS})

    lfs.run("fold", "--push")

    assert "Tromvik" in lfs.lines(PAGE)[0] and "Tromvik" in lfs.read(sidecar) and lfs.dirty() == ""
    assert lfs.git("show", f"HEAD:{sidecar}").startswith("version https://git-lfs")
    assert lfs.json("status")["edited"] == [] and lfs.json("fold")["notes"] == []
    assert len([file for file in tmp_path.glob("remote.git/lfs/objects/**/*") if file.is_file()]) == 2


@pytest.mark.parametrize("lacks", ["the object", "the filter", "the attribute"])
def test_a_pointer_is_never_taken_for_the_note(lfs, lacks):
    lfs.commit({"inbox/2026-03-02-call.vtt": CAPTIONS, note_path(3): minutes("Halsnes")})
    (lfs.root / "inbox/2026-03-02-call.vtt").unlink()  # Or git would put it into LFS again.
    if lacks == "the object":
        (lfs.root / ".git/lfs/objects").rename(lfs.root / ".git/lfs/elsewhere")
    elif lacks == "the filter":
        lfs.git("lfs", "uninstall", "--local")
    else:
        lfs.commit({".gitattributes": ""})

    pointer, other = sorted(lfs.json("fold", expect=1)["notes"], key=lambda note: note["path"])

    assert pointer["status"] == "pending" and "git lfs pull" in pointer["error"]
    assert other["status"] == "processed"


def test_a_pointer_among_the_notes_stops_no_command(wiki):
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'3' * 64}\nsize 900\n"
    wiki.write({note_path(2): pointer})
    wiki.git("add", "inbox")
    wiki.run("check", "--staged")
    wiki.fold({note_path(2): pointer, note_path(3): minutes("Halsnes"), PAGE: person("Mara Quill")}, expect=1)

    assert len(wiki.lines(PAGE)) == 1 and wiki.json("search", "Halsnes")["total"]
    assert [failed["path"] for failed in wiki.json("status")["failed"]] == [note_path(2)]
    assert [found["path"] for found in wiki.json("check", expect=1)["findings"]] == [note_path(2)]
    for command in ("stats", "graph --json", "brief", "consolidate", "distill", "fold --backfill"):
        wiki.run(*command.split())


def test_a_file_too_large_to_fold_is_not_fetched_from_lfs(lfs):
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'3' * 64}\nsize 900000000\n"
    (note,) = lfs.fold({"inbox/2026-03-02-call.vtt": pointer}, expect=1)["notes"]
    assert "larger than" in note["error"]


@pytest.mark.parametrize("command", ["false", None], ids=["fails", "is not set up"])
def test_a_filter_that_does_not_run_is_never_passed_by(wiki, command):
    """Git itself would store the text as it is."""
    wiki.commit({".gitattributes": "evidence/** filter=vault\n", PAGE: person("Mara Quill")})
    if command:
        wiki.git("config", "filter.vault.clean", command)
    (note,) = wiki.fold({note_path(2): minutes("Tromvik")}, expect=1)["notes"]
    assert note["status"] == "pending" and "vault" in note["error"]
    assert wiki.lines(PAGE) == [] and wiki.dirty() == ""


def test_many_filtered_pages_are_told_from_plain_ones(tmp_path):
    wiki = Wiki.create(tmp_path)
    for way in ("clean", "smudge"):
        wiki.git("config", f"filter.turn.{way}", "tr A-Za-z N-ZA-Mn-za-m")
    pages = {f"people/guest-{number}.md": person(f"Guest {number}") for number in range(210)}
    pages |= {".gitattributes": "people/mq.md filter=turn\n", "people/mq.md": person("Mara Quill")}
    wiki.fold(pages | {note_path(2): minutes("Tromvik")})
    assert "Tromvik" in wiki.lines("people/mq.md")[0] and "Tromvik" not in wiki.git("show", "@:people/mq.md")
