import re
import tomllib
from pathlib import Path

import pytest

from wikifold.language import vocabulary
from wikifold.names import name_key

FILES = sorted(Path(vocabulary.__file__).with_name("data").glob("*.toml"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_the_quick_reader_reads_each_file_as_toml_does(file, monkeypatch):
    text = file.read_text("utf-8")
    expected = tomllib.loads(text)
    monkeypatch.delattr(tomllib, "loads")
    assert vocabulary.read_toml(text) == expected


def test_any_other_toml_is_still_read():
    assert vocabulary.read_toml('[words]\nstop = "a, b"  # two\n') == {"words": {"stop": "a, b"}}


def test_a_pattern_that_no_language_has_matches_nothing():
    assert not re.search(
        vocabulary.any_pattern("words.none") + "|" + vocabulary.any_phrase("words.none"), "a"
    )


def test_the_words_that_stored_keys_leave_out_do_not_change():
    entries = ("names.titles", "names.trailing_titles", "names.generations", "organisations.forms")
    assert [len(vocabulary.phrases(entry)) for entry in entries] == [21, 5, 9, 75]
    assert name_key("Prof. Ana Voss Junior", "people") == "ana voss jr"
    assert name_key("森川さん", "people") == "森川"
    assert name_key("The Orvo Company Limited", "entities") == "orvo|coltd"
