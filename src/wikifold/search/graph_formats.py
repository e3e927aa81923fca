"""A graph as JSON and as Mermaid."""

import re
from collections.abc import Iterator
from typing import Any

from wikifold.search.graph import EdgeSource, Graph

MOST_MERMAID_EDGES = 500
"""Mermaid refuses more unless it is configured to."""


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
        | ({"former": graph.is_former((start, relation, end))} if relation == "works-at" else {})
        for (start, relation, end), cited in sorted(graph.edges.items())
    ]
    return {"nodes": nodes, "edges": edges, "chains": graph.chains()}


def as_mermaid(graph: Graph) -> str:
    return "".join(f"{row}\n" for row in _mermaid_rows(graph))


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
        arrow = "-.->|worked-at|" if graph.is_former((start, relation, end)) else f"-->|{relation}|"
        yield f"  {names[start]} {'---|met|' if relation == 'met' else arrow} {names[end]}"
