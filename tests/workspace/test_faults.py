"""A quick, seeded run of each fault in benchmarks/faults."""

import random
import signal
import sys

import pytest

from benchmarks.faults import crowds, interruptions, obstacles, promises
from benchmarks.faults.process import signalling
from benchmarks.faults.tally import Tally
from benchmarks.faults.wiki import MEMBERS, BrokenPromiseError, warm_up
from wikifold.git.checkout import Checkout
from wikifold.workspace.workspace import Workspace

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="needs fork and setsid"),
    pytest.mark.xdist_group("faults"),
]


@pytest.fixture(scope="module")
def jobs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("faults")
    warm_up(folder / "warm")
    return interruptions.prepare_jobs(folder)


@pytest.fixture
def chance():
    return random.Random(1)


@pytest.mark.parametrize("name", ["fold", "settle", "review approve", "fold --push"])
def test_kills(jobs, name, tmp_path, chance):
    assert interruptions.kills(name, jobs[name], 3, tmp_path, chance).broken == []


def test_ctrl_c(jobs, tmp_path, chance):
    assert interruptions.interrupts(list(jobs.values()), 4, tmp_path, chance).broken == []


def test_ctrl_c_while_the_files_follow_is_reported_as_such(jobs, tmp_path, monkeypatch):
    monkeypatch.setattr(Checkout, "_apply", lambda *_: signalling(signal.SIGINT)())
    assert jobs["fold"].wiki.copy(tmp_path / "trial").start("fold").wait().status == 130


def test_a_full_disk(jobs, tmp_path, chance):
    tally = interruptions.full_disks(list(jobs.values()), 4, tmp_path, chance)
    if not tally.trials:
        pytest.skip(tally.name)
    assert tally.broken == []


def test_read_only_files(jobs, tmp_path):
    tally = obstacles.read_only([jobs["fold"]], ("people", "log.md"), tmp_path)
    assert (tally.broken, tally.seen["stopped with the cause"]) == ([], 2)


def test_a_corrupt_cache(jobs, tmp_path, chance):
    tally = obstacles.corrupt_caches(["noise", "cut short"], tmp_path, chance)
    assert (tally.broken, tally.seen["files damaged"] >= 8) == ([], True)


def test_eight_runs_at_once(jobs, tmp_path):
    assert crowds.eight_at_once(1, tmp_path).broken == []


@pytest.mark.parametrize("way", crowds.WAYS)
def test_five_clones(jobs, way, tmp_path, chance):
    assert crowds.five_clones(way, 5, tmp_path, chance).broken == []


def test_the_checks_fail_without_recovery(jobs, tmp_path, monkeypatch):
    monkeypatch.setattr(Workspace, "_recover", lambda workspace: workspace._checkout.forget())
    job = jobs["fold"]
    wiki = job.wiki.copy(tmp_path / "trial")
    with monkeypatch.context() as patch:
        patch.setattr(Checkout, "_apply", lambda *_: signalling(signal.SIGKILL)())
        wiki.start("fold").wait()

    with pytest.raises(BrokenPromiseError, match=r"the rerun failed|not the user's"):
        interruptions.recover(job, wiki, interruptions.COMMITS[0], Tally("no recovery"))


@pytest.mark.parametrize("copies", [0, 2])
def test_the_checks_see_a_lost_or_doubled_line(jobs, tmp_path, copies):
    wiki = jobs["review approve"].wiki.copy(tmp_path / "trial")
    promises.check_wiki(wiki, MEMBERS)
    rows = wiki.read(promises.STAGED).splitlines(keepends=True)
    wiki.write(promises.STAGED, "".join(row * (copies if "(source:" in row else 1) for row in rows))

    with pytest.raises(BrokenPromiseError, match="lines lost"):
        promises.check_wiki(wiki, MEMBERS)
