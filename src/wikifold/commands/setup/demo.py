"""The demo: three sample notes go through real git and the real hooks."""

import json
import os
import shlex
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from wikifold.errors import SetupError, WikifoldError

_NOTES = Path(__file__).with_name("demo_notes")
# The demo must not reach a model or a forge, nor touch hooks that the user's own git config points to.
_INHERITED = ("WIKIFOLD_", "GIT_", "GITHUB_")
_ISOLATED = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}

Narrate = Callable[[str, str], None]
"""Takes a style (`step`, `command` or `output`) and the text."""


class Demo:
    def __init__(self, directory: Path, narrate: Narrate) -> None:
        if directory.exists() and (not directory.is_dir() or any(directory.iterdir())):
            raise SetupError("it is not an empty folder", "name a new one", path=str(directory))
        directory.mkdir(parents=True, exist_ok=True)
        self._directory, self._narrate = directory, narrate

    def play(self) -> None:
        first, second, third = sorted(_NOTES.glob("*.md"))
        self._narrate("step", "1. Start a wiki with one theme")
        self._run("git", "init", "--quiet", "--initial-branch=main")
        self._quietly("git", "config", "user.name", "Demo")
        self._quietly("git", "config", "user.email", "demo@example.org")
        self._run("wikifold", "init", "--theme", "Fleet safety")
        self._run("git", "commit", "--quiet", "-m", "Start the wiki")
        self._run("wikifold", "hook", "install")

        self._narrate("step", "2. Commit a note. The hook folds it, and keeps the money and the email out")
        self._narrate("output", first.read_text("utf-8"))
        self._commit(first)
        self._run("git", "diff", "--unified=1", "HEAD^", "--", "themes", "log.md")

        self._narrate("step", "3. New pages wait for a person")
        review = json.loads(self._quietly("wikifold", "review", "list", "--json"))[0]["id"]
        self._run("wikifold", "review", "show", review)
        self._run("wikifold", "review", "approve", review)

        self._narrate("step", "4. The next note about them appends at once")
        self._commit(second)
        self._narrate("step", "5. A memo folds its theme line, and asks about its newcomer")
        self._commit(third)

        self._narrate("step", "6. Before the next meeting")
        self._run("wikifold", "brief", "Mira Okafor")

    def _commit(self, note: Path) -> None:
        (self._directory / "inbox" / note.name).write_bytes(note.read_bytes())
        self._run("git", "add", f"inbox/{note.name}")
        self._run("git", "commit", "--quiet", "-m", "Add a note")

    def _run(self, *command: str) -> None:
        self._narrate("command", shlex.join(command))
        self._narrate("output", self._quietly(*command))

    def _quietly(self, *command: str) -> str:
        program = (sys.executable, "-P", "-m") if command[0] == "wikifold" else ()
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(_INHERITED)}
        done = subprocess.run(
            (*program, *command),
            cwd=self._directory,
            env=inherited | _ISOLATED | {"PYTHONUTF8": "1"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            check=False,
        )
        if done.returncode:
            raise WikifoldError(f"`{shlex.join(command)}` failed: {done.stdout.strip()}")
        return done.stdout
