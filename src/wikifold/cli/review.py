"""`wikifold review`."""

import click

from wikifold.cli.common import echo, echo_json, echo_list, json_option, open_workspace
from wikifold.cli.report import print_problems, print_report, report_json, review_json, review_summary
from wikifold.commands.fold import reviews
from wikifold.commands.fold.report import FoldReport, Review
from wikifold.commands.publish.host import find_urls
from wikifold.text.plain import counted
from wikifold.wiki.events import State, describe
from wikifold.wiki.lines import unescape

_id_argument = click.argument("review_id", metavar="ID")


@click.group("review")
def command() -> None:
    """List, show, approve or reject Review Folds.

    An ID may be shortened to any part of it that only one review has.
    """


@command.command("list")
@json_option
def list_reviews(as_json: bool) -> None:
    """List the reviews that await a decision."""
    workspace = open_workspace()
    found = reviews.open_reviews(workspace)
    if problem := find_urls(workspace, found):
        echo(problem, err=True, fg="yellow")
    if as_json:
        echo_json([review_json(review) for review in found])
        return
    for review in found:
        echo(review_summary(review))
    echo(f"Next: wikifold review show {found[0].event.id}" if found else "No open reviews.")


@command.command()
@_id_argument
@json_option
def show(review_id: str, as_json: bool) -> None:
    """Show what approving a review would add."""
    workspace = open_workspace()
    event = reviews.find_review(workspace, review_id)
    files = {
        path: data.decode(errors="replace") for path, data in reviews.proposed_files(workspace, event).items()
    }
    if as_json:
        echo_json(review_json(Review(event, event.branch if event.asked else None)) | {"files": files})
        return
    echo(f"{unescape(event.title)} ({event.date}), from {event.payload_ref}", bold=True)
    for path, text in files.items():
        rows = (row for row in text.splitlines() if row.strip() and not row.startswith("<!--"))
        echo_list(f"\n{path}", rows, fg="green")
    if waiting := [candidate for candidate in event.candidates if candidate.state is State.WAITING]:
        echo(f"\nWaiting for another review: {'; '.join(unescape(describe(c)) for c in waiting)}")
    if event.withheld:
        echo(f"\n{counted(event.withheld, 'confidential item')} withheld.")
    if event.asked:
        echo(f"\nNext: wikifold review approve {event.id} (or reject). To edit, commit on {event.branch}.")


@command.command()
@_id_argument
@json_option
def approve(review_id: str, as_json: bool) -> None:
    """Merge a review's branch and carry out its decisions."""
    _finish(reviews.approve(open_workspace(), review_id), as_json)


@command.command()
@_id_argument
@json_option
def reject(review_id: str, as_json: bool) -> None:
    """Decline a review. Its names are not raised again for three notes."""
    _finish(reviews.reject(open_workspace(), review_id), as_json)


def _finish(report: FoldReport, as_json: bool) -> None:
    if as_json:
        print_problems(report)
        echo_json(report_json(report))
    else:
        print_report(report)
    click.get_current_context().exit(int(report.failed))
