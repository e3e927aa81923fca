"""HTML to Markdown: the last step for web pages, mail, Word and reStructuredText."""

import re
import warnings

from bs4 import BeautifulSoup, Comment, Tag, UnusualUsageWarning
from markdownify import MarkdownConverter

from wikifold.errors import NoteError
from wikifold.notes import limits
from wikifold.notes.formats.common import escape
from wikifold.notes.roster.shapes import EMOJI
from wikifold.notes.stamps import (
    COMMENT_MARK,
    MARKING_ATTRIBUTES,
    MARKING_NAME,
    UNSEEN_STYLE,
    as_comment,
    visible_mark,
)

_NO_WORDS = "head, script, style, template, noscript, svg, img, picture, video, audio, iframe, object, canvas"
_HIDDEN, _MARKING = re.compile(f"(?i){UNSEEN_STYLE}"), re.compile(f"(?i)^{MARKING_NAME}$")


def parse(path: str, html: str) -> BeautifulSoup:
    with warnings.catch_warnings(action="ignore", category=UnusualUsageWarning):
        page = BeautifulSoup(html, "lxml")
    level: list[Tag] = [page]
    for _ in range(limits.MAX_HTML_DEPTH):
        level = [child for tag in level for child in tag.contents if isinstance(child, Tag)]
    if level:
        raise NoteError(
            f"the document is nested more than {limits.MAX_HTML_DEPTH} deep", "save it as text", path=path
        )
    return page


def remove(tags: list[Tag]) -> None:
    for tag in tags:
        tag.extract()


def to_markdown(root: Tag) -> str:
    """What a reader of the page cannot see is left out."""
    for box in root.select("li input[type=checkbox], li .checkbox-on, li .checkbox-off"):
        box.replace_with(
            "[x] " if box.has_attr("checked") or "checkbox-on" in box.get_attribute_list("class") else "[ ] "
        )
    for picture in root.find_all("img", alt=re.compile(f"^(?:{EMOJI})$")):  # Mail and wikis draw their emoji.
        picture.replace_with(str(picture["alt"]))
    remove(root.select(f"{_NO_WORDS}, title, [hidden], [aria-hidden=true]"))
    remove(root.find_all(style=_HIDDEN))
    for comment in root.find_all(string=lambda text: isinstance(text, Comment)):
        if mark := COMMENT_MARK.fullmatch(f"<!--{comment}-->"):
            comment.replace_with(BeautifulSoup(f"<p>{visible_mark(mark)}</p>", "html.parser"))
        elif paragraph := comment.find_parent(["p", "li", "td", "h1", "h2", "h3", "h4"]):
            paragraph.append(as_comment([str(comment)]))
    for tag in (tag for name in MARKING_ATTRIBUTES for tag in root.find_all(True, {name: _MARKING})):
        _mark(tag)
    for table in root.find_all("table"):
        if _is_layout(table):
            for part in (table, *table.find_all(["tr", "td", "th", "tbody", "thead"])):
                part.name = "div"
    converter = _Converter(
        heading_style="atx", bullets="-", table_infer_header=True, escape_underscores=False
    )
    return re.sub(r"\n{3,}", "\n\n", converter.convert_soup(root))


def _mark(tag: Tag) -> None:
    """A class such as `confidential` becomes a mark in the text."""
    if tag.name in ("div", "section", "article", "table", "ul", "ol", "blockquote", "details"):
        tag.insert_before(BeautifulSoup("<p>[confidential]</p>", "html.parser"))
        tag.insert_after(BeautifulSoup("<p>[/confidential]</p>", "html.parser"))
    else:
        (tag.td or tag).insert(0, "[confidential] ")


def _is_layout(table: Tag) -> bool:
    """A Markdown cell holds one line, so a table around whole sections is taken apart."""
    return table.get("role") == "presentation" or bool(table.find(["table", "h1", "h2", "h3", "ul", "ol"]))


class _Converter(MarkdownConverter):
    def escape(self, text: str, parent_tags: set[str]) -> str:
        return escape(text.replace("*", r"\*"))
