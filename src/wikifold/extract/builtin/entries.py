"""Claims for the optional kinds, such as decisions and ideas, which are known by their cue words."""

import re
from collections.abc import Iterator, Sequence

from wikifold.claims import Claim, Subject
from wikifold.config import Kind
from wikifold.extract.builtin.subjects import Told
from wikifold.extract.builtin.telling import LONGEST_LINE, Teller
from wikifold.language.words import STOP_WORDS, Cues, is_unspaced, terms
from wikifold.text.patterns import lazy
from wikifold.wiki.catalog import Catalog, Page

_MAX_ENTRIES = 5
_MIN_TERMS = 3
_TITLE_WORDS = 8
_TITLE_CHARS_UNSPACED = 30
_SAME_ITEM = 0.7
_CLAUSE_BREAK = lazy(r"[,;:.!](?: |$)|[。、(（]| [-–—] | (?:because|since|so that|which|but|as it) ")


def entry_claims(kind: Kind, told: Sequence[Told], teller: Teller, catalog: Catalog) -> Iterator[Claim]:
    cues = Cues(",".join(kind.cues).lower())
    cued = [
        (each.matter, sentence)
        for each in told
        for sentence in each.sentences
        if sentence.worth and cues.within(sentence.wording) and len(sentence.wording.terms) >= _MIN_TERMS
        if not sentence.cues["undecided"]
    ]
    best = sorted(cued, key=lambda pair: -pair[1].worth)[:_MAX_ENTRIES]
    pages = {page: set(terms(page.name)) for page in catalog.pages(kind.name)} if best else {}
    for matter, sentence in best:
        name = (
            _same_item(f"{matter.topic} {sentence.text}", pages)
            or _title(sentence.text, kind)
            or matter.topic
        )
        if name and (chosen := teller.choose(matter, [sentence], 0, LONGEST_LINE)):
            yield teller.claim(matter, chosen, Subject(kind.name, name))


def _same_item(text: str, pages: dict[Page, set[str]]) -> str:
    found = set(terms(text))
    shares = [
        (len(wanted & found) / len(wanted), page.name) for page, wanted in pages.items() if len(wanted) > 1
    ]
    share, name = max(shares, default=(0.0, ""))
    return name if share >= _SAME_ITEM else ""


def _title(text: str, kind: Kind) -> str:
    """What was decided, proposed or preferred: the clause that follows the cue, or else the first one."""
    cue = "|".join(map(re.escape, kind.cues))
    after_cue = re.search(rf"\b(?:{cue})(?::| to| that| on| is to| was to)? +(?=\w)", text, re.IGNORECASE)
    is_verb_phrase = after_cue and re.match(r"(?:is|are|runs) ", after_cue[0])
    starts = (after_cue.end(), 0) if after_cue and not is_verb_phrase else (0,)
    for start in starts:
        clause = _CLAUSE_BREAK.split(text[start:], maxsplit=1)[0]
        words = (
            clause[:_TITLE_CHARS_UNSPACED].split() if is_unspaced(clause) else clause.split()[:_TITLE_WORDS]
        )
        while words and words[-1].lower() in STOP_WORDS:
            words.pop()
        if len(terms(title := " ".join(words))) >= 2:
            return title[0].upper() + title[1:]
    return ""
