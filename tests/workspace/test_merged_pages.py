"""One clone merges a page away while another still writes to it."""

import pytest

from support.remote import Team
from support.wiki import note_path, person, update

OLD, NEW = "people/nils-berge.md", "people/n-o-berge.md"


@pytest.fixture
def team(wiki, tmp_path):
    wiki.git("init", "-q", "--bare", str(tmp_path / "remote.git"))
    team = Team(wiki, (tmp_path / "remote.git").as_uri())
    wiki.fold({OLD: person("Nils Berge"), NEW: person("Olav Strand"), note_path(1): update(1, "Nils Berge")})
    team.push()
    return team


def dates(wiki):
    return [int(line[10:12]) for line in wiki.lines(NEW)]


@pytest.mark.parametrize("way", ["pull", "fold --push"])
@pytest.mark.parametrize("first", ["merge", "fold"])
def test_a_late_line_reaches_the_page_that_is_left(team, first, way):
    merger, folder = team.laptop, team.clone()
    merger.fold({note_path(5): update(5, "Nils Berge")})
    merger.run("merge", OLD, NEW)
    folder.fold({note_path(3): update(3, "Nils Berge")})
    folder.commit({"other.txt": "Keeps the fold from being planned again.\n"})
    early, late = (merger, folder) if first == "merge" else (folder, merger)
    early.git("push", "-q")

    if way == "pull":
        late.run("hook", "install")
        late.git("pull", "-q", "--no-rebase", "--no-edit")
    else:
        late.run("fold", "--push")

    assert dates(late) == [1, 3, 5] and not late.exists(OLD) and late.dirty() == ""
    assert OLD not in late.read("evidence/2026-03-03-sync.md.json")
    assert late.json("check")["findings"] == [] and late.json("fold")["commit"] is None


def test_a_late_edit_that_cannot_be_passed_on_is_reported_and_kept(team):
    other = team.clone()
    other.commit({OLD: other.read(OLD).replace("name: Nils Berge", "name: Nils Bergé")})
    team.laptop.run("merge", OLD, NEW)
    team.laptop.git("push", "-q")
    other.git("pull", "-q", "--no-rebase", "--no-edit")

    (warning,) = other.json("fold")["warnings"]

    (kept,) = other.git("ls-files", "people/.merged").splitlines()
    assert kept in warning and "Bergé" in other.read(kept)


def test_retracting_leaves_no_copy_of_the_line(team):
    wiki = team.laptop
    wiki.run("merge", OLD, NEW)
    assert [hit["page"] for hit in wiki.json("search", "importer")["results"] if hit["type"] == "line"] == [
        NEW
    ]
    wiki.run("retract", note_path(1))
    assert wiki.git("grep", "-l", "importer", "--", ":!inbox", check=False) == ""


def test_an_emptied_list_of_retractions_takes_no_kept_page_away(team):
    wiki = team.laptop
    wiki.run("merge", OLD, NEW)
    assert wiki.fold({"events/retracted.jsonl": "\n"})["commit"] is None
    assert wiki.git("ls-files", "people/.merged")
