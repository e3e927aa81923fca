"""A run is cut short by a kill, Ctrl-C or a full disk. The user commits, and runs it again."""

import fcntl
import itertools
import random
import signal
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from benchmarks.faults import promises
from benchmarks.faults.disk import DISK_BYTES, on_small_disk
from benchmarks.faults.process import Ended, Fault, signalling
from benchmarks.faults.tally import Tally
from benchmarks.faults.wiki import MEMBERS, NO_HOOKS, Wiki, require

NEWCOMER = "Noor Haddad"
_DELAYS = (0, 0.005, 0.05)
"""Seconds: none, the length of a local git command, and that of a fetch or push."""
_TRACKED = (promises.STAGED, promises.UNSTAGED, promises.OUTSIDE)
_WITH_HOOKS = (("commit", "-am", "Mine"), _TRACKED)
# Each with the edits that it commits. Nothing refuses the last two, so the next run must repair them.
COMMITS = (
    _WITH_HOOKS,
    _WITH_HOOKS,
    _WITH_HOOKS,
    ((*NO_HOOKS, "commit", "-am", "Mine"), _TRACKED),
    ((*NO_HOOKS, "commit", "-m", "Mine", promises.OUTSIDE), (promises.OUTSIDE,)),
)


class Job(NamedTuple):
    """A wiki with uncommitted edits, and a command that has work to do in it."""

    wiki: Wiki
    command: tuple[str, ...]
    pages: tuple[str, ...]
    """Who has a page once it is done."""
    steps: int


def prepare_jobs(folder: Path) -> dict[str, Job]:
    pending = Wiki.create(folder / "fold")
    pending.add_note(2, *MEMBERS, NEWCOMER)
    pending.add_note(4, NEWCOMER, *MEMBERS[:2])

    asking = pending.copy(folder / "approve")
    asking.run("fold")
    [review] = asking.reviews()
    merged = asking.copy(folder / "settle")
    merged.git(*NO_HOOKS, "merge", "--no-ff", "--no-edit", f"fold/{review}")

    behind = Wiki.create(folder / "push")
    behind.share()
    teammate = behind.teammate("teammate")
    teammate.add_note(3, *MEMBERS)
    teammate.run("fold", "--push")
    behind.add_note(2, *MEMBERS, NEWCOMER)

    def job(wiki: Wiki, command: tuple[str, ...], *approved: str) -> Job:
        promises.make_edits(wiki)
        return Job(wiki, command, (*MEMBERS, *approved), wiki.copy(folder / "count").run(*command).steps)

    return {
        "fold": job(pending, ("fold",)),
        "settle": job(merged, ("fold",), NEWCOMER),
        "review approve": job(asking, ("review", "approve", review), NEWCOMER),
        "fold --push": job(behind, ("fold", "--push")),
    }


def kills(name: str, job: Job, count: int, folder: Path, chance: random.Random) -> Tally:
    def judge(ended: Ended) -> None:
        require(ended.status == -signal.SIGKILL, f"it failed before the kill: {ended.output}")

    return _trials(f"kill -9 in {name}", [job], count, folder, chance, signalling(signal.SIGKILL), judge)


def interrupts(jobs: Sequence[Job], count: int, folder: Path, chance: random.Random) -> Tally:
    def judge(ended: Ended) -> None:
        said = ended.status == 130 and "interrupted" in ended.output and "Traceback" not in ended.output
        require(said, f"it ended with {ended.status}: {ended.output}")

    return _trials("Ctrl-C", jobs, count, folder, chance, signalling(signal.SIGINT), judge)


def full_disks(jobs: Sequence[Job], count: int, folder: Path, chance: random.Random) -> Tally:
    """The disk also holds the remote and the temporary files. No trials where it cannot be mounted."""
    disk = folder / "disk"
    ballast = disk / "trial" / "ballast"

    def fill() -> None:
        tempfile.tempdir = str(disk)
        with suppress(OSError), ballast.open("wb", buffering=0) as file:
            written = file.write(bytes(DISK_BYTES))
            file.truncate(max(0, written - 4096 * chance.choice((0, 0, 1, 2, 4))))

    def judge(ended: Ended) -> None:
        ballast.unlink(missing_ok=True)
        require("unexpected" not in ended.output and "Traceback" not in ended.output, ended.output)

    tally = on_small_disk(disk, lambda: _trials("full disk", jobs, count, disk, chance, fill, judge))
    return tally or Tally("full disk (not run: this system allows no private mount)")


def recover(job: Job, wiki: Wiki, commit: tuple[tuple[str, ...], tuple[str, ...]], tally: Tally) -> None:
    """Commit, run the command again, and check everything."""
    command, committed = commit
    half_synced = bool(wiki.git("for-each-ref", "refs/worktree"))
    tally.seen["between commit and files"] += half_synced
    ended = wiki.try_git(*command)
    if ended.status:
        require(half_synced and "interrupted" in ended.output, f"the commit failed: {ended.output}")
        tally.seen["commit refused"] += 1
        committed = ()
    ended = wiki.start(*job.command).wait()
    if "no open review matches" in ended.output:  # It was approved before the fault.
        ended = wiki.start("fold").wait()
    require(ended.status == 0, f"the rerun failed: {ended.output}")
    promises.check_edits(wiki, committed)
    promises.check_wiki(wiki, job.pages)
    promises.check_repository(wiki)
    if "--push" in job.command:
        promises.check_published(wiki)
    promises.check_rerun_is_idle(wiki)


def _trials(
    name: str,
    jobs: Sequence[Job],
    count: int,
    folder: Path,
    chance: random.Random,
    strike: Callable[[], None],
    judge: Callable[[Ended], None],
) -> Tally:
    tally = Tally(name)
    for job in itertools.islice(itertools.cycle(jobs), count):
        commit = chance.choice(COMMITS)
        for fault in _faults(job, chance, strike):
            wiki = job.wiki.copy(folder / "trial")
            ended = wiki.start(*job.command, fault=fault).wait()
            if ended.status:  # A fault that came too late to matter is not counted.
                break
        with tally.trial(f"{' '.join(job.command[:2])} at step {fault.step} + {fault.delay:.4f} s"):
            _wait_for_git(wiki)
            judge(ended)
            recover(job, wiki, commit, tally)
    return tally


def _faults(job: Job, chance: random.Random, strike: Callable[[], None]) -> Iterator[Fault]:
    while True:
        yield Fault(strike, chance.randint(1, job.steps), chance.random() * chance.choice(_DELAYS))


def _wait_for_git(wiki: Wiki) -> None:
    """A git command that holds a lock is left to finish, which takes less time than typing does."""
    with suppress(FileNotFoundError), (wiki.root / ".git/wikifold-run").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
