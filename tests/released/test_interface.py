"""Whatever e01d987 offered to other programs is still there."""

import json
import shlex
import tomllib
from pathlib import Path

import click
import pytest
from ruamel.yaml import YAML

from support.wiki import meeting
from wikifold.cli.main import cli
from wikifold.config import Config
from wikifold.config.load import load_config

HERE = Path(__file__).parent
PINNED = tomllib.loads((HERE / "e01d987/interface.toml").read_text("utf-8"))


@pytest.mark.parametrize("name", PINNED["flags"])
def test_each_command_keeps_its_flags(name):
    command, context = cli, click.Context(cli, **cli.context_settings)
    for word in name.split():
        command = command.get_command(context, word)
        assert command, f"`{word}` is gone"
    options = {flag: option for option in command.get_params(context) for flag in option.opts}
    offered = {*options, *(f"{f}={c}" for f, o in options.items() for c in getattr(o.type, "choices", ()))}
    assert set(PINNED["flags"][name].split()) - offered == set()


def objects_at(value, path):
    if isinstance(value, list):
        return [found for item in value for found in objects_at(item, path)]
    return objects_at(value[path[0]], path[1:]) if path else [value]


def test_each_report_keeps_its_json_keys(released):
    said = {"Edda Brandvold (Skarv Kelp, CEO)": "We decided to lease the old quay."}
    released.commit({"inbox/2025-04-02-quay.md": meeting(said)})
    for command, shapes in PINNED["json"].items():
        report = released.json(*shlex.split(command))
        for path, keys in shapes.items():
            found = objects_at(report, [key for key in path.split(".") if key])
            assert found, f"`{command}` has nothing under {path}"
            assert [set(keys.split()) - set(one) for one in found] == [set()] * len(found), (command, path)


@pytest.mark.parametrize("key", PINNED["config"])
def test_each_setting_is_still_heeded(tmp_path, key):
    (tmp_path / ".wikifold.yml").write_text(f"version: 1\n{key}: {json.dumps(PINNED['config'][key])}\n")
    assert load_config(tmp_path, {}, {}, {}) != Config()


def test_settings_still_come_from_git_config_and_variables(tmp_path):
    git_config = {"wikifold.apibase": "http://127.0.0.1:9", "wikifold.maxnotes": "7"}
    config = load_config(tmp_path, git_config, {"WIKIFOLD_API_KEY": "made-up", "WIKIFOLD_MODEL": "a/b"}, {})
    assert (config.api_base, config.max_notes) == ("http://127.0.0.1:9", 7)
    assert (config.api_key, config.model) == ("made-up", "a/b")


def test_the_action_keeps_its_inputs_and_outputs():
    action, pinned = YAML(typ="safe").load(HERE.parents[1] / "action.yml"), PINNED["action"]
    assert {name: action["inputs"][name]["default"] for name in pinned["inputs"]} == pinned["inputs"]
    assert not any(details.get("required") for details in action["inputs"].values())
    assert set(pinned["outputs"].split()) <= set(action["outputs"])
