"""Which forge a repository is on, and which token belongs to it."""

import os
import re
import subprocess
from collections.abc import Mapping
from dataclasses import field
from urllib.parse import urlsplit

from wikifold.errors import SetupError
from wikifold.frozen import frozen

_REPOSITORY = re.compile(r"(?!\.+/)[\w.-]+/(?!\.+$)[\w.-]+", re.ASCII)
_SCP_STYLE = re.compile(r"(?:[^@/]+@)?(?P<host>[^:/\\]{2,}):(?!//)(?P<path>.+)")
_TOKEN_VARIABLES = ("GITHUB_TOKEN", "GH_TOKEN")
_ENTERPRISE_TOKEN_VARIABLES = ("GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN")


@frozen
class Address:
    api: str
    repository: str
    token: str = field(default="", repr=False)
    token_from_environment: bool = False

    @property
    def site(self) -> str:
        """The root of the web pages and of Git over HTTP."""
        root, found = re.subn(r"/api/v\d+$", "", self.api)
        return root if found else root.replace("://api.", "://", 1)

    @property
    def page(self) -> str:
        return f"{self.site}/{self.repository}"

    def git_token(self, remote_url: str) -> str:
        """The token, if Git may send it to this URL. Someone who uses `gh` has Git set up already."""
        return self.token if self.token_from_environment and remote_url.startswith(f"{self.site}/") else ""


def find_address(remote_url: str, environ: Mapping[str, str] = os.environ) -> Address | None:
    """From the variables that Actions sets, else from the remote. None for a remote with no forge."""
    host, repository = _split_remote(remote_url)
    if api := environ.get("GITHUB_API_URL", "").strip().rstrip("/"):
        return _named_address(api, host, repository, environ)
    if not repository:
        return None
    if host == "github.com":
        return _with_token("https://api.github.com", repository, _environment_token(environ), environ)
    # GITHUB_TOKEN was not issued by this host. Only a `gh` login shows that the host is a GitHub at all.
    api = f"https://api.{host}" if host.endswith(".ghe.com") else f"https://{host}/api/v3"
    address = _with_token(api, repository, "", environ)
    return address if address.token else None


def _named_address(api: str, host: str, remote_repository: str, environ: Mapping[str, str]) -> Address:
    if not re.fullmatch(r"https?://[^\s/@?#]+(/[^\s?#]*)?", api):
        raise SetupError(
            "GITHUB_API_URL is not a plain web address",
            "set it to the API root, such as https://git.example.org/api/v1",
        )
    # A workflow may check out a wiki that is not the repository it runs in.
    on_this_forge = host == urlsplit(Address(api, "").site).hostname
    named = environ.get("GITHUB_REPOSITORY", "").strip()
    repository = (remote_repository if on_this_forge else "") or named or remote_repository
    if not _REPOSITORY.fullmatch(repository):
        raise SetupError("the repository on the forge is not known", "set GITHUB_REPOSITORY to owner/name")
    return _with_token(api, repository, _environment_token(environ), environ)


def _with_token(api: str, repository: str, token: str, environ: Mapping[str, str]) -> Address:
    address = Address(api, repository, token, token_from_environment=bool(token))
    is_github = api.startswith("https://api.") or (api.startswith("https://") and api.endswith("/api/v3"))
    if token or not is_github:
        return address
    return Address(api, repository, _gh_token(urlsplit(address.site).netloc, environ))


def _environment_token(environ: Mapping[str, str]) -> str:
    for name in _TOKEN_VARIABLES:
        if token := environ.get(name, "").strip():
            if not re.fullmatch(r"[!-~]+", token):
                raise SetupError(f"{name} holds a character that no token has", "copy the token again")
            return token
    return ""


def _gh_token(host: str, environ: Mapping[str, str]) -> str:
    # gh answers with these variables for whichever host it is asked about.
    hidden = _TOKEN_VARIABLES + (() if environ.get("GH_HOST") == host else _ENTERPRISE_TOKEN_VARIABLES)
    try:
        answer = subprocess.run(
            ["gh", "auth", "token", "--hostname", host],
            env={name: value for name, value in environ.items() if name not in hidden},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=20,
        )
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return answer.stdout.strip() if answer.returncode == 0 else ""


def _split_remote(url: str) -> tuple[str, str]:
    """The host and the `owner/name` of a remote; both empty for a folder."""
    if scp := _SCP_STYLE.fullmatch(url):
        host, path = scp["host"].lower(), scp["path"]
    else:
        parts = urlsplit(url)
        host, path = parts.hostname or "", parts.path
    repository = "/".join(path.strip("/").removesuffix(".git").split("/")[-2:])
    if not host or not _REPOSITORY.fullmatch(repository):
        return "", ""
    return "github.com" if host in ("ssh.github.com", "www.github.com") else host, repository
