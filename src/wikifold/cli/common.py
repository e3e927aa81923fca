"""What every command shares: the wiki it acts on, and safe output."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from wikifold.errors import WikifoldError
from wikifold.text.patterns import lazy

if TYPE_CHECKING:
    from wikifold.workspace.workspace import Workspace

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
dry_run_option = click.option("--dry-run", is_flag=True, help="Show what would happen and change nothing.")
model_option = click.option("--model", metavar="NAME", help="A litellm model name, or builtin.")

DRY_RUN = "Dry run: nothing was written."

_CONTROL = lazy("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# A CI runner obeys `::command::` at the start of a row and `##[command]` anywhere.
_RUNNER_COMMAND = lazy(r"^(\s*:)(?=:)|(##)(?=\[)", re.MULTILINE)


def open_workspace(*, preview: bool = False, **flags: object) -> "Workspace":
    from wikifold.workspace.workspace import Workspace

    workspace = Workspace.open(Path.cwd(), **flags)
    return workspace.preview() if preview else workspace


def echo(text: str = "", *, err: bool = False, fg: str | None = None, bold: bool = False) -> None:
    """Print text that may hold a user's words, which must not steer a terminal or a CI runner."""
    text = _RUNNER_COMMAND.sub(r"\g<0> ", _CONTROL.sub("", text))
    click.echo(click.style(text, fg=fg, bold=bold or None) if fg or bold else text, err=err)


def echo_list(heading: str, rows: Iterable[str], *, fg: str | None = None) -> None:
    """Indented rows, under a heading in bold or in a colour."""
    echo(heading, fg=fg, bold=not fg)
    echo("\n".join(f"  {row}" for row in rows))


def echo_json(data: object) -> None:
    text = json.dumps(data, ensure_ascii=False, indent=2, default=str).replace("##[", "##\\u005b")
    click.echo(text.encode(errors="replace"))


def explained(error: Exception) -> str:
    if isinstance(error, WikifoldError):
        return str(error)
    if isinstance(error, OSError):
        place = f"{error.filename}: " if error.filename else ""
        return f"{place}{error.strerror or error}; fix that and run the command again"
    return f"unexpected {type(error).__name__}; run again with --debug and report what it prints"


def progress(message: str) -> None:
    echo(message, err=True)
