"""A name as a list of words, without case, width, accents or punctuation."""

import unicodedata

from wikifold.language.letters import fold_text
from wikifold.text.patterns import lazy

UNSPACED_START = "\u2e80"
"""Chinese, Japanese and Korean all sort after this character."""

_ASCII_WORD = lazy(r"[a-z0-9]+")
_SYMBOL_SUFFIX = lazy(r"(?<=[^\W_])(?:\++|#)(?![^\W\d_])")


def words(name: str) -> list[str]:
    """Symbols that tell names apart become words, so `C++` and `C#` differ, in a slug too."""
    text = fold_text(name).replace("'", "").replace("&", " and ")
    if "+" in text or "#" in text:
        text = _SYMBOL_SUFFIX.sub(lambda m: m[0].replace("+", " plus ").replace("#", " sharp "), text)
    if text.isascii():
        return _ASCII_WORD.findall(text)
    return "".join(char if unicodedata.category(char)[0] in "LNM" else " " for char in text).split()


def is_unspaced(text: str) -> bool:
    """Whether `text` is wholly in scripts where a space inside a name means nothing."""
    return bool(text) and min(text) >= UNSPACED_START
