"""The `wikifold` command. Each subcommand is imported only when it is used."""

import gc
import io
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from wikifold import __version__
from wikifold.cli.common import echo, explained
from wikifold.errors import WikifoldError

GROUPS = {
    "Set up": ("init", "hook", "links", "demo"),
    "Fold": ("fold", "review", "status", "check"),
    "Add": ("capture", "learn"),
    "Ask": ("ask", "search", "brief", "tasks", "why", "graph", "export", "stats", "claims", "mcp"),
    "Correct and tidy": ("retract", "merge", "distill", "consolidate"),
}
_FOR_MACHINES = ("merge-file", "action")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in GROUPS.values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in (*self.list_commands(ctx), *_FOR_MACHINES):
            return None
        command: click.Command = import_module(f"wikifold.cli.{cmd_name.replace('-', '_')}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in GROUPS.items():
            commands = ((name, self.get_command(ctx, name)) for name in names)
            with formatter.section(title):
                formatter.write_dl([(name.ljust(11), c.get_short_help_str(64)) for name, c in commands if c])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except KeyboardInterrupt:
            echo(
                "wikifold: interrupted; finished notes are kept, and the next run goes on from here", err=True
            )
            os._exit(130)  # Without waiting for model calls that are still running.
        except Exception as error:
            if ctx.params["debug"]:
                raise
            echo(f"wikifold: {explained(error)}", err=True, fg="red")
            ctx.exit(error.exit_code if isinstance(error, WikifoldError) else 1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("-C", "directories", multiple=True, metavar="DIR", help="Run as if started in DIR.")
@click.option("--debug", is_flag=True, help="Show a traceback on failure.")
@click.version_option(__version__, prog_name="wikifold")
@click.pass_context
def cli(context: click.Context, directories: tuple[str, ...], debug: bool) -> None:
    """Commit a note to inbox/, and get cited lines on the right pages of your wiki."""
    if os.environ.get("NO_COLOR"):
        context.color = False
    for directory in directories:
        if context.invoked_subcommand == "init":
            Path(directory).mkdir(parents=True, exist_ok=True)
        if not Path(directory).is_dir():
            raise click.BadParameter(f"{directory} is not a folder", param_hint="-C")
        os.chdir(directory)


def main() -> None:
    # A run builds many small objects and keeps them all, so frequent collections find nothing.
    gc.set_threshold(1_000_000, 50, 100)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        cli(prog_name="wikifold")
    finally:
        gc.freeze()  # Spares the collection at exit.
