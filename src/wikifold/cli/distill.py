"""`wikifold distill`."""

from dataclasses import asdict
from pathlib import Path

import click

from wikifold.cli.common import (
    DRY_RUN,
    dry_run_option,
    echo,
    echo_json,
    echo_list,
    json_option,
    model_option,
    open_workspace,
    progress,
)
from wikifold.cli.report import print_problems, usage_text
from wikifold.text.plain import counted
from wikifold.wiki.lines import unescape


@click.command("distill")
@click.argument("page", required=False)
@click.option("--tag", metavar="TAG", help="Summarise the notes with this tag, on the theme of that name.")
@model_option
@dry_run_option
@json_option
def command(page: str | None, tag: str | None, model: str | None, dry_run: bool, as_json: bool) -> None:
    """Propose a cited summary of a page or a tag, for review.

    With nothing named, does so for the pages and tags that have gained three lines since their last one.
    """
    from wikifold.commands.correct.distill import distill

    if page and tag:
        raise click.UsageError("name a page or a tag, not both")
    workspace = open_workspace(preview=dry_run, model=model)
    events, report, usage = distill(workspace, page and workspace.wiki_path(page, Path.cwd()), tag, progress)
    print_problems(report)
    summaries = [(event, event.candidates[0].text.split("\n")) for event in events]
    if as_json:
        proposed = [{"id": event.id, "page": event.payload_ref, "summary": rows} for event, rows in summaries]
        done = {"commit": report.commit, "proposed": proposed, "remaining": report.remaining}
        echo_json(done | {"usage": asdict(usage), "warnings": report.warnings, "errors": report.errors})
        click.get_current_context().exit(int(report.failed))
    for event, rows in summaries:
        verb = "Would propose" if dry_run else "Proposed"
        echo_list(f"{verb} for {event.payload_ref} ({event.id}):", map(unescape, rows))
    if usage.calls:
        echo(f"Model: {usage_text(usage)}")
    if report.remaining:
        echo(f"Left for the next run: {counted(report.remaining, 'page')}.")
    if events:
        echo(DRY_RUN if dry_run else f"Next: wikifold review approve {events[0].id} (or reject).")
    elif not report.failed:
        echo("Nothing new to summarise.")
    click.get_current_context().exit(int(report.failed))
