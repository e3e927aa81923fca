"""`wikifold merge`."""

from pathlib import Path

import click

from wikifold.cli.common import DRY_RUN, dry_run_option, echo, echo_json, json_option, open_workspace
from wikifold.cli.report import print_problems
from wikifold.text.plain import counted


@click.command("merge")
@click.argument("page")
@click.argument("into")
@dry_run_option
@json_option
def command(page: str, into: str, dry_run: bool, as_json: bool) -> None:
    """Join two pages about the same thing.

    INTO gets PAGE's lines, hand-written text and front matter, and its name as an alias.
    PAGE is deleted, and links to it are pointed at INTO.
    """
    from wikifold.commands.correct.merge import merge

    workspace = open_workspace(preview=dry_run)
    page, into = (workspace.wiki_path(path, Path.cwd()) for path in (page, into))
    commit, page, into, joined, relinked, settling = merge(workspace, page, into)
    print_problems(settling)
    if as_json:
        echo_json({"commit": commit, "page": page, "into": into, **joined._asdict(), "relinked": relinked})
    else:
        verb = "Would merge" if dry_run else "Merged"
        echo(f"{verb} {page} into {into}: {counted(joined.lines, 'line')}", bold=True)
        for label, names in (
            ("New aliases", joined.aliases),
            ("Text added to", joined.sections),
            ("Values that differed, kept at the end of the page", joined.conflicts),
            ("Links updated in", relinked),
        ):
            if names:
                echo(f"  {label}: {', '.join(names)}")
        if dry_run:
            echo(DRY_RUN)
    click.get_current_context().exit(int(settling.failed))
