"""The decisions file of a review branch: one editable line for each change to an existing file."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from wikifold.config import THEMES, Config
from wikifold.guard import Guard
from wikifold.text.patterns import lazy
from wikifold.wiki.events import Candidate, Event, Reason, describe
from wikifold.wiki.layout import Files
from wikifold.wiki.lines import escape, one_line, unescape
from wikifold.wiki.sections import outline_of

CHOOSE = "(choose a page)"
WRITE = "(write the line here, or leave it out)"

_ASKED = lazy(r"<!-- wikifold round (\d+) asked:([0-9a-f ]*)-->")
_ITS_LINE = lazy(r"\s+[-*+] +Its line:(.*)")
_PAGE = r"`?(?P<page>\S.*?\.md)`?"
_WORDING = {
    "append": "Append to {page}: {text}",
    "replace": "Replace this note's line on {page} with: {text}",
    "remove": "Remove this note's line from {page}",
    "summary": "Summary of {page}: {text}",
    "section": 'Add the section "{text}" to {page}',
    "is": '"{text}" is {always}{page}',
}
_FORMS = {
    verb: lazy(pattern, re.IGNORECASE)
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
    questions = [row for asked in event.questions for row in _question(asked, files, config)]
    parts = [
        f"# Decisions: {event.title}",
        f"From {event.payload_ref}. Merging says yes to everything on this branch.",
        "New pages: " + ", ".join(drafts) + ". Edit, rename or delete any of them." if drafts else "",
        "Change a decision below to correct it, or delete it to say no."
        if questions
        else "No existing page changes.",
        "\n".join(questions),
        _asked_record(event, event.asked),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def write_answered(event: Event, decisions: Iterable[Decision], answered: Iterable[Candidate]) -> str:
    """The file as a reviewer would leave it. A candidate that is not `answered` will be asked again."""
    rows = "".join(f"{row}\n" for decision in decisions for row in _rows(decision))
    return f"# Decisions: {event.title}\n\n{rows}\n{_asked_record(event, answered)}\n"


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
        if decision := _read_decision(written):
            decisions.append(decision)
            last_read = True
        else:
            unreadable.append(number)
    if record := _ASKED.search(text):
        return Decisions(decisions, unreadable, int(record[1]), frozenset(record[2].split()))
    return Decisions(decisions, unreadable)


def _read_decision(written: str) -> Decision | None:
    for verb, form in _FORMS.items():
        if found := form.fullmatch(written):
            parts = found.groupdict()
            said = unescape(parts["text"]) if verb in ("is", "section") else parts.get("text", "")
            return Decision(verb, parts["page"], said, always=bool(parts.get("always") or parts.get("ever")))
    return None


def proposed_decisions(candidate: Candidate, files: Files, config: Config) -> list[Decision]:
    """What a yes to the candidate does. An empty page or line is for the reviewer to fill in."""
    page, text, sections = candidate.page, candidate.text, config.kind(candidate.kind).log_sections
    match candidate.reason:
        case Reason.NEW_PAGE:
            return [Decision("is", "", candidate.name)]
        case Reason.DUPLICATE:
            return [Decision("is", page if len(candidate.similar) == 1 else "", candidate.name, text)]
        case Reason.MISSING_SECTION:
            return [Decision("section", page, sections[0], text)]
        case Reason.REPLACE:
            return [Decision("replace", page, text)]
        case Reason.SUMMARY:
            return [Decision("summary", page, sentence) for sentence in text.split("\n")]
        case Reason.REMOVE:
            return [Decision("remove", page, line=replaced_text(candidate, files, config))]
    return [Decision("append", page, text)]


def shared_page(asked: Sequence[Candidate]) -> str:
    """Empty unless the whole question is about one page, so that no line gets there by oversight."""
    return asked[0].page if all(candidate.page == asked[0].page for candidate in asked) else ""


def replaced_text(candidate: Candidate, files: Files, config: Config) -> str:
    """The line that a correction would take off its page. An id stands for one that must not be repeated."""
    outline = outline_of(files.read(candidate.page) or b"", candidate.page)
    standing = outline.lines(config.kind(candidate.kind).log_sections)
    text = next((line.text for _, line in standing if line.hash == candidate.replaces), "")
    is_secret = candidate.marked or Guard(config.confidential_terms).find(unescape(text))
    return stand_in(candidate) if is_secret else text


def stand_in(candidate: Candidate) -> str:
    return f"confidential, so not repeated here ({candidate.id})"


def _question(asked: Sequence[Candidate], files: Files, config: Config) -> Iterator[str]:
    first = asked[0]
    if first.reason is Reason.JUDGEMENT:  # One row for them all, since the usual answer is to leave it.
        yield from _rows(Decision("append", shared_page(asked)))
        yield from (f"  - This {describe(call)}." for call in asked)
        if len(asked) > 1:
            yield "  - To write more than one line, copy the decision."
    elif first.reason is not Reason.NEW_PAGE or first.kind == THEMES:
        for candidate in asked:
            for decision in proposed_decisions(candidate, files, config):
                yield from _rows(decision, _remark(candidate, config))


def _remark(candidate: Candidate, config: Config) -> str:
    match candidate.reason:
        case Reason.NEW_PAGE:
            return (
                f"Leave this to keep the new {candidate.page}, or name the theme that the matter belongs to."
            )
        case Reason.DUPLICATE:
            close, folder = " and ".join(candidate.similar), config.kind(candidate.kind).folder
            return f"Close to {close}. For a new page, name a new file in {folder}/."
        case Reason.OVER_LIMIT | Reason.UNCERTAIN | Reason.ADD:
            return f"Why it was held: {candidate.reason}."
    return ""


def _rows(decision: Decision, remark: str = "") -> Iterator[str]:
    text = escape(decision.text) if decision.verb == "is" else decision.text or WRITE
    always = "always " if decision.always else ""
    yield "- " + _WORDING[decision.verb].format(page=decision.page or CHOOSE, text=text, always=always)
    if remark:
        yield f"  - {remark}"
    if decision.line:
        yield f"  - Its line: {decision.line}"


def _asked_record(event: Event, asked: Iterable[Candidate]) -> str:
    return f"<!-- wikifold round {event.round} asked: {' '.join(c.id for c in asked)} -->"
