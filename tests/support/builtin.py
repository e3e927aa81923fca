"""Run the builtin extractor on a note written in a test."""

from support.markdown import read
from wikifold.config import Config
from wikifold.extract.builtin import BuiltinExtractor
from wikifold.guard import Guard
from wikifold.names import slugify
from wikifold.verify import verify
from wikifold.wiki.catalog import Catalog, Page

# Enough ordinary talk that a note is no longer a short one.
CHATTER = "".join(f"- Build {number} ran overnight.\n" for number in range(20))


def page(kind, name, *aliases, **fields):
    return Page(f"{kind}/{slugify(name)}.md", kind, name, aliases, **fields)


def memo(body, source_type="manual_memo", header=""):
    return f"---\nsource_type: {source_type}\ntitle: Jottings\n{header}---\n{body}\n"


def meeting(body, people=("Mira Okafor", "Tom Brandt"), title="Weekly sync"):
    roster = "".join(f"  - {person}\n" for person in people)
    return f"---\nsource_type: meeting_note\ntitle: {title}\nparticipants:\n{roster}---\n{body}\n"


def claims(note, *pages, **settings):
    """The extractor's claims, which must all pass the checks unchanged."""
    note = Guard().mask_note(read(note) if isinstance(note, str) else note).note
    proposed = BuiltinExtractor(Config(**settings)).extract(note, Catalog(pages))
    checked = verify(proposed, note, Catalog(pages), Guard())
    assert [claim.text for claim in checked.claims] == [claim.text for claim in proposed.claims]
    return checked.claims


def lines(note, *pages, kind="people", **settings):
    """The best line of each subject of one kind."""
    best = {}
    for claim in claims(note, *pages, **settings):
        if claim.subject.kind == kind:
            best.setdefault(claim.subject.name, claim.text)
    return best
