"""Which repository and commit the workflow runs wikifold from."""

import json
import re
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from wikifold.errors import SetupError, WikifoldError
from wikifold.git.repository import Repository

_REPOSITORY = r"[\w.-]+/[\w.-]+"


def checked_ref(written: str) -> str:
    if not re.fullmatch(rf"{_REPOSITORY}(/[\w.-]+)*@[\w./-]+", written, re.ASCII):
        fix = "write it as OWNER/wikifold@COMMIT"
        raise SetupError("it names no repository and commit", fix, path="--action-ref")
    return written


def installed_ref() -> str:
    """Empty unless wikifold was installed from GitHub, or from a clone of it."""
    with suppress(metadata.PackageNotFoundError):
        return ref_of(metadata.distribution("wikifold").read_text("direct_url.json") or "")
    return ""


def ref_of(direct_url: str) -> str:
    """From the record that pip, pipx and uv leave of where they got a package (PEP 610)."""
    with suppress(ValueError, KeyError, OSError, WikifoldError):
        record = json.loads(direct_url)
        url, commit = record["url"], record.get("vcs_info", {}).get("commit_id", "")
        if url.startswith("file:"):
            url, commit = _of_clone(Path(url2pathname(urlsplit(url).path)), commit)
        found = re.search(
            rf"[/@]github\.com[:/]({_REPOSITORY}?)(?:\.git)?(?:/archive/(\w+)\.[\w.]+)?/?$", url
        )
        if found and (commit or found[2]):
            return checked_ref(f"{found[1]}@{commit or found[2]}")
    return ""


def _of_clone(folder: Path, commit: str) -> tuple[str, str]:
    """GitHub can run only a commit that was pushed."""
    clone = Repository(folder)
    commit = commit or clone.resolve("HEAD") or ""
    pushed = clone.answer("for-each-ref", "--count=1", f"--contains={commit}", "refs/remotes/origin")
    is_ours = pushed and clone.root == folder.resolve()
    return (clone.config.get("remote.origin.url", ""), commit) if is_ours else ("", "")
