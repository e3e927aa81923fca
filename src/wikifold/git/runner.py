"""Runs git in one folder."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import IO, Any, NamedTuple

from git import Git
from wikifold.errors import WikifoldError

# A user's settings apply, except those that change what git prints to us or stop it half way.
_OVERRIDES = (
    "color.ui=false",
    "color.diff=false",
    "color.grep=false",
    "core.safecrlf=false",
    "i18n.logOutputEncoding=UTF-8",
    "log.follow=false",
    "log.showSignature=false",
)
_GIT = ("git", *(part for setting in _OVERRIDES for part in ("-c", setting)))


class GitError(WikifoldError):
    """A git command failed."""


class Result(NamedTuple):
    status: int
    out: bytes
    error: str


class Runner:
    def __init__(self, directory: Path) -> None:
        self.lock_handle: int | None = None
        self._git: Any = Git(directory)
        self._listening: dict[tuple[str, ...], Any] = {}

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
            status, out, error = self._git.execute(
                [*_GIT, *args],
                istream=stream,
                with_extended_output=True,
                with_exceptions=False,
                stdout_as_string=False,
                strip_newline_in_stdout=False,
                **options,
            )
        return Result(status, out, error.strip())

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

    def answer(self, *args: str) -> str | None:
        """For a command that prints nothing, and fails, when there is no answer."""
        return self.attempt(*args).out.decode().strip() or None

    def records(self, *args: str) -> list[str]:
        """The NUL-ended records of a command that was given `-z`."""
        return split_records(self.run("--literal-pathspecs", *args))

    @contextmanager
    def stream(
        self, *args: str, stdin: bytes = b"", env: Mapping[str, str] | None = None
    ) -> Iterator[IO[bytes]]:
        """A command's output as it comes. Leaving early ends the command."""
        with _input_file(stdin) as stream:
            running = self._git.execute([*_GIT, *args], istream=stream, as_process=True, env=env)
            with running.proc as process:
                try:
                    yield process.stdout
                finally:
                    process.kill()

    def ask(self, command: Sequence[str], question: bytes) -> Any:
        """Put a question to a command that stays running, and give the stream that holds its answer."""
        key = tuple(command)
        if key not in self._listening:
            self._listening[key] = self._git.execute(
                [*_GIT, *command], istream=subprocess.PIPE, as_process=True, env={"GIT_FLUSH": "1"}
            )
        process = self._listening[key].proc
        process.stdin.write(question)
        process.stdin.flush()
        return process.stdout

    def hang_up(self, command: Sequence[str]) -> None:
        """The next question starts the command anew."""
        self._listening.pop(tuple(command), None)

    @cached_property
    def config(self) -> dict[str, str]:
        pairs = (record.partition("\n") for record in self.records("config", "--list", "-z"))
        return {key: value if separator else "true" for key, separator, value in pairs}

    def is_on(self, setting: str) -> bool:
        return self.config.get(setting, "").lower() in ("true", "yes", "on", "1")


def split_records(output: bytes) -> list[str]:
    return output.decode(errors="surrogateescape").split("\0")[:-1]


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
