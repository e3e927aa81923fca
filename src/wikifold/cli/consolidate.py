"""`wikifold consolidate`."""

import shlex

import click

from wikifold.cli.common import (
    DRY_RUN,
    dry_run_option,
    echo,
    echo_json,
    echo_list,
    json_option,
    open_workspace,
)


@click.command("consolidate")
@dry_run_option
@click.option("--no-archive", is_flag=True, help="Only report the duplicates.")
@json_option
def command(dry_run: bool, no_archive: bool, as_json: bool) -> None:
    """Archive near-duplicate notes, and find duplicate pages.

    An archived note stays where it is, so citations keep working, but leaves folds and search.
    Pages are only reported, each with the command that would merge it.
    """
    from wikifold.commands.correct.consolidate import consolidate

    found = consolidate(open_workspace(preview=dry_run or no_archive))
    merges = [(page, into, shlex.join(["wikifold", "merge", page, into])) for page, into in found.pages]
    for warning in found.warnings:
        echo(warning, err=True, fg="yellow")
    if as_json:
        notes = [{"note": note, "kept": kept, "archived": bool(found.commit)} for note, kept in found.notes]
        pages = [{"page": page, "into": into, "command": merge} for page, into, merge in merges]
        echo_json({"commit": found.commit, "notes": notes, "pages": pages, "warnings": found.warnings})
        return
    verb = "Duplicate:" if no_archive else "Would archive" if dry_run else "Archived"
    for note, kept in found.notes:
        echo(f"{verb} {note}, which {kept} repeats")
    if merges:
        echo_list("These pages may be the same. To join a pair, run:", (merge for _, _, merge in merges))
    if not (found.notes or merges):
        echo("No duplicates found.")
    elif dry_run:
        echo(DRY_RUN)
