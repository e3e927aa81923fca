"""After a merge, everything that named the old page names the new one."""

import posixpath
import re
from dataclasses import replace
from urllib.parse import quote, unquote

from wikifold.plan.edits import Edits
from wikifold.wiki import layout
from wikifold.wiki.answers import Answers
from wikifold.wiki.catalog import Page
from wikifold.wiki.events import Candidate, Reason, read_event
from wikifold.wiki.evidence import read_evidence
from wikifold.wiki.index import lists, with_row, without_row
from wikifold.wiki.lines import parse_line
from wikifold.wiki.summary import lead_sentence

_WIKILINK = re.compile(r"(?<=\[\[)([^\[\]|#\\\n]+)(?=[^\[\]\n]*\]\])")
_LINK_TARGET = re.compile(
    r"(\]\(<?|^ {0,3}\[[^\]\n]+\]: *<?)([^()<>#\n\"]+?\.md)(?=[#)>\s]|\Z)", re.MULTILINE
)


def repoint_indexes(edits: Edits, page: Page, into: Page) -> None:
    folders = (edits.kind(page.path).folder, layout.EXTERNAL_ENTITIES)
    old, new = (f"{layout.folder_of(each.path, folders)}/_index.md" for each in (page, into))
    if edits.read(old) is None:
        return
    listed = lists(edits.outline(old).text, page.slug)
    edits.rewrite(old, lambda text: without_row(text, page.slug))
    if listed and edits.read(new) is not None:
        lead = lead_sentence(edits.outline(into.path).text)
        edits.rewrite(new, lambda text: with_row(text, into.slug, into.name, lead))


def repoint_answers(edits: Edits, old: str, new: str) -> None:
    records = Answers.read(edits.read(layout.ANSWERS)).records
    if any(record.page == old for record in records):
        moved = (record._replace(page=new) if record.page == old else record for record in records)
        edits.write(layout.ANSWERS, Answers(moved).to_bytes())


def repoint_evidence(edits: Edits, path: str, old: str, new: str) -> None:
    """Evidence says which pages have had their line from a note, so a deleted line stays deleted."""
    evidence = read_evidence(path, edits.read(path) or b"")
    lines = tuple(dict.fromkeys(replace(e, page=new) if e.page == old else e for e in evidence.lines))
    if lines != evidence.lines:
        edits.write(path, replace(evidence, lines=lines).to_bytes())


def repoint_event(edits: Edits, path: str, old: str, new: str) -> None:
    def moved(pages: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(new if page == old else page for page in pages))

    def repointed(held: Candidate) -> Candidate:
        return replace(
            held, page=moved((held.page,))[0], similar=moved(held.similar), related=moved(held.related)
        )

    if event := read_event(path, edits.read(path) or b""):
        # A summary of half the lines would replace the joined page's own.
        kept = (c for c in event.candidates if (c.reason, c.page) != (Reason.SUMMARY, old))
        if (candidates := tuple(map(repointed, kept))) != event.candidates:
            edits.store(replace(event, candidates=candidates))


def with_links_moved(text: str, path: str, old: str, new: str, *, bare: bool) -> str:
    """The text of the file at `path`. `bare` says that no other page has the old one's file name."""
    folder, slug = posixpath.dirname(path), posixpath.basename(old)[:-3]

    def means_old(target: str) -> bool:
        return old in (posixpath.normpath(posixpath.join(folder, target)), target.lstrip("/"))

    def wikilink(found: re.Match[str]) -> str:
        target = found[1].strip().removesuffix(".md")
        same = means_old(f"{target}.md") or (bare and target.casefold() == slug.casefold())
        row = text[text.rfind("\n", 0, found.start()) + 1 :].partition("\n")[0] if same else ""
        # A cited line keeps its words, since its evidence knows it by them.
        label = f"|{found[1]}" if parse_line(row) and text.startswith("]]", found.end()) else ""
        return new.removesuffix(".md") + label if same else found[0]

    def link(found: re.Match[str]) -> str:
        if not means_old(unquote(found[2])):
            return found[0]
        return found[1] + quote(f"/{new}" if found[2][0] == "/" else posixpath.relpath(new, folder or "."))

    return _LINK_TARGET.sub(link, _WIKILINK.sub(wikilink, text))
