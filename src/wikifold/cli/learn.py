"""`wikifold learn`."""

import click

from wikifold.cli.capture import attr_option, commit_option, finish, given_text, tag_option
from wikifold.cli.common import echo, echo_json, json_option, open_workspace
from wikifold.commands.add.capture import Labels, learn


@click.command("learn")
@click.argument("words", nargs=-1, metavar="[FACT | -]")
@tag_option
@attr_option
@commit_option
@json_option
def command(
    words: tuple[str, ...], tags: tuple[str, ...], attributes: dict[str, str], commit: bool, as_json: bool
) -> None:
    """Store one fact word for word, with no model."""
    workspace = open_workspace()
    path = learn(workspace, given_text(words), Labels(tags, attributes))
    if as_json:
        echo_json({"paths": [path]})
    else:
        echo(f"Stored in {workspace.prefix}{path}")
    finish(workspace, [path], commit=commit)
