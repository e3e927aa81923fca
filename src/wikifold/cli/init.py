"""`wikifold init`."""

from pathlib import Path

import click

from wikifold.cli.common import echo, echo_json, json_option
from wikifold.commands.setup import hooks
from wikifold.commands.setup.init import WORKFLOW, InitOptions, init
from wikifold.errors import SetupError


@click.command("init")
@click.option("--people", multiple=True, metavar="FOLDER", help="The folder of people's pages.")
@click.option("--entities", multiple=True, metavar="FOLDER", help="The folder of organisations' pages.")
@click.option("--themes", multiple=True, metavar="FOLDER", help="The folder of themes or projects.")
@click.option(
    "--inbox", "inboxes", multiple=True, metavar="FOLDER", help="A folder of notes. May be repeated."
)
@click.option("--theme", "titles", multiple=True, metavar="TITLE", help="Start a theme. May be repeated.")
@click.option(
    "--action", is_flag=True, help="Also write the GitHub workflow, and fold on the default branch only."
)
@click.option(
    "--action-ref", metavar="OWNER/REPO@COMMIT", help="What the workflow runs; by default, this installation."
)
@json_option
def command(
    inboxes: tuple[str, ...],
    titles: tuple[str, ...],
    action: bool,
    action_ref: str | None,
    as_json: bool,
    **folders: tuple[str, ...],
) -> None:
    """Start a wiki, or adopt the vault that is here.

    It finds your folders and log headings, creates what is lacking, and overwrites nothing.
    """
    action, ref = action or action_ref is not None, ""
    if action:
        from wikifold.commands.setup.action_ref import checked_ref, installed_ref

        ref = installed_ref() if action_ref is None else checked_ref(action_ref)
    for kind, given in folders.items():
        if len(set(given)) > 1:
            fix = "name one that holds them all; its subfolders count"
            raise SetupError("each kind of page has one folder", fix, path=f"--{kind}")
    named = {kind: given[0] for kind, given in folders.items() if given}
    workspace, written, found = init(Path.cwd(), InitOptions(titles, named, inboxes, action, ref))
    if as_json:
        echo_json({"written": written} | ({"found": found} if found else {}))
        return
    for row in (*found, *(f"  {path}" for path in written)):
        echo(row)
    echo("Wrote the files above; commit them next." if written else "The wiki has everything it needs.")
    if action and WORKFLOW not in written:
        echo(f"{WORKFLOW} was there already, and stays as it is.")
    elif action and ref:
        echo(f"The workflow runs {ref}. Before you push, follow the step at the top of {WORKFLOW}.")
    elif action:
        echo(f"Before you push, follow the two steps at the top of {WORKFLOW}.")
    elif not hooks.installed(workspace.repository):
        inbox = workspace.prefix + workspace.config.inbox[0]
        echo(f"Next: run `wikifold hook install`, then commit a note to {inbox}/.")
