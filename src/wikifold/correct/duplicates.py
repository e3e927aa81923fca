"""Finds notes that say nothing which another does not, and pages that may be one."""

import datetime
import heapq
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

from rapidfuzz import fuzz, process
from rapidfuzz.distance import LCSseq

from wikifold.config import ENTITIES, PEOPLE
from wikifold.language.stems import stem
from wikifold.language.vocabulary import any_pattern, phrase_set
from wikifold.language.words import STOP_WORDS, is_unspaced, terms, tokens
from wikifold.notes import Note
from wikifold.notes.model import STATEMENT_ROLES
from wikifold.text.patterns import lazy
from wikifold.wiki.catalog import Catalog
from wikifold.wiki.layout import EXTERNAL_ENTITIES

Pair = tuple[int, int]

_RAREST_PAIRS = 8
_LARGEST_BUCKET = 40
_IN_ORDER = 0.85
_TYPO = 85
_NEW_WORDS_ALLOWED = 0.03
_CLEARLY_LONGER = 1.1
_LONG_ENOUGH_TO_REORDER = 30
_FILLER = phrase_set("words.filler")
_NEGATION = lazy(any_pattern("words.negation"), re.IGNORECASE)


@dataclass(frozen=True)
class NoteText:
    """What the comparison needs of a note."""

    path: str
    date: datetime.date
    meeting: bool
    text: str
    words: list[str]

    @classmethod
    def of(cls, path: str, note: Note) -> "NoteText":
        text = "\n".join(f"{p.speaker} {p.text}".strip() for p in note.passages if p.role in STATEMENT_ROLES)
        return cls(path, note.date, note.source_type == "meeting_note", text, telling_words(text))


def telling_words(text: str) -> list[str]:
    """More than a search would keep: `up`, `before` and `may` each change a fact."""
    if is_unspaced(text):
        return terms(text)
    return [word if word in STOP_WORDS else stem(word) for word in tokens(text) if word not in _FILLER]


def redundant_notes(notes: Sequence[NoteText], same_meaning: Iterable[Pair] = ()) -> list[tuple[str, str]]:
    """(redundant, kept). The clearly longer of two is kept, or else the newer."""
    meant = set(same_meaning)
    keeper: dict[int, int] = {}

    def kept(at: int) -> int:
        while at in keeper:
            at = keeper[at]
        return at

    for pair in sorted({*_likely_pairs(notes), *meant}):
        spare, best = sorted(map(kept, pair), key=lambda at: _rank(notes[at]))
        if _is_longer(notes[spare], notes[best]):
            spare, best = best, spare
        by_meaning = (min(spare, best), max(spare, best)) in meant
        if spare != best and _repeats(notes[best], notes[spare], by_meaning=by_meaning):
            keeper[spare] = best
    return sorted((notes[spare].path, notes[kept(spare)].path) for spare in keeper)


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
    """Notes that share one of their rarest pairs of words. A template's are common, so they never count."""
    grams = [{zlib.crc32(f"{a} {b}".encode()) for a, b in pairwise(("", *note.words))} for note in notes]
    spread = Counter(gram for found in grams for gram in found)
    buckets: dict[int, list[int]] = defaultdict(list)
    for at, found in enumerate(grams):
        for _, gram in heapq.nsmallest(_RAREST_PAIRS, ((spread[g], g) for g in found if spread[g] > 1)):
            buckets[gram].append(at)
    for bucket in buckets.values():
        if len(bucket) <= _LARGEST_BUCKET:
            yield from combinations(bucket, 2)
        else:
            best = max(bucket, key=lambda at: _rank(notes[at]))
            yield from ((min(at, best), max(at, best)) for at in bucket if at != best)


def _repeats(best: NoteText, spare: NoteText, *, by_meaning: bool) -> bool:
    same_day = best.date == spare.date
    if (best.meeting or spare.meeting) and not same_day:
        return False
    if len(best.words) > 2 * len(spare.words) + 2:
        return False
    known = set(best.words)
    if not by_meaning and 2 * len(known.intersection(spare.words)) < len(set(spare.words)):
        return False
    if not _numbers(spare) <= _numbers(best) or _negations(spare) != _negations(best):
        return False
    new = {word for word in set(spare.words) - known if not _is_typo(word, known)}
    if by_meaning and not set(spare.words) <= known:
        names = terms(" ".join(re.findall(r"\b[A-Z]\w+", spare.text)))
        return new.isdisjoint(names) and new.isdisjoint(STOP_WORDS)
    if len(new) > same_day * _NEW_WORDS_ALLOWED * len(set(spare.words)):
        return False
    # In a short note the order says who did what to whom.
    shared = [word for word in spare.words if word in known]
    order = sorted if len(shared) >= _LONG_ENOUGH_TO_REORDER else list
    return bool(shared) and LCSseq.similarity(order(shared), order(best.words)) >= _IN_ORDER * len(shared)


def _numbers(note: NoteText) -> set[str]:
    return set(re.findall(r"\d+(?:[.,]\d+)*", note.text))


def _negations(note: NoteText) -> int:
    return len(_NEGATION.findall(note.text))


def _is_typo(word: str, known: set[str]) -> bool:
    return process.extractOne(word, known, scorer=fuzz.ratio, score_cutoff=_TYPO) is not None


def _rank(note: NoteText) -> tuple[datetime.date, int, int, str]:
    return note.date, len(note.words), -len(note.path), note.path


def _is_longer(one: NoteText, other: NoteText) -> bool:
    return len(one.words) > _CLEARLY_LONGER * len(other.words)
