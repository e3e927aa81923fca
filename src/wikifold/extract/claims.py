"""The checkable claims of a source, each anchored to its exact words."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from wikifold.config import ENTITIES, PEOPLE, Config
from wikifold.extract.builtin import cues
from wikifold.extract.builtin.proper_names import capitalised_runs, looks_proper
from wikifold.extract.builtin.reading import Reading
from wikifold.extract.builtin.statements import Statement
from wikifold.extract.builtin.worth import is_dated, is_opinion, specifics
from wikifold.extract.model import ClaimType
from wikifold.guard import WITHHELD
from wikifold.names import slugify
from wikifold.notes.model import Note
from wikifold.wiki.catalog import Catalog

MAX_CLAIMS = 25
_MIN_TERMS = 3
_SPOKEN_WORTH = 0.4
# Specific facts bear more load than comparisons, and those more than what someone said.
_LOAD: dict[ClaimType, float] = {
    "quantitative": 2, "event": 2, "roadmap-commitment": 2, "fact": 2, "comparative": 1, "attribution": 0,
}  # fmt: skip


@dataclass(frozen=True)
class SourceClaim:
    claim: str
    quoted_anchor: str
    source_url: str
    source_tier: int
    claim_type: ClaimType
    entities: tuple[str, ...]
    tags_suggested: tuple[str, ...]
    line_range: tuple[int, int]
    confidence_hint: int
    file: str
    load: float
    """How much the source rests on it; only the order of these values means anything."""


def source_claims(
    note: Note, catalog: Catalog, config: Config, tier: int
) -> tuple[list[SourceClaim], Counter[str]]:
    """The falsifiable claims of a masked note, and how many statements were left out for each reason."""
    reading = Reading(note, catalog, config)
    tags: dict[int, list[str]] = {}
    for page, ties in reading.themes.items():
        for statement, _ in ties if page.active else ():
            tags.setdefault(statement.passages[0].id, []).append(page.slug)
    claims, left_out, used = [], Counter[str](), set[int]()
    for statement in reading.statements:
        first = statement.passages[0]
        if first.id in used:
            continue
        if reason := why_not_falsifiable(statement):
            left_out[reason] += 1
            continue
        used.update(passage.id for passage in statement.passages)
        claims.append(
            SourceClaim(
                claim=statement.line(),
                quoted_anchor=max(first.raw.split(WITHHELD), key=len).strip(),
                source_url=note.url,
                source_tier=tier,
                claim_type=statement.type,
                entities=tuple(dict.fromkeys(_entities(statement, reading, catalog))),
                tags_suggested=tuple(tags.get(first.id, ())),
                line_range=(first.start, first.end),
                confidence_hint=_confidence(statement, tier),
                file=first.file,
                load=(_LOAD[statement.type] if specifics(statement.wording) else -1) + statement.worth,
            )
        )
    return claims, left_out


def why_not_falsifiable(statement: Statement) -> str:
    """Empty when a reader could confirm or refute the statement from other evidence."""
    wording = statement.wording
    if (
        statement.leans
        or len(wording.terms) < _MIN_TERMS
        or (statement.speaker and statement.worth < _SPOKEN_WORTH)
    ):
        return "unclear on its own"
    if statement.type == "attribution" and not statement.speaker:
        return "" if specifics(wording) or not is_opinion(wording) else "opinion"
    if cues.VAGUE_PLAN.within(wording) and not cues.DECISION.within(wording) and not _is_promised(statement):
        return "a plan without a dated commitment"
    return "opinion" if is_opinion(wording) or cues.HEDGE.within(wording) else ""


def _is_promised(statement: Statement) -> bool:
    on_roadmap = "roadmap" in f"{statement.topic} {statement.text}".lower()
    return on_roadmap or (is_dated(statement.wording) and not cues.WISH.within(statement.wording))


def _entities(statement: Statement, reading: Reading, catalog: Catalog) -> Iterator[str]:
    """Slugs of the names in a statement: a page's own slug when the wiki has one."""
    text = statement.text
    spans = [(m.start, m.end, m.text) for kind in (PEOPLE, ENTITIES) for m in catalog.mentions(text, kind)]
    spans += [name[:3] for name in reading.find_names(text)]
    spans += [(at, at + len(run), run) for at, run in capitalised_runs(text) if looks_proper(at, run)]
    kept = [(0, 0, statement.speaker)] if statement.speaker else []
    for start, end, name in spans:
        if not any(start < other_end and other_start < end for other_start, other_end, _ in kept):
            kept.append((start, end, name))
    for *_, name in sorted(kept):
        pages = catalog.named(name, PEOPLE) + catalog.named(name, ENTITIES)
        yield pages[0].slug if len(pages) == 1 else slugify(name)


def _confidence(statement: Statement, tier: int) -> int:
    """A primary source starts at 3 and an unknown one at 1. A claim with no date, number or name loses one."""
    return max(1, 4 - tier - (specifics(statement.wording) == 0 or statement.type == "roadmap-commitment"))
