"""Spot people and organisations in prose that no roster or page has named yet."""

from collections.abc import Callable, Iterator
from string import Template
from typing import NamedTuple

from wikifold.config import ENTITIES, PEOPLE
from wikifold.language.cues import is_label
from wikifold.language.grammar import DETERMINERS, is_everyday, is_gerund, is_verb, predicate, word_before
from wikifold.language.people import is_given_name
from wikifold.language.vocabulary import any_pattern, phrase_set
from wikifold.language.words import STOP_WORDS, is_unspaced
from wikifold.names.prose_unspaced import unspaced_names
from wikifold.names.roles import is_job_title
from wikifold.text.patterns import lazy


class Name(NamedTuple):
    start: int
    end: int
    text: str
    kind: str


NameFinder = Callable[[str], list[Name]]

_CAPITALISED = r"(?:(?:[A-Z]\.){1,3}(?= [A-Z])|[A-ZÀ-ÞĀ-ſ][^\W_]*(?:[-&](?=\w)[^\W_]+|['’][A-Z]\w+){0,3})"
_RUN = lazy(
    rf"(?<![\w@/.#-]){_CAPITALISED}"
    rf"(?: (?:(?:&|van der|van|von|de la|de|da|del|di|bin|al) )?{_CAPITALISED}){{0,6}}"
    r"(?:,(?= (?:Inc|LLC|Ltd)\b) \w+)?",
)
_OF_PLACE = lazy(rf" (?:of|for) (?:the )?{_CAPITALISED}(?: (?:and )?{_CAPITALISED}){{0,3}}")
AMBIGUOUS = phrase_set("names.ambiguous")
LEGAL_FORMS = phrase_set("prose.legal_forms")
BODY_NOUNS = phrase_set("prose.body_nouns")
_TAKES_OF = phrase_set("prose.takes_of")
_TITLES = phrase_set("prose.titles")
_NOT_SURNAMES = phrase_set("prose.not_surnames")
_NAME_PARTICLES = phrase_set("prose.name_particles")
_COMPASS = phrase_set("prose.compass")
_MAX_NAME_WORDS = 4
_CALENDAR = phrase_set("prose.calendar")
HUMAN_VERBS = phrase_set("prose.human_verbs")
_COMPANY_VERBS = phrase_set("prose.company_verbs")
_NOUNS = {name: any_pattern(f"prose.{name}") for name in ("company", "officer", "job")}
_COMPANY_BEFORE, _COMPANY_AFTER, _PERSON_BEFORE, _PERSON_AFTER, _TASK_AFTER, _HONORIFIC = (
    lazy(Template(any_pattern(f"prose.{name}")).safe_substitute(_NOUNS))
    for name in ("before_company", "after_company", "before_person", "after_person", "task", "title_before")
)


def find_names(text: str) -> list[Name]:
    """Names whose own shape or neighbouring words say what they are. Precision comes before recall."""
    found = [name for run in _RUN.finditer(text) for name in _classify(text, run.start(), run[0])]
    unspaced = unspaced_names(text) if is_unspaced(text) else ()
    return found + [Name(start, end, text[start:end], kind) for start, end, kind in unspaced]


def capitalised_runs(text: str) -> Iterator[tuple[int, str]]:
    """Each run of capitalised words and where it starts, less the ordinary words that open a sentence."""
    for run in _RUN.finditer(text):
        start, words = _trimmed(run.start(), run[0])
        if words:
            yield start, " ".join(words)


def looks_proper(text: str, start: int, run: str) -> bool:
    """Whether a run's capitals mean a name, as that of a sentence's first word need not."""
    if len(run) < 2 or is_label(run) or is_job_title(run) or run in phrase_set("prose.text_parts"):
        return False
    if " " in run or not run[1:].islower() or word_before(text, start) or text[:start].endswith(", "):
        return True
    is_noun = is_everyday(run.lower()) or run.endswith(("s", "ing", "cy"))
    return not is_noun and bool(predicate(text, start, start + len(run)))


def _trimmed(start: int, run: str) -> tuple[int, list[str]]:
    words = run.split(" ")
    while words and _is_ordinary(words[0]) and not (words[0] in ("Will", "May") and len(words) == 2):
        start += len(words.pop(0)) + 1
    while words and (words[-1] == "I" or words[-1].lower() in _CALENDAR - {"may"}):
        words.pop()
    return start, words


