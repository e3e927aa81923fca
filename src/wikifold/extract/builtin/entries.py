"""Claims for the optional kinds, such as decisions and ideas, which are known by their cue words."""

import re
from collections.abc import Iterator

from wikifold.claims import Claim, Subject
from wikifold.config import Kind
from wikifold.extract.builtin.statements import Statement
from wikifold.language.words import STOP_WORDS, Cues, is_unspaced, terms
from wikifold.text.patterns import lazy
from wikifold.wiki.catalog import Catalog, Page

_MAX_ENTRIES = 5
_MIN_TERMS = 3
_TITLE_WORDS = 8
_TITLE_CHARS_UNSPACED = 30
_SAME_ITEM = 0.7
_CLAUSE_BREAK = lazy(r"[,;:.!](?: |$)|[。、(（]| [-–—] | (?:because|since|so that|which|but|as it) ")
_NEGATED = Cues(
    "not decided, not agreed, not yet, no decision, not resolved, no idea, haven't decided, 未決定"
)


def entry_claims(kind: Kind, statements: list[Statement], catalog: Catalog) -> Iterator[Claim]:
    cues = Cues(",".join(kind.cues).lower())
    cued = [
        statement
        for statement in statements
        if cues.within(statement.wording)
        and len(statement.wording.terms) >= _MIN_TERMS
        and not _NEGATED.within(statement.wording)
    ]
    best = sorted(cued, key=lambda statement: -statement.worth)[:_MAX_ENTRIES]
    pages = {page: set(terms(page.name)) for page in catalog.pages(kind.name)} if best else {}
    for statement in best:
        if name := _same_item(statement, pages) or short_title(statement, kind):
            yield statement.claim(Subject(kind.name, name))


def _same_item(statement: Statement, pages: dict[Page, set[str]]) -> str:
    found = statement.wording.terms.union(terms(statement.topic))
    shares = [
        (len(wanted & found) / len(wanted), page.name) for page, wanted in pages.items() if len(wanted) > 1
    ]
    share, name = max(shares, default=(0.0, ""))
    return name if share >= _SAME_ITEM else ""


def short_title(statement: Statement, kind: Kind) -> str:
    """What was decided, proposed or preferred: the clause that follows the cue, or else the first one."""
    cue = "|".join(map(re.escape, kind.cues))
    after_cue = re.search(
        rf"\b(?:{cue})(?::| to| that| on| is to| was to)? +(?=\w)", statement.text, re.IGNORECASE
    )
    is_verb_phrase = after_cue and re.match(r"(?:is|are|runs) ", after_cue[0])
    starts = (after_cue.end(), 0) if after_cue and not is_verb_phrase else (0,)
    for start in starts:
        clause = _CLAUSE_BREAK.split(statement.text[start:], maxsplit=1)[0]
        words = (
            clause[:_TITLE_CHARS_UNSPACED].split() if is_unspaced(clause) else clause.split()[:_TITLE_WORDS]
        )
        while words and words[-1].lower() in STOP_WORDS:
            words.pop()
        if len(terms(title := " ".join(words))) >= 2:
            return title[0].upper() + title[1:]
    return statement.topic
