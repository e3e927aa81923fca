import re

import pytest

from wikifold.guard import Guard
from wikifold.text import pattern_cache
from wikifold.text.pattern_cache import PatternCache, place_beside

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


def test_an_installation_that_cannot_be_written_uses_the_users_cache(tmp_path, monkeypatch):
    bytecode = tmp_path / "site/__pycache__/module.pyc"
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "caches"))
    assert place_beside(bytecode) == tmp_path / "site/__pycache__/module.patterns"
    monkeypatch.setattr(pattern_cache.os, "access", lambda path, mode: False)
    cache = PatternCache(place_beside(bytecode))
    assert_like_re(cache)
    cache.save()
    assert (tmp_path / "caches/wikifold/module.patterns").is_file()


def test_a_confidential_term_is_not_kept_with_the_patterns(tmp_path, monkeypatch):
    cache = PatternCache(tmp_path / "patterns")
    monkeypatch.setattr(pattern_cache.shared(), "compile", cache.compile)
    assert Guard(["Zebrafinch"]).mask("Zebrafinch ships soon") == "[withheld] ships soon"
    assert_like_re(cache)
    cache.save()
    assert b"zebrafinch" not in (tmp_path / "patterns").read_bytes().lower()
