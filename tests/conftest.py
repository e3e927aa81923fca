import os

import pytest

from support.github import scripted_github
from support.wiki import Wiki


@pytest.fixture(autouse=True, scope="session")
def _own_environment(tmp_path_factory):
    """No test sees the developer's git config, model, keys or forge."""
    config = tmp_path_factory.mktemp("home") / "gitconfig"
    config.write_text(
        "[user]\nname = Test\nemail = test@example.org\n[init]\ndefaultBranch = main\n[gc]\nauto = 0\n"
        "[maintenance]\nauto = false\n[receive]\nautogc = false\n"
    )
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("GIT_", "GITHUB_", "GH_", "WIKIFOLD_")) and not name.startswith(
                "WIKIFOLD_REQUIRE_"
            ):
                patch.delenv(name)
        patch.setenv("GIT_CONFIG_GLOBAL", str(config))
        patch.setenv("GIT_CONFIG_NOSYSTEM", "1")
        yield


@pytest.fixture
def wiki(tmp_path):
    return Wiki.create(tmp_path / "wiki")


@pytest.fixture
def github():
    with scripted_github() as server:
        yield server
