"""Runs the command line in a fork of this process, and strikes it at a chosen step.

A fork has nothing left to import, so runs are cheap and every fault lands in real work.
"""

import gc
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, NoReturn

import wikifold.commands.publish.run  # noqa: F401 - imported once here, and not in each fork
from wikifold.cli.main import cli

_CHANGES = {"subprocess.Popen", "os.rename", "os.remove", "os.mkdir", "os.rmdir", "os.chmod"}
_STUCK_AFTER_SECONDS = 900


class Fault(NamedTuple):
    """A step is the start of a git command or a change to a file. A delay lands inside the step."""

    strike: Callable[[], None]
    step: int
    delay: float = 0


class Ended(NamedTuple):
    status: int
    output: str
    steps: int


def signalling(number: int) -> Callable[[], None]:
    """Signals the run's own process group, as a terminal or a CI runner does."""
    return lambda: os.killpg(0, number)


class Run:
    def __init__(self, folder: Path, args: tuple[str, ...], fault: Fault | None = None) -> None:
        self._fault, self._steps = fault, 0
        self._output, writer = os.pipe()
        self._pid = os.fork()
        if not self._pid:
            self._in_child(folder, args, writer)
        os.close(writer)

    def wait(self) -> Ended:
        with os.fdopen(self._output, errors="replace") as stream:
            output, _, steps = stream.read().partition("\0")
        return Ended(os.waitstatus_to_exitcode(os.waitpid(self._pid, 0)[1]), output, int(steps or 0))

    def _in_child(self, folder: Path, args: tuple[str, ...], writer: int) -> NoReturn:
        status = 1
        try:
            gc.freeze()  # The parent's garbage may own processes, which collecting it would end.
            os.setsid()
            signal.signal(signal.SIGINT, signal.default_int_handler)
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.alarm(_STUCK_AFTER_SECONDS)
            sys.stdout = sys.stderr = os.fdopen(writer, "w", buffering=1)
            sys.dont_write_bytecode = True
            sys.unraisablehook = sys.__unraisablehook__
            os.chdir(folder)
            sys.addaudithook(self._count)
            cli(args, prog_name="wikifold")
        except SystemExit as ending:
            status = int(ending.code or 0)
            print(f"\0{self._steps}", flush=True)
        except Exception:
            traceback.print_exc()
        finally:
            os._exit(status)

    def _count(self, event: str, args: tuple) -> None:
        if event not in _CHANGES and not (event == "open" and args[2] & os.O_CREAT):
            return
        self._steps += 1
        fault = self._fault
        if fault is None or fault.step != self._steps:
            return
        if fault.delay:
            threading.Thread(target=lambda: (time.sleep(fault.delay), fault.strike()), daemon=True).start()
        else:
            fault.strike()
