"""Builds commits as objects, leaving refs, the index and the working tree alone."""

import datetime
import hashlib
import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from wikifold.errors import NoteError
from wikifold.git.objects import FILE_MODE, TREE_MODE, Tree, TreeEntry
from wikifold.git.repository import Repository

TRAILER = "Wikifold"
AUTHOR = ("wikifold", "wikifold@noreply.invalid")

Content = bytes | TreeEntry | None
"""What a path is to hold: new bytes, an object that is stored already, or nothing."""


class Change(NamedTuple):
    path: str
    old: TreeEntry | None
    new: TreeEntry | None


def make_commit(
    repository: Repository,
    parents: Sequence[str],
    writes: Mapping[str, Content],
    message: str,
    action: str,
    when: datetime.datetime | None = None,
    trailers: Mapping[str, str] | None = None,
) -> str:
    """Commit `writes` on the first parent. None deletes a file."""
    new = _NewObjects(repository)
    tree = new.add("tree", new.tree(repository.top_tree(parents[0]) if parents else new.empty, writes))
    trailers = {TRAILER: f"{action} {seal(repository, new.files)}", **(trailers or {})}
    if repository.filters.encrypts(writes):  # No filter sees a commit's message.
        message = f"Update encrypted files ({action})"
    message = f"{message.rstrip()}\n\n" + "".join(f"{key}: {value}\n" for key, value in trailers.items())
    now = datetime.datetime.now().astimezone()
    if repository.is_on("commit.gpgsign"):
        repository.save(new.objects)
        return _signed(repository, tree, parents, message, when or now)
    name, email = _committer(repository)
    rows = (
        f"tree {tree}",
        *(f"parent {parent}" for parent in parents),
        f"author {AUTHOR[0]} <{AUTHOR[1]}> {_stamp(when or now)}",
        f"committer {name} <{email}> {_stamp(now)}",
        "",
        message,
    )
    commit = new.add("commit", "\n".join(rows).encode())
    repository.save(new.objects)
    return commit


class _NewObjects:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self.empty = Tree(b"", repository.id_bytes)
        self.objects: dict[str, tuple[str, bytes]] = {}
        self.files: dict[str, TreeEntry | None] = {}

    def add(self, kind: str, data: bytes) -> str:
        name = self._repository.object_id(kind, data)
        self.objects[name] = (kind, data)
        return name

    def tree(self, old: Tree, writes: Mapping[str, Content], folder: str = "") -> bytes:
        """The data of a folder's tree after `writes`, whose paths are relative to it."""
        entries: dict[str, TreeEntry | None] = {}
        below: dict[str, dict[str, Content]] = defaultdict(dict)
        for path, content in writes.items():
            name, slash, rest = path.partition("/")
            if name.lower() in ("", ".", "..", ".git") or "\0" in name:
                raise NoteError("Git cannot store a file of this name", "rename it", path=folder + path)
            if slash:
                below[name][rest] = content
            else:
                entries[name] = self.files[folder + name] = self._file(old.get(name), content, folder + name)
        for name, inner in below.items():
            was = old.get(name)
            start = self._repository.tree(was.blob) if was and was.is_folder else self.empty
            data, rival = self.tree(start, inner, f"{folder}{name}/"), entries.get(name, was)
            if not rival or rival.is_folder:
                entries[name] = TreeEntry(TREE_MODE, self.add("tree", data)) if data else None
            elif data:
                raise NoteError("a link or file stands where a folder must go", "move it", path=folder + name)
        return old.changed(entries)

    def _file(self, old: TreeEntry | None, content: Content, path: str) -> TreeEntry | None:
        """A file that is rewritten keeps its mode."""
        if not isinstance(content, bytes):
            return content
        if old and not old.is_file:
            raise NoteError("a link or folder stands where a file must go", "make it a plain file", path=path)
        filtered = self._repository.filters.name(path)
        blob = self._repository.store(path, content) if filtered else self.add("blob", content)
        return TreeEntry(old.mode if old else FILE_MODE, blob)


def seal(repository: Repository, writes: Mapping[str, Content]) -> str:
    """A hash of what a commit changes. An amended commit keeps its trailer but no longer matches it."""
    ids: dict[str, str | bool] = {}
    for path, content in writes.items():
        if isinstance(content, bytes):
            ids[path] = repository.stored_id(path, content)
        else:
            ids[path] = content.blob if content else False  # Commits already hold seals made with False.
    return hashlib.sha256(ascii(sorted(ids.items())).encode()).hexdigest()[:12]


def own_action(repository: Repository, commit: str) -> str | None:
    """What wikifold did in this commit, such as `fold`; None if a person made or amended it."""
    shown = repository.text("show", "--no-patch", f"--format=%P%n%(trailers:key={TRAILER},valueonly)", commit)
    parents, _, trailer = shown.partition("\n")
    if len(trailer.split()) != 2:
        return None
    action, sealed = trailer.split()
    written = {change.path: change.new for change in changes(repository, parents.split()[0], commit)}
    return action if sealed == seal(repository, written) else None


def marked_as(*actions: str) -> tuple[str, str]:
    """`rev-list` options for the commits whose trailer names one of these, whether or not it is true."""
    return "-E", f"--grep=^{TRAILER}: ({'|'.join(actions)}) "


def changes(repository: Repository, old: str, new: str) -> list[Change]:
    records = repository.records("diff-tree", "-r", "-z", "--no-renames", old, new)
    found = []
    for header, path in zip(records[::2], records[1::2], strict=True):
        old_mode, new_mode, old_id, new_id, status = header[1:].split()
        before = None if status == "A" else TreeEntry(old_mode, old_id)
        found.append(Change(path, before, None if status == "D" else TreeEntry(new_mode, new_id)))
    return found


def _committer(repository: Repository) -> tuple[str, str]:
    name = os.environ.get("GIT_COMMITTER_NAME") or repository.config.get("user.name") or AUTHOR[0]
    email = os.environ.get("GIT_COMMITTER_EMAIL") or repository.config.get("user.email") or AUTHOR[1]
    unsafe = str.maketrans("", "", "<>\n")
    return name.translate(unsafe), email.translate(unsafe)


def _signed(
    repository: Repository, tree: str, parents: Sequence[str], message: str, when: datetime.datetime
) -> str:
    name, email = _committer(repository)
    identity = {
        "GIT_AUTHOR_NAME": AUTHOR[0],
        "GIT_AUTHOR_EMAIL": AUTHOR[1],
        "GIT_AUTHOR_DATE": _stamp(when),
        "GIT_COMMITTER_NAME": name,
        "GIT_COMMITTER_EMAIL": email,
    }
    links = [part for parent in parents for part in ("-p", parent)]
    signed = repository.run("commit-tree", "-S", *links, tree, stdin=message.encode(), env=identity)
    return signed.decode().strip()


def _stamp(when: datetime.datetime) -> str:
    return f"{int(when.timestamp())} {when:%z}"
