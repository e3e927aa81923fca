import json

import pytest

from support.wiki import Wiki, entity, meeting, person
from wikifold.commands.setup.action_ref import ref_of
from wikifold.commands.setup.settings_file import with_settings
from wikifold.config import Config
from wikifold.names.slugs import file_name
from wikifold.wiki.pages import read_page
from wikifold.wiki.survey import Survey

MIRA, ADA = "Work/👤 People/Mira Okafor.md", "Work/👤 People/Ada Voss.md"
OLD, NOTE = "Work/Réunions (all)/2026-01-05 Old.md", "Work/Réunions (all)/2026-03-02 Kiln_ call.md"
QUERY = "## Meetings\n```dataview\nLIST\n```\n"
CALL = meeting({"Mira Okafor": "Shipped the kiln importer to Ada Voss on Monday."})
VAULT = {
    ".obsidian/app.json": "{}",
    MIRA: f'---\ncompany: "[[Orvo]]"\n---\n{QUERY}\n## Notes\n- 2026-01-02 met at the fair\n',
    ADA: f"## Notes\n\n{QUERY}",
    "Firms/Orvo.md": "---\ntags: [company]\n---\n## History\n",
    "Projects/Glazing.md": "## Notes\n\n## Log\n- [[2026-01-03]] began\n",
    "Projects/Old Shed.md": "---\nstatus: done\n---\n## Log\n",
    "Daily/2026-01-06.md": "Slept well.\n",
    OLD: meeting({"Ada Voss": "Shipped the billing importer to 4 pilot sites."}),
}


def repository(root, files):
    made = Wiki(root)
    made.write(files)
    made.git("init", "-q", "-b", "main")
    return made


@pytest.fixture
def vault(tmp_path):
    vault = repository(tmp_path, VAULT)
    vault.said = vault.run("init", "--inbox", "work/réunions (all)/").stdout
    vault.git("add", "-A")
    vault.git("commit", "-qm", "Start")
    return vault


def test_init_says_what_it_found_and_leaves_the_files_alone(vault):
    assert 'Found 2 pages of people in Work/👤 People/. Lines go under "Notes".' in vault.said
    assert "entities in Firms/" in vault.said and "wikifold init --inbox Daily" in vault.said
    assert {path: vault.read(path) for path in VAULT} == VAULT
    assert not any(map(vault.exists, ("people", "entities", "themes", "inbox", "work")))
    assert "| Glazing | Glazing | active |\n| Old Shed | Old Shed | closed |" in vault.read(
        "Projects/_index.md"
    )
    assert vault.json("init") == {"written": []}
    assert "0 errors, 0 warnings" in vault.run("check").output


def test_the_hooks_fold_a_new_note_where_it_lies_and_earlier_ones_wait(vault):
    vault.run("hook", "install")
    vault.commit({NOTE: CALL, OLD: VAULT[OLD] + "An afterthought.\n"})
    (line,) = vault.lines(MIRA)[1:]
    assert "[[Ada Voss]]" in line and line.endswith(f"(source: [[2026-03-02 Kiln_ call|{NOTE}]])")
    assert vault.read(OLD).startswith("# Weekly") and not vault.reviews()
    status = vault.json("status")
    assert (status["pending"], status["earlier"]) == ([], [OLD])
    assert [note["path"] for note in vault.json("fold", "--all", "--dry-run")["notes"]] == [OLD]
    assert [note["path"] for note in vault.json("fold", "Work/Réunions (all)")["notes"]] == [OLD]

    vault.run("init", "--inbox", "Daily")
    vault.git("commit", "-qm", "Add an inbox")
    vault.commit({"Daily/2026-03-04.md": meeting({"Ada Voss": "Shipped 9 ledgers on Monday."})})
    assert "9 ledgers" in vault.read(ADA) and vault.json("status")["earlier"] == ["Daily/2026-01-06.md"]


def test_a_new_page_follows_the_vault_and_gets_its_links_once_approved(vault):
    vault.fold({NOTE: meeting({"Noor Haddad": "Shipped the kiln importer to Ada Voss on Monday."})})
    vault.approve_all()
    page = vault.read("Work/👤 People/Noor Haddad.md")
    assert "## Notes\n" in page and "Interactions" not in page
    assert "[[Ada Voss]]" in page and "[[2026-03-02 Kiln_ call|" in page


