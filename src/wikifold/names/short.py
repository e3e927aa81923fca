"""People say `Norvik` for Norvik Medical Center. Such a short name is a good guess, and no more."""

import re
from collections.abc import Iterable

from wikifold.language.grammar import is_everyday
from wikifold.language.people import is_given_name
from wikifold.language.vocabulary import phrase_set
from wikifold.language.words import COMMON_WORDS
from wikifold.names.mentions import Mention

_WORD = re.compile(r"[^\W_]+")
_SAYS_WHAT_IT_IS = ("prose.body_nouns", "prose.legal_forms", "prose.body_words")


class ShortNames:
    def __init__(self, names: Iterable[tuple[str, str]]) -> None:
        """`names` are (id, name)."""
        self._by_first_word: dict[str, list[tuple[str, str]]] = {}
        for id_, name in names:
            self._by_first_word.setdefault(name.partition(" ")[0].rstrip(".,").lower(), []).append(
                (id_, name)
            )

    def find(self, text: str) -> list[Mention]:
        words = list(_WORD.finditer(text))
        found = []
        for at, first in enumerate(words):
            named = self._by_first_word.get(first[0].lower(), ())
            sizes = {id_: size for id_, name in named if (size := _short_size(name, words[at:]))}
            if sizes:
                size = max(sizes.values())
                start, end = first.start(), words[at + size - 1].end()
                found.append(
                    Mention(start, end, text[start:end], tuple(i for i in sizes if sizes[i] == size))
                )
        return found


def _short_size(name: str, words: list[re.Match[str]]) -> int:
    """How many of `words` are the name's own, if they are enough to mean it."""
    parts, kinds = _WORD.findall(name.lower()), frozenset[str]().union(*map(phrase_set, _SAYS_WHAT_IT_IS))
    size = next((at for at, (p, w) in enumerate(zip(parts, words, strict=False)) if p != w[0].lower()), None)
    size = min(len(parts), len(words)) if size is None else size
    is_telling = size > 1 or parts[0] not in COMMON_WORDS | phrase_set("organisations.contrasts") | kinds
    after = words[size] if size < len(words) else None
    goes_on = after and after[0].istitle() and after.start() == words[size - 1].end() + 1
    if kinds.issuperset(parts[size:]):
        return size if is_telling and not (after and goes_on and after[0].lower() in kinds) else 0
    # What is left out says more than the kind of body, so what is said must be a name and nothing else.
    is_name = len(parts[0]) > 3 and not is_everyday(parts[0]) and not is_given_name(parts[0].title())
    return size if is_telling and is_name and not goes_on else 0
