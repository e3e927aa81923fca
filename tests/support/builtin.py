"""Run the builtin extractor on a note written in a test."""

from support.markdown import read
from wikifold.config import Config
from wikifold.extract.builtin import BuiltinExtractor
from wikifold.guard import Guard
from wikifold.names import slugify
from wikifold.verify.admit import admit
from wikifold.wiki.catalog import Catalog, Page

# Enough ordinary talk that a note is no longer a short one.
CHATTER = "".join(f"- Thanks, everyone, for all the good work on part {number}.\n" for number in range(60))


def page(kind, name, *aliases, **fields):
    return Page(f"{kind}/{slugify(name)}.md", kind, name, aliases, **fields)


def memo(body, source_type="manual_memo", header=""):
    return f"---\nsource_type: {source_type}\ntitle: Notes\n{header}---\n{body}\n"


def meeting(body, people=("Mira Okafor", "Tom Brandt"), title="Weekly sync"):
    roster = "".join(f"  - {person}\n" for person in people)
    return f"---\nsource_type: meeting_note\ntitle: {title}\nparticipants:\n{roster}---\n{body}\n"


def claims(note, *pages, **settings):
    """The extractor's claims apart from attendance. None of them may fail the checks."""
    note = Guard().mask_note(read(note) if isinstance(note, str) else note).note
    proposed = BuiltinExtractor(Config(**settings)).extract(note, Catalog(pages))
    checked = admit(proposed, note, Catalog(pages), Config(**settings))
    assert checked.dropped == ()
    return [claim for claim in checked.claims if claim.text and claim.type != "attendance"]


def lines(note, *pages, kind="people", **settings):
    """What each subject of one kind is told, apart from what only reaches a home."""
    told = {}
    for claim in claims(note, *pages, **settings):
        if claim.subject.kind == kind and claim.subject.tie not in ("home", "mention"):
            told.setdefault(claim.subject.name, {})[claim.text] = None
    return {name: " | ".join(texts) for name, texts in told.items()}


def texts(note, *pages, **settings):
    """Every different line, wherever it goes."""
    return list(dict.fromkeys(claim.text for claim in claims(note, *pages, **settings)))