@pytest.mark.parametrize("style", ["wikilinks", "markdown"])
def test_a_linked_line_is_the_same_line_to_every_command(vault, style):
    vault.run("links", style)
    (planned, *_) = vault.fold({NOTE: CALL})["notes"][0]["lines"]
    address = f"{MIRA}:{len(vault.read(MIRA).splitlines())}"
    why = vault.json("why", address)
    assert (why["origin"], why["text"], why["source"]) == ("fold", planned["text"], NOTE)
    assert planned["text"] in [line["text"] for line in vault.json("brief", "Mira Okafor")["lines"]]

    moved = "Work/Réunions (all)/[final] #2.md"
    vault.git("mv", NOTE, moved)
    vault.git("commit", "-qm", "Rename")
    vault.run("fold")
    assert vault.lines(MIRA)[-1].endswith("/%5Bfinal%5D%20%232.md))")
    vault.commit({"Work/👤 People/A. Voss.md": "## Notes\n"})
    vault.run("merge", ADA, "Work/👤 People/A. Voss.md")
    assert {"wikilinks": "[[A. Voss|Ada Voss]]", "markdown": "](A.%20Voss.md)"}[style] in vault.read(MIRA)
    assert vault.json("why", address)["origin"] == "fold"
    vault.run("retract", moved)
    assert vault.read(MIRA) == VAULT[MIRA]


def test_a_refold_and_the_renames_that_obsidian_makes_keep_each_line_with_its_passage(vault):
    def rename(old, new, link, relinked):
        vault.git("mv", old, new)
        vault.write({MIRA: vault.read(MIRA).replace(link, relinked)})
        vault.git("commit", "-qam", "Rename")
        vault.run("fold")

    said = ["Mira Okafor shipped 12 sensors to Ada Voss.", "Mira Okafor will send Ada Voss the floor plan."]
    vault.fold({NOTE: "# Call\n\nAttendees: Mira Okafor\n\n" + "".join(f"- {each}\n" for each in said)})
    vault.commit({NOTE: vault.read(NOTE).replace("12 sensors", "14 sensors")})
    vault.run("fold", NOTE)
    vault.approve_all()
    moved = NOTE.replace("Kiln_", "Glaze")
    rename(NOTE, moved, "[[2026-03-02 Kiln_", "[[2026-03-02 Glaze")
    rename(ADA, ADA.replace("Voss", "Lind"), "[[Ada Voss]]", "[[Ada Lind]]")

    rows = vault.read(MIRA).splitlines()
    assert len(vault.lines(MIRA)[1:]) == 2
    for words in ("14 sensors", "floor plan"):
        (row,) = (row for row in rows if words in row)
        assert "[[Ada Lind]]" in row and row.endswith(f"[[2026-03-02 Glaze call|{moved}]])")
        quotes = vault.json("why", f"{MIRA}:{rows.index(row) + 1}")["quotes"]
        assert [words in quote["text"] for quote in quotes if quote["cited"]] == [True]


def test_what_obsidian_keeps_among_the_notes_is_left_alone(vault):
    folder = NOTE.rpartition("/")[0]
    files = {
        f"{folder}/Meeting template.md": "---\ndate: <% tp.date.now() %>\n---\n## What did we decide?\n",
        f"{folder}/Plan.excalidraw.md": "Switch to EXCALIDRAW VIEW in the menu of this document.\n",
        f"{folder}/Map.canvas": "{}",
        f"{folder}/Pasted image 20260302.png": "PNG",
    }
    assert vault.fold(files)["notes"] == []
    assert {path: vault.read(path) for path in files} == files
    assert vault.json("status")["drafts"] == [f"{folder}/Meeting template.md"]


DATAVIEW = {
    "Network/Network.md": "```dataview\nLIST\n```\n",
    "Network/Team/Ada Voss.md": "#person\nCompany:: [[Kiln]]\nAliases:: me\n\n## Log\n",
    "Network/Clients/@Mira Okafor.md": "- **Company**:: [[Orvo]]\n\n## Log\n",
    "Network/Clients/Дина Орлова.md": "[role:: Buyer] [aliases:: Dina Orlova]\n\n## Log\n",
    "Projects/Glazing/Glazing.md": "## Log\n",
    "Projects/Glazing/Budget.md": "Sums.\n",
    "Projects/Old Shed.md": "Status:: done\n\n## Log\n",
    "Journal/Team meetings/2026-01-05.md": "Talked.\n",
}


