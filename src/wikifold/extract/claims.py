"""The checkable claims of a source. Rules or a model propose them, and code finds their exact words."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from wikifold.claims import Claim, ClaimType, Subject
from wikifold.config import ENTITIES, PEOPLE, THEMES, Config
from wikifold.extract.builtin.sentences import Sentence, read_sentences
from wikifold.extract.builtin.telling import Teller
from wikifold.guard import WITHHELD, Guard
from wikifold.language.given import DATE, given_values
from wikifold.language.grammar import has_clause, is_past, is_verb
from wikifold.language.pointers import leans_back
from wikifold.language.vocabulary import any_pattern, any_phrase, phrase_set
from wikifold.language.words import terms
from wikifold.names import slugify
from wikifold.names.prose import capitalised_runs, find_names, looks_proper
from wikifold.notes.header import title_from_name
from wikifold.notes.matters import Matter, Place, find_matters
from wikifold.notes.model import Note, Passage
from wikifold.text.patterns import lazy
from wikifold.wiki.catalog import Catalog
from wikifold.wiki.themes import GOOD_FIT, Words, fit

MAX_CLAIMS = 25
_ALWAYS_LISTED, _WORTH_LISTING = 14, 0.6
_CENTRAL_TERMS = 20
_ARGUES = lazy(any_pattern("claims.argues"), re.IGNORECASE)
_NEEDS_CONTEXT = lazy(any_pattern("claims.needs_context"))
_QUANTITY = lazy(any_pattern("claims.quantity").replace("{number}", any_phrase("corrections.numbers")))
_NAME = lazy(r"(?<=[\w,] )[A-Z][\w-]+|\b[A-Z]{2,}|[a-z][A-Z_][a-z]")
_POINTER = lazy(rf"(?i)\b{any_phrase('grammar.pointers')}\b")
_YEAR = lazy(r"\b(?:19|20)\d\d\b")
_SIGNATURE = lazy(r"(?:^|\s)(?:—|–|--) ?([A-Z][\w.'-]+(?: [A-Z][\w.'-]+){1,2})(?:,.{0,80})?$")


class SourceClaim(NamedTuple):
    claim: str
    quoted_anchor: str
    source_url: str
    source_tier: int
    claim_type: ClaimType
    entities: tuple[str, ...]
    tags_suggested: tuple[str, ...]
    line_range: tuple[int, int]
    confidence_hint: int


def source_claims(
    note: Note, body: str, catalog: Catalog, config: Config, guard: Guard, tier: int, left_out: Counter[str]
) -> Iterator[tuple[float, SourceClaim]]:
    """Those of a masked note, each after its weight. `left_out` counts what is not listed, by reason."""
    found = list(_by_rule(note, left_out))
    if config.model != "builtin" and note.has_content:
        from wikifold.extract.llm.retell import checked_claims

        checked, types = checked_claims(note, catalog, config, guard, MAX_CLAIMS)
        untold = {*checked.refused} - {claim.passages[0] for claim in checked.claims}
        instead = [(claim, kind) for claim, kind in found if claim.passages[-1] in untold]
        found = [(claim, types.get(claim.text, "fact")) for claim in checked.claims if claim.text] + instead
        left_out.update(refused=len(checked.dropped), distrusted=bool(checked.warning))
    themes, lines = [page for page in catalog.pages(THEMES) if page.active], body.split("\n")
    for claim, kind in found:
        first, *others = map(note.passage, claim.passages)
        last = next((other for other in others if other.id == first.id + 1), first)
        anchor, rows = _anchor(first, last, "\n".join(lines[first.start - 1 : last.end]))
        said, text = claim.text, claim.text + f" (“{claim.topic}”)" * bool(claim.topic)
        entities = tuple(dict.fromkeys(_entities(said, body, catalog)))
        tags = tuple(page.slug for page in themes if fit(page, Words(claim.topic), Words(said)) >= GOOD_FIT)
        # Each tier costs one. A date or a quantity is easy to check and earns one, unless it is a promise.
        hint = max(1, 3 - tier + (bool(given_values(said)) and kind != "roadmap-commitment"))
        yield claim.score, SourceClaim(text, anchor, note.url, tier, kind, entities, tags, rows, hint)


def _by_rule(note: Note, left_out: Counter[str]) -> Iterator[tuple[Claim, ClaimType]]:
    """The weightiest statements, and none that another of them already holds."""
    spread = Counter(term for passage in note.passages for term in set(terms(passage.text)))
    central = {term for term, count in spread.most_common(_CENTRAL_TERMS) if count > 2}
    weighed = []
    for matter, told in _statements(note):
        if reason := next(filter(None, (_why_not(each, told[0], note, central) for each in told)), ""):
            left_out[reason] += 1
        else:
            weighed.append((_weight(told[-1], central), matter, told))
    weighed.sort(key=lambda each: -each[0])
    listed = [each for at, each in enumerate(weighed) if at < _ALWAYS_LISTED or each[0] >= _WORTH_LISTING]
    title, leant_on = _title(note), [told[:-1] for *_, told in listed]
    for weight, matter, told in (each for each in listed if each[2] not in leant_on):
        text, last = Teller("", lambda _: True).text(matter._replace(topic=""), told), told[-1]
        is_bare = _NEEDS_CONTEXT.search(DATE.sub("", text)) or _is_slanted(last)
        needs_title = is_bare and last.passage.role != "heading"
        context = ": ".join(dict.fromkeys(filter(None, (title, matter.topic)))) if needs_title else ""
        passages = tuple(each.passage.id for each in told)
        yield Claim(text, passages, Subject("", ""), score=weight, topic=context), _type_of(last)


def _weight(sentence: Sentence, central: set[str]) -> float:
    """A source rests on its headline, its figures, and what it argues in the words that it dwells on."""
    text, own = sentence.text, sentence.wording.terms
    weight = (sentence.passage.role == "heading") + 0.04 * (min(10, len(own)) + min(4, len(central & own)))
    figures = bool(_QUANTITY.search(text)) + any(map(str.isdigit, text))
    weight += 0.15 * figures + 0.3 * bool(_ARGUES.search(text))
    # Guesses, table rows, pronouns and asides between commas mark what only fills it out.
    weight -= 0.3 * bool(sentence.cues["hedge"] or sentence.passage.cells)
    return weight - 0.1 * (len(_POINTER.findall(text)) + (text.count(", ") > 1))


def _title(note: Note) -> str:
    """Or else the name that the source gives most often."""
    if note.title != title_from_name(note.path) and WITHHELD not in note.title:
        return note.title
    text = DATE.sub("", " ".join(passage.text for passage in note.passages))
    name = max(dict.fromkeys(_NAME.findall(text)), key=text.count, default="")
    return name if text.count(name) > 2 else ""


def _statements(note: Note) -> Iterator[tuple[Matter, list[Sentence]]]:
    """The headline, and each sentence, after the one that it leans on."""
    top = [Matter("", -1, (p,), (Place(),)) for p in note.passages[:1] if p.role == "heading"]
    for matter in (*top, *find_matters(_with_signed_quotes(note))):
        said = [s for s in read_sentences(matter, brief=True) if s.worth and WITHHELD not in s.passage.text]
        for before, sentence in zip([None, *said], said, strict=False):
            leans = before and before.passage.id + 1 == sentence.passage.id and leans_back(sentence.wording)
            yield matter, [before, sentence] if before and leans else [sentence]


def _with_signed_quotes(note: Note) -> Note:
    """A block quotation that ends `— Name` is that person's speech. No other one is mined."""
    passages, speaker, row = [], "", 0
    for passage in reversed(note.passages):
        text, is_quote = passage.text, passage.role == "quote"
        if (signed := _SIGNATURE.search(text)) and (is_quote or not signed.start()):
            text, speaker, row = text[: signed.start()].strip(), signed[1], passage.start
        elif not is_quote or row - passage.end >= 4:
            speaker = ""
        passages.append(replace(passage, text=text, role="text", speaker=speaker) if speaker else passage)
    return replace(note, passages=tuple(passages[::-1]))


