"""Runs a converter in a process of its own, under a cap on time and memory."""

import contextlib
import json
import subprocess
import sys

from wikifold.errors import NoteError
from wikifold.notes import limits
from wikifold.notes.formats.common import run_converter

_TOO_HEAVY = "save it as plain text, or split it"


def run_capped(converter: str, path: str, data: bytes) -> str:
    # -P keeps the wiki, which is the working directory, off the import path.
    command = [sys.executable, "-P", "-m", __name__, converter, str(limits.READER_BYTES)]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=limits.READER_SECONDS)
    except subprocess.TimeoutExpired:
        problem = f"reading it took more than {limits.READER_SECONDS} seconds"
        raise NoteError(problem, _TOO_HEAVY, path=path) from None
    if done.returncode:
        problem = (
            f"reading it failed or needed more than {limits.READER_BYTES // limits.MEGABYTE} MB of memory"
        )
        raise NoteError(problem, _TOO_HEAVY, path=path)
    answer = json.loads(done.stdout)
    if "problem" in answer:
        raise NoteError(answer["problem"], answer["fix"], path=path, line=answer["line"])
    return str(answer["text"])


def _answer(converter: str, most_bytes: int) -> dict[str, object]:
    # Windows has no such limit, and macOS refuses to set it.
    with contextlib.suppress(ImportError, ValueError):
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (most_bytes, most_bytes))
    try:
        text = run_converter(converter, "", sys.stdin.buffer.read())
        limits.check_text("", text)
    except NoteError as error:
        return {"problem": error.problem, "fix": error.fix, "line": error.line}
    except MemoryError:
        raise
    except Exception:  # A damaged file can make a reader raise anything, with the file's words in it.
        return {"problem": "the file is damaged", "fix": "open it and save it again", "line": None}
    return {"text": text}


if __name__ == "__main__":
    json.dump(_answer(sys.argv[1], int(sys.argv[2])), sys.stdout)
