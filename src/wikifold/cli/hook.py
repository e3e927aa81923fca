"""`wikifold hook`."""

from pathlib import Path

import click

from wikifold.cli.common import echo, open_workspace, progress
from wikifold.commands.setup import hooks
from wikifold.git.history import just_replayed
from wikifold.git.repository import Repository
from wikifold.workspace import background
from wikifold.workspace.workspace import Workspace


@click.group("hook")
def command() -> None:
    """Install or remove the Git hooks."""


@command.command()
def install() -> None:
    """Install the hooks and the merge driver in this clone. Hooks already there keep running."""
    workspace = open_workspace()
    folder = hooks.install(workspace)
    echo(f"Installed {', '.join(hooks.HOOKS)} in {folder}")
    if hooks.is_shared(folder, workspace.repository):
        echo("That folder is part of your working tree: commit all of its new files, or none.", fg="yellow")
    if places := hooks.left_unencrypted(workspace):
        repeated = f"their lines and the titles of notes are repeated in {', '.join(places)}"
        echo(f"Your pages go through a Git filter, but {repeated}: give those the filter too.", fg="yellow")
    echo(f"Next: commit a note to {workspace.prefix}{workspace.config.inbox[0]}/.")


@command.command()
def uninstall() -> None:
    """Remove them, and put back any hooks that were there before."""
    echo(f"Removed wikifold's hooks from {hooks.uninstall(Repository(Path.cwd()))}")


@command.command(hidden=True)
@click.argument("name", type=click.Choice(hooks.HOOKS))
@click.pass_context
def run(context: click.Context, name: str) -> None:
    """What the installed scripts call."""
    if name == "pre-commit":
        _before_commit()
        return
    workspace = open_workspace()
    hooks.follow_folders(workspace)
    if workspace.config.fold_in == "ci" or workspace.obstacle() or just_replayed(workspace.repository):
        return
    if name == "post-commit" and background.detaches(workspace.config):
        hooks.learn_background(workspace)
        background.start(workspace.repository, workspace.ref or "")
        echo("Folding in the background; `wikifold status` shows the result.")
        return
    from wikifold.cli.fold import run_fold
    from wikifold.cli.report import print_report
    from wikifold.commands.fold.report import FoldOptions

    options = FoldOptions(settle_only=name == "post-merge", progress=progress)
    report = run_fold(workspace, options, push=workspace.config.push)
    print_report(report)
    context.exit(int(report.failed))


@command.command(hidden=True)
@click.argument("ref")
def work(ref: str) -> None:
    """A background fold of the branch REF."""
    background.leave_terminal()
    from wikifold.cli.background import fold_and_record

    fold_and_record(ref)


def _before_commit() -> None:
    from wikifold.cli.check import run_check

    repository = Repository(Path.cwd())
    if repository.operation() is None:
        workspace = Workspace.of(repository)
        if background.detaches(workspace.config) and not workspace.obstacle():
            background.announce(repository)
        run_check(workspace, staged=True)
