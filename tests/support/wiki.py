"""A wiki in a real repository, driven as a user would drive it."""

import json
import os
import subprocess
import sys
from contextlib import chdir
from pathlib import Path

from click.testing import CliRunner

from wikifold.cli.main import cli

THEME_INDEX = "# Themes Index\n\n| Slug | Title | Status |\n|---|---|---|\n"


class Wiki:
    def __init__(self, root):
        self.root = Path(root)

    @classmethod
    def create(cls, root):
        """The least layout that a person would make by hand, with no config."""
        wiki = cls(root)
        wiki.root.mkdir(parents=True, exist_ok=True)
        wiki.git("init", "-q", "-b", "main")
        wiki.commit({"themes/_index.md": THEME_INDEX, "log.md": "# Activity Log\n"})
        return wiki

    def clone(self, root, *options):
        self.git("clone", "-q", *options, self.root.as_uri(), str(root))
        return Wiki(root)

    def git(self, *args, check=True):
        done = self.spawn("git", *args)
        assert not (check and done.returncode), done.stdout + done.stderr
        return done.stdout.rstrip("\n")

    def spawn(self, *command, env=None):
        """A process of its own. `wikifold` means this interpreter's."""
        if command[0] == "wikifold":
            command = (sys.executable, "-m", *command)
        return subprocess.run(
            command, cwd=self.root, env=os.environ | (env or {}), capture_output=True, text=True
        )

    def run(self, *args, expect=0, env=None, stdin=None):
        """The command line, in this process for speed. Gives click's result."""
        with chdir(self.root):
            result = CliRunner().invoke(cli, args, env=env, input=stdin, catch_exceptions=False)
            if "unexpected" in result.stderr:
                CliRunner().invoke(cli, ("--debug", *args), env=env, input=stdin, catch_exceptions=False)
        assert expect in (None, result.exit_code), result.output
        return result

    def json(self, *args, **options):
        return json.loads(self.run(*args, "--json", **options).stdout)

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def commit(self, files, message="Add files"):
        self.write(files)
        self.git("--literal-pathspecs", "add", "--", *files)
        self.git("--literal-pathspecs", "commit", "-q", "-m", message, "--", *files)

    def fold(self, files, **options):
        """Commit notes and fold them. Gives the report as JSON."""
        self.commit(files)
        return self.json("fold", **options)

    def add_theme(self, slug, title, overview="", status="active"):
        index = self.read("themes/_index.md") + f"| {slug} | {title} | {status} |\n"
        page = f"---\nname: {slug}\n---\n\n# Overview\n{overview}\n\n"
        page += "# Verified facts\n\n# Observation log (raw)\n"
        self.commit({"themes/_index.md": index, f"themes/{slug}.md": page})

    def read(self, path):
        return (self.root / path).read_bytes().decode()

    def exists(self, path):
        return (self.root / path).exists()

    def lines(self, page):
        return [row for row in self.read(page).splitlines() if row.startswith("- 2")]

    def reviews(self):
        return [review["id"] for review in self.json("review", "list")]

    def approve_all(self):
        while reviews := self.reviews():
            self.run("review", "approve", reviews[0])

    def head(self):
        return self.git("rev-parse", "HEAD")

    def dirty(self):
        return self.git("status", "--porcelain")


def person(name, front_matter="", lines=""):
    return f"---\nname: {name}\n{front_matter}---\n\n# Verified facts\n\n# Interactions\n{lines}"


def entity(name, front_matter="", lines=""):
    return f"---\nname: {name}\n{front_matter}---\n\n# Verified facts\n\n# Observation log\n{lines}"


def meeting(said, title="Weekly sync", silent=()):
    """Minutes with no front matter. `said` maps each speaker to a sentence."""
    roster = "".join(f"- {name}\n" for name in (*said, *silent))
    turns = "".join(f"- {name.partition(' (')[0]}: {words}\n" for name, words in said.items())
    return f"# {title}\n\n## Attendees\n\n{roster}\n## Notes\n\n{turns}"


def update(number, *names):
    """Minutes in which each person reports something that no other number's minutes say."""
    things = iter(
        [
            "ledgers",
            "rosters",
            "surveys",
            "posters",
            "manuals",
            "sensors",
            "cables",
            "badges",
            "routers",
            "invoices",
            "lamps",
        ]
    )
    said = {names[0]: f"Shipped the billing importer to {number + 2} pilot sites."}
    for name in names[1:]:
        said[name] = f"Shipped {number + 2} {next(things)} on Monday."
    return meeting(said)


def note_path(day, slug="sync"):
    return f"inbox/2026-03-{day:02}-{slug}.md"
