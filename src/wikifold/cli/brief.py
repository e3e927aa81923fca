"""`wikifold brief`."""

import datetime
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import click

from wikifold.cli.common import echo, echo_json, echo_list, json_option
from wikifold.cli.search import cited, marked, open_questions, since_option
from wikifold.cli.tasks import task_rows
from wikifold.text.plain import counted

if TYPE_CHECKING:
    from wikifold.search.brief import Brief
    from wikifold.search.tasks import Task

_MOST_TASKS = 8
_WHEN = {
    "new role": "Before that: ",
    "former": "Before that: ",
    "leaving": "Until then: ",
    "joining": "Next: ",
}


@click.command("brief")
@click.argument("words", nargs=-1, metavar="[NAME]")
@since_option
@click.option("--limit", default=8, type=click.IntRange(1), show_default=True, help="Most lines of a page.")
@click.option("--max-chars", default=8000, show_default=True, help="Most characters of the digest.")
@json_option
def command(words: tuple[str, ...], since: str, limit: int, max_chars: int, as_json: bool) -> None:
    """What to read before a meeting, or a digest of the wiki.

    NAME is a page's name, alias, handle or path. With no name it prints a Markdown digest, which can
    serve as an agent's MEMORY.md.
    """
    questions = open_questions()
    if not words:
        digest = questions.digest(since, max_chars)
        if as_json:
            echo_json(digest._asdict())
        else:
            echo(digest.text.removesuffix("\n"))
        return
    brief = questions.brief(" ".join(words), since, limit)
    if as_json:
        echo_json(brief.shown())
    else:
        print_brief(brief)


def print_brief(brief: "Brief") -> None:
    page = brief.page
    echo(f"{page.name} ({page.path if page.exists else 'no page yet'})", bold=True)
    if page.aliases:
        echo(f"Also called {', '.join(page.aliases)}")
    of = f" ({len(brief.lines)} of {brief.total:,})" if brief.total > len(brief.lines) else ""
    is_theme = page.kind not in ("people", "entities")
    lines = ["\n    ".join((line.entry.address, *marked(*line))) for line in brief.lines]
    sections = {
        "Now": list(_now(brief)),
        "Summary": ["\n    ".join(marked(*each)) for each in brief.summary],
        "Verified facts": ["\n    ".join(marked(*each)) for each in brief.verified],
        "People": list(_people(brief)),
        f"Owed by {page.name}": list(_tasks(brief.owes)),
        "Open tasks" if is_theme else f"Owed to or about {page.name}": list(_tasks(brief.owed)),
        "Recent decisions and changes": [cited(entry) for _, entry in brief.news],
        f"Latest lines{of}": lines or ["None."],
        "Roles over time": list(_roles(brief)) if page.kind == "people" and len(brief.roles) > 1 else [],
        "Related pages": list(_related(brief)),
        "Awaiting review": list(_held(brief)),
    }
    for heading, rows in sections.items():
        if any(rows):
            echo_list(f"\n{heading}", rows)


def _now(brief: "Brief") -> Iterator[str]:
    change = brief.move
    if change:
        yield cited(change)
    for job in brief.jobs:
        if job.state == "new role" and not job.role:
            yield job.listed
        elif (job.is_held or job.change) and job.listed not in brief.introduction:
            yield f"{_WHEN.get(job.state, '')}{job.listed}"
    if not brief.jobs and (listed := brief.page.affiliation or brief.page.role):
        yield f"Before that: {listed}" if change else listed
    if brief.introduction:
        yield f"Before that: {brief.introduction}" if change else brief.introduction
    if latest := max((line.entry for line in brief.lines), key=lambda entry: entry.date, default=None):
        yield f"Last noted on {latest.date}{latest.title and f', in {latest.title}'}"


def _people(brief: "Brief") -> Iterator[str]:
    for job in brief.people:
        who = ", ".join(filter(None, (job.person.name, job.role * (job.state != "new role"))))
        facts = (job.state if job.state != "held" else "", job.last and f"last met {job.last}")
        yield f"{who} ({'; '.join(filter(None, facts))})" if any(facts) else who
        if job.change:
            yield f"  Changed, {cited(job.change)}"


def _tasks(tasks: "Sequence[Task]") -> Iterator[str]:
    today = datetime.date.today().isoformat()
    yield from (row for task in tasks[:_MOST_TASKS] for row in task_rows(task, today))
    if len(tasks) > _MOST_TASKS:
        yield f"{len(tasks) - _MOST_TASKS:,} more; `wikifold tasks` lists them all."


def _roles(brief: "Brief") -> Iterator[str]:
    for role in brief.roles:
        parts = (role.role, role.organisation)
        dates = role.first if role.first == role.last else f"{role.first} to {role.last}"
        yield f"{dates}: {', '.join(filter(None, parts))} ({counted(role.meetings, 'meeting')})"


def _related(brief: "Brief") -> Iterator[str]:
    for other in brief.related:
        reasons = ((other.shared_notes, "shared note"), (other.mentions, "mention"))
        yield f"{other.name} ({other.page}): {', '.join(counted(n, noun) for n, noun in reasons if n)}"


def _held(brief: "Brief") -> Iterator[str]:
    for held in brief.held:
        state = "waits on another review" if held.waiting else f"wikifold review show {held.review}"
        yield f"{held.date}: {held.text or f'see {held.source}'} ({held.reason}; {state})"
