"""A saved web page, without its navigation."""

import re
from itertools import takewhile

from bs4 import BeautifulSoup, Tag

from wikifold.errors import NoteError
from wikifold.notes.formats import markup
from wikifold.notes.formats.common import document, read_text
from wikifold.notes.stamps import stamp_among

_FURNITURE = (
    "nav, aside, footer, button, select, dialog, sup.reference, [role=navigation], [role=banner],"
    " [role=contentinfo], [role=complementary], [role=search], [role=dialog]"
)
_MARGINS = "header, footer, aside, [role=banner], [role=contentinfo], .footer, #footer"
_FURNITURE_NAME = re.compile(
    r"(?i)(?:^|[-_])(?:nav|navbar|navbox|navigation|menu|sidebar|footer|breadcrumbs?|cookies?|consent|toc"
    r"|share|social|related|newsletter|subscribe|comments|ads?|editsection|noprint|skip|jump|catlinks"
    r"|printfooter|references|infobox)(?:$|[-_])"
)


def convert(path: str, data: bytes) -> str:
    html = read_text(path, data, any_line_length=True)
    page = markup.parse(path, html)
    fields = {
        "url": _address(page, html),
        "author": _meta(page, "author", "article:author", "dc.creator"),
        "published": _published(page, html),
    }
    tab_title = _meta(page, "og:title") or (page.title.get_text(" ", strip=True) if page.title else "")
    has_scripts = bool(page.script)
    markup.remove(page.select("script, style"))
    margins = [text for tag in page.select(_MARGINS) for text in tag.stripped_strings]
    stamp = stamp_among([_meta(page, "classification", "sensitivity"), f"title: {tab_title}", *margins])
    content = _content(page)
    heading = content.h1.get_text(" ", strip=True) if content.h1 else ""
    body = markup.to_markdown(content)
    if has_scripts and not body.strip():
        problem = "the page has no text without running its scripts"
        raise NoteError(problem, "copy its text into a note, or print it to PDF", path=path)
    title = heading if heading and (heading in tab_title or not fields["url"]) else tab_title
    return document(body, {"title": " ".join(title.split()), **fields, **stamp})


def _meta(page: BeautifulSoup, *names: str) -> str:
    for name in names:
        tag = page.select_one(
            ", ".join(f'meta[{key}="{name}" i]' for key in ("name", "property", "itemprop"))
        )
        value = str(tag.get("content", "")).strip() if tag else ""
        if value and (name == "og:url" or not value.startswith("http")):
            return value
    return ""


def _published(page: BeautifulSoup, html: str) -> str:
    stated = _meta(page, "article:published_time", "date", "dc.date", "datePublished")
    found = re.search(r'(?:"datePublished":\s*|<time [^<>]{0,200}datetime=)"(\d{4}-\d\d-\d\d)', html)
    return re.sub(r"(?<=\d)T\d.*", "", stated) or (found[1] if found else "")


def _address(page: BeautifulSoup, html: str) -> str:
    canonical = page.select_one("link[rel=canonical][href^=http]")
    saved_from = re.search(r"saved from url=\(\d+\)(http\S+)", html[:2_000])
    return (
        str(canonical["href"])
        if canonical
        else _meta(page, "og:url") or (saved_from[1] if saved_from else "")
    )


def _content(page: BeautifulSoup) -> Tag:
    markup.remove(page.select(_FURNITURE))
    root = page.select_one("main, [role=main]") or page
    article = max(root.find_all("article"), key=_length, default=root)
    if _length(article) > _length(root) * 0.7:
        root = article
    # A wrapper named `has-sidebar` holds the text itself, and a section named `navigation` has a heading.
    half = _length(root) / 2
    named = [*root.find_all(class_=_FURNITURE_NAME), *root.find_all(["div", "ul"], id=_FURNITURE_NAME)]
    markup.remove([tag for tag in named if _length(tag) < half and not tag.h1])
    markup.remove([tag for tag in root.find_all("header") if not tag.find(["h1", "h2"])])
    # Further down, a list of links may be a roster or a reading list.
    above_text = takewhile(lambda tag: tag.name == "ul", root.find_all(["ul", "h1", "h2", "h3", "p"]))
    markup.remove([tag for tag in above_text if sum(map(_length, tag.find_all("a"))) >= _length(tag)])
    return root


def _length(tag: Tag) -> int:
    return len(tag.get_text(strip=True))
