"""Which thing a word of change applies to, and whether another sentence speaks of that very thing."""

from itertools import pairwise, takewhile

from wikifold.language.grammar import DETERMINERS, PREPOSITIONS, is_past, is_verb
from wikifold.language.stems import stem
from wikifold.language.values import word_values
from wikifold.language.vocabulary import any_phrase, phrase_set
from wikifold.language.words import STOP_WORDS, tokens
from wikifold.text.patterns import lazy

_PART_END = lazy(rf"(?i)[,;:.] | [-–—] | {any_phrase('changes.joints')} ")
_CHANGE = lazy(r"(?i)\b(?:{})\b".format("|".join(any_phrase(f"changes.{act}") for act in ("moves", "stops"))))
_SWITCH = lazy(rf"(?i)\b{any_phrase('changes.switches')}\b")
_LONGEST_THING = 3


def parts(sentence: str) -> list[str]:
    return _PART_END.split(sentence)


def changed_thing(part: str) -> str:
    """The object in `we are dropping the survey`, or else the subject in `the survey moves to May`."""
    if not (cue := _SWITCH.search(part) or _CHANGE.search(part)):
        return ""
    is_verb_alone = " " not in cue[0] and _is_content(cue[0].lower())
    after = (word for word in tokens(part[cue.end() :]) if word not in DETERMINERS)
    target = list(takewhile(_is_content, after)) if is_verb_alone else []
    subject = list(filter(_is_content, tokens(part[: cue.start()])))
    return " ".join(target[:_LONGEST_THING] or subject[-_LONGEST_THING:])


def is_switch(sentence: str) -> bool:
    return bool(_SWITCH.search(sentence))


def heads(sentence: str) -> set[str]:
    """`The trial starts in May` speaks of the trial, and `the trial agreement is due` does not."""
    pairs = (pair for part in parts(sentence) for pair in pairwise([*tokens(part), ""]))
    return {stem(word) for word, after in pairs if not _is_content(after) or _is_predicate(after)}


def _is_content(word: str) -> bool:
    is_grammar = word in STOP_WORDS or word in PREPOSITIONS or word in phrase_set("changes.no_things")
    return word[:1].isalpha() and not (is_grammar or word in word_values("numbers"))


def _is_predicate(word: str) -> bool:
    return (
        is_past(word)
        or (word.endswith(("s", "ing")) and is_verb(word))
        or word in phrase_set("changes.timing")
    )
