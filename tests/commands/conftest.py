import pytest

from support.wiki import person


@pytest.fixture
def team(wiki):
    """A wiki with two people in it."""
    wiki.commit(
        {"people/mira-okafor.md": person("Mira Okafor"), "people/tomas-lind.md": person("Tomas Lind")}
    )
    return wiki
