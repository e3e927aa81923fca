"""What a review branch adds. It never changes a file, so reviews cannot conflict."""

from wikifold.config import Config
from wikifold.review.decisions import write_decisions
from wikifold.wiki.events import Candidate, Event, Reason
from wikifold.wiki.layout import Files
from wikifold.wiki.lines import unescape
from wikifold.wiki.pages import new_page
from wikifold.wiki.sections import Outline


def review_files(event: Event, files: Files, config: Config) -> dict[str, bytes]:
    drafts = {c.page: draft_page(c, event, files, config) for c in event.asked if c.reason is Reason.NEW_PAGE}
    return drafts | {event.decisions_path: write_decisions(event, config).encode()}


def draft_page(candidate: Candidate, event: Event, files: Files, config: Config) -> bytes:
    kind = config.kind(candidate.kind)
    fields = {
        "affiliation": candidate.affiliation,
        "handles": [candidate.handle] if candidate.handle else [],
        # With these, a renamed draft is not read as a no.
        "drafted_as": candidate.page,
        "drafted_in": event.id,
    }
    slug = candidate.page.rpartition("/")[2].removesuffix(".md")
    values = {"slug": slug, "kind": kind.name, "date": event.date, "summary": unescape(candidate.text)}
    page = new_page(kind, files, candidate.name, fields, values | {"affiliation": candidate.affiliation})
    return (Outline(page).with_line(kind.log_sections, event.line(candidate)) or page).encode()
