import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from support.asking import MIRA, TOMAS, address, cited_line, found
from support.wiki import meeting, person


def index_file(wiki):
    return wiki.root / ".git/wikifold/index.sqlite"


def sql(wiki, statement):
    with closing(sqlite3.connect(index_file(wiki))) as db, db:
        return db.execute(statement).fetchall()


def test_only_what_changed_is_read_again(own):
    found(own, "crane")
    sql(own, f"UPDATE entries SET title = 'untouched' WHERE page = '{MIRA}'")
    own.commit({TOMAS: own.read(TOMAS) + cited_line("Bought a loom")})
    assert found(own, "loom") == ["Bought a loom"]
    assert sql(own, f"SELECT DISTINCT title FROM entries WHERE page = '{MIRA}'") == [("untouched",)]
    own.git("reset", "-q", "--hard", "HEAD^")
    assert found(own, "loom") == []
    assert b"loom" not in index_file(own).read_bytes()
    assert own.dirty() == ""


def test_row_numbers_follow_uncommitted_edits(own):
    found(own, "storm")
    own.write({TOMAS: own.read(TOMAS).replace("# Interactions", "Tall.\n\n# Interactions")})
    hit = own.json("search", "storm", "--kind", "people")["results"][0]
    assert f"{hit['page']}:{hit['line']}" == address(own, TOMAS, "storm")


@pytest.mark.parametrize(
    "damage",
    [
        lambda wiki: index_file(wiki).write_bytes(b"not a database" * 99),
        lambda wiki: index_file(wiki).write_bytes(index_file(wiki).read_bytes()[:9000]),
        lambda wiki: sql(wiki, "DROP TABLE words"),
        lambda wiki: (sql(wiki, "UPDATE meta SET version = 'other'"), sql(wiki, "DELETE FROM entries")),
        lambda wiki: (index_file(wiki).unlink(), index_file(wiki).mkdir()),
    ],
    ids=["garbage", "cut short", "a table gone", "another version", "cannot be written"],
)
def test_a_damaged_index_gives_the_same_answer(own, damage):
    before = found(own, "crane")
    damage(own)
    assert found(own, "crane") == before != []


def test_runs_at_the_same_time_agree(own):
    index_file(own).unlink(missing_ok=True)
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda _: own.spawn("wikifold", "search", "crane", "--json"), range(3)))
    assert [json.loads(run.stdout)["results"] for run in runs] == [own.json("search", "crane")["results"]] * 3


def test_nothing_confidential_enters_it_and_a_fold_leaves_it_alone(wiki):
    said = {
        "Mira Okafor": "We moved the crane sensors to the roof.",
        "Quentin Abara": "The outage caused a loss of $731,000.",
    }
    body = (
        "- We interviewed Quentin for the designer role.\n- The Zephyr takeover bid caused a panic.\n"
        "- The Nightjar launch caused a backlog.\n\n## Confidential\n\n- The audit caused a walkout.\n"
    )
    head = "---\ntags: [nightjar]\nattributes:\n  contact: mira@orvo.example\n---\n"
    wiki.commit({MIRA: person("Mira Okafor")})
    wiki.fold({"inbox/2026-04-01-a.md": head + meeting(said) + body, "inbox/2026-04-02-b.md": "Calm day.\n"})
    assert not index_file(wiki).exists()
    found(wiki, "crane")
    wiki.commit({".wikifold.yml": "confidential_terms: [Nightjar]\n"})
    shown = (
        wiki.run("graph", "--json").stdout
        + wiki.run("why", address(wiki, MIRA, "crane"), "--context=20").stdout
    )
    stored = index_file(wiki).read_bytes().lower()
    assert b"crane" in stored and b"quentin" not in stored
    for secret in ("731,000", "zephyr", "nightjar", "walkout", "orvo.example", "designer"):
        assert secret.encode() not in stored and secret not in shown.lower()


def test_an_unreadable_page_or_note_does_not_stop_a_question(own):
    own.commit({"people/bad.md": "---\nname: [\n---\nKeeps bees.\n", "people/blob.md": b"\0\1\2" * 50})
    own.commit({"inbox/2026-03-02-kickoff.md": "---\nstatus: processed\ntitle: [\n---\n"})
    assert found(own, "bees") == ["Keeps bees."]
    assert own.json("why", address(own, MIRA, "crane"))["note"] == "unreadable"
