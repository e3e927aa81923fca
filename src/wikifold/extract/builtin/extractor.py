"""The extractor that needs no key, network or download."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from wikifold.claims import Claim, Extraction, Subject, Usage
from wikifold.config import ENTITIES, PEOPLE, THEMES, Config
from wikifold.extract import local
from wikifold.extract.builtin.entries import entry_claims
from wikifold.extract.builtin.new_theme import new_theme_claims
from wikifold.extract.builtin.organisations import OrganisationFinder
from wikifold.extract.builtin.people import people_claims
from wikifold.extract.builtin.person_spans import PersonSpans
from wikifold.extract.builtin.reading import Reading
from wikifold.extract.builtin.statements import Statement
from wikifold.extract.builtin.themes import theme_claims
from wikifold.language.words import terms
from wikifold.notes.model import Note
from wikifold.wiki.catalog import Catalog

CLAIMS_PER_SUBJECT = 5


class BuiltinExtractor:
    def __init__(self, config: Config) -> None:
        if config.local_models:
            local.require()
        self._config = config

    def extract(self, note: Note, catalog: Catalog) -> Extraction:
        reading = Reading(note, catalog, self._config)
        statements = reading.statements
        if not statements:
            return Extraction()
        people = PersonSpans(reading, catalog)
        claims = people_claims(note, statements, people, self._config.roster_limit)
        claims += OrganisationFinder(reading, catalog, self._config.roster_limit).claims()
        claims += _hinted(note, statements, {(claim.subject.kind, claim.subject.name) for claim in claims})
        topical = new_theme_claims(reading, people, {claim.subject.name for claim in claims})
        for kind in self._config.kinds:
            if kind.cues and kind.name not in (PEOPLE, ENTITIES, THEMES):
                topical += entry_claims(kind, statements, catalog)
        if self._config.local_models:
            topical = list(_with_near_duplicates(topical, catalog))
        for page, ties in reading.themes.items():
            claims += theme_claims(note, page, ties, by_meaning=page in reading.by_meaning)
        return Extraction(tuple(_best_of_each(claims + topical)))

    def estimate(self, note: Note, catalog: Catalog) -> Usage:
        return Usage()

    def fingerprint(self, note: Note, catalog: Catalog) -> str | None:
        return None


def _hinted(note: Note, statements: list[Statement], found: set[tuple[str, str]]) -> list[Claim]:
    """The note's metadata says what it is about, so its best statements are about that."""
    return [
        statement.claim(Subject(kind, name), 1.0 if statement.wording.terms & set(terms(name)) else 0.6)
        for kind, name in note.hints
        if (kind, name) not in found
        for statement in statements
    ]


def _with_near_duplicates(claims: list[Claim], catalog: Catalog) -> Iterator[Claim]:
    """A new title that means the same as a page's name becomes a question about that page."""
    from wikifold.extract.builtin.semantic import near_duplicate

    fresh = {claim.subject for claim in claims if not catalog.named(claim.subject.name, claim.subject.kind)}
    twins = {subject: near_duplicate(subject.name, catalog.pages(subject.kind)) for subject in fresh}
    for claim in claims:
        if not (twin := twins.get(claim.subject)):
            yield claim
        elif twin.active:
            yield replace(claim, subject=Subject(twin.kind, twin.name, certain=False, by_meaning=True))


def _best_of_each(claims: Iterable[Claim]) -> Iterator[Claim]:
    by_subject: dict[tuple[str, str], dict[str, Claim]] = defaultdict(dict)
    for claim in sorted(claims, key=lambda claim: -claim.score):
        by_subject[claim.subject.kind, claim.subject.name].setdefault(claim.text, claim)
    for ranked in by_subject.values():
        yield from list(ranked.values())[:CLAIMS_PER_SUBJECT]
