"""Finding the forge. Nothing here opens a connection."""

import pytest

from wikifold.errors import SetupError
from wikifold.forge import Address, find_address, forge_at
from wikifold.forge.gitea import Gitea
from wikifold.forge.github import GitHub

GH = """#!/bin/sh
[ -n "$GH_ENTERPRISE_TOKEN$GITHUB_TOKEN" ] && echo "$GH_ENTERPRISE_TOKEN$GITHUB_TOKEN" && exit
case "$4" in github.com | code.example.org | orvo.ghe.com) echo "login-for-$4" ;; *) exit 1 ;; esac
"""


@pytest.fixture
def find(tmp_path):
    (tmp_path / "gh").write_text(GH)
    (tmp_path / "gh").chmod(0o755)
    return lambda remote, **variables: find_address(remote, {"PATH": str(tmp_path)} | variables)


@pytest.mark.parametrize(
    "remote",
    [
        "https://github.com/team/wiki",
        "https://someone@GitHub.com/team/wiki.git/",
        "git@github.com:team/wiki.git",
        "ssh://git@ssh.github.com:443/team/wiki.git",
    ],
)
def test_github_is_found_from_the_remote_and_gh(find, remote):
    assert find(remote) == Address("https://api.github.com", "team/wiki", "login-for-github.com")


@pytest.mark.parametrize(
    ("host", "api"),
    [("code.example.org", "https://code.example.org/api/v3"), ("orvo.ghe.com", "https://api.orvo.ghe.com")],
)
def test_an_enterprise_host_gets_its_own_token(find, host, api):
    address = find(f"git@{host}:team/wiki.git", GITHUB_TOKEN="for-github")
    assert (address.api, address.site, address.token) == (api, f"https://{host}", f"login-for-{host}")


@pytest.mark.parametrize(
    "remote",
    ["https://github.com.example.org/team/wiki", "/srv/team/wiki.git", r"C:\team\wiki", "file:///team/wiki"],
)
def test_an_unknown_host_or_a_folder_is_no_forge_and_gets_no_token(find, remote):
    assert find(remote, GITHUB_TOKEN="a", GH_ENTERPRISE_TOKEN="b", GITHUB_REPOSITORY="team/wiki") is None


def test_without_gh_or_a_token_the_links_are_still_known(find):
    address = find("git@github.com:team/wiki.git", PATH="/nowhere")
    assert address.token == ""
    assert (
        forge_at(address).web_pages(address).compare_url("main", "fold/a")
        == "https://github.com/team/wiki/compare/main...fold/a?expand=1"
    )


def test_the_variables_of_actions_come_first(find):
    actions = {
        "GITHUB_API_URL": "https://api.github.com",
        "GITHUB_REPOSITORY": "team/app",
        "GITHUB_TOKEN": "s3",
    }
    assert find("/srv/mirror.git", **actions).repository == "team/app"
    address = find("https://github.com/team/wiki", **actions)
    assert (address.repository, address.token) == ("team/wiki", "s3")
    assert "s3" not in repr(address)


@pytest.mark.parametrize(
    ("remote", "token"),
    [
        ("https://git.example.org/code/team/wiki.git", "s3"),
        ("http://git.example.org/code/team/wiki.git", ""),
        ("https://git.example.org:8443/code/team/wiki.git", ""),
        ("https://git.example.org.example.net/code/team/wiki.git", ""),
    ],
)
def test_git_gets_the_token_only_for_the_forge_itself(find, remote, token):
    address = find(remote, GITHUB_API_URL="https://git.example.org/code/api/v1/", GITHUB_TOKEN="s3")
    assert forge_at(address) is Gitea
    assert address.git_token(remote) == token


@pytest.mark.parametrize(
    "variables",
    [
        {"GITHUB_API_URL": "git.example.org"},
        {"GITHUB_API_URL": "https://me:s3@git.example.org"},
        {"GITHUB_REPOSITORY": "../user"},
        {"GITHUB_REPOSITORY": ""},
        {"GITHUB_TOKEN": "s3\ns3"},
    ],
)
def test_a_bad_variable_is_named_but_not_shown(find, variables):
    good = {"GITHUB_API_URL": "https://git.example.org/api/v1", "GITHUB_REPOSITORY": "team/wiki"}
    with pytest.raises(SetupError, match=next(iter(variables))) as raised:
        find("/srv/wiki.git", **good | variables)
    assert "s3" not in str(raised.value)


def test_a_link_to_lines_opens_the_source_view():
    url = GitHub.web_pages(Address("https://api.github.com", "team/wiki")).file_url(
        "abc", "inbox/a (b).md", (3, 5)
    )
    assert url == "https://github.com/team/wiki/blob/abc/inbox/a%20%28b%29.md?plain=1#L3-L5"
