"""The decisions file of a review branch: one editable line for each change to an existing file."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from wikifold.config import THEMES, Config
from wikifold.text.encoding import decode
from wikifold.text.patterns import lazy
from wikifold.wiki.events import Candidate, Event, Reason, describe
from wikifold.wiki.layout import Files
from wikifold.wiki.lines import escape, one_line, unescape
from wikifold.wiki.sections import Outline

CHOOSE = "(choose a page)"
WRITE = "(write the line here, or leave it out)"

_ASKED = lazy(r"<!-- wikifold round (\d+) asked:([0-9a-f ]*)-->")
_ITS_LINE = lazy(r"\s+[-*+] +Its line:(.*)")
_PAGE = r"`?(?P<page>\S.*?\.md)`?"
_FORMS = {
    verb: re.compile(pattern, re.IGNORECASE)
    for verb, pattern in {
        "append": rf"Append to {_PAGE}:\s*(?P<text>.*)",
        "replace": rf"Replace this note's line on {_PAGE} with:\s*(?P<text>.*)",
        "remove": rf"Remove this note's line from {_PAGE}\.?",
        "summary": rf"Summary of {_PAGE}:\s*(?P<text>.+)",
        "section": rf"Add the section [\"“](?P<text>.+)[\"”] to {_PAGE}\.?",
        "is": rf"([\"“])?(?P<text>.+?)(?(1)[\"”]) is (?P<always>always )?{_PAGE}(?P<ever>,? always)?\.?",
    }.items()
}


class Decision(NamedTuple):
    verb: str
    page: str
    text: str = ""
    """The line, the section's name, or the name in question."""
    line: str = ""
    """The held line as shown under the decision, where a reviewer may have reworded it."""
    always: bool = False
    """Whether a first name means this page in every note."""


class Decisions(NamedTuple):
    decisions: list[Decision]
    unreadable: list[int]
    """The file's rows that look like decisions and cannot be read."""
    round: int | None = None
    asked: frozenset[str] | None = None
    """The candidates that the reviewer was shown, unless that record was deleted."""


def write_decisions(event: Event, files: Files, config: Config) -> str:
    drafts = [c.page for c in event.asked if c.reason is Reason.NEW_PAGE]
    questions = [row for c in event.asked for row in _question(c, files, config)]
    parts = [
        f"# Decisions: {event.title}",
        f"From {event.payload_ref}. Merging says yes to everything on this branch.",
        "New pages: " + ", ".join(drafts) + ". Edit, rename or delete any of them." if drafts else "",
        "Change a decision below to correct it, or delete it to say no."
        if questions
        else "No existing page changes.",
        "\n".join(questions),
        f"<!-- wikifold round {event.round} asked: {' '.join(c.id for c in event.asked)} -->",
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def read_decisions(text: str) -> Decisions:
    decisions: list[Decision] = []
    unreadable, last_read = [], False
    visible = re.sub(r"(?<!\\)<!--.*?-->", lambda found: "\n" * found[0].count("\n"), text, flags=re.DOTALL)
    for number, row in enumerate(visible.split("\n"), 1):
        if last_read and (shown := _ITS_LINE.match(row)):
            decisions[-1], last_read = decisions[-1]._replace(line=one_line(shown[1])), False
        if not row.startswith(("- ", "* ", "+ ")):
            continue
        written, last_read = one_line(row[2:]), False
        if WRITE in written or written.endswith(CHOOSE):
            continue
        verb, found = next(
            ((verb, found) for verb, form in _FORMS.items() if (found := form.fullmatch(written))), ("", None)
        )
        if found is None:
            unreadable.append(number)
        else:
            parts, last_read = found.groupdict(), True
            said = unescape(parts["text"]) if verb in ("is", "section") else parts.get("text", "")
            always = bool(parts.get("always") or parts.get("ever"))
            decisions.append(Decision(verb, parts["page"], said, always=always))
    if record := _ASKED.search(text):
        return Decisions(decisions, unreadable, int(record[1]), frozenset(record[2].split()))
    return Decisions(decisions, unreadable)


def _question(candidate: Candidate, files: Files, config: Config) -> Iterator[str]:
    page, kind = candidate.page, config.kind(candidate.kind)
    if candidate.reason is Reason.NEW_PAGE:
        if kind.name == THEMES:
            yield f'- "{escape(candidate.name)}" is {CHOOSE}'
            yield f"  - Leave this to keep the new {page}, or name the theme that the matter belongs to."
    elif candidate.reason is Reason.DUPLICATE:
        yield f'- "{escape(candidate.name)}" is {page if len(candidate.similar) == 1 else CHOOSE}'
        close = " and ".join(candidate.similar)
        yield f"  - Close to {close}. For a new page, name a new file in {kind.folder}/."
        yield f"  - Its line: {candidate.text}"
    elif candidate.reason is Reason.MISSING_SECTION:
        yield f'- Add the section "{kind.log_sections[0]}" to {page}'
        yield f"  - Its line: {candidate.text}"
    elif candidate.reason is Reason.JUDGEMENT:
        yield f"- Append to {page or CHOOSE}: {WRITE}"
        yield f"  - This {describe(candidate)}."
    elif candidate.reason is Reason.REPLACE:
        yield f"- Replace this note's line on {page} with: {candidate.text}"
    elif candidate.reason is Reason.SUMMARY:
        yield from (f"- Summary of {page}: {sentence}" for sentence in candidate.text.split("\n"))
    elif candidate.reason is Reason.REMOVE:
        yield f"- Remove this note's line from {page}"
        standing = Outline(decode(files.read(page) or b"", page).text).lines(kind.log_sections)
        yield from (f"  - Its line: {line.text}" for _, line in standing if line.hash == candidate.replaces)
    else:
        yield f"- Append to {page}: {candidate.text}"
        yield f"  - Why it was held: {candidate.reason}."
