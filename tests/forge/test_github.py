"""GitHub's own answers, errors and limits, which Gitea cannot give."""

import pytest

from support.github import DESCRIPTIONS, TOKEN, Reply, Request, description, pull, refusal, scripted_github
from wikifold.forge import Forge, ForgeError, NotPermitted, find_address
from wikifold.forge.github import GitHub
from wikifold.forge.http import Api, Clock

NOW = 1_000_000


@pytest.fixture
def waits():
    return []


@pytest.fixture
def client(github, waits):
    address = find_address("", github.environment)
    forge = GitHub(
        address, Api(address, "repos/team/wiki", clock=Clock(lambda: NOW + sum(waits), waits.append))
    )
    yield forge
    forge.disconnect()


def create(client):
    return client.create("fold/a", "main", "A title", "A body")


@pytest.mark.parametrize("name", DESCRIPTIONS)
def test_every_request_is_in_githubs_description(client, github, name):
    calls = {
        "open_pulls": (),
        "closed_pulls": (["fold/a"],),
        "lately_closed": (),
        "create": ("fold/a", "main", "A title", "A body"),
        "edit": (1, "A title", "A body"),
        "close": (1, "A body"),
        "add_labels": (1, ["wikifold"]),
        "request_review": (1, ["@noor", "team/editors"]),
    }
    assert set(calls) == {method for method in vars(Forge) if method[0] != "_"} - {
        "connect",
        "disconnect",
        "web_pages",
    }
    for method, arguments in calls.items():
        getattr(client, method)(*arguments)
    assert len(github.requests) == len(calls)
    for request in github.requests:
        description(name).check(request)
        assert request.headers["x-github-api-version"] == "2022-11-28"
        assert request.headers["authorization"] == f"Bearer {TOKEN}"
    assert github.requests[-1].body == {"reviewers": ["noor"], "team_reviewers": ["editors"]}


@pytest.mark.parametrize(
    ("method", "query", "body"),
    [("GET", {"limit": "50"}, None), ("POST", {}, {"head": "a", "base": "b", "titel": "c"})],
)
def test_the_description_catches_a_wrong_request(method, query, body):
    api = description(DESCRIPTIONS[0])
    with pytest.raises((AssertionError, KeyError)):
        api.check(Request(method, "/repos/team/wiki/pulls", query, body, {}))


@pytest.mark.parametrize("name", DESCRIPTIONS)
def test_githubs_example_answers_are_read(client, github, name):
    github.replies["GET"] = [description(name).example("GET", "/repos/a/b/pulls", 200)]
    github.replies["POST"] = [description(name).example("POST", "/repos/a/b/pulls", 201)]
    for found in (client.open_pulls()[0], create(client)):
        assert (found.branch, found.base, found.state) == ("new-topic", "master", "merged")
        assert found.url.endswith(f"/pull/{found.number}")
        assert len(found.merge_commit) == len(found.head) == 40


def test_later_pages_come_from_the_same_host_whatever_the_link_says(client, github):
    with scripted_github() as other:
        link = {"Link": f'<{other.url}/repos/team/wiki/pulls?page=2>; rel="next"'}
        first = [pull(number) for number in range(1, 101)]
        github.replies["GET"] = [Reply(200, first, link), Reply(200, [pull(100), pull(101)])]
        assert [found.number for found in client.open_pulls()] == list(range(1, 102))
        assert other.requests == []
    assert [request.query["page"] for request in github.requests] == ["1", "2"]


def test_a_fork_cannot_decline_a_review_by_copying_its_branch_name(client, github):
    deleted_fork = pull(2, state="closed")
    deleted_fork["head"]["repo"] = None
    ours = pull(3, state="closed", merged_at="2031-01-01T00:00:00Z")
    github.replies["GET"] = [Reply(200, [pull(1, fork=True, state="closed"), deleted_fork, ours])]
    assert [(found.number, found.state) for found in client.closed_pulls(["fold/a"])] == [(3, "merged")]
    assert github.requests[0].query["head"] == "team:fold/a"


