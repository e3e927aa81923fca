"""People and organisations in Japanese prose, which has no capitals to show them."""

from collections.abc import Iterator

from wikifold.config import ENTITIES, PEOPLE
from wikifold.language.vocabulary import any_pattern, any_phrase, phrase_set, phrases
from wikifold.text.patterns import lazy

_KANJI, _KATAKANA = r"\u4e00-\u9fff々", r"\u30a1-\u30faー"
_LETTER = f"[A-Za-z0-9{_KATAKANA}{_KANJI}]"
_COMPANY = lazy(
    rf"(?<!{_LETTER}){any_phrase('prose.leading_forms')}{_LETTER}{{2,20}}(?: [A-Z][A-Za-z]{{1,20}}){{0,3}}"
    rf"|(?<!{_LETTER})({_LETTER}{{2,20}}){any_phrase('prose.body_endings')}(?!{_LETTER})"
    rf"|(?<!{_LETTER}){any_pattern('prose.other_bodies')}"
)
# `地方銀行` is a kind of bank, and no bank's name.
_KINDS_OF_BODY = phrase_set("prose.kinds_of_body")
# A whole word, and what follows it: an honorific, or else a title or a particle, which prove less.
_WORD = lazy(
    rf"(?<!{_LETTER})([{_KANJI}]{{2,5}}?|[{_KATAKANA}・]{{2,20}}|[A-Za-z]{{2,20}})"
    rf"(?:({any_pattern('prose.honorific')})|{any_phrase('prose.after_name')})"
)
_ROLES = phrases("prose.role_endings")
_NOT_GIVEN_NAME_ENDS = phrases("prose.place_endings")
# Frequent surnames that are not also well-known places or ordinary words.
_SURNAMES = phrase_set("prose.surnames")
_FOREIGN_GIVEN_NAMES = phrase_set("prose.foreign_given_names")


def unspaced_names(text: str) -> Iterator[tuple[int, int, str]]:
    """(start, end, kind) of each name."""
    for found in _COMPANY.finditer(text):
        if found[1] not in _KINDS_OF_BODY:
            yield found.start(), found.end(), ENTITIES
    for found in _WORD.finditer(text):
        word, honorific = found.groups()
        # A title may come first, as in 座長田中さん.
        name = word.rpartition("長")[2] if "長" in word[1:-1] else word
        if _is_full_name(name) or (honorific and not name.endswith(_ROLES)):
            yield found.end(1) - len(name), found.end(1), PEOPLE


def _is_full_name(name: str) -> bool:
    """Whether a word is a name without an honorific to say so."""
    given, dot, _ = name.partition("・")
    if dot:
        return given in _FOREIGN_GIVEN_NAMES
    size = 3 if name.startswith(phrases("prose.long_surnames")) else 2
    return name[:2] in _SURNAMES and (len(name) == size or not name.endswith(_NOT_GIVEN_NAME_ENDS))