def test_a_vault_with_inline_fields_and_folder_notes_is_adopted(tmp_path):
    vault = repository(tmp_path / "vault", DATAVIEW)
    said = vault.run("init", "--inbox", "Calls").stdout
    assert "Found 3 pages of people in Network/." in said and '"Me" is Ada Voss' in said
    assert 'init --inbox "Journal/Team meetings"' in said and "Found no folder of entities" in said
    rows = "| Glazing | Glazing | active |\n| Old Shed | Old Shed | closed |\n"
    assert vault.read("Projects/_index.md").endswith(f"|---|\n{rows}")
    vault.git("add", "-A")
    vault.git("commit", "-qm", "Start")

    head = "Attendees:: [[Дина Орлова]]\nProject:: [[Glazing]]\n\n## Notes\n"
    body = "- Dina ordered 4 kilns.\n- Mira Okafor shipped 9 tiles.\n- Mira signed the budget on Monday.\n"
    lines = vault.fold({"Calls/2026-03-02.md": head + body})["notes"][0]["lines"]
    assert {line["fold"] for line in lines} == {"immediate"}
    for page, words in (
        ("Network/Clients/Дина Орлова.md", "4 kilns"),
        ("Network/Clients/@Mira Okafor.md", "the budget"),
        ("Projects/Glazing/Glazing.md", "9 tiles"),
    ):
        assert words in vault.read(page)
    assert "0 errors, 0 warnings" in vault.run("check").output
    vault.run("export", str(tmp_path / "site"))
    assert [page.name for page in (tmp_path / "site/Projects/Glazing").iterdir()] == ["Glazing.md"]


@pytest.mark.parametrize(
    ("text", "names", "affiliation"),
    [
        ("# Li Wei (李伟)\n\n**Affiliation:** Orvo\n", ("Li Wei", "李伟"), "Orvo"),
        ("# Li Wei (Orvo)\n\n## Log\n\n- Company: closed for a week\n", ("Li Wei (Orvo)",), ""),
        ("---\ncompany: Kiln\n---\nCompany:: Orvo\nName:: Ada Voss\n", ("li",), "Kiln"),
    ],
)
def test_what_a_page_says_of_itself_in_its_text(text, names, affiliation):
    page = read_page("people/li.md", text.encode(), Config().kind("people"))
    assert ((page.name, *page.aliases), page.affiliation) == (names, affiliation)


def test_folders_that_are_still_empty_are_adopted(tmp_path):
    vault = repository(tmp_path, {"Welcome.md": "Hello."})
    for folder in ("People", "Meetings"):
        (vault.root / folder).mkdir()
    vault.run("init")
    settings = vault.read(".wikifold.yml")
    assert "\n  people: People\n" in settings and "\ninbox:\n  - Meetings\n" in settings
    assert not vault.exists("people") and not vault.exists("inbox")


def test_one_commit_converts_a_wiki_and_merges_with_a_clone_that_went_on(wiki, tmp_path):
    mira, by_hand = "people/mira.md", "- 2026-01-01: [Fair] Met Ada Voss. (source: a chat)\n"
    facts = person("Mira Okafor").replace("facts\n", f"facts\n{by_hand}")
    wiki.commit({mira: facts, "people/ada.md": person("Ada Voss")})
    wiki.fold({"inbox/2026-03-02-call.md": CALL})
    other, plain, before = wiki.clone(tmp_path / "other"), wiki.read(mira), wiki.head()
    assert "](" not in plain and mira in wiki.json("links", "--dry-run")["pages"] and wiki.head() == before

    wiki.run("links")
    assert wiki.git("rev-parse", "HEAD^") == before and not wiki.dirty()
    assert "[Ada Voss](ada.md)" in wiki.read(mira) and by_hand in wiki.read(mira)
    assert wiki.read(".wikifold.yml") == "version: 2\nlinks: markdown\n"
    assert wiki.json("links")["commit"] is None
    wiki.fold({"inbox/2026-03-09-call.md": meeting({"Mira Okafor": "Shipped 9 ledgers on Monday."})})
    linked = wiki.lines(mira)

    other.fold({"inbox/2026-03-16-call.md": meeting({"Mira Okafor": "Shipped 7 cables on Friday."})})
    other.run("hook", "install")
    other.git("pull", "-q", "--no-rebase", "--no-edit")
    assert other.lines(mira)[:-1] == linked and "7 cables" in other.lines(mira)[-1]
    wiki.run("links", "none")
    assert wiki.read(mira).startswith(plain)


