import shutil

import pytest

from support.asking import folded_wiki
from support.wiki import Wiki


@pytest.fixture(scope="session")
def folded(tmp_path_factory, _own_environment):
    """Shared: only for tests that change nothing."""
    return folded_wiki(tmp_path_factory.mktemp("ask") / "wiki")


@pytest.fixture
def own(folded, tmp_path):
    """A copy to change."""
    copy = Wiki(shutil.copytree(folded.root, tmp_path / "own"))
    copy.git("update-index", "-q", "--refresh")
    return copy
