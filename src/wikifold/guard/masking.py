"""Mask a text or a whole note."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from wikifold.errors import NoteError
from wikifold.guard import credentials, money, personal
from wikifold.guard.holding import Known, held_passages
from wikifold.guard.marked import MARKED, is_wholly_marked, marked_passages
from wikifold.guard.quarantine import quarantined_passages
from wikifold.guard.rules import Rule, RuleSet, compiled
from wikifold.guard.view import BARRIER, WITHHELD, Span, View
from wikifold.notes.model import Note, Participant, Passage

TERM = "configured term"

_ALWAYS = (*credentials.CERTAIN_RULES, *credentials.LIKELY_RULES, *personal.EMAIL_RULES, *money.WORDED_RULES)
_WITH_A_DIGIT = (*_ALWAYS, *money.NUMERIC_RULES, *personal.SHORT_NUMBER_RULES)
_DIGIT = re.compile(r"\d")
_LONG_NUMBER = re.compile(r"\d(?:[^\d\n]{0,2}\d){4}")
# Dates, times and the ids that exports put in file names.
_PATH_NOISE = (
    rf"(?i)(?<!\d)(?:{personal.DATE}|1[5-9]\d{{8}})(?!\d)|[a-f\d]{{8}}(?:-?[a-f\d]{{4}}){{3}}-?[a-f\d]{{12}}"
    rf"|\.[a-z]\w{{1,3}}$"
)
_LONGEST_CONTEXT = 60


class Masked(NamedTuple):
    note: Note
    withheld: dict[str, int]
    """How many values of each category were masked."""
    quarantined: int


class Guard:
    """Finds confidential values, and the `terms` that a wiki's config adds to them."""

    def __init__(self, terms: Iterable[str] = ()) -> None:
        patterns = [
            pattern for term in sorted(terms, key=len, reverse=True) if (pattern := _term_pattern(term))
        ]
        self._terms = Rule(TERM, "|".join(patterns)) if patterns else None

    def find(self, text: str, strict: bool = False) -> list[Span]:
        """Sorted spans that do not overlap. `strict` is for external input."""
        view = View(text)
        digits = bool(_DIGIT.search(view.lower))
        spans = _rule_set(digits).find(view)
        rules = [self._terms] if self._terms else []
        if digits and _LONG_NUMBER.search(view.lower):
            rules += personal.NUMBER_RULES
        if digits and strict:
            rules += (*money.STRICT_RULES, *personal.STRICT_RULES)
        return view.locate([*spans, *(span for rule in rules for span in rule.find(view))])

    def mask(self, text: str, strict: bool = False) -> str:
        # A mask shortens the text, which can bring a figure within reach of a word such as "salary".
        while (masked := _blank(text, self.find(text, strict))) != text:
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
        # `invoice-10423` is a serial number, where `salary-145000` is not.
        serials = {
            s
            for s in found
            if s.category == money.MONEY and re.fullmatch(r"[\d-]+(?<!00)", name[s.start : s.end])
        }
        if spans := sorted({*terms, *(found - serials)}):
            problem = (
                f"its name holds a confidential value ({spans[0].category}), and every line would cite it"
            )
            raise NoteError(problem, "rename this note", path=_blank(path, spans))


@cache
def _rule_set(digits: bool) -> RuleSet:
    return RuleSet(_WITH_A_DIGIT if digits else _ALWAYS)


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


def _blank(text: str, spans: Iterable[Span]) -> str:
    pieces, done = [], 0
    for start, end, _ in spans:
        if start >= done:
            pieces += [text[done:start], WITHHELD]
        done = max(done, end)
    return "".join(pieces) + text[done:]


class _NoteMasker:
    def __init__(self, guard: Guard, note: Note) -> None:
        self._guard, self._note = guard, note
        self._withheld: Counter[str] = Counter()
        self._mask = cache(lambda text: guard.mask(text, note.external))
        self._removed: set[str] = set()

    def masked(self, known: Known) -> Masked:
        note = self._note
        if is_wholly_marked(note):
            passages = tuple(map(_withhold, note.passages))
            empty = Note(note.path, WITHHELD, note.date, note.source_type, passages, note.unit, note.digest)
            return Masked(
                replace(empty, context=note.context, verbatim=note.verbatim), {MARKED: len(passages)}, 0
            )
        marked = marked_passages(note.passages)
        quarantined = quarantined_passages(note) - marked
        self._withheld.update([MARKED] * len(marked))
        self._removed = {note.passages[at].text for at in marked | quarantined}
        masked = replace(
            note,
            passages=tuple(self._passages(marked | quarantined)),
            title=self._label(note.title),
            series=WITHHELD if self._label(note.title) != note.title else self._mask(note.series),
            url=self._mask(note.url),
            participants=self._people(note.participants),
            absent=self._people(note.absent),
            authors=tuple(filter(self._clean, note.authors)),
            tags=tuple(filter(self._clean, note.tags)),
            hints=tuple(hint for hint in note.hints if self._clean(hint[1])),
            attributes={
                key: self._after(key, value) for key, value in note.attributes.items() if self._clean(key)
            },
        )
        held = zip(masked.passages, held_passages(masked, known), strict=True)
        passages = tuple(replace(each, held=reason) if reason else each for each, reason in held)
        return Masked(replace(masked, passages=passages), dict(self._withheld), len(quarantined))

    def _passages(self, removed: set[int]) -> Iterator[Passage]:
        label = ""
        for at, passage in enumerate(self._note.passages):
            # `Phone:` on the line above, or a heading `Salaries`, says what a bare number is.
            context = label or "".join(passage.topics[-1:])
            yield _withhold(passage) if at in removed else self._passage(passage, context)
            label = passage.text if passage.text.endswith(":") else ""

    def _passage(self, passage: Passage, context: str) -> Passage:
        text = self._after(context, passage.text, count=True)
        raw = text if passage.raw == passage.text else self._after(context, passage.raw)
        if raw.count(WITHHELD) < text.count(WITHHELD):
            raw = text  # Markup hid a value from the rules.
        topics = tuple(map(self._label, passage.topics))
        cells = tuple((self._mask(column), self._after(column, words)) for column, words in passage.cells)
        speaker = self._mask(passage.speaker)
        return replace(passage, text=text, raw=raw, topics=topics, speaker=speaker, cells=cells)

    def _after(self, context: str, text: str, count: bool = False) -> str:
        """Mask `text`, read as what follows `context`."""
        lead = f"{context.rstrip(':')}: " if 0 < len(context) <= _LONGEST_CONTEXT else ""
        spans = [
            Span(max(0, start - len(lead)), end - len(lead), category)
            for start, end, category in self._guard.find(lead + text, self._note.external)
            if end > len(lead)
        ]
        if count:
            self._withheld.update(span.category for span in spans)
        return self._mask(_blank(text, spans)) if spans else text

    def _label(self, text: str) -> str:
        return WITHHELD if text in self._removed else self._mask(text)

    def _clean(self, name: str) -> str:
        """Half a name would match the wrong page or draft a new one, so all of it goes."""
        return name if self._mask(name) == name else ""

    def _people(self, people: tuple[Participant, ...]) -> tuple[Participant, ...]:
        return tuple(
            replace(person, affiliation=self._clean(person.affiliation), handle=self._clean(person.handle))
            for person in people
            if self._clean(person.name)
        )


def _withhold(passage: Passage) -> Passage:
    return replace(passage, text=WITHHELD, raw=WITHHELD, speaker="", topics=(), cells=())
