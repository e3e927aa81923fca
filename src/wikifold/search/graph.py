"""Who met whom, who works where, what names what, and what caused what."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, pairwise
from typing import NamedTuple

from wikifold.config import PEOPLE
from wikifold.language.stems import stem
from wikifold.language.words import terms
from wikifold.notes.model import PLACES
from wikifold.search.brief import mentioned
from wikifold.search.causes import causal_links
from wikifold.search.current import Current
from wikifold.search.expressions import tokens
from wikifold.search.jobs import Job, Jobs
from wikifold.search.rosters import FindPages, Presence, presences
from wikifold.search.rows import Link, Member, SearchEntry
from wikifold.search.store import Index
from wikifold.wiki.catalog import Catalog, Page
from wikifold.wiki.evidence import link_at
from wikifold.wiki.topics import topic_of

FACTORS = "factors"
"""The kind of a cause or an effect that is not a page."""
_NOT_CAUSAL = ("met", "works-at", "mentions")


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
    jobs: dict[Edge, Job] = field(default_factory=dict)
    """More about each `works-at` edge."""

    def is_former(self, edge: Edge) -> bool:
        return edge in self.jobs and self.jobs[edge].state == "former"

    def add(self, start: Page, relation: str, end: Page, citation: EdgeSource) -> None:
        if start.path != end.path:
            self.nodes.setdefault(start.path, start)
            self.nodes.setdefault(end.path, end)
            cited = self.edges.setdefault((start.path, relation, end.path), {})
            cited.setdefault((citation.source or citation.line, citation.date), citation)

    def narrowed(self, relations: Collection[str], around: str = "") -> "Graph":
        """Only these relations, if any, and with `around` only that page and its neighbours."""
        edges = {edge: cited for edge, cited in self.edges.items() if not relations or edge[1] in relations}
        kept = {node for edge in edges if not around or around in edge for node in edge[::2]}
        if around:
            kept.add(around)
        elif not relations:
            return self
        return replace(
            self,
            nodes={path: page for path, page in self.nodes.items() if path in kept},
            edges={edge: cited for edge, cited in edges.items() if kept.issuperset(edge[::2])},
        )

    def chains(self) -> list[list[str]]:
        """Runs of two or more causal links, longest first. Each has a link that the others lack."""
        links = sorted({(start, end) for start, relation, end in self.edges if relation not in _NOT_CAUSAL})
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


def build_graph(
    index: Index,
    catalog: Catalog,
    find: FindPages,
    *,
    since: str,
    roster_limit: int,
    pages_only: bool = False,
) -> Graph:
    """With `pages_only`, no name, title or phrase is taken from a note."""
    pages = [page for page in catalog.pages() if page.exists]
    kinds = sorted({page.kind for page in pages})
    graph = Graph()
    lines = index.entries("type IN ('line', 'text') AND date >= ?", since or "0")
    for line in lines:
        graph.timelines.setdefault(line.page, []).append(line)
    graph.nodes = {page.path: page for page in pages if not since or page.path in graph.timelines}
    members = {member.path: (file, member) for file, member in index.all(Member)}
    spoke = {(line.page, members[line.source][0], line.date) for line in lines if line.source in members}
    seen = presences(index, find)
    if not pages_only:
        _add_meetings(graph, [each for each in seen if each.attendee.date >= since], spoke, roster_limit)
    jobs = Jobs(catalog, seen, find, Current(index))
    for job in (job for page in pages if page.kind == PEOPLE for job in jobs.of(page)):
        edge = (job.person.path, "works-at", job.employer.path)
        graph.jobs[edge] = job._replace(role=job.role_on_page) if pages_only else job
        if job.on_page and job.person.path in graph.nodes:
            graph.add(job.person, "works-at", job.employer, EdgeSource("", "", "", f"{job.person.path}:1"))
        elif (said := job.change) and said.date >= since and not (job.on_page or job.first):
            citation = EdgeSource(said.date, "", said.source, said.address)
            graph.add(job.person, "works-at", job.employer, citation)
    _add_mentions(graph, lines, catalog, kinds)
    archived = {path for path, (_, member) in members.items() if member.archived}
    links = (link for _, link in index.all(Link) if link.date >= since and link.source not in archived)
    _add_causes(graph, lines, sorted(link for link in links if link.line or not pages_only), catalog)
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


def _add_causes(graph: Graph, lines: Sequence[SearchEntry], links: Sequence[Link], catalog: Catalog) -> None:
    """A checked link is read off its line, so it goes when that is edited, deleted or retracted."""
    pages, checked = list(catalog.pages()), defaultdict(list)
    kinds = sorted({page.kind for page in pages})
    places = {_key(link.text): link.text for link in links if link.type == PLACES}

    def node(phrase: str) -> Page:
        named = (page for kind in kinds for page in catalog.named(phrase, kind))
        kind = PLACES if (key := _key(phrase)) in places else FACTORS
        return next(named, Page(f"{kind}:{key}", kind, phrase, exists=False))

    for link in links:
        if link.line:
            checked[link.source, link.line].append(link.text)
        elif link.type == PLACES:
            graph.nodes.setdefault((place := node(link.text)).path, place)
        elif len(parts := [*filter(None, map(str.strip, link.text.split("|")))]) == 3:
            relation = "-".join(tokens(parts[1])) or "causes"
            graph.add(
                node(parts[0]), relation, node(parts[2]), EdgeSource(link.date, link.title, link.source)
            )
    names = {*(page.name for page in pages if page.kind != PEOPLE), *(topic_of(line.text) for line in lines)}
    known = {frozenset(terms(name)) for name in names}
    for line in (line for line in lines if line.page in graph.nodes):
        page, citation = graph.nodes[line.page], EdgeSource(line.date, line.title, line.source, line.address)
        stated = [link_at(positions, line.text) for positions in checked.get((line.source, line.hash), ())]
        for cause, relation, effect in filter(None, stated or causal_links(line.text, known)):
            graph.add(node(cause), relation, node(effect), citation)
            graph.add(page, "mentions", node(effect), citation)
        for name in (name for name in places.values() if name in line.text):
            graph.add(page, "mentions", node(name), citation)


def _key(phrase: str) -> str:
    """Equal for `a ferry outage` and `The ferry outages`."""
    return " ".join(stem(word) for word in tokens(phrase) if word not in ("a", "an", "the"))
