"""`wikifold search`, and what it shares with the other commands that ask."""

from typing import TYPE_CHECKING

import click

from wikifold.cli.common import echo, echo_json, json_option, open_workspace, progress
from wikifold.text.plain import counted
from wikifold.wiki.lines import citation

if TYPE_CHECKING:
    from wikifold.commands.ask.questions import Questions
    from wikifold.search.current import Superseded
    from wikifold.search.rows import SearchEntry

since_option = click.option(
    "--since", default="", metavar="DATE", help="From this date, or 7d, 2w, 3m, 1y ago."
)


def open_questions(**flags: object) -> "Questions":
    from wikifold.commands.ask.questions import Questions

    return Questions(open_workspace(preview=False, **flags), progress)


def cited(entry: "SearchEntry") -> str:
    """As the page has it, without Markdown."""
    date, title = entry.date and f"{entry.date}: ", entry.title and f"[{entry.title}] "
    return f"{date}{title}{entry.text}{entry.source and f' {citation(entry.source)}'}"


def marked(entry: "SearchEntry", old: "Superseded | None") -> list[str]:
    """A line, and under it what superseded it. That names the sentence, unless it is the whole line."""
    later = (
        f"{'Superseded' if old and old.whole else f'Partly superseded ({change.old})'} "
        f"on {change.by.date}, {change.by.address}: {change.new}"
        for change in (old.changes if old else ())
    )
    return [cited(entry), *later]


@click.command("search")
@click.argument("words", nargs=-1, metavar="QUERY")
@click.option("--kind", "kinds", multiple=True, metavar="KIND", help="Only pages of this kind. Repeatable.")
@since_option
@click.option("--until", default="", metavar="DATE", help="Up to and including this date.")
@click.option("--tag", "tags", multiple=True, metavar="TAG", help="The page or note has it. Repeatable.")
@click.option("--attr", "pairs", multiple=True, metavar="KEY=VALUE", help="The same, for an attribute.")
@click.option("--notes", is_flag=True, help="Also search the masked text of folded notes.")
@click.option("--limit", default=10, type=click.IntRange(1), show_default=True, help="Most results.")
@json_option
def command(
    words: tuple[str, ...],
    kinds: tuple[str, ...],
    since: str,
    until: str,
    tags: tuple[str, ...],
    pairs: tuple[str, ...],
    notes: bool,
    limit: int,
    as_json: bool,
) -> None:
    """Find cited lines, in any language.

    The query is plain words: nothing in it is an operator. With filters alone, the newest lines come first.
    """
    from wikifold.search.query import Filters

    if not all(pair.find("=") > 0 for pair in pairs):
        raise click.BadParameter("give it as KEY=VALUE", param_hint="--attr")
    filters = Filters(kinds, since, until, tags, dict(pair.split("=", 1) for pair in pairs))
    results = open_questions().search(" ".join(words), filters, limit, notes=notes)
    if as_json:
        echo_json(results.shown())
        return
    if not results.complete:
        progress("Nothing has every word; these have some.")
    for hit in results.hits:
        also = f"  also {', '.join(hit.also)}" if hit.also else ""
        echo(f"{hit.entry.place}{also}", fg="cyan")
        echo("\n".join(f"  {row}" for row in marked(hit.entry, hit.superseded)))
    if not results.hits:
        progress("Nothing found." if notes else "Nothing found. --notes also searches the notes.")
    elif results.total > limit:
        progress(f"{limit} of {counted(results.total, 'result')}; --limit shows more.")
