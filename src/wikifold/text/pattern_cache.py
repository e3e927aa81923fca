"""Keeps compiled regular expressions between runs, since compiling them is a quarter of a short one.

`re` has no public way to store a compiled pattern. So the file is tied to the exact interpreter, and
`re.compile` takes over whenever anything is amiss. Only the package's own patterns come here, never a user's.
"""

import atexit
import marshal
import os
import re
import sys
import zlib
from array import array
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.util import cache_from_source
from pathlib import Path
from typing import Any

Program = tuple[int, bytes, int, dict[str, int]]
_FORMAT = f"2 {sys.version}".encode()
_MOST_BYTES = 4_000_000
"""Past this, the file is mostly the patterns of earlier versions, and starts anew."""


class PatternCache:
    def __init__(self, file: Path) -> None:
        self._file = file
        self._programs: dict[tuple[str, int], Program] = self._read()
        self._stored = len(self._programs)

    def compile(self, pattern: str, flags: int) -> re.Pattern[str]:
        key = pattern, int(flags)
        try:
            if key not in self._programs:
                self._programs[key] = _program(*key)
            return _loaded(pattern, self._programs[key])
        except (ImportError, AttributeError, TypeError, ValueError, RuntimeError):
            return re.compile(pattern, flags)

    def save(self) -> None:
        if len(self._programs) == self._stored:
            return
        data = marshal.dumps(self._read() | self._programs)
        partial = self._file.with_suffix(f".{os.getpid()}")
        with suppress(OSError):
            self._file.parent.mkdir(parents=True, exist_ok=True)
            partial.write_bytes(_seal(data) + data)
            partial.replace(self._file)

    def _read(self) -> Any:
        with suppress(OSError):
            stored = memoryview(self._file.read_bytes())
            if len(stored) < _MOST_BYTES and stored[:4] == _seal(stored[4:]):
                return marshal.loads(stored[4:])
        return {}


def _seal(data: bytes | memoryview) -> bytes:
    return zlib.crc32(data, zlib.crc32(_FORMAT)).to_bytes(4)


def _program(pattern: str, flags: int) -> Program:
    parsed = import_module("re._parser").parse(pattern, flags)
    code = array("I", import_module("re._compiler")._code(parsed, flags))
    return flags | parsed.state.flags, code.tobytes(), parsed.state.groups, parsed.state.groupdict


def _loaded(pattern: str, program: Program) -> re.Pattern[str]:
    flags, code, groups, numbers = program
    names = {number: name for name, number in numbers.items()}
    loaded: re.Pattern[str] = import_module("_sre").compile(
        pattern, flags, array("I", code).tolist(), groups - 1, numbers, tuple(map(names.get, range(groups)))
    )
    return loaded


def place_beside(bytecode: Path) -> Path:
    """An installation that cannot be written to uses the user's cache folder."""
    file = bytecode.with_suffix(".patterns")
    if os.access(next(filter(os.path.exists, file.parents)), os.W_OK):
        return file
    with suppress(RuntimeError):  # A container's user may have no home.
        caches = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        return caches / "wikifold" / file.name
    return file


@cache
def shared() -> PatternCache:
    patterns = PatternCache(place_beside(Path(cache_from_source(__file__))))
    atexit.register(patterns.save)
    return patterns
