"""`wikifold consolidate`."""

import shlex

import click

from wikifold.cli.common import DRY_RUN, dry_run_option, echo, echo_json, json_option, open_workspace


@click.command("consolidate")
@click.argument("accepted", metavar="[NOTE]...", nargs=-1)
@dry_run_option
@click.option("--no-archive", is_flag=True, help="Only report the duplicates.")
@json_option
def command(accepted: tuple[str, ...], dry_run: bool, no_archive: bool, as_json: bool) -> None:
    """Archive near-duplicate notes, and find duplicate pages.

    An archived note stays where it is, so citations keep working, but leaves folds and search.
    A reworded NOTE is archived only when you name it. Pages are only reported, with their merge command.
    """
    from wikifold.commands.correct.consolidate import consolidate

    found = consolidate(open_workspace(preview=dry_run or no_archive), accepted)
    merges = [(page, into, shlex.join(["wikifold", "merge", page, into])) for page, into in found.pages]
    for warning in found.warnings:
        echo(warning, err=True, fg="yellow")
    if as_json:
        notes = [{"note": note, "kept": kept, "archived": bool(found.commit)} for note, kept in found.notes]
        pages = [{"page": page, "into": into, "command": merge} for page, into, merge in merges]
        lists = {"notes": notes, "proposed": [{"note": note, "kept": kept} for note, kept in found.proposed]}
        echo_json({"commit": found.commit, **lists, "pages": pages, "warnings": found.warnings})
        return
    verb = "Duplicate:" if no_archive else "Would archive" if dry_run else "Archived"
    for note, kept in found.notes:
        echo(f"{verb} {note}, which {kept} repeats")
    for note, kept in found.proposed:
        echo(f"{kept} may repeat {note}. If it does, run: wikifold consolidate {shlex.quote(note)}")
    for page, into, merge in merges:
        echo(f"{page} and {into} may be the same. To join them, run:\n  {merge}")
    if not (found.notes or found.proposed or merges):
        echo("No duplicates found.")
    elif dry_run:
        echo(DRY_RUN)
