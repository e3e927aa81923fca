import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wikifold.names import is_generic_name, is_job_title, name_key, settle_name, slugify, split_affiliation
from wikifold.names.slugs import MAX_SLUG_BYTES


@pytest.mark.parametrize(
    ("name", "slug"),
    [
        ("José O'Dale", "jose-odale"),
        ("Orvo AI, Inc.", "orvo-ai-inc"),
        ("山田 太郎", "山田太郎"),
        ("ガトウ", "ガトウ"),
        ("Иван Петренко", "иван-петренко"),
        ("हिन्दी नाम", "हिन्दी-नाम"),
        ("C#", "c-sharp"),
        ("../_Secret\\x", "secret-x"),
    ],
)
def test_a_slug_keeps_its_script_and_its_key(name, slug):
    assert slugify(name) == slug
    assert all(name_key(slug, kind) == name_key(name, kind) for kind in ("people", "entities", "themes"))


def test_names_that_lose_letters_keep_distinct_slugs():
    names = ["!!!", "???", "山" * 60 + "田", "山" * 60 + "川", "CON", "README"]
    slugs = {slugify(name) for name in names}
    assert len(slugs) == len(names)
    assert not slugs & {"con", "readme"}


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text())
def test_any_slug_is_a_safe_file_name(name):
    slug = slugify(name)
    assert 0 < len(slug.encode()) <= MAX_SLUG_BYTES
    assert slug[0] not in "_.-"
    assert not set(slug) & set('<>:"/\\|?*. \0\nABCXYZ')


ROSTER = [
    ("Mara Quill", "@mq77"),
    ("Christopher Ash", ""),
    ("Tobin Ash", ""),
    ("山田 太郎", ""),
    ("Robert van Dale", ""),
]


@pytest.mark.parametrize(
    ("written", "index"),
    [
        *((written, 0) for written in ("Mara", "Dr. Quill", "MQ", "M. Quill", "Mara Q", "mq77", "@mq77")),
        ("Chris", 1),
        ("T. Ash", 2),
        ("山田さん", 3),
        ("Bob", 4),
        ("RvD", 4),
        *((written, None) for written in ("Ash", "Mara Stone", "van", "M", "", "Ta", "Marat")),
    ],
)
def test_the_roster_settles_only_what_is_unambiguous(written, index):
    assert settle_name(written, ROSTER) == index


@pytest.mark.parametrize(
    ("text", "organisation", "title"),
    [
        ("Orvo AI Inc CEO", "Orvo AI Inc", "CEO"),
        ("Orvo Software CTO", "Orvo Software", "CTO"),
        ("Orvo Senior Product Manager", "Orvo", "Senior Product Manager"),
        ("CTO at Orvo, Inc.", "Orvo, Inc.", "CTO"),
        ("Head of Sales, Orvo", "Orvo", "Head of Sales"),
        ("Head of Robotics, Orvo", "Orvo", "Head of Robotics"),
        ("Orvo (VP of Sales)", "Orvo", "VP of Sales"),
        ("Co-founder & CEO of Orvo", "Orvo", "Co-founder & CEO"),
        ("株式会社サクラ 代表取締役", "株式会社サクラ", "代表取締役"),
        ("Orvo, Inc.", "Orvo, Inc.", ""),
        ("Orvo Partners", "Orvo Partners", ""),
        ("chair", "", "chair"),
    ],
)
def test_affiliations(text, organisation, title):
    assert split_affiliation(text) == (organisation, title)


def test_titles_groups_and_bots_are_no_names():
    assert all(map(is_job_title, ["CTO", "the VP of Sales", "部長"]))
    assert all(
        map(is_generic_name, ["delegates", "Speaker A", "Speaker 2", "everyone", "ci[bot]", "話者1", "全員"])
    )
    assert not any(map(is_generic_name, ["Ann Head", "Tobin Abbot", "Mara Guest", "Li Na", "MQ", "山田"]))
