"""The legal forms of organisations, and their spellings."""

from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from wikifold.language.vocabulary import any_phrase, pairs, phrase_set
from wikifold.text.patterns import lazy

_SPELLINGS = pairs("organisations.forms")
FORMS = tuple(dict.fromkeys(_SPELLINGS.values()))
DOUBTFUL_FORMS = phrase_set("organisations.doubtful_forms")
ATTACHED_FORM = lazy(f"({any_phrase('organisations.attached_forms')})")

_FORM_OF = {
    tuple(spelling.split()): form
    for written, form in _SPELLINGS.items()
    for spelling in (form, " ".join(form), written)  # `L.L.C.` arrives as single letters.
}
_SIZES_BY_LAST_WORD = {
    last: sorted({len(spelling) for spelling in spellings}, reverse=True)
    for last, spellings in groupby(sorted(_FORM_OF, key=itemgetter(-1)), key=itemgetter(-1))
}
_LEADING_FORMS = phrase_set("organisations.leading_forms")
_FIRST_WORDS = frozenset(spelling[0] for spelling, form in _FORM_OF.items() if form in _LEADING_FORMS)
_MOST_WORDS = 5


def legal_form(parts: list[str]) -> str:
    """The form that these words spell, if any."""
    return _FORM_OF.get(tuple(parts), "")


@lru_cache(maxsize=4096)
def is_legal_word(word: str) -> bool:
    """Whether `word` is left over from a legal form that was misspelt, cut short or given twice."""
    from rapidfuzz.distance import OSA

    return word in _LEADING_FORMS - DOUBTFUL_FORMS or any(
        OSA.distance(word, part) <= 1 for part in phrase_set("organisations.form_words")
    )


def split_legal_form(parts: list[str]) -> tuple[list[str], str]:
    if not "".join(parts).isascii():
        parts = ATTACHED_FORM.sub(r" \1 ", " ".join(parts)).split()
    if len(parts) < 2:
        return parts, ""
    for size in _SIZES_BY_LAST_WORD.get(parts[-1], ()):
        if size < len(parts) and (form := legal_form(parts[-size:])):
            # Single letters before the form belong with it: `A.B.S.A.` is one abbreviation.
            spelt_out = len(parts[-1]) == len(parts[-size - 1]) == 1 and parts[-1].isascii()
            return (parts, "") if spelt_out else (parts[:-size], form)
    if parts[0] in _FIRST_WORDS:
        for size in range(min(len(parts) - 1, _MOST_WORDS), 0, -1):
            if (form := legal_form(parts[:size])) in _LEADING_FORMS:
                return parts[size:], form
    return parts, ""
