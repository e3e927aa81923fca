"""Who met whom, who works where, what names what, and what caused what."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, islice
from typing import NamedTuple

from wikifold.names import split_affiliation
from wikifold.search.brief import mentioned
from wikifold.search.causes import CAUSAL_RELATIONS, phrase_key
from wikifold.search.rosters import FindPages, Presence, employer, presences
from wikifold.search.rows import Entry, Link, Member
from wikifold.search.store import Index
from wikifold.wiki.catalog import Catalog, Page

FACTORS = "factors"
"""The kind of a cause or an effect that is not a page."""
RELATIONS = ("met", "works-at", "mentions", *CAUSAL_RELATIONS)

_MOST_CHAINS = 200
_LONGEST_CHAIN = 8


class Citation(NamedTuple):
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
    edges: dict[Edge, dict[tuple[str, str], Citation]] = field(default_factory=dict)
    """Each with one citation for each note."""
    timelines: dict[str, list[Entry]] = field(default_factory=dict)

    def add(self, start: Page, relation: str, end: Page, citation: Citation) -> None:
        if start.path != end.path:
            self.nodes.setdefault(start.path, start)
            self.nodes.setdefault(end.path, end)
            cited = self.edges.setdefault((start.path, relation, end.path), {})
            cited.setdefault((citation.source or citation.line, citation.date), citation)

    def narrowed(self, relations: Collection[str], around: str = "") -> "Graph":
        """Only these relations, and with `around` only that page and its neighbours."""
        edges = {edge: cited for edge, cited in self.edges.items() if edge[1] in relations}
        kept = {node for edge in edges if not around or around in edge for node in edge[::2]}
        kept |= {around} if around else set() if len(relations) < len(RELATIONS) else set(self.nodes)
        return Graph(
            {path: page for path, page in self.nodes.items() if path in kept},
            {edge: cited for edge, cited in edges.items() if kept.issuperset(edge[::2])},
            self.timelines,
        )

    def chains(self) -> list[list[str]]:
        """Runs of two or more causal links, from a first cause to a last effect."""
        effects: dict[str, list[str]] = defaultdict(list)
        for start, end in sorted({edge[::2] for edge in self.edges if edge[1] in CAUSAL_RELATIONS}):
            effects[start].append(end)
        reached: set[str] = set()

        def follow(chain: list[str]) -> Iterator[list[str]]:
            reached.add(chain[-1])
            onward = [end for end in effects.get(chain[-1], ()) if end not in chain]
            if onward and len(chain) < _LONGEST_CHAIN:
                for end in onward:
                    yield from follow([*chain, end])
            elif len(chain) > 2:
                yield chain

        caused = {end for ends in effects.values() for end in ends}
        starts = sorted(effects, key=lambda node: node in caused)  # What is left at the end is a loop.
        chains = (chain for start in starts if start not in reached for chain in follow([start]))
        return list(islice(chains, _MOST_CHAINS))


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
            graph.add(page, "works-at", works_at, Citation("", "", "", f"{page.path}:1"))
    _add_mentions(graph, lines, catalog, kinds)
    for _, link in sorted(index.all(Link), key=lambda row: (not row[1].page, row)):
        if link.date >= since and not (link.source in members and members[link.source][1].archived):
            cause, effect = (_factor(phrase, catalog, kinds) for phrase in (link.cause, link.effect))
            line = f"{link.page}:{link.row}" if link.page else ""
            graph.add(cause, link.relation, effect, Citation(link.date, link.title, link.source, line))
    return graph


def _add_meetings(
    graph: Graph, seen: Sequence[Presence], spoke: set[tuple[str, str, str]], roster_limit: int
) -> None:
    """Being on one large call is not meeting someone, so there only those with a line count."""
    meetings: dict[Citation, dict[str, Page]] = defaultdict(dict)
    for file, attendee, person, works_at in seen:
        citation = Citation(attendee.date, attendee.title, attendee.source)
        if works_at:
            graph.add(person, "works-at", works_at, citation)
        if attendee.size <= roster_limit or (person.path, file, attendee.date) in spoke:
            meetings[citation][person.path] = person
    for citation, people in meetings.items():
        for one, other in combinations(sorted(people), 2):
            graph.add(people[one], "met", people[other], citation)


def _add_mentions(graph: Graph, lines: Sequence[Entry], catalog: Catalog, kinds: Sequence[str]) -> None:
    for line in lines:
        for other in filter(None, map(catalog.page, sorted(mentioned(line, catalog, kinds)))):
            ends = (line.page, other.path)
            if ends[0] in graph.nodes and not any(
                (a, "works-at", b) in graph.edges for a, b in (ends, ends[::-1])
            ):
                citation = Citation(line.date, line.title, line.source, line.address)
                graph.add(graph.nodes[line.page], "mentions", other, citation)


def _factor(phrase: str, catalog: Catalog, kinds: Sequence[str]) -> Page:
    named = (page for kind in kinds for page in catalog.named(phrase, kind))
    return next(named, Page(f"{FACTORS}:{phrase_key(phrase)}", FACTORS, phrase, exists=False))
