"""Gives a sentence what it points back to: a name in place of a pronoun, or the sentence before it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from wikifold.config import PEOPLE
from wikifold.extract.builtin.mentions import Mentions
from wikifold.extract.builtin.sentences import Sentence, is_furniture
from wikifold.extract.builtin.tidy import is_cut_off
from wikifold.language.grammar import has_clause
from wikifold.language.pointers import is_proviso, is_question, leans_back, loose_pointers
from wikifold.language.vocabulary import any_phrase, pairs, phrase_set
from wikifold.language.words import terms
from wikifold.notes.home import Setting
from wikifold.notes.model import Note
from wikifold.text.patterns import lazy

_SHORT_ANSWER = 6
_LONGEST_HEAD = 160
_LOOSE_COST = 0.25
_AFTERTHOUGHT = 0.25
_WRITER = lazy(rf"(?i){any_phrase('grammar.writer')} ?(?::|→|->|[-–] ) *")
_THAT_THING = lazy(
    rf"\b{any_phrase('grammar.demonstratives')} ([a-z]+)(?= (?:after|before|until|by|in)\b|\W*$)"
)
_AFTER_OWNER = lazy(r"(?:[:：]| [-–—]| ->| →) +(?=\w)| +(?!to |will |and |& )(?=[a-z])")


class References(NamedTuple):
    note: Note
    setting: Setting
    mentions: Mentions
    brief: bool

    def resolve(self, sentences: Sequence[Sentence], *, titled: bool) -> None:
        """`sentences` are those of one matter."""
        by_passage = {sentence.passage.id: sentence for sentence in sentences if not sentence.is_withdrawn}
        overruled = {sentence.needs for sentence in sentences}
        for sentence in by_passage.values():
            parent, previous = map(by_passage.get, (sentence.passage.parent, sentence.passage.id - 1))
            if previous and is_proviso(sentence.wording) and not previous.needs:
                sentence.needs, previous.needs = previous, sentence
            if previous and previous.text.endswith(":") and not previous.needs:
                previous.needs = sentence
            if not sentence.worth:
                is_open = self.brief and sentence not in overruled
                if is_open and previous and previous.worth and _is_afterthought(sentence, previous):
                    sentence.worth, sentence.needs = _AFTERTHOUGHT, previous
                continue
            self._find_owner(sentence)
            if leans_back(sentence.wording) and not self._name_pronoun(sentence, previous):
                _lean_on(sentence, previous, titled=titled and sentence is sentences[0])
            elif parent and not sentence.needs and _completes(sentence, parent, titled=titled):
                sentence.needs = parent
            elif previous and _goes_on_from(sentence, previous):
                sentence.needs = sentence.needs or previous
        for sentence in sentences:  # `They cover things such as:` is nothing without its list.
            if sentence.text.endswith(":") and not sentence.needs and is_cut_off(sentence.text[:-1]):
                sentence.worth = 0.0

    def _find_owner(self, sentence: Sentence) -> None:
        """`me: send the deck` is the writer's task, and `Mira new price list` is Mira's."""
        writer = self.setting.writer
        if sentence.speaker.lower() in phrase_set("grammar.writer"):
            sentence.speaker = writer
        if sentence.speaker or not sentence.is_listed_task or sentence.passage.ticked:
            return
        if own := _WRITER.match(sentence.text):
            sentence.speaker = writer
            sentence.reword(sentence.text[own.end() :])
        for named in self.mentions.in_passage(sentence.text, sentence.passage):
            gap = _AFTER_OWNER.match(sentence.text, named.end)
            is_owner = gap and (gap[0].strip() or not has_clause(sentence.wording))
            if gap and is_owner and not named.start and named.subject.kind == PEOPLE:
                sentence.speaker = named.subject.name
                sentence.reword(sentence.text[gap.end() :])

    def _name_pronoun(self, sentence: Sentence, previous: Sentence | None) -> bool:
        """Only where one name can be meant: the one just named, the only guest, or a call's other side."""
        passage = sentence.passage
        if (
            sentence.speaker
            or not passage.id
            or (previous and previous.passage.block == passage.block and previous.worth)
        ):
            return False
        before = self.note.passages[passage.id - 1]
        named = {
            n.subject.name for n in self.mentions.in_passage(before.text, before) if n.subject.kind == PEOPLE
        }
        person = "" if len(named) > 1 or before.held else next(iter(named), self.setting.guest)
        side = self.setting.counterpart if len(named) < 2 else ""
        for entry, name in (("grammar.person_pronouns", person), ("grammar.group_pronouns", side)):
            if name and (pronoun := _opening(entry, sentence.text)):
                named_form = pairs(entry)[pronoun].format(name).replace("s's", "s'")
                sentence.reword(named_form + sentence.text[len(pronoun) :])
                sentence.evidence += [before.id] * bool(named and before.text)
                return True
        return False


