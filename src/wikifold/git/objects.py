"""Git's objects as bytes: the entries of a tree, and the pack in which new objects are handed to git.

`git fast-import` could build the trees, but it copies, hashes and parses a large log or folder many times.
"""

import hashlib
import re
import struct
import zlib
from bisect import bisect_left
from collections.abc import Collection, Mapping
from typing import NamedTuple

FILE_MODE = "100644"
TREE_MODE = "40000"
_PACKED_KINDS = {"commit": 1, "tree": 2, "blob": 3}


class TreeEntry(NamedTuple):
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
    """One folder. A row is `mode name`, NUL and a binary id, and stays unparsed: there may be thousands."""

    def __init__(self, data: bytes, id_bytes: int) -> None:
        self._rows: list[bytes] = re.findall(rb"[^\0]++\0.{%d}" % id_bytes, data, re.DOTALL)
        self._id = -id_bytes

    def get(self, name: str) -> TreeEntry | None:
        at = _position(self._rows, name)
        if at is None:
            return None
        row = self._rows[at]
        return TreeEntry(row.partition(b" ")[0].decode(), row[self._id :].hex())

    def plain_files(self, prefix: str) -> dict[str, str] | None:
        """Each file's blob id, by `prefix` and its name. None if the tree holds folders or links too."""
        files = {
            prefix + row[7 : self._id - 1].decode("utf-8", "surrogateescape"): row[self._id :].hex()
            for row in self._rows
            if row[:3] == b"100"
        }
        return files if len(files) == len(self._rows) else None

    def changed(self, entries: Mapping[str, TreeEntry | None]) -> bytes:
        """This tree's data with entries set, or removed by None."""
        rows = self._rows.copy()
        for name, entry in entries.items():
            if (at := _position(rows, name)) is not None:
                del rows[at]
            if entry:
                row = b"%b %b\0%b" % (entry.mode.encode(), _encoded(name), bytes.fromhex(entry.blob))
                rows.insert(bisect_left(rows, _order(row), key=_order), row)
        return b"".join(rows)


def pack(objects: Collection[tuple[str, bytes]], algorithm: str) -> bytes:
    """Kinds and data as `git unpack-objects` reads them (gitformat-pack). Compressing is left to git."""
    parts = [b"PACK" + struct.pack(">II", 2, len(objects))]
    for kind, data in objects:
        header, size = bytearray([_PACKED_KINDS[kind] << 4 | len(data) & 15]), len(data) >> 4
        while size:
            header[-1] |= 128
            header.append(size & 127)
            size >>= 7
        parts += [bytes(header), zlib.compress(data, zlib.Z_NO_COMPRESSION)]
    body = b"".join(parts)
    return body + hashlib.new(algorithm, body, usedforsecurity=False).digest()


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
