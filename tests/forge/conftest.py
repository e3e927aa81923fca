import os

import pytest

from support.gitea import running_gitea
from support.github import scripted_github


@pytest.fixture(autouse=True)
def no_outside_forge(monkeypatch):
    """When these tests run in Actions, its variables name a real repository."""
    for name in list(os.environ):
        if name.startswith(("GITHUB_", "GH_")):
            monkeypatch.delenv(name)


@pytest.fixture
def github():
    with scripted_github() as server:
        yield server


@pytest.fixture(scope="session")
def gitea():
    with running_gitea() as server:
        yield server
