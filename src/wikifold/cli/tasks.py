"""`wikifold tasks`."""

import datetime
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import click

from wikifold.cli.common import echo, echo_json, json_option, open_workspace, progress
from wikifold.cli.search import open_questions
from wikifold.text.plain import counted
from wikifold.wiki.lines import citation

if TYPE_CHECKING:
    from wikifold.search.tasks import Said, Task
    from wikifold.wiki.task_states import TaskState

_MARKS: dict[str, tuple["TaskState", str]] = {
    "done": ("done", "Commit that a task is done."),
    "drop": ("dropped", "Commit that a task will not be done, or never was one."),
    "reopen": ("open", "Commit that a task is still open, whoever closed it."),
}


@click.group("tasks", invoke_without_command=True)
@click.option("--owner", default="", metavar="NAME", help="Only what this person owes. `me` is you.")
@click.option("--about", default="", metavar="NAME", help="Only what concerns this page.")
@click.option("--overdue", is_flag=True, help="Only what is open and past its due date.")
@click.option("--all", "closed_too", is_flag=True, help="Also what is done or dropped.")
@json_option
@click.pass_context
def command(
    context: click.Context, owner: str, about: str, overdue: bool, closed_too: bool, as_json: bool
) -> None:
    """List who owes what, and by when.

    Tasks are read from the folded notes, soonest due first. A later note that ticks a task or reports it
    done closes it.
    """
    if context.invoked_subcommand:
        if owner or about or overdue or closed_too or as_json:
            raise click.UsageError(
                f"put options after `{context.invoked_subcommand}`, which takes only --json"
            )
        return
    tasks = open_questions().chosen_tasks(owner, about, overdue=overdue, closed_too=closed_too)
    if as_json:
        echo_json([task.shown() for task in tasks])
        return
    today = datetime.date.today().isoformat()
    if tasks:
        echo("\n".join(row for task in tasks for row in task_rows(task, today)))
        late = sum(task.is_overdue(today) for task in tasks)
        echo(f"\n{counted(len(tasks), 'task')}, {late} overdue. Close one with `wikifold tasks done ID`.")
    else:
        kind = "overdue " if overdue else "" if closed_too else "open "
        echo(f"No {kind}tasks{' fit' if owner or about else ''}.")


def _mark(state: "TaskState", ids: tuple[str, ...], as_json: bool) -> None:
    from wikifold.commands.correct.close_task import mark_tasks

    tasks, commit = mark_tasks(open_workspace(), ids, state, progress)
    if as_json:
        echo_json({"commit": commit, "tasks": [task.shown() for task in tasks]})
        return
    for task in tasks:
        echo(f"{task.id} is {state}: {task.text}")
    echo(f"Committed {commit[:7]}." if commit else "Nothing changed.")


for _name, (_state, _help) in _MARKS.items():
    _ids = click.argument("ids", nargs=-1, required=True, metavar="ID...")
    command.command(_name, help=_help)(_ids(json_option(partial(_mark, _state))))


def task_rows(task: "Task", today: str) -> Iterator[str]:
    owners = ", ".join(owner.name for owner in task.owners) or "No owner"
    others = ", ".join(party.name for party in task.counterparts)
    due = task.due and f"due {task.due}{', overdue' if task.is_overdue(today) else ''}"
    yield f"{task.id}  {'; '.join(filter(None, (f'{owners} -> {others}' if others else owners, due)))}"
    indent = " " * (len(task.id) + 2)
    yield f"{indent}{task.text} {citation(task.sources[-1])}"
    if len(task.sources) > 1:
        yield f"{indent}Carried over since {task.date}, in {len(task.sources)} notes."
    if task.changed_by:
        yield f"{indent}Changed, {_cited(task.changed_by)}"
    if task.closed_by:
        yield f"{indent}{task.state.capitalize()}, {_cited(task.closed_by)}"
    elif task.hint:
        yield f"{indent}Perhaps done, {_cited(task.hint)}"


def _cited(said: "Said") -> str:
    return f"{said.date}: {said.text} {citation(said.source)}" if said.source else f"{said.date}, by hand."