@pytest.mark.parametrize(
    ("limit", "wait"),
    [
        (refusal(403, "Slow down", retry_after="7", x_ratelimit_remaining="0", x_ratelimit_reset="9"), 7),
        (
            refusal(
                403, "API rate limit exceeded", x_ratelimit_remaining="0", x_ratelimit_reset=f"{NOW + 30}"
            ),
            31,
        ),
        (refusal(403, "You have exceeded a secondary rate limit", x_ratelimit_reset=f"{NOW + 3000}"), 60),
        (refusal(429, "Too many requests"), 60),
        (refusal(422, "Validation Failed", "was submitted too quickly"), 60),
        (Reply(502, b"<html>Bad gateway</html>"), 1),
        (Reply(0), 1),
    ],
)
def test_a_limit_or_an_outage_is_waited_out(client, github, waits, limit, wait):
    github.replies["POST"] = [limit]
    assert create(client).branch == "fold/a"
    assert waits == [wait]


def test_a_long_limit_is_left_to_a_later_run(client, github, waits):
    spent = refusal(
        403, "API rate limit exceeded", x_ratelimit_remaining="0", x_ratelimit_reset=f"{NOW + 3000}"
    )
    github.replies["GET"] = [spent]
    with pytest.raises(ForgeError, match=r"rate limit is used up for about 50 min.*again later"):
        client.open_pulls()
    assert waits == []


def test_an_outage_is_given_up_on(client, github, waits):
    github.replies["GET"] = [Reply(503, b"")] * 9
    with pytest.raises(ForgeError, match="503"):
        client.open_pulls()
    assert waits == [1, 2, 4, 8]


def test_writes_are_a_second_apart_and_reads_are_not_held_up(client, waits):
    create(client)
    client.open_pulls()
    assert waits == []
    client.edit(1, "A title", "A body")
    assert waits == [1]


@pytest.mark.parametrize(
    "detail", ["A pull request already exists for team:fold/a.", "No commits between main and fold/a"]
)
def test_a_pull_request_that_is_not_needed_is_no_error(client, github, detail):
    github.replies["POST"] = [refusal(422, "Validation Failed", detail)]
    assert create(client) is None


def test_a_new_pull_request_that_github_cannot_find_yet_is_asked_for_again(client, github):
    github.replies["POST"] = [refusal(422, "Validation Failed", "Could not resolve to a node with the id")]
    client.add_labels(1, ["wikifold"])
    assert len(github.requests) == 2


@pytest.mark.parametrize(
    ("reply", "kind", "words"),
    [
        (
            refusal(403, "GitHub Actions is not permitted to create or approve pull requests."),
            NotPermitted,
            "Settings > Actions > General",
        ),
        (refusal(403, "Resource not accessible by integration"), NotPermitted, "pull-requests: write"),
        (refusal(401, f"Bad credentials: {TOKEN}"), ForgeError, "wrong or has expired"),
        (refusal(404, "Not Found"), ForgeError, "repository's name"),
        (Reply(200, b"<html>Sign in</html>"), ForgeError, "GITHUB_API_URL"),
        (Reply(201, {"hello": "there"}), ForgeError, "GITHUB_API_URL"),
    ],
)
def test_a_refusal_names_its_fix_and_never_the_token(client, github, reply, kind, words):
    github.replies["POST"] = [reply]
    with pytest.raises(kind, match=words) as raised:
        create(client)
    assert TOKEN not in str(raised.value)
    assert len(github.requests) == 1


def test_a_renamed_repository_is_followed_but_another_host_is_not(client, github):
    github.replies["POST"] = [Reply(307, {}, {"Location": f"{github.url}/api/v3/repos/team/notes/pulls"})]
    assert create(client).branch == "fold/a"
    with scripted_github() as other:
        github.replies["POST"] = [Reply(307, {}, {"Location": f"{other.url}/repos/team/wiki/pulls"})]
        with pytest.raises(ForgeError, match="redirects elsewhere"):
            create(client)
        assert other.requests == []
