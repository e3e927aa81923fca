"""Inline Markdown and HTML as plain words."""

import html
import re
import unicodedata

from wikifold.text.patterns import lazy

WITHHELD = "[withheld]"
"""Stands in a masked text for each confidential value."""
DECORATION = lazy(r"[\U0001f300-\U0001faff\u2600-\u27bf\ufe0f↑]|(?<!\S):[a-z_]+:(?!\S)")

# Every repetition is bounded or stops at its own opening mark, so a hostile line costs linear time.
LINK_TARGET = r"\((?:[^()\n]|\([^()\n]*\))*+\)"
_IMAGE = lazy(rf"!\[\[[^\[\]]*\]\]|!\[[^\[\]]*\]{LINK_TARGET}|\[\^[^\[\]\s]+\]")
_LINK = lazy(rf"\[((?:[^\[\]]|\[[^\[\]]*\])*+)\]{LINK_TARGET}|\[([^\[\]]+)\]\[[^\[\]]*\]")
WIKILINK = lazy(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]")
# Notion writes a linked page as `Ada Voss (../People/Ada%20Voss%20<id>.md)`.
_NOTION_RELATION = lazy(r" \([^\s()]{0,500}[0-9a-f]{32}(?:\.md|\?pvs=\d+)\)")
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
_ENTITY = lazy(r"&(?:#\d{1,7}|#x[\da-fA-F]{1,6}|\w{2,30});")
_MARKUP = lazy(r"[\[<*_`~\\&=%]")
_INVISIBLE = lazy(r"[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
# Escaped and code characters are parked on private-use code points while markup is removed.
_PARK = {code: 0x10FF00 + code for code in map(ord, "[]<>*_`~\\&=%!")}
_UNPARK = {parked: code for code, parked in _PARK.items()}


def plain(markdown: str) -> str:
    """The words a reader sees, on one line. Struck-out words are left out: their author withdrew them."""
    text = _NOTION_RELATION.sub("", markdown) if " (" in markdown else markdown
    text = _without_markup(text) if _MARKUP.search(text) else text
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


def _without_markup(text: str) -> str:
    """Most lines have one kind of markup at most, so each step first looks for its own mark."""
    has_literal = "`" in text or "\\" in text
    if has_literal:
        text = _LITERAL.sub(lambda found: (found[1] or found[3]).translate(_PARK), text)
    text = _without_comments(text) if "<!--" in text or "%%" in text else text
    text = _IMAGE.sub("", text) if "![" in text or "[^" in text else text
    text = _STRUCK.sub("", text) if "~~" in text or "<" in text else text
    if "[" in text:
        text = _LINK.sub(lambda found: found[1] or found[2] or "", WIKILINK.sub(_wikilink_words, text))
    if "<" in text:
        text = _TAG.sub(lambda found: " " if found[1] else "", _AUTOLINK.sub(r"\1", text))
    for _ in range(2):
        if "*" in text or "_" in text or "==" in text:
            text = _EMPHASIS.sub(lambda found: found[1] or found[3] or found[4] or "", text)
    text = _ENTITY.sub(lambda found: html.unescape(found[0]), text) if "&" in text else text
    return re.sub(r"(?m)\\$", "", text).translate(_UNPARK) if has_literal or "\\" in text else text


def _wikilink_words(link: re.Match[str]) -> str:
    """Its label, or else the page's name without the heading or block that it points at."""
    return link[1] if "|" in link[0] else re.sub(r"(?<=.)#(?=\S).*", "", link[1]).lstrip("#^")


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def _without_comments(text: str) -> str:
    first, *rest = text.split("<!--")
    kept = first + "".join(part.partition("-->")[2] if "-->" in part else part for part in rest)
    return re.sub(r"%%[^%]*%%", "", kept)
