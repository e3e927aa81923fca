"""`wikifold demo`."""

import tempfile
import textwrap
from pathlib import Path

import click

from wikifold.cli.common import echo
from wikifold.commands.setup.demo import Demo


@click.command("demo")
@click.argument("directory", required=False, metavar="[DIR]", type=click.Path(path_type=Path))
def command(directory: Path | None) -> None:
    """Build a sample wiki and run the whole loop in it.

    It goes in DIR, which must be new or empty, or else in a temporary folder.
    """
    directory = directory or Path(tempfile.mkdtemp(prefix="wikifold-demo-"))
    Demo(directory, _narrate).play()
    echo(f"\nThe sample wiki is in {directory}, with one review still open for you to try.")


def _narrate(style: str, text: str) -> None:
    if style == "step":
        echo(f"\n{text}", bold=True)
    elif style == "command":
        echo(f"$ {text}", fg="cyan")
    elif text.strip():
        echo(textwrap.indent(text.rstrip(), "  "))