def test_check_notices_a_folder_that_is_ignored(wiki):
    wiki.commit({"Contacts/Ada Voss.md": person("Ada Voss"), "entities/orvo.md": entity("Orvo")})
    assert "run `wikifold init --people Contacts`" in wiki.run("check").output
    wiki.run("init", "--people", "Contacts")
    assert "ignored" not in wiki.run("check").output


@pytest.mark.parametrize(
    "flags",
    [
        ("--inbox", "../x"),
        ("--inbox", "Events"),
        ("--people", "Notes", "--inbox", "notes/calls"),
        ("--people", "Staff", "--people", "Clients"),
    ],
)
def test_a_folder_that_cannot_be_used_is_refused_before_anything_is_written(wiki, flags):
    wiki.run("init", *flags, expect=2)
    assert not wiki.dirty()


def test_a_file_that_the_disk_would_take_for_the_log_is_refused(tmp_path):
    vault = repository(tmp_path, {"Log.md": "Mine."})
    vault.git("config", "core.ignorecase", "true")
    assert "Log.md" in vault.run("init", expect=2).stderr


def test_folders_are_known_by_name_or_by_properties_but_not_among_templates():
    files = {
        "Templates/People/Person.md": "",
        "Archive/Projects/Old.md": "",
        "Network/Ada.md": "---\ncompany: Orvo\n---\n",
        "Calls log/2026-01-01.md": "---\ncompany: Orvo\n---\n",
        "20 - Projekte/Ofen.md": "",
    }
    survey = Survey(files, lambda path: files[path].encode())
    found = [survey.folders_of(kind) for kind in ("people", "entities", "themes")]
    assert found == [["Network"], [], ["20 - Projekte"]]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Jane Doe", "Jane Doe"),
        ("../C# [A/B] Inc.", "C A B Inc"),
        ("Con", "con-page"),
        ("森川 葵", "森川 葵"),
    ],
)
def test_a_written_name_is_safe_as_a_file_name(name, expected):
    assert file_name(name) == expected


def test_a_setting_replaces_its_old_value_and_nothing_else():
    old = "version: 1\r\ninbox:\r\n  - a\r\n# why\r\n- b\r\n\r\n# mine\r\nself: [Ada]"
    new = "version: 2\r\ninbox:\r\n  - c\r\n\r\n# mine\r\nself: [Ada]\r\nlinks: none\r\n"
    assert with_settings(old, {"inbox": ["c"], "links": "none"}) == new


def test_the_workflow_runs_the_given_commit(wiki):
    assert "OWNER/wikifold@COMMIT" in wiki.run("init", "--action-ref", "a/b@c\nrun: x", expect=2).stderr
    wiki.run("init", "--action-ref", "kiln/wikifold@0123abc")
    workflow = wiki.read(".github/workflows/wikifold.yml")
    assert workflow.count("uses: kiln/wikifold@0123abc\n") == 2 and "SET THIS" not in workflow


@pytest.mark.parametrize(
    ("url", "ref"),
    [
        ("https://github.com/kiln/wikifold.git", "kiln/wikifold@0123abc"),
        ("ssh://git@github.com/kiln/wikifold", "kiln/wikifold@0123abc"),
        ("https://git.example.org/kiln/wikifold", ""),
    ],
)
def test_the_commit_is_read_from_the_installation(url, ref):
    assert ref_of(json.dumps({"url": url, "vcs_info": {"commit_id": "0123abc"}})) == ref


def test_an_installation_from_a_clone_counts_once_its_commit_is_pushed(wiki):
    record = json.dumps({"url": wiki.root.as_uri(), "dir_info": {}})
    wiki.git("remote", "add", "origin", "git@github.com:kiln/wikifold.git")
    assert ref_of(record) == ref_of("") == ""
    wiki.git("update-ref", "refs/remotes/origin/main", "HEAD")
    assert ref_of(record) == f"kiln/wikifold@{wiki.head()}"
