"""Where sentences start and end."""

import re

from wikifold.text.patterns import lazy
from wikifold.text.plain import LINK_TARGET

_BOUNDARY = lazy(r"""[.!?]["'”’)*_]{0,4}\s+(?=\S)|[。！？]+[」』）)*]*+\s*(?=\S)""")
_ABBREVIATION = lazy(
    r"(?:^|[\s(*_])(?:[A-Z]|(?:[^\W\d]\.)+[^\W\d]|Ms|MM|St|Hr|Fr|(?i:mrs?|mx|dr|prof|sra?|dra|jr|vs|cf|approx|incl|"
    r"fig|nr|vol|mme|bzw|ca|ggf|dept|hon|rev|cllr|ph\.d|et al))$"
)
_ABBREVIATION_BEFORE_NUMBER = lazy(
    r"(?i)(?:^|\W)(?:no|pp?|sec|art|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)$"
)
_COMPANY_SUFFIX = lazy(r"\b(?:Inc|Ltd|Co|Corp)$")
_OPENING_WORD = lazy(r"(?:The|This|That|They|It|Its|We|He|She|I|An?|In|Our|Their|There)\b")
_MONTH_AHEAD = lazy(r"(?:Januar|Februar|März|April|Mai|Juni|Juli|August|September|Oktober|November|Dez)")
_ENCLOSED = lazy(rf"`[^`]+`|\[[^\[\]]*\]{LINK_TARGET}|「[^「」]*」|（[^（）]*）|\([^()]{{0,200}}\)|~~[^~]+~~")


def sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Where each sentence starts and ends. Links, code and brackets are never cut."""
    cuts = [0]
    enclosed = _ENCLOSED.finditer(text)
    span = (0, 0)
    for boundary in _BOUNDARY.finditer(text):
        while span[1] <= boundary.start():
            following = next(enclosed, None)
            span = following.span() if following else (len(text), len(text))
        if not (span[0] < boundary.start() and boundary.end() < span[1]) and _ends_sentence(text, boundary):
            cuts.append(boundary.end())
    spans = []
    for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True):
        piece = text[start:end]
        if piece.strip():
            spans.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
    return spans


def _ends_sentence(text: str, boundary: re.Match[str]) -> bool:
    at, following = boundary.start(), text[boundary.end()]
    if following.islower() and text[at] in ".!?":
        return False
    if text[at] != ".":
        return True
    before = text[max(0, at - 12) : at]
    if _COMPANY_SUFFIX.search(before):
        return bool(_OPENING_WORD.match(text, boundary.end()))
    if before[-1:].isdigit():
        numbering = before.strip(" *").isdigit()
        german_day = re.search(r"\s\d\d?$", before) and _MONTH_AHEAD.match(text, boundary.end())
        return not (numbering or german_day)
    if following.isdigit() and _ABBREVIATION_BEFORE_NUMBER.search(before):
        return False
    return not _ABBREVIATION.search(before)
