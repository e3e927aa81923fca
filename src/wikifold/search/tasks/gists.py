"""Reads the gist of a task, and of each clause of a later sentence that says what has happened."""

import re
from collections.abc import Callable, Container, Iterable, Iterator
from functools import cache
from itertools import pairwise

from wikifold.language.grammar import DETERMINERS, PREPOSITIONS, VERBS, is_past
from wikifold.language.stems import stem
from wikifold.language.values import word_values
from wikifold.language.vocabulary import any_pattern, any_phrase, pairs, phrase_set, phrases
from wikifold.language.words import STOP_WORDS, Wording, is_unspaced, terms, tokens
from wikifold.notes.due import without_due
from wikifold.search.statements import eventful
from wikifold.search.tasks.likeness import ANY_DEED, Gist
from wikifold.text.patterns import lazy
from wikifold.wiki.topics import topic_of

_ASIDE = lazy(r" ?[(（][^()（）]*[)）]")
_MARK = lazy(r"(?<=[\w,] )[A-Z][\w-]*|\b\w*\d\w*")
_CLAUSE_END = lazy(r";|, (?:and|but|so) |, (?=[A-Z][a-z]+ [a-z])| but |。|(?<=\w{3})\. ")
_PART_END = lazy(rf"(?i), | [-–—] | (?={any_phrase('tasks.subclauses')} )")
_TOPIC = lazy(rf"(?i) {any_phrase('tasks.topic_marks')} .*")
_PIECE = lazy(r"\w+(?:['’]\w+)?|[^\w\s-]| - ")
_WILL = lazy(rf" {any_pattern('tasks.will')} ")
_UNSURE = ("changes.unsure", "cues.hedge", "cues.undecided")
_OTHER_CELL = lazy(r" \([^():]{1,20}: (?:[^() ]+ ){3}[^()]*\)")
_BEFORE_A_THING = DETERMINERS | {"for", "of", "with"}
_VERB_WITHIN = 4


def task_gist(deed: str) -> Gist:
    """Of a task or a ticked one. Its head is that of the first thing after its verb."""
    text = without_due(_ASIDE.sub("", deed) or deed)
    words = tokens(text)
    orders = (w for at, w in enumerate(words[:_VERB_WITHIN]) if _is_order(w, at, words[at + 1 : at + 2]))
    verbs = sorted([*orders, *_past_verbs(words)], key=words.index)
    # In `get it approved`, the deed is to approve.
    is_caused = bool(verbs) and verbs[0] in phrase_set("tasks.causatives") and verbs[-1] in _past_verbs(words)
    verbs = verbs[: 1 + is_caused]
    gist = gist_of(text, verbs, {_deed(verb) for verb in verbs[-1:]})
    after = re.split(rf"(?i)\b{re.escape(verbs[0])}\b", text, maxsplit=1)[-1] if verbs else text
    heads = [run[-1] for run, _ in _runs(after, gist.things)]
    return gist._replace(heads=frozenset([head for head in heads if head not in gist.marks][:1]))


def deed_of_line(line: str) -> str:
    """`Lease: Ann will send it` without its topic and its owner, which other tasks share."""
    words = line[len(topic_of(line)) :].lstrip(": ")
    return _WILL.split(words, maxsplit=1)[-1]


def changing_clause(sentence: str, new_date: Callable[[str], str]) -> tuple[str, str]:
    """The clause that moves something, with the new day, or else one that calls something off."""
    for clause in _CLAUSE_END.split(sentence):
        wording = eventful(clause)
        day = new_date(clause) if wording.has("changes.moves") else ""
        if (day or wording.has("changes.stops")) and not any(map(wording.has, _UNSURE)):
            return clause, day
    return "", ""


