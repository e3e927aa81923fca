"""The sentences of a note that can stand alone, before anyone asks whom they are about."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from wikifold.claims import Claim, ClaimType, Subject
from wikifold.extract.builtin import cues
from wikifold.extract.builtin.given_names import AMBIGUOUS, is_given_name
from wikifold.extract.builtin.grammar import VERBS, has_clause, is_everyday, predicate
from wikifold.extract.builtin.tidy import (
    as_sentence,
    is_cut_off,
    shorten,
    split_action,
    tidy,
    without_guess,
    without_withheld,
)
from wikifold.extract.builtin.topics import ISSUE_TITLE, Topics, is_unreported
from wikifold.extract.builtin.worth import claim_type, is_question, leans_back, worth
from wikifold.guard import WITHHELD
from wikifold.language.words import STOP_WORDS, Wording, is_unspaced, terms
from wikifold.notes.model import Note, Passage
from wikifold.text.patterns import lazy

MAX_LINE_CHARS = 280
_MAX_PASSAGE_CHARS = 2000
_BRIEF_NOTE_PASSAGES = 15
_COMPLETE_TERMS = 9
_JOINING_COST = 0.04
_LEADING_NAME = lazy(r"@?[\w.'-]+(?: [A-Z][\w'-]*){0,2}")
_SHORT_TOPIC_CHARS = 40


@dataclass(frozen=True)
class Statement:
    passages: tuple[Passage, ...]
    wording: Wording
    """The cleaned words of all its passages."""
    topic: str
    speaker: str
    action: bool
    worth: float
    leans: bool = False
    """It opens with a word such as `it`, which only its topic or the note's title explains."""

    @property
    def text(self) -> str:
        return self.wording.text

    @property
    def type(self) -> ClaimType:
        return "attribution" if self.speaker else claim_type(self.wording)

    def line(self, voice: str = "", verb: str = "said") -> str:
        """The sentence with its speaker and, unless it names that itself, its topic."""
        body, voice = as_sentence(self.text), voice or self.speaker
        topic = "" if set(terms(self.topic)) <= self.wording.terms else self.topic
        if self.wording.unspaced:
            body = f"{voice}「{body.removesuffix('。')}」" if voice else body
            return (f"{topic}について: " if topic else "") + body
        point = self._voiced(body, voice, verb) if voice else body
        if self.action and not (voice or topic or _opening_verb(body)):
            return f"Action: {point}"
        if len(topic) > _SHORT_TOPIC_CHARS or ": " in topic or topic.endswith("?"):
            return f"{point} (On: {topic})"  # The point comes first.
        if topic and point.startswith("Action for"):
            return f"On {topic}, a{point[1:]}"
        return f"On {topic}{',' if voice else ':'} {point}" if topic else point

    def _voiced(self, body: str, voice: str, verb: str) -> str:
        """First-person words go in quotation marks, so that they read as the speaker's."""
        if cues.FIRST_PERSON.within(self.wording) or cues.SECOND_PERSON.within(self.wording):
            return f"{voice} {verb}: “{body}”"
        first, second, *_ = [*self.wording.words[:2], "", ""]
        if second in VERBS and (first == "will" or (first == "to" and self.action)):
            return f"{voice} {body[0].lower()}{body[1:]}"
        return f"Action for {voice}: {body}" if self.action and first in VERBS else f"{voice} {verb}: {body}"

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


Ties = list[tuple[Statement, float]]
"""Statements, each with how squarely it is about a subject."""


class _Fact(Statement):
    """A fact that someone recorded by hand, which is never reworded."""

    def line(self, voice: str = "", verb: str = "said") -> str:
        return self.text


def is_brief(note: Note) -> bool:
    """In a short note every sentence was written on purpose, so less is asked of each."""
    said = (passage for passage in note.passages if passage.text and passage.role in ("text", "action"))
    return sum(1 for _ in said) <= _BRIEF_NOTE_PASSAGES


def read_sentences(note: Note, max_chars: int) -> Iterator[Statement]:
    """Each passage that asserts something, cleaned, whether or not it leans on the one before."""
    topics, brief = Topics(note), is_brief(note)
    for passage in filter(_is_reported, note.passages):
        labelled, text = split_action(passage.text)
        topic = topics.of(passage)
        speaker = passage.speaker or topics.person(passage)
        # Japanese has no wording of its own for a speaker's task, so its label stays.
        text = passage.text if speaker and is_unspaced(passage.text.removesuffix(text)) else text
        text = without_guess(tidy(without_withheld(text)))
        text = shorten(text, _room(text, topic, speaker, max_chars))
        wording, action = Wording(text), labelled or passage.role == "action"
        if _is_content(wording, brief=brief) and (action or _asserts(wording, passage, speaker, brief=brief)):
            # A task for someone else is the meeting's, whoever spoke last.
            speaker = "" if _opening_verb(text) == "to" else speaker
            yield Statement((passage,), wording, topic, speaker, action, worth(wording, topic, action=action))


