"""Claims about people: what they said, did or took on. A mention or a thank-you is none."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from wikifold.config import PEOPLE
from wikifold.extract.builtin import cues
from wikifold.extract.builtin.grammar import PREPOSITIONS, is_verb, predicate, word_before
from wikifold.extract.builtin.person_spans import PersonSpans, Span
from wikifold.extract.builtin.statements import Statement, is_brief
from wikifold.extract.builtin.words import lazy, terms, word_set
from wikifold.extract.model import Claim, Subject
from wikifold.names import is_generic_name
from wikifold.notes.model import Note

_MIN_SPOKEN_WORTH = 0.47
_MIN_ACTED_WORTH = 0.32
_MIN_TASK_WORTH = 0.29
_MAX_CENTRAL = 3
_OPENING_CHARS = 20
_SUBORDINATORS = word_set("when if unless until whatever what which whether because once where as since like")
_AGENT_BEFORE = lazy(
    r"(?:\b(?:assigned to|according to|owner:|assignee:|(?:led|run|presented|proposed|written|owned) by)"
    r"|[\"”,] (?:said|says)|担当[:：]) ?@?$",
    re.IGNORECASE,
)
_JAPANESE_WITH = ("と", "さんと", "さんに", "さんを", "さんから", "氏と", "氏を")
_SET_APART = ("(", "（", "-", "–", "—", ":", "→", ".")
_OWNER_AFTER = lazy(r"[)）]?[.。]?$|[:：)）]| [-–—] |, ")
_LIST_JOINT = lazy(r",? and |, | & ")


def people_claims(
    note: Note, statements: list[Statement], people: PersonSpans, roster_limit: int
) -> list[Claim]:
    brief, is_meeting = is_brief(note), note.source_type == "meeting_note"
    # In a small meeting, a modest remark tells more than a line that only says who attended.
    least_spoken = _MIN_ACTED_WORTH if 0 < len(note.participants) <= roster_limit else _MIN_SPOKEN_WORTH
    claims, mentions = [], Counter[str]()
    for statement in statements:
        if is_meeting and not brief and statement.worth < _MIN_TASK_WORTH:
            continue
        spans = people.spans(statement.text)
        mentions.update([statement.speaker, *(span.name for span in spans)])
        least = _MIN_TASK_WORTH if statement.action else least_spoken
        if people.is_person(statement.speaker) and (brief or statement.worth >= least):
            claims.append(statement.claim(Subject(PEOPLE, statement.speaker)))
        if not is_meeting or _says_more_than_names(statement, spans, 2 if brief else 3):
            claims += _acted(statement, spans, brief=brief, is_memo=note.source_type == "manual_memo")
    return claims if is_meeting else [*_central(note, claims, mentions), *_authored(note, statements)]


def _says_more_than_names(statement: Statement, spans: list[Span], least: int) -> bool:
    named = {term for span in spans for term in terms(statement.text[span.start : span.end])}
    return len(statement.wording.terms - named) + bool(statement.topic) >= least and not cues.PRESENCE.within(
        statement.wording
    )


def _acted(statement: Statement, spans: list[Span], *, brief: bool, is_memo: bool) -> Iterator[Claim]:
    text, head = statement.text, 0
    for at, span in enumerate(spans):
        # Each name of a list plays the part that the first one does.
        if not at or not _LIST_JOINT.fullmatch(text, spans[at - 1].end, span.start):
            head = span.start
        weight = _involvement(statement, head, span) or 0.5 * (is_memo and _is_counterpart(text, head, span))
        if not weight or span.name == statement.speaker or is_generic_name(span.name):
            continue
        is_task = statement.action or predicate(text, head, span.end) in ("to", "will")
        if brief or weight * statement.worth >= (_MIN_TASK_WORTH if is_task else _MIN_ACTED_WORTH):
            yield replace(statement.claim(Subject(PEOPLE, span.name), weight), action=is_task)


def _involvement(statement: Statement, head: int, span: Span) -> float:
    """How squarely the statement is about the person named at this span; 0 for a mere mention."""
    text = statement.text
    before = text[max(0, head - 30) : head]
    if _AGENT_BEFORE.search(before):
        return 1.0
    if word_before(text, head) in _SUBORDINATORS | PREPOSITIONS:
        return 0.0
    if verb := predicate(text, head, span.end):
        is_hearsay = statement.speaker and not statement.action and verb not in ("to", "will")
        return (0.7 if head < _OPENING_CHARS else 0.5) if is_hearsay else 1.0
    if statement.action and (not before or before.rstrip().endswith(_SET_APART)):
        return float(bool(_OWNER_AFTER.match(text, span.end)) or (not before and not statement.speaker))
    return 0.6 * (not head and text.startswith(("'s ", "’s "), span.end) and not statement.speaker)


def _is_counterpart(text: str, head: int, span: Span) -> bool:
    """In a memo, the person whom its writer dealt with: met, hired, wrote to."""
    before = word_before(text, head)
    is_object = is_verb(before) and not before.startswith(("thank", "mention", "cit", "quot"))
    return is_object or before in ("with", "to", "from") or text.startswith(_JAPANESE_WITH, span.end)


def _central(note: Note, claims: list[Claim], mentions: Counter[str]) -> Iterator[Claim]:
    """Outside meetings, keep the people whom the text returns to, and rank them by how often."""
    names = {claim.subject.name for claim in claims}
    counts = {name: mentions[name] + 3 * (name.split()[-1] in note.title) for name in names}
    most = max(counts.values(), default=1)
    is_crowded = len(names) > _MAX_CENTRAL or (note.external and (most > 1 or not is_brief(note)))
    for claim in claims:
        if (count := counts[claim.subject.name]) > 1 or not is_crowded or claim.action:
            yield replace(claim, score=round(0.7 * count / most + 0.2 * claim.score, 3))


def _authored(note: Note, statements: list[Statement]) -> Iterator[Claim]:
    """An author's line is the point of the piece, which its title and its opening give away."""
    title = set(terms(note.title))
    authors = [author for author in note.authors[:_MAX_CENTRAL] if not is_generic_name(author)]
    for at, statement in enumerate(statements if authors else ()):
        if statement.type != "attribution":
            merit = 0.6 * statement.worth + 0.25 * bool(title & statement.wording.terms) + 0.15 * (at < 3)
            for author in authors:
                claim = statement.claim(Subject(PEOPLE, author), text=statement.line(author, "wrote"))
                yield replace(claim, score=round(0.9 + 0.1 * merit, 4))