def _is_ordinary(word: str) -> bool:
    lower = word.lower()
    if lower in _NAME_PARTICLES:
        return False
    opens = lower in STOP_WORDS or lower in _CALENDAR or lower in phrase_set("prose.greetings")
    return opens or (is_verb(lower) and not is_given_name(lower) and lower != "united")


def _classify(text: str, start: int, run: str) -> Iterator[Name]:
    start, words = _trimmed(start, run)
    lowered = [word.lower().rstrip(",.") for word in words]
    titled = max((at + 1 for at, word in enumerate(lowered[:-1]) if word in _TITLES), default=0)
    if titled > 1 and words[titled - 1].isupper():
        yield from _classify(text, start, " ".join(words[: titled - 1]))
    start += sum(len(word) + 1 for word in words[:titled])
    name, lowered = " ".join(words[titled:]), lowered[titled:]
    end = start + len(name)
    # A longer run is several names in a row, as in a signature; before `@` stands an address.
    is_run_on = len(lowered) > _MAX_NAME_WORDS + 1 or (len(lowered) > 3 and is_given_name(lowered[0]))
    if len(name) < 2 or lowered[-1] in _TITLES or is_run_on or text.startswith("@", end):
        return
    if lowered[-1] in _TAKES_OF and (place := _OF_PLACE.match(text, end)):
        yield Name(start, place.end(), text[start : place.end()], ENTITIES)
    elif len(lowered) > 1 and (lowered[-1] in LEGAL_FORMS or lowered[-1] in BODY_NOUNS):
        if not is_label(" ".join(lowered[:-1])) and not (lowered[0] in _COMPASS and lowered[1] == "bank"):
            yield Name(start, end, name, ENTITIES)
    elif _is_person(text, start, name, titled=bool(titled)):
        yield Name(start, end, name, PEOPLE)
    elif _is_company(text, start, end):
        yield Name(start, end, name, ENTITIES)


def _is_person(text: str, start: int, name: str, *, titled: bool) -> bool:
    words, end = name.lower().split(), start + len(name)
    if len(words) > _MAX_NAME_WORDS or name.isupper() or "&" in name or any(char.isdigit() for char in name):
        return False
    if not _NOT_SURNAMES.isdisjoint(words) or not BODY_NOUNS.isdisjoint(words):
        return False
    lead = text[max(0, start - 30) : start]
    if titled or _HONORIFIC.search(lead):
        return True
    if word_before(text, start) in DETERMINERS - {"that", "both"} | {"in"} or lead.endswith("St. "):
        return False
    verb, first = predicate(text, start, end), words[0].partition("-")[0]
    is_given = is_given_name(first) and not (is_label(words[-1]) or is_gerund(words[-1]))
    acts_as_person = (
        verb in HUMAN_VERBS
        or _TASK_AFTER.match(text, end) is not None
        or verb == "to"
        or bool(_PERSON_BEFORE.search(lead))
    )
    if len(words) == 1:
        return is_given and (acts_as_person or (bool(verb) and first not in AMBIGUOUS))
    if is_given:
        return (first not in AMBIGUOUS or bool(verb)) and (len(words) < 4 or not name.istitle())
    if len(words) > 3 or any(word.isupper() and word[-1] != "." for word in name.split()):
        return False
    if any(word.endswith(".") for word in words[:-1]):
        return not name.startswith(("U.", "A. ", "B. ")) and not is_everyday(words[-1])
    is_unusual = not any(map(is_everyday, words))
    return (acts_as_person or bool(_PERSON_AFTER.match(text, end))) and (
        is_unusual or verb in ("said", "told")
    )


def _is_company(text: str, start: int, end: int) -> bool:
    if is_label(text[start:end]) or text[start:end].lower() in _NOT_SURNAMES | BODY_NOUNS:
        return False
    if _COMPANY_BEFORE.search(text[max(0, start - 30) : start]) or _COMPANY_AFTER.match(text, end):
        return True
    is_passive = " by " in text[end : end + 15]
    return (
        predicate(text, start, end) in _COMPANY_VERBS
        and not is_passive
        and word_before(text, start) not in DETERMINERS
    )
