"""One writing run at a time. The system drops the lock with the process, so it cannot get stuck."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from wikifold.git.repository import Repository

if sys.platform == "win32":
    import errno
    import msvcrt

    def _acquire(handle: int) -> None:
        while True:
            try:
                return msvcrt.locking(handle, msvcrt.LK_LOCK, 1)
            except OSError as error:  # It gives up after ten seconds.
                if error.errno not in (errno.EDEADLOCK, errno.EACCES):
                    raise

    def _release(handle: int) -> None:
        msvcrt.locking(handle, msvcrt.LK_UNLCK, 1)

else:
    import fcntl

    def _acquire(handle: int) -> None:
        fcntl.flock(handle, fcntl.LOCK_EX)

    def _release(handle: int) -> None:
        fcntl.flock(handle, fcntl.LOCK_UN)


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
