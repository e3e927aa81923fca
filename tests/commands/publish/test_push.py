"""`fold --push` against a bare repository, which is a remote with no forge."""

import pytest

from support.github import Reply, pull, refusal
from support.model import lines, serve_model
from support.remote import KNOWN, note
from support.wiki import person

FIRST, SECOND = "inbox/2031-03-04-sync.md", "inbox/2031-03-11-sync.md"
NEWCOMER = "people/tomas-reyl.md"


def hook(repository, name, script):
    path = repository / "hooks" / name
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


def protect(bare, code="GH006: Protected branch update failed"):
    hook(bare, "pre-receive", f"grep -q refs/heads/main || exit 0; echo 'error: {code}' >&2; exit 1")


def overtake(runner, rival):
    """Has `rival` push just before the runner's first push gets there."""
    hook(
        runner.root / ".git", "pre-push", f'rm "$0"; unset GIT_DIR; git -C "{rival.root}" push -q origin main'
    )


def scripted_line(request):
    text = "The importer release is ready for testing on the staging cluster."
    return lines((request.number_of("release is ready"), "person", "Mara Quill", text))


def test_a_first_push_publishes_the_fold_and_the_review_branch(team):
    team.laptop.commit({FIRST: note("Tomas Reyl")})
    report = team.action(team.laptop)
    (review,) = report["reviews"]
    assert team.branches("main") == {"main": report["commit"]}
    assert list(team.branches()) == [review["branch"]]
    assert review["url"] is None


def test_a_shallow_checkout_dates_a_note_by_its_own_commit_and_a_rerun_changes_nothing(team, monkeypatch):
    monkeypatch.setenv("GIT_AUTHOR_DATE", "2030-01-02T10:00:00Z")
    team.push({"inbox/sync.md": note("Tomas Reyl")})
    monkeypatch.delenv("GIT_AUTHOR_DATE")
    team.push({"README.md": "Our wiki\n"})
    assert team.action()["notes"][0]["date"] == "2030-01-02"
    before = team.branches("*")
    assert team.action()["commit"] is None
    assert team.branches("*") == before


def test_a_review_branch_is_not_pushed_again_just_because_the_base_moved(team):
    team.push({FIRST: note("Tomas Reyl")})
    team.action()
    before = team.branches()
    team.push({SECOND: note("Tomas Reyl", topic="exporter")})
    assert len(team.action()["reviews"]) == 1
    assert team.branches() == before


def test_an_event_that_a_local_hook_queued_gets_its_branch(team):
    team.laptop.fold({FIRST: note("Tomas Reyl")})
    team.push()
    report = team.action()
    assert report["notes"] == []
    assert list(team.branches()) == [report["reviews"][0]["branch"]]


def test_a_lost_race_is_planned_again_with_no_second_model_call(team):
    team.push({FIRST: note()})
    runner = team.checkout()
    team.laptop.commit({KNOWN: person("Mara Quill", lines="Met her at the spring fair.\n")})
    team.laptop.add_theme("importers", "Importers")  # The prompt would now be another.
    overtake(runner, team.laptop)
    with serve_model(scripted_line) as model:
        report = team.action(runner, env=model.env)
    assert len(model.requests) == report["notes"][0]["usage"]["calls"] == 1
    assert len(team.pull().lines(KNOWN)) == 1
    assert "spring fair" in team.laptop.read(KNOWN)
    assert team.laptop.git("log", "--merges") == ""


def test_unpushed_commits_and_uncommitted_work_survive_a_remote_that_moved(team):
    team.push()
    other = team.clone()
    other.fold({SECOND: note("Tomas Reyl", topic="exporter")})
    other.write({KNOWN: other.read(KNOWN).replace("# Verified facts\n", "# Verified facts\nLikes tea.\n")})
    mine = other.git("rev-parse", "HEAD~")
    team.push({FIRST: note("Tomas Reyl")})
    asked_first = team.action()["reviews"]
    team.pull().commit({"README.md": "Our wiki\n"})
    overtake(other, team.laptop)
    team.action(other)
    assert len(other.git("rev-list", "--merges", "HEAD").split()) == 1
    assert len(team.pull().lines(KNOWN)) == 2
    assert mine in team.laptop.git("rev-list", "HEAD")
    assert "Likes tea." in other.read(KNOWN)
    assert "Likes tea." not in team.laptop.read(KNOWN)
    assert list(team.branches()) == [asked_first[0]["branch"]]


