"""`wikifold graph`."""

import json
from pathlib import Path

import click

from wikifold.cli.common import echo, echo_json, json_option, open_workspace, progress
from wikifold.cli.search import since_option
from wikifold.text.plain import counted

_FORMATS = {".html": "html", ".json": "json", ".mmd": "mermaid"}
_RELATIONS = ("met", "works-at", "mentions", "causes", "enables", "prevents")
_PAGE = "wikifold-graph.html"


@click.command("graph")
@click.option(
    "--format", "form", type=click.Choice(list(_FORMATS.values())), help="By default, as --output ends."
)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    help=f"A file, or - for stdout. HTML goes to {_PAGE} by default, the others to stdout.",
)
@click.option("--around", default="", metavar="NAME", help="Only this page and its neighbours.")
@click.option("--relation", "relations", multiple=True, type=click.Choice(_RELATIONS), help="Repeatable.")
@since_option
@json_option
def command(
    form: str | None, output: Path | None, around: str, relations: tuple[str, ...], since: str, as_json: bool
) -> None:
    """Browse the wiki, with a map of who met whom and who works where."""
    from wikifold.commands.share.views import Views
    from wikifold.search import graph_formats

    if as_json and form not in (None, "json"):
        raise click.UsageError("give either --json or --format")
    form = "json" if as_json else form or _FORMATS.get(output.suffix.lower() if output else "", "html")
    views = Views(open_workspace(), progress)
    output = output or Path(_PAGE if form == "html" else "-")
    if form == "html":
        graph, text = views.viewer(since, relations, around, output.parent)
    else:
        graph = views.graph(since, relations, around)
    if form == "json":
        text = json.dumps(graph_formats.as_json(graph), ensure_ascii=False, indent=2) + "\n"
    elif form == "mermaid":
        text = graph_formats.as_mermaid(graph)
        if len(graph.edges) > graph_formats.MOST_MERMAID_EDGES:
            progress("Only the strongest edges fit in Mermaid; narrow it with --around or --relation.")
    if output != Path("-"):
        output.write_bytes(text.encode(errors="replace"))
        progress(f"Wrote {output}: {counted(len(graph.nodes), 'node')}, {counted(len(graph.edges), 'edge')}.")
    elif form == "json":
        echo_json(json.loads(text))
    else:
        echo(text.removesuffix("\n"))
