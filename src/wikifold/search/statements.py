"""Reads from a line's sentences what `current` compares: subject, dates, amounts, and words of change."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from wikifold.language.cues import cues_in
from wikifold.language.given import DATE, Given, given_values
from wikifold.language.sentences import sentences
from wikifold.language.stems import stem
from wikifold.language.values import possible_values, word_values
from wikifold.language.vocabulary import any_pattern, any_phrase, listed_patterns, pairs, phrase_set, phrases
from wikifold.language.words import Wording, terms, tokens
from wikifold.search.rows import SearchEntry, Statement
from wikifold.search.things import changed_thing, is_switch, parts
from wikifold.text.patterns import lazy
from wikifold.wiki.lines import SPECULATION

_ACTS = ("moves", "stops", "resumes")
_NAME = r"(?P<name>[A-ZÀ-Þ][a-zß-ÿ]+(?: [A-ZÀ-Þ][\w'-]+)?)"
_SPEAKER = lazy(rf"(?:[A-ZÀ-Þ][\w.'-]* (?:\d+ )?){{1,3}}{any_phrase('cues.attribution')}: ")
_CLAUSE_END = lazy(r"; (?![^(]*\))")
_REFUSAL = lazy(any_pattern("changes.refusal"))
_NO_EVENT = lazy(
    rf"(?i){any_pattern('changes.describing')}|{any_pattern('changes.reaction')}".replace(
        "{deed}", any_phrase("tasks.deeds")
    )
)
_MOVED = lazy(any_pattern("changes.moved"))
_FIRST_PERSON = lazy(any_pattern("changes.first_person"))
_VOICE = lazy(rf"{_NAME} {any_phrase('cues.attribution')}: “")
_LABEL = lazy(r"^[^:“\"]{1,60}: ")
_ASIDE = lazy(r"\([^()]*\)")
_PROPER = lazy(rf"(?<=\w )[A-ZÀ-Þ]\w+|\b[A-Z]\w*[A-Z\d]\w*|(?i:\b{any_phrase('changes.ordinals')}\b)")
_NUMBERED = lazy(
    r"(?:(?<=#)|(?<=第)|(?<=[a-z] )(?<!to )(?<!from )(?<!now )(?<!has )(?<!have )"
    r"(?<! in )(?<! for )(?<! with ))\d+(?:\.\d+)*(?![\d,%])"
)
_FEW_TERMS = 2


def statements(entry: SearchEntry) -> Iterator[Statement]:
    """Only of what is dated, and is neither a guess nor a question."""
    if entry.type not in ("line", "text") or not entry.date or SPECULATION in entry.text:
        return
    before, voice = "", _VOICE.search(entry.text)
    for part in clauses(entry.text):
        said = _SPEAKER.sub("", part)
        if voice and any(_jobs(named := _FIRST_PERSON.sub(f"{voice['name']} is", said))):
            said = named
        values, acts = _told(said)
        if (values or acts) and not part.rstrip('”"').endswith(("?", "？")):
            own = _own_subject(said)
            if len(own) < _FEW_TERMS and "moves" in acts:  # `The audit slipped. New date is 4 May.`
                own |= _own_subject(before.partition(", ")[0])
            around = (subject_terms(_SPEAKER.sub("", entry.text)) | set(terms(entry.names))) - own
            new, old = (
                [keys for value, keys in values if value.is_old == is_old] for is_old in (False, True)
            )
            lists = (" ".join(sorted(words)) for words in (own, around, _names(said), new, old, acts))
            yield Statement(entry.page, entry.row, entry.kind, entry.date, entry.source, part, *lists)
        before = said


def clauses(text: str) -> list[str]:
    return [part for sentence in sentences(text) for part in _CLAUSE_END.split(sentence)]


def _own_subject(sentence: str) -> set[str]:
    """A label before a colon and an aside in brackets are only context, unless they are all there is."""
    sentence = _ASIDE.sub(" ", sentence)
    unlabelled = subject_terms(_LABEL.sub("", sentence))
    return unlabelled if len(unlabelled) >= _FEW_TERMS else subject_terms(sentence)


def subject_terms(text: str) -> set[str]:
    """`Shifted` tells of a change, where `shift` is a thing."""
    same, changing = _same_terms(), _changing_terms()
    things = changing.intersection(tokens(text)) - _changing_words()
    return {same.get(term, term) for term in terms(_undated(text)) if not term.isdigit()} - changing | things


def _names(sentence: str) -> set[str]:
    text = _undated(_ASIDE.sub(" ", sentence))
    label = found[0] if (found := _LABEL.match(text)) else ""
    text = text.removeprefix(label)
    return subject_terms(" ".join((label, *_PROPER.findall(text)))) | set(_NUMBERED.findall(text))


@lru_cache(maxsize=64)
def _undated(text: str) -> str:
    return DATE.sub(" ", text)


def _keys(value: Given, text: str) -> str:
    """A weekday is no value: `Friday` is another day in each note."""
    if value.kind == "quarter":
        return f"q:{value.text}"
    read = possible_values(value.text)
    if value.kind == "date":
        days = [f"d:{month:02}-{day:02}" for month, day in read.dates if 0 < month <= 12 and 0 < day <= 31]
        return " ".join(days or (f"d:{month:02}-" for month in read.months))
    counted = terms(text.partition(value.text)[2][:30])[:1]
    number = word_values("numbers").get(value.text, value.text.replace(",", ""))
    return f"n:{number}:{''.join(counted)}"


@lru_cache(maxsize=64)
def eventful(text: str) -> Wording:
    """Without the words that only look as if something was changed or decided."""
    return Wording(_NO_EVENT.sub(" ", text))


@lru_cache(maxsize=1 << 14)
def _told(said: str) -> tuple[list[tuple[Given, str]], list[str]]:
    """Its values with their keys, and its acts. One sentence stands on several pages."""
    values, acts = given_values(said), list(_acts(said))
    if "moves" not in acts and all(value.is_old for value in values):  # `Open from 4 May` moves nothing.
        values = [value._replace(is_old=False) for value in values]
    return [(value, keys) for value in values if (keys := _keys(value, said))], acts


def _acts(text: str) -> Iterator[str]:
    wording = eventful(text)
    cues = cues_in(wording)
    yield from (
        f"refuses:{stem(verb)}" for found in _REFUSAL.finditer(text) for verb in found.groups() if verb
    )
    if wording.has("changes.unsure") or cues["hedge"] or cues["undecided"]:
        return
    if cues["decision"] or cues["commitment"]:
        yield "decides" if cues["decision"] else "plans"
    yield from (act for act in _ACTS if wording.has(f"changes.{act}"))
    yield from ["moves"] * bool(_MOVED.search(text))
    yield from ["switches"] * is_switch(text)
    for part in parts(_ASIDE.sub(" ", wording.text)):
        if thing := subject_terms(changed_thing(_undated(part))):
            yield f"{'redates' if DATE.search(part) else 'ends'}:{'_'.join(sorted(thing))}"
    if not cues["undone"]:
        replaced = (found[1] for pattern in _patterns("replaced") for found in pattern.finditer(text))
        yield from (f"replaces:{'_'.join(sorted(old))}" for old in map(subject_terms, replaced) if old)
        opening = {*wording.words[:5], *tokens(_LABEL.sub("", text))[:5]}
        yield from (f"did:{stem(word)}" for word in phrase_set("cues.report") & opening)
    posts = (
        subject_terms(found[1]) for pattern in _patterns("takes_over") for found in pattern.finditer(text)
    )
    yield from (f"takes_over:{'_'.join(sorted(post))}" for post in posts if post)
    yield from _jobs(text)


def _jobs(text: str) -> Iterator[str]:
    moved = {found["name"] for pattern in _patterns("new_job") for found in pattern.finditer(text)}
    placed = {found["name"] for pattern in _patterns("job") for found in pattern.finditer(text)}
    yield from (f"new_job:{name.replace(' ', '_')}" for name in moved)
    yield from (f"job:{name.replace(' ', '_')}" for name in placed - moved)


@cache
def _patterns(entry: str) -> list[re.Pattern[str]]:
    job = rf"(?i:{any_phrase('jobs.heads')}|chief)\b"
    listed = listed_patterns(f"changes.{entry}")
    return [lazy(each.replace("{name}", _NAME).replace("{job}", job)) for each in listed]


@cache
def _same_terms() -> dict[str, str]:
    return {stem(word): stem(usual) for word, usual in pairs("changes.same").items()}


@cache
def _changing_terms() -> frozenset[str]:
    """`Move` stays, since it is as often the thing that has a date."""
    return frozenset(terms(" ".join(_changing_words()))).difference(_same_terms().values())


@cache
def _changing_words() -> frozenset[str]:
    entries = (*(f"changes.{act}" for act in (*_ACTS, "timing")), "cues.decision", "cues.attribution")
    return frozenset(" ".join(phrase for entry in entries for phrase in phrases(entry)).split())
