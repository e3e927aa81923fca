"""What people have said about tasks, one JSON record a line. It holds hashes, never a task's words."""

from typing import Any, Literal, NamedTuple, get_args

from wikifold.wiki.layout import TASKS, Files
from wikifold.wiki.records import read_records

TaskState = Literal["open", "done", "dropped"]


class Ruling(NamedTuple):
    keys: tuple[str, ...]
    """One for each time that the task was noted, so that it is still known if one note is retracted."""
    state: TaskState
    at: str
    """An ISO time in UTC. The latest ruling counts, however two clones were merged."""


def read_rulings(files: Files) -> list[Ruling]:
    return read_records(files.read(TASKS), TASKS, "record of a task", _ruling)


def _ruling(fields: dict[str, Any]) -> Ruling:
    keys, state, at = Ruling(**fields)
    if state not in get_args(TaskState):
        raise ValueError(state)
    return Ruling(tuple(map(str, keys)), state, str(at))