def _opening(entry: str, text: str) -> str:
    start = text[:20].lower().replace("’", "'")
    fitting = (pronoun for pronoun in pairs(entry) if re.match(rf"{re.escape(pronoun)} ", start))
    return max(fitting, key=len, default="")


def _lean_on(sentence: Sentence, previous: Sentence | None, *, titled: bool) -> None:
    """Right under its topic, `it` can only mean that topic."""
    is_personal = sentence.wording.words[:1] and sentence.wording.words[0] in pairs("grammar.person_pronouns")
    if sentence.needs or (titled and not is_personal):
        return
    if previous and (previous.worth or is_question(previous.wording) or _is_fragment_of(sentence, previous)):
        sentence.needs = previous
    elif loose_pointers(sentence.wording) or len(sentence.wording.terms) < _SHORT_ANSWER - 2:
        sentence.worth = 0.0 if is_personal or sentence.speaker else max(0.01, sentence.worth - _LOOSE_COST)


def _is_fragment_of(sentence: Sentence, previous: Sentence) -> bool:
    """Too slight to be told alone, as `Bad seals.` is, but part of the same breath."""
    return previous.passage.block == sentence.passage.block and _is_fragment(previous, 1)


def _is_afterthought(sentence: Sentence, previous: Sentence) -> bool:
    """In a brief note `Bo takes over` was typed for a reason, though it says nothing alone."""
    goes_on = (
        previous.passage.block == sentence.passage.block or sentence.passage.parent == previous.passage.id
    )
    return goes_on and _is_fragment(sentence, 2) and not is_question(sentence.wording)


def _is_fragment(sentence: Sentence, least_terms: int) -> bool:
    is_aside = any(sentence.cues[kind] for kind in ("pleasantry", "logistics", "boilerplate", "presence"))
    return len(sentence.wording.terms) >= least_terms and not (is_aside or is_furniture(sentence))


def _goes_on_from(sentence: Sentence, previous: Sentence) -> bool:
    """An answer needs its question, and `that stock` needs the sentence that named the stock."""
    wording = sentence.wording
    is_same_breath = previous.passage.block == sentence.passage.block and not sentence.is_listed_task
    if is_question(previous.wording) and (sentence.speaker or is_same_breath):
        return len(wording.terms) < _SHORT_ANSWER - 1 or bool(loose_pointers(wording))
    pointed = set(terms(" ".join(_THAT_THING.findall(wording.text))))
    return is_same_breath and bool(previous.worth) and bool(pointed or loose_pointers(wording))


def _completes(sentence: Sentence, parent: Sentence, *, titled: bool) -> bool:
    """A sub-bullet goes with the bullet above it if it answers, lacks a subject, or has no other topic."""
    wording = sentence.wording
    if sentence.is_listed_task and len(wording.terms) >= _SHORT_ANSWER:
        return False
    is_fragment = not has_clause(wording) or wording.text[0].islower()
    return (
        is_fragment
        or (not titled and len(parent.text) <= _LONGEST_HEAD)
        or len(wording.terms) < _SHORT_ANSWER
        or is_question(parent.wording)
        or parent.text.endswith(":")
    )
