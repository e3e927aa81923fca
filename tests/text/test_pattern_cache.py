import re

import pytest

from wikifold.text import pattern_cache
from wikifold.text.pattern_cache import PatternCache

PATTERNS = [
    (r"(?P<who>[A-Z]\w+) (owes|paid) (?P<what>\d+)", 0),
    (r"(?i)größe|[ぁ-ヿ]++", 0),
    (r"^\bkiln\b.*?$", re.MULTILINE | re.ASCII | re.IGNORECASE),
]
TEXT = "Ines owes 12 looms\nKILN GRÖßE ひらがな"


@pytest.fixture
def file(tmp_path):
    cache = PatternCache(tmp_path / "patterns")
    for pattern in PATTERNS:
        cache.compile(*pattern)
    cache.save()
    return tmp_path / "patterns"


def behaviour(pattern):
    return pattern.flags, [(m.span(), m.groups(), m.groupdict(), m.lastgroup) for m in pattern.finditer(TEXT)]


def assert_like_re(cache):
    for pattern in PATTERNS:
        assert behaviour(cache.compile(*pattern)) == behaviour(re.compile(*pattern))


def test_the_next_run_matches_alike_without_compiling(file, monkeypatch):
    expected = [behaviour(re.compile(*pattern)) for pattern in PATTERNS]
    with monkeypatch.context() as patch:
        patch.setattr(pattern_cache, "_program", None)
        patch.setattr(pattern_cache, "re", None)
        found = [behaviour(PatternCache(file).compile(*pattern)) for pattern in PATTERNS]
    assert found == expected
    assert all(matches for _, matches in found)


def test_a_damaged_file_is_ignored_and_replaced(file):
    whole = file.read_bytes()
    file.write_bytes(whole[:-40] + bytes(40))
    cache = PatternCache(file)
    assert_like_re(cache)
    cache.save()
    assert not file.read_bytes().endswith(bytes(40))


def test_a_folder_that_cannot_be_written_costs_only_time(file):
    cache = PatternCache(file / "under-a-file")
    assert_like_re(cache)
    cache.save()


def test_an_interpreter_with_other_internals_falls_back(tmp_path, monkeypatch):
    monkeypatch.setattr(pattern_cache, "import_module", lambda name: object())
    assert_like_re(PatternCache(tmp_path / "patterns"))
