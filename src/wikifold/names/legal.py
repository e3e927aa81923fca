"""The legal forms of organisations, and their spellings."""

from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from wikifold.names.words import word_set
from wikifold.text.patterns import lazy

_SPELLINGS = {
    "ltd": ("limited",),
    "inc": ("incorporated",),
    "corp": ("corporation",),
    "co": ("company",),
    "coltd": ("co ltd", "co limited", "company limited", "company ltd"),
    "ptyltd": ("pty ltd", "pty limited", "proprietary limited"),
    "pteltd": ("pte ltd", "pte limited"),
    "pvtltd": ("pvt ltd", "pvt limited", "private limited", "private ltd"),
    "llc": ("limited liability company", "limited liability co"),
    "llp": ("limited liability partnership",),
    "lp": ("limited partnership",),
    "plc": ("public limited company",),
    "pbc": ("public benefit corporation",),
    "gmbh": ("gesellschaft mit beschrankter haftung",),
    "gmbhcokg": ("gmbh and co kg", "gmbh co kg"),
    "ag": ("aktiengesellschaft",),
    "ab": ("aktiebolag",),
    "sa": ("societe anonyme", "sociedad anonima"),
    "srl": ("societatea cu raspundere limitata", "societa a responsabilita limitata"),
    "spzoo": ("sp z o o",),
    "jsc": ("joint stock company", "ао"),
    "ojsc": ("open joint stock company", "oao", "оао"),
    "pjsc": ("public joint stock company", "pao", "пао"),
    "cjsc": ("closed joint stock company", "zao", "зао"),
    "ooo": ("ооо", "общество с ограниченной ответственностью"),
    "kk": ("kabushiki kaisha", "株式会社", "株"),
    "gk": ("godo kaisha", "合同会社"),
    "yk": ("有限会社", "有"),
    "shadan": ("一般社団法人", "一社"),
    "zaidan": ("一般財団法人", "一財"),
    "npo": ("特定非営利活動法人", "npo法人"),
    "youxian": ("有限公司", "股份有限公司"),
    "jusik": ("주식회사",),
} | dict.fromkeys(("bv", "nv", "se", "as", "oy", "oyj", "aps", "sas", "sarl", "spa", "sl", "ev", "kg"), ())

FORMS = tuple(_SPELLINGS)
DOUBTFUL_FORMS = word_set("se as ab sa sl ev kg spa sas lp gk yk npo")
"""Also ordinary words or product editions, so a name without one may be another thing."""

_FORM_OF = {
    tuple(spelling.split()): form
    for form, spellings in _SPELLINGS.items()
    for spelling in (form, " ".join(form), *spellings)  # `L.L.C.` arrives as single letters.
}
_SIZES_BY_LAST_WORD = {
    last: sorted({len(spelling) for spelling in spellings}, reverse=True)
    for last, spellings in groupby(sorted(_FORM_OF, key=itemgetter(-1)), key=itemgetter(-1))
}
_LEADING_FORMS = word_set("llc srl jsc ojsc pjsc cjsc ooo kk gk yk shadan zaidan npo jusik")
_FIRST_WORDS = frozenset(spelling[0] for spelling, form in _FORM_OF.items() if form in _LEADING_FORMS)
_LONG_WORDS = word_set("limited liability joint stock company corporation incorporated aktiengesellschaft")
_MOST_WORDS = 5
_ATTACHED = lazy(
    "(株式会社|合同会社|有限会社|一般[社財]団法人|特定非営利活動法人|npo法人|(?:股份)?有限公司|주식회사)"
)


def legal_form(parts: list[str]) -> str:
    """The form that these words spell, if any."""
    return _FORM_OF.get(tuple(parts), "")


@lru_cache(maxsize=4096)
def is_legal_word(word: str) -> bool:
    """Whether `word` is left over from a legal form that was misspelt, cut short or given twice."""
    from rapidfuzz.distance import OSA

    return word in _LEADING_FORMS - DOUBTFUL_FORMS or any(
        OSA.distance(word, part) <= 1 for part in _LONG_WORDS
    )


def split_legal_form(parts: list[str]) -> tuple[list[str], str]:
    if not "".join(parts).isascii():
        parts = _ATTACHED.sub(r" \1 ", " ".join(parts)).split()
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
