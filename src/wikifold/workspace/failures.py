"""Why notes stayed pending, kept for `status`."""

from collections.abc import Iterable

from wikifold.config import Config
from wikifold.errors import WikifoldError
from wikifold.git.cache import read_cached, write_cached
from wikifold.guard import Guard
from wikifold.plan.model import NoteOutcome
from wikifold.workspace.workspace import Workspace


def shown_error(error: WikifoldError, config: Config, path: str = "") -> str:
    """A file name is the user's text too. `path` is for an error that names no file."""
    error.path = Guard(config.confidential_terms).mask_path(error.path or path)
    return str(error)


def last_failures(workspace: Workspace) -> dict[str, str]:
    return dict(read_cached(workspace.repository.cache_dir / "failures") or {})


def record_failures(workspace: Workspace, outcomes: Iterable[NoteOutcome]) -> None:
    known = last_failures(workspace)
    latest = known | {note.path: note.error for note in outcomes}
    failures = {path: error for path, error in latest.items() if error}
    if failures != known:
        write_cached(workspace.repository.cache_dir / "failures", failures)
