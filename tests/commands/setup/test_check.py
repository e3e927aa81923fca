import pytest

from support.wiki import THEME_INDEX, note_path, person, update

MIRA = "people/mira-okafor.md"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {MIRA: person("Mira Okafor", lines="- 2026-01-01: [A] Said so (source: inbox/gone.md)\n")},
            f"{MIRA}:8: it cites inbox/gone.md",
        ),
        ({MIRA: person("Mira Okafor", lines="- 2026-1-1 said so\n")}, f"{MIRA}:8: the line is malformed"),
        (
            {"themes/_index.md": THEME_INDEX + "| kilns | Kilns | active |\n"},
            "themes/_index.md:5: it lists kilns",
        ),
        ({"themes/kilns.md": "# Observation log\n"}, "it does not list themes/kilns.md"),
        ({"inbox/a.md": "---\ntitle: [open\n---\n"}, "inbox/a.md:"),
        ({"inbox/a.md": "", "evidence/a.md.json": "<<<<<<<\n"}, "a.md.json:1: not a valid evidence file"),
    ],
)
def test_check_names_the_place_and_changes_nothing(team, files, expected):
    team.run("check")
    team.write(files)
    before = team.dirty()
    assert expected in team.run("check", expect=1).stdout
    assert team.dirty() == before


def test_check_finds_verified_facts_changed_in_a_fold_commit(team):
    team.fold({note_path(2): update(1, "Mira Okafor")})
    team.run("check")
    team.write({MIRA: team.read(MIRA).replace("# Verified facts\n", "# Verified facts\n- Slipped in\n")})
    team.git("commit", "-a", "--amend", "--no-edit")
    assert "changed its Verified facts" in team.run("check", expect=1).stdout


def test_init_overwrites_nothing_and_is_repeatable(wiki):
    wiki.run("init", "--theme", "Kiln repair", "--action")
    assert wiki.read("log.md") == "# Activity Log\n"
    assert wiki.read("themes/_index.md") == THEME_INDEX + "| kiln-repair | Kiln repair | active |\n"
    assert "\nbranch: main\n" in wiki.read(".wikifold.yml")
    assert wiki.json("init", "--theme", "Kiln repair", "--action") == {"written": []}


def test_outside_a_repository_is_a_set_up_error(wiki, tmp_path):
    done = wiki.spawn("wikifold", "-C", str(tmp_path), "fold")
    assert (done.returncode, "Traceback" in done.stderr, "wikifold init" in done.stderr) == (2, False, True)


def test_a_review_branch_passes_before_its_index_rows_exist(wiki):
    wiki.fold({"people/_index.md": "| Slug | Name |\n|---|---|\n", note_path(2): update(1, "Mira Okafor")})
    wiki.git("switch", f"fold/{wiki.reviews()[0]}")
    assert wiki.json("check")["findings"] == []
