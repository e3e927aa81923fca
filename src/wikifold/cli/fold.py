"""`wikifold fold`."""

import re
from pathlib import Path

import click

from wikifold.cli.common import (
    dry_run_option,
    echo,
    echo_json,
    json_option,
    model_option,
    open_workspace,
    progress,
)
from wikifold.cli.report import print_problems, print_report, report_json, usage_text
from wikifold.commands.fold.report import FoldOptions, FoldReport
from wikifold.commands.fold.run import fold
from wikifold.text.plain import counted
from wikifold.workspace.workspace import Workspace


def _shard(context: click.Context, parameter: click.Parameter, written: str | None) -> tuple[int, int] | None:
    if written is None:
        return None
    found = re.fullmatch(r"(\d+)/(\d+)", written)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise click.BadParameter("give it as I/N with I from 1 to N, such as 2/8")
    return int(found[1]), int(found[2])


@click.command("fold")
@click.argument("notes", nargs=-1, metavar="[NOTE]...")
@click.option(
    "--all",
    "everything",
    is_flag=True,
    help="Fold every pending note, not 50 at most, and the earlier ones that wait.",
)
@dry_run_option
@click.option("--push", is_flag=True, help="Also push, and open a pull request for each review.")
@model_option
@click.option(
    "--estimate", is_flag=True, help="Show the calls and cost to expect, without calling the model."
)
@click.option("--budget", metavar="DOLLARS", help="Stop before spending more than this.")
@click.option("--concurrency", metavar="N", help="Model calls at once.")
@click.option(
    "--shard", metavar="I/N", callback=_shard, help="Only fill the extraction cache, for one part of N."
)
@click.option(
    "--backfill",
    is_flag=True,
    help="Give pages their lines from notes already processed. Name PAGEs, not NOTEs.",
)
@json_option
def command(
    notes: tuple[str, ...],
    everything: bool,
    dry_run: bool,
    push: bool,
    estimate: bool,
    shard: tuple[int, int] | None,
    backfill: bool,
    as_json: bool,
    **settings: str | None,
) -> None:
    """Settle reviews and fold the pending notes.

    Naming a NOTE or a folder folds only that. A named note is refolded through review if it was edited.
    With --dry-run, a named note need not be committed yet.
    """
    if dry_run + push + estimate + bool(shard) > 1:
        raise click.UsageError("use only one of --dry-run, --push, --estimate and --shard")
    if backfill and (push or estimate or shard):
        raise click.UsageError("--backfill goes with none of --push, --estimate and --shard")
    workspace = open_workspace(preview=False, **settings)
    paths = tuple(workspace.wiki_path(note, Path.cwd()) for note in notes)
    options = FoldOptions(paths, everything, progress=progress)
    if dry_run or estimate:
        named = workspace.uncommitted(*workspace.config.inbox) if paths and not backfill else None
        workspace = workspace.preview(named)
    if estimate or shard:
        from wikifold.commands.fold import backlog

        if shard:
            report = backlog.extract_shard(workspace, options, *shard)
        else:
            report = backlog.estimate(workspace, options)
    elif backfill:
        from wikifold.commands.correct.backfill import backfill as run_backfill

        report = run_backfill(workspace, options)
    else:
        report = run_fold(workspace, options, push=push)
    if as_json:
        print_problems(report)
        echo_json(report_json(report))
    elif estimate or shard:
        _print_cost(report, extracted=bool(shard))
    else:
        print_report(report, dry_run=dry_run)
        if not backfill:
            _explain_idle(workspace, report)
        elif not any(note.lines for note in report.notes):
            echo("Nothing to backfill.")
    click.get_current_context().exit(int(report.failed))


def run_fold(workspace: Workspace, options: FoldOptions, *, push: bool) -> FoldReport:
    if not push:
        return fold(workspace, options)
    from wikifold.commands.publish.run import publish

    return publish(workspace, options)


def _print_cost(report: FoldReport, *, extracted: bool) -> None:
    print_problems(report)
    verb = "Extracted" if extracted else "Estimate for"
    echo(f"{verb} {counted(len(report.notes), 'note')}: {usage_text(report.usage)}")
    if report.remaining:
        advice = "" if extracted else " Add --all to include them."
        echo(f"Not counted: {counted(report.remaining, 'more note')}.{advice}")


def _explain_idle(workspace: Workspace, report: FoldReport) -> None:
    if report.notes or report.settled or report.failed:
        return
    from wikifold.commands.setup.status import uncommitted_notes

    reviews = f" {counted(len(report.reviews), 'review')} open: see `wikifold review list`."
    echo(f"Nothing to fold.{reviews if report.reviews else ''}")
    if waiting := uncommitted_notes(workspace):
        echo(f"Not committed yet: {', '.join(waiting[:5])}. Commit a note to fold it.")
