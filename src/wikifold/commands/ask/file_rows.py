"""Reads pages and sources into rows of the index. Many are shared out among processes, one for each core."""

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from itertools import cycle

from wikifold.commands.ask.source_rows import SourceRows
from wikifold.config import Config
from wikifold.git.cache import INSTALLATION
from wikifold.git.snapshot import Snapshot
from wikifold.search.page_rows import page_rows
from wikifold.search.rows import Row
from wikifold.wiki import layout
from wikifold.workspace.catalog import page_blobs
from wikifold.workspace.inbox import Inbox

FILES_WORTH_A_PROCESS = 150
_MOST_PROCESSES = 8

_Read = Iterator[tuple[str, Iterable[Row]]]


class FileRows:
    def __init__(self, files: Snapshot, config: Config) -> None:
        self._files, self._config = files, config
        self._pages = page_blobs(files, config)
        self._sources = SourceRows(files, config, Inbox(files, config))

    def keys(self) -> dict[str, str]:
        """What the rows of each file depend on. SQLite cannot hold a name that is not valid Unicode."""
        keys = self._sources.keys() | self._pages
        return {path: key for path, key in keys.items() if path.encode(errors="replace").decode() == path}

    def read(self, paths: list[str]) -> _Read:
        """The same rows in the same order, however many processes read them."""
        paths, done = sorted(paths, key=lambda path: path not in self._pages), 0
        processes = min(_cores(), _MOST_PROCESSES, len(paths) // FILES_WORTH_A_PROCESS)
        for read in self._read_apart(paths, processes) if processes > 1 else ():
            yield read
            done += 1
        yield from self.read_here(paths[done:])

    def read_here(self, paths: list[str]) -> _Read:
        kinds = layout.page_folders(self._config)
        for path, data in self._files.read_all({p: self._pages[p] for p in paths if p in self._pages}):
            yield path, page_rows(path, data, kinds[layout.folder_of(path, kinds)])
        yield from ((path, self._sources.rows(path)) for path in paths if path not in self._pages)

    def _read_apart(self, paths: list[str], processes: int) -> _Read:
        """Ends early if a process fails, so that the rest is read here, where an error can be explained."""
        # -P keeps the wiki, which is the working directory, off the import path.
        command, pipe = [sys.executable, "-P", "-m", __name__], subprocess.PIPE
        with suppress(OSError, EOFError, pickle.UnpicklingError), ExitStack() as running:
            readers = []
            for _ in range(processes):
                reader = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
                readers.append(running.enter_context(reader))
                running.callback(reader.kill)
            for number, reader in enumerate(readers):
                assert reader.stdin
                pickle.dump((INSTALLATION, self._files, self._config, paths[number::processes]), reader.stdin)
                reader.stdin.close()
            for path, reader in zip(paths, cycle(readers)):
                assert reader.stdout
                yield path, pickle.load(reader.stdout)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _answer() -> None:
    gc.set_threshold(1_000_000, 50, 100)
    installation, files, config, paths = pickle.load(sys.stdin.buffer)
    for _, rows in FileRows(files, config).read_here(paths) if installation == INSTALLATION else ():
        pickle.dump(list(rows), sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _answer()
