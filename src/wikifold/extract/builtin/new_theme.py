"""Propose one new theme, when a note dwells on a topic that no theme covers."""

import re
from collections import defaultdict
from functools import lru_cache

from wikifold.claims import Claim, Subject
from wikifold.config import THEMES
from wikifold.extract.builtin import cues
from wikifold.extract.builtin.grammar import VERBS, has_clause, is_everyday, is_past
from wikifold.extract.builtin.person_spans import PersonSpans
from wikifold.extract.builtin.reading import Reading
from wikifold.extract.builtin.statements import Statement
from wikifold.extract.builtin.topics import Topics, is_label
from wikifold.language.words import STOP_WORDS, Wording, is_unspaced, terms
from wikifold.notes.model import Note
from wikifold.text.patterns import lazy

_MIN_WORTH = 0.3
_MIN_UNDER_HEADING = 6
_MIN_REPEATS = 3
_MIN_SHARE = 0.25
_MAX_TITLE_WORDS = 6
_LEAD_INS = ("proposal", "discussion", "update", "updates", "presentation")
_PAIR = lazy(r"(?<![\w'’-])(?=([A-Za-z][a-z-]{2,30}|[A-Z]{2,5}) ([a-z]{3,30})\b)")
_COMPOUND = lazy(r"[\u30a1-\u30faー\u4e00-\u9fff]{4,14}")


def new_theme_claims(reading: Reading, people: PersonSpans, subjects: set[str]) -> list[Claim]:
    """`subjects` are the people and organisations that the note is about, which are no themes."""
    note = reading.note
    covered = {statement.passages[0].id for ties in reading.themes.values() for statement, _ in ties}
    solid = [statement for statement in reading.statements if statement.worth >= _MIN_WORTH]
    options = [(title, group, _MIN_UNDER_HEADING) for title, group in _by_heading(note, solid).items()]
    if not options:
        options = [(title, group, _MIN_REPEATS) for title, group in _by_phrase(reading.statements).items()]
    for title, group, least in sorted(options, key=lambda option: -len(option[1]) / option[2]):
        wanted = set(terms(title))
        is_dwelt_on = len(group) >= max(least, _MIN_SHARE * len(solid) * least / _MIN_UNDER_HEADING)
        is_new = sum(statement.passages[0].id in covered for statement in group) < len(group) / 4
        if is_dwelt_on and is_new and not _is_named(wanted, subjects) and not people.spans(title):
            return [s.claim(Subject(THEMES, title), 1.0 if wanted & s.wording.terms else 0.7) for s in group]
    return []


def _is_named(title: set[str], subjects: set[str]) -> bool:
    names = (set(terms(subject)) for subject in subjects)
    return any(name and (title <= name or name <= title) for name in names)


def _by_heading(note: Note, statements: list[Statement]) -> dict[str, list[Statement]]:
    """Statements by the outermost heading that could be a theme's title."""
    groups, topics = defaultdict(list), Topics(note)
    # The headings of an article only arrange it: History, Conclusion.
    for statement in statements if not note.external else ():
        if title := next(filter(None, map(_as_title, topics.above(statement.passages[0]))), ""):
            groups[title].append(statement)
    return groups


@lru_cache(maxsize=1024)
def _as_title(topic: str) -> str:
    """`Pricing discussion` gives `Pricing`. A task, a question or a one-off event gives nothing."""
    words = re.split(r": | [-–—] ", topic)[-1].split()
    if words[0].lower() in VERBS and len(words) > 1 and not is_label(words[0]) and not topic.istitle():
        return ""
    while words and is_label(words[-1]):
        words.pop()
    while len(words) > 2 and (words[0].lower() in _LEAD_INS or words[0] in STOP_WORDS):
        words.pop(0)
    title = " ".join(words).removesuffix("関連")
    if not 0 < len(title) <= 50 or len(words) > _MAX_TITLE_WORDS or has_clause(Wording(title)):
        return ""
    if (is_label(words[0]) and len(words) < 3) or re.search(
        r"[?？`!#@/,\"“]|\d\d|(?i:meeting|minutes)|会議", title
    ):
        return ""
    if len(words) == 1 and (title.isupper() or is_everyday(title.lower())) and title != topic:
        return ""
    return title[0].upper() + title[1:] if words[0].islower() else title


def _by_phrase(statements: list[Statement]) -> dict[str, list[Statement]]:
    """Statements by the two-word terms, or Japanese compounds, that they repeat."""
    groups = defaultdict(list)
    for statement in statements:
        pairs = [pair for pair in _PAIR.findall(statement.text) if all(map(_is_topical, pair))]
        phrases = [f"{first if first.isupper() else first.capitalize()} {second}" for first, second in pairs]
        phrases += _COMPOUND.findall(statement.text) if is_unspaced(statement.text) else []
        for phrase in dict.fromkeys(phrases):
            groups[phrase].append(statement)
    return {phrase: group for phrase, group in groups.items() if len(group) >= _MIN_REPEATS}


@lru_cache(maxsize=1 << 14)
def _is_topical(word: str) -> bool:
    return (
        word.lower() not in STOP_WORDS
        and not is_past(word.lower())
        and not is_label(word)
        and not cues.SLANT.within(Wording(word))
    )
