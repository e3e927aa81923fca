"""The wiki as one commit has it, whatever the working tree holds."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from wikifold.errors import NoteError
from wikifold.git.filters import LFS, readable, size_in_lfs
from wikifold.git.objects import TreeEntry
from wikifold.git.repository import Repository
from wikifold.git.runner import split_records

LINK = "link"
"""Stands in a listing for the id of a symlink or a submodule, neither of which is ever followed."""


class Snapshot:
    """Paths are relative to the wiki. `overlay` holds uncommitted versions; None there is a deletion."""

    def __init__(
        self,
        repository: Repository,
        commit: str | None,
        prefix: str,
        overlay: Mapping[str, bytes | None] | None = None,
    ) -> None:
        self.repository, self.commit, self.prefix = repository, commit, prefix
        self._overlay = dict(overlay or {})
        self._listings: dict[str, dict[str, str]] = {}

    def changed(self, writes: Mapping[str, bytes | None]) -> "Snapshot":
        return Snapshot(self.repository, self.commit, self.prefix, {**self._overlay, **writes})

    def read(self, path: str) -> bytes | None:
        if path in self._overlay:
            return self._overlay[path]
        entry = self._entry(path)
        if entry is None or entry.is_folder:
            return None
        if entry.is_file:
            return self.repository.content(self.prefix + path, entry.blob)
        return self.repository.blob(entry.blob)

    def has(self, path: str) -> bool:
        """Whether `paths` would list it."""
        if path in self._overlay:
            return self._overlay[path] is not None
        return (entry := self._entry(path)) is not None and not entry.is_folder

    def blob_id(self, path: str, data: bytes) -> str:
        """What a listing shows for a file that holds `data`."""
        return self.repository.stored_id(self.prefix + path, data)

    def listing(self, folder: str) -> dict[str, str]:
        """The blob id of each file under a folder, at any depth. A file lists itself."""
        if folder not in self._listings:
            listed = self._committed(folder)
            for path, data in self._overlay.items():
                if path != folder and not path.startswith(f"{folder}/"):
                    continue
                if data is None:
                    listed.pop(path, None)
                else:
                    listed[path] = self.blob_id(path, data)
            self._listings[folder] = listed
        return self._listings[folder]

    def paths(self) -> list[str]:
        """Every file of the repository. One outside the wiki has its path from the top, after a slash."""
        listed = self.repository.records("ls-tree", "-rz", "--name-only", self.commit) if self.commit else []
        paths = (path[len(self.prefix) :] if path.startswith(self.prefix) else f"/{path}" for path in listed)
        kept = (path for path in paths if path not in self._overlay)
        return [*kept, *(path for path, data in self._overlay.items() if data is not None)]

    def read_all(self, files: Mapping[str, str], *, or_skip: bool = False) -> Iterator[tuple[str, bytes]]:
        """The content of each file of a listing, in one pass.

        `or_skip` leaves out one that is locked, or that cannot be fetched from LFS.
        """
        committed = [path for path in files if path not in self._overlay]
        filtered = self._filtered(committed)
        for path, data in zip(committed, self.repository.blobs([files[p] for p in committed]), strict=True):
            full, blob = self.prefix + path, files[path]
            try:
                yield path, self.repository.content(full, blob) if path in filtered else readable(full, data)
            except NoteError:
                if not or_skip:
                    raise
        yield from ((path, self._overlay[path] or b"") for path in files if path in self._overlay)

    def sizes(self, files: Mapping[str, str]) -> dict[str, int]:
        committed = [path for path in files if path not in self._overlay]
        sizes = dict(zip(committed, self.repository.sizes([files[path] for path in committed]), strict=True))
        for path, name in self._filtered(committed).items():
            if name == LFS:
                sizes[path] = size_in_lfs(self.repository.blob(files[path]) or b"")
        return {path: sizes.get(path) or len(self._overlay.get(path) or b"") for path in files}

    def containing(self, text: str, folders: Sequence[str]) -> list[str]:
        """The committed files under `folders` that hold `text` as UTF-8."""
        if self.commit is None:
            return []
        repository, places = self.repository, [self.prefix + folder for folder in folders]
        grep = repository.attempt(
            "--literal-pathspecs", "grep", "-lzF", "-e", text, self.commit, "--", *places
        )
        found = [name.removeprefix(f"{self.commit}:{self.prefix}") for name in split_records(grep.out)]
        if not repository.filters.set_up:
            return found
        # `git grep` sees only what is stored. Other files than text may be large, and far away.
        listed = repository.records("ls-tree", "-rz", "--name-only", self.commit, "--", *places)
        texts = [p.removeprefix(self.prefix) for p in listed if p.endswith((".md", ".json", ".jsonl"))]
        unseen = {p: self.listing(p)[p] for p in self._filtered(texts) if p not in self._overlay}
        found += [path for path, data in self.read_all(unseen, or_skip=True) if text.encode() in data]
        return sorted(set(found))

    def _filtered(self, paths: Iterable[str]) -> dict[str, str]:
        named = self.repository.filters.names(self.prefix + path for path in paths)
        return {path.removeprefix(self.prefix): name for path, name in named.items()}

    def _entry(self, path: str) -> TreeEntry | None:
        if self.commit is None:
            return None
        *folders, name = (self.prefix + path).split("/")
        tree = self.repository.top_tree(self.commit)
        for folder in folders:
            entry = tree.get(folder)
            if not (entry and entry.is_folder):
                return None
            tree = self.repository.tree(entry.blob)
        return tree.get(name)

    def _committed(self, folder: str) -> dict[str, str]:
        entry = self._entry(folder)
        if entry is None or self.commit is None:
            return {}
        if not entry.is_folder:
            return {folder: entry.blob if entry.is_file else LINK}
        if (files := self.repository.tree(entry.blob).plain_files(f"{folder}/")) is not None:
            return files
        records = self.repository.records("ls-tree", "-rz", self.commit, "--", self.prefix + folder)
        # Each is `100644 blob <id>\t<path>`; slicing is several times quicker than splitting.
        end = 12 + len(self.commit)
        start = end + 1 + len(self.prefix)
        listed = {record[start:]: record[12:end] for record in records if record[1] == "0"}
        if len(listed) < len(records):
            links = (record.partition("\t")[2] for record in records if record[1] != "0")
            listed.update((path[len(self.prefix) :], LINK) for path in links)
        return listed
