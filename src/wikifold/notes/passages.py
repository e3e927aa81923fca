"""Lines to passages: sentences with their speaker, role and topics."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import NamedTuple

from wikifold.language.sentences import sentence_spans
from wikifold.notes.labels import classify, split_label, split_sentence
from wikifold.notes.lines import BOLD_LEVEL, Body, Line
from wikifold.notes.model import Passage, Role
from wikifold.notes.roles import is_action, is_furniture, is_meta, listed_agenda
from wikifold.notes.roster.find import Roster
from wikifold.notes.speakers import Speakers, Turn
from wikifold.text.patterns import lazy
from wikifold.text.plain import plain

_CONTINUATION = lazy(r"(?:\.\.\.|…)\s*")
_BOLD_TOPIC = lazy(r"(\*\*[^*]{3,80}[^\W_]\*\*) +(?=[A-Z][a-z])")
_NEXT_TURN = lazy(r"(?<=[.?!。])\s+(?=\S)|\s(?=[A-Z]{2,3} ?(?:→|->|:))")
_QUOTE_MARKS = lazy(r"(?<=[\r\n])[ \t>]+")
_WRAPPED_JAPANESE = r"(?<=[、-鿿])[\r\n]\s*(?=[、-鿿])"
_LABEL_LEVEL = BOLD_LEVEL + 1
_LONGEST_TOPIC = 200
_NARROWEST_WRAP = 55


@dataclass
class _Parent:
    depth: int
    words: str
    speaker: str
    """Set when the bullet is only a speaker's name."""
    passage: int = -1


class _Heading(NamedTuple):
    level: int
    words: str
    passage: int


