"""Folding a backlog through a model: its estimate, budget, cache, concurrency and shards."""

import os
import re
import shutil
import signal
import subprocess
import sys
import threading

import pytest

from support.model import Answer, lines, serve_model
from support.wiki import meeting, person

PAGE = "people/mara-quill.md"
NOTICE = "Everyone in this meeting follows the competition policy of the association.\n"
# litellm knows this model's price. The calls still go to the scripted endpoint.
PRICED = {"WIKIFOLD_MODEL": "openai/gpt-4o-mini"}
LIMITED = Answer("later", 429)


def archive(size):
    """Names run against the dates, and every note carries the same notice."""
    return {
        f"inbox/sync-{50 - day}.md": f"---\ndate: 2026-03-{day:02}\n---\n"
        + meeting({"Mara Quill": f"The fleet has {day}00 robots."})
        + f"\n{NOTICE}"
        for day in range(1, size + 1)
    }


def day_of(request):
    return int(re.search(r"has (\d+)00 robots", request.prompt)[1])


def days(server):
    return sorted(map(day_of, server.requests))


def reply(request):
    text = f"Mara Quill said the fleet has {day_of(request)}00 robots."
    return lines((request.number_of("The fleet has"), "person", "Mara Quill", text))


def history(wiki):
    return wiki.git("log", "--format=%T %B")


@pytest.fixture(autouse=True)
def _known_person(wiki, monkeypatch):
    monkeypatch.setattr("wikifold.extract.llm.client.sleep", lambda seconds: None)
    wiki.commit({PAGE: person("Mara Quill")})


def test_an_estimate_calls_no_model_and_counts_only_what_is_not_cached(wiki):
    wiki.commit(archive(3))
    start = wiki.head()
    with serve_model(reply) as server:
        env = server.env | PRICED
        expected = [note["usage"] for note in wiki.json("fold", "--estimate", env=env)["notes"]]
        assert not server.requests and wiki.head() == start and not wiki.dirty()
        assert [usage["calls"] for usage in expected] == [1, 1, 1] and all(u["cost"] > 0 for u in expected)
        limited = wiki.run("fold", "--estimate", env=env | {"WIKIFOLD_MAX_NOTES": "2"}).stdout
        assert "2 calls" in limited and "1 more note" in limited
        wiki.run("fold", "--dry-run", env=env)
        assert "3 notes: 0 calls" in wiki.run("fold", "--estimate", env=env).stdout


def test_a_budget_stops_the_run_cleanly_and_the_next_goes_on(wiki):
    wiki.commit(archive(8))
    with serve_model(reply) as server:
        env = server.env | PRICED
        budget = 2.1 * wiki.json("fold", "--estimate", env=env)["notes"][0]["usage"]["cost"]
        report = wiki.json("fold", "--budget", f"{budget:f}", env=env)
        folded = len(report["notes"])
        assert 0 < folded < 8 and report["remaining"] == 8 - folded and "budget" in report["warnings"][0]
        assert sum(note["usage"]["cost"] for note in report["notes"]) <= budget
        assert len(server.requests) == len(wiki.lines(PAGE)) == folded and not wiki.dirty()
        wiki.run("fold", env=env)
    assert days(server) == list(range(1, 9))


def test_a_budget_below_one_note_or_without_a_price_spends_nothing(wiki):
    wiki.commit(archive(2))
    with serve_model(reply) as server:
        assert "price is unknown" in wiki.run("fold", "--budget", "1", env=server.env, expect=2).stderr
        report = wiki.json("fold", "--shard", "1/1", "--budget", "0.000001", env=server.env | PRICED)
    assert (server.requests, report["remaining"]) == ([], 2) and "budget" in report["warnings"][0]


def test_a_dry_run_is_not_paid_for_again_but_another_model_is(wiki):
    wiki.commit(archive(3))
    with serve_model(reply) as server:
        wiki.run("fold", "--dry-run", env=server.env | PRICED)
        wiki.run("fold", "--dry-run", env=server.env)
        assert len(server.requests) == 6
        wiki.run("fold", env=server.env)
    assert len(server.requests) == 6 and len(wiki.lines(PAGE)) == 3


def test_a_killed_run_pays_again_only_for_the_call_that_was_open(wiki):
    wiki.commit(archive(6))

    def kill_at_the_last(request):
        if day_of(request) == 6:
            running.kill()
        return reply(request)

    with serve_model(kill_at_the_last) as server:
        command = [sys.executable, "-m", "wikifold", "fold", "--concurrency", "1"]
        running = subprocess.Popen(command, cwd=wiki.root, env=os.environ | server.env)
        assert running.wait() == -signal.SIGKILL
    with serve_model(reply) as server:
        wiki.run("fold", env=server.env)
    assert days(server) == [6] and len(wiki.lines(PAGE)) == 6 and not wiki.dirty()


