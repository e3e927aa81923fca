"""What background folds leave in `.git`: their locks, their last result, and news for the next commit."""

import datetime
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from wikifold.config import Config
from wikifold.git.cache import read_cached, write_cached
from wikifold.git.lock import file_lock, is_locked
from wikifold.git.repository import Repository
from wikifold.wiki.lines import short_hash

# hooks/wikifold.sh knows these three by name.
_RUNNING = "wikifold-background"
_DETACH = "wikifold-detach"
_NEWS = "background-news"


class Background(NamedTuple):
    state: str
    """`running`, `done`, `failed`, or `interrupted` if it was killed."""
    process: int
    started: str
    report: str = ""
    """Of the last one that had something to say."""


def detaches(config: Config) -> bool:
    return config.background and config.model != Config.model and config.fold_in != "ci"


def announce(repository: Repository) -> None:
    """Lets post-commit start the fold without waiting for Python to read the settings again."""
    for name in (_RUNNING, _DETACH):
        (repository.git_dir / name).touch()


def start(repository: Repository, ref: str) -> None:
    """With none of our streams, since whoever reads git's output would wait for them to close."""
    (repository.git_dir / _RUNNING).touch()
    subprocess.Popen(
        (sys.executable, "-P", "-m", "wikifold", "hook", "work", ref),
        cwd=repository.root,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def leave_terminal() -> None:
    """A process that a hook has started must outlive the commit, and the window that it was typed in."""
    os.environ.pop("GIT_INDEX_FILE", None)
    if sys.platform != "win32":
        with suppress(PermissionError):  # It has a session of its own already.
            os.setsid()


@contextmanager
def turn(repository: Repository, ref: str) -> Iterator[bool]:
    """One fold runs and one waits for each branch. False for a third, whose notes the second will find."""
    with ExitStack() as running:
        with file_lock(repository.git_dir / f"{_RUNNING}-{short_hash(ref)}", wait=False) as is_next:
            if is_next:
                running.enter_context(file_lock(repository.git_dir / _RUNNING))
        yield is_next


def last_background(repository: Repository) -> Background | None:
    is_running = is_locked(repository.git_dir / _RUNNING)
    last = _stored(repository)
    return last._replace(state="interrupted") if last and last.state == "running" and not is_running else last


class Record:
    """Says that this process's fold is running, until `finish`."""

    def __init__(self, repository: Repository) -> None:
        self._repository, self._before = repository, _stored(repository)
        self._mine = Background("running", os.getpid(), datetime.datetime.now().isoformat(" ", "minutes"))
        write_cached(_state_file(repository), self._mine)

    def finish(self, report: str, *, failed: bool) -> None:
        """A fold that had nothing to do leaves the result of the one before."""
        result = self._mine._replace(state="failed" if failed else "done", report=report)
        if report:
            with suppress(OSError), (self._repository.cache_dir / _NEWS).open("a", encoding="utf-8") as news:
                news.write(f"Meanwhile, in the background:\n{report}")
        elif self._before and self._before.state == "done":
            result = self._before
        write_cached(_state_file(self._repository), result)


def _stored(repository: Repository) -> Background | None:
    stored = read_cached(_state_file(repository))
    return Background(*stored) if stored else None


def _state_file(repository: Repository) -> Path:
    return repository.cache_dir / "background"