def find_statements(note: Note, max_chars: int) -> list[Statement]:
    """The note's sentences, each joined with the next where that completes the point."""
    if note.verbatim:
        return [_Fact((p,), Wording(p.text), "", "", False, 1.0) for p in note.passages if _is_readable(p)]
    sentences = list(read_sentences(note, max_chars))
    statements = []
    for sentence, following in zip(sentences, [*sentences[1:], None], strict=False):
        if not leans_back(sentence.wording):
            statements.append(_completed(sentence, following, max_chars) if following else sentence)
        elif WITHHELD in sentence.passages[0].text:
            continue  # The clause that it leans on may be the one left out.
        elif sentence.topic and not sentence.speaker and _opens_topic(note, sentence.passages[0]):
            statements.append(sentence)
        elif len(sentences) <= _BRIEF_NOTE_PASSAGES:
            statements.append(replace(sentence, worth=sentence.worth * 0.5, leans=True))
    return statements


def _opens_topic(note: Note, passage: Passage) -> bool:
    """Right under its topic, a pronoun can only mean that topic."""
    return passage.id > 0 and (note.passages[passage.id - 1].text,) == passage.topics[-1:]


def _completed(first: Statement, second: Statement, max_chars: int) -> Statement:
    one, two = first.passages[0], second.passages[0]
    follows = (one.id + 1, one.block, one.speaker, one.file) == (two.id, two.block, two.speaker, two.file)
    is_opener = bool(first.speaker) or cues.ENCOUNTER.within(first.wording)
    is_short = is_opener and len(first.wording.terms) < _COMPLETE_TERMS
    is_whole = WITHHELD not in one.text and WITHHELD not in two.text
    if not follows or not is_whole or not (is_short or leans_back(second.wording)):
        return first
    text = as_sentence(first.text) + ("" if first.wording.unspaced else " ") + as_sentence(second.text)
    wording = Wording(text)
    merit = worth(wording, first.topic, action=first.action) - _JOINING_COST
    if merit <= first.worth or len(text) > _room(text, first.topic, first.speaker, max_chars):
        return first
    return replace(first, passages=(one, two), wording=wording, worth=merit)


def _room(text: str, topic: str, speaker: str, max_chars: int) -> int:
    """Characters left for the sentence once its topic and speaker are named."""
    limit = max_chars * 3 // 5 if is_unspaced(text) else max_chars
    return limit - (len(topic) + 7 if topic else 0) - (len(speaker) + 9 if speaker else 0)


def _is_readable(passage: Passage) -> bool:
    return bool(passage.text) and WITHHELD not in passage.text and passage.role not in ("roster", "meta")


def _is_reported(passage: Passage) -> bool:
    if not passage.text or passage.role not in ("text", "action") or WITHHELD in passage.speaker:
        return False
    is_notice = passage.role != "action" and any(map(is_unreported, passage.topics))
    return len(passage.text) <= _MAX_PASSAGE_CHARS and not is_notice


def _is_content(wording: Wording, *, brief: bool) -> bool:
    text = wording.text
    if len(wording.terms) < 2 or is_cut_off(text) or is_question(wording) or text[0] == "(" or "://" in text:
        return False
    # Later in a full sentence, "thanks to" gives a cause.
    if cues.PLEASANTRY.within(wording if len(wording.terms) < 7 else Wording(text[:25])):
        return False
    is_deed = cues.DECISION.within(wording) or (brief and _opening_verb(text))
    return not cues.BOILERPLATE.within(wording) and bool(is_deed or not cues.LOGISTICS.within(wording))


def _asserts(wording: Wording, passage: Passage, speaker: str, *, brief: bool) -> bool:
    """Whether the words say something, as an item of the agenda does not."""
    if speaker and len(wording.terms) >= (3 if brief else 6):
        return True
    if not speaker and ISSUE_TITLE.search(wording.text) and "](" in passage.raw:
        return False
    is_agenda = any("agenda" in place.lower() for place in (passage.file, *passage.topics[-1:]))
    is_sentence = wording.text.endswith(".") and len(wording.words) >= 6
    is_jotting = brief and len(wording.terms) >= 3 and not is_agenda
    return has_clause(wording) or is_sentence or is_jotting or bool(_opening_verb(wording.text))


def _opening_verb(text: str) -> str:
    """The verb that follows the name, or the handle, with which a text opens."""
    name = _LEADING_NAME.match(text)
    first = name[0].split()[0].lower() if name else ""
    is_word = first in STOP_WORDS or (
        is_everyday(first) and first not in AMBIGUOUS and not is_given_name(first)
    )
    return predicate(text, 0, name.end()) if name and not is_word else ""
