"""Builds commits as objects, leaving refs, the index and the working tree alone."""

import datetime
import hashlib
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from wikifold.errors import NoteError
from wikifold.git.repository import Repository

TRAILER = "Wikifold"
AUTHOR = ("wikifold", "wikifold@noreply.invalid")
FILE_MODE = "100644"


class Entry(NamedTuple):
    mode: str
    blob: str

    @property
    def is_file(self) -> bool:
        return self.mode.startswith("100")


class Change(NamedTuple):
    path: str
    old: Entry | None
    new: Entry | None


def make_commit(
    repository: Repository,
    parents: Sequence[str],
    writes: Mapping[str, bytes | Entry | None],
    message: str,
    action: str,
    when: datetime.datetime | None = None,
    trailers: Mapping[str, str] | None = None,
) -> str:
    """Commit `writes` on the first parent. None deletes a file."""
    trailers = {TRAILER: f"{action} {seal(repository, writes)}", **(trailers or {})}
    message = f"{message.rstrip()}\n\n" + "".join(f"{key}: {value}\n" for key, value in trailers.items())
    modes = _modes(repository, parents[0], writes) if parents else {}
    now = datetime.datetime.now().astimezone()
    name, email = _committer(repository)
    script = [
        b"commit refs/wikifold/scratch\nmark :1\n",
        f"author {AUTHOR[0]} <{AUTHOR[1]}> {_stamp(when or now)}\n".encode(),
        f"committer {name} <{email}> {_stamp(now)}\n".encode(),
        _data(message.encode()),
        *(f"{'merge' if number else 'from'} {parent}\n".encode() for number, parent in enumerate(parents)),
    ]
    for path, content in writes.items():
        if content is None:
            script.append(b"D %b\n" % _quote(path))
        elif isinstance(content, Entry):
            script.append(b"M %b %b %b\n" % (content.mode.encode(), content.blob.encode(), _quote(path)))
        else:
            script += [
                b"M %b inline %b\n" % (modes.get(path, FILE_MODE).encode(), _quote(path)),
                _data(content),
            ]
    # Resetting the scratch branch keeps fast-import from writing any ref.
    script.append(b"\nget-mark :1\nreset refs/wikifold/scratch\ndone\n")
    # The pack is unpacked at once, so compressing it is wasted work on a long log.
    quick = ("-c", "pack.compression=0", "-c", "core.looseCompression=1")
    made = repository.run(*quick, "fast-import", "--quiet", "--done", stdin=b"".join(script), shield=True)
    commit = made.decode().strip()
    if repository.config.get("commit.gpgsign", "").lower() in ("true", "yes", "on", "1"):
        return _signed(repository, commit, parents, message, when or now)
    return commit


def seal(repository: Repository, writes: Mapping[str, bytes | Entry | None]) -> str:
    """A hash of what a commit changes. An amended commit keeps its trailer but no longer matches it."""
    ids = {
        path: content.blob
        if isinstance(content, Entry)
        else content is not None and repository.blob_id(content)
        for path, content in writes.items()
    }
    return hashlib.sha256(ascii(sorted(ids.items())).encode()).hexdigest()[:12]


def own_action(repository: Repository, commit: str) -> str | None:
    """What wikifold did in this commit, such as `fold`; None if a person made or amended it."""
    shown = repository.text(
        "show",
        "--no-patch",
        "--no-show-signature",
        f"--format=%P%n%(trailers:key={TRAILER},valueonly)",
        commit,
    )
    parents, _, trailer = shown.partition("\n")
    if len(trailer.split()) != 2:
        return None
    action, sealed = trailer.split()
    written = {change.path: change.new for change in changes(repository, parents.split()[0], commit)}
    return action if sealed == seal(repository, written) else None


def changes(repository: Repository, old: str, new: str) -> list[Change]:
    records = repository.records("diff-tree", "-r", "-z", "--no-renames", old, new)
    found = []
    for header, path in zip(records[::2], records[1::2], strict=True):
        old_mode, new_mode, old_id, new_id, status = header[1:].split()
        before = None if status == "A" else Entry(old_mode, old_id)
        found.append(Change(path, before, None if status == "D" else Entry(new_mode, new_id)))
    return found


def in_batches(paths: Iterable[str]) -> Iterator[list[str]]:
    """Paths in groups that fit a command line."""
    listed = list(paths)
    return (listed[start : start + 200] for start in range(0, len(listed), 200))


def _modes(repository: Repository, commit: str, writes: Mapping[str, object]) -> dict[str, str]:
    """The present mode of each file to be rewritten, so that it is kept."""
    modes = {
        record.partition("\t")[2]: record[:6]
        for batch in in_batches(path for path, content in writes.items() if isinstance(content, bytes))
        for record in repository.records("ls-tree", "-z", commit, "--", *batch)
    }
    for path, mode in modes.items():
        if not mode.startswith("100"):
            raise NoteError("a link or folder stands where a file must go", "make it a plain file", path=path)
    return modes


def _committer(repository: Repository) -> tuple[str, str]:
    name = os.environ.get("GIT_COMMITTER_NAME") or repository.config.get("user.name") or AUTHOR[0]
    email = os.environ.get("GIT_COMMITTER_EMAIL") or repository.config.get("user.email") or AUTHOR[1]
    unsafe = str.maketrans("", "", "<>\n")
    return name.translate(unsafe), email.translate(unsafe)


def _signed(
    repository: Repository, commit: str, parents: Sequence[str], message: str, when: datetime.datetime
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
    signed = repository.run(
        "commit-tree", "-S", *links, f"{commit}^{{tree}}", stdin=message.encode(), env=identity
    )
    return signed.decode().strip()


def _stamp(when: datetime.datetime) -> str:
    return f"{int(when.timestamp())} {when:%z}"


def _data(content: bytes) -> bytes:
    return b"data %d\n%b\n" % (len(content), content)


def _quote(path: str) -> bytes:
    escaped = path.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return b'"%b"' % escaped.encode(errors="surrogateescape")
