"""A small wiki with its hooks installed, and what its user has put into it."""

import datetime
import os
import shutil
import subprocess
from contextlib import chdir
from dataclasses import dataclass, field, replace
from pathlib import Path

from click.testing import CliRunner

from benchmarks.faults.process import Ended, Fault, Run
from wikifold.cli.main import cli

MEMBERS = ("Mira Okafor", "Tomas Lind", "Ines Brandt")
NO_HOOKS = ("-c", f"core.hooksPath={os.devnull}")
_THINGS = ("ledgers", "posters", "sensors", "badges")


class BrokenPromiseError(Exception):
    """Says which promise was not kept."""


def require(kept: object, complaint: str) -> None:
    if not kept:
        raise BrokenPromiseError(complaint)


def page_of(name: str) -> str:
    return f"people/{name.lower().replace(' ', '-')}.md"


@dataclass
class Wiki:
    root: Path
    notes: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """Who spoke in each note. Each of them is owed one line."""

    @classmethod
    def create(cls, folder: Path) -> "Wiki":
        wiki = cls(folder / "wiki")
        wiki.root.mkdir(parents=True)
        wiki.git("init", "--initial-branch=main", "--template=")
        wiki.write("themes/_index.md", "# Themes Index\n\n| Slug | Title | Status |\n|---|---|---|\n")
        wiki.write("log.md", "# Activity Log\n")
        wiki.write("plans.txt", "Plans\n")
        for name in MEMBERS:
            wiki.write(page_of(name), f"---\nname: {name}\n---\n\n# Verified facts\n\n# Interactions\n")
        wiki.git("add", ".")
        wiki.git("commit", "-m", "Start")
        wiki.run("hook", "install")
        return wiki

    def share(self) -> None:
        """Give it a bare remote beside it. Like a server, the remote is out of reach of a client's kill."""
        self.git("clone", "--bare", "--template=", "--no-hardlinks", ".", "../remote.git")
        self.git("remote", "add", "origin", "../remote.git")
        self.git("config", "remote.origin.receivepack", "setsid --wait git-receive-pack")
        self.git("push", "--set-upstream", "origin", "main")

    def teammate(self, name: str) -> "Wiki":
        return replace(self, root=shutil.copytree(self.root, self.root.with_name(name)))

    def copy(self, folder: Path) -> "Wiki":
        """The wiki and its remote, in place of whatever `folder` held."""
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(self.root.parent, folder)
        return Wiki(folder / self.root.name, dict(self.notes))

    def add_note(self, number: int, *speakers: str) -> None:
        """Commit minutes and leave them pending."""
        path = self.write_note(number, *speakers)
        self.git("add", path)
        self.git(*NO_HOOKS, "commit", "-m", "Add a note", path)

    def write_note(self, number: int, *speakers: str) -> str:
        date = datetime.date(2025, 1, 1) + datetime.timedelta(number // 2)  # Two a day.
        path = f"inbox/{date}-sync-{number}.md"
        roster = "".join(f"- {name}\n" for name in speakers)
        turns = "".join(
            f"- {name}: Shipped {number + 2} {things} on Monday.\n"
            for name, things in zip(speakers, _THINGS, strict=False)
        )
        self.write(path, f"# Weekly sync\n\n## Attendees\n\n{roster}\n## Notes\n\n{turns}")
        self.notes[path] = speakers
        return path

    def try_git(self, *args: str) -> Ended:
        done = subprocess.run(("git", *args), cwd=self.root, capture_output=True, text=True)
        return Ended(done.returncode, done.stdout + done.stderr, 0)

    def git(self, *args: str) -> str:
        ended = self.try_git(*args)
        require(ended.status == 0, f"git {' '.join(args)} failed: {ended.output}")
        return ended.output.rstrip("\n")

    def start(self, *args: str, fault: Fault | None = None) -> Run:
        return Run(self.root, args, fault)

    def run(self, *args: str) -> Ended:
        ended = self.start(*args).wait()
        require(ended.status == 0, f"wikifold {' '.join(args)} ended with {ended.status}: {ended.output}")
        return ended

    def reviews(self) -> list[str]:
        return self.git("for-each-ref", "--format=%(refname:lstrip=3)", "refs/heads/fold/").split()

    def read(self, path: str) -> str:
        return (self.root / path).read_text()

    def write(self, path: str, text: str) -> None:
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text)


def warm_up(folder: Path) -> None:
    """Fold once in this process, so that its forks find everything imported and compiled."""
    wiki = Wiki.create(folder)
    wiki.add_note(0, MEMBERS[0], "Noor Haddad")
    with chdir(wiki.root):
        CliRunner().invoke(cli, ["fold"])
        CliRunner().invoke(cli, ["review", "approve", "evt"])