@dataclass
class _Builder:
    body: Body
    file: str
    roster: Roster
    speakers: Speakers
    agenda: set[int]
    passages: list[Passage] = field(default_factory=list)
    headings: list[_Heading] = field(default_factory=list)
    parents: list[_Parent] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    block: int = 0
    quote: int = 0
    last_speaker: str = ""
    floor: str = ""
    """Whose turn runs on into paragraphs that have no label."""
    line: Line | None = None

    def add(self, run: list[Line]) -> None:
        first = run[0]
        self._place(first)
        if first.kind == "heading":
            self._heading(first, first.level)
        elif first.start in self.roster.lines:
            self._roster_line(first)
        elif first.kind == "row":
            self._row(first)
        elif first.kind == "text":
            self._text(run)

    def add_shared(self, line: Line) -> None:
        self._place(line)
        if line.kind == "heading":
            self._heading(line, line.level)
        else:
            self._emit(line.start, line.end, "meta")

    def _place(self, line: Line) -> None:
        self.line = line
        while self.parents and self.parents[-1].depth >= line.depth + (not line.item):
            self.parents.pop()
        # A label such as `Next steps:` governs the list under it and no more.
        if line.opens and not line.depth and not line.item and line.kind != "row":
            self.headings = [heading for heading in self.headings if heading.level != _LABEL_LEVEL]
        same_quote = line.quote and line.quote == self.quote
        if not same_quote and (line.opens or line.kind == "row"):
            self.block += 1
        self.quote = line.quote

    def _roster_line(self, line: Line) -> None:
        """A paragraph may say who was there and go on to what happened."""
        spans = [] if line.cells else sentence_spans(line.source)
        news = {(start, end) for start, end in spans if _is_news(plain(line.source[start:end]))}
        if len(spans) < 2 or not news:
            self._emit(line.start, line.end, "roster")
            return
        for start, end in spans:
            self._emit(line.start + start, line.start + end, "text" if (start, end) in news else "roster")

    def _row(self, row: Line) -> None:
        """A bare number means nothing without its column's name."""
        cells = [plain(cell) for cell in row.cells]
        if row.opens:
            self.columns = cells
        for at, (cell, column) in enumerate(zip(cells, self.columns, strict=False)):
            if not row.opens and column and re.fullmatch(r"[\W\d]*\d\W*[kKmM万億]?", cell[:100]):
                cells[at] = f"{column}: {cell}"
        role: Role = "meta" if row.opens or is_meta(row) else self._role(row)
        own = len(self.passages)
        self._emit(row.start, row.end, role, text=" | ".join(filter(None, cells)))
        if self._emitted(own) >= 0 and not row.opens:
            pairs = tuple(zip_longest(self.columns, cells, fillvalue=""))
            self.passages[own] = replace(self.passages[own], cells=pairs)

    def _heading(self, line: Line, level: int) -> None:
        turn = self.speakers.turn(line.source) if line.level >= BOLD_LEVEL else None
        # What stands under a participant's name alone is theirs.
        owner = turn or (self.speakers.turn(f"{line.words}:") if ":" not in line.words else None)
        self.floor = owner.speaker if owner and (turn or owner.start > len(line.words)) else ""
        if turn and turn.start == len(line.source):
            return
        while self.headings and self.headings[-1].level >= level:
            self.headings.pop()
        label, rest = split_label(line)
        is_fact = bool(rest) and classify(label) in ("meta", "officer")
        role: Role = "roster" if rest and line.start in self.roster.lines else "heading"
        own = len(self.passages)
        self._emit(line.start, line.end, "quote" if line.quote else "meta" if is_fact else role)
        if line.words and not is_fact and not line.quote:
            words = line.words.rstrip(":： ")[:_LONGEST_TOPIC]
            self.headings.append(_Heading(level, words, self._emitted(own)))

    def _text(self, run: list[Line]) -> None:
        first = run[0]
        turn = self.speakers.turn(first.source)
        label, rest = split_label(first)
        bare_label = len(run) == 1 and label and not rest and len(label.split()) <= 4 and not turn
        is_name = len(run) == 1 and self.speakers.is_listed(first.words)
        if (bare_label or is_name) and not first.depth and first.tick is None:
            self._heading(first, _LABEL_LEVEL)
            return
        if label in ("Topic", "Subtopic") and rest and not first.depth and len(rest.split()) <= 8:
            self._heading(first, BOLD_LEVEL)
            return
        self._paragraph(run, turn, bool(bare_label))

    def _paragraph(self, run: list[Line], turn: Turn | None, bare_label: bool) -> None:
        first, end, own = run[0], run[-1].end, len(self.passages)
        start, speaker = first.start, self._inherited(first)
        if turn:
            start, speaker = start + turn.start, turn.speaker
            self.block += not first.opens and not first.quote
            holds_floor = start == end or (self.speakers.is_transcript and not first.depth)
            self.floor = speaker if holds_floor and not first.depth else ""
        elif dots := _CONTINUATION.match(first.source):
            start, speaker = start + dots.end(), self.last_speaker
        elif signature := self.speakers.signature(run[-1].source):
            end, speaker = run[-1].start + signature.start, signature.speaker
        elif first.item and (lead := _BOLD_TOPIC.match(first.source)):
            self._emit(start, start + lead.end(1), "heading")
            self.parents.append(_Parent(first.depth or 1, plain(lead[1]), "", self._emitted(own)))
            start, own = start + lead.end(), len(self.passages)
        role: Role = "heading" if bare_label else self._role(first)
        is_detail = role == "text" and len(run) == 1 and not turn and is_meta(first)
        if is_detail or is_furniture(first) or (role == "action" and _is_empty_task(first)):
            role = "meta"
        self._turns(start, end, role, speaker)
        if first.item:
            words = plain(self.body.visible[start : min(end, start + 5 * _LONGEST_TOPIC)])
            parent = _Parent(first.depth or 1, words.rstrip(":：")[:_LONGEST_TOPIC], "" if words else speaker)
            parent.passage = self._emitted(own)
            self.parents.append(parent)

    def _emitted(self, number: int) -> int:
        return number if number < len(self.passages) else -1

    def _inherited(self, line: Line) -> str:
        if 0 < len(split_label(line)[0].split()) <= 3:
            self.floor = ""
        elif not line.opens or (line.depth and not line.item):
            return self.floor or self.last_speaker
        return next((parent.speaker for parent in self.parents if parent.speaker), self.floor)

    def _role(self, line: Line) -> Role:
        if line.quote:
            return "quote"
        if line.start in self.agenda and not self.speakers.turn(line.source):
            return "meta"
        above = [
            *(heading.words for heading in self.headings[-2:]),
            *(parent.words for parent in self.parents),
        ]
        return "action" if line.tick is not None or "action" in map(classify, above) else "text"

    def _turns(self, start: int, end: int, role: Role, speaker: str) -> None:
        """One bullet may hold several turns."""
        source, at = self.body.visible[start:end], 0
        for gap in _NEXT_TURN.finditer(source) if role != "quote" else ():
            if gap.start() >= at and (turn := self.speakers.turn(source, gap.end())):
                self._sentences(start + at, start + gap.start(), role, speaker)
                at, speaker = turn.start, turn.speaker
                self.block += 1
        self._sentences(start + at, end, role, speaker)
        self.last_speaker = speaker

    def _sentences(self, start: int, end: int, role: Role, speaker: str) -> None:
        for first, last in sentence_spans(self.body.visible[start:end]):
            self._emit(start + first, start + last, role, "" if role == "meta" else speaker)

    def _emit(self, start: int, end: int, role: Role, speaker: str = "", text: str = "") -> None:
        source = self.body.visible[start:end]
        if not text and "\n" in source.replace("\r", "\n"):
            source = _QUOTE_MARKS.sub("", source)
            source = source if source.isascii() else re.sub(_WRAPPED_JAPANESE, "", source)
        text = text or plain(source)
        if not re.search(r"\w", text):
            return
        if role == "text" and re.fullmatch(r"#\d+|https?://\S+", text):
            role = "meta"
        if role == "text" and is_action(text, self.roster.present):
            role = "action"
        topics = (*(heading.words for heading in self.headings), *(p.words for p in self.parents if p.words))
        first, last = self.body.line_number(start), self.body.line_number(end - 1)
        raw = self.body.text[start:end]
        above = [heading.passage for heading in self.headings] + [parent.passage for parent in self.parents]
        line = self.line
        self.passages.append(
            Passage(
                *(len(self.passages), text, raw, self.file, first, last, role, speaker, topics, self.block),
                parent=max(above, default=-1),
                item=bool(line and (line.item or line.depth)),
                ticked=bool(line and line.tick),
            )
        )


