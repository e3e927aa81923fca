"""Where sentences start and end."""

import re

from wikifold.language.vocabulary import any_phrase, phrase_set
from wikifold.text.patterns import lazy
from wikifold.text.plain import LINK_TARGET

_FOOTNOTES = r"(?:\[\^[\w-]{1,30}\]){0,4}"
_BOUNDARY = lazy(
    rf"""[.!?。！？](?:(?<=[.!?])["'”’)*_]{{0,4}}{_FOOTNOTES}\s+|(?<![.!?])[。！？]*[」』）)*]*+\s*)(?=\S)"""
)
_LAST_WORD = lazy(r"(?:^|[\s(*_\[|])([^\s(*_\[|]+)$")
_ABBREVIATION = lazy(
    rf"(?<![\w'’-])(?:{any_phrase('sentences.capital_abbreviations')}|(?i:{any_phrase('sentences.abbreviations')}))$"
)
_INITIALS = lazy(r"[A-Z]|(?:[^\W\d]\.)+[^\W\d]")
_OPENING_WORD = lazy(rf"{any_phrase('sentences.openers')}\b")
_AFTER_ORDINAL = lazy(any_phrase("sentences.after_ordinals"))
_ENCLOSED = lazy(
    rf"`[^`]+`|\[\[[^\[\]]*\]\]|\[[^\[\]]*\]{LINK_TARGET}|「[^「」]*」|（[^（）]*）|\([^()]{{0,200}}\)|~~[^~]+~~"
)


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
        is_enclosed = span[0] < boundary.start() and boundary.end() < span[1]
        if not is_enclosed and _ends_sentence(text, boundary):
            cuts.append(boundary.end())
    spans = []
    for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True):
        piece = text[start:end]
        if piece.strip():
            spans.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
    return spans


def _is_uncapitalised(text: str, stop: int) -> bool:
    return text[0].islower() and text[stop - 1 : stop].isalnum() and text[stop + 1].isspace()


def _ends_sentence(text: str, boundary: re.Match[str]) -> bool:
    at, following = boundary.start(), text[boundary.end()]
    # A small letter goes on with the sentence, unless the writer starts with small letters too.
    if following.islower() and text[at] in ".!?" and not _is_uncapitalised(text, at):
        return False
    if text[at] != ".":
        return True
    before = text[max(0, at - 12) : at]
    word = found[1] if (found := _LAST_WORD.search(before)) else ""
    if word.rpartition(",")[2] in phrase_set("sentences.name_endings"):
        return bool(_OPENING_WORD.match(text, boundary.end()))
    if before[-1:].isdigit():
        numbering = before.strip(" *").isdigit()
        ordinal = re.search(r"\s\d\d?$", before) and _AFTER_ORDINAL.match(text, boundary.end())
        return not (numbering or ordinal)
    if following.isdigit() and word.lower() in phrase_set("sentences.before_numbers"):
        return False
    return not (_INITIALS.fullmatch(word) or _ABBREVIATION.search(before))
