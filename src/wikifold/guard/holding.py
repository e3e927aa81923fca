"""Which passages of a note wait for a person: judgement calls, and what would give one away."""

import re
from collections.abc import Callable, Sequence

from wikifold.guard.cues import Cues
from wikifold.guard.judgement import JOB_CANDIDATE, NEWS, PATIENT, UNDISCLOSED, judgement_call, likely_call
from wikifold.guard.view import view_of
from wikifold.language.words import COMMON_WORDS
from wikifold.names import is_job_title
from wikifold.notes.model import STATEMENT_ROLES, Note, Passage

Known = Callable[[str], bool]
"""Whether a name has a page."""

_FULL_NAME = re.compile(r"\b[A-ZÀ-Þ][a-zß-ÿ]+(?: [A-ZÀ-Þ][a-zß-ÿ]+)+")
_SOMEONE = Cues("guard_context.someone")
_CONTINUES = Cues("guard_context.someone", "guard_context.continues", "guard_context.resumes")
_RESUMES = Cues("guard_context.resumes")
_POINTS_BACK = Cues("guard_context.points_back")
_BARE_REMARK = Cues("guard_context.bare_remark")


def held_passages(note: Note, known: Known) -> list[str]:
    """For each passage, the reason that it is held, or ""."""
    passages = note.passages
    # What the press has printed about a company is no secret of ours.
    public = NEWS if note.source_type == "article" and note.url else ()

    def unless_public(reason: str) -> str:
        return "" if reason in public else reason

    if whole := unless_public(judgement_call(note.title)):
        return [whole] * len(passages)
    sure = [unless_public(judgement_call(each.text)) for each in passages]
    # A likely call is too little to hold a heading's section, and a table's row is no sentence.
    likely = (likely_call(p.text) if p.role in STATEMENT_ROLES and not p.cells else "" for p in passages)
    own = [reason or unless_public(other) for reason, other in zip(sure, likely, strict=True)]
    held = own.copy()
    for at in (at for at, reason in enumerate(own) if reason == UNDISCLOSED):
        for earlier in _pointed_at(passages, at, own):
            held[earlier] = held[earlier] or UNDISCLOSED
    by_block: dict[int, str] = {}
    for at, each in enumerate(passages):
        if each.parent >= 0 and not held[at]:
            above = passages[each.parent].block
            held[at] = held[each.parent] if above == each.block else by_block.get(above, "")
        follows = at and (held if each.block == passages[at - 1].block else own)[at - 1]
        if follows and not held[at] and (_continues(passages[at - 1], each) or _is_bridged(passages, at)):
            held[at] = follows
        by_block[each.block] = held[at] or by_block.get(each.block, "")
    if names := _unnameable(note, sure, known):
        for at, each in enumerate(passages):
            words = re.findall(r"\w+", " ".join((each.speaker, each.text, *each.topics)))
            held[at] = held[at] or next(filter(None, map(names.get, words)), "")
    return held


def _pointed_at(passages: Sequence[Passage], at: int, own: Sequence[str]) -> range:
    """What "that is not public" is about: what precedes it, back to where the subject is named."""
    remark = passages[at]
    words = view_of(remark.text).cased
    points = _POINTS_BACK.are_in(words)
    if not at or not (points or _BARE_REMARK.are_in(words)):
        return range(0)
    before = passages[at - 1]
    if before.role == "heading" or before.id == remark.parent:
        return range(at - 1, at) if remark.parent else range(0)
    # A paragraph of its own that points at nothing is about the delicate matter above it, if there is one.
    nearby = (own[each.id] for each in passages[max(0, at - 8) : at] if each.parent == remark.parent)
    if not (points or remark.item or before.block == remark.block) and any(nearby):
        return range(0)
    start = at - 1
    while start and passages[start - 1].block == before.block:
        if before.block == remark.block and not _continues(passages[start - 1], passages[start]):
            break
        start -= 1
    return range(start, at)


def _continues(before: Passage, passage: Passage) -> bool:
    if passage.role == "heading" or passage.parent != before.parent:
        return False
    words = view_of(passage.text).cased
    if passage.block == before.block:
        return _CONTINUES.are_in(words)
    is_answer = before.text.endswith(("?", "？")) and passage.speaker != before.speaker
    return is_answer or _RESUMES.are_in(words)


def _is_bridged(passages: Sequence[Passage], at: int) -> bool:
    """Whether the sentence after this one is still about `him`, with nobody else named in between."""
    three = passages[at - 1 : at + 2]
    if len(three) < 3 or three[0].block != three[2].block or re.search(r" [A-Z][a-z]", three[1].text):
        return False
    return _SOMEONE.are_in(view_of(three[2].text).cased)


def _unnameable(note: Note, own: Sequence[str], known: Known) -> dict[str, str]:
    """The words of candidates' and patients' names. Whatever else the note says of them gives them away."""
    present = {who.name for who in note.participants}
    reasons = {who.name: judgement_call(who.affiliation) for who in note.participants}
    for each, reason in zip(note.passages, own, strict=True):
        reason = reason or (own[each.parent] if each.parent >= 0 else "")
        if reason in (JOB_CANDIDATE, PATIENT):
            reasons |= dict.fromkeys(set(_FULL_NAME.findall(each.text)) - present, reason)
    return {
        part: reason
        for name, reason in reasons.items()
        if reason in (JOB_CANDIDATE, PATIENT) and not (known(name) or is_job_title(name))
        for part in name.split()
        if part.lower() not in COMMON_WORDS
    }