def build_passages(
    body: Body, shared: Sequence[Line], lines: Sequence[Line], file: str, roster: Roster, speakers: Speakers
) -> tuple[Passage, ...]:
    """`shared` lines stand above every meeting of rolling minutes, and are no one meeting's news."""
    builder = _Builder(body, file, roster, speakers, listed_agenda(lines))
    for line in shared:
        builder.add_shared(line)
    for run in _runs(lines, roster, speakers):
        builder.add(run)
    return tuple(builder.passages)


def _is_news(words: str) -> bool:
    labels = (split_label(Line(0, "", words=words))[0], split_sentence(words)[0])
    return not any(map(classify, labels)) and sum(map(str.islower, words.split())) > 2


def _is_empty_task(line: Line) -> bool:
    return is_meta(line) and "](" not in line.source


def _runs(lines: Sequence[Line], roster: Roster, speakers: Speakers) -> Iterator[list[Line]]:
    """Soft-wrapped lines, joined."""
    run: list[Line] = []
    for line in lines:
        if run and not _wraps(run[-1], line, roster, speakers):
            yield run
            run = []
        run.append(line)
    if run:
        yield run


def _wraps(previous: Line, line: Line, roster: Roster, speakers: Speakers) -> bool:
    """People also end a line to end a thought, with no full stop and no blank line."""
    if line.opens or line.kind != "text" or not roster.lines.isdisjoint((previous.start, line.start)):
        return False
    if speakers.turn(line.source) or _CONTINUATION.match(line.source) or not previous.words:
        return False
    turn = speakers.turn(previous.source)
    if (turn and turn.start == len(previous.source)) or speakers.signature(previous.source):
        return False
    label = split_label(line)[0]
    if label and line.words != label and len(label.split()) <= 3 and not label[0].islower():
        return False
    if is_meta(previous) or (line.words.startswith("http") and previous.words.endswith((".", ":"))):
        return False
    if line.words[:1].islower() or previous.words.endswith((",", "、")):
        return True
    unfinished = re.search(r"\b(?:the|an?|of|to|and|or|with|for|in|by|from|that|at|is)$", previous.words[-9:])
    if not unfinished and previous.source.endswith((")", "\\", "<br>")):
        return False
    width = sum(1 + (char > "\u2fff") for char in previous.words[:200])
    return bool(unfinished) or (_NARROWEST_WRAP <= width <= 125 and not is_action(line.words, roster.present))
