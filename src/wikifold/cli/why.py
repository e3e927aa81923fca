"""`wikifold why`."""

from pathlib import Path

import click

from wikifold.cli.common import echo, echo_json, json_option, open_workspace

_ORIGINS = {
    "reviewer": "A person wrote this line. The fold only pointed at this passage, as a judgement call.",
    "reworded": "A person wrote or reworded this line. This is the evidence for the one that was proposed.",
    "summary": "This sentence sums up other lines. It rests on:",
    "hand": "No fold recorded evidence for this: it was written by hand, or is not a cited line.",
}
_NOTES = {
    "unchanged": "The note has not changed since it was folded.",
    "changed": "The note has changed since it was folded; `wikifold fold NOTE` refolds it.",
    "missing": "The note is no longer there; Git history may still hold it.",
    "unreadable": "The note can no longer be read; `wikifold check` says why.",
}
_PASSAGES = {
    "unchanged": "This passage is the same.",
    "moved": "This passage is the same, on another row.",
    "changed": "This passage was reworded; the closest one is shown.",
    "gone": "This passage is gone.",
}


@click.command("why")
@click.argument("address", metavar="PAGE:LINE")
@click.option(
    "--context", default=2, type=click.IntRange(0, 20), show_default=True, help="Passages around it."
)
@json_option
def command(address: str, context: int, as_json: bool) -> None:
    """Show the passage behind a line.

    LINE is the row number in the page, as an editor or `wikifold search` shows it.
    """
    from wikifold.commands.ask.why import why

    found = why(open_workspace(), address, Path.cwd(), context)
    if as_json:
        echo_json(found.shown())
        return
    echo(f"{found.page}:{found.line}", fg="cyan")
    echo(f"  {found.text}\n")
    if found.origin in _ORIGINS:
        echo(_ORIGINS[found.origin], fg="yellow")
    for place in found.rests_on:
        echo(f"  {place}")
    if found.source:
        echo(f"{found.file or found.source} ({found.date})", fg="cyan")
    if found.topics:
        echo(f"Under: {' > '.join(found.topics[-2:])}")
    for quote in found.quotes:
        said = f"{quote.speaker}: {quote.text}" if quote.speaker else quote.text
        echo(f"{'>' if quote.cited else ' '} {quote.line or '':>4}  {said}", bold=quote.cited)
    if found.check:
        echo(f"\nChecked by: {found.check}.")
    if found.note in _NOTES:
        echo(f"\n{_NOTES[found.note]}", fg=None if found.note == "unchanged" else "yellow")
    if found.note == "changed" and found.passage:
        echo(_PASSAGES[found.passage])
