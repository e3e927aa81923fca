"""Moves the checked-out branch and brings the index and the files along, keeping the user's edits."""

import os
import shutil
import stat
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from wikifold.errors import NoteError
from wikifold.git.commits import Change, Entry, changes, in_batches
from wikifold.git.repository import GitError, Repository

# Set in the transaction that moves the branch, and deleted once the files have followed.
SYNC_FROM = "refs/worktree/wikifold-sync-from"
SYNC_TO = "refs/worktree/wikifold-sync"

Merge = Callable[[str, bytes, bytes, bytes], bytes | None]
"""(path, base, ours, theirs) to the merged file, or None on a conflict."""


@dataclass
class _File:
    """What one working file holds, and what it must hold."""

    path: str
    seen: bytes | None
    wanted: bytes | None
    entry: Entry | None
    clean: bool
    """Whether the file will equal its index entry."""
    staged_copy: Path | None = None


class Checkout:
    def __init__(self, repository: Repository, merge: Merge) -> None:
        self._repository, self._merge = repository, merge

    def move(self, ref: str, old: str, new: str, reason: str) -> None:
        """Nothing is written unless every file can follow."""
        self._wait_for_index()
        files = self._prepare(old, new)
        marker = [f"update {SYNC_FROM} {old}", f"update {SYNC_TO} {new}"]
        self._repository.update_refs([f"update {ref} {new} {old}", *marker], reason)
        self._apply(files, old, new)

    def unfinished(self) -> tuple[str, str] | None:
        """The two ends of a move that was cut short."""
        old, new = self._repository.resolve(SYNC_FROM), self._repository.resolve(SYNC_TO)
        return (old, new) if old and new else None

    def finish(self, old: str, new: str) -> None:
        self._apply(self._prepare(old, new), old, new)

    def forget(self) -> None:
        self._repository.update_refs([f"delete {SYNC_FROM}", f"delete {SYNC_TO}"], "synced")

    def _prepare(self, old: str, new: str) -> list[_File]:
        changed = changes(self._repository, old, new)
        index = self._index_entries([change.path for change in changed])
        files = [self._follow(change, index.get(change.path)) for change in changed]
        # Written ahead, so that a full disk stops the move before the branch has moved.
        folder = self._repository.cache_dir / "sync"
        folder.mkdir(parents=True, exist_ok=True)
        for number, file in enumerate(files):
            if file.wanted is not None and file.wanted != file.seen:
                file.staged_copy = folder / str(number)
                file.staged_copy.unlink(missing_ok=True)
                file.staged_copy.write_bytes(file.wanted)
        return files

    def _follow(self, change: Change, staged: Entry | None) -> _File:
        path = change.path
        if any(entry and not entry.is_file for entry in (change.old, change.new, staged)):
            raise NoteError(
                "a link or submodule is in the way", "run `git pull`, or make it a file", path=path
            )
        old, new = self._content(change.old), self._content(change.new)
        if staged in (change.old, change.new):
            entry = change.new
        elif staged is None:
            raise NoteError("it is staged as moved or deleted", "commit or unstage that first", path=path)
        else:
            merged = self._replay(path, old, self._content(staged), new)
            entry = None if merged is None else Entry(staged.mode, self._store(merged))
        seen = self._read(path)
        wanted = self._replay(path, old, seen, new)
        if wanted != seen:
            self._check_writable(path)
        clean = wanted == (new if entry == change.new else self._content(entry))
        return _File(path, seen, wanted, entry, clean)

    def _replay(self, path: str, old: bytes | None, mine: bytes | None, new: bytes | None) -> bytes | None:
        if mine in (old, new):
            return new
        if mine is None:
            return None
        unix = mine.replace(b"\r\n", b"\n")
        if unix in (old, new):  # Only checked out with CRLF.
            return new and new.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n")
        if old is None:
            raise NoteError("an uncommitted file is in the way", "commit it or move it aside", path=path)
        merged = None if new is None else self._merge(path, old, mine, new)
        if merged is None:
            raise NoteError("your uncommitted edits clash with this change", "commit them first", path=path)
        return merged

    def _apply(self, files: list[_File], old: str, new: str) -> None:
        for file in files:
            if file.wanted == file.seen:
                continue
            if self._read(file.path) != file.seen:  # Saved in an editor just now.
                return self.finish(old, new)
            self._write(file)
        self._update_index(files)
        return self.forget()

    def _write(self, file: _File) -> None:
        target = self._repository.root / file.path
        if file.staged_copy is None:
            target.unlink()
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        if file.seen is not None:
            shutil.copymode(target, file.staged_copy)
        elif file.entry and file.entry.mode.endswith("755"):
            file.staged_copy.chmod(0o755)
        shutil.move(file.staged_copy, target)

    def _update_index(self, files: list[_File]) -> None:
        # Adding a clean file by path also records its timestamps, so it never looks modified.
        by_path = b"".join(os.fsencode(file.path) + b"\0" for file in files if file.clean)
        by_id = [
            argument
            for file in files
            if not file.clean and file.entry
            for argument in ("--cacheinfo", f"{file.entry.mode},{file.entry.blob},{file.path}")
        ]
        command = ("update-index", "--add", "--remove", *by_id, "-z", "--stdin")
        for _ in range(
            5
        ):  # An editor that polls `git status` may take the index between our check and our write.
            self._wait_for_index()
            result = self._repository.attempt(*command, stdin=by_path, shield=True)
            if result.status == 0:
                return
        raise GitError(f"the index could not be updated: {result.error}", "fix that and run `wikifold fold`")

    def _wait_for_index(self) -> None:
        lock = self._repository.git_dir / "index.lock"
        for _ in range(40):
            if not lock.exists():
                return
            time.sleep(0.025)
        fix = "wait for it, or delete this file if none is running, then run `wikifold fold`"
        raise GitError("another git command holds the index", fix, path=str(lock))

    def _index_entries(self, paths: list[str]) -> dict[str, Entry]:
        entries = {}
        for batch in in_batches(paths):
            for record in self._repository.records("ls-files", "--stage", "-z", "--", *batch):
                details, _, path = record.partition("\t")
                mode, blob, stage = details.split()
                if stage != "0":
                    raise NoteError("it has an unresolved conflict", "resolve it and commit", path=path)
                entries[path] = Entry(mode, blob)
        return entries

    def _read(self, path: str) -> bytes | None:
        root = self._repository.root
        target = root / path
        for place in (target, *(root / parent for parent in Path(path).parents[:-1])):
            if place.is_symlink() or (place.is_dir() if place == target else place.is_file()):
                raise NoteError(
                    "a link, or a file or folder of that name, is in the way", "move it", path=path
                )
        return target.read_bytes() if target.exists() else None

    def _check_writable(self, path: str) -> None:
        target = self._repository.root / path
        for place in (target, next(parent for parent in target.parents if parent.exists())):
            if place.exists() and not (place.stat().st_mode & stat.S_IWUSR and os.access(place, os.W_OK)):
                raise NoteError("it or its folder is read-only", "make it writable", path=path)

    def _content(self, entry: Entry | None) -> bytes | None:
        return self._repository.blob(entry.blob) if entry else None

    def _store(self, data: bytes) -> str:
        return self._repository.run("hash-object", "-w", "--stdin", stdin=data).decode().strip()
