"""`wikifold links`."""

import click

from wikifold.cli.common import DRY_RUN, dry_run_option, echo, echo_json, json_option, open_workspace
from wikifold.text.plain import counted


@click.command("links")
@click.argument("style", required=False, type=click.Choice(("markdown", "wikilinks", "none")))
@dry_run_option
@json_option
def command(style: str | None, dry_run: bool, as_json: bool) -> None:
    """Turn the sources and names in every line into links.

    It makes one commit, which also sets the style for later lines. Without a style it keeps the one in use,
    or else takes wikilinks in an Obsidian vault and Markdown links elsewhere.
    """
    from wikifold.commands.setup.links import convert

    converted = convert(open_workspace(preview=dry_run), style)
    if as_json:
        echo_json(converted._asdict())
        return
    verb = "Would change" if dry_run else "Changed"
    echo(f"Links: {converted.style}. {verb} the lines of {counted(len(converted.pages), 'page')}.")
    if dry_run:
        echo(DRY_RUN)
