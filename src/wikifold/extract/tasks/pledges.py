"""The clauses in which someone takes on a task or is given one: `Ann will`, `I owe`, `Bo, can you`."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from wikifold.language.grammar import AUXILIARIES, DETERMINERS, PREPOSITIONS, VERBS, is_past
from wikifold.language.stems import stem
from wikifold.language.vocabulary import any_pattern, any_phrase, phrase_set
from wikifold.language.words import STOP_WORDS, tokens
from wikifold.text.patterns import lazy

Form = Literal["will", "must", "owes", "owns", "can", "request", "jotting", "bare"]
"""The last is a name and any verb that is not past, in any language. Only a near deadline makes it a task."""

_CAPITAL = "[A-ZÀ-ÖØ-ÞĀ-Ž]"
NAME = (
    rf"(?:(?i:{any_phrase('names.titles')})\.? )?@?[^\W\d_][\w-]{{0,30}}(?: {_CAPITAL}[\w'’-]{{0,30}}){{0,2}}"
)
NAMES = rf"{NAME}(?:(?:, {NAME}){{0,3}},?(?: and | ?[&+/] ?){NAME})?"
_BETWEEN_NAMES = lazy(r",? and | ?[,&+/、・] ?")
_ADVERBS = rf"(?: {any_phrase('tasks.adverbs')}\b)*"
_CLAUSE = lazy(
    rf"(?i)^|[,;:)] |\(| [-–—] |\b{any_phrase('tasks.joints')} "
    rf"|(?<= )(?=(?:{any_phrase('tasks.first_person')})\b(?<!me))"
)
_WILL = "(?: {}| {}|{})".format(
    *(any_pattern(f"tasks.{form}") for form in ("will", "bare_will", "short_will"))
)
_WHO = rf"(?:our )?(?P<who>{NAMES})(?: \([^()]{{1,40}}\))?"
# Tried in this order at the start of each clause.
_FORMS: tuple[tuple[Form, re.Pattern[str]], ...] = (
    ("request", lazy(rf"(?:{_WHO}[,:]? )??(?i:{any_pattern('tasks.please')}){_ADVERBS} ")),
    ("will", lazy(rf"(?i:{any_pattern('tasks.will')}){_ADVERBS} (?=[a-z])(?!will |to )")),
    (
        "will",
        lazy(
            rf"(?:[\w'’]+ ){{0,2}}(?i:{any_pattern('tasks.given_to')}) {_WHO}"
            r"(?: to |(?=\W|$)(?<!asked)(?! \w))"
        ),
    ),
    ("will", lazy(r"(?:\w+ ){0,3}" + any_pattern("tasks.settled").replace("NAMES", _WHO) + " ")),
    ("must", lazy(rf"(?:{_WHO}{_ADVERBS} )??(?i:{any_pattern('tasks.must')}){_ADVERBS} (?=[a-z])")),
    ("will", lazy(rf"{_WHO}{_ADVERBS}{_WILL}{_ADVERBS} (?=[a-z])")),
    ("owes", lazy(rf"(?:{_WHO}(?:['’]ve)? )??(?i:{any_pattern('tasks.owes')}) ")),
    ("owns", lazy(rf"{_WHO} {any_pattern('tasks.owns')} ")),
    ("owes", lazy(rf"(?i:{any_pattern('tasks.awaited')}) {_WHO} (?:for|to) ")),
    *(("owns", lazy(any_pattern(f"tasks.{form}").replace("NAMES", _WHO))) for form in ("wanted", "due_from")),
    ("can", lazy(rf"(?i:{any_pattern('tasks.let_me')}){_ADVERBS} ")),
    ("can", lazy(rf"(?:{_WHO} )??{any_pattern('tasks.can')}{_ADVERBS} ")),
)
# A name in the middle of a clause can still be a subject: `it was agreed that Ann will`.
_INNER_SUBJECT = lazy(
    rf"(\w+) (?=(?={_CAPITAL}){NAMES}{_ADVERBS}(?: {any_pattern('tasks.inner_will')} |['’]ll ))"
)
_REPORTED = lazy(
    rf"(?i)\b{any_phrase('cues.attribution')} (?:that )?(?={any_phrase('tasks.third_person')}\b)"
)
_RELATIVE = lazy(rf"(?:.*\b{any_phrase('grammar.auxiliaries')} )?(.+?),? {any_phrase('tasks.relatives')} $")
_JOTTING = lazy(rf"{_WHO}(?: is|['’]s)? (?=[a-z]+ \w)")


class Pledge(NamedTuple):
    form: Form
    who: tuple[str, ...]
    """As written, which may be a pronoun or a word that is no name. Empty if it is left out."""
    start: int
    deed: int
    """Where the words start that say what is to be done."""
    thing: str = ""
    """What it is done to, if that comes first: `the lease, which Ann will sign`."""


def pledges(text: str) -> Iterator[Pledge]:
    reached = 0
    inner = (found for found in _INNER_SUBJECT.finditer(text) if _may_lead_subject(found[1]))
    for start in sorted(
        {found.end() for found in (*_CLAUSE.finditer(text), *_REPORTED.finditer(text), *inner)}
    ):
        if start >= reached and (pledge := _at(text, start)):
            reached = pledge.deed
            if phrase_set("tasks.unsure").isdisjoint(tokens(text[:start])):
                relative = _RELATIVE.match(text[:start])
                yield pledge._replace(thing=relative[1]) if relative else pledge


def split_names(names: str) -> tuple[str, ...]:
    return tuple(filter(None, _BETWEEN_NAMES.split(names.strip())))


def is_plain_deed(deed: str) -> bool:
    """Whether it opens with a verb such as `send`, which is seldom anything but a task."""
    words = tokens(deed[:40])[:2]
    return any(phrase in phrase_set("tasks.deeds") for phrase in (*words[:1], " ".join(words)))


def _may_lead_subject(word: str) -> bool:
    return word == "that" or (word.islower() and word not in DETERMINERS | PREPOSITIONS | {"or"})


def _at(text: str, start: int) -> Pledge | None:
    opening = text[start:].partition(" ")[0].lower()
    if opening in phrase_set("tasks.joints") or opening in phrase_set("tasks.relatives"):
        return None  # The clause starts after it.
    for form, pattern in _FORMS:
        if (found := pattern.match(text, start)) and _is_deed(text[found.end() :], form):
            return Pledge(form, split_names(found.groupdict().get("who") or ""), start, found.end())
    found = _JOTTING.match(text, start) if text[:start][-2:] in ("", "; ") else None
    if not found:
        return None
    who, words = split_names(re.sub("['’]s$", "", found["who"])), tokens(text[found.end() :])
    if _is_jotted_deed(words):
        return Pledge("jotting", who, start, found.end())
    is_open = not any(map(is_past, words[:2])) and phrase_set("tasks.no_deeds").isdisjoint(
        (*words[:2], words[0].removesuffix("s"))
    )
    is_state = found[0].endswith(" is ") and not words[0].endswith("ing")
    is_deed = (
        is_open and not is_state and words[0] not in DETERMINERS | PREPOSITIONS | phrase_set("tasks.joints")
    )
    return Pledge("bare", who, start, found.end()) if is_deed else None


def _is_deed(deed: str, form: Form) -> bool:
    words = tokens(deed[:60])
    if not words:
        return form == "will"  # `to be started by Ann`
    if words[:2] == ["need", "to"]:
        return _is_deed(" ".join(words[2:]), form)
    if words[0] == "be" and len(words) > 1:
        return _is_under_way(words[1])
    if not phrase_set("tasks.no_deeds").isdisjoint(" ".join(words[:size]) for size in (1, 2, 3)):
        return False
    is_verb = (
        words[0] not in DETERMINERS | PREPOSITIONS and not words[0].endswith("ly") and not is_past(words[0])
    )
    return form in ("owes", "owns") or is_verb or words[0] in VERBS


def _is_jotted_deed(words: list[str]) -> bool:
    """`ann book the hall` and `Bo checking the dates`, but not `Ann call went well`."""
    is_order = words[0] in VERBS and (words[0] in phrase_set("tasks.deeds") or words[1] in STOP_WORDS)
    is_statement = any(word in AUXILIARIES or is_past(word) for word in words[1:5])
    return (is_order or _is_under_way(words[0])) and not is_statement and words[1] not in ("of", "in")


def _is_under_way(word: str) -> bool:
    return word.endswith("ing") and stem(word) in {stem(deed) for deed in phrase_set("tasks.deeds")}
