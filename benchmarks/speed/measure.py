"""Runs a command as a user would, and takes its time and memory."""

import os
import statistics
import subprocess
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

# A child's peak memory starts from its parent's, so the parent must be a small process of its own.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=[(os.POSIX_SPAWN_DUP2, 2, 1)])
_, status, used = os.wait4(child, 0)
print(time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss)
sys.exit(os.waitstatus_to_exitcode(status))
"""
_PEAK_UNITS_PER_MB = 1e6 if sys.platform == "darwin" else 1e6 / 1024
_IDENTITY = {
    f"GIT_{role}_{field}": value
    for role in ("AUTHOR", "COMMITTER")
    for field, value in (("NAME", "Benchmark"), ("EMAIL", "benchmark@example.org"))
}


class Cost(NamedTuple):
    wall: float
    cpu: float
    """With every child process, such as git."""
    peak: float
    """Megabytes, of the largest process."""

    def __str__(self) -> str:
        return f"{self.wall:.{2 if self.wall < 10 else 1}f} s, CPU {self.cpu:.2f} s, {self.peak:.0f} MB"


def environment(extra: Mapping[str, str] | None = None) -> dict[str, str]:
    """Nothing of the developer's set-up, and bytecode is cached as it is in an installed package."""
    kept = {name: value for name, value in os.environ.items() if name in ("PATH", "HOME", "LANG", "TMPDIR")}
    return {**kept, **_IDENTITY, "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", **(extra or {})}


def run(folder: Path, *command: str, env: Mapping[str, str] | None = None, stdin: bytes = b"") -> str:
    done = subprocess.run(command, cwd=folder, env=environment(env), input=stdin, capture_output=True)
    if done.returncode:
        raise SystemExit(f"a command failed in {folder}:\n{done.stderr.decode()[-2000:]}")
    return done.stdout.decode()


def measure(folder: Path, *command: str, env: Mapping[str, str] | None = None) -> Cost:
    shown = run(folder, sys.executable, "-IS", "-c", _LAUNCHER, *command, env=env)
    wall, cpu, peak = map(float, shown.split())
    return Cost(wall, cpu, peak / _PEAK_UNITS_PER_MB)


def median(costs: Iterable[Cost]) -> Cost:
    return Cost(*map(statistics.median, zip(*costs, strict=True)))
