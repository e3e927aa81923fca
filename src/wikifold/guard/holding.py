"""Which passages of a note wait for a person: judgement calls, and what would give one away."""

import re
from collections.abc import Callable, Iterator, Sequence

from wikifold.guard.judgement import JOB_CANDIDATE, UNDISCLOSED, judgement_call
from wikifold.guard.rules import says
from wikifold.language.words import COMMON_WORDS
from wikifold.names import is_job_title
from wikifold.notes.model import Note, Passage

Known = Callable[[str], bool]
"""Whether a name has a page."""

_FULL_NAME = re.compile(r"\b[A-ZÀ-Þ][a-zß-ÿ]+(?: [A-ZÀ-Þ][a-zß-ÿ]+)+")


def held_passages(note: Note, known: Known) -> list[str]:
    """For each passage, the reason that it is held, or ""."""
    passages = note.passages
    if whole := judgement_call(note.title):
        return [whole] * len(passages)
    own = [judgement_call(each.text) for each in passages]
    held = own.copy()
    for at, each in enumerate(passages):
        if own[at] == UNDISCLOSED and says("guard_context.points_back", each.text):
            for earlier in _pointed_at(passages, at):
                held[earlier] = held[earlier] or UNDISCLOSED
    for at, each in enumerate(passages):
        above = held[each.parent] if each.parent >= 0 else ""
        held[at] = held[at] or above or next(filter(None, map(judgement_call, each.topics)), "")
        if at and held[at - 1] and not held[at] and _continues(passages[at - 1], each):
            held[at] = held[at - 1]
    if names := _candidate_names(note, own, known):
        for at, each in enumerate(passages):
            if not names.isdisjoint(re.findall(r"\w+", " ".join((each.speaker, each.text, *each.topics)))):
                held[at] = held[at] or JOB_CANDIDATE
    return held


def _pointed_at(passages: Sequence[Passage], at: int) -> Iterator[int]:
    """What "that is not public" is about: the sentence before it, back to where its subject is named."""
    if at and passages[at].parent == at - 1 and not passages[at - 1].item:
        yield at - 1
    while at and passages[at - 1].role != "heading":
        at -= 1
        yield at
        if not (at and _continues(passages[at - 1], passages[at])):
            break


def _continues(before: Passage, passage: Passage) -> bool:
    if passage.role == "heading":
        return False
    if passage.block == before.block:
        return says("guard_context.continues", passage.text)
    return passage.parent == before.parent and says("guard_context.resumes", passage.text)


def _candidate_names(note: Note, own: Sequence[str], known: Known) -> set[str]:
    """The words of job candidates' names. Whatever else the note says of them gives them away too."""
    present = {who.name for who in note.participants}
    names = {who.name for who in note.participants if judgement_call(who.affiliation) == JOB_CANDIDATE}
    for each, reason in zip(note.passages, own, strict=True):
        if JOB_CANDIDATE in (reason, *map(judgement_call, each.topics[-1:])):
            names.update(set(_FULL_NAME.findall(each.text)) - present)
    strangers = (name for name in names if not (known(name) or is_job_title(name)))
    return {part for name in strangers for part in name.split() if part.lower() not in COMMON_WORDS}
