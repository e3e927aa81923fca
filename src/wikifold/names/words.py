"""A name as a list of words, without case, width, accents or punctuation."""

import unicodedata

from wikifold.text.patterns import lazy

HAN = "\u3005\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
UNSPACED_START = "\u2e80"
"""Chinese, Japanese and Korean all sort after this character."""

_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i", "ħ": "h", "ё": "е"}
    | dict.fromkeys("’‘ʼʻ`", "'")
)
_ASCII_WORD = lazy(r"[a-z0-9]+")
_SYMBOL_SUFFIX = lazy(r"(?<=[^\W_])(?:\++|#)(?![^\W\d_])")


def word_set(text: str) -> frozenset[str]:
    """A vocabulary, written as words with spaces between them."""
    return frozenset(text.split())


def fold_text(text: str) -> str:
    """Drop case, width, invisible characters and the accents of Latin and Greek letters.

    Marks in other scripts stay: they tell カト from ガト, and и from й.
    """
    if text.isascii():
        return text.lower()
    text = unicodedata.normalize("NFKC", text.replace("™", "").replace("´", "'")).casefold()
    kept: list[str] = []
    for char in unicodedata.normalize("NFD", text.translate(_PLAIN_LETTERS)):
        category = unicodedata.category(char)
        selector = "\ufe00" <= char <= "\ufe0f" or char >= "\U000e0100"
        accent = category == "Mn" and (not kept or kept[-1] < "\u0400")
        if not (category == "Cf" or selector or accent):
            kept.append(char)
    return unicodedata.normalize("NFC", "".join(kept))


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
