"""One writing run at a time. The system drops the lock with the process, so it cannot get stuck."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from wikifold.git.repository import Repository

if sys.platform == "win32":
    import errno
    import msvcrt

    def _acquire(handle: int, *, wait: bool = True) -> None:
        while True:
            try:
                return msvcrt.locking(handle, msvcrt.LK_LOCK if wait else msvcrt.LK_NBLCK, 1)
            except OSError as error:  # It gives up after ten seconds.
                if error.errno not in (errno.EDEADLOCK, errno.EACCES):
                    raise
                if not wait:
                    raise BlockingIOError from error

    def _release(handle: int) -> None:
        msvcrt.locking(handle, msvcrt.LK_UNLCK, 1)

else:
    import fcntl

    def _acquire(handle: int, *, wait: bool = True) -> None:
        fcntl.flock(handle, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _release(handle: int) -> None:
        fcntl.flock(handle, fcntl.LOCK_UN)


@contextmanager
def file_lock(path: Path, *, wait: bool = True) -> Iterator[bool]:
    """Gives False if another process holds it and there is no waiting."""
    with path.open("ab") as file:
        try:
            _acquire(file.fileno(), wait=wait)
        except BlockingIOError:
            yield False
            return
        try:
            yield True
        finally:
            _release(file.fileno())


def is_locked(path: Path) -> bool:
    if not path.exists():
        return False
    with file_lock(path, wait=False) as is_free:
        return not is_free


@contextmanager
def run_lock(repository: Repository) -> Iterator[None]:
    if repository.lock_handle is not None:
        yield
        return
    # Outside the cache folder, which may be deleted while a run holds the lock.
    with (repository.git_dir / "wikifold-run").open("ab") as file:
        _acquire(file.fileno())
        repository.lock_handle = file.fileno()
        try:
            yield
        finally:
            # A daemon that git started may have inherited the handle, so closing ours is not enough.
            # After Ctrl-C, though, git itself may still be at work, and the next run must wait for it.
            if not isinstance(sys.exception(), KeyboardInterrupt):
                _release(file.fileno())
            repository.lock_handle = None
