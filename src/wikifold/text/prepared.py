"""Keeps what every run would work out from the package's own words: compiled patterns and the guard's keys.

That is a third of a short run. Nothing of a note or of a wiki's settings may come here.
"""

import atexit
import marshal
import os
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from importlib.util import cache_from_source
from pathlib import Path
from typing import Any, TypeVar

_Value = TypeVar("_Value")
_INTERPRETER = sys.version.encode()
_MOST_BYTES = 4_000_000
"""Past this, the file is mostly of earlier versions, and starts anew."""


class Prepared:
    def __init__(self, file: Path) -> None:
        self._file = file
        self._values: dict[bytes, bytes] = self._read()
        self._stored = len(self._values)

    def get(self, recipe: str, make: Callable[[], _Value]) -> _Value:
        """A value of built-in types. `recipe` spells out all that it depends on."""
        key = blake2b(recipe.encode(errors="surrogatepass"), digest_size=16).digest()
        if key not in self._values:
            self._values[key] = marshal.dumps(make())  # type: ignore[arg-type]
        value: _Value = marshal.loads(self._values[key])
        return value

    def save(self) -> None:
        if len(self._values) == self._stored:
            return
        data = marshal.dumps(self._read() | self._values)
        partial = self._file.with_suffix(f".{os.getpid()}")
        with suppress(OSError):
            self._file.parent.mkdir(parents=True, exist_ok=True)
            try:
                partial.write_bytes(_seal(data) + data)
                partial.replace(self._file)
            finally:
                partial.unlink(missing_ok=True)

    def _read(self) -> Any:
        with suppress(OSError):
            stored = memoryview(self._file.read_bytes())
            if len(stored) < _MOST_BYTES and stored[:4] == _seal(stored[4:]):
                return marshal.loads(stored[4:])
        return {}


def _seal(data: bytes | memoryview) -> bytes:
    return zlib.crc32(data, zlib.crc32(_INTERPRETER)).to_bytes(4)


def place_beside(bytecode: Path) -> Path:
    """An installation that cannot be written to uses the user's cache folder."""
    file = bytecode.with_suffix(".values")
    if os.access(next(filter(os.path.exists, file.parents)), os.W_OK):
        return file
    with suppress(RuntimeError):  # A container's user may have no home.
        caches = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        return caches / "wikifold" / file.name
    return file


@cache
def shared() -> Prepared:
    prepared = Prepared(place_beside(Path(cache_from_source(__file__))))
    atexit.register(prepared.save)
    return prepared
