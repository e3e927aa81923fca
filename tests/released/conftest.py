import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.wiki import Wiki

FIXTURE = Path(__file__).with_name("e01d987")


@pytest.fixture
def released(tmp_path):
    """The wiki as that release left it, without its hooks."""
    wiki = Wiki(tmp_path)
    wiki.git("init", "-q", "-b", "main")
    stream = (FIXTURE / "wiki.stream").read_bytes()
    subprocess.run(["git", "fast-import", "--quiet"], cwd=tmp_path, input=stream, check=True)
    wiki.git("reset", "-q", "--hard")
    return wiki


@pytest.fixture
def hooked(released):
    """With the hook scripts and merge driver that the release installed, now calling this code."""
    git_dir = released.root / ".git"
    shutil.copytree(FIXTURE / "hooks", git_dir / "hooks", dirs_exist_ok=True)
    for name in ("hooks/wikifold.sh", "config", "info/attributes"):
        released.write({f".git/{name}": (FIXTURE / name).read_text().replace("@PYTHON@", sys.executable)})
    for hook in (git_dir / "hooks").iterdir():
        hook.chmod(0o755)
    return released
