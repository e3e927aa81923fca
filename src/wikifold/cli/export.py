"""`wikifold export`."""

from pathlib import Path

import click

from wikifold.cli.common import echo, echo_json, json_option, open_workspace, progress
from wikifold.text.plain import counted


@click.command("export")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@json_option
def command(folder: Path, as_json: bool) -> None:
    """Write a copy for people who must not see the inbox.

    DIR gets the pages as Markdown, and an index.html that opens from disk. It must be new, empty, or an
    earlier export, which is brought up to date.
    """
    from wikifold.commands.share.export import export

    done = export(open_workspace(), folder, progress)
    if as_json:
        echo_json(done._asdict())
    else:
        removed = f", and removed {len(done.removed):,} that the wiki no longer has" if done.removed else ""
        echo(f"Exported {counted(len(done.pages), 'page')}{removed}. Open {done.viewer} in a browser.")
