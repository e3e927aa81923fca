"""A team that shares a wiki through a remote: a bare repository, or one on Gitea."""

import itertools
import json
import os
import subprocess
import sys

from support.wiki import Wiki, meeting, person

KNOWN = "people/mara-quill.md"


def note(*newcomers, topic="importer", title="Weekly sync"):
    """Minutes in which Mara Quill, who has a page, and each newcomer say something."""
    said = {"Mara Quill": f"The {topic} release is ready for testing on the staging cluster."}
    said |= {name: f"I finished the {topic} guide for the {name.split()[-1]} office." for name in newcomers}
    return meeting(said, title)


class Team:
    def __init__(self, laptop, url, environment=None, *, runner_url=None):
        """`laptop` is a clone with its own credentials. Runners have only `environment`."""
        self.laptop, self.url, self.environment = laptop, url, environment or {}
        self._runner_url = runner_url or url
        self._numbers = itertools.count(1)
        laptop.commit({KNOWN: person("Mara Quill")})
        laptop.git("remote", "add", "origin", url)

    def push(self, files=None):
        if files:
            if self.branches("main"):
                self.pull()
            self.laptop.commit(files)
        self.laptop.git("push", "-q", "-u", "origin", "main")

    def pull(self):
        self.laptop.git("pull", "-q", "--no-rebase", "origin", "main")
        return self.laptop

    def clone(self, *options):
        root = self.laptop.root.with_name(f"clone-{next(self._numbers)}")
        self.laptop.git("clone", "-q", *options, self.url, str(root))
        return Wiki(root)

    def checkout(self):
        """What actions/checkout leaves: one commit of one branch, and no credentials."""
        runner = self.clone("--depth=1")
        runner.git("remote", "set-url", "origin", self._runner_url)
        return runner

    def action(self, runner=None, *, expect=0, env=None):
        runner = runner or self.checkout()
        return runner.json("fold", "--push", expect=expect, env=self.environment | (env or {}))

    def race(self, *clones):
        """`fold --push` in every clone at once."""
        command = (sys.executable, "-m", "wikifold", "fold", "--push", "--json")
        runs = [
            subprocess.Popen(
                command, cwd=clone.root, env=os.environ | self.environment, stdout=subprocess.PIPE
            )
            for clone in clones
        ]
        printed = [run.communicate()[0] for run in runs]
        assert [run.returncode for run in runs] == [0] * len(runs), printed
        return [json.loads(text) for text in printed]

    def branches(self, pattern="fold/*"):
        rows = self.laptop.git("ls-remote", "origin", f"refs/heads/{pattern}").splitlines()
        return {row.split()[1].removeprefix("refs/heads/"): row.split()[0] for row in rows}
