"""The checkable claims of a source, each anchored to its exact words."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from wikifold.config import ENTITIES, PEOPLE, THEMES
from wikifold.extract.builtin.sentences import Sentence, read_sentences
from wikifold.extract.builtin.telling import Teller
from wikifold.guard import WITHHELD
from wikifold.language.given import DATE
from wikifold.language.grammar import DETERMINERS, VERBS, has_clause, is_past
from wikifold.language.pointers import leans_back
from wikifold.names import slugify
from wikifold.names.prose import capitalised_runs, find_names, looks_proper
from wikifold.notes.matters import find_matters
from wikifold.notes.model import Note, Passage
from wikifold.text.patterns import lazy
from wikifold.wiki.catalog import Catalog
from wikifold.wiki.themes import GOOD_FIT, Words, fit

ClaimType = Literal["fact", "event", "quantitative", "attribution", "comparative", "roadmap-commitment"]
_QUANTITY = lazy(
    r"\d ?(?:%|percent|x\b|[万億人件回倍名])"
    r"|(?<![\w.#/-])(?!(?:19|20)\d\d\b)\d[\d,.]{0,15}[ -](?:[a-z]{3,} )?"
    r"(?:[a-z]+s|people|staff|million|billion|thousand|[kKMGT]B|ms)\b|\b(?:from|to|of) \d+,\d{3}"
)
_NAME = lazy(r"(?<=[\w,] )[A-Z][\w-]+|\b[A-Z]{2,}|[a-z][A-Z_][a-z]")
MAX_CLAIMS = 25
_MIN_TERMS = 3
_SPOKEN_WORTH = 0.45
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
    note: Note, body: str, catalog: Catalog, tier: int
) -> tuple[list[SourceClaim], Counter[str]]:
    """The falsifiable claims of a masked note, and how many statements were left out for each reason."""
    teller, lines = Teller("", lambda _: True), body.split("\n")
    themes = [page for page in catalog.pages(THEMES) if page.active]
    claims, left_out = [], Counter[str]()
    for matter in find_matters(_with_signed_quotes(note)):
        sentences = read_sentences(matter, brief=True)
        for previous, sentence in zip([None, *sentences], sentences, strict=False):
            # A part of a sentence has no exact words to quote.
            if not sentence.worth or WITHHELD in sentence.passage.text:
                continue
            follows = previous and previous.worth and previous.passage.id + 1 == sentence.passage.id
            told = (
                [previous, sentence] if previous and follows and leans_back(sentence.wording) else [sentence]
            )
            if reason := next(filter(None, (_why_not_falsifiable(each, note, told[0]) for each in told)), ""):
                left_out[reason] += 1
                continue
            first, last, kind = told[0].passage, sentence.passage, _type_of(sentence)
            entities = tuple(dict.fromkeys(slug for each in told for slug in _entities(each, catalog)))
            topic, words = Words(matter.topic), Words(sentence.text)
            claims.append(
                SourceClaim(
                    claim=teller.text(
                        matter._replace(topic="") if entities and not sentence.speaker else matter, told
                    ),
                    quoted_anchor=_anchor(first, last, "\n".join(lines[first.start - 1 : last.end])),
                    source_url=note.url,
                    source_tier=tier,
                    claim_type=kind,
                    entities=entities,
                    tags_suggested=tuple(page.slug for page in themes if fit(page, topic, words) >= GOOD_FIT),
                    line_range=(first.start, last.end),
                    confidence_hint=_confidence(sentence, kind, tier),
                    load=(_LOAD[kind] if _specifics(sentence) else -1) + sentence.worth / 2,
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


def _why_not_falsifiable(sentence: Sentence, note: Note, opening: Sentence) -> str:
    """Empty when a reader could confirm or refute the sentence from other evidence."""
    wording, cues = sentence.wording, sentence.cues
    is_specific = _specifics(sentence) > 0
    is_whole = has_clause(wording) or sentence.is_listed_task or (is_specific and wording.text.endswith("."))
    is_talk = sentence.speaker and note.source_type == "meeting_note"
    if _BIOGRAPHY.search(wording.text):
        return "boilerplate"
    is_slight = len(wording.terms) < _MIN_TERMS or (is_talk and sentence.worth < _SPOKEN_WORTH)
    if leans_back(opening.wording) or is_slight or not is_whole:
        return "unclear on its own"
    if _type_of(sentence) == "attribution" and not is_talk:
        return "" if is_specific or sentence.speaker or not _is_opinion(sentence) else OPINION
    on_roadmap = "roadmap" in f"{sentence.place.topic} {sentence.text}".lower()
    if cues["vague_plan"] and not (
        cues["decision"] or on_roadmap or (_is_dated(sentence) and not cues["wish"])
    ):
        return UNDATED_PLAN
    is_musing = (cues["first_person"] or cues["second_person"]) and not (
        is_specific or cues["report"] or cues["decision"]
    )
    return OPINION if _is_opinion(sentence) or cues["hedge"] or is_musing or _is_advice(wording.words) else ""


def _is_advice(words: list[str]) -> bool:
    verb, after, *_ = [*words[:2], "", ""]
    return verb == "don't" or (verb in VERBS and after in DETERMINERS)


def _is_opinion(sentence: Sentence) -> bool:
    """Whether the sentence judges or sells more than it reports."""
    cues = sentence.cues
    slant = 3 * cues["opinion"] + cues["slant"] + sentence.passage.text.endswith("!")
    return slant > _specifics(sentence) + 2 * bool(cues["attribution"]) + bool(cues["report"])


def _is_dated(sentence: Sentence) -> bool:
    return bool(
        sentence.cues["time"] or DATE.search(sentence.text) or re.search(r"\b(?:19|20)\d\d\b", sentence.text)
    )


def _specifics(sentence: Sentence) -> int:
    return _is_dated(sentence) + bool(_QUANTITY.search(sentence.text)) + bool(_NAME.search(sentence.text))


def _type_of(sentence: Sentence) -> ClaimType:
    cues, text = sentence.cues, sentence.text
    if sentence.speaker or cues["attribution"]:
        return "attribution"
    if cues["commitment"] and cues["vague_plan"] and _is_dated(sentence):
        return "roadmap-commitment"
    if cues["comparison"] and not re.search(r"(?:more|less|fewer) than \d", text):
        return "comparative"
    if _QUANTITY.search(text):
        return "quantitative"
    happened = cues["report"] or any(map(is_past, sentence.wording.words))
    return "event" if happened and _is_dated(sentence) else "fact"


def _entities(sentence: Sentence, catalog: Catalog) -> Iterator[str]:
    """Slugs of the names in a sentence: a page's own slug when the wiki has one."""
    text = sentence.text
    spans = [(m.start, m.end, m.text) for kind in (PEOPLE, ENTITIES) for m in catalog.mentions(text, kind)]
    spans += [name[:3] for name in find_names(text)]
    spans += [(at, at + len(run), run) for at, run in capitalised_runs(text) if looks_proper(text, at, run)]
    kept = [(0, 0, sentence.speaker)] if sentence.speaker else []
    for start, end, name in spans:
        if not any(start < other_end and other_start < end for other_start, other_end, _ in kept):
            kept.append((start, end, name))
    for *_, name in sorted(kept):
        pages = catalog.named(name, PEOPLE) + catalog.named(name, ENTITIES)
        yield pages[0].slug if len(pages) == 1 else slugify(name)


def _confidence(sentence: Sentence, kind: ClaimType, tier: int) -> int:
    """Each tier costs one. A date or a quantity is easy to check and earns one, unless it is a promise."""
    is_exact = _is_dated(sentence) or kind == "quantitative"
    return max(1, 3 - tier + (is_exact and kind != "roadmap-commitment"))
