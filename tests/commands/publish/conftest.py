import pytest

from support.gitea import running_gitea
from support.remote import Team


@pytest.fixture
def bare(tmp_path, wiki):
    wiki.git("init", "-q", "--bare", str(tmp_path / "remote.git"))
    return tmp_path / "remote.git"


@pytest.fixture
def team(wiki, bare):
    return Team(wiki, bare.as_uri())


@pytest.fixture(scope="session")
def gitea():
    with running_gitea() as server:
        yield server
