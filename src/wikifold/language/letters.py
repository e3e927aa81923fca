"""Scripts, and letters without their case, width and accents."""

import unicodedata

HAN = "\u3005\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
UNBROKEN = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\uac00-\ud7af"
"""Thai, Lao, Burmese, Khmer and Hangul, where a run of letters may be more than one word."""

_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i", "ħ": "h", "ё": "е"}
    | dict.fromkeys("’‘ʼʻ`", "'")
)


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
