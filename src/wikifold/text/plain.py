"""Inline Markdown and HTML as plain words, and plain words as sentences."""

import html
import re
import unicodedata

from wikifold.text.patterns import lazy

# Every repetition is bounded or stops at its own opening mark, so a hostile line costs linear time.
_TARGET = r"\((?:[^()\n]|\([^()\n]*\))*+\)"
_IMAGE = lazy(rf"!\[\[[^\[\]]*\]\]|!\[[^\[\]]*\]{_TARGET}|\[\^[^\[\]\s]+\]")
_LINK = lazy(rf"\[((?:[^\[\]]|\[[^\[\]]*\])*+)\]{_TARGET}|\[([^\[\]]+)\]\[[^\[\]]*\]")
WIKILINK = lazy(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]")
_AUTOLINK = lazy(r"<((?:https?://|[\w.+-]+@)[^\s<>]+)>")
_BLOCK_TAGS = "br|p|div|li|ul|ol|tr|td|th|table|thead|tbody|h[1-6]|hr|blockquote|details|summary|dl|dt|dd"
_INLINE_TAGS = "a|b|i|u|em|strong|span|code|kbd|sub|sup|mark|font|small|img|ins|cite|abbr|center|input|tt"
# Known tags only: `<nick>` and `Vec<T>` are words.
_TAG = lazy(rf"</?(?:({_BLOCK_TAGS})|{_INLINE_TAGS})(?:\s[^<>]*)?/?>")
_LITERAL = lazy(r"\\([!-/:-@\[-`{-~])|(?<!`)(`{1,3})([^`]+)\2")
_STRUCK = lazy(r"~~[^~]+~~|<(del|s|strike)>[^<]*</\1>")
_EMPHASIS = lazy(
    r"\*\*+|(?<![\w*])\*(?=\S)([^*]+)(?<=\S)\*|(?<![\w/])(_{1,3})(?=[^\s_])([^_]+)\2(?!\w)|==(\w[^=]*\w)=="
)
_MARKUP = lazy(r"[\[<*_`~\\&=%]")
_INVISIBLE = lazy(r"[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
# Escaped and code characters are parked on private-use code points while markup is removed.
_PARK = {code: 0x10FF00 + code for code in map(ord, "[]<>*_`~\\&=%!")}
_UNPARK = {parked: code for code, parked in _PARK.items()}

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
_ENCLOSED = lazy(rf"`[^`]+`|\[[^\[\]]*\]{_TARGET}|「[^「」]*」|（[^（）]*）|\([^()]{{0,200}}\)|~~[^~]+~~")


def plain(markdown: str) -> str:
    """The words a reader sees, on one line. Struck-out words are left out: their author withdrew them."""
    text = markdown
    if _MARKUP.search(text):
        text = _LITERAL.sub(lambda found: (found[1] or found[3]).translate(_PARK), text)
        text = _STRUCK.sub("", _IMAGE.sub("", _without_comments(text)))
        text = WIKILINK.sub(r"\1", text)
        text = _LINK.sub(lambda found: found[1] or found[2] or "", text)
        text = _TAG.sub(lambda found: " " if found[1] else "", _AUTOLINK.sub(r"\1", text))
        for _ in range(2):
            text = _EMPHASIS.sub(lambda found: found[1] or found[3] or found[4] or "", text)
        text = re.sub(
            r"&(?:#\d{1,7}|#x[\da-fA-F]{1,6}|\w{2,30});", lambda found: html.unescape(found[0]), text
        )
        text = re.sub(r"(?m)\\$", "", text).translate(_UNPARK)
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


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


def _without_comments(text: str) -> str:
    first, *rest = text.split("<!--")
    kept = first + "".join(part.partition("-->")[2] if "-->" in part else part for part in rest)
    return re.sub(r"%%[^%]*%%", "", kept)
