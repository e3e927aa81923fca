"""What a Word document holds beside its text: comments, hidden text and tracked deletions.

None of it is read as the note's words, but any of it may mark the paragraph where it stands.
"""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

from wikifold.notes.stamps import as_comment

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_TEXT_PARTS = re.compile(r"word/(?:document|footnotes|endnotes)\d*\.xml")
_OFF = ("0", "false", "off")


def as_seen(archive: zipfile.ZipFile) -> io.BytesIO:
    """The document without its hidden text, and with each possible mark as a Markdown comment."""
    comments = {
        comment.get(f"{_W}id"): " ".join(_words([paragraph]) for paragraph in comment)
        for comment in _elements(archive, "comments", "comment")
    }
    styles = _elements(archive, "styles", "style")
    hidden_styles = {style.get(f"{_W}styleId", "") for style in styles if _is_hidden(style, set())}
    seen = io.BytesIO()
    with zipfile.ZipFile(seen, "w") as copy:
        for name in (name for name in archive.namelist() if name.endswith((".xml", ".rels"))):
            data = archive.read(name)
            if _TEXT_PARTS.fullmatch(name) and (
                comments or hidden_styles or re.search(b"vanish|delText", data)
            ):
                root = fromstring(data)
                _set_aside(root, comments, hidden_styles)
                data = tostring(root)
            copy.writestr(name, data)
    return seen


def _elements(archive: zipfile.ZipFile, part: str, tag: str) -> Iterator[Element]:
    if (name := f"word/{part}.xml") in archive.namelist():
        yield from fromstring(archive.read(name)).iter(_W + tag)


def _set_aside(root: Element, comments: dict[str | None, str], hidden_styles: set[str]) -> None:
    """A comment's range may span paragraphs, and may start or end between them."""
    covering: dict[Element, list[str | None]] = {}
    open_ranges: list[str | None] = []
    last: list[str | None] = []
    for element in root.iter():
        number = element.get(f"{_W}id")
        if element.tag == f"{_W}p":
            last = covering[element] = list(open_ranges)
        elif element.tag == f"{_W}commentRangeEnd":
            open_ranges = [other for other in open_ranges if other != number]
        elif element.tag in (f"{_W}commentRangeStart", f"{_W}commentReference"):
            open_ranges += [number] * element.tag.endswith("Start")
            last.append(number)
    for paragraph, numbers in covering.items():
        is_all_hidden = _value(paragraph, "pPr", "pStyle") in hidden_styles
        runs = list(paragraph.iter(f"{_W}r"))
        hidden = [run for run in runs if _is_hidden(run, hidden_styles, otherwise=is_all_hidden)]
        remarks = [_words(hidden), _words([paragraph], "delText"), *(comments.get(n, "") for n in numbers)]
        for run in hidden:
            run.clear()
        if (comment := as_comment(remarks)) and _words([paragraph]).strip():
            SubElement(SubElement(paragraph, f"{_W}r"), f"{_W}t").text = comment


def _is_hidden(element: Element, hidden_styles: set[str], *, otherwise: bool = False) -> bool:
    if (switch := _value(element, "rPr", "vanish")) is not None:
        return switch not in _OFF
    return otherwise or _value(element, "rPr", "rStyle") in hidden_styles


def _value(element: Element, properties: str, name: str) -> str | None:
    found = element.find(f"{_W}{properties}/{_W}{name}")
    return None if found is None else found.get(f"{_W}val", "")


def _words(elements: Iterable[Element], tag: str = "t") -> str:
    return "".join(text.text or "" for element in elements for text in element.iter(_W + tag))
