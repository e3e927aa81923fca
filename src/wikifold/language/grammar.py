"""Just enough grammar to tell a statement from a label, and who acts in it. Only English is inflected."""

import re
from functools import cache, lru_cache

from wikifold.language.vocabulary import any_pattern, phrase_set, phrases
from wikifold.language.vocabulary import pairs as word_pairs
from wikifold.language.words import COMMON_WORDS, STOP_WORDS, Wording, stop_words, tokens
from wikifold.text.patterns import lazy

AUXILIARIES = phrase_set("grammar.auxiliaries", "en")
_IRREGULAR_PAST = phrase_set("grammar.irregular_past", "en")
# Verbs whose -s form is seldom a plural noun.
_PLAIN_VERBS = phrase_set("grammar.plain_verbs", "en")
_NOUN_VERBS = phrase_set("grammar.noun_verbs", "en")
VERBS = _PLAIN_VERBS | _NOUN_VERBS
PREPOSITIONS = phrase_set("grammar.prepositions", "en")
DETERMINERS = phrase_set("grammar.determiners", "en")
_ADVERBS = phrase_set("grammar.adverbs", "en")
_NOT_PAST = phrase_set("grammar.not_past", "en")
_PRONOUNS = phrase_set("grammar.pronouns", "en")
_PREDICATE_AT_END = lazy(rf"{any_pattern('grammar.final_verb')}[。！!）)\s]*$")
_APPOSITION = lazy(r"\s*\([^()]{0,60}\)|,[^,.;]{2,70},|\s(?:from|of|at)(?:\s(?:the\s)?[A-Z][\w&.-]*){1,4}")
_CO_SUBJECT = lazy(r"(?:(?:,? and|,| ?[&/+]) ?(?:I\b|@?[A-Z][\w'-]*(?: [A-Z][\w'-]*){0,2})){1,5}")
_SUBJECT_PARTICLE = lazy(any_pattern("grammar.subject_particle"))
_EVERYDAY_ENDINGS = phrases("grammar.everyday_endings")
_NEGATION = lazy(any_pattern("words.negation"), re.IGNORECASE)
_CONTEXT_CHARS = 160


def is_past(word: str) -> bool:
    is_irregular = word in _IRREGULAR_PAST or word.removeprefix("re") in _IRREGULAR_PAST
    return is_irregular or (word.endswith("ed") and len(word) > 3 and word not in _NOT_PAST)


def _is_present(word: str, verbs: frozenset[str]) -> bool:
    return word.endswith("s") and bool({word[:-1], word.removesuffix("es"), word[:-3] + "y"} & verbs)


def is_gerund(word: str) -> bool:
    return word.endswith("ing") and bool({word[:-3], word[:-3] + "e", word[:-4]} & VERBS)


@lru_cache(maxsize=1 << 14)
def is_verb(word: str) -> bool:
    return word in VERBS or is_past(word) or is_gerund(word) or _is_present(word, VERBS)


def is_everyday(word: str) -> bool:
    """Whether a lower-case word is plain English, and so unlikely to be a name or a handle."""
    return (
        word in COMMON_WORDS or word[:-1] in COMMON_WORDS or word.endswith(_EVERYDAY_ENDINGS) or is_verb(word)
    )


def is_foreign(words: list[str]) -> bool:
    """Whether these are words of a spaced language other than English, of which only the shape is read."""
    english = stop_words("en")
    foreign = sum(word in _any_stop_words() for word in words if word not in english)
    return foreign > sum(word in english for word in words) or (
        bool(words) and not any(map(str.isascii, words))
    )


@cache
def _any_stop_words() -> frozenset[str]:
    return STOP_WORDS | phrase_set("words.own_stop")


def has_clause(wording: Wording) -> bool:
    """Whether the text has a finite verb, as a statement does and a heading does not."""
    words = wording.words
    if wording.unspaced:
        return bool(_PREDICATE_AT_END.search(wording.text[-40:]))
    if is_foreign(words):
        return len(words) >= 5
    if not AUXILIARIES.isdisjoint(words) or not _PRONOUNS.isdisjoint(words[:-1]):
        return True
    return any(map(_is_finite, ["", *words], words, [*words[1:], ""]))


def _is_finite(before: str, word: str, after: str) -> bool:
    if before in DETERMINERS or before in PREPOSITIONS:
        return False
    if not before and is_gerund(word):
        return after in ("on", "to", "with", "for")
    if is_past(word):
        return bool(before) or after in STOP_WORDS or after in word_pairs("words.numbers") or after.isdigit()
    if _is_present(word, _PLAIN_VERBS) or word == "needs":
        return True
    follows = after in DETERMINERS or after in ("to", "on", "in", "at", "out") or after[:1].isdigit()
    return bool(before) and follows and (_is_present(word, VERBS) or word in _PLAIN_VERBS)


def word_before(text: str, start: int) -> str:
    """The word that directly precedes a position; empty after punctuation."""
    before = text[max(0, start - 30) : start].rstrip(" @")
    return "".join(tokens(before)[-1:]) if before[-1:].isalnum() else ""


def predicate(text: str, start: int, end: int) -> str:
    """The verb whose subject is the name at this span: `to` for a task, empty when it is no subject."""
    rest = text[end : end + _CONTEXT_CHARS]
    if particle := _SUBJECT_PARTICLE.match(rest):
        return particle[0][-1]
    before = word_before(text, start)
    if before in PREPOSITIONS and before not in ("as", "after", "before"):
        return ""
    for aside in (_APPOSITION, _CO_SUBJECT):
        if found := aside.match(rest):
            rest = rest[found.end() :]
    if not rest.startswith(" ") or not rest.lstrip(" ✅")[:1].islower():
        return ""
    words = tokens(rest)
    if is_foreign(words):
        return "" if before or words[0] in phrase_set("grammar.no_verbs") else words[0]
    verb, after, *_ = [word for word in words[:4] if word not in _ADVERBS and word[-2:] != "ly"] + ["", ""]
    if verb == "to":
        return "to" if not before and (after in VERBS or after not in STOP_WORDS) else ""
    looks_finite = verb in VERBS or (verb.endswith("s") and verb not in STOP_WORDS)
    opens = not before and (is_gerund(verb) or (looks_finite and after in DETERMINERS | PREPOSITIONS))
    return verb if opens or verb in AUXILIARIES or is_past(verb) or _is_present(verb, VERBS) else ""


def has_negation(text: str) -> bool:
    return bool(_NEGATION.search(text))
