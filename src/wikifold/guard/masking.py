"""Mask a text or a whole note."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from wikifold.errors import NoteError
from wikifold.guard import credentials, money, personal
from wikifold.guard.cues import compiled
from wikifold.guard.holding import Known, held_passages
from wikifold.guard.marked import is_wholly_marked, marked_passages, with_what_is_under, without_marked_files
from wikifold.guard.marks import is_marked
from wikifold.guard.quarantine import quarantined_passages
from wikifold.guard.rules import RuleSet
from wikifold.guard.view import BARRIER, WITHHELD, Span, View, blank, view_of
from wikifold.notes.model import Note, Participant, Passage

TERM = "configured term"
MARKED = "marked confidential"

_ALWAYS = RuleSet(*credentials.WORDED_RULES, *personal.EMAIL_RULES, *money.WORDED_RULES)
_WITH_A_DIGIT = RuleSet(*money.NUMERIC_RULES, *personal.SHORT_NUMBER_RULES, *credentials.NUMERIC_RULES)
_WITH_A_LONG_NUMBER = RuleSet(*personal.NUMBER_RULES)
_STRICT = RuleSet(*money.STRICT_RULES, *personal.STRICT_RULES)
_DOUBTFUL = RuleSet(*money.DOUBTFUL_RULES)
_DIGIT = re.compile(r"\d")
_LABEL = re.compile(r".{1,60}:")
_LONG_NUMBER = re.compile(r"\d(?:[^\d\n]{0,2}\d){4}")
# Dates, times and the ids that exports put in file names.
_PATH_NOISE = (
    rf"(?i)(?<!\d)(?:{personal.DATE}|1[5-9]\d{{8}})(?!\d)|[a-f\d]{{8}}(?:-?[a-f\d]{{4}}){{3}}-?[a-f\d]{{12}}"
    rf"|\.[a-z]\w{{1,3}}$"
)
# `invoice-10423` and `budget-review-2` are numbered, where `salary-145000` is not.
_SERIAL = r"[\d.-]+(?<!\d\d00)"
_LONGEST_CONTEXT = 60


class Masked(NamedTuple):
    note: Note
    withheld: dict[str, int]
    """How many values of each category were masked."""
    quarantined: int


class Guard:
    """Finds confidential values, and the `terms` that a wiki's config adds to them."""

    def __init__(self, terms: Iterable[str] = (), *, passes_amounts: bool = False) -> None:
        self.passes_amounts = passes_amounts
        patterns = list(filter(None, map(_term_pattern, sorted(terms, key=len, reverse=True))))
        # Not a `Rule`: its pattern would be kept on disk, and the terms are confidential.
        self._terms = re.compile("|".join(patterns), re.ASCII) if patterns else None

    def find(self, text: str, strict: bool = False, *, doubtful: bool = False) -> list[Span]:
        """Sorted spans that do not overlap. `strict` is for external input.

        `doubtful` adds figures that only sound like money. A note loses them, but a finished line is not
        refused for them, since a person or an earlier release may have written it.
        """
        view = view_of(text)
        spans = _ALWAYS.find(view)
        if self._terms:
            spans += (Span(*found.span(), TERM) for found in self._terms.finditer(view.lower))
        if _DIGIT.search(view.lower):
            spans += _WITH_A_DIGIT.find(view)
            spans += _WITH_A_LONG_NUMBER.find(view) if _LONG_NUMBER.search(view.lower) else ()
            spans += _STRICT.find(view) if strict else ()
        spans += _DOUBTFUL.find(view) if doubtful else ()
        if self.passes_amounts:
            spans = [span for span in spans if span.category not in (money.MONEY, money.RATIO)]
        return view.locate(spans) if spans else []

    def has_term(self, text: str) -> bool:
        """A quick look for the configured terms alone."""
        return bool(self._terms and self._terms.search(View(text).lower))

    def mask(self, text: str, strict: bool = False) -> str:
        # A mask shortens the text, which can bring a figure within reach of a word such as "salary".
        while (masked := blank(text, self.find(text, strict))) != text:
            text = masked
        return text

    def mask_note(self, note: Note, known: Known = lambda name: False) -> Masked:
        """The note with nothing confidential in any field, and `held` set on its judgement calls.

        Passages keep their ids and positions.
        """
        return _NoteMasker(self, note).masked(known)

    def mask_path(self, path: str) -> str:
        """A path as output may show it."""
        try:
            self.check_path(path)
        except NoteError as error:
            return error.path
        return path

    def check_path(self, path: str) -> None:
        """Every line cites its note's path, so a path cannot be masked."""
        name = compiled(_PATH_NOISE).sub(lambda match: BARRIER * len(match[0]), path)
        spaced = re.sub(r"(?<!\d)[-_]|[-_](?!\d)|/", " ", name)
        # A term may hold a date, or look like an extension.
        terms = [span for span in self.find(path) if span.category == TERM]
        found = {*self.find(name), *self.find(spaced)}
        sums = {span for span in found if span.category in (money.MONEY, money.RATIO, money.RATING)}
        serials = {span for span in sums if re.fullmatch(_SERIAL, name[span.start : span.end])}
        if spans := sorted({*terms, *(found - serials)}):
            kind = spans[0].category
            problem = f"its name holds a confidential value ({kind}), and every line would cite it"
            raise NoteError(problem, "rename this note", path=blank(path, spans))


def _term_pattern(term: str) -> str:
    """`Blue Heron` is also `blue-heron`, `BlueHeron` and `Blue Herons`."""
    parts = re.findall(r"[^\s_./-]+", View(term).lower)
    if not parts:
        return ""
    pattern = re.sub("ss|ß", "(?:ss|ß)", r"[\s_./・-]{0,3}".join(map(re.escape, parts)))
    before = r"(?<![a-z\d])" if parts[0][0].isascii() else ""
    last = parts[-1][-1]
    after = r"(?!\d)" if last.isdigit() else r"s?(?![a-z])" if last.isascii() else ""
    return before + pattern + after


