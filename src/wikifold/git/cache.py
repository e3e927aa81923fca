"""Values derived from blobs, kept under `.git/wikifold/`. A missing or damaged file is simply rebuilt."""

import json
import os
import threading
import zlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from wikifold import __version__

# Deriving a few values again is quicker than rewriting thousands.
_MISSES_WORTH_SAVING = 40


def read_cached(path: Path) -> Any:
    try:
        header, _, body = path.read_bytes().partition(b"\n")
    except OSError:
        return None
    return json.loads(body) if header == _header(body) else None


def write_cached(path: Path, value: object) -> None:
    body = json.dumps(value, separators=(",", ":")).encode()
    partial = path.with_name(f".{os.getpid()}-{threading.get_ident()}")
    with suppress(OSError):  # A run does not depend on its cache.
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.write_bytes(_header(body) + b"\n" + body)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


def derive(
    path: Path, keys: Mapping[str, str], compute: Callable[[list[str]], Iterable[tuple[str, Any]]]
) -> dict[str, Any]:
    """A JSON value for each file in `keys`, which maps it to what the value depends on."""
    known = read_cached(path) or {}
    missing = [file for file, key in keys.items() if key not in known]
    known.update((keys[file], value) for file, value in compute(missing))
    if len(missing) >= _MISSES_WORTH_SAVING:
        write_cached(path, {key: known[key] for key in keys.values()})
    return {file: known[key] for file, key in keys.items()}


def _header(body: bytes) -> bytes:
    return f"{__version__} {zlib.crc32(body)}".encode()
