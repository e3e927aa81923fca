"""Git's objects as bytes: finding and replacing the entries of a tree, and saving loose objects.

`git fast-import` does the same, but copies, hashes and parses each large log and folder several times.
"""

import hashlib
import os
import re
import stat
import tempfile
import zlib
from bisect import bisect_left
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

FILE_MODE = "100644"
TREE_MODE = "40000"
_ROW = re.compile(rb"[^\0]++\0.{20}", re.DOTALL)


class Entry(NamedTuple):
    mode: str
    blob: str
    """The object's id, also for a folder."""

    @property
    def is_file(self) -> bool:
        return self.mode.startswith("100")

    @property
    def is_folder(self) -> bool:
        return self.mode.lstrip("0") == TREE_MODE


class Tree:
    """One folder. A row is `mode name`, NUL and a 20-byte id, and stays unparsed: there may be thousands."""

    def __init__(self, data: bytes = b"") -> None:
        self._rows: list[bytes] = _ROW.findall(data)

    def get(self, name: str) -> Entry | None:
        at = _position(self._rows, name)
        if at is None:
            return None
        row = self._rows[at]
        return Entry(row.partition(b" ")[0].decode(), row[-20:].hex())

    def plain_files(self, prefix: str) -> dict[str, str] | None:
        """Each file's blob id, by `prefix` and its name. None if the tree holds folders or links too."""
        files = {
            prefix + row[7:-21].decode("utf-8", "surrogateescape"): row[-20:].hex()
            for row in self._rows
            if row[:3] == b"100"
        }
        return files if len(files) == len(self._rows) else None

    def changed(self, entries: Mapping[str, Entry | None]) -> bytes:
        """This tree's data with entries set, or removed by None."""
        rows = self._rows.copy()
        for name, entry in entries.items():
            if (at := _position(rows, name)) is not None:
                del rows[at]
            if entry:
                row = b"%b %b\0%b" % (entry.mode.encode(), _encoded(name), bytes.fromhex(entry.blob))
                rows.insert(bisect_left(rows, _order(row), key=_order), row)
        return b"".join(rows)


def object_id(kind: str, data: bytes) -> str:
    digest = hashlib.sha1(_header(kind, data), usedforsecurity=False)
    digest.update(data)
    return digest.hexdigest()


def save_loose(folder: Path, name: str, kind: str, data: bytes) -> None:
    """Whole or not at all, with the permissions that a shared repository gives its object folder."""
    target = folder / name[:2] / name[2:]
    with suppress(OSError):
        os.utime(target)  # It is there already, and now too new for `git gc` to prune.
        return
    mode = stat.S_IMODE(folder.stat().st_mode)
    with suppress(FileExistsError):
        target.parent.mkdir()
        target.parent.chmod(mode)
    # `git gc` clears away a file of this name, should we be killed.
    handle, written = tempfile.mkstemp(prefix="tmp_obj_", dir=target.parent)
    partial = Path(written)
    # A tree is half hashes, which are slow to compress and do not shrink.
    packer = zlib.compressobj(zlib.Z_NO_COMPRESSION if kind == "tree" else zlib.Z_BEST_SPEED)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(packer.compress(_header(kind, data)) + packer.compress(data) + packer.flush())
        partial.chmod(mode & 0o444)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _header(kind: str, data: bytes) -> bytes:
    return f"{kind} {len(data)}\0".encode()


def _encoded(name: str) -> bytes:
    return name.encode(errors="surrogateescape")


def _order(row: bytes) -> bytes:
    """Git sorts a folder as if its name ended in a slash."""
    mode, _, name = row.partition(b"\0")[0].partition(b" ")
    return name + b"/" if mode.endswith(TREE_MODE.encode()) else name


def _position(rows: list[bytes], name: str) -> int | None:
    for key in (_encoded(name), _encoded(name) + b"/"):
        at = bisect_left(rows, key, key=_order)
        if at < len(rows) and _order(rows[at]) == key:
            return at
    return None
