"""What the commits behind a tip say about its files."""

import datetime
from collections.abc import Collection, Iterator
from typing import IO, NamedTuple

from wikifold.git.repository import Repository


class LastChange(NamedTuple):
    commit: str
    when: datetime.datetime
    """The author date, which a rebase keeps."""
    deleted: list[str]
    """The files which that commit deleted."""


def last_changes(
    repository: Repository,
    tip: str,
    paths: Collection[str],
    folders: Collection[str],
    needed: Collection[str],
) -> dict[str, LastChange]:
    """The newest commit to touch each path, from a walk over `folders` that stops once `needed` are found."""
    found: dict[str, LastChange] = {}
    missing = set(needed)
    if not missing:
        return found
    log = ("log", "-z", "--name-status", "--no-renames", "--root", "--format=%x01%H %aI")
    with repository.stream("--literal-pathspecs", *log, tip, "--", *folders, env={"GIT_FLUSH": "1"}) as out:
        records = _records(out)
        for record in records:
            if record.startswith("\x01"):
                if not missing:
                    break
                commit, when = record[1:].split()
                change = LastChange(commit, datetime.datetime.fromisoformat(when), [])
            else:
                path = next(records)
                if record.strip() == "D":
                    change.deleted.append(path)
                if path in paths:
                    missing.discard(path)
                    found.setdefault(path, change)
    return found


def just_replayed(repository: Repository) -> bool:
    """Whether HEAD came from a revert or cherry-pick, which post-commit can see only in the reflog."""
    last = repository.attempt("reflog", "-1", "--format=%gs", "HEAD").out
    return last.startswith((b"revert", b"cherry-pick", b"commit (cherry-pick)"))


def uncommitted(repository: Repository, folders: list[str]) -> list[str]:
    """Files under these folders that are staged, edited, deleted or untracked."""
    status = ("status", "--porcelain", "-z", "--no-renames", "--untracked-files=all")
    places = (folder or "." for folder in folders)
    return [record[3:] for record in repository.records("--no-optional-locks", *status, "--", *places)]


def staged(repository: Repository) -> dict[str, str | None]:
    """The blob id of each plain file that the next commit changes; None for a deletion."""
    records = repository.records("diff", "--cached", "--raw", "-z", "--no-renames", "--no-abbrev")
    fields = (header.split() for header in records[::2])
    return {
        path: blob if mode.startswith("100") else None
        for (_, mode, _, blob, _), path in zip(fields, records[1::2], strict=True)
    }


def _records(out: IO[bytes]) -> Iterator[str]:
    rest = b""
    while chunk := out.read1(65536):  # type: ignore[attr-defined]
        *whole, rest = (rest + chunk).split(b"\0")
        yield from (record.decode(errors="surrogateescape") for record in whole)
