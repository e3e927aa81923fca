"""What part a passage plays: something said, a task, or the note's furniture."""

import re
from collections.abc import Sequence

from wikifold.language.people import is_given_name
from wikifold.language.vocabulary import any_pattern, phrase_set, phrases
from wikifold.names import settle_name
from wikifold.names.roles import is_organisation
from wikifold.notes.dates import written_date
from wikifold.notes.labels import classify, split_label
from wikifold.notes.lines import Line
from wikifold.notes.marks import is_bookkeeping
from wikifold.notes.model import Participant, names_of
from wikifold.notes.roster.shapes import is_everyday, is_known_name, is_name, is_prose
from wikifold.text.patterns import lazy
from wikifold.text.plain import plain

_ACTION = lazy(r"[\[(]?(?:(?:TODO|ACTION(?: ITEM)?)\b|AI\b(?=\s*[:：\](-]|\s+@|(?: [\w/]+){1,2}:))")
_TASK_MARK = lazy(rf"(?i)[\[(]?{any_pattern('tools.task_marks')}\s*[:：\]]")
_ASSIGNMENT = lazy(rf"(@?[\w.'’-]+(?: [A-Z][\w.'’-]*)?){any_pattern('tools.assignments')}")
_LINK = lazy(r"\[(?:[^\[\]]|\[[^\[\]]*\])*+\]\([^()]*\)|<?https?://\S+")
_PLACEHOLDER = lazy(
    r"<[^<>]*>|\{\{[^{}]*\}\}|\{[^{}]*\}|\[[^\[\]]*\]"
    rf"|(?i:x{{3,}}|{any_pattern('roster.nobody')}|{any_pattern('tools.placeholders')})\.?"
)
# Link definitions and the comments that pose as one, directives, a channel's name,
# a message's time and the reactions under it.
_FURNITURE = lazy(
    r"(?i)\[[^\[\]]+\]: *(?:https?:|(?:#|<>) [(\"])|\[?toc\]?$|:::|\{[%:]|#[a-z]+-[\w-]+$|\d\d?:\d\d ?[ap]m$"
    r"|(?::[\w+-]+: ?\d* ?)+$"
    rf"|{any_pattern('tools.furniture')}|{any_pattern('mail.forward_mark')}"
)
_TIME_WORD = lazy(rf"[A-Za-z]{{1,3}}|[A-Z]{{4}}|{any_pattern('tools.time_words')}")
_LETTER = lazy(r"[^\W\d_]")
_DIGIT = lazy(r"\d")
_DISCUSSED_WORDS = 14


def is_action(words: str, roster: Sequence[Participant]) -> bool:
    if _ACTION.match(words) or _TASK_MARK.match(words):
        return True
    found = _ASSIGNMENT.match(words)
    if not found or (found[1].islower() and not roster):
        return False
    known = settle_name(found[1], names_of(roster)) is not None
    return known or found[1][0] == "@" or (found[1].istitle() and is_given_name(found[1].split()[0]))


def is_owner(words: str, nested: bool) -> bool:
    """Whether a heading among tasks is a person's name. Unless it is `nested`, it may start a new topic."""
    if not is_name(words) or is_organisation(words) or any(map(str.islower, words.split()[-1:])):
        return False
    return is_known_name(words) or (nested and " " in words and not is_everyday(words.split()))


def lists_business(heading: str) -> bool:
    """Under it, a ticked box says that the meeting got to an item, and not that a task is done."""
    return heading.lower().endswith(phrases("labels.business"))


def lists_tasks(columns: Sequence[str]) -> bool:
    """Whether a table says no more than who does what by when."""
    names = {column.lower() for column in columns}
    return len(names) == 3 and all(
        names & phrase_set(f"topics.{part}_columns") for part in ("owner", "task", "due")
    )


def is_placeholder(words: str) -> bool:
    return bool(_PLACEHOLDER.fullmatch(words))


def is_furniture(line: Line) -> bool:
    """What a note-taking tool adds to every note."""
    return bool(_FURNITURE.match(line.words)) or is_bookkeeping(line)


def is_meta(line: Line) -> bool:
    """A date, a place, a bare link or a template's placeholder."""
    if len(line.words) > 500:
        return False
    label, rest = split_label(line)
    if is_furniture(line) or _PLACEHOLDER.fullmatch(rest) or not _LETTER.search(line.words):
        return True
    if (
        classify(label) in ("meta", "officer")
        and rest
        and len(rest.split()) <= 12
        and not is_prose(rest.partition("http")[0])
    ):
        return True
    if "](" in line.source or "http" in line.source:
        unlinked = plain(_LINK.sub("", line.source))
        if re.fullmatch(r"(?:[^:：]{1,30}[:：])?\W*", unlinked) or classify(unlinked) == "meta":
            return True
    written = written_date(line.words) if len(line.words) < 200 and _may_be_date(line.words) else None
    return bool(written and _is_time(line.words[: written.start] + line.words[written.end :]))


def listed_agenda(lines: Sequence[Line]) -> set[int]:
    """Where the lines start that only list what a later section discusses."""
    listed: list[Line] = []
    agenda = None
    discussed = False
    for line in lines:
        label, rest = split_label(line) if line.kind == "heading" or line.words.endswith(":") else ("", "")
        if not rest and classify(label) == "agenda" and not listed:
            agenda = line
        elif agenda and (line.kind == "heading" or (label and not line.depth)):
            agenda = None
            discussed = discussed or classify(label) == "notes"
        elif agenda:
            listed.append(line)
        elif listed and not discussed:
            titles = [item.words for item in listed[:30] if len(item.words) > 3]
            discussed = line.words in titles or (
                line.kind == "heading"
                and (classify(label) == "notes" or any(title in line.words for title in titles))
            )
    return {line.start for line in listed if discussed and len(line.words.split()) <= _DISCUSSED_WORDS}


def _may_be_date(words: str) -> bool:
    """Looking for a date is slow, and a line with many words is more than one."""
    return bool(_DIGIT.search(words)) and words.partition(" · ")[0].count(" ") <= 12


def _is_time(text: str) -> bool:
    """Whether what stands beside a date is only its weekday, time and zone."""
    words = re.findall(r"[^\W\d_]+", text.partition(" · ")[0])
    return len(words) <= 5 and all(map(_TIME_WORD.fullmatch, words)) and not is_prose(text)
