"""A real Gitea on loopback, and a person who uses it."""

import base64
import itertools
import os
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx
import pytest

TOOLS = Path(__file__).parents[2] / ".tools"
OWNER = "team"
REVIEWER = "noor"

SETTINGS = """\
APP_NAME = Gitea
RUN_MODE = prod
WORK_PATH = {home}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
LOCAL_ROOT_URL = http://127.0.0.1:{port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 20000
[security]
INSTALL_LOCK = true
[api]
; Small pages, so that ordinary tests reach a second one.
MAX_RESPONSE_ITEMS = 8
[repository.pull-request]
; Test a merge when it is asked for, not for every open pull request at every push.
DELAY_CHECK_FOR_INACTIVE_DAYS = 0
[picture]
DISABLE_GRAVATAR = true
ENABLE_FEDERATED_AVATAR = false
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
[indexer]
ISSUE_INDEXER_TYPE = db
[queue]
TYPE = channel
[log]
LEVEL = Warn
"""


def find_gitea() -> str:
    """Skips the test when Gitea is not installed, unless CI has asked for it."""
    found = shutil.which("gitea", path=f"{TOOLS / 'bin'}{os.pathsep}{os.environ['PATH']}")
    if not found:
        stop = pytest.fail if os.environ.get("WIKIFOLD_REQUIRE_GITEA") else pytest.skip
        stop("Gitea is not installed, so pull requests were not tested for real; run .ci/tools")
    return found


def eventually(check: Callable[[], Any], what: str) -> Any:
    deadline = time.monotonic() + 120
    while not (result := check()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)
    return result


class Server:
    def __init__(self, url: str, token: str) -> None:
        self.url, self.token = url, token
        self.api = httpx.Client(
            base_url=f"{url}/api/v1", headers={"Authorization": f"token {token}"}, timeout=60, trust_env=False
        )
        self._numbers = itertools.count(1)

    def is_up(self) -> bool:
        try:
            return self.api.get("/version").is_success
        except httpx.TransportError:
            return False

    def new_repository(self, name: str = "", *, private: bool = True) -> "Hosted":
        name = name or f"wiki-{next(self._numbers)}"
        fields = {"name": name, "private": private, "default_branch": "main"}
        self.api.post("/user/repos", json=fields).raise_for_status()
        return Hosted(self, f"{OWNER}/{name}")


class Hosted:
    """One repository, and what a person can do to it in the browser."""

    def __init__(self, server: Server, name: str) -> None:
        self.server, self.name = server, name
        self.url = f"{server.url}/{name}.git"
        self.url_with_token = self.url.replace("://", f"://{OWNER}:{server.token}@")
        self.environment = {
            "GITHUB_API_URL": f"{server.url}/api/v1",
            "GITHUB_REPOSITORY": name,
            "GITHUB_TOKEN": server.token,
        }

    def call(self, method: str, path: str, **fields: object) -> Any:
        response = self.server.api.request(method, f"/repos/{self.name}{path}", json=fields or None)
        assert response.is_success, f"{method} {path}: {response.status_code} {response.text}"
        return response.json() if response.content else None

    def wait_for_first_push(self) -> None:
        eventually(lambda: not self.call("GET", "")["empty"], "the first push")

    def pulls(self, state: str = "open") -> list[dict[str, Any]]:
        found: list[dict[str, Any]] = []
        for number in itertools.count(1):
            if not (page := self.call("GET", f"/pulls?state={state}&sort=oldest&page={number}")):
                break
            found += page
        return sorted(found, key=lambda pull: pull["number"])

    def merge(self, pull: dict[str, Any], style: str = "merge") -> None:
        def merged() -> bool:
            self.call("GET", f"/pulls/{pull['number']}")
            path = f"/repos/{self.name}/pulls/{pull['number']}/merge"
            response = self.server.api.post(path, json={"Do": style})
            still_checking = response.status_code == 405 and "try again later" in response.text.lower()
            assert response.is_success or still_checking, response.text
            return response.is_success

        eventually(merged, f"pull request {pull['number']} to be mergeable")

    def close(self, pull: dict[str, Any]) -> None:
        self.call("PATCH", f"/pulls/{pull['number']}", state="closed")

    def protect(self, branch: str = "main") -> None:
        self.call("POST", "/branch_protections", rule_name=branch, enable_push=False)

    def read(self, path: str, branch: str = "main") -> str:
        """Empty if the file is not there."""
        response = self.server.api.get(f"/repos/{self.name}/raw/{path}", params={"ref": branch})
        return response.text if response.is_success else ""

    def commit(self, files: dict[str, str | None], branch: str = "main") -> None:
        """Writes or, for None, deletes files as the web editor does."""
        changes = [self._change(path, text, branch) for path, text in files.items()]
        self.call("POST", "/contents", branch=branch, message="Edit in the browser", files=changes)

    def _change(self, path: str, text: str | None, branch: str) -> dict[str, str]:
        old = self.server.api.get(f"/repos/{self.name}/contents/{path}", params={"ref": branch})
        return {
            "path": path,
            "operation": "delete" if text is None else "update" if old.is_success else "create",
            "content": base64.b64encode((text or "").encode()).decode(),
            "sha": old.json()["sha"] if old.is_success else "",
        }


@contextmanager
def running_gitea() -> Iterator[Server]:
    program = find_gitea()
    # Not under pytest's folder, which other users may not enter.
    with tempfile.TemporaryDirectory(prefix="gitea-", ignore_cleanup_errors=True) as folder:
        home, port = Path(folder), _free_port()
        (home / "app.ini").write_text(SETTINGS.format(home=home, port=port))
        options: dict[str, Any] = {"cwd": home, "env": {"HOME": folder, "PATH": os.defpath}, "text": True}
        if os.geteuid() == 0:
            # Gitea refuses to run as root, and the checkout may be closed to everyone else.
            program = shutil.copy(program, home)
            for path in (home, home / "app.ini"):
                shutil.chown(path, "nobody")
            options["user"] = "nobody"
            options["env"]["USER"] = "nobody"
        command = [program, "--config", str(home / "app.ini"), "--work-path", folder]
        token = _create_users(command, options)
        with (home / "log").open("w") as log:
            process = subprocess.Popen([*command, "web"], stdout=log, stderr=log, **options)
        server = Server(f"http://127.0.0.1:{port}", token)
        try:
            eventually(lambda: process.poll() is not None or server.is_up(), "Gitea to start")
            assert process.poll() is None, (home / "log").read_text()
            yield server
        finally:
            server.api.close()
            process.kill()
            process.wait()


def _create_users(command: list[str], options: dict[str, Any]) -> str:
    def run(arguments: str) -> str:
        done = subprocess.run([*command, *arguments.split()], capture_output=True, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run("migrate")
    for name in (OWNER, REVIEWER):
        account = f"--username {name} --email {name}@example.org --random-password"
        run(f"admin user create {account} --must-change-password=false")
    return run(f"admin user generate-access-token --username {OWNER} --scopes all --raw").split()[-1]


def _free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]
