"""A disk of a few megabytes that only one process and its children can see. Needs Linux, but not root."""

import ctypes
import multiprocessing
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from benchmarks.faults.tally import Tally

DISK_BYTES = 4 * 1024 * 1024
_OWN_USERS_AND_MOUNTS = 0x10000000 | 0x00020000


def on_small_disk(folder: Path, work: Callable[[], Tally]) -> Tally | None:
    """Do the work in a fork in which `folder` is a tmpfs. None if the system does not allow that."""
    folder.mkdir(exist_ok=True)
    receiver, sender = multiprocessing.Pipe(duplex=False)
    fork = multiprocessing.get_context("fork").Process(
        target=lambda: sender.send(work() if _mount(folder) else None)
    )
    fork.start()
    sender.close()
    try:
        return receiver.recv()
    finally:
        fork.join()


def _mount(folder: Path) -> bool:
    libc, user, group = ctypes.CDLL(None), os.getuid(), os.getgid()
    if sys.platform == "linux" and libc.unshare(_OWN_USERS_AND_MOUNTS) == 0:
        with suppress(PermissionError):
            for name, text in (
                ("setgroups", "deny"),
                ("uid_map", f"0 {user} 1"),
                ("gid_map", f"0 {group} 1"),
            ):
                Path("/proc/self", name).write_text(text)
            return libc.mount(b"tmpfs", bytes(folder), b"tmpfs", 0, b"size=%d" % DISK_BYTES) == 0
    return False