def _why_not(sentence: Sentence, opening: Sentence, note: Note, central: set[str]) -> str:
    wording, cues, text = sentence.wording, sentence.cues, sentence.text
    if sentence.passage.role == "heading":
        is_label = len(wording.words) < 5 or note.source_type == "meeting_note" or cues["first_person"]
        return "no statement" if is_label or cues["opinion"] or not any(map(is_verb, wording.words)) else ""
    is_whole = has_clause(wording) or sentence.is_listed_task or text.endswith(".")
    is_talk = sentence.speaker and note.source_type == "meeting_note" and sentence.worth < 0.45
    is_slight = len(wording.terms) < 3 or is_talk or re.search(any_pattern("claims.biography"), text)
    if leans_back(opening.wording) or is_slight or not is_whole:
        return "no statement"
    is_firm = cues["decision"] or cues["attribution"] or "roadmap" in f"{sentence.place} {text}".lower()
    is_intent = cues["vague_plan"] > ("will" in wording.words and not cues["first_person"])
    if is_intent and not (is_firm or _is_dated(sentence) or _QUANTITY.search(text)):
        return "undated plan"
    # In a source that dwells on something, a view with a reason or on that subject is a thesis.
    is_thesis = central and (central & wording.terms or _ARGUES.search(text) or _QUANTITY.search(text))
    return "opinion" if _is_slanted(sentence) and (cues["opinion"] or not is_thesis) else ""


