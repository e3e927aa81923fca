"""What the `local` extra adds to the rules: names by a tagger, themes and near-duplicates by meaning."""

import operator
from functools import lru_cache
from statistics import fmean

from wikifold.extract import local
from wikifold.extract.builtin.grammar import is_foreign
from wikifold.extract.builtin.proper_names import Name, NameFinder, find_names
from wikifold.extract.builtin.statements import Statement, Ties
from wikifold.language.words import is_unspaced, tokens
from wikifold.wiki.catalog import Page

_MAX_EMBEDDED = 60
_MAX_THEMES = 3
_SAME_TOPIC = 0.55
_SAME_TITLE = 0.75


def tagged_finder(texts: list[str]) -> NameFinder:
    """Finds names by rule, and in these texts also by the tagger, which knows only English."""
    english = [
        text for text in dict.fromkeys(texts) if not is_unspaced(text) and not is_foreign(tokens(text))
    ]
    tagged = dict(zip(english, local.tag_names(english), strict=True))

    def find(text: str) -> list[Name]:
        names = find_names(text)
        for start, end, kind in tagged.get(text, ()):
            if end - start > 1 and not any(start < name.end and name.start < end for name in names):
                names.append(Name(start, end, text[start:end], kind))
        return names

    return find


def themes_by_meaning(pages: list[Page], statements: list[Statement], *, brief: bool) -> dict[Page, Ties]:
    """The themes that several statements, or one of a short note, are close to in meaning."""
    best = sorted(statements, key=lambda statement: -statement.worth)[:_MAX_EMBEDDED]
    vectors = (
        local.embed([f"{statement.topic} {statement.text}".strip() for statement in best]) if pages else []
    )
    matched = {}
    for page, theme in zip(pages, _page_vectors(tuple(pages)), strict=True):
        ties = sorted(zip(best, (_cosine(theme, v) for v in vectors), strict=True), key=lambda tie: -tie[1])
        closest = ties[: 1 if brief else 3]
        if (closeness := fmean(cosine for _, cosine in closest)) >= _SAME_TOPIC:
            matched[page] = (closeness, closest)
    ranked = sorted(matched, key=lambda page: -matched[page][0])[:_MAX_THEMES]
    return {page: matched[page][1] for page in ranked}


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
