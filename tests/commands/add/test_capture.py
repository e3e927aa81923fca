import pytest

from support.wiki import person
from wikifold.text.frontmatter import Document, parse

FACT = "Ada Voss runs the kiln pilot in the north hall."


def written(wiki, *args: str, **options) -> tuple[str, Document]:
    (path,) = wiki.json(*args, **options)["paths"]
    return path, parse(wiki.read(path))


def test_learn_stores_the_fact_verbatim_with_its_labels_and_no_model(wiki):
    fact = "---\n  Ada's *kiln*: 1200 °C  "
    labels = ("--tag", "kilns", "--tag", "no", "--attr", "team=a=b", "--attr", "status=done")
    _, note = written(wiki, "learn", *labels, "-", stdin=fact, env={"WIKIFOLD_MODEL": "none/none"})
    assert note.body == fact + "\n"
    assert (note.string("source"), note.string("status"), note.strings("tags")) == (
        "learn",
        "pending",
        ("kilns", "no"),
    )
    assert note.fields["attributes"] == {"team": "a=b", "status": "done"}


def test_a_note_is_never_overwritten(wiki):
    assert written(wiki, "learn", FACT)[0] != written(wiki, "learn", FACT)[0]


@pytest.mark.parametrize("command", ["learn", "capture"])
def test_commit_takes_that_note_alone_and_it_folds(wiki, command):
    wiki.commit({"people/ada-voss.md": person("Ada Voss")})
    wiki.run("hook", "install")
    wiki.write({"staged.txt": "mine"})
    wiki.git("add", "staged.txt")
    path, note = written(wiki, command, FACT, "--commit")
    assert wiki.dirty() == "A  staged.txt"
    assert note.string("status") == "processed"
    (line,) = wiki.lines("people/ada-voss.md")
    assert f"] {FACT[:-1]}" in line
    assert path in line


def test_a_refused_commit_leaves_the_note_unstaged(wiki):
    wiki.write({".git/hooks/pre-commit": "#!/bin/sh\necho not today >&2\nexit 1\n"})
    (wiki.root / ".git/hooks/pre-commit").chmod(0o755)
    assert "not today" in wiki.run("learn", FACT, "--commit", expect=None).stderr
    assert wiki.dirty() == "?? inbox/"


def test_capture_groups_items_by_type(wiki):
    text = "Hi all! The hall is cold in winter. We decided to move the kiln. Thanks, talk soon."
    _, note = written(wiki, "capture", stdin=text)
    assert (
        note.body
        == "## Decisions\n\n- We decided to move the kiln.\n\n## Notes\n\n- The hall is cold in winter.\n"
    )
    assert note.strings("types") == ("decision", "note")


def test_every_item_is_found_with_its_type_and_a_correction_supersedes(wiki):
    wiki.commit({".wikifold.yml": "kinds: [decisions]\n"})
    texts = (
        "The retreat is on 5 May",
        "the retreat is on 12 May, not 5 May",
        "## Decisions\n\n- Oak shelves in the kiln room\n- The kiln cost $40,000 and needs a new flue",
    )
    for day, text in enumerate(texts, 1):
        wiki.run("capture", "--commit", stdin=f"---\ndate: 2026-04-0{day}\n---\n{text}")
    wiki.run("fold")
    hits = wiki.json("search", "retreat")["results"]
    assert {(hit["title"], hit["text"]) for hit in hits} == {("Notes", texts[0]), ("Corrections", texts[1])}
    assert "40,000" not in wiki.run("search", "flue").stdout
    wiki.approve_all()
    assert "| Oak shelves in the kiln room | active |" in wiki.read("decisions/_index.md")
    hits = wiki.json("search", "retreat")["results"]
    assert "12 May" in hits[0]["text"]
    assert {bool(hit["superseded_by"]) for hit in hits if "12 May" not in hit["text"]} == {True}
    wiki.run("retract", hits[0]["source"])
    assert "12 May" not in wiki.run("search", "retreat").stdout


def test_a_correction_of_any_kind_supersedes_the_one_capture_that_it_fits(wiki):
    texts = (
        "The glaze buckets are in the north shed.",
        "The clay order goes to the north shed.",
        "Decision made: the kiln travels by barge.",
        "Oops, the glaze buckets are in the loft.",
        "We're sending the kiln by road after all, it travels better.",
        "Sorry, the north shed is locked.",
    )
    for text in texts:
        wiki.run("capture", "--commit", text)
    wiki.run("fold")
    wiki.approve_all()
    hits = [hit for word in ("shed", "kiln") for hit in wiki.json("search", word)["results"]]
    outdated = {(old["text"], old["reason"]) for hit in hits for old in hit["outdated"]}
    assert outdated == {(texts[0], "correction"), (texts[2], "correction")}


def test_a_capture_about_a_first_name_with_no_page_still_gets_a_line(wiki):
    wiki.run("capture", "--commit", "Noor's ferry docks at 14:20 on the 12th")
    (note,) = wiki.json("fold")["notes"]
    assert [line["page"] for line in note["lines"]] == ["themes/general-notes.md"]


def test_capture_reads_a_file_of_any_format(wiki):
    wiki.write(
        {"2026-04-20 kiln.vtt": "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ada Voss>I moved the gas kiln."}
    )
    path, note = written(wiki, "capture", "2026-04-20 kiln.vtt")
    assert (path, note.strings("participants")) == ("inbox/2026-04-20-kiln.md", ("Ada Voss",))
    assert "- **Ada Voss**: I moved the gas kiln." in note.body


def test_pleasantries_write_nothing_and_say_why(wiki):
    assert "pleasantries" in wiki.run("capture", "Thanks, have a nice day!", "--commit").stdout
    assert wiki.dirty() == ""


@pytest.mark.parametrize(
    "args", [("learn", " "), ("capture",), ("capture", "missing.md"), ("learn", FACT, "--attr", "team")]
)
def test_usage_errors_write_nothing(wiki, args):
    wiki.run(*args, expect=2)
    assert wiki.dirty() == ""


@pytest.mark.parametrize("command", ["learn", "capture"])
@pytest.mark.parametrize(
    "text",
    ["Orvo raised $4M from Kelp.", "Orvo buys Bluebird next week.", "Orvo answers at ada@example.org now."],
)
def test_neither_name_nor_title_holds_a_confidential_value(wiki, command, text):
    wiki.commit({".wikifold.yml": "confidential_terms: [Bluebird]\n"})
    path, note = written(wiki, command, text)
    assert "orvo" not in f"{path} {note.string('title')}".lower()
    assert text in note.body


def test_a_credential_is_refused(wiki):
    key = "ghp_" + "aB3dE5fG7hJ9kL1mN2pQ4rS6tU8vW0xY2zA4"
    result = wiki.run("learn", f"The token is {key}", expect=1)
    assert "credential" in result.stderr
    assert key not in result.output
    assert wiki.dirty() == ""
