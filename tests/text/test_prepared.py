import re

import pytest

from wikifold.guard import Guard
from wikifold.text import patterns, prepared
from wikifold.text.patterns import precompiled
from wikifold.text.prepared import Prepared, place_beside

PATTERNS = [
    (r"(?P<who>[A-Z]\w+) (owes|paid) (?P<what>\d+)", 0),
    (r"(?i)größe|[ぁ-ヿ]++", 0),
    (r"^\bkiln\b.*?$", re.MULTILINE | re.ASCII | re.IGNORECASE),
]
TEXT = "Ines owes 12 looms\nKILN GRÖßE ひらがな"


@pytest.fixture
def start_run(monkeypatch):
    def start(file):
        run = Prepared(file)
        monkeypatch.setattr(patterns, "shared", lambda: run)
        return run

    return start


@pytest.fixture
def file(tmp_path, start_run):
    run = start_run(tmp_path / "patterns")
    assert_like_re()
    run.save()
    return tmp_path / "patterns"


def behaviour(pattern):
    return pattern.flags, [(m.span(), m.groups(), m.groupdict(), m.lastgroup) for m in pattern.finditer(TEXT)]


def assert_like_re():
    for pattern in PATTERNS:
        assert behaviour(precompiled(*pattern)) == behaviour(re.compile(*pattern))


def test_the_next_run_matches_alike_without_compiling(file, start_run, monkeypatch):
    start_run(file)
    monkeypatch.setattr(patterns, "_program", None)
    monkeypatch.setattr(patterns, "re", None)
    assert_like_re()
    assert all(precompiled(*pattern).search(TEXT) for pattern in PATTERNS)


def test_a_damaged_file_is_ignored_and_replaced(file, start_run):
    whole = file.read_bytes()
    file.write_bytes(whole[:-40] + bytes(40))
    run = start_run(file)
    assert_like_re()
    run.save()
    assert not file.read_bytes().endswith(bytes(40))


def test_a_folder_that_cannot_be_written_costs_only_time(file, start_run):
    run = start_run(file / "under-a-file")
    assert_like_re()
    run.save()


def test_an_interpreter_with_other_internals_falls_back(tmp_path, start_run, monkeypatch):
    start_run(tmp_path / "patterns")
    monkeypatch.setattr(patterns, "import_module", lambda name: object())
    assert_like_re()


def test_an_installation_that_cannot_be_written_uses_the_users_cache(tmp_path, start_run, monkeypatch):
    bytecode = tmp_path / "site/__pycache__/module.pyc"
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "caches"))
    assert place_beside(bytecode).parent == bytecode.parent
    monkeypatch.setattr(prepared.os, "access", lambda path, mode: False)
    run = start_run(place_beside(bytecode))
    assert_like_re()
    run.save()
    assert len(list(tmp_path.glob("caches/wikifold/*.values"))) == 1


def test_a_confidential_term_is_not_kept(monkeypatch):
    recipes, get = [], Prepared.get
    monkeypatch.setattr(Prepared, "get", lambda *given: (recipes.append(given[1]), get(*given))[1])
    assert Guard(["Zebrafinch"]).mask("Zebrafinch ships soon") == "[withheld] ships soon"
    assert "zebrafinch" not in "".join(recipes).lower()
