"""One repository: its objects, its refs, and what git is doing in it."""

import hashlib
import os
import shutil
import tempfile
import weakref
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import IO

from wikifold.errors import SetupError
from wikifold.git.cache import read_cached, write_cached
from wikifold.git.filters import LFS, Filters, readable
from wikifold.git.objects import Tree, pack
from wikifold.git.runner import GitError, Runner

_OPERATIONS = {
    "rebase-merge": "a rebase",
    "rebase-apply": "a rebase",
    "CHERRY_PICK_HEAD": "a cherry-pick",
    "REVERT_HEAD": "a revert",
    "sequencer": "a cherry-pick or revert",
    "BISECT_LOG": "a bisect",
    "MERGE_HEAD": "a merge",
}
_RECENT_OBJECTS = 48
"""About what one fold reads and writes."""
_BYTES_BETWEEN_PACKS = 2_000_000_000


class Repository(Runner):
    def __init__(self, directory: Path) -> None:
        facts = ("--show-toplevel", "--absolute-git-dir", "--show-object-format")
        found = Runner(directory).attempt("rev-parse", *facts)
        if found.status:
            fix = "run `wikifold init` in your wiki's folder, or name it with -C"
            problem = "not inside a Git repository" if "not a git repo" in found.error else found.error
            raise SetupError(problem, fix, path=str(directory))
        root, git_dir, self._algorithm = os.fsdecode(found.out).splitlines()
        self.root, self.git_dir = Path(root), Path(git_dir)
        super().__init__(self.root)
        self.id_bytes = hashlib.new(self._algorithm, usedforsecurity=False).digest_size
        # A proxy, so that git's helper processes end with the last use of the repository.
        self.filters = Filters(weakref.proxy(self))
        self._recent: dict[str, bytes] = {}
        self._cleaned: dict[tuple[str, str], str] = {}
        self._saved_bytes = 0

    def __reduce__(self) -> tuple[type["Repository"], tuple[Path]]:
        """Another process opens it anew."""
        return Repository, (self.root,)

    @classmethod
    def create(cls, directory: Path) -> "Repository":
        """With SHA-1 ids whatever git's default, since not every forge takes SHA-256."""
        directory.mkdir(parents=True, exist_ok=True)
        Runner(directory).run("init", "--quiet", "--initial-branch=main", "--object-format=sha1")
        return cls(directory)

    @cached_property
    def cache_dir(self) -> Path:
        """It holds decrypted text, so it is emptied once a filter is gone, as after `git-crypt lock`."""
        folder = self.git_dir / "wikifold"
        before, now = set(read_cached(folder / "filters") or ()), self.filters.set_up - {LFS}
        if before - now:
            shutil.rmtree(folder, ignore_errors=True)
        if now and now != before:
            write_cached(folder / "filters", sorted(now))
        return folder

    def resolve(self, revision: str) -> str | None:
        header = self._look_up("--batch-check", revision)[0]
        return header[0] if header else None

    def blob(self, name: str) -> bytes | None:
        """The blob that an id or `commit:path` names, as it is stored."""
        return self._read("blob", name)

    def content(self, path: str, blob: str) -> bytes:
        """What a blob holds for a reader at `path`: decrypted, or fetched from LFS."""
        self.filters.require(path, "smudge")
        return readable(path, self.unfiltered(path, blob))

    def unfiltered(self, path: str, blob: str) -> bytes:
        """The same as git would have it: left as it is stored if the filter is not set up."""
        if not self.filters.runs(path, "smudge"):
            return self._existing("blob", blob)
        key = f"{path} {blob}"
        return self._keep(key, self._recent.pop(key, b"") or self.filters.smudged(path, blob))

    def stored_id(self, path: str, data: bytes) -> str:
        """The id of the blob that holds `data` at `path`. If a filter makes that blob, it is stored now."""
        plain = self.blob_id(data)
        if not self.filters.runs(path, "clean"):
            return plain
        if (path, plain) not in self._cleaned:
            self._cleaned[path, plain] = self.filters.cleaned(path, data)
        return self._cleaned[path, plain]

    def tree(self, name: str) -> Tree:
        return _parsed_tree(self._existing("tree", name), self.id_bytes)

    def top_tree(self, commit: str) -> Tree:
        return self.tree(self._existing("commit", commit).split(None, 2)[1].decode())

    def blob_id(self, data: bytes) -> str:
        return self.object_id("blob", data)

    def object_id(self, kind: str, data: bytes) -> str:
        digest = hashlib.new(self._algorithm, f"{kind} {len(data)}\0".encode(), usedforsecurity=False)
        digest.update(data)
        return digest.hexdigest()

    def save(self, objects: Mapping[str, tuple[str, bytes]]) -> None:
        """Have git store the kind and data of each id, all in one command."""
        # Each fold stores the whole log anew, so a run over a large archive could fill the disk.
        if self._saved_bytes > _BYTES_BETWEEN_PACKS:
            self.attempt("repack", "-d", "-n", "--quiet")
            self._saved_bytes = 0
        self.run("unpack-objects", "-q", stdin=pack(objects.values(), self._algorithm))
        for name, (kind, data) in objects.items():
            self._keep(f"{kind} {name}", data)
            self._saved_bytes += len(data)

    def store(self, path: str, data: bytes) -> str:
        """Store what the file at `path` is to hold, through its filter."""
        self.filters.require(path, "clean")
        return self.stored_id(path, data) if self.filters.runs(path, "clean") else self.save_blob(data)

    def save_blob(self, data: bytes) -> str:
        """As it is, past any filter."""
        self.save({(name := self.blob_id(data)): ("blob", data)})
        return name

    def blobs(self, ids: Sequence[str]) -> Iterator[bytes]:
        """Many blobs in one pass, without a round trip for each."""
        if len(ids) < 20:
            yield from (self.blob(blob_id) or b"" for blob_id in ids)
            return
        with self.stream("cat-file", "--batch", "--buffer", stdin="\n".join(ids).encode()) as out:
            for blob_id in ids:
                header = out.readline().split()
                if len(header) != 3:
                    raise _unreadable(blob_id)
                yield out.read(int(header[2]) + 1)[:-1]

    def sizes(self, ids: Sequence[str]) -> list[int]:
        if len(ids) < 20:
            return [int(self._look_up("--batch-check", blob_id)[0][2]) for blob_id in ids]
        listed = self.run(
            "cat-file", "--batch-check=%(objectsize)", "--buffer", stdin="\n".join(ids).encode()
        )
        return [int(size) for size in listed.split()]

    def git_path(self, name: str) -> Path:
        """Follows linked worktrees and `core.hooksPath`."""
        return self.root / self.text("rev-parse", "--git-path", name)

    def head_ref(self) -> str | None:
        """The branch that is checked out, as `refs/heads/...`; None on a detached head."""
        written = os.fsdecode((self.git_dir / "HEAD").read_bytes()).strip()
        if written.startswith("ref: refs/heads/") and not written.endswith("/.invalid"):  # As in a reftable.
            return written.removeprefix("ref: ")
        return self.answer("symbolic-ref", "--quiet", "HEAD")

    def operation(self) -> str | None:
        """What git is in the middle of, if anything."""
        found = next(filter(self._is_marked, _OPERATIONS), None)
        # post-merge runs after the merge is committed but before git removes MERGE_HEAD.
        if found is None or (found == "MERGE_HEAD" and self.is_ancestor(found, "HEAD")):
            return None
        return _OPERATIONS[found]

    def _is_marked(self, name: str) -> bool:
        """With reftable, a mark such as CHERRY_PICK_HEAD is a ref and no file."""
        in_table = name.endswith("_HEAD") and (self.git_dir / "reftable").is_dir()
        return (self.git_dir / name).exists() or (in_table and self.resolve(name) is not None)

    def is_ancestor(self, older: str, newer: str) -> bool:
        return self.attempt("merge-base", "--is-ancestor", older, newer).status == 0

    def merge_base(self, one: str, *others: str) -> str | None:
        """Several `others` count as a merge of them all."""
        return self.answer("merge-base", one, *others)

    def update_refs(self, commands: Sequence[str], reason: str) -> None:
        """One transaction of `update-ref --stdin` commands: all happen or none does."""
        if commands:
            script = "".join(f"{command}\n" for command in commands).encode()
            self.run("update-ref", "-m", f"wikifold: {reason}", "--stdin", stdin=script, shield=True)

    def merge_text(self, base: bytes, ours: bytes, theirs: bytes) -> bytes | None:
        """Git's own line merge; None on a conflict."""
        merged, conflicts = self.merge_marked(base, ours, theirs)
        return None if conflicts else merged

    def merge_marked(self, base: bytes, ours: bytes, theirs: bytes) -> tuple[bytes, bool]:
        """The same with conflict markers, and whether it needed any."""
        versions = {"ours": ours, "base": base, "theirs": theirs}
        labels = [part for name in versions for part in ("-L", name)]
        with tempfile.TemporaryDirectory(dir=self.git_dir) as folder:
            for name, data in versions.items():
                Path(folder, name).write_bytes(data)
            result = self.attempt(
                "merge-file", "--stdout", *labels, *(f"{folder}/{name}" for name in versions)
            )
        # Git merges no binary file, and prints nothing.
        return result.out or (ours if result.status else b""), bool(result.status)

    def _look_up(self, mode: str, name: str) -> tuple[list[str], IO[bytes]]:
        """An object's id, kind and size, or nothing; and the stream on which `--batch` sends its data."""
        out = self.ask(("cat-file", mode), os.fsencode(name) + b"\n")
        header = out.readline().decode(errors="replace").split()
        if not header:
            raise _unreadable(name)
        return header if header[-1].isdecimal() else [], out

    def _read(self, kind: str, name: str) -> bytes | None:
        """A name starts with an id, so what it names never changes and can be kept."""
        key = f"{kind} {name}"
        data = self._recent.pop(key, None)
        if data is None:
            header, out = self._look_up("--batch", name)
            if not header:
                return None
            data, _ = out.read(int(header[2])), out.read(1)
            if header[1] != kind:
                return None
        return self._keep(key, data)

    def _existing(self, kind: str, name: str) -> bytes:
        data = self._read(kind, name)
        if data is None:
            raise _unreadable(name)
        return data

    def _keep(self, key: str, data: bytes) -> bytes:
        self._recent[key] = data
        if len(self._recent) > _RECENT_OBJECTS:
            del self._recent[next(iter(self._recent))]
        return data


def _unreadable(name: str) -> GitError:
    return GitError(f"git cannot read object {name}", "run `git fsck`")


_parsed_tree = lru_cache(maxsize=12)(Tree)
