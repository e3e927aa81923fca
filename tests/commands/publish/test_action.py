"""The Action's outputs, annotations and summary. `under_act.py` runs the Action itself."""

import json
import re
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from support.gitea import TOOLS
from support.remote import note

BROKEN = "---\ntitle: [unclosed\n---\nText.\n"


@pytest.fixture
def report(wiki, tmp_path):
    """Runs `wikifold action` on some results. Gives the workflow commands, the outputs and the summary."""

    def run(**results):
        for name, text in results.items():
            (tmp_path / name.replace("_", ".")).write_text(text)
        files = {"GITHUB_OUTPUT": tmp_path / "outputs", "GITHUB_STEP_SUMMARY": tmp_path / "summary"}
        printed = wiki.run(
            "action", str(tmp_path), env={name: str(path) for name, path in files.items()}
        ).output
        outputs, summary = (path.read_text("utf-8") for path in files.values())
        commands = [row for row in printed.splitlines() if row.lstrip().startswith("::") or "##[" in row]
        return commands, dict(row.split("=", 1) for row in outputs.splitlines()), summary

    return run


def test_a_failed_note_is_annotated_and_the_rest_is_summarised(wiki, report):
    folded = wiki.fold(
        {"inbox/2031-03-04.md": note("Tomas Reyl"), "inbox/a,b ##[error]1%.md": BROKEN}, expect=1
    )
    folded["reviews"][0]["url"] = "https://github.example/team/wiki/pull/1"
    (annotation,), outputs, summary = report(fold_json=json.dumps(folded))
    assert re.match(r"::error title=wikifold,file=inbox/a%2Cb ## \[error]1%25.md,line=\d::inbox/", annotation)
    assert outputs == {
        "commit": wiki.head(),
        "folded": "1",
        "failed": "1",
        "remaining": "0",
        "pull-requests": '["https://github.example/team/wiki/pull/1"]',
    }
    assert "- [Weekly sync](https://github.example/team/wiki/pull/1)" in summary
    assert "| people/tomas-reyl.md | " in summary


def test_check_mode_reports_each_problem_once_and_within_the_runners_limit(wiki, report):
    wiki.commit({f"inbox/broken-{number}.md": BROKEN for number in range(12)})
    wiki.git("checkout", "-q", "--detach")
    commands, outputs, summary = report(
        check_json=wiki.run("check", "--json", expect=1).stdout,
        fold_json=wiki.run("fold", "--dry-run", "--json", expect=1).stdout,
    )
    assert sum(command.startswith("::error") for command in commands) == 10
    assert (outputs["failed"], summary.count("- inbox/broken-")) == ("12", 12)
    assert "Nothing was written" in summary


def test_a_wiki_in_a_subfolder_is_annotated_once_and_from_the_top(wiki, report):
    index = wiki.read("themes/_index.md")
    wiki.commit({".wikifold.yml": "wiki: kb\n", "kb/themes/_index.md": index, "kb/inbox/broken.md": BROKEN})
    commands, _, _ = report(
        check_json=wiki.run("check", "--json", expect=1).stdout,
        fold_json=wiki.run("fold", "--dry-run", "--json", expect=1).stdout,
    )
    assert re.findall(r"file=([^,]+)", " ".join(commands)) == ["kb/inbox/broken.md"]


def test_a_set_up_error_becomes_the_annotation(report):
    commands, outputs, summary = report(fold_json="", log="Working\nwikifold: the theme index is missing\n")
    assert commands == ["::error title=wikifold::wikifold: the theme index is missing"]
    assert outputs["folded"] == "0"
    assert "could not run" in summary


def test_a_huge_summary_is_cut_before_github_would_drop_it(wiki, report):
    folded = wiki.fold({"inbox/2031-03-04.md": note("Tomas Reyl")})
    folded["notes"][0]["lines"][0]["text"] = "語" * 1000
    folded["notes"] *= 400
    summary = report(fold_json=json.dumps(folded))[2]
    assert len(summary.encode()) < 2**20
    assert summary.endswith("too long to show here.\n")


def test_the_actions_pins_cover_the_projects_dependencies():
    project = tomllib.loads((TOOLS.parent / "pyproject.toml").read_text("utf-8"))
    text = (TOOLS.parent / "action-requirements.txt").read_text("utf-8")
    pins = dict(re.findall(r"^([\w.-]+)==(\S+).* \\\n +--hash=", text, re.MULTILINE))
    needed = (
        *project["project"]["dependencies"],
        *project["project"]["optional-dependencies"]["documents"],
        *project["build-system"]["requires"],
    )
    for requirement in map(Requirement, needed):
        pin = pins.get(canonicalize_name(requirement.name))
        assert pin and pin in requirement.specifier, f"{requirement} is not pinned; run .ci/pin-action"
    assert "://" not in text