def test_a_real_conflict_is_left_to_its_author(team):
    team.push({"README.md": "One\n"})
    other = team.clone()
    other.commit({"README.md": "Two\n"})
    mine = other.head()
    team.push({"README.md": "Three\n"})
    assert "README.md: changed on both sides" in team.action(other, expect=1)["errors"][0]
    assert other.head() == mine


def test_three_clones_at_once_fold_each_note_once(team):
    team.push({FIRST: note("Tomas Reyl")})
    clones = [team.clone() for _ in range(3)]
    for number, clone in enumerate(clones, 1):
        clone.commit({f"inbox/2031-04-0{number}-sync.md": note("Tomas Reyl", topic=f"batch-{number}")})
    team.race(*clones)
    team.action()
    assert len(team.pull().lines(KNOWN)) == 4
    assert len(team.branches()) == 1


def test_a_force_push_is_followed_and_what_it_removed_never_comes_back(team):
    team.push()
    clean = team.laptop.head()
    team.push({FIRST: note("Tomas Reyl")})
    team.action()
    stale = team.checkout()
    team.laptop.git("reset", "-q", "--hard", clean)
    team.laptop.commit({SECOND: note(topic="exporter")})
    team.laptop.git("push", "-q", "--force", "origin", "main")
    assert "rewritten" in team.action(stale)["warnings"][0]
    assert team.pull().git("log", "--", FIRST) == ""
    assert len(team.laptop.lines(KNOWN)) == 1
    assert team.branches() == {}


def test_own_commits_on_a_rewritten_history_are_neither_pushed_nor_dropped(team):
    team.push({"secret.md": "Oops\n"})
    other = team.clone()
    other.commit({FIRST: note()})
    mine = other.head()
    team.laptop.git("push", "-q", "--force", "origin", "main~:main")
    for _ in range(2):  # The second time, only the reflog remembers.
        assert "git rebase --onto" in team.action(other, expect=1)["errors"][0]
    assert other.head() == mine
    assert team.branches("main") == {"main": team.laptop.git("rev-parse", "main~")}


def test_settings_that_arrive_with_the_fetch_apply_to_the_fold(team):
    team.push({FIRST: note(topic="bluefin")})
    stale = team.checkout()
    team.push({".wikifold.yml": "confidential_terms: [bluefin]\n"})
    team.action(stale)
    assert "bluefin" not in team.pull().read(KNOWN)


@pytest.mark.parametrize("options", [(), ("--amend",)])
def test_a_reviewers_commit_is_never_overwritten(team, options):
    team.push({FIRST: note("Tomas Reyl", "Ines Varga")})
    branch = team.action()["reviews"][0]["branch"]
    reviewer = team.clone("--branch", branch)
    reviewer.write({NEWCOMER: reviewer.read(NEWCOMER) + "Prefers mornings.\n"})
    reviewer.git("commit", "-qa", "--no-edit", *(options or ("-m", "Add a detail")))
    reviewer.git("push", "-q", "--force")
    assert team.action()["warnings"] == []
    team.push({"people/ines-varga.md": person("Ines Varga")})
    assert "holds someone's commit" in team.action()["warnings"][0]
    assert team.branches() == {branch: reviewer.head()}


def test_a_reviewer_who_pushes_during_the_run_keeps_the_branch(team):
    team.push({FIRST: note("Tomas Reyl", "Ines Varga")})
    branch = team.action()["reviews"][0]["branch"]
    reviewer = team.clone("--branch", branch)
    reviewer.commit({NEWCOMER: person("Tomas Reyl")})
    team.push({"people/ines-varga.md": person("Ines Varga")})
    runner = team.checkout()
    hook(runner.root / ".git", "pre-push", f'unset GIT_DIR; git -C "{reviewer.root}" push -q')
    team.action(runner)
    assert team.branches() == {branch: reviewer.head()}


def test_a_draft_is_rebuilt_when_its_page_was_made_by_hand(team):
    team.push({FIRST: note("Tomas Reyl", "Ines Varga")})
    branch = team.action()["reviews"][0]["branch"]
    team.push({"people/ines-varga.md": person("Ines Varga")})
    team.action()
    added = team.clone().git("diff", "--name-only", f"main...origin/{branch}", "--", "people")
    assert added == NEWCOMER


def test_a_page_that_another_remote_branch_drafts_is_not_drafted_twice(team):
    team.push({FIRST: note("Tomas Reyl")})
    other = team.clone()
    other.commit({NEWCOMER: person("Tomas Reyl")})
    other.git("push", "-q", "origin", "HEAD:refs/heads/fold/by-hand")
    assert "waits for fold/by-hand" in team.action()["warnings"][0]
    assert list(team.branches()) == ["fold/by-hand"]


