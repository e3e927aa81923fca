"""The generated workflow and the real action.yml, run by act against Gitea. Only `.ci/action` starts this."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.gitea import TOOLS
from support.remote import KNOWN, Team, note

ROOT = TOOLS.parent
STAND_INS = Path(__file__).with_name("stand-ins")
ACT = (
    "act --json --platform ubuntu-latest=-self-hosted --no-cache-server --action-offline-mode "
    "--container-daemon-socket -"
)


@pytest.fixture(autouse=True)
def _only_loopback():
    """act opens a socket towards a public address whenever it starts."""
    links = json.loads(subprocess.check_output(["ip", "-json", "link", "show", "up"]))
    assert [link["ifname"] for link in links if link] == ["lo"], "run this through .ci/action"


class Runner:
    def __init__(self, team, folder):
        self.team, self.folder = team, folder
        for part in ("src", "hooks", "templates"):
            shutil.copytree(
                ROOT / part, folder / "action" / part, ignore=shutil.ignore_patterns("__pycache__")
            )
        for part in ("action.yml", "action-requirements.txt", "pyproject.toml", "README.md", "LICENSE"):
            shutil.copy(ROOT / part, folder / "action")
        (folder / "cache").mkdir()

    def run(self, event, payload, *, succeeds=True, token=True, wheels=True):
        """Gives act's log, one record a row."""
        (self.folder / "event.json").write_text(json.dumps(payload))
        forge = self.team.environment
        variables = {
            "GITHUB_API_URL": forge["GITHUB_API_URL"],
            "GITHUB_REPOSITORY": forge["GITHUB_REPOSITORY"],
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": TOOLS / "wheels" if wheels else self.folder,
            "PIP_CONFIG_FILE": os.devnull,
            "STAND_IN_PYTHON": sys.executable,
            "STAND_IN_CACHE": self.folder / "cache",
        }
        command = [*ACT.split(), event, "--eventpath", self.folder / "event.json"]
        command += ["--secret", f"GITHUB_TOKEN={forge['GITHUB_TOKEN'] if token else 'none'}"]
        command += [f"--env={name}={value}" for name, value in variables.items()]
        command += [f"--local-repository={uses}={path}" for uses, path in self._actions().items()]
        home = {
            "HOME": str(self.folder),
            "XDG_CACHE_HOME": str(self.folder),
            "ACT_DISABLE_VERSION_CHECK": "1",
        }
        done = self.team.checkout().spawn(*command, env=home)
        log = [json.loads(row) for row in (done.stdout + done.stderr).splitlines() if row.startswith("{")]
        assert (done.returncode == 0) == succeeds, "\n".join(row["msg"].rstrip() for row in log) + done.stderr
        assert forge["GITHUB_TOKEN"] not in done.stdout + done.stderr
        return log

    def _actions(self):
        words = (ROOT / "action.yml").read_text().split()
        pinned = {
            uses: STAND_INS / uses.split("/")[1].split("@")[0] for uses in words if uses[:8] == "actions/"
        }
        return pinned | {"OWNER/wikifold@COMMIT": self.folder / "action"}


def commands(log, name):
    return [row for row in log if row.get("command") == name]


def test_from_push_to_merged_page(gitea, wiki, tmp_path):
    hosted = gitea.new_repository()
    team = Team(wiki, hosted.url_with_token, hosted.environment, runner_url=hosted.url)
    runner = Runner(team, tmp_path / "runner")
    wiki.run("init", "--action")
    wiki.git("commit", "-qm", "Set up wikifold")
    trap = "raise SystemExit('a file in the wiki was imported')\n"
    team.push({"inbox/2031-03-04-sync.md": note("Tomas Reyl"), "pip.py": trap, "venv.py": trap})
    push = {"ref": "refs/heads/main", "before": "0" * 40}

    before = team.branches("*")
    log = runner.run("pull_request", {"action": "opened", "pull_request": {"number": 9}}, token=False)
    assert "would fold 1 note" in commands(log, "summary")[0]["content"]
    assert team.branches("*") == before

    # From here on the dependencies can only come from the cache.
    log = runner.run("push", push, wheels=False)
    (pull,) = hosted.pulls()
    assert "staging cluster" in hosted.read(KNOWN)
    outputs = {row["name"]: row["arg"] for row in commands(log, "set-output")}
    assert (outputs["folded"], json.loads(outputs["pull-requests"])) == ("1", [pull["html_url"]])

    hosted.merge(pull, "squash")
    team.push({"inbox/##[warning]broken.md": "---\ntitle: [unclosed\n---\nText.\n"})
    log = runner.run("push", push, wheels=False, succeeds=False)
    assert "importer guide" in hosted.read("people/tomas-reyl.md")
    assert (hosted.read(f"events/processed/{pull['head']['ref'][5:]}.md") != "", team.branches()) == (
        True,
        {},
    )
    assert ["broken.md" in row["kvPairs"]["file"] for row in commands(log, "error")] == [True]
    assert commands(log, "warning") == []