def test_a_resumed_run_sends_the_prompts_that_the_first_would_have(wiki):
    """The second note's notice counts as boilerplate whether or not the first is folded yet."""
    wiki.commit(archive(2))
    with serve_model(reply) as server:
        wiki.run("fold", "--dry-run", env=server.env)
        wiki.run("fold", "inbox/sync-49.md", env=server.env)
        wiki.run("fold", env=server.env)
    assert days(server) == [1, 2]


def test_calls_overlap_within_the_setting_and_commit_in_date_order(wiki, tmp_path):
    wiki.commit(archive(6))
    serial = wiki.clone(tmp_path / "serial")
    three_at_once, open_calls, counts = threading.Barrier(3, timeout=30), [], []

    def together(request):
        open_calls.append(request)
        counts.append(len(open_calls))
        three_at_once.wait()
        open_calls.remove(request)
        return reply(request)

    with serve_model(together) as server:
        report = wiki.json("fold", "--concurrency", "3", env=server.env)
    with serve_model(reply) as server:
        serial.run("fold", "--concurrency", "1", env=server.env)
    assert max(counts) == 3 and history(wiki) == history(serial)
    assert [note["date"] for note in report["notes"]] == [f"2026-03-0{day}" for day in range(1, 7)]


def test_a_rate_limit_halfway_keeps_finished_notes_stops_and_resumes(wiki):
    wiki.commit(archive(20))
    with serve_model(lambda request: LIMITED if day_of(request) > 4 else reply(request)) as server:
        report = wiki.json("fold", env=server.env | {"WIKIFOLD_RETRIES": "0"}, expect=1)
    assert len(wiki.lines(PAGE)) == 4 and not wiki.dirty()
    assert report["remaining"] == 6 and "10 notes in a row" in report["warnings"][0]
    with serve_model(reply) as server:
        wiki.run("fold", env=server.env)
    assert days(server) == list(range(5, 21)) and len(wiki.lines(PAGE)) == 20


def test_shards_give_the_serial_result_and_the_last_job_calls_nothing(wiki, tmp_path):
    newcomer = meeting({"Mara Quill": "The fleet has 900 robots."}, silent=["Ivo Brandt (Orvo Robotics)"])
    wiki.commit(archive(7) | {"inbox/2026-03-09-visit.md": newcomer})
    start, gathered = wiki.head(), tmp_path / "gathered"
    with serve_model(reply) as server:
        for shard in (1, 2, 3):
            job, cache = wiki.clone(tmp_path / f"job-{shard}"), tmp_path / f"cache-{shard}"
            job.run("fold", "--shard", f"{shard}/3", env=server.env | {"WIKIFOLD_EXTRACTIONS": str(cache)})
            assert job.head() == start and not job.dirty()
            shutil.copytree(cache, gathered, dirs_exist_ok=True)
        assert days(server) == [*range(1, 8), 9]
        last = wiki.clone(tmp_path / "last")
        last.run("fold", "--all", env=server.env | {"WIKIFOLD_EXTRACTIONS": str(gathered)})
        assert len(server.requests) == 8
        wiki.run("fold", "--all", "--concurrency", "1", env=server.env)
    assert history(last) == history(wiki) and last.reviews() == wiki.reviews() != []


@pytest.mark.parametrize(
    ("shard", "cause"), [("0/2", "I/N"), ("3/2", "I/N"), ("two", "I/N"), ("1/2", "builtin")]
)
def test_a_shard_that_makes_no_sense_is_refused(wiki, shard, cause):
    assert cause in wiki.run("fold", "--shard", shard, expect=2).stderr


def test_the_cache_holds_nothing_confidential_even_if_the_model_offers_it(wiki, tmp_path):
    said = "The fleet has 100 robots.\n- Mara Quill: We raised $4M, so write to mq@orvo.example today."
    hiring = "\n- Mara Quill: We interviewed Ivo Brandt as a candidate for the CFO role."
    wiki.commit({"inbox/2026-03-01-fleet.md": meeting({"Mara Quill": said + hiring})})
    offered = (
        "Mara Quill said the fleet has 100 robots.",
        "Mara Quill said they raised $4M and gave mq@orvo.example.",
        "Mara Quill interviewed Ivo Brandt as a candidate for the CFO role.",
    )
    answer = lines(*((number, "person", "Mara Quill", text) for number, text in enumerate(offered, 1)))
    with serve_model(answer) as server:
        wiki.run("fold", "--shard", "1/1", env=server.env | {"WIKIFOLD_EXTRACTIONS": str(tmp_path / "cache")})
    (stored,) = (file.read_text() for file in (tmp_path / "cache").iterdir())
    assert "100 robots" in stored and not re.search(r"4M|orvo\.example|Brandt|CFO", stored)


def test_a_damaged_extraction_is_made_again(wiki):
    wiki.commit(archive(1))
    with serve_model(reply) as server:
        wiki.run("fold", "--dry-run", env=server.env)
        (file,) = (wiki.root / ".git/wikifold/extractions").iterdir()
        file.write_bytes(file.read_bytes().replace(b"100", b"700"))
        wiki.run("fold", env=server.env)
    assert days(server) == [1, 1] and "100 robots" in wiki.lines(PAGE)[0]
