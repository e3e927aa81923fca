import os
import shutil

import pytest

from support.gitea import TOOLS


@pytest.fixture
def need(monkeypatch):
    """Puts a program on PATH. Skips the test without it, unless CI has asked for it."""

    def put_on_path(program, folder="bin"):
        """`.tools/bin` may be passed over for the system's own; another folder may not."""
        path = f"{TOOLS / folder}{os.pathsep}{os.environ['PATH']}"
        if not shutil.which(program, path=path if folder == "bin" else TOOLS / folder):
            stop = pytest.fail if os.environ.get("WIKIFOLD_REQUIRE_GIT_TOOLS") else pytest.skip
            stop(f"{program} is not in .tools/{folder}, so it was not tested; run .ci/tools")
        monkeypatch.setenv("PATH", path)

    return put_on_path
