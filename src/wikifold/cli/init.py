"""`wikifold init`."""

from pathlib import Path

import click

from wikifold.cli.common import echo, echo_json, json_option
from wikifold.commands.setup import hooks
from wikifold.commands.setup.init import WORKFLOW, init


@click.command("init")
@click.option("--theme", "themes", multiple=True, metavar="TITLE", help="Start a theme. May be repeated.")
@click.option(
    "--action", is_flag=True, help="Also write the GitHub workflow, and fold on the default branch only."
)
@json_option
def command(themes: tuple[str, ...], action: bool, as_json: bool) -> None:
    """Create what the wiki lacks, overwriting nothing."""
    workspace, written = init(Path.cwd(), themes, action=action)
    if as_json:
        echo_json({"written": written})
        return
    for path in written:
        echo(f"  {path}")
    echo("Wrote the files above; commit them next." if written else "The wiki has everything it needs.")
    if action:
        echo(f"Before you push, follow the two steps at the top of {WORKFLOW}.")
    elif not hooks.installed(workspace.repository):
        echo(f"Next: run `wikifold hook install`, then commit a note to {workspace.prefix}inbox/.")
