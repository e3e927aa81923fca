"""Recognises what wikifold wrote, so that it is not folded a second time."""

import re

from wikifold.text.frontmatter import Document
from wikifold.wiki.lines import CITATION, CITATION_PATTERN

_CITED_LINE = r"(?m)^\s{0,3}[-*] \d{4}-\d\d-\d\d: .*" + CITATION_PATTERN + r".{1,500}\)\s*$"
_LOG_BLOCK = r"(?m)^#{1,3} \[\d{4}-\d\d-\d\d\] \w+ \| "
_PAGE_SECTION = r"(?im)^#{1,6} (?:interactions|observation log|verified facts)\b"
_ANSWER = r"(?m)^ *[^\s:]+\.md:\d+\r?\n +\d{4}-\d\d-\d\d: .*" + CITATION_PATTERN
_NOTE_KEYS = {"date", "participants", "attendees"}


def reason(what: str) -> str:
    return f"it is wikifold's own output ({what})"


def recognise(document: Document) -> str:
    """The reason to skip it, or nothing. A note that quotes a line or two of the wiki is still a note."""
    body, fields = document.body, document.fields
    if body.lstrip().startswith("<!-- wikifold digest -->"):
        return reason("a digest")
    if {"payload_ref", "chain_depth"} <= fields.keys():
        return reason("an event")
    if "] ingest | " in body and re.search(_LOG_BLOCK + r".*\s+- source: ", body) and _is_mostly_log(body):
        return reason("the log")
    if re.match(r"[^\n]+ \([^\s()]+\.md\)\s|[^\s:]+\.md:\d", body.lstrip()) and re.search(_ANSWER, body):
        return reason("a brief or search results")
    return reason("a wiki page") if _is_page(document) else ""


def recognise_json(value: object) -> str:
    keys = value.keys() if isinstance(value, dict) else set()
    if {"format", "source", "digest", "lines"} <= keys:
        return reason("evidence")
    return reason("a report") if {"commit", "notes"} <= keys or {"claims", "warnings"} <= keys else ""


def _is_mostly_log(body: str) -> bool:
    return len(re.findall(_LOG_BLOCK, body)) >= len(re.findall(r"(?m)^#+ ", body)) - 1


def _is_page(document: Document) -> bool:
    body = document.body
    cited = len(re.findall(_CITED_LINE, body)) if CITATION in body else 0
    if cited and cited >= len(re.findall(r"(?m)^[^#\s]", body)) * 0.8:
        return True
    if _NOTE_KEYS & document.fields.keys() or not (cited or "name" in document.fields):
        return False
    return bool(re.search(_PAGE_SECTION, body))
