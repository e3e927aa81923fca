"""Break wikifold's runs, and check its promises after each fault: `python -m benchmarks.faults`."""

import argparse
import os
import random
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.faults import background, crowds, interruptions, obstacles
from benchmarks.faults.tally import Tally
from benchmarks.faults.wiki import warm_up
from benchmarks.quality.common import table

FAULTS = ("kills", "ctrl-c", "full-disk", "read-only", "cache", "at-once", "clones", "background")


def measure(fault: str, options: argparse.Namespace, jobs: dict, folder: Path) -> Iterator[Tally]:
    chance, every = random.Random(f"{options.seed} {fault}"), list(jobs.values())
    if fault == "kills":
        for name, job in jobs.items():
            yield interruptions.kills(name, job, options.kills // len(jobs), folder, chance)
    elif fault == "ctrl-c":
        yield interruptions.interrupts(every, options.kills // 5, folder, chance)
    elif fault == "full-disk":
        yield interruptions.full_disks(every, options.kills // 5, folder, chance)
    elif fault == "read-only":
        yield obstacles.read_only(every, obstacles.READ_ONLY, folder)
    elif fault == "cache":
        yield obstacles.corrupt_caches(list(obstacles.DAMAGE), folder, chance)
    elif fault == "at-once":
        yield crowds.eight_at_once(8, folder)
    elif fault == "background":
        yield background.killed(options.kills // 10, folder, chance)
        yield background.beside_the_user(options.sessions, folder, chance)
    else:
        yield from (crowds.five_clones(way, options.notes, folder, chance) for way in crowds.WAYS)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.faults", description=__doc__)
    parser.add_argument("--kills", type=int, default=500, help="a fifth as many Ctrl-Cs and full disks")
    parser.add_argument("--notes", type=int, default=200, help="notes for the five clones to fold")
    parser.add_argument("--sessions", type=int, default=10, help="spells of work beside background folds")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=FAULTS, action="append", help="run this fault alone; repeatable")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _isolate(folder)
        warm_up(folder / "warm")
        jobs = interruptions.prepare_jobs(folder)
        tallies = []
        for fault in options.only or FAULTS:
            for tally in measure(fault, options, jobs, folder):
                print(f"{tally.name}: done", *tally.broken, sep="\n", file=sys.stderr, flush=True)
                tallies.append(tally)
    print(table([tally.row() for tally in tallies], tallies[0].row()))
    sys.exit(any(tally.broken for tally in tallies))


def _isolate(folder: Path) -> None:
    """No run sees your own git config, model or forge."""
    for name in [name for name in os.environ if name.startswith(("GIT_", "GITHUB_", "GH_", "WIKIFOLD_"))]:
        del os.environ[name]
    (folder / "gitconfig").write_text("[user]\nname = Test\nemail = test@example.org\n[gc]\nauto = 0\n")
    os.environ.update(GIT_CONFIG_GLOBAL=str(folder / "gitconfig"), GIT_CONFIG_NOSYSTEM="1")


if __name__ == "__main__":
    main()
