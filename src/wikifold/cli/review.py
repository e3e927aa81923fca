"""`wikifold review`."""

import click

from wikifold.cli.common import echo, echo_json, echo_list, json_option, open_workspace
from wikifold.cli.report import (
    print_files,
    print_problems,
    print_report,
    report_json,
    review_json,
    review_summary,
)
from wikifold.commands.fold.report import FoldReport, Review
from wikifold.commands.publish.host import find_urls
from wikifold.commands.review import decide, find
from wikifold.text.plain import counted
from wikifold.wiki.lines import unescape
from wikifold.workspace.workspace import Workspace

_id_argument = click.argument("review_id", metavar="[ID]", required=False)
_all_option = click.option(
    "--all", "everything", is_flag=True, help="Every open review, and any that follow from them."
)


@click.group("review", invoke_without_command=True, subcommand_metavar="[COMMAND]")
@click.pass_context
def command(context: click.Context) -> None:
    """Answer the open reviews, one question at a time.

    The commands below decide whole reviews, and need no terminal. An ID may be shortened to any part of it
    that only one review has, or left out when one review is open.
    """
    if context.invoked_subcommand is None:
        from wikifold.cli.review_walk import walk

        context.exit(walk())


@command.command("list")
@json_option
def list_reviews(as_json: bool) -> None:
    """List the reviews that await a decision."""
    workspace = open_workspace()
    found = find.open_reviews(workspace)
    if problem := find_urls(workspace, found):
        echo(problem, err=True, fg="yellow")
    if as_json:
        echo_json([review_json(review) for review in found])
        return
    for review in found:
        echo(review_summary(review))
    echo(
        f"Next: wikifold review, or wikifold review show {found[0].event.id}" if found else "No open reviews."
    )


@command.command()
@_id_argument
@json_option
def show(review_id: str | None, as_json: bool) -> None:
    """Show what approving a review would add."""
    workspace = open_workspace()
    event = find.find_review(workspace, review_id)
    files = find.proposed_files(workspace, event)
    if as_json:
        texts = {path: data.decode(errors="replace") for path, data in files.items()}
        echo_json(review_json(Review(event, event.branch if event.asked else None)) | {"files": texts})
        return
    echo(f"{unescape(event.title)} ({event.date}), from {event.payload_ref}", bold=True)
    print_files(files)
    if event.waiting:
        rows = (f"{c.name or c.page} ({c.reason}): {unescape(c.text)}" for c in event.waiting)
        echo_list("\nLines that follow an answer here or in another review:", rows)
    if event.withheld:
        echo(f"\n{counted(event.withheld, 'confidential item')} withheld.")
    if event.asked:
        echo(f"\nNext: wikifold review approve {event.id} (or reject). To edit, commit on {event.branch}.")


@command.command()
@_id_argument
@_all_option
@json_option
def approve(review_id: str | None, everything: bool, as_json: bool) -> None:
    """Merge a review's branch and carry out its decisions."""
    workspace = _open(review_id, everything)
    _finish(decide.approve_all(workspace) if everything else decide.approve(workspace, review_id), as_json)


@command.command()
@_id_argument
@_all_option
@json_option
def reject(review_id: str | None, everything: bool, as_json: bool) -> None:
    """Decline a review. Its names are not raised again for three notes."""
    workspace = _open(review_id, everything)
    _finish(decide.reject_all(workspace) if everything else decide.reject(workspace, review_id), as_json)


def _open(review_id: str | None, everything: bool) -> Workspace:
    if everything and review_id is not None:
        raise click.UsageError("give an ID or --all, not both")
    return open_workspace()


def _finish(report: FoldReport, as_json: bool) -> None:
    if as_json:
        print_problems(report)
        echo_json(report_json(report))
    else:
        print_report(report)
        if not (report.settled or report.reviews or report.failed):
            echo("No open reviews.")
    click.get_current_context().exit(int(report.failed))
