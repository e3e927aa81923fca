"""Who met whom, who works where, what names what, and what caused what."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise
from typing import NamedTuple

from wikifold.names import split_affiliation
from wikifold.search.brief import mentioned
from wikifold.search.causes import CAUSAL_RELATIONS, phrase_key
from wikifold.search.rosters import FindPages, Presence, employer, presences
from wikifold.search.rows import Link, Member, SearchEntry
from wikifold.search.store import Index
from wikifold.wiki.catalog import Catalog, Page

FACTORS = "factors"
"""The kind of a cause or an effect that is not a page."""
RELATIONS = ("met", "works-at", "mentions", *CAUSAL_RELATIONS)


class EdgeSource(NamedTuple):
    date: str
    title: str
    source: str
    line: str = ""
    """`PAGE:LINE`, when a line says it."""


Edge = tuple[str, str, str]
"""From, relation and to."""


@dataclass
class Graph:
    nodes: dict[str, Page] = field(default_factory=dict)
    edges: dict[Edge, dict[tuple[str, str], EdgeSource]] = field(default_factory=dict)
    """Each with one citation for each note."""
    timelines: dict[str, list[SearchEntry]] = field(default_factory=dict)

    def add(self, start: Page, relation: str, end: Page, citation: EdgeSource) -> None:
        if start.path != end.path:
            self.nodes.setdefault(start.path, start)
            self.nodes.setdefault(end.path, end)
            cited = self.edges.setdefault((start.path, relation, end.path), {})
            cited.setdefault((citation.source or citation.line, citation.date), citation)

    def narrowed(self, relations: Collection[str], around: str = "") -> "Graph":
        """Only these relations, and with `around` only that page and its neighbours."""
        edges = {edge: cited for edge, cited in self.edges.items() if edge[1] in relations}
        kept = {node for edge in edges if not around or around in edge for node in edge[::2]}
        if around:
            kept.add(around)
        elif len(relations) == len(RELATIONS):
            return self
        return Graph(
            {path: page for path, page in self.nodes.items() if path in kept},
            {edge: cited for edge, cited in edges.items() if kept.issuperset(edge[::2])},
            self.timelines,
        )

    def chains(self) -> list[list[str]]:
        """Runs of two or more causal links, longest first. Each has a link that the others lack."""
        links = sorted({(start, end) for start, relation, end in self.edges if relation in CAUSAL_RELATIONS})
        effects: dict[str, list[str]] = defaultdict(list)
        causes: dict[str, list[str]] = defaultdict(list)
        for start, end in links:
            effects[start].append(end)
            causes[end].append(start)
        chains: list[list[str]] = []
        covered: set[tuple[str, str]] = set()
        for link in (link for link in links if link not in covered):
            chain = _extended(_extended([*link], effects)[::-1], causes)[::-1]
            covered.update(pairwise(chain))
            chains += [chain] if len(chain) > 2 else []
        return sorted(chains, key=len, reverse=True)


def _extended(chain: list[str], onward: dict[str, list[str]]) -> list[str]:
    while step := next((node for node in onward[chain[-1]] if node not in chain), None):
        chain.append(step)
    return chain


def build_graph(index: Index, catalog: Catalog, find: FindPages, *, since: str, roster_limit: int) -> Graph:
    pages = [page for page in catalog.pages() if page.exists]
    kinds = sorted({page.kind for page in pages})
    graph = Graph()
    lines = index.entries("type IN ('line', 'text') AND date >= ?", since or "0")
    for line in lines:
        graph.timelines.setdefault(line.page, []).append(line)
    graph.nodes = {page.path: page for page in pages if not since or page.path in graph.timelines}
    members = {member.path: (file, member) for file, member in index.all(Member)}
    spoke = {(line.page, members[line.source][0], line.date) for line in lines if line.source in members}
    seen = [presence for presence in presences(index, find) if presence.attendee.date >= since]
    _add_meetings(graph, seen, spoke, roster_limit)
    for page in list(graph.nodes.values()):
        if works_at := employer(split_affiliation(page.affiliation)[0] if page.affiliation else "", find):
            graph.add(page, "works-at", works_at, EdgeSource("", "", "", f"{page.path}:1"))
    _add_mentions(graph, lines, catalog, kinds)
    archived = {path for path, (_, member) in members.items() if member.archived}
    links = (link for _, link in index.all(Link) if link.date >= since and link.source not in archived)
    _add_causes(graph, sorted(links, key=lambda link: (not link.page, link)), catalog, kinds)
    return graph


def _add_meetings(
    graph: Graph, seen: Sequence[Presence], spoke: set[tuple[str, str, str]], roster_limit: int
) -> None:
    """Being on one large call is not meeting someone, so there only those with a line count."""
    meetings: dict[EdgeSource, dict[str, Page]] = defaultdict(dict)
    for file, attendee, person, works_at in seen:
        citation = EdgeSource(attendee.date, attendee.title, attendee.source)
        if works_at:
            graph.add(person, "works-at", works_at, citation)
        if attendee.size <= roster_limit or (person.path, file, attendee.date) in spoke:
            meetings[citation][person.path] = person
    for citation, people in meetings.items():
        for one, other in combinations(sorted(people), 2):
            graph.add(people[one], "met", people[other], citation)


def _add_mentions(graph: Graph, lines: Sequence[SearchEntry], catalog: Catalog, kinds: Sequence[str]) -> None:
    for line in lines:
        for other in filter(None, map(catalog.page, sorted(mentioned(line, catalog, kinds)))):
            ends = (line.page, other.path)
            if ends[0] in graph.nodes and not any(
                (a, "works-at", b) in graph.edges for a, b in (ends, ends[::-1])
            ):
                citation = EdgeSource(line.date, line.title, line.source, line.address)
                graph.add(graph.nodes[line.page], "mentions", other, citation)


def _add_causes(graph: Graph, links: Sequence[Link], catalog: Catalog, kinds: Sequence[str]) -> None:
    for link in links:
        cause, effect = (_factor(phrase, catalog, kinds) for phrase in (link.cause, link.effect))
        citation = EdgeSource(link.date, link.title, link.source, link.page and f"{link.page}:{link.row}")
        graph.add(cause, link.relation, effect, citation)
        if link.page in graph.nodes:
            graph.add(graph.nodes[link.page], "mentions", effect, citation)


def _factor(phrase: str, catalog: Catalog, kinds: Sequence[str]) -> Page:
    named = (page for kind in kinds for page in catalog.named(phrase, kind))
    return next(named, Page(f"{FACTORS}:{phrase_key(phrase)}", FACTORS, phrase, exists=False))
