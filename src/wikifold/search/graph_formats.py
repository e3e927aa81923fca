"""A graph as JSON, as Mermaid, and as one HTML page that needs nothing else."""

import json
import re
from collections.abc import Iterator
from importlib.resources import files
from typing import Any

from wikifold.search.graph import EdgeSource, Graph

MOST_MERMAID_EDGES = 500
"""Mermaid refuses more unless it is configured to."""

_LINES_IN_A_TIMELINE = 50
_CITATIONS_AN_EDGE = 5


def as_json(graph: Graph) -> dict[str, Any]:
    nodes = [
        {
            "id": path,
            "name": page.name,
            "kind": page.kind,
            "page": path if page.exists else None,
            "aliases": page.aliases,
            "lines": len(graph.timelines.get(path, ())),
        }
        for path, page in sorted(graph.nodes.items())
    ]
    edges = [
        {"from": start, "relation": relation, "to": end, "evidence": [c._asdict() for c in _newest(cited)]}
        for (start, relation, end), cited in sorted(graph.edges.items())
    ]
    return {"nodes": nodes, "edges": edges, "chains": graph.chains()}


def as_mermaid(graph: Graph) -> str:
    return "".join(f"{row}\n" for row in _mermaid_rows(graph))


def as_html(graph: Graph, title: str) -> str:
    """The data is JSON in a script element, and the viewer only ever shows it as text."""
    data = json.dumps({"title": title, **_packed(graph)}, ensure_ascii=False, separators=(",", ":"))
    viewer = files("wikifold.search") / "viewer"

    def part(slot: re.Match[str]) -> str:
        return data.replace("<", "\\u003c") if slot[1] == "data" else (viewer / slot[1]).read_text("utf-8")

    return re.sub(r"/\* insert ([\w.]+) \*/", part, (viewer / "page.html").read_text("utf-8"))


def _packed(graph: Graph) -> dict[str, object]:
    """Nodes and notes go by number, which keeps the page of a large wiki small."""
    numbers = {path: number for number, path in enumerate(sorted(graph.nodes))}
    notes: dict[tuple[str, str, str], int] = {}

    def note(date: str, title: str, source: str) -> int:
        return notes.setdefault((date, title, source), len(notes))

    nodes = as_json(Graph(graph.nodes, {}, graph.timelines))["nodes"]
    for node in nodes:
        lines = graph.timelines.get(node["id"], [])[:_LINES_IN_A_TIMELINE]
        node["timeline"] = [(note(line.date, line.title, line.source), line.text) for line in lines]
    edges = [
        (numbers[start], relation, numbers[end], len(cited), [(note(*c[:3]), c.line) for c in latest])
        for (start, relation, end), cited in sorted(graph.edges.items())
        for latest in [_newest(cited)[:_CITATIONS_AN_EDGE]]
    ]
    chains = [[numbers[path] for path in chain] for chain in graph.chains()]
    return {"nodes": nodes, "edges": edges, "notes": list(notes), "chains": chains}


def _newest(cited: dict[tuple[str, str], EdgeSource]) -> list[EdgeSource]:
    return sorted(cited.values(), reverse=True)


def _mermaid_rows(graph: Graph) -> Iterator[str]:
    kept = sorted(graph.edges, key=lambda e: (e[1] in ("met", "mentions"), -len(graph.edges[e]), e))
    kept = sorted(kept[:MOST_MERMAID_EDGES])
    cut = len(graph.edges) - len(kept)
    paths = sorted({path for edge in kept for path in edge[::2]} if cut else graph.nodes)
    names = {path: f"n{number}" for number, path in enumerate(paths)}
    yield "flowchart LR"
    if cut:
        yield f"  %% {cut} weaker edges are left out"
    for path, name in names.items():
        label = re.sub(r"[^\w ,.'-]|_", lambda found: f"#{ord(found[0])};", graph.nodes[path].name)
        yield f'  {name}["{label}"]' if graph.nodes[path].exists else f'  {name}(["{label}"])'
    for start, relation, end in kept:
        yield f"  {names[start]} {'---' if relation == 'met' else '-->'}|{relation}| {names[end]}"
