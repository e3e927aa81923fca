"""What `.gitattributes` and git's settings do to a file between the working tree and its blob.

A filter, such as git-crypt's or LFS's, stores something other than the text. `smudge` is its way out
of the repository and `clean` its way in.
"""

import os
import re
import sys
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from wikifold.errors import NoteError
from wikifold.git.runner import GitError, Runner, split_records

LFS = "lfs"
_ATTRIBUTES = ("filter", "working-tree-encoding", "ident", "text", "eol")
_CHECK = ("check-attr", "-z", "--stdin", *_ATTRIBUTES)
_CHECK_FILTER = ("check-attr", "-z", "--stdin", "filter")
_NO_VALUE = ("unspecified", "unset")
_POINTER = re.compile(rb"version https://git-lfs\.github\.com/spec/v1\r?\n(?:.*\n)*?size (\d+)")
_ENCRYPTED = b"\0GITCRYPT\0"
_FETCH_FROM_LFS = "install Git LFS and run `git lfs pull`; in a workflow, give the checkout `lfs: true`"
_UNLOCK = "run `git-crypt unlock`"
# What is read through a filter must be the same in every clone.
_OWN_LINE_ENDINGS = ("-c", "core.autocrlf=false", "-c", "core.eol=lf")


class _Attributes(NamedTuple):
    filter: str
    encoding: str
    ident: str
    text: str
    eol: str


class Filters:
    """Paths are relative to the repository."""

    def __init__(self, git: Runner) -> None:
        self._git = git
        self._known: dict[str, _Attributes] = {}

    def forget(self) -> None:
        """For when `.gitattributes` may have changed."""
        self._known.clear()
        self._git.hang_up(_CHECK)

    @cached_property
    def set_up(self) -> set[str]:
        """The filters that this clone can run."""
        commands = (re.fullmatch(r"filter\.(.+)\.(clean|smudge|process)", key) for key in self._git.config)
        return {found[1] for found in commands if found and self._git.config[found[0]]}

    def name(self, path: str) -> str:
        return self._attributes(path).filter

    def names(self, paths: Iterable[str]) -> dict[str, str]:
        """The filter of each path that has one."""
        listed = list(paths)
        if len(listed) < 200:
            return {path: name for path in listed if (name := self.name(path))}
        found = split_records(self._git.run(*_CHECK_FILTER, stdin=os.fsencode("\0".join(listed) + "\0")))
        return {p: name for p, name in zip(found[::3], found[2::3], strict=True) if name not in _NO_VALUE}

    def encrypts(self, paths: Iterable[str]) -> bool:
        """Git cannot tell what a filter is for, so any but LFS is taken to keep its files secret."""
        return any(name != LFS for name in self.names(paths).values())

    def runs(self, path: str, way: str) -> bool:
        name = self.name(path)
        return bool(name) and any(self._git.config.get(f"filter.{name}.{key}") for key in (way, "process"))

    def require(self, path: str, way: str) -> None:
        """Git would go on without a filter that is not set up, and so commit a secret as it is."""
        name = self.name(path)
        if name in ("", *self.set_up) or (name, way) == (LFS, "smudge"):  # `readable` refuses a pointer.
            return
        other = f"set it up; if the file needs none, run `git config filter.{name}.clean cat`"
        fix = _FETCH_FROM_LFS if name == LFS else _UNLOCK if name.startswith("git-crypt") else other
        raise NoteError(f"it goes through the Git filter {name}, which this clone lacks", fix, path=path)

    def rewrites(self, path: str) -> bool:
        """Whether the working copy has another encoding than the blob, or `$Id$` filled in."""
        return bool(self._attributes(path).encoding or self._attributes(path).ident)

    def wants_crlf(self, path: str) -> bool:
        """Whether it may. Git has the last word."""
        attributes, native = self._attributes(path), "crlf" if sys.platform == "win32" else "lf"
        usual = self._git.config.get("core.eol", "native").replace("native", native)
        return (attributes.eol or (attributes.text and usual)) == "crlf" or self._git.is_on("core.autocrlf")

    def checked_out(self, path: str, blob: str) -> bytes:
        return self._convert(path, "smudge", "cat-file", "--filters", f"--path={path}", blob)

    def smudged(self, path: str, blob: str) -> bytes:
        command = (*_OWN_LINE_ENDINGS, "cat-file", "--filters", f"--path={path}", blob)
        return self._convert(path, "smudge", *command)

    def cleaned(self, path: str, data: bytes) -> str:
        """Stores the blob, and gives its id."""
        command = (*_OWN_LINE_ENDINGS, "hash-object", "-w", "--stdin", f"--path={path}")
        return self._convert(path, "clean", *command, stdin=data).decode().strip()

    def _convert(self, path: str, way: str, *command: str, stdin: bytes = b"") -> bytes:
        # Unless a filter is required, git takes the unfiltered file when it fails.
        required = ("-c", f"filter.{self.name(path)}.required=true") if self.runs(path, way) else ()
        result = self._git.attempt(*required, *command, stdin=stdin)
        if result.status:
            cause = next(iter(result.error.splitlines()[-1:]), "")
            fix = _FETCH_FROM_LFS if self.name(path) == LFS else "check that `git add` works on it"
            raise NoteError(f"git could not convert it ({cause})", fix, path=path)
        return result.out

    def _attributes(self, path: str) -> _Attributes:
        if path not in self._known:
            out, answer = self._git.ask(_CHECK, os.fsencode(path) + b"\0"), b""
            while answer.count(b"\0") < 3 * len(_ATTRIBUTES):  # Each comes as path, name and value.
                if not (more := out.read1()):
                    self._git.hang_up(_CHECK)
                    raise GitError("git cannot tell its attributes", "check .gitattributes", path=path)
                answer += more
            values = split_records(answer)[2::3]
            self._known[path] = _Attributes(*("" if value in _NO_VALUE else value for value in values))
        return self._known[path]


def readable(path: str, data: bytes) -> bytes:
    """Refuses what only stands in for a file, whatever `.gitattributes` says by now."""
    if data.startswith(_ENCRYPTED):
        raise NoteError("it is encrypted with git-crypt", _UNLOCK, path=path)
    if data.startswith(b"version https") and _POINTER.match(data):
        raise NoteError("it is a Git LFS pointer, not the file itself", _FETCH_FROM_LFS, path=path)
    return data


def size_in_lfs(stored: bytes) -> int:
    return int(pointer[1]) if (pointer := _POINTER.match(stored)) else len(stored)