@pytest.mark.parametrize("answer", ["approve", "reject"])
def test_a_review_that_was_answered_locally_loses_its_remote_branch(team, answer):
    team.push({FIRST: note("Tomas Reyl")})
    review = team.action()["reviews"][0]
    team.pull().run("review", answer, review["id"])
    team.push()
    team.action()
    assert team.branches() == {}


@pytest.mark.parametrize(
    "code", ["GH006: Protected branch update failed", "GH013: Repository rule violations"]
)
def test_on_a_protected_branch_later_runs_build_on_the_rolling_branch(team, bare, code):
    team.push({FIRST: note()})
    with serve_model(scripted_line) as model:
        protect(bare, code)
        team.action(env=model.env)
        (bare / "hooks/pre-receive").unlink()
        team.push({"README.md": "Our wiki\n"})
        protect(bare, code)
        report = team.action(env=model.env)
    assert len(model.requests) == 1
    assert "main is protected" in report["warnings"][0]
    assert len(team.clone("--branch", "fold/into-main").lines(KNOWN)) == 1
    assert team.pull().lines(KNOWN) == []


@pytest.mark.parametrize("words", ["GH013: Push cannot contain secrets", "The disk is full"])
def test_any_other_refusal_is_an_error_and_tries_no_other_branch(team, bare, words):
    team.push({FIRST: note("Tomas Reyl")})
    protect(bare, words)
    assert words in team.action(expect=1)["errors"][0]
    assert team.branches() == {}


def test_offline_the_note_is_still_folded_here(team, bare):
    team.laptop.commit({FIRST: note()})
    bare.rename(bare.with_name("gone"))
    assert "cannot fetch from origin" in team.action(team.laptop, expect=1)["errors"][0]
    assert len(team.laptop.lines(KNOWN)) == 1


def test_a_committed_setting_cannot_name_a_url_to_push_to(team, bare):
    team.laptop.commit({".wikifold.yml": f"remote: {bare}\n"})
    assert "remote" in team.laptop.run("fold", "--push", expect=2).output
    assert team.branches("*") == {}


def test_when_actions_may_not_open_pull_requests_the_setting_and_a_link_are_given(team, github):
    team.push({FIRST: note("Tomas Reyl"), SECOND: note("Ines Varga", topic="exporter")})
    github.replies["POST"] = [
        refusal(403, "GitHub Actions is not permitted to create or approve pull requests.")
    ]
    report = team.action(expect=1, env=github.environment)
    assert "Settings > Actions > General" in report["errors"][0]
    links = sorted(warning.split()[-1] for warning in report["warnings"])
    assert links == [
        f"{github.url}/team/wiki/compare/main...{name}?expand=1" for name in sorted(team.branches())
    ]
    assert len(links) == len(team.pull().lines(KNOWN)) == 2


def test_after_a_rate_limit_the_next_run_opens_the_pull_request(team, github):
    team.push({FIRST: note("Tomas Reyl"), ".wikifold.yml": "labels: []\nreviewers: [stranger]\n"})
    github.replies["GET"] = [refusal(429, "Too many requests", retry_after="3000")]
    assert "rate limit" in team.action(expect=1, env=github.environment)["errors"][0]
    assert len(team.pull().lines(KNOWN)) == 1
    no_collaborator = refusal(422, "Reviews may only be requested from collaborators.")
    github.replies["POST"] = [Reply(201, pull(5)), no_collaborator]
    report = team.action(env=github.environment)
    assert report["notes"] == []
    assert report["reviews"][0]["url"].endswith("/pull/5")
    assert "reviewers in the config could not be set" in report["warnings"][0]


def test_a_pull_request_that_github_closed_over_a_new_history_is_not_a_no(team, github):
    team.push({FIRST: note("Tomas Reyl"), ".wikifold.yml": "labels: []\n"})
    branch = team.action()["reviews"][0]["branch"]
    fresh = team.pull().git("commit-tree", "-m", "Start again", "HEAD^{tree}")
    team.laptop.git("push", "-q", "--force", "origin", f"{fresh}:main")
    github.replies["GET"] = [Reply(200, []), Reply(200, [pull(1, branch, state="closed")])]
    report = team.action(env=github.environment)
    assert report["settled"] == []
    assert [request.method for request in github.requests if request.body] == ["PATCH", "POST"]
    assert team.clone().git("rev-parse", f"origin/{branch}~") == fresh
