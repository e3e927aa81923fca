"""Which language a text is in."""

from wikifold.language.stems import scripts
from wikifold.language.vocabulary import languages
from wikifold.language.words import stop_words, tokens

_SAMPLE = 5000
_LEAST_SHARE = 0.1
"""Of a text's words, the stop words. Terse notes have a fifth, and prose has half."""
_LETTERS_IN_A_WORD = 3


def language_of(text: str) -> str:
    """The code of the data file that fits the text best, by stop words or script. Empty when none does."""
    text = text[:_SAMPLE].lower()
    words = tokens(text)
    scores = {code: float(sum(map(stop_words(code).__contains__, words))) for code in languages()}
    if not text.isascii():
        scores |= {code: sum(map(len, runs(text))) / _LETTERS_IN_A_WORD for code, runs in scripts().items()}
    best = max(scores, key=lambda code: (scores[code], code == "en"))
    return best if scores[best] > _LEAST_SHARE * len(words) else ""
