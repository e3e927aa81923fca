"""What the `local` extra adds to the rules: names by a tagger, themes and near-duplicates by meaning."""

import operator
from dataclasses import replace
from functools import lru_cache

from wikifold.claims import Claim, Subject
from wikifold.config import ENTITIES, PEOPLE, THEMES
from wikifold.extract import local
from wikifold.language.grammar import is_foreign
from wikifold.language.words import is_unspaced, tokens
from wikifold.names.prose import Name, NameFinder, capitalised_runs, find_names, looks_proper
from wikifold.wiki.catalog import Catalog, Page

_MAX_EMBEDDED = 60
_MAX_TAGGED = 100
_SAME_TOPIC = 0.55
_SAME_TITLE = 0.75


def tagged_finder(texts: list[str], most: int = _MAX_TAGGED) -> NameFinder:
    """Finds names by rule, and in the first of these texts also by the tagger, which knows only English."""
    named = (
        text
        for text in dict.fromkeys(texts)
        if any(looks_proper(text, *run) for run in capitalised_runs(text))
    )
    english = [text for text in named if not is_unspaced(text) and not is_foreign(tokens(text))][:most]
    tagged = dict(zip(english, local.tag_names(english), strict=True))

    def find(text: str) -> list[Name]:
        names = find_names(text)
        for start, end, kind in tagged.get(text, ()):
            if end - start > 1 and not any(start < name.end and name.start < end for name in names):
                names.append(Name(start, end, text[start:end], kind))
        return names

    return find


def with_themes_by_meaning(claims: list[Claim], catalog: Catalog) -> list[Claim]:
    """A matter may mean the same as a theme in other words, and a new title the same as a page's name."""
    pages = tuple(catalog.pages(THEMES))
    themed = {
        claim.passages[0] for claim in claims if claim.subject.kind == THEMES and claim.subject.tie != "home"
    }
    others = {c.passages[0]: c for c in claims if c.subject.kind != PEOPLE and c.passages[0] not in themed}
    unmatched = list(others.values())[:_MAX_EMBEDDED] if pages else []
    matched = []
    for claim, vector in zip(
        unmatched, local.embed([c.text for c in unmatched]) if unmatched else (), strict=True
    ):
        closeness, page = max(
            zip((_cosine(vector, theme) for theme in _page_vectors(pages)), pages, strict=True)
        )
        if closeness >= _SAME_TOPIC:
            matched.append(replace(claim, subject=Subject(THEMES, page.name)))
    placed = {claim.passages for claim in matched}
    kept = (claim for claim in claims if not (claim.subject.tie == "home" and claim.passages in placed))
    return [*(_or_its_twin(claim, catalog) for claim in kept), *matched]


def _or_its_twin(claim: Claim, catalog: Catalog) -> Claim:
    subject = claim.subject
    if (
        subject.kind in (PEOPLE, ENTITIES)
        or subject.tie == "home"
        or catalog.named(subject.name, subject.kind)
    ):
        return claim
    twin = near_duplicate(subject.name, catalog.pages(subject.kind))
    return replace(claim, subject=Subject(twin.kind, twin.name, certain=False)) if twin else claim


def near_duplicate(title: str, pages: list[Page]) -> Page | None:
    """The page whose name means what a proposed title means."""
    if not pages:
        return None
    wanted, *names = local.embed([title, *(page.name for page in pages)])
    closeness, page = max((_cosine(wanted, name), page) for name, page in zip(names, pages, strict=True))
    return page if closeness >= _SAME_TITLE else None


@lru_cache(maxsize=2)
def _page_vectors(pages: tuple[Page, ...]) -> list[list[float]]:
    return local.embed([f"{page.name}. {page.overview}".strip(". ") for page in pages]) if pages else []


def _cosine(first: list[float], second: list[float]) -> float:
    return float(sum(map(operator.mul, first, second)))
