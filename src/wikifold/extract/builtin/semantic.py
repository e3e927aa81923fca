"""What the `local` extra adds to the rules: names by a tagger, themes and near-duplicates by meaning."""

from wikifold.extract import local
from wikifold.extract.builtin.grammar import is_foreign
from wikifold.extract.builtin.proper_names import Name, NameFinder, find_names
from wikifold.extract.builtin.words import is_unspaced, tokens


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
