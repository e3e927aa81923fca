"""The installed hooks, driven by real git commands."""

import re
import shutil
import sys

import pytest

from support.wiki import THEME_INDEX, Wiki, note_path, update

MIRA = "people/mira-okafor.md"
NOTE = note_path(2)
DISCOVERY = """---
source_type: meeting_note
date: 2026-04-20
title: Orvo Robotics Inc discovery meeting
status: pending
participants:
  - Mira Okafor (Orvo Robotics Inc CEO)
  - Tomas Lind (Orvo Robotics Inc CTO)
context: discovery
---

# Orvo Robotics Inc discovery meeting

Participants: Orvo Robotics' Mira Okafor (CEO) and Tomas Lind (CTO).
Topic: Orvo Robotics is building a hosted service in the fleet safety space.
The fleet grew from 40 to 160 robots in one year, but collision reporting is weak.
The note-taker remarked, "fleet safety is a subject that we follow."
"""


@pytest.fixture
def hooked(team):
    team.run("hook", "install")
    return team


def test_a_discovery_meeting_folds_in_a_wiki_laid_out_by_hand(wiki):
    theme = "---\nname: fleet-safety\nstatus: active\n---\n\n"
    theme += "# Overview\nSafety and collision reporting of robot fleets.\n\n"
    theme += "# Observation log (raw)\n- 2026-03-15: [Earlier] Sensors drift (source: inbox/earlier.md)\n"
    wiki.commit(
        {
            "themes/_index.md": THEME_INDEX
            + "| fleet-safety | Robot fleet safety / collision reporting | active |\n",
            "themes/fleet-safety.md": theme,
        }
    )
    wiki.run("hook", "install")
    start, path = wiki.head(), "inbox/2026-04-20-orvo.md"

    wiki.commit({path: DISCOVERY})

    assert (wiki.git("rev-list", "--count", f"{start}..HEAD"), wiki.dirty()) == ("2", "")
    added = wiki.read("themes/fleet-safety.md").removeprefix(theme)
    assert re.fullmatch(
        rf"- 2026-04-20: \[Orvo Robotics Inc discovery meeting\] .+ \(source: {path}\)\n", added
    )
    [review] = wiki.json("review", "list")
    assert sorted(review["pages"]) == ["entities/orvo-robotics-inc.md", MIRA, "people/tomas-lind.md"]
    event = wiki.read(f"events/queue/{review['id']}.md")
    for row in (
        "scope: personal",
        "type: knowledge-fold-request",
        "priority: normal",
        f"payload_ref: {path}",
        "chain_depth: 0",
    ):
        assert f"\n{row}\n" in event
    log = wiki.read("log.md")
    assert f"## [2026-04-20] ingest | Orvo Robotics Inc discovery meeting\n\n- source: {path}\n" in log
    assert "- Immediate Fold applied: 1\n" in log
    stamped = re.sub(r"processed_(at|by): .*\n", "", wiki.read(path))
    assert stamped == DISCOVERY.replace("status: pending", "status: processed")


def test_init_install_commit_approve_and_a_second_note(tmp_path):
    wiki = Wiki(tmp_path)
    wiki.run("init", "--theme", "Billing: importers")
    wiki.run("hook", "install")
    wiki.write({NOTE: update(1, "Mira Okafor")})
    wiki.git("add", NOTE)
    wiki.git("commit", "-m", "First note")

    wiki.git("merge", "--no-ff", "--no-edit", f"fold/{wiki.reviews()[0]}")
    assert wiki.reviews() == []
    wiki.write({note_path(9): update(2, "Mira Okafor")})
    wiki.git("add", "inbox")
    wiki.git("commit", "-am", "Second note")

    assert (len(wiki.lines(MIRA)), wiki.dirty()) == (2, "")
    assert wiki.json("check")["findings"] == []


def test_other_commits_start_no_python(hooked):
    script = hooked.root / ".git/hooks/wikifold.sh"
    hooked.write({".git/python": "#!/bin/sh\ntouch .git/started\n"})
    (hooked.root / ".git/python").chmod(0o755)
    script.write_text(script.read_text().replace(sys.executable, ".git/python"))

    hooked.commit({"src/main.c": "int x;\n"})
    assert not hooked.exists(".git/started")
    hooked.commit({"inbox/日本語.md": "text\n"})
    assert hooked.exists(".git/started")


