"""`wikifold retract`."""

import re
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from wikifold.cli.common import DRY_RUN, dry_run_option, echo, echo_json, json_option, open_workspace
from wikifold.cli.report import print_problems
from wikifold.text.plain import counted

if TYPE_CHECKING:
    from wikifold.commands.correct.retract import Retracted
    from wikifold.commands.correct.retract_leftovers import Leftovers

_TARGET = re.compile(r"(.+?)(?::(\d{1,9})|@(\d{4}-\d\d-\d\d))?", re.DOTALL)


@click.command("retract")
@click.argument("target", metavar="NOTE | PAGE:LINE")
@dry_run_option
@json_option
def command(target: str, dry_run: bool, as_json: bool) -> None:
    """Take a note's lines, or one line, out for good.

    LINE is the row number in the page's file. NOTE@YYYY-MM-DD names one meeting of rolling minutes.
    Held lines, gists and summaries go too. Git history is not rewritten; the output says what it still holds.
    """
    from wikifold.commands.correct.retract import retract_line, retract_note

    found = _TARGET.fullmatch(target)
    if found is None:
        raise click.UsageError("name a note, or a line as PAGE:LINE")
    workspace = open_workspace(preview=dry_run)
    written, row, date = found.groups("")
    path = workspace.wiki_path(written, Path.cwd())
    done = retract_line(workspace, path, int(row)) if row else retract_note(workspace, path, date)
    print_problems(done.settling)
    if as_json:
        echo_json(_as_json(done))
    else:
        _print_removed(done, "Would remove" if dry_run else "Removed")
        _print_leftovers(done.leftovers)
        if dry_run:
            echo(DRY_RUN)
    click.get_current_context().exit(int(done.settling.failed))


def _as_json(done: "Retracted") -> dict[str, object]:
    """Places only: the output may land in a CI log."""
    removed = done.removed
    return {
        "commit": done.commit,
        "lines": [{"page": page, "date": line.date, "source": line.source} for page, line in removed.lines],
        "held": [page or None for page, _ in removed.held],
        "summaries": [page for page, _ in removed.sentences],
        "gists": removed.gists,
        "deleted": removed.pages,
        "emptied": removed.emptied,
        "cached": done.cached,
        "still_in": asdict(done.leftovers),
    }


def _print_removed(done: "Retracted", verb: str) -> None:
    removed = done.removed
    amounts = (
        (len(removed.lines), "line"),
        (len(removed.held), "held line"),
        (len(removed.sentences), "summary sentence"),
        (removed.gists, "gist"),
        (done.cached, "cached extraction"),
    )
    what = ", ".join(counted(number, noun) for number, noun in amounts if number)
    echo(f"{verb} {what}." if what else "No line is left to remove, and none will be folded.", bold=True)
    for page, line in removed.lines:
        fate = ", and the page, which held nothing else" if page in removed.pages else ""
        echo(f"  {page} ({line.date}){fate}")
    if removed.emptied:
        echo(f"Left with no lines, for you to keep or delete: {', '.join(removed.emptied)}")


def _print_leftovers(left: "Leftovers") -> None:
    echo("Still there:", fg="yellow")
    since = f", since commit {left.first_commit[:10]}" if left.first_commit else ""
    push = "`wikifold fold --push` updates the remote's untouched branches."
    places = (
        ("In the wiki", left.wiki, "Retract or edit these too if they must go."),
        ("In the inbox", left.inbox, "That is yours to edit or delete."),
        (f"In Git history{since}", left.history, ""),
        ("In the history of", left.refs, ""),
        ("Already pushed, as last fetched", left.pushed, "Clones, forks and pull requests may hold it too."),
        ("In the present files of", left.tips, push),
    )
    for place, names, advice in places:
        if names:
            echo(f"  {place}: {', '.join(names)}. {advice}".rstrip())
    echo("  In the log and the events: the note's path and title, and the names of its pages.")
    echo("If it was a secret, revoke it. Only rewriting history, with git filter-repo, erases the rest.")
