"""The checkable claims of a source, each anchored to its exact words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from wikifold.claims import ClaimType
from wikifold.config import ENTITIES, PEOPLE, Config
from wikifold.extract.builtin import cues
from wikifold.extract.builtin.grammar import DETERMINERS, VERBS, has_clause
from wikifold.extract.builtin.proper_names import capitalised_runs, looks_proper
from wikifold.extract.builtin.reading import Reading
from wikifold.extract.builtin.statements import Statement
from wikifold.extract.builtin.worth import is_dated, is_opinion, specifics
from wikifold.guard import WITHHELD
from wikifold.names import slugify
from wikifold.notes.model import Note, Passage
from wikifold.wiki.catalog import Catalog

MAX_CLAIMS = 25
_MAX_CLAIM_CHARS = 500
_MIN_TERMS = 3
_SPOKEN_WORTH = 0.35
OPINION, UNDATED_PLAN = "opinion", "undated plan"
_SIGNATURE = re.compile(r"(?:^|\s)(?:—|–|--) ?([A-Z][\w.'-]+(?: [A-Z][\w.'-]+){1,2})(?:,.{0,80})?$")
_BIOGRAPHY = re.compile(
    r"^(?:[A-Z][\w.'-]* ){1,4}is (?:an?|the) (?:[\w-]+ ){0,3}"
    r"(?:writer|reporter|journalist|editor|author|columnist)\b"
)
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
    load: float
    """How much the source rests on it; only the order of these values means anything."""


def source_claims(
    note: Note, body: str, catalog: Catalog, config: Config, tier: int
) -> tuple[list[SourceClaim], Counter[str]]:
    """The falsifiable claims of a masked note, and how many statements were left out for each reason."""
    reading = Reading(_with_signed_quotes(note), catalog, config, _MAX_CLAIM_CHARS)
    tags = defaultdict(list)
    for page, ties in reading.themes.items():
        for statement, _ in ties if page.active else ():
            tags[statement.passages[0].id].append(page.slug)
    lines = body.split("\n")
    claims, left_out, used = [], Counter[str](), set[int]()
    for statement in reading.statements:
        first, last = statement.passages[0], statement.passages[-1]
        # A part of a sentence has no exact words to quote.
        if first.id in used or WITHHELD in first.text:
            continue
        if reason := _why_not_falsifiable(statement, note):
            left_out[reason] += 1
            continue
        used.add(last.id)
        entities = tuple(dict.fromkeys(_entities(statement, reading, catalog)))
        needs_topic = not entities or statement.speaker
        claims.append(
            SourceClaim(
                claim=(statement if needs_topic else replace(statement, topic="")).line(),
                quoted_anchor=_anchor(first, last, "\n".join(lines[first.start - 1 : last.end])),
                source_url=note.url,
                source_tier=tier,
                claim_type=statement.type,
                entities=entities,
                tags_suggested=tuple(tags[first.id]),
                line_range=(first.start, last.end),
                confidence_hint=_confidence(statement, tier),
                load=(_LOAD[statement.type] if specifics(statement.wording) else -1) + statement.worth,
            )
        )
    return claims, left_out


def _with_signed_quotes(note: Note) -> Note:
    """A block quotation that ends `— Name` is that person's speech. No other one is mined."""
    passages = list(note.passages)
    for at, passage in enumerate(note.passages):
        signed = _SIGNATURE.search(passage.text)
        if not signed or (signed.start() and passage.role != "quote"):
            continue
        passages[at] = replace(passage, text=passage.text[: signed.start()].strip())
        back = at if signed.start() else at - 1
        while back >= 0 and passages[back].role == "quote" and passage.start - passages[back].end < 4:
            passages[back] = replace(passages[back], role="text", speaker=signed[1])
            back -= 1
    return replace(note, passages=tuple(passages))


def _anchor(first: Passage, last: Passage, lines: str) -> str:
    """The source's exact words, from the first passage to the last, up to any withheld value."""
    both = re.search(rf"{re.escape(first.raw)}\s*{re.escape(last.raw)}", lines) if last is not first else None
    return both[0] if both else max(first.raw.split(WITHHELD), key=len).strip()


def _why_not_falsifiable(statement: Statement, note: Note) -> str:
    """Empty when a reader could confirm or refute the statement from other evidence."""
    wording = statement.wording
    is_specific = specifics(wording) > 0
    is_sentence = has_clause(wording) or statement.action or (is_specific and wording.text.endswith("."))
    if _BIOGRAPHY.search(wording.text):
        return "boilerplate"
    if statement.leans or len(wording.terms) < _MIN_TERMS or not is_sentence:
        return "unclear on its own"
    is_talk = statement.speaker and note.source_type == "meeting_note"
    if is_talk and statement.worth < _SPOKEN_WORTH:
        return "unclear on its own"
    if statement.type == "attribution" and not is_talk:
        return "" if is_specific or statement.speaker or not is_opinion(wording) else OPINION
    if cues.VAGUE_PLAN.within(wording) and not cues.DECISION.within(wording) and not _is_promised(statement):
        return UNDATED_PLAN
    is_personal = cues.FIRST_PERSON.within(wording) or cues.SECOND_PERSON.within(wording)
    is_musing = (
        is_personal
        and not is_specific
        and not cues.REPORT.within(wording)
        and not cues.DECISION.within(wording)
    )
    return (
        OPINION
        if is_opinion(wording) or cues.HEDGE.within(wording) or is_musing or _is_advice(wording.words)
        else ""
    )


def _is_advice(words: list[str]) -> bool:
    verb, after, *_ = [*words[:2], "", ""]
    return verb == "don't" or (verb in VERBS and after in DETERMINERS)


def _is_promised(statement: Statement) -> bool:
    on_roadmap = "roadmap" in f"{statement.topic} {statement.text}".lower()
    return on_roadmap or (is_dated(statement.wording) and not cues.WISH.within(statement.wording))


def _entities(statement: Statement, reading: Reading, catalog: Catalog) -> Iterator[str]:
    """Slugs of the names in a statement: a page's own slug when the wiki has one."""
    text = statement.text
    spans = [(m.start, m.end, m.text) for kind in (PEOPLE, ENTITIES) for m in catalog.mentions(text, kind)]
    spans += [name[:3] for name in reading.find_names(text)]
    spans += [(at, at + len(run), run) for at, run in capitalised_runs(text) if looks_proper(text, at, run)]
    kept = [(0, 0, statement.speaker)] if statement.speaker else []
    for start, end, name in spans:
        if not any(start < other_end and other_start < end for other_start, other_end, _ in kept):
            kept.append((start, end, name))
    for *_, name in sorted(kept):
        pages = catalog.named(name, PEOPLE) + catalog.named(name, ENTITIES)
        yield pages[0].slug if len(pages) == 1 else slugify(name)


def _confidence(statement: Statement, tier: int) -> int:
    """Each tier costs one. A date or a quantity is easy to check and earns one, unless it is a promise."""
    is_exact = is_dated(statement.wording) or statement.type == "quantitative"
    return max(1, 3 - tier + (is_exact and statement.type != "roadmap-commitment"))