def test_earlier_hooks_keep_running_under_their_own_name_and_come_back(team):
    earlier = '#!/bin/sh\nbasename "$0" >> .git/ran\ntest ! -e forbidden\n'
    team.write({".git/hooks/pre-commit": earlier})
    (team.root / ".git/hooks/pre-commit").chmod(0o755)
    team.run("hook", "install")
    team.run("hook", "install")

    team.commit({"a.txt": "a"})
    assert team.read(".git/ran") == "pre-commit\n"
    with pytest.raises(AssertionError):
        team.commit({"forbidden": ""})

    team.run("hook", "uninstall")
    assert team.read(".git/hooks/pre-commit") == earlier
    assert not team.exists(".git/hooks/post-commit")
    assert "wikifold" not in team.read(".git/config") + team.read(".git/info/attributes")


@pytest.mark.parametrize(
    "text", ["---\ntitle: [open\n---\nText\n", "Notes\n\nUse ghp_" + "a1B2" * 9 + " for now.\n"]
)
def test_pre_commit_refuses_broken_front_matter_and_keys(hooked, text):
    hooked.write({NOTE: text})
    hooked.git("add", NOTE)
    hooked.write({NOTE: "Mended, but not staged.\n"})

    refused = hooked.spawn("git", "commit", "-m", "note")

    assert refused.returncode == 1
    assert re.search(rf"{NOTE}:\d: .+; .+", refused.stderr)
    assert "a1B2" not in refused.stderr


def test_hooks_stand_aside_while_git_replays_and_on_a_detached_head(team):
    team.git("switch", "-c", "side")
    team.commit({NOTE: update(1, "Mira Okafor")})
    team.git("switch", "main")
    team.commit({"other.txt": "x"})
    team.run("hook", "install")

    team.git("cherry-pick", "side")
    assert team.lines(MIRA) == []
    team.git("reset", "--hard", "HEAD^")
    team.git("rebase", "main", "side")
    assert team.lines(MIRA) == []
    team.git("switch", "--detach")
    team.commit({note_path(3): update(2, "Mira Okafor")})
    assert team.lines(MIRA) == []
    assert "no branch is checked out" in team.run("fold", expect=2).stderr


@pytest.mark.parametrize("config", ["fold_in: ci\n", "branch: trunk\n"])
def test_settings_keep_the_hooks_from_folding(hooked, config):
    hooked.commit({".wikifold.yml": config, NOTE: update(1, "Mira Okafor")})
    assert hooked.json("status")["pending"] == [NOTE]


def test_a_linked_worktree_folds_on_its_own_branch_with_a_short_path(hooked, tmp_path):
    hooked.git("worktree", "add", "-b", "side", str(tmp_path / "side"))
    side = Wiki(tmp_path / "side")
    side.write({NOTE: update(1, "Mira Okafor")})
    side.git("add", ".")

    side.spawn(shutil.which("git"), "commit", "-m", "note", env={"PATH": "/usr/bin:/bin"})

    assert (len(side.lines(MIRA)), side.dirty(), hooked.lines(MIRA)) == (1, "", [])


def test_an_amended_fold_is_noticed(hooked):
    hooked.commit({NOTE: update(1, "Mira Okafor")})
    hooked.write({NOTE: hooked.read(NOTE).replace("3 pilot", "8 pilot")})

    amended = hooked.spawn("git", "commit", "-a", "--amend", "--no-edit")

    assert f"wikifold fold {NOTE}" in amended.stderr
    assert hooked.json("status")["edited"] == [NOTE]
    assert len(hooked.lines(MIRA)) == 1


@pytest.mark.parametrize("action", ["install", "uninstall"])
def test_a_copy_that_the_pre_commit_framework_renamed_is_taken_out(hooked, action):
    hook = hooked.root / ".git/hooks/pre-commit"
    legacy = hook.rename(hook.with_suffix(".legacy"))
    hook.write_text("#!/bin/bash\n[ ! -e .git/hooks/pre-commit.legacy ]\n")
    hook.chmod(0o755)

    hooked.run("hook", action)

    hooked.commit({"a.txt": "a"})
    assert not legacy.exists()


def test_hooks_that_land_in_the_working_tree_are_pointed_out(wiki):
    assert "working tree" not in wiki.run("hook", "install").stdout
    wiki.git("config", "core.hooksPath", ".githooks")
    assert "working tree" in wiki.run("hook", "install").stdout