def report_gists(sentence: str, moving: str = "") -> Iterator[Gist]:
    """Of each clause that says that something has happened. To move is not to do."""
    sentence = _OTHER_CELL.sub("", sentence)  # A table's row may tell of two things.
    # `The deck is done, and will go out tomorrow` leaves open which task is done.
    is_whole = not Wording(sentence).has("tasks.ahead")
    for clause in _CLAUSE_END.split(sentence):
        no_deeds = phrase_set("changes.moves") if clause == moving else ()
        verbs, deeds, telling = list[str](), set[str](), list[str]()
        for part in _unhedged(clause):
            words, found = _happenings(part, no_deeds)
            found |= {ANY_DEED} if is_whole and part.has("tasks.finished") else set()
            verbs, deeds, telling = verbs + words, deeds | found, telling + [part.text] * bool(found)
        if not deeds:
            continue
        whole = gist_of(clause, verbs, deeds)
        # A reminder about the quote is not the quote, though a talk about it is that talk.
        if whole.is_of("tasks.talks") or (telling == [clause] and not _TOPIC.search(clause)):
            yield whole
        else:
            heads = gist_of(_TOPIC.sub("", ", ".join(telling)), verbs).heads
            said = gist_of(_TOPIC.sub("", clause), verbs, deeds)
            yield said._replace(heads=heads or said.heads)


def _happenings(part: Wording, no_deeds: Container[str]) -> tuple[list[str], set[str]]:
    """The words that say what happened, and the deeds that they stand for."""
    signs, meant = list(_signs().finditer(" ".join(part.words))), list(pairs("tasks.signs").values())
    signed = [word for sign in signs for word in sign[0].split()]
    past = [word for word in _past_verbs(part.words) if word not in no_deeds and word not in signed]
    return past + signed, {*map(_deed, past), *(stem(meant[(sign.lastindex or 1) - 1]) for sign in signs)}


def _unhedged(clause: str) -> Iterator[Wording]:
    """A `not` or a `will` covers its own part of the clause, and all after it."""
    for part in map(Wording, _PART_END.split(clause)):
        if part.has("tasks.unfinished") or part.has("tasks.ahead"):
            return
        yield part


def gist_of(text: str, verbs: Iterable[str] = (), deeds: Iterable[str] = ()) -> Gist:
    things = frozenset(terms(text)) - {stem(verb) for verb in verbs} - _framing()
    marks = things.intersection(terms(" ".join(_MARK.findall(text))))
    runs = list(_runs(text, things))
    heads = (run[-1] for run, is_aside in runs if not is_aside)
    kinds = (f"{kind}>{noun}" for run, _ in runs for kind, noun in pairwise(run) if not {kind, noun} & marks)
    return Gist(frozenset(deeds), things, marks, frozenset(heads), frozenset(kinds))


def _runs(text: str, things: frozenset[str]) -> Iterator[tuple[list[str], bool]]:
    """Each row of nouns, such as `board deck`, and whether it only says what another thing is on or for."""
    run, is_aside = list[str](), False
    for word in (*_PIECE.findall(text.lower()), "."):
        own = [] if is_unspaced(word) or is_past(word) else terms(word)
        if own and own[0] in things:
            run.append(own[0])
            continue
        if run:
            yield run, is_aside
        is_aside = word in phrase_set("tasks.aside_marks") or (is_aside and not run)
        run = []


def _past_verbs(words: list[str]) -> list[str]:
    """In `the updated plan`, nothing happens."""
    forms = pairs("tasks.past_forms")
    return [
        word
        for before, word in pairwise(["", *words])
        if (is_past(word) or word in forms) and (before not in _BEFORE_A_THING or before in ("all", "both"))
    ]


def _is_order(word: str, at: int, after: list[str]) -> bool:
    has_object = not DETERMINERS.isdisjoint(after) and word not in STOP_WORDS | PREPOSITIONS
    is_first = not at and (word in VERBS or word in phrase_set("tasks.causatives"))
    return word in phrase_set("tasks.deeds") or is_first or has_object


def _deed(verb: str) -> str:
    return stem(pairs("tasks.past_forms").get(verb, verb))


@cache
def _signs() -> re.Pattern[str]:
    return lazy(r"\b(?:{})\b".format("|".join(f"({sign})" for sign in pairs("tasks.signs"))))


@cache
def _framing() -> frozenset[str]:
    return frozenset(terms(" ".join((*phrases("tasks.framing"), *word_values("weekdays")))))
