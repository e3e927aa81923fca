"""`wikifold ask`."""

import click

from wikifold.cli.common import echo, echo_json, json_option, model_option, progress
from wikifold.cli.search import marked, open_questions
from wikifold.text.plain import counted

_MOST_SHOWN = 4


@click.command("ask")
@click.argument("words", nargs=-1, required=True, metavar="QUESTION")
@click.option("--all", "every", is_flag=True, help="Also show the passages that fit less well.")
@model_option
@json_option
def command(words: tuple[str, ...], every: bool, model: str | None, as_json: bool) -> None:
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
    shown = answer.citations if every or answer.text else answer.citations[:_MOST_SHOWN]
    for entry, old in shown:
        echo(entry.place, fg="cyan")
        echo("\n".join(f"  {row}" for row in marked(entry, old)))
    if more := len(answer.citations) - len(shown):
        echo(f"{counted(more, 'more passage')} may fit. Add --all to see everything.")
    if not answer.citations:
        echo("The wiki does not say.")
