"""The notes that a folder held when it became an inbox. They wait until someone asks for them."""

from collections.abc import Mapping

from wikifold.wiki.lines import short_hash


class EarlierNotes:
    """A row for each file: a hash of its path, since a name may be confidential, and one of its content."""

    def __init__(self, data: bytes | None) -> None:
        self._rows = (data or b"").decode(errors="replace").splitlines()
        self._hashes = {word for row in self._rows for word in row.split()}

    def has(self, path: str, blob: str) -> bool:
        """Still true once the file is edited, or moved."""
        return bool(self._hashes) and (blob[:16] in self._hashes or short_hash(path) in self._hashes)

    def with_files(self, blobs: Mapping[str, str]) -> str:
        added = (f"{short_hash(path)} {blob[:16]}" for path, blob in sorted(blobs.items()))
        return "".join(f"{row}\n" for row in dict.fromkeys((*self._rows, *added)))
