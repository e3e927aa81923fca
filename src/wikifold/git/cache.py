"""Values derived from blobs, kept under `.git/wikifold/`. A missing or damaged file is simply rebuilt."""

import json
import marshal
import os
import sys
import threading
import zlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from wikifold import __version__

# Deriving a few values again is quicker than rewriting thousands.
_STORED_FOR_ONE_MISS = 250
INSTALLATION = f"{__version__} {Path(__file__).stat().st_mtime_ns}"
"""Two commits of one version may derive different values, so each install starts anew."""
# marshal loads in half the time of JSON, but only in the Python that wrote it.
_DERIVED_FORMAT = f"{INSTALLATION} {sys.implementation.cache_tag}"


def read_cached(path: Path) -> Any:
    body = _read(path, __version__)
    return None if body is None else json.loads(body)


def write_cached(path: Path, value: object) -> None:
    _write(path, __version__, json.dumps(value, separators=(",", ":")).encode())


def derive(
    path: Path, keys: Mapping[str, str], compute: Callable[[list[str]], Iterable[tuple[str, Any]]]
) -> dict[str, Any]:
    """A value of built-in types for each file in `keys`, which maps it to what the value depends on."""
    body = _read(path, _DERIVED_FORMAT)
    known = {} if body is None else marshal.loads(body)
    missing = [file for file, key in keys.items() if key not in known]
    known.update((keys[file], value) for file, value in compute(missing))
    if any(keys[file] not in known for file in missing):  # `compute` may leave a file for another time.
        keys = {file: key for file, key in keys.items() if key in known}
    values = list(map(known.__getitem__, keys.values()))
    if len(missing) * _STORED_FOR_ONE_MISS > len(keys):
        _write(path, _DERIVED_FORMAT, marshal.dumps(dict(zip(keys.values(), values, strict=True))))
    return dict(zip(keys, values, strict=True))


def _read(path: Path, version: str) -> bytes | None:
    try:
        header, _, body = path.read_bytes().partition(b"\n")
    except OSError:
        return None
    return body if header == _header(version, body) else None


def _write(path: Path, version: str, body: bytes) -> None:
    partial = path.with_name(f".{os.getpid()}-{threading.get_ident()}")
    with suppress(OSError):  # A run does not depend on its cache.
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.write_bytes(_header(version, body) + b"\n" + body)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


def _header(version: str, body: bytes) -> bytes:
    return f"{version} {zlib.crc32(body)}".encode()
