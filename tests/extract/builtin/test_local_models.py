import pytest

from support.builtin import claims, lines, memo, page
from wikifold.config import Config
from wikifold.errors import SetupError
from wikifold.extract import local, make_extractor

needs_the_extra = pytest.mark.skipif(not local.available(), reason="the `local` extra is not installed")


@pytest.mark.skipif(local.available(), reason="the `local` extra is installed")
def test_switched_on_but_not_installed_says_what_to_install():
    with pytest.raises(SetupError, match=r"\[local\]"):
        make_extractor(Config(local_models=True))


@needs_the_extra
def test_a_theme_is_matched_without_a_shared_word():
    note = memo("We are recruiting new employees and interviewing applicants.")
    pages = page("themes", "Hiring staff"), page("themes", "Battery recycling")
    assert lines(note, *pages, kind="themes") == {}
    assert set(lines(note, *pages, kind="themes", local_models=True)) == {"Hiring staff"}


@needs_the_extra
def test_an_unusual_name_is_tagged():
    note = memo("Oluwaseun Adeyemi finished the furnace design in March.")
    assert [claim.subject.name for claim in claims(note, local_models=True)] == ["Oluwaseun Adeyemi"]


@needs_the_extra
def test_a_title_that_means_the_same_is_a_near_duplicate():
    from wikifold.extract.builtin.semantic import near_duplicate

    pages = [page("themes", "Automobile safety"), page("themes", "Battery recycling")]
    assert near_duplicate("Car safety", pages) == pages[0]
    assert near_duplicate("Office plants", pages) is None
