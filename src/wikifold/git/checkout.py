"""Moves the checked-out branch and brings the index and the files along, keeping the user's edits."""

import errno
import os
import shlex
import shutil
import stat
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from wikifold.errors import NoteError
from wikifold.git.commits import Change, changes
from wikifold.git.objects import FILE_MODE, TreeEntry
from wikifold.git.repository import Repository
from wikifold.git.runner import GitError

# Set in the transaction that moves the branch, and deleted once the files have followed.
SYNC_FROM = "refs/worktree/wikifold-sync-from"
SYNC_TO = "refs/worktree/wikifold-sync"

Merge = Callable[[str, bytes, bytes, bytes], bytes | None]
"""(path, base, ours, theirs) to the merged file, or None on a conflict."""
_INDEX_ATTEMPTS = 5
_PATHS_A_COMMAND = 200
"""As many as fit a command line."""


class ClashError(NoteError):
    """The user's own version of a file leaves no room for a change."""


@dataclass(eq=False, repr=False)
class _File:
    """What one working file holds, and what it must hold."""

    path: str
    seen: bytes | None
    wanted: bytes | None
    entry: TreeEntry | None
    clean: bool
    """Whether the file will equal its index entry."""
    changes_mode: bool
    staged_copy: Path | None = None


class Checkout:
    def __init__(self, repository: Repository, merge: Merge) -> None:
        self._repository, self._merge = repository, merge

    def move(self, ref: str, old: str, new: str, reason: str, last_check: Callable[[], None]) -> None:
        """Nothing is written unless every file can follow, and `last_check` raises nothing."""
        self._wait_for_index()
        with self._prepared(changes(self._repository, old, new)) as files:
            last_check()
            # Git commits a transaction ref by ref. In this order, even half of one is safe.
            marker = [f"update {SYNC_FROM} {old}", f"update {SYNC_TO} {new}"]
            self._repository.update_refs([*marker, f"update {ref} {new} {old}"], reason)
            try:
                applied = self._apply(files)
            except NoteError:
                applied = False
        if not applied:
            self.finish(old, new)
        if self._repository.resolve(ref) != new:  # It may lack the files, so the marker stays.
            raise GitError("someone committed while the files were written", "run `wikifold fold`")
        self.forget()

    def unfinished(self) -> tuple[str, str] | None:
        """The two ends of a move that was cut short."""
        old, new = self._repository.resolve(SYNC_FROM), self._repository.resolve(SYNC_TO)
        return (old, new) if old and new else None

    def finish(self, old: str, new: str, skipped: Collection[str] = ()) -> None:
        """Bring the files after a branch that has moved. Never a NoteError: no other note may go on."""
        changed = [change for change in changes(self._repository, old, new) if change.path not in skipped]
        try:
            while True:
                with self._prepared(changed) as files:
                    if self._apply(files):
                        return
        except ClashError as error:
            raise unfinished_error(error.path, new) from error
        except NoteError as error:
            raise GitError(error.problem, error.fix, path=error.path) from error

    def forget(self) -> None:
        self._repository.update_refs([f"delete {SYNC_TO}", f"delete {SYNC_FROM}"], "synced")

    @contextmanager
    def _prepared(self, changed: list[Change]) -> Iterator[list[_File]]:
        index = self._index_entries([change.path for change in changed])
        files = [self._follow(change, index.get(change.path)) for change in changed]
        # Written ahead, so that a full disk stops the move before the branch has moved.
        folder = self._repository.git_dir / "wikifold-sync"
        shutil.rmtree(folder, ignore_errors=True)
        try:
            folder.mkdir()
            for number, file in enumerate(files):
                if file.wanted is not None and file.wanted != file.seen:
                    file.staged_copy = folder / str(number)
                    file.staged_copy.write_bytes(file.wanted)
            yield files
        finally:
            shutil.rmtree(folder, ignore_errors=True)  # It holds copies of notes.

    def _follow(self, change: Change, staged: TreeEntry | None) -> _File:
        path = change.path
        if any(entry and not entry.is_file for entry in (change.old, change.new, staged)):
            raise NoteError(
                "a link or submodule is in the way", "run `git pull`, or make it a file", path=path
            )
        if staged in (change.old, change.new):
            entry = change.new
        elif staged is None:
            raise ClashError("it is staged as moved or deleted", "commit or unstage that first", path=path)
        else:
            merged = self._replay(path, *(self._content(path, e) for e in (change.old, staged, change.new)))
            entry = None if merged is None else TreeEntry(staged.mode, self._repository.store(path, merged))
        seen = self._read(path)
        # A file that is there keeps its own line endings. A new one gets those that git would give it.
        form = self._checked_out if seen is None or self._repository.filters.rewrites(path) else self._content
        old, new = form(path, change.old), form(path, change.new)
        # An LFS file that was never downloaded lies there as it is stored.
        untouched = seen != old and change.old and seen == self._repository.blob(change.old.blob)
        wanted = new if untouched else self._replay(path, old, seen, new)
        if wanted != seen:
            self._check_writable(path)
        clean = wanted == (new if entry == change.new else form(path, entry))
        new_mode = entry is not None and entry.mode != (change.old.mode if change.old else FILE_MODE)
        return _File(path, seen, wanted, entry, clean, new_mode and entry == change.new)

    def _replay(self, path: str, old: bytes | None, mine: bytes | None, new: bytes | None) -> bytes | None:
        if mine in (old, new):
            return new
        if mine is None:
            return None
        unix = mine.replace(b"\r\n", b"\n")
        if unix in (old, new):  # Only checked out with CRLF.
            return new and new.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n")
        if old is None:
            raise ClashError("an uncommitted file is in the way", "commit it or move it aside", path=path)
        merged = None if new is None else self._merge(path, old, mine, new)
        if merged is None:
            raise ClashError("your uncommitted edits clash with this change", "commit them first", path=path)
        return merged

    def _apply(self, files: list[_File]) -> bool:
        """False if an editor has just saved one of them."""
        for file in files:
            target = self._repository.root / file.path
            if file.wanted != file.seen:
                if self._read(file.path) != file.seen:
                    return False
                _write(file, target)
            if file.changes_mode and file.entry and file.wanted is not None:
                mode = target.stat().st_mode & 0o666
                target.chmod(mode if file.entry.mode == FILE_MODE else mode | (mode & 0o444) >> 2)
        self._update_index(files)
        return True

    def _update_index(self, files: list[_File]) -> None:
        # Adding a clean file by path also records its timestamps, so it never looks modified.
        by_path = b"".join(os.fsencode(file.path) + b"\0" for file in files if file.clean)
        by_id = [
            argument
            for file in files
            if file.entry and (file.changes_mode or not file.clean)
            for argument in ("--cacheinfo", f"{file.entry.mode},{file.entry.blob},{file.path}")
        ]
        command = ("update-index", "--add", "--remove", *by_id, "-z", "--stdin")
        # An editor that polls `git status` may take the index between our check and our write.
        for _ in range(_INDEX_ATTEMPTS):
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

    def _index_entries(self, paths: list[str]) -> dict[str, TreeEntry]:
        entries = {}
        for start in range(0, len(paths), _PATHS_A_COMMAND):
            batch = paths[start : start + _PATHS_A_COMMAND]
            for record in self._repository.records("ls-files", "--stage", "-v", "-z", "--", *batch):
                details, _, path = record.partition("\t")
                tag, mode, blob, stage = details.split()
                if stage != "0":
                    raise NoteError("it has an unresolved conflict", "resolve it and commit", path=path)
                if tag != "H":  # Git would take a write to it for a deletion, or not see it at all.
                    fix = "add it to the sparse checkout, or clear skip-worktree and assume-unchanged"
                    raise NoteError("git has been told to leave it alone", fix, path=path)
                entries[path] = TreeEntry(mode, blob)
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

    def _content(self, path: str, entry: TreeEntry | None) -> bytes | None:
        return self._repository.unfiltered(path, entry.blob) if entry else None

    def _checked_out(self, path: str, entry: TreeEntry | None) -> bytes | None:
        filters = self._repository.filters
        if entry and (filters.rewrites(path) or filters.wants_crlf(path)):
            return filters.checked_out(path, entry.blob)
        return self._content(path, entry)


def unfinished_error(path: str, commit: str, also: str = "") -> GitError:
    restore = f"git restore --staged --worktree --source {commit[:12]} {shlex.quote(path)}"
    fix = f"keep a copy of it, run `{restore}`, then {also}`wikifold fold`, and make your change again"
    return GitError("an interrupted fold cannot be finished over your change to it", fix, path=path)


def _write(file: _File, target: Path) -> None:
    """By renaming, so that a kill never leaves half a file."""
    if file.staged_copy is None:
        target.unlink()
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    if file.seen is not None:
        shutil.copymode(target, file.staged_copy)
    try:
        file.staged_copy.replace(target)
    except OSError as error:
        if error.errno != errno.EXDEV:  # A linked worktree may be on another disk.
            raise
        Path(shutil.copy(file.staged_copy, target.with_name(".wikifold-sync"))).replace(target)
