"""Finds notes that say nothing which another does not, and pages that may be one."""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, pairwise

from wikifold.config import ENTITIES, PEOPLE, Config
from wikifold.extract.repeats import says_all
from wikifold.language.cues import cues_in
from wikifold.language.grammar import has_negation
from wikifold.language.pointers import leans_back
from wikifold.language.values import possible_values
from wikifold.language.vocabulary import any_phrase
from wikifold.language.words import Wording, terms
from wikifold.notes import Note
from wikifold.notes.header import title_from_name
from wikifold.text.patterns import lazy
from wikifold.verify.facts import Facts
from wikifold.wiki.catalog import Catalog
from wikifold.wiki.layout import EXTERNAL_ENTITIES

Pair = tuple[int, int]

_RAREST_WORDS, _LARGEST_BUCKET, _SHARED_WORDS = 8, 40, 0.35
_WORD_OR_SIGN = lazy(r"-?\d+(?:[.,:]\d+)*|\w+|[^\w\s.,:;!'’\"“”()*–—。、-]")
_CONDITION = lazy(
    rf"\b(?:{any_phrase('grammar.reversals')}|{any_phrase('grammar.provisos')})\b", re.IGNORECASE
)


class NoteText:
    def __init__(self, path: str, note: Note, body: str) -> None:
        self.path, self.note, self.said = path, note, dict[object, Wording]()
        key: tuple[object, ...] = (note.title,)  # A sentence's words, and all that it is read with.
        for passage in (passage for passage in note.passages if passage.text):
            wording = Wording(f"{passage.speaker} {passage.text}".strip())
            texts = (wording.text, *(topic for topic in passage.topics if topic != note.title))
            words = (tuple(_WORD_OR_SIGN.findall(text.casefold())) for text in texts)
            key = (*words, passage.ticked, key[:1] * leans_back(wording))
            self.said[key] = wording
        self.text = "\n".join(wording.text for wording in self.said.values())
        self.terms = frozenset(terms(self.text))
        title = note.title * (note.title != title_from_name(path))
        self.all_words = set(
            re.findall(r"\w+", re.sub(r"(?m)^ *\d+[.)] ", "", f"{title}\n{body}").casefold())
        )
        self.rank = len(self.said), note.date, -len(path), path


def redundant_notes(
    notes: Sequence[NoteText], config: Config, alike: Iterable[Pair] = ()
) -> list[tuple[str, str, bool]]:
    """(redundant, kept, whether that is certain). The one with more sentences is kept, or else the newer."""
    meant, certain, likely = set(alike), dict[str, str](), dict[str, str]()
    for pair in sorted({*_likely_pairs(notes), *meant}):
        spare, best = sorted((notes[at] for at in pair), key=lambda note: note.rank)
        shared = 1 if pair in meant else len(spare.terms & best.terms) / max(1, len(spare.terms))
        if shared < _SHARED_WORDS or spare.path in certain or not _is_one_occasion(spare, best):
            continue
        if _repeats(best, spare):
            certain[spare.path] = best.path
            continue
        verdict = says_all(best.note, spare.note, config) if config.model != "builtin" else None
        if verdict or (verdict is None and _may_repeat(best, spare, config)):
            likely[spare.path] = best.path

    def kept(path: str) -> str:
        return kept(certain[path]) if path in certain else path

    return sorted((path, kept(best), path in certain) for path, best in (likely | certain).items())


def similar_pages(catalog: Catalog) -> set[tuple[str, str]]:
    """Pairs of one kind. An entry of the external index mirrors a page on purpose."""
    pages = [page for page in catalog.pages() if page.exists]
    pairs = {
        (page.path, other.path)
        for page in pages
        for name in (page.name, *page.aliases)
        for other in (*catalog.named(name, page.kind), *catalog.similar(name, page.kind))
        if other.exists
    }
    titles: dict[tuple[str, frozenset[str]], list[str]] = defaultdict(list)
    for page in (page for page in pages if page.kind not in (PEOPLE, ENTITIES)):
        if words := frozenset((*terms(page.name), *re.findall(r"\d+", page.name))):
            titles[page.kind, words].append(page.path)
    pairs.update(pair for paths in titles.values() for pair in pairwise(paths))
    external = {page.path for page in pages if page.path.startswith(f"{EXTERNAL_ENTITIES}/")}
    return {(min(a, b), max(a, b)) for a, b in pairs if a != b and (a in external) == (b in external)}


def _likely_pairs(notes: Sequence[NoteText]) -> Iterator[Pair]:
    """Notes that share one of their rarest words. A template's are common, so they never count."""
    spread, buckets = Counter(term for note in notes for term in note.terms), defaultdict(list)
    for at, note in enumerate(notes):
        for _, term in heapq.nsmallest(_RAREST_WORDS, ((spread[t], t) for t in note.terms if spread[t] > 1)):
            buckets[term].append(at)
    for bucket in buckets.values():
        best = max(bucket, key=lambda at: notes[at].rank)
        yield from ((min(at, best), max(at, best)) for at in bucket if at != best)
        yield from combinations(bucket, 2) if len(bucket) <= _LARGEST_BUCKET else ()


def _is_one_occasion(one: NoteText, other: NoteText) -> bool:
    """On another day, a meeting is another meeting, and `tomorrow` another day."""
    is_meeting = "meeting_note" in (one.note.source_type, other.note.source_type)
    is_moved = one.note.date != other.note.date and (is_meeting or possible_values(one.text).days_ahead)
    return not is_moved and set(one.note.participants) <= set(other.note.participants)


def _repeats(best: NoteText, spare: NoteText) -> bool:
    """Sentence for sentence, and with nothing added that could qualify one or take it back."""
    added = (wording for key, wording in best.said.items() if key not in spare.said)
    bears = (any(_stance(w)) or cues_in(w)["change"] or leans_back(w) or w.terms & spare.terms for w in added)
    return spare.said.keys() <= best.said.keys() and spare.all_words <= best.all_words and not any(bears)


def _may_repeat(best: NoteText, spare: NoteText, config: Config) -> bool:
    """No other name, number or day, and no sentence that is new, turned round or qualified."""
    if Facts(best.note, Catalog(), config).fault(spare.text, best.note.passages):
        return False
    for own in (wording for wording in spare.said.values() if wording.terms):
        like = max(best.said.values(), key=lambda other: len(own.phrases & other.phrases))
        names, others = (re.findall(r"[A-Z]\w+", each.text) for each in (own, like))
        is_swapped = names != others and sorted(names) == sorted(others) and own.terms == like.terms
        # Other words can say the same with or without a `not`, but the same words cannot.
        is_turned = _stance(own) != _stance(like) and (own.terms <= like.terms or like.terms <= own.terms)
        if is_swapped or is_turned or own.terms.isdisjoint(best.terms):
            return False
    return True


def _stance(wording: Wording) -> tuple[bool, bool]:
    return has_negation(wording.text), bool(_CONDITION.search(wording.text))
