"""Runs git in one repository."""

import os
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from pathlib import Path
from typing import IO, Any, NamedTuple

from git import Git
from wikifold.errors import SetupError, WikifoldError
from wikifold.git.objects import Tree, object_id, save_loose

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


class GitError(WikifoldError):
    """A git command failed."""


class Result(NamedTuple):
    status: int
    out: bytes
    error: str


class Repository:
    def __init__(self, directory: Path) -> None:
        facts = ("--show-toplevel", "--absolute-git-dir", "--git-path", "objects", "--show-object-format")
        found = _execute(Git(directory), ["rev-parse", *facts])
        if found.status:
            fix = "run `wikifold init` in your wiki's folder, or name it with -C"
            problem = "not inside a Git repository" if "not a git repo" in found.error else found.error
            raise SetupError(problem, fix, path=str(directory))
        root, git_dir, objects, algorithm = os.fsdecode(found.out).splitlines()
        if algorithm == "sha256":  # GitPython cannot read its objects.
            raise SetupError("this repository uses SHA-256 ids", "keep the wiki in one with SHA-1", path=root)
        self.root, self.git_dir = Path(root), Path(git_dir)
        self.cache_dir = self.git_dir / "wikifold"
        self.lock_handle: int | None = None
        self._git = Git(root)
        self._objects = (directory / objects).resolve()
        self._recent: dict[str, bytes] = {}
        self._saved_bytes = 0

    @classmethod
    def create(cls, directory: Path) -> "Repository":
        directory.mkdir(parents=True, exist_ok=True)
        _execute(Git(directory), ["init", "--quiet", "--initial-branch=main"])
        return cls(directory)

    def attempt(
        self, *args: str, stdin: bytes = b"", env: Mapping[str, str] | None = None, shield: bool = False
    ) -> Result:
        """Run git and report how it ended.

        A `shield`ed command is out of reach of Ctrl-C and of a kill of our process group, so it never
        leaves a `.lock` file behind. It keeps our run lock, so the next run waits for it.
        """
        options: dict[str, Any] = {"env": dict(env or {})}
        if shield and sys.platform != "win32":
            options["start_new_session"] = True
            options["pass_fds"] = () if self.lock_handle is None else (self.lock_handle,)
        with _input_file(stdin) as stream:
            return _execute(self._git, args, istream=stream, **options)

    def run(
        self, *args: str, stdin: bytes = b"", env: Mapping[str, str] | None = None, shield: bool = False
    ) -> bytes:
        result = self.attempt(*args, stdin=stdin, env=env, shield=shield)
        if result.status:
            command = next(arg for arg in args if not arg.startswith("-") and "=" not in arg)
            cause = " ".join(result.error.splitlines()[:2])
            raise GitError(f"git {command} failed: {cause}", "fix that and run the command again")
        return result.out

    def text(self, *args: str) -> str:
        return self.run(*args).decode(errors="replace").strip()

    def records(self, *args: str) -> list[str]:
        """The NUL-ended records of a command that was given `-z`."""
        return self.run("--literal-pathspecs", *args).decode(errors="surrogateescape").split("\0")[:-1]

    def resolve(self, revision: str) -> str | None:
        try:
            found = self._git.get_object_header(revision)[0]
        except ValueError:
            return None
        return os.fsdecode(found)

    def blob(self, name: str) -> bytes | None:
        """The blob that an id or `commit:path` names."""
        return self._read("blob", name)

    def tree(self, name: str) -> Tree:
        return _parsed_tree(self._existing("tree", name))

    def top_tree(self, commit: str) -> Tree:
        return self.tree(self._existing("commit", commit).split(None, 2)[1].decode())

    def blob_id(self, data: bytes) -> str:
        return object_id("blob", data)

    def save(self, objects: Mapping[str, tuple[str, bytes]]) -> None:
        """Store the kind and data of each id."""
        # Each fold stores the whole log anew, so a run over a large archive could fill the disk.
        if self._saved_bytes > _BYTES_BETWEEN_PACKS:
            self.attempt("repack", "-d", "-n", "--quiet")
            self._saved_bytes = 0
        for name, (kind, data) in objects.items():
            save_loose(self._objects, name, kind, data)
            self._keep(f"{kind} {name}", data)
            self._saved_bytes += len(data)

    def blobs(self, ids: Sequence[str]) -> Iterator[bytes]:
        """Many blobs in one pass, without a round trip for each."""
        if len(ids) < 20:
            yield from (self.blob(blob_id) or b"" for blob_id in ids)
            return
        with self.stream("cat-file", "--batch", "--buffer", stdin="\n".join(ids).encode()) as out:
            for blob_id in ids:
                header = out.readline().split()
                if len(header) != 3:
                    raise GitError(f"git cannot read object {blob_id}", "run `git fsck`")
                yield out.read(int(header[2]) + 1)[:-1]

    def sizes(self, ids: Sequence[str]) -> list[int]:
        if len(ids) < 20:
            return [self._git.get_object_header(blob_id)[2] for blob_id in ids]
        listed = self.run(
            "cat-file", "--batch-check=%(objectsize)", "--buffer", stdin="\n".join(ids).encode()
        )
        return [int(size) for size in listed.split()]

    @contextmanager
    def stream(
        self, *args: str, stdin: bytes = b"", env: Mapping[str, str] | None = None
    ) -> Iterator[IO[bytes]]:
        """A command's output as it comes. Leaving early ends the command."""
        with _input_file(stdin) as stream:
            running: Any = self._git.execute(["git", *args], istream=stream, as_process=True, env=env)
            with running.proc as process:
                try:
                    yield process.stdout
                finally:
                    process.kill()

    @cached_property
    def config(self) -> dict[str, str]:
        pairs = (record.partition("\n") for record in self.records("config", "--list", "-z"))
        return {key: value if separator else "true" for key, separator, value in pairs}

    def git_path(self, name: str) -> Path:
        """Follows linked worktrees and `core.hooksPath`."""
        return self.root / self.text("rev-parse", "--git-path", name)

    def head_ref(self) -> str | None:
        """The branch that is checked out, as `refs/heads/...`; None on a detached head."""
        written = os.fsdecode((self.git_dir / "HEAD").read_bytes()).strip()
        if written.startswith("ref: refs/heads/") and not written.endswith("/.invalid"):  # As in a reftable.
            return written.removeprefix("ref: ")
        return self.attempt("symbolic-ref", "--quiet", "HEAD").out.decode().strip() or None

    def operation(self) -> str | None:
        """What git is in the middle of, if anything."""
        found = next((name for name in _OPERATIONS if (self.git_dir / name).exists()), None)
        # post-merge runs after the merge is committed but before git removes MERGE_HEAD.
        if found is None or (found == "MERGE_HEAD" and self.is_ancestor(found, "HEAD")):
            return None
        return _OPERATIONS[found]

    def is_ancestor(self, older: str, newer: str) -> bool:
        return self.attempt("merge-base", "--is-ancestor", older, newer).status == 0

    def merge_base(self, one: str, *others: str) -> str | None:
        """Several `others` count as a merge of them all."""
        return self.attempt("merge-base", one, *others).out.decode().strip() or None

    def update_refs(self, commands: Sequence[str], reason: str) -> None:
        """One transaction of `update-ref --stdin` commands: all happen or none does."""
        if commands:
            script = "".join(f"{command}\n" for command in commands).encode()
            self.run("update-ref", "-m", f"wikifold: {reason}", "--stdin", stdin=script, shield=True)

    def merge_text(self, base: bytes, ours: bytes, theirs: bytes) -> bytes | None:
        """Git's own line merge; None on a conflict."""
        with tempfile.TemporaryDirectory(dir=self.git_dir) as folder:
            files = {Path(folder, "ours"): ours, Path(folder, "base"): base, Path(folder, "theirs"): theirs}
            for path, data in files.items():
                path.write_bytes(data)
            result = self.attempt("merge-file", "--stdout", *map(str, files))
        return None if result.status else result.out

    def _read(self, kind: str, name: str) -> bytes | None:
        """A name starts with an id, so what it names never changes and can be kept."""
        key = f"{kind} {name}"
        data = self._recent.pop(key, None)
        if data is None:
            try:
                _, found, _, data = self._git.get_object_data(name)
            except ValueError:
                return None
            if os.fsdecode(found) != kind:
                return None
        self._keep(key, data)
        return data

    def _existing(self, kind: str, name: str) -> bytes:
        data = self._read(kind, name)
        if data is None:
            raise GitError(f"git cannot read object {name}", "run `git fsck`")
        return data

    def _keep(self, key: str, data: bytes) -> None:
        self._recent[key] = data
        if len(self._recent) > _RECENT_OBJECTS:
            del self._recent[next(iter(self._recent))]


_parsed_tree = lru_cache(maxsize=12)(Tree)


def _execute(git: Git, args: Sequence[str], **options: Any) -> Result:
    run: Any = git.execute
    status, out, error = run(
        ["git", *args],
        with_extended_output=True,
        with_exceptions=False,
        stdout_as_string=False,
        strip_newline_in_stdout=False,
        **options,
    )
    return Result(status, out, error.strip())


@contextmanager
def _input_file(data: bytes) -> Iterator[Any]:
    """A file and not a pipe: git must never act on half its input because we were killed."""
    if not data:
        yield None
        return
    with tempfile.TemporaryFile() as file:
        file.write(data)
        file.seek(0)
        yield file
