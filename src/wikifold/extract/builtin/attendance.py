"""What to say of someone who was at a meeting, and of whom the note says nothing else."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import islice

from wikifold.claims import Claim, Subject
from wikifold.config import PEOPLE
from wikifold.extract.builtin import cues
from wikifold.extract.builtin.grammar import has_clause
from wikifold.extract.builtin.proper_names import capitalised_runs, find_names
from wikifold.extract.builtin.statements import Statement, is_brief, read_sentences
from wikifold.extract.builtin.tidy import as_sentence
from wikifold.extract.builtin.topics import Topics, is_unreported
from wikifold.extract.builtin.worth import leans_back, loose_pointers
from wikifold.guard import WITHHELD, Guard
from wikifold.language.words import terms
from wikifold.names import settle_name
from wikifold.notes.model import Note, Participant, Passage
from wikifold.text.patterns import lazy
from wikifold.verify.safety import hazard

_MAX_SENTENCES = 300
_MAX_OUTCOME_CHARS = 220
_MIN_OUTCOME_WORTH = 0.4
_MIN_OUTCOME_TERMS = 4
_MAX_TOPICS = 3
_MAX_TOPIC_CHARS = 60
_OFFICE_PASSAGES = 60
_OFFICES = r"chair|facilitator|moderator|host|scribe|note[- ]?taker|議長|司会|書記"
_OFFICE_FIRST = lazy(rf"(?i)({_OFFICES})s?[:：] ?(.{{1,60}})")
_OFFICE_LAST = lazy(rf"(?i)([^(（]{{1,60}}?) ?[(（]({_OFFICES})[)）]")
_DECISIONS = lazy(r"(?i)(?:key )?(?:decisions?|resolutions?|outcomes?|決定事項)[:：]?")
_EARLIER = lazy(r"(?i)\b(?:agreed|decided|approved) (?:on \d|previously|earlier|last)|前回")
_AGENDA = lazy(r"(?i)(?:agenda|topics|議題)[:：]?")


class Attendance:
    """`themes` got a line from the note, each from its passage. `is_held` knows a judgement call."""

    def __init__(self, note: Note, themes: Mapping[str, Passage], is_held: Callable[[Claim], bool]) -> None:
        self._note, self._themes, self._is_held = note, themes, is_held
        self._roster = tuple((person.name, person.handle) for person in note.participants)
        sentences = [passage.text for passage in note.passages[:50] if passage.role in ("text", "action")]
        self.is_japanese = sum(bool(re.search("[ぁ-ヿ]", text)) for text in sentences) > len(sentences) / 2

    def line(self, person: Participant, affiliation: str, file: str) -> tuple[str, tuple[Passage, ...]]:
        """The words, and the passages that they add to the roster's. A line cites one file."""
        office = self._offices.get(person.name, "")
        if self.is_japanese:
            text = "会議に出席" + "".join(f" ({part})" for part in (office, affiliation) if part)
        else:
            text = (
                "Attended the meeting"
                + f" as {office}" * bool(office)
                + f" ({affiliation})" * bool(affiliation)
            )
        about, passages = self._outcome or self._subjects
        return (text + about, passages) if all(p.file == file for p in passages) else (text, ())

    @cached_property
    def _offices(self) -> dict[str, str]:
        offices: dict[str, str] = {}
        for passage in self._note.passages[:_OFFICE_PASSAGES]:
            if found := _OFFICE_LAST.fullmatch(passage.text):
                names, office = found.groups()
            elif found := _OFFICE_FIRST.fullmatch(passage.text) or _OFFICE_FIRST.fullmatch(
                f"{''.join(passage.topics[-1:]).rstrip(':：')}: {passage.text}"
            ):
                office, names = found.groups()
            else:
                continue
            for name in re.split(r", | and |、", names):
                if (seat := settle_name(name, self._roster)) is not None:
                    offices.setdefault(self._roster[seat][0], office.lower())
        return offices

    @cached_property
    def _statements(self) -> list[Statement]:
        return list(islice(read_sentences(self._note, _MAX_OUTCOME_CHARS), _MAX_SENTENCES))

    @cached_property
    def _outcome(self) -> tuple[str, tuple[Passage, ...]] | None:
        """The meeting's main decision."""
        for best in sorted(filter(self._is_outcome, self._statements), key=lambda each: -each.worth):
            point = as_sentence(best.text)
            topic = "" if set(terms(best.topic)) <= best.wording.terms else best.topic
            if self.is_japanese:
                words = f"。会議の記録{f'（{topic}）' * bool(topic)}: {point}"
            else:
                words = f". Its notes say{f', on {topic}' * bool(topic)}: {point}"
            if self._shows(words, best.passages):
                return words, best.passages
        return None

    def _is_outcome(self, statement: Statement) -> bool:
        """A decision of the whole meeting. One person's words or task stay on that person's page."""
        wording, passage = statement.wording, statement.passages[0]
        is_listed = any(map(_DECISIONS.fullmatch, passage.topics[-1:]))
        is_solid = is_brief(self._note) or statement.worth >= _MIN_OUTCOME_WORTH
        if not is_listed and not (cues.DECISION.within(wording) and has_clause(wording) and is_solid):
            return False
        is_personal = statement.speaker or statement.action or cues.SPEAKER.within(wording)
        is_unclear = leans_back(wording) or loose_pointers(wording) or cues.HEDGE.within(wording)
        looks_back = cues.CROSS_TALK.within(wording) or _EARLIER.search(wording.text)
        is_slight = len(wording.terms) < _MIN_OUTCOME_TERMS or WITHHELD in passage.text
        return not (is_personal or is_unclear or looks_back or is_slight or self._names_someone(wording.text))

    def _names_someone(self, text: str) -> bool:
        words = [*text.split(), *(run for _, run in capitalised_runs(text))]
        return any(name.kind == PEOPLE for name in find_names(text)) or any(
            settle_name(word, self._roster) is not None for word in words
        )

    @cached_property
    def _subjects(self) -> tuple[str, tuple[Passage, ...]]:
        """What the meeting covered: its topics, or else its themes."""
        named = dict(islice(self._topics(), _MAX_TOPICS)) or dict(islice(self._themes.items(), _MAX_TOPICS))
        words = f"（議題: {'、'.join(named)}）" if self.is_japanese else f". It covered: {'; '.join(named)}"
        return words if named else "", tuple(named.values())

    def _topics(self) -> Iterator[tuple[str, Passage]]:
        """Those with the most said under them, or else the agenda's, each with the passage naming it."""
        topics, passages = Topics(self._note), self._note.passages
        said = [statement.passages[0] for statement in self._statements]
        jotted = (
            p for p in passages if p.text and p.role == "text" and not any(map(is_unreported, p.topics))
        )
        listed = (p for p in passages if any(map(_AGENDA.fullmatch, p.topics[-1:])) and not p.speaker)
        for name in topics.largest(said) or topics.largest(jotted) or topics.named_by(listed):
            naming = next((passage for passage in passages if name in passage.text), None)
            if naming and len(name) <= _MAX_TOPIC_CHARS:
                under = [passage for passage in passages if naming.text in passage.topics]
                if self._shows(name, (naming, *under)):
                    yield name, naming

    def _shows(self, text: str, passages: tuple[Passage, ...]) -> bool:
        claim = Claim(text, tuple(passage.id for passage in passages), Subject(PEOPLE, ""))
        return not self._is_held(claim) and not hazard(text, Guard(), strict=False)
