"""What the catalog reads from a person's page that was kept by hand."""

import pytest

from wikifold.config import Config
from wikifold.wiki.pages import read_page


def person(file, text):
    return read_page(f"people/{file}.md", text.encode(), Config().kind("people"))


@pytest.mark.parametrize(
    ("file", "title", "name"),
    [
        ("Ada Orn", "Kiln technician", "Ada Orn"),
        ("aorn", "Ada Orn", "Ada Orn"),
        ("ada-orn", "Ada B. Orn", "Ada B. Orn"),
    ],
)
def test_a_title_is_a_job_when_the_file_has_the_name(file, title, name):
    assert person(file, f"---\ntitle: {title}\n---\n").name == name


@pytest.mark.parametrize(
    ("opening", "employer"),
    [
        ("Buyer at [[Orvo]]", "Orvo"),
        ("Buyer, [[Companies/Orvo|them]]", "Orvo"),
        ("Former buyer at [[Orvo]]", ""),
    ],
)
def test_an_opening_line_may_give_the_employer(opening, employer):
    assert person("Ada Orn", f"# Ada Orn\n\n{opening}\n").affiliation == employer