def _is_slanted(sentence: Sentence) -> bool:
    cues, text = sentence.cues, sentence.text
    slant = 3 * (cues["opinion"] + cues["second_person"]) + 2 * cues["hedge"] + cues["slant"]
    reports = 2 * bool(cues["attribution"] or sentence.speaker) + bool(cues["report"] or cues["decision"])
    specifics = _is_dated(sentence) + bool(_QUANTITY.search(text)) + bool(_NAME.search(text))
    return slant + cues["first_person"] + text.endswith("!") > specifics + reports


def _is_dated(sentence: Sentence) -> bool:
    return bool(sentence.cues["time"] or DATE.search(sentence.text) or _YEAR.search(sentence.text))


def _type_of(sentence: Sentence) -> ClaimType:
    cues, text = sentence.cues, sentence.text
    if sentence.speaker or cues["attribution"] or _is_slanted(sentence):
        return "attribution"
    if _is_dated(sentence) and (cues["vague_plan"] or any(map(is_past, sentence.wording.words))):
        return "roadmap-commitment" if cues["vague_plan"] else "event"
    if cues["comparison"] and not re.search(r"(?:more|less|fewer) than \d", text):
        return "comparative"
    return "quantitative" if _QUANTITY.search(text) else "fact"


def _anchor(first: Passage, last: Passage, lines: str) -> tuple[str, tuple[int, int]]:
    """The source's exact words, up to any withheld value, and their rows."""
    if both := re.search(rf"{re.escape(first.raw)}\s*{re.escape(last.raw)}", lines):
        return both[0], (first.start, last.end)
    return max(first.raw.split(WITHHELD), key=len).strip(), (first.start, first.end)


def _entities(text: str, source: str, catalog: Catalog) -> Iterator[str]:
    """A page's own slug when the wiki has one. A word that the source also has in lower case is no name."""
    spans = [(m.start, m.end, m.text) for kind in (PEOPLE, ENTITIES) for m in catalog.mentions(text, kind)]
    spans += [name[:3] for name in find_names(text)]
    for at, run in capitalised_runs(text):
        is_word = run.lower() in phrase_set("guard.numbered") or f" {run.lower()} " in source
        if not is_word and (looks_proper(text, at, run) or re.search(rf"[a-z,] {re.escape(run)}\b", source)):
            spans.append((at, at + len(run), run))
    for at, (start, end, name) in sorted(enumerate(spans), key=lambda each: each[1]):
        if not any(start < other_end and other_start < end for other_start, other_end, _ in spans[:at]):
            pages = catalog.named(name, PEOPLE) + catalog.named(name, ENTITIES)
            yield pages[0].slug if len(pages) == 1 else slugify(name)
