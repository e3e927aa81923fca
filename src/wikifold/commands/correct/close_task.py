"""Commits a person's word on a task. No page and no note changes."""

import datetime
from collections.abc import Callable, Sequence

from wikifold.commands.ask.questions import Questions
from wikifold.errors import SetupError
from wikifold.plan.edits import Edits
from wikifold.plan.logged import logged_plan
from wikifold.search.tasks import Task
from wikifold.wiki.layout import TASKS
from wikifold.wiki.records import records_to_bytes
from wikifold.wiki.task_states import Ruling, TaskState, read_rulings
from wikifold.workspace.workspace import Workspace

_SHORTEST_ID = 4


def mark_tasks(
    workspace: Workspace, ids: Sequence[str], state: TaskState, progress: Callable[[str], None]
) -> tuple[list[Task], str | None]:
    """The tasks as they now stand, and the commit, if any of them changed."""
    with workspace.writing():
        tasks = Questions(workspace, progress).tasks()
        named = list(dict.fromkeys(_find(written, tasks) for written in ids))
        changed = [task for task in named if task.state != state]
        if not changed:
            return named, None
        now = datetime.datetime.now(datetime.UTC).isoformat(timespec="milliseconds")
        rulings = (*read_rulings(workspace.files), *(Ruling(task.keys, state, now) for task in changed))
        edits = Edits(workspace.files, workspace.config)
        edits.write(TASKS, records_to_bytes(rulings))
        # The log and the commit give ids only, since a task's words may stand nowhere but in the inbox.
        subject = f"{', '.join(task.id for task in changed)} as {state}"
        sources = ", ".join(dict.fromkeys(task.sources[0] for task in changed))
        commit = workspace.commit(logged_plan(edits, "mark", subject, [("Tasks of", sources)]))
        return [task.ruled(state, now) if task in changed else task for task in named], commit


def _find(written: str, tasks: Sequence[Task]) -> Task:
    """An id that was shown before an older note of the same task was folded still works."""
    start = written.strip().lower()
    found = [
        task for task in tasks if len(start) >= _SHORTEST_ID and any(k.startswith(start) for k in task.keys)
    ]
    found = [task for task in found if task.id == start] or found
    if len(found) > 1:
        raise SetupError(f"`{written}` fits several tasks", f"name one: {', '.join(t.id for t in found)}")
    if not found:
        raise SetupError(f"no task has the id `{written}`", "`wikifold tasks --all` lists the ids")
    return found[0]
