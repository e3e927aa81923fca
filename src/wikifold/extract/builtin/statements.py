"""The sentences of a note that can stand alone, before anyone asks whom they are about."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from wikifold.extract.builtin import cues
from wikifold.extract.builtin.grammar import VERBS, has_clause, predicate
from wikifold.extract.builtin.tidy import as_sentence, is_cut_off, shorten, split_action, tidy, without_links
from wikifold.extract.builtin.topics import ISSUE_TITLE, Topics, is_unreported
from wikifold.extract.builtin.words import Wording, is_unspaced, terms
from wikifold.extract.builtin.worth import claim_type, is_question, leans_back, worth
from wikifold.extract.model import Claim, ClaimType, Subject
from wikifold.guard import WITHHELD
from wikifold.notes.model import Note, Passage

MAX_LINE_CHARS = 280
_MAX_PASSAGE_CHARS = 2000
_BRIEF_NOTE_PASSAGES = 15
_COMPLETE_TERMS = 9
_LEADING_NAME = re.compile(r"@?[\w.'-]+(?: [A-Z][\w'-]*){0,2}")
_DEED = re.compile(r"(?i)(?:to|will) (\w+)")


@dataclass(frozen=True)
class Statement:
    passages: tuple[Passage, ...]
    wording: Wording
    """The cleaned words of all its passages."""
    topic: str
    action: bool
    worth: float
    leans: bool = False
    """It opens with a word such as `it`, which only its topic or the note's title explains."""

    @property
    def text(self) -> str:
        return self.wording.text

    @property
    def speaker(self) -> str:
        return self.passages[0].speaker

    @property
    def type(self) -> ClaimType:
        return "attribution" if self.speaker else claim_type(self.wording)

    def line(self, voice: str = "", verb: str = "said") -> str:
        """The sentence with its topic and its speaker. First-person words go in quotation marks."""
        body, voice = as_sentence(self.text), voice or self.speaker
        topic = "" if set(terms(self.topic)) <= self.wording.terms else self.topic
        if self.wording.unspaced:
            body = f"{voice}「{body.removesuffix('。')}」" if voice else body
            return (f"{topic}について: " if topic else "") + body
        if topic and (topic.endswith("?") or ": " in topic or len(topic.split()) > 6) and '"' not in topic:
            topic = f"“{topic}”"
        is_personal = cues.FIRST_PERSON.within(self.wording) or cues.SECOND_PERSON.within(self.wording)
        deed = _DEED.match(body)
        if voice and deed and deed[1] in VERBS and (self.action or body[0] == "W") and not is_personal:
            body, voice = f"{voice} {body[0].lower()}{body[1:]}", ""
        if not voice:
            return (f"On {topic}: " if topic else "Action: " if self.action else "") + body
        return (
            (f"On {topic}, " if topic else "") + f"{voice} {verb}: " + (f"“{body}”" if is_personal else body)
        )

    def claim(self, subject: Subject, weight: float = 1.0, text: str = "") -> Claim:
        """A claim on a subject; `weight` says how squarely the statement is about it."""
        return Claim(
            text or self.line(),
            tuple(passage.id for passage in self.passages),
            subject,
            self.type,
            round(self.worth * weight, 3),
            speculation=cues.HEDGE.within(self.wording) and not cues.DECISION.within(self.wording),
            action=self.action,
        )


def is_brief(note: Note) -> bool:
    """In a short note every sentence was written on purpose, so less is asked of each."""
    return sum(passage.role in ("text", "action") for passage in note.passages) <= _BRIEF_NOTE_PASSAGES


def find_sentences(note: Note) -> Iterator[Statement]:
    """Each passage that asserts something, cleaned, whether or not it leans on the one before."""
    topics = Topics(note)
    for passage in filter(_is_reported, note.passages):
        labelled, text = split_action(passage.text)
        topic = topics.of(passage)
        text = tidy(text)
        text = shorten(text, _room(text, topic, passage.speaker))
        wording, action = Wording(text), labelled or passage.role == "action"
        if "://" in text:
            wording = Wording(without_links(text))
            wording.text = text
        if _asserts(wording, passage, action):
            yield Statement((passage,), wording, topic, action, worth(wording, topic, action=action))


def find_statements(note: Note) -> list[Statement]:
    """The note's sentences, each joined with the next where that completes the point."""
    if note.verbatim:
        return [Statement((p,), Wording(p.text), "", False, 1.0) for p in note.passages if _is_readable(p)]
    sentences = list(find_sentences(note))
    statements = []
    for sentence, following in zip(sentences, [*sentences[1:], None], strict=False):
        if not leans_back(sentence.wording):
            statements.append(_completed(sentence, following) if following else sentence)
        elif len(sentences) <= _BRIEF_NOTE_PASSAGES:
            statements.append(replace(sentence, worth=sentence.worth * 0.5, leans=True))
    return statements


def _completed(first: Statement, second: Statement) -> Statement:
    one, two = first.passages[0], second.passages[0]
    if (one.id + 1, one.block, one.speaker, one.file) != (two.id, two.block, two.speaker, two.file):
        return first
    is_short = bool(one.speaker) and len(first.wording.terms) < _COMPLETE_TERMS
    text = as_sentence(first.text) + ("" if first.wording.unspaced else " ") + as_sentence(second.text)
    if not (is_short or leans_back(second.wording)) or len(text) > _room(text, first.topic, one.speaker):
        return first
    wording = Wording(text)
    joined = Statement(
        (one, two),
        wording,
        first.topic,
        first.action,
        worth(wording, first.topic, action=first.action) - 0.04,
    )
    return joined if joined.worth > first.worth else first


def _room(text: str, topic: str, speaker: str) -> int:
    """Characters left for the sentence once its topic and speaker are named."""
    limit = MAX_LINE_CHARS // 2 + 30 if is_unspaced(text) else MAX_LINE_CHARS
    return limit - (len(topic) + 7 if topic else 0) - (len(speaker) + 9 if speaker else 0)


def _is_readable(passage: Passage) -> bool:
    return bool(passage.text) and WITHHELD not in passage.text and passage.role not in ("roster", "meta")


def _is_reported(passage: Passage) -> bool:
    if not _is_readable(passage) or passage.role not in ("text", "action") or WITHHELD in passage.speaker:
        return False
    return len(passage.text) <= _MAX_PASSAGE_CHARS and not any(map(is_unreported, passage.topics))


def _asserts(wording: Wording, passage: Passage, action: bool) -> bool:
    text = wording.text
    if len(wording.terms) < 2 or is_cut_off(text) or is_question(wording):
        return False
    if cues.PLEASANTRY.within(wording) or cues.BOILERPLATE.within(wording) or cues.LOGISTICS.within(wording):
        return False
    if action or (passage.speaker and len(wording.terms) >= 6):
        return True
    if ISSUE_TITLE.search(text) and "](" in passage.raw and not passage.speaker:
        return False
    name = _LEADING_NAME.match(text)
    is_sentence = text.endswith(".") and len(wording.words) >= 6
    return has_clause(wording) or is_sentence or bool(name and predicate(text, 0, name.end()))
