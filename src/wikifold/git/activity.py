"""Whether a person, or their sync, is using git in this working tree right now."""

import os
import sys
import time

from wikifold.git.repository import Repository

COMMITTING = "wikifold-committing"
"""pre-commit writes git's process id here, and post-commit deletes it."""
_QUIET_SECONDS = 1.0


def is_committing(repository: Repository) -> bool:
    """`git commit` holds no lock while a message is typed, but fails if the branch has moved by then."""
    if sys.platform == "win32":  # There, signal 0 is Ctrl-C.
        return False
    try:
        os.kill(int((repository.git_dir / COMMITTING).read_text()), 0)
    except (OSError, ValueError):
        return False
    return True


def is_busy(repository: Repository) -> bool:
    locked = (repository.git_dir / "index.lock").exists()
    return locked or is_committing(repository) or repository.operation() is not None


def was_just_used(repository: Repository) -> bool:
    """Git commands come in runs, such as add, commit, pull and push."""
    files = (repository.git_dir / name for name in ("index", "HEAD", "FETCH_HEAD"))
    return any(abs(time.time() - file.stat().st_mtime) < _QUIET_SECONDS for file in files if file.exists())
