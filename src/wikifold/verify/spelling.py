"""One spelling for what can be written in several ways: contractions, numbers and turns of phrase."""

import re
import unicodedata

_CONTRACTIONS = (
    (r"(?i)\bwon't", "will not"),
    (r"(?i)\bcan(?:'t|not)\b", "can not"),
    (r"n't\b", " not"),
    (r"'ll\b", " will"),
    (r"'d\b", " would"),
    (r"(?i)\blet's\b", "we should"),
    (r"'(?:re|m)\b", " are"),
    (r"'ve\b", " have"),
    (r"'s\b", ""),
)
_TURNS = (  # Each with a cue, so that few are ever compiled.
    ("?", r"(?:How about|Why not|Why do not we|What if we|Shall we) ([^.?]{1,300})\?", r"we should \1."),
    ("could", r"could not", "can not"),
    ("against", r"\b((?:decid|advis|recommend|opt)\w*) against\b", r"\1 not"),
    ("ver ", r"(?i)\bover(?= \d)", "more than"),
    ("reason", r"[Tt]he reason (?:why |that )?([^.]{1,200}?) (?:is|was) (?:that|because) ", r"\1 because "),
    ("、", r"(?<=について)、", ""),
)
_UNITS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_VALUES = dict(zip((*_UNITS, *_TEENS.split(), *_TENS), (*range(1, 20), *range(20, 100, 10)), strict=True))
_SMALL = rf"(?:(?:{'|'.join(_TENS)})[- ](?:{'|'.join(_UNITS)})|{'|'.join(_VALUES)})\b"
_HUNDREDS = rf"{_SMALL}(?: hundred(?: (?:and )?{_SMALL})?)?"
_NUMBER = rf"(?i)\b{_HUNDREDS}(?: thousand(?: {_HUNDREDS})?)?"


def spelled_out(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).replace("’", "'").replace("−", "-")
    if "'" in text or "cannot" in text:
        for pattern, full in _CONTRACTIONS:
            text = re.sub(pattern, full, text)
    if any(word in text.lower() for word in (*_TENS, "hundred", "thousand")):
        text = re.sub(_NUMBER, _digits, text)
    for cue, pattern, plain in _TURNS:
        if cue in text:
            text = re.sub(pattern, plain, text)
    return text


def _digits(number: re.Match[str]) -> str:
    words = re.findall(r"\w+", number[0].lower())
    thousands = rest = 0
    for word in words:
        if word == "thousand":
            thousands, rest = rest * 1000, 0
        else:
            rest = rest * 100 if word == "hundred" else rest + _VALUES.get(word, 0)
    return str(thousands + rest) if len(words) > 1 else number[0]
