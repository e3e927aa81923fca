"""Keeps compiled regular expressions beside the bytecode, since compiling them is a fifth of a short run.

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
            self._file.parent.mkdir(exist_ok=True)
            partial.write_bytes(_seal(data) + data)
            partial.replace(self._file)

    def _read(self) -> Any:
        with suppress(OSError):
            stored = self._file.read_bytes()
            if stored[:4] == _seal(stored[4:]):
                return marshal.loads(stored[4:])
        return {}


def _seal(data: bytes) -> bytes:
    return zlib.crc32(sys.version.encode() + data).to_bytes(4)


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


@cache
def shared() -> PatternCache:
    patterns = PatternCache(Path(cache_from_source(__file__)).with_suffix(".patterns"))
    atexit.register(patterns.save)
    return patterns
