import re

import pytest

from support.asking import MIRA, ORVO, TOMAS, address, cited_line, folded_wiki
from support.wiki import entity, meeting, person


def exported(wiki, folder):
    wiki.run("export", str(folder))
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_text("utf-8") for file in files}


def test_only_the_words_of_pages_go_in(tmp_path):
    wiki = folded_wiki(tmp_path / "wiki")
    said = {"Tomas Lind (Orvo Robotics)": "We repainted the gantry.", "Pelle Strand (Orvo Robotics)": "Yes."}
    tasks = (
        "\n## Action items\n\n- [ ] Tomas Lind to order the winch\n- [ ] Tomas Lind to audit the lockers\n"
    )
    wiki.fold({"inbox/2026-10-05-yard.md": meeting(said) + tasks})
    # The task is left in its note only, and a stale editor brings a retracted line back.
    wiki.commit({page: re.sub(r"(?m)^.*lockers.*\n", "", wiki.read(page)) for page in (TOMAS, ORVO)})
    stale = wiki.read(TOMAS)
    wiki.run("retract", address(wiki, TOMAS, "storm"))
    wiki.write({TOMAS: stale})
    private = wiki.run("graph", "-o", "-").stdout
    assert all(words in private for words in ("Pelle Strand", "lockers", "inbox/"))

    files = exported(wiki, tmp_path / "out")
    assert set(files) == {MIRA, TOMAS, ORVO, "index.html", ".wikifold-export.json"}
    assert "solar batteries" in files[MIRA] and "solar batteries" in files["index.html"]
    everything = "".join(files.values())
    for words in (
        "Pelle",
        "Ingrid",
        "glaze",
        "48,000",
        "late deliveries",
        "lockers",
        "storm",
        "inbox/",
        "evt-",
    ):
        assert words not in everything


def test_a_task_goes_in_when_a_page_has_its_words(wiki, tmp_path):
    wiki.commit({TOMAS: person("Tomas Lind")})
    wiki.fold(
        {"inbox/2026-10-05-yard.md": "# Yard\n\n## Action items\n\n- [ ] Tomas Lind to order the winch\n"}
    )
    assert re.search(r'"tasks":\[\{"text":"[^"]*winch', exported(wiki, tmp_path / "out")["index.html"])


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_links_lead_to_pages_or_become_words(wiki, tmp_path, newline):
    rows = {
        "See [the call](../inbox/call.md) and [[inbox/call|its notes]].": "See the call and its notes.",
        "At [[Orvo Robotics#Log|the firm]]![[inbox/scan.png]].": (
            "At [the firm](../entities/Orvo%20Robotics.md)."
        ),
        "Her [site](https://example.org/a_(b)), [[Nobody]], `[[code]]`.": (
            "Her [site](https://example.org/a_(b)), Nobody, `[[code]]`."
        ),
        "Typed by hand. (source: inbox/call.md)": "Typed by hand.",
        "- Leads freight. (source: inbox/call.md, 2026-01-05)": "- Leads freight.",
        "[minutes]: ../inbox/call.md": "",
        "Shown. <!-- a grumble\nthat goes on -->": "Shown.",
        "%% another grumble %%": "",
        cited_line("Bought<!-- a grumble --> a crane.").strip(): "- 2026-01-05: [Call] Bought a crane.",
    }
    page = person("Mira Okafor", 'drafted_in: evt-1\nmet: "[[inbox/call|a call]]"\n', "\n\n".join(rows))
    wiki.commit({MIRA: page.replace("\n", newline), "entities/Orvo Robotics.md": entity("Orvo Robotics")})
    files = exported(wiki, tmp_path / "out")
    head, _, body = files[MIRA].partition("# Interactions\n")
    assert [row.strip() for row in body.splitlines() if row] == list(filter(None, rows.values()))
    assert head.startswith('---\nname: Mira Okafor\nmet: "a call"\n---\n')
    assert "grumble" not in files["index.html"] and "inbox/" not in files["index.html"]


@pytest.mark.parametrize("title", ["", "# Orvo Robotics\n"])
def test_what_holds_now_comes_first_and_the_old_is_struck(wiki, tmp_path, title):
    lines = cited_line("The crane trial with [[mira-okafor|Mira]] starts on 9 March.")
    lines += cited_line("The crane trial was moved to 20 April.", "2026-02-02")
    page = f"---\nname: Orvo Robotics\n---\n{title}Makes cranes.\n\n## Observation log\n{lines}"
    wiki.commit({ORVO: page, MIRA: person("Mira Okafor")})
    assert [*filter(None, exported(wiki, tmp_path / "out")[ORVO].splitlines())][3:] == [
        *title.splitlines(),
        "> **Decisions and changes**",
        ">",
        "> - 2026-02-02: The crane trial was moved to 20 April.",
        "Makes cranes.",
        "## Observation log",
        "- 2026-01-05: [Call] ~~The crane trial with [Mira](../people/mira-okafor.md) starts on 9 March.~~ "
        "**Replaced on 2026-02-02:** The crane trial was moved to 20 April.",
        "- 2026-02-02: [Call] The crane trial was moved to 20 April.",
    ]


@pytest.mark.parametrize("style", ["markdown", "wikilinks"])
def test_folded_links_lead_to_pages_and_never_to_the_inbox(wiki, tmp_path, style):
    wiki.commit(
        {".wikifold.yml": f"links: {style}\n", MIRA: person("Mira Okafor"), TOMAS: person("Tomas Lind")}
    )
    wiki.fold({"inbox/2026-10-05 yard (1).md": meeting({"Mira Okafor": "I sold a winch to Tomas Lind."})})
    assert re.search(r"\(source: \[", wiki.read(MIRA))
    files = exported(wiki, tmp_path / "out")
    assert re.findall(r"\]\((.*?)\)", files[MIRA]) == ["tomas-lind.md"] and "[[" not in files[MIRA]
    assert not any("inbox/" in text or "yard (1)" in text for text in files.values())


def test_a_second_export_removes_what_is_gone_and_loses_no_edit(wiki, tmp_path):
    out = tmp_path / "out"
    wiki.commit({MIRA: person("Mira Okafor"), ORVO: entity("Orvo Robotics")})
    wiki.run("export", str(out))
    wiki.git("rm", "-q", ORVO)
    (out / ".DS_Store").touch()
    assert wiki.json("export", str(out))["removed"] == [ORVO]
    assert not (out / "entities").exists() and "Orvo" not in (out / "index.html").read_text("utf-8")
    (out / MIRA).write_text("My own remarks")
    assert "was edited" in wiki.run("export", str(out), expect=2).stderr
    assert (out / MIRA).read_text() == "My own remarks"


@pytest.mark.parametrize(
    ("folder", "problem"),
    [
        ("inbox/copy", "own folder inbox/"),
        ("People", "own folder people/"),
        (".git/copy", "own folder .git/"),
        ("../link/copy", "own folder themes/"),
        (".", "holds log.md"),
        ("../mine", "holds index.html"),
        ("log.md", "it is a file"),
    ],
)
def test_it_refuses_a_folder_that_is_in_use(wiki, tmp_path, folder, problem):
    wiki.write({"../mine/index.html": "Mine"})
    (tmp_path / "link").symlink_to(wiki.root / "themes")
    assert problem in wiki.run("export", folder, expect=2).stderr
    assert not wiki.dirty() and wiki.read("../mine/index.html") == "Mine"
