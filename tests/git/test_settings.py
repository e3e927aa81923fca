"""A fold comes out the same under whatever git settings its user has."""

import shutil

import pytest

from support.wiki import Wiki, note_path, person, update

PAGE = "people/mara-quill.md"


def whole_loop(wiki, ending="\n"):
    note = update(1, "Mara Quill", "Oskar Thune").replace("\n", ending)
    wiki.fold({PAGE: person("Mara Quill").replace("\n", ending), note_path(2): note})
    wiki.approve_all()
    wiki.run("merge", "people/oskar-thune.md", PAGE)
    assert len(wiki.lines(PAGE)) == 2 and "oskar-thune" not in wiki.read("evidence/2026-03-02-sync.md.json")
    assert (wiki.json("check")["findings"], wiki.json("status")["edited"], wiki.dirty()) == ([], [], "")
    assert wiki.git("fsck", "--no-dangling") == ""


def test_settings_that_change_what_git_prints(wiki):
    for setting in (
        "color.ui=always",
        "color.grep=always",
        "color.diff=always",
        "grep.lineNumber=true",
        "log.follow=true",
        "log.decorate=full",
        "diff.renames=copies",
        "status.showUntrackedFiles=no",
    ):
        wiki.git("config", *setting.split("="))
    whole_loop(wiki)


@pytest.mark.parametrize("asked_by", ["attributes", "autocrlf"])
def test_new_files_get_the_line_endings_that_safecrlf_demands(tmp_path, asked_by):
    wiki = Wiki(tmp_path)
    wiki.git("init", "-q")
    wiki.git("config", "core.safecrlf", "true")
    if asked_by == "attributes":
        wiki.commit({".gitattributes": "* text eol=crlf\r\n"})
    else:
        wiki.git("config", "core.autocrlf", "true")
    wiki.run("init")
    wiki.git("commit", "-qm", "Start")

    whole_loop(wiki, "\r\n")

    assert {tuple(row.split()[:2]) for row in wiki.git("ls-files", "--eol").splitlines()} == {
        ("i/lf", "w/crlf"),
        ("i/none", "w/none"),
    }
    wiki.git("add", "--renormalize", ".")


def test_a_page_that_is_checked_out_in_another_encoding(wiki):
    attributes = "people/*.md text working-tree-encoding=UTF-16LE-BOM\n"
    wiki.commit({".gitattributes": attributes, PAGE: person("Mara Quill").encode("utf-16")})
    wiki.fold({note_path(2): update(1, "Mara Quill", "Oskar Thune")})
    wiki.approve_all()
    for page in (PAGE, "people/oskar-thune.md"):
        assert note_path(2) in (wiki.root / page).read_bytes().decode("utf-16")
    assert wiki.dirty() == ""


def test_commits_are_signed_if_git_signs(wiki, tmp_path):
    if not shutil.which("ssh-keygen"):
        pytest.skip("ssh-keygen is not installed, so signing was not tested")
    wiki.spawn("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", str(tmp_path / "key"))
    for setting in ("gpg.format=ssh", f"user.signingkey={tmp_path / 'key'}", "commit.gpgsign=true"):
        wiki.git("config", *setting.split("=", 1))
    wiki.git("config", "log.showSignature", "true")
    whole_loop(wiki)
    for commit in wiki.git("rev-list", "--author=wikifold", "HEAD").split("\n"):
        assert "SSH SIGNATURE" in wiki.git("cat-file", "commit", commit)


def test_a_sha256_repository(tmp_path):
    wiki = Wiki(tmp_path)
    wiki.git("init", "-q", "--object-format=sha256")
    wiki.run("init")
    wiki.git("commit", "-qm", "Start")
    whole_loop(wiki)


def test_init_makes_a_repository_that_every_forge_takes(tmp_path):
    wiki = Wiki(tmp_path)
    wiki.run("init", env={"GIT_DEFAULT_HASH": "sha256"})
    assert wiki.git("rev-parse", "--show-object-format") == "sha1"


@pytest.mark.parametrize("command", ["cherry-pick", "revert"])
def test_with_reftable_nothing_is_folded_inside_a_conflict(need, monkeypatch, tmp_path, command):
    need("git", "conda/bin")
    monkeypatch.setenv("GIT_DEFAULT_REF_FORMAT", "reftable")
    wiki = Wiki.create(tmp_path)
    assert wiki.git("rev-parse", "--show-ref-format") == "reftable"
    for text in ("one", "two", "three"):
        wiki.commit({"other.txt": text})
    wiki.git(command, "HEAD~1", check=False)

    assert f"a {command} is in progress" in wiki.run("fold", expect=2).stderr

    wiki.git(command, "--abort")
    whole_loop(wiki)
