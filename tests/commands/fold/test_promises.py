"""The seven promises, each on a real repository."""

import itertools
import json

import pytest

from support.wiki import meeting, note_path, person, update

MIRA = "people/mira-okafor.md"
NOTE = note_path(2)


@pytest.mark.parametrize(
    ("codec", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\n")]
)
def test_a_fold_only_inserts(wiki, codec, newline):
    above = "---\nname:   Mira Okafor  # née Adé\n---\n"
    above += "# Verified facts\n- Café owner  \n\n```\n# Interactions\n```\n"
    log = "### Interactions\n- 2026-01-05: by hand\n  and wrapped\n"
    below = "- 2026-09-01: later, by hand\n\n## Links\nno final newline"
    wiki.commit({MIRA: (above + log + below).replace("\n", newline).encode(codec)})

    wiki.fold({NOTE: update(1, "Mira Okafor")})

    before, _, rest = (
        (wiki.root / MIRA).read_bytes().decode(codec).replace(newline, "\0").partition("- 2026-03-02: ")
    )
    line, _, after = rest.partition("\0")
    assert (before, after) == ((above + log).replace("\n", "\0"), below.replace("\n", "\0"))
    assert line.startswith("[Weekly sync] ") and line.endswith(f"3 pilot sites. (source: {NOTE})")


def test_structure_reaches_the_branch_only_through_a_review(wiki):
    pages = {
        "people/victor-hale.md": person("Victor Hale"),
        "people/ines-brandt.md": "# Ines Brandt\n\nA friend.\n",
    }
    wiki.commit(pages)

    [note] = wiki.fold({NOTE: update(1, "Mira Okafor", "Victor", "Ines Brandt")})["notes"]

    assert {(line["page"], line["fold"], line["reason"]) for line in note["lines"]} == {
        (MIRA, "review", "new page"),
        ("people/victor-hale.md", "review", "duplicate match"),
        ("people/ines-brandt.md", "review", "missing section"),
    }
    assert not wiki.exists(MIRA)
    assert {path: wiki.read(path) for path in pages} == pages
    assert set(wiki.git("diff", "--name-status", f"main...fold/{note['event']}").split()[::2]) == {"A"}

    wiki.approve_all()
    assert [len(wiki.lines(path)) for path in (MIRA, *pages)] == [1, 1, 1]


def test_every_line_has_evidence_and_evidence_has_no_quotes(team):
    text = update(1, "Mira Okafor", "Tomas Lind")
    team.fold({NOTE: text})

    evidence = team.read("evidence/2026-03-02-sync.md.json")
    rows = {line["page"]: text.splitlines()[line["start"] - 1] for line in json.loads(evidence)["lines"]}
    assert rows[MIRA].startswith("- Mira Okafor: Shipped")
    assert rows["people/tomas-lind.md"].startswith("- Tomas Lind: Shipped")
    assert "importer" not in evidence


def test_nothing_confidential_leaves_the_inbox(team):
    secrets = ("4.2M", "mira@orvo.example", "555-0142", "Heron", "Falkner")
    team.commit({".wikifold.yml": "confidential_terms: [Project Heron]\n"})
    said = {
        "Mira Okafor": "Closed the round at a $4.2M valuation. Shipped the billing importer to three sites.",
        "Noor Haddad (Orvo Ltd)": "Write to mira@orvo.example or call +1 415-555-0142. Ran two audits.",
        "Tomas Lind": "Started Project Heron on Monday. We decided to fire Piet Falkner next week.",
    }
    team.commit({NOTE: meeting(said, title="Sync on the $4.2M round")})

    printed = team.run("fold").output + team.run("fold", "--json").output + team.run("status").output
    printed += team.run("review", "show", team.reviews()[0]).output
    team.approve_all()

    history = team.git("log", "--all", "-p", "--decorate", "--", ".", ":!inbox", ":!.wikifold.yml")
    caches = "".join(
        path.read_text(errors="replace")
        for path in (team.root / ".git/wikifold").rglob("*")
        if path.is_file()
    )
    assert "billing importer" in history
    assert [secret for secret in secrets if secret in printed + history + caches] == []


def test_a_failed_note_stays_pending_and_the_rest_fold_once(team):
    broken = note_path(1)
    team.commit(
        {broken: "---\ntitle: [unclosed\n---\nText.\n", NOTE: update(1, "Mira Okafor", "Noor Haddad")}
    )
    start = team.head()

    report = team.json("fold", expect=1)

    assert {note["path"]: note["status"] for note in report["notes"]} == {
        broken: "pending",
        NOTE: "processed",
    }
    assert team.git("rev-list", f"{start}..HEAD") == report["commit"]
    changed = {path.split("/")[0] for path in team.git("diff", "--name-only", start).splitlines()}
    assert changed == {"people", "log.md", "events", "evidence", "inbox"}
    assert team.json("status")["failed"][0]["reason"].startswith(f"{broken}:")
    assert team.read(broken) == "---\ntitle: [unclosed\n---\nText.\n"
    refs = team.git("for-each-ref")
    assert team.json("fold", expect=1)["commit"] is None
    assert (team.git("for-each-ref"), team.dirty()) == (refs, "")


def test_uncommitted_work_is_neither_committed_nor_lost(team):
    team.commit({NOTE: update(1, "Mira Okafor"), "plans.md": "one\n"})
    team.write({"plans.md": "two\n", "staged.md": "staged\n"})
    team.git("add", "plans.md", "staged.md")
    team.write(
        {
            "plans.md": "three\n",
            note_path(3): update(2, "Tomas Lind"),
            NOTE: update(1, "Mira Okafor") + "\nPS\n",
        }
    )
    before = team.dirty()

    team.run("fold")

    assert team.dirty() == before
    assert [team.git("show", "HEAD:plans.md"), team.git("show", ":plans.md"), team.read("plans.md")] == [
        "one",
        "two",
        "three\n",
    ]
    assert "status: processed" in team.read(NOTE) and team.read(NOTE).endswith("\nPS\n")
    assert "PS" not in team.git("show", f"HEAD:{NOTE}")
    assert (len(team.lines(MIRA)), team.lines("people/tomas-lind.md"), team.git("stash", "list")) == (
        1,
        [],
        "",
    )


@pytest.mark.parametrize("order", list(itertools.permutations(range(3)))[::2])
def test_reviews_merge_in_any_order(team, order):
    newcomers = ("Noor Haddad", "Ines Brandt", "Kofi Mensah")
    team.fold(
        {
            note_path(day + 1): update(day, name, "Noor Haddad" if day else "Mira Okafor")
            for day, name in enumerate(newcomers)
        }
    )
    reviews = team.reviews()

    for step, number in enumerate(order):
        team.git("merge", "--no-edit", f"fold/{reviews[number]}")
        team.fold({note_path(10 + step): update(10 + step, "Mira Okafor")})

    assert [
        len(team.lines(f"people/{slug}.md")) for slug in ("noor-haddad", "ines-brandt", "kofi-mensah")
    ] == [3, 1, 1]
    assert team.git("ls-files", "events/queue", "events/decisions") == "events/queue/.gitkeep"
    assert team.git("branch", "--list", "fold/*") == ""