class _NoteMasker:
    def __init__(self, guard: Guard, note: Note) -> None:
        self._guard, self._note = guard, note
        self._withheld: Counter[str] = Counter()
        self._mask = cache(lambda text: guard.mask(text, note.external))
        self._topics = cache(self._masked_topics)

    def masked(self, known: Known) -> Masked:
        note = self._note
        if is_wholly_marked(note):
            passages = tuple(map(_withhold, note.passages))
            empty = Note(note.path, WITHHELD, note.date, note.source_type, passages, note.unit, note.digest)
            empty = replace(empty, context=note.context, verbatim=note.verbatim)
            return Masked(empty, {MARKED: len(passages)}, 0)
        marked = marked_passages(note)
        note = without_marked_files(note)
        quarantined = quarantined_passages(note) - marked
        self._withheld.update([MARKED] * len(marked))
        removed = with_what_is_under(note.passages, marked | quarantined)
        is_removed = any(note.passages[at].text.rstrip(":： ") == note.title for at in removed)
        title = WITHHELD if is_removed else self._mask(note.title)
        masked = replace(
            note,
            passages=tuple(self._passages(removed)),
            parts=(),
            margins=(),
            title=title,
            series=self._mask(note.series) if title == note.title else WITHHELD,
            url=self._mask(note.url),
            participants=self._people(note.participants),
            absent=self._people(note.absent),
            authors=tuple(filter(self._clean, note.authors)),
            tags=tuple(filter(self._clean, note.tags)),
            hints=tuple(hint for hint in note.hints if self._clean(hint[1])),
            attributes={k: self._after(k, value) for k, value in note.attributes.items() if self._clean(k)},
        )
        held = zip(masked.passages, held_passages(masked, known), strict=True)
        passages = tuple(replace(each, held=reason) if reason else each for each, reason in held)
        return Masked(replace(masked, passages=passages), dict(self._withheld), len(quarantined))

    def _passages(self, removed: set[int]) -> Iterator[Passage]:
        label = ""
        for at, passage in enumerate(self._note.passages):
            context = label or _subject(passage.text, passage.topics)
            yield _withhold(passage) if at in removed else self._passage(passage, context)
            # `Phone:` on the line above says what a bare number is.
            label = passage.text if _LABEL.fullmatch(passage.text) else ""

    def _passage(self, passage: Passage, context: str) -> Passage:
        passage = replace(passage, aside="") if passage.aside else passage
        text = self._after(context, passage.text, count=True)
        cells = tuple((self._mask(name), self._cell(context, name, words)) for name, words in passage.cells)
        if cells != passage.cells:
            joined = " | ".join(words for _, words in cells if words)
            text = self._mask(joined) if joined.count(WITHHELD) >= text.count(WITHHELD) else text
        raw = text if passage.raw == passage.text else self._after(context, passage.raw)
        if raw.count(WITHHELD) < text.count(WITHHELD) or cells != passage.cells:
            raw = text  # Markup hid a value from the rules.
        topics, speaker = self._topics(passage.topics), self._mask(passage.speaker)
        if (text, raw, topics, speaker) == (passage.text, passage.raw, passage.topics, passage.speaker):
            return passage
        return replace(passage, text=text, raw=raw, topics=topics, speaker=speaker, cells=cells)

    def _cell(self, context: str, column: str, words: str) -> str:
        if words and is_marked(column, heading=True):
            return WITHHELD
        return self._after(f"{context} {column[:_LONGEST_CONTEXT]}".strip(), words)

    def _after(self, context: str, text: str, count: bool = False) -> str:
        """Mask `text`, read as what follows `context`."""
        lead = f"{context.rstrip(':')}: " if context else ""
        spans = [
            Span(max(0, start - len(lead)), end - len(lead), category)
            for start, end, category in self._guard.find(lead + text, self._note.external, doubtful=True)
            if end > len(lead)
        ]
        if count:
            self._withheld.update(span.category for span in spans)
        return self._mask(blank(text, spans)) if spans else text

    def _masked_topics(self, topics: tuple[str, ...]) -> tuple[str, ...]:
        above = topics[:-1]
        return (*self._topics(above), self._after(_subject(topics[-1], above), topics[-1])) if topics else ()

    def _clean(self, name: str) -> str:
        """Half a name would match the wrong page or draft a new one, so all of it goes."""
        return name if self._mask(name) == name else ""

    def _people(self, people: tuple[Participant, ...]) -> tuple[Participant, ...]:
        return tuple(
            replace(person, affiliation=self._clean(person.affiliation), handle=self._clean(person.handle))
            for person in people
            if self._clean(person.name)
        )


def _subject(text: str, topics: tuple[str, ...]) -> str:
    """What tells the meaning of bare values: the heading above them, and `Salaries` however far above."""
    if not (_DIGIT.search(text) or text.count(" ") < 3):
        return ""
    return _headings_above(topics)


@lru_cache(maxsize=64)
def _headings_above(topics: tuple[str, ...]) -> str:
    short = [topic for topic in topics if len(topic) <= _LONGEST_CONTEXT]
    nearest = [topic for topic in topics[-1:] if topic in short]
    return " ".join(dict.fromkeys([*filter(_is_about_money, short), *nearest]))


@lru_cache(maxsize=1024)
def _is_about_money(topic: str) -> bool:
    return money.HEADINGS.are_in(view_of(topic).cased)


def _withhold(passage: Passage) -> Passage:
    return replace(passage, text=WITHHELD, raw=WITHHELD, speaker="", topics=(), cells=(), aside="")
