import re

import pytest

from wikifold.config import Config
from wikifold.config.load import load_config
from wikifold.errors import SetupError
from wikifold.wiki.shipped import shipped_text


def load(folder, text, git=None, environ=None, flags=None):
    (folder / ".wikifold.yml").write_text(text)
    return load_config(folder, git or {}, environ or {}, flags or {})


def test_flags_beat_variables_which_beat_git_config_and_the_file(tmp_path):
    layers = [{"wikifold.model": "git"}, {"WIKIFOLD_MODEL": "variable"}, {"model": "flag"}]
    assert [load(tmp_path, "model: file", *layers[:n]).model for n in range(4)] == [
        "file",
        "git",
        "variable",
        "flag",
    ]


def test_the_written_config_is_the_default_and_each_example_in_it_is_valid(tmp_path):
    text = shipped_text("templates/wikifold.yml")
    assert load(tmp_path, text) == Config()
    assert load(tmp_path, re.sub(r"(?m)^# (?= *\w+:)", "", text)).self_names == ("Your Name",)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("api_base: http://127.0.0.1:9", "never read from a committed file"),
        ("modle: x", "did you mean `model`"),
        ("version: 3", "upgrade wikifold"),
        ("version: one", "write `version: 2`"),
        ('scope: "two\\nlines"', "on one line"),
        ("wiki: ../elsewhere", "inside the repository"),
        ("remote: --upload-pack=x", "name of a git remote"),
        ("roster_limit: many", "give a number"),
        ("concurrency: 0", "at least 1"),
        ("kinds: [{name: x, description: y, folder: inbox}]", "cannot be stored"),
        ("self: [Ada]\nself: [Bo]", r"\.wikifold\.yml:2: this setting is also set further up"),
        ("a: b\n  c: d", r"\.wikifold\.yml:2: not valid YAML"),
    ],
)
def test_a_bad_setting_names_its_fix(tmp_path, text, cause):
    with pytest.raises(SetupError, match=cause):
        load(tmp_path, text)


def test_an_empty_value_leaves_the_default_and_a_quoted_version_counts(tmp_path):
    assert load(tmp_path, 'version: "1"\nscope: ""\ntarget: " "\nmodel: ""\nbranch:\n') == Config()
    assert load(tmp_path, "labels: []").labels == ()


def test_a_committed_model_cannot_redirect_the_general_key(tmp_path):
    with pytest.raises(SetupError, match="redirect"):
        load(tmp_path, "model: other/model", environ={"WIKIFOLD_API_KEY": "k"})
