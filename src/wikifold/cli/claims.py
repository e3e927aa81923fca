"""`wikifold claims`."""

from pathlib import Path

import click

from wikifold.cli.common import echo, echo_json, json_option, model_option
from wikifold.commands.ask.claims import find_claims


@click.command("claims")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--url", default="", help="Where the source came from, if its front matter does not say.")
@click.option(
    "--tier", type=click.IntRange(1, 3), help="1 is a primary source, 3 an unvetted one. Default: 2."
)
@model_option
@json_option
def command(file: Path, url: str, tier: int | None, model: str | None, as_json: bool) -> None:
    """List a file's checkable claims, each with its exact words."""
    claims, warnings = find_claims(file, url, tier or 0, model or "")
    if as_json:
        echo_json({"claims": [claim._asdict() for claim in claims], "warnings": warnings})
        return
    for number, claim in enumerate(claims, 1):
        first, last = claim.line_range
        details = (
            f"line {first}" if first == last else f"lines {first}-{last}",
            claim.claim_type,
            f"confidence {claim.confidence_hint}",
            ", ".join(claim.entities),
            " ".join(f"#{tag}" for tag in claim.tags_suggested),
        )
        echo(f"{number:2}. {claim.claim}")
        echo(f"    {' · '.join(filter(None, details))}", fg="bright_black")
    for warning in warnings:
        echo(warning.capitalize(), err=bool(claims), fg="yellow")
