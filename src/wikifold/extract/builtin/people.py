"""Claims about people: what they said, did or took on. A mention or a thank-you is none."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from wikifold.claims import Claim, Subject
from wikifold.config import PEOPLE
from wikifold.extract.builtin import cues
from wikifold.extract.builtin.grammar import PREPOSITIONS, is_verb, predicate, word_before
from wikifold.extract.builtin.person_spans import PersonSpans, Span
from wikifold.extract.builtin.statements import Statement, is_brief
from wikifold.extract.builtin.tidy import as_sentence
from wikifold.extract.builtin.topics import Topics
from wikifold.extract.builtin.worth import is_deed
from wikifold.guard import WITHHELD
from wikifold.language.words import terms
from wikifold.names import is_generic_name
from wikifold.names.words import word_set
from wikifold.notes.model import Note
from wikifold.text.patterns import lazy

_MIN_REMARK_WORTH = 0.53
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
_DEALT_WITH = lazy(
    r"(?i)\b(?:(?:met|meeting|spoke|talked|call|lunch|coffee|synced|^follow up) (?:with|to|w/)"
    r"|met|hired|promoted|appointed|elected|nominated|onboarded|called|emailed|visited) $"
)
_JAPANESE_WITH = ("と", "さんと", "さんに", "さんを", "さんから", "氏と", "氏を", "を", "様と", "様に")
_SET_APART = ("(", "（", "-", "–", "—", ":", "→", ".")
_OWNER_AFTER = lazy(r"[)）]?[.。]?$|[:：)）]| [-–—] |, ")
_LABEL_END = lazy(r"(?:さん|様|[社部課]長)?[:：]")
_LIST_JOINT = lazy(r",? and |, | & ")


def people_claims(
    note: Note, statements: list[Statement], people: PersonSpans, roster_limit: int
) -> list[Claim]:
    brief, is_meeting = is_brief(note), note.source_type == "meeting_note"
    is_small, topics = 0 < len(note.participants) <= roster_limit, Topics(note)
    claims, mentions = [], Counter[str]()
    for statement in statements:
        if is_meeting and not brief and statement.worth < _MIN_TASK_WORTH:
            continue
        spans = people.spans(statement.text)
        mentions.update([statement.speaker, *(span.name for span in spans)])
        is_enough = brief or statement.worth >= _least_spoken(statement, is_small=is_small)
        if is_enough and people.is_person(statement.speaker):
            claims.append(statement.claim(Subject(PEOPLE, statement.speaker)))
        elif is_enough and not statement.speaker and not spans:
            claims += _presented(statement, topics)
        if not is_meeting or _says_more_than_names(statement, spans, 2 if brief else 3):
            claims += _acted(statement, spans, brief=brief, is_memo=note.source_type == "manual_memo")
    return claims if is_meeting else [*_central(note, claims, mentions), *_authored(note, statements)]


def _least_spoken(statement: Statement, *, is_small: bool) -> float:
    """In a small meeting a modest remark beats a line that says who attended. In a large one, none does."""
    if statement.action:
        return _MIN_TASK_WORTH
    if is_small:
        return _MIN_ACTED_WORTH
    return _MIN_SPOKEN_WORTH if is_deed(statement.wording) else _MIN_REMARK_WORTH


def _presented(statement: Statement, topics: Topics) -> Iterator[Claim]:
    """What is noted under someone's agenda item. The line names the item, since another may have said it."""
    name, item = topics.presenter(statement.passages[0])
    if name and WITHHELD not in item and not cues.SPEAKER.within(statement.wording):
        lead = f"{item}について: " if statement.wording.unspaced else f"On {item}: "
        yield statement.claim(Subject(PEOPLE, name), 0.5, lead + as_sentence(statement.text))


def _says_more_than_names(statement: Statement, spans: list[Span], least: int) -> bool:
    named = {term for span in spans for term in terms(statement.text[span.start : span.end])}
    return len(statement.wording.terms - named) + bool(statement.topic) >= least and not cues.PRESENCE.within(
        statement.wording
    )


def _acted(statement: Statement, spans: list[Span], *, brief: bool, is_memo: bool) -> Iterator[Claim]:
    # On another's page, a speaker's `I` would be read as that person.
    if statement.speaker and cues.SPEAKER.within(statement.wording):
        return
    text, head = statement.text, 0
    for at, span in enumerate(spans):
        # Each name of a list plays the part that the first one does.
        if not at or not _LIST_JOINT.fullmatch(text, spans[at - 1].end, span.start):
            head = span.start
        weight = _involvement(statement, head, span) or _counterpart(text, head, span, is_memo=is_memo)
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
    if _is_owner(statement, head, span):
        return 1.0
    if verb := predicate(text, head, span.end):
        is_hearsay = statement.speaker and not statement.action and verb not in ("to", "will")
        return (0.7 if head < _OPENING_CHARS else 0.5) if is_hearsay else 1.0
    if statement.action and (not before or before.rstrip().endswith(_SET_APART)):
        return float(bool(_OWNER_AFTER.match(text, span.end)) or (not before and not statement.speaker))
    return 0.6 * (not head and text.startswith(("'s ", "’s "), span.end) and not statement.speaker)


def _is_owner(statement: Statement, head: int, span: Span) -> bool:
    """The name labels the sentence, as in `Mira: done`, or tags a task at its end: `Send it out @Mira`."""
    text = statement.text
    if not head:
        return not statement.speaker and bool(_LABEL_END.match(text, span.end))
    is_tag = "@" in text[head - 1 : head + 1] and not text[span.end :].strip(".")
    return statement.action and is_tag and bool(text[:head].rstrip("@ ").count(" "))


def _counterpart(text: str, head: int, span: Span, *, is_memo: bool) -> float:
    """The weight of someone who was met or hired. In a memo, of anyone whom its writer dealt with."""
    before = word_before(text, head)
    if _DEALT_WITH.search(text[max(0, head - 30) : head]):
        return 0.5 if before == "with" else 0.8  # That they were met says less than anything they said.
    is_object = is_verb(before) and not before.startswith(("thank", "mention", "cit", "quot"))
    is_party = before in ("with", "to", "from") or text.startswith(_JAPANESE_WITH, span.end)
    return 0.5 * (is_memo and (is_object or is_party))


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
