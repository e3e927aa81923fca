"""What people have said about tasks, one JSON record a line. It holds hashes, never a task's words."""

import json
from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

from wikifold.errors import SetupError
from wikifold.wiki.layout import TASKS, Files

TaskState = Literal["open", "done", "dropped"]


class Ruling(NamedTuple):
    keys: tuple[str, ...]
    """One for each time that the task was noted, so that it is still known if one note is retracted."""
    state: TaskState
    at: str
    """An ISO time in UTC. The latest ruling counts, however two clones were merged."""


def read_rulings(files: Files) -> Iterator[Ruling]:
    for number, row in enumerate((files.read(TASKS) or b"").splitlines(), 1):
        try:
            if row.strip():
                keys, state, at = Ruling(**json.loads(row))
                if state not in get_args(TaskState):
                    raise ValueError(state)
                yield Ruling(tuple(map(str, keys)), state, str(at))
        except (ValueError, TypeError) as error:
            fix = "correct the line; after a conflict, keep the lines of both sides"
            raise SetupError("not a valid record of a task", fix, path=TASKS, line=number) from error
