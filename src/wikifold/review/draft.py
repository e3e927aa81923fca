"""What a review branch adds. It never changes a file, so reviews cannot conflict."""

from wikifold.config import Config
from wikifold.fold.entries import is_entry
from wikifold.review.decisions import write_decisions
from wikifold.wiki.events import Candidate, Event, Reason
from wikifold.wiki.layout import Files, slug_of
from wikifold.wiki.links import Linker
from wikifold.wiki.pages import new_page
from wikifold.wiki.sections import Outline
from wikifold.wiki.summary import SUMMARY, Citation, cited, has_section, with_rows, with_summary


def review_files(event: Event, files: Files, config: Config) -> dict[str, bytes]:
    drafts = {c.page: draft_page(c, event, files, config) for c in event.asked if c.reason is Reason.NEW_PAGE}
    return drafts | {event.decisions_path: write_decisions(event, files, config).encode()}


def draft_page(candidate: Candidate, event: Event, files: Files, config: Config) -> bytes:
    kind = config.kind(candidate.kind)
    fields = {
        "affiliation": candidate.affiliation,
        "handles": [candidate.handle] if candidate.handle else [],
        "tags": list(candidate.tags),
        "related": [f"[[{page.removesuffix('.md')}]]" for page in candidate.related if is_entry(kind.name)],
        # With these, a renamed draft is not read as a no.
        "drafted_as": candidate.page,
        "drafted_in": event.id,
    }
    slug = slug_of(candidate.page)
    values = {"slug": slug, "kind": kind.name, "date": event.date}
    page = new_page(kind, files, candidate.name, fields, values | {"affiliation": candidate.affiliation})
    citation = [Citation(candidate.source, event.date)]
    if is_entry(kind.name) and has_section(page, SUMMARY):
        page = with_summary(page, [cited(candidate.text, citation)], kind.log_sections)
    if candidate.details and has_section(page, "Details"):
        page = with_rows(page, "Details", [f"- {cited(text, citation)}" for text in candidate.details])
    # Only its source is a link until it is approved, so that a draft does not change as other pages appear.
    line = event.line(candidate)
    row = Linker(config.links).row(candidate.page, str(line))
    with_line = candidate.text and Outline(page).with_line(kind.log_sections, line, row)
    return (with_line or page).encode()
