"""`wikifold ask`."""

import click

from wikifold.cli.common import echo, echo_json, json_option, model_option, progress
from wikifold.cli.search import marked, open_questions


@click.command("ask")
@click.argument("words", nargs=-1, required=True, metavar="QUESTION")
@model_option
@json_option
def command(words: tuple[str, ...], model: str | None, as_json: bool) -> None:
    """Answer a question from the pages and the masked notes.

    With no model it gives the few passages that answer, current ones first. With one it gives a short
    answer that was checked against them.
    """
    answer = open_questions(model=model).ask(" ".join(words))
    if as_json:
        echo_json(answer.shown())
        return
    if answer.warning:
        progress(answer.warning)
    if answer.text:
        echo(f"{answer.text}\n", bold=True)
    for entry, old in answer.citations:
        echo(entry.place, fg="cyan")
        echo("\n".join(f"  {row}" for row in marked(entry, old)))
    if not answer.citations:
        echo("The wiki does not say.")
