"""Lines to passages: sentences with their speaker, role and topics."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import NamedTuple

from wikifold.language.grammar import is_past, predicate
from wikifold.language.sentences import sentence_spans
from wikifold.language.vocabulary import phrase_set
from wikifold.language.words import STOP_WORDS, tokens
from wikifold.notes.headings import LABEL_LEVEL, PLAIN_LEVEL, unmarked_headings
from wikifold.notes.labels import classify, split_label, split_sentence, split_words
from wikifold.notes.lines import BOLD_LEVEL, CALLOUT, Body, Line
from wikifold.notes.marks import Task, in_plain_words, is_stamped, task_of
from wikifold.notes.model import Passage, Role
from wikifold.notes.roles import (
    is_action,
    is_furniture,
    is_meta,
    is_owner,
    listed_agenda,
    lists_business,
    lists_tasks,
)
from wikifold.notes.roster.find import Roster
from wikifold.notes.speakers import Speakers, Turn
from wikifold.notes.stamps import may_be_mark
from wikifold.notes.wrapping import is_unfinished, runs
from wikifold.text.patterns import lazy
from wikifold.text.plain import plain

_CONTINUATION = lazy(r"(?:\.\.\.|…)\s*")
_BOLD_TOPIC = lazy(r"(\*\*[^*]{1,80}[^\W_]\.?\*\*) +(?=\w)")
_RUN_IN_TOPIC = lazy(r"([A-Z\d]\w{1,20}(?: \w{2,20})?\.) +(?=[A-Z])")
_QUOTE_MARKS = lazy(r"(?<=[\r\n])[ \t>]+")
_WRAPPED_UNSPACED = r"(?<=[、-鿿])[\r\n]\s*(?=[、-鿿])"
_WORD = lazy(r"\w")
_BARE_REFERENCE = lazy(r"#\d+|https?://\S+")
# Obsidian's and GitHub's own kinds of callout only choose a colour. Any other kind may be a mark.
_CALLOUT_STYLES = lazy(
    "(?i)note|abstract|summary|tldr|info|tip|hint|important|success|check|done|question|help|faq|warning"
    "|caution|attention|failure|fail|missing|danger|error|bug|example"
)
_CALLOUT_LEVEL = 20
"""Added to the levels of a callout's title and headings, which end with it."""
_LONGEST_TOPIC = 200


@dataclass(eq=False, repr=False)
class _Parent:
    depth: int
    words: str
    speaker: str
    """Set when the bullet is only a speaker's name."""
    passage: int = -1
    dropped: bool = False
    """A cancelled task, whose details are no news either."""


class _Heading(NamedTuple):
    level: int
    words: str
    passage: int


@dataclass(eq=False, repr=False)
class _Builder:
    body: Body
    file: str
    roster: Roster
    speakers: Speakers
    agenda: set[int]
    levels: dict[int, int]
    stamped: bool
    passages: list[Passage] = field(default_factory=list)
    headings: list[_Heading] = field(default_factory=list)
    parents: list[_Parent] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    block: int = 0
    quote: int = 0
    last_speaker: str = ""
    floor: str = ""
    """Whose turn runs on into paragraphs that have no label."""
    floor_taken: int = -1
    """How many passages there were when they began."""
    line: Line | None = None
    task: Task | None = None

    def add(self, run: list[Line]) -> None:
        first, own = run[0], len(self.passages)
        self._place(first)
        if first.kind == "heading":
            self._heading(first, first.level)
        elif first.callout and (callout := CALLOUT.match(first.source)):
            self._callout(first, callout)
        elif first.start in self.roster.lines:
            self._roster_line(first)
        elif first.kind == "row":
            self._row(first)
        elif first.start in self.levels and not self._is_talk(first):
            self._heading(first, self.levels[first.start])
        elif first.kind == "text":
            self._text(run)
        for line in run:
            self._note_aside(own, line.aside)

    def _note_aside(self, at: int, aside: str) -> None:
        if aside and at < len(self.passages):
            self.passages[at] = replace(
                self.passages[at], aside=f"{self.passages[at].aside}\n{aside}".strip()
            )

    def _is_talk(self, line: Line) -> bool:
        """A short line of someone's talk is no heading."""
        return bool(self.speakers.turn(line.source) or (self.floor and self.speakers.is_transcript))

    def stands_apart(self, previous: Line, line: Line) -> bool:
        """People also end a line to end a thought, with no full stop and no blank line."""
        starts = (previous.start, line.start)
        if not self.roster.lines.isdisjoint(starts) or not self.levels.keys().isdisjoint(starts):
            return True
        if self.speakers.turn(line.source) or _CONTINUATION.match(line.source) or task_of(line):
            return True
        turn = self.speakers.turn(previous.source)
        if (turn and turn.start == len(previous.source)) or self.speakers.signature(previous.source):
            return True
        if _run_in_topic(line) and _run_in_topic(previous):
            return True
        if is_meta(previous) or is_furniture(line) or CALLOUT.match(previous.source):
            return True
        is_label = not previous.item and split_label(previous) == (previous.words, "") and previous.opens
        return (is_label and not line.words[:1].islower()) or (
            is_action(line.words, self.roster.present) and not previous.item and not is_unfinished(previous)
        )

    def add_shared(self, line: Line) -> None:
        self._place(line)
        if line.kind == "heading":
            self._heading(line, line.level)
        else:
            self._emit(line.start, line.end, "meta")

    def _place(self, line: Line) -> None:
        self.line, self.task = line, task_of(line) if line.kind == "text" else None
        if self.task and not self.task.start and self.headings and lists_business(self.headings[-1].words):
            self.task = None
        while self.parents and self.parents[-1].depth >= line.depth + (not line.item):
            self.parents.pop()
        if line.quote != self.quote:
            self.headings = [heading for heading in self.headings if heading.level < _CALLOUT_LEVEL]
        if line.opens and not line.depth and not line.item and line.kind != "row" and not self._owner(line):
            self.headings = [each for each in self.headings if each.level % _CALLOUT_LEVEL != LABEL_LEVEL]
        same_quote = line.quote and line.quote == self.quote
        if not same_quote and (line.opens or line.kind == "row"):
            self.block += 1
        self.quote = line.quote

    def _roster_line(self, line: Line) -> None:
        """A paragraph may say who was there and go on to what happened."""
        spans = [] if line.cells else sentence_spans(line.source)
        news = {(start, end) for start, end in spans if _is_news(plain(line.source[start:end]))}
        if len(spans) < 2 or not news or (not self.roster.in_body and spans[0] in news):
            self._emit(line.start, line.end, "roster")
            return
        for start, end in spans:
            self._emit(line.start + start, line.start + end, "text" if (start, end) in news else "roster")

    def _row(self, row: Line) -> None:
        """A bare number means nothing without its column's name."""
        cells = [in_plain_words(plain(cell), self.stamped) for cell in row.cells]
        if row.opens:
            self.columns = cells
        for at, (cell, column) in enumerate(zip(cells, self.columns, strict=False)):
            if not row.opens and column and re.fullmatch(r"[\W\d]*\d\W*[kKmM万億]?", cell[:100]):
                cells[at] = f"{column}: {cell}"
        role: Role = "meta" if row.opens or is_meta(row) else self._role(row)
        own = self._emit(row.start, row.end, role, text=" | ".join(filter(None, cells)))
        if own >= 0 and not row.opens:
            pairs = tuple(zip_longest(self.columns, cells, fillvalue=""))
            self.passages[own] = replace(self.passages[own], cells=pairs)

    def _callout(self, line: Line, callout: re.Match[str]) -> None:
        """Its title is a heading, unless it is a sentence."""
        title = plain(line.source[callout.end() :])
        kind = "" if title and _CALLOUT_STYLES.fullmatch(callout[1]) else callout[1].capitalize()
        words = ": ".join(dict.fromkeys(filter(None, (kind, title))))
        is_sentence = title.endswith((".", "。")) or len(title.split()) > 9
        own = self._emit(line.start, line.end, "text" if is_sentence else "heading", text=words)
        self.headings.append(_Heading(_CALLOUT_LEVEL, words[:_LONGEST_TOPIC], own))

    def _owner(self, line: Line) -> str:
        """Whose tasks a line announces, if it is a name alone under a heading such as `Action items`."""
        above = self.headings[-2:] if len(line.words) <= 50 else ()
        tasks = next((each for each in above if classify(each.words) == "action"), None)
        if not tasks or 0 < line.level <= tasks.level < BOLD_LEVEL:
            return ""
        name = line.words.rstrip(":： ")
        is_sure = is_owner(name, nested=tasks.level < BOLD_LEVEL and not line.item)
        return self.speakers.owner(name) or (name if is_sure else "")

    def _heading(self, line: Line, level: int) -> None:
        turn = self.speakers.turn(line.source)
        owner = self._owner(line)
        # What stands under a participant's name alone is theirs.
        self.floor = turn.speaker if turn else owner or self.speakers.owner(line.words)
        level += _CALLOUT_LEVEL * line.callout
        if owner and level >= BOLD_LEVEL:
            level = self._make_room_for_owners()
        if turn and turn.start == len(line.source):
            return
        while self.headings and self.headings[-1].level >= level:
            self.headings.pop()
        label, rest = split_label(line)
        is_fact = bool(rest) and classify(label) in ("meta", "officer")
        is_quote = line.quote and not line.callout
        role: Role = "roster" if rest and line.start in self.roster.lines else "heading"
        own = self._emit(line.start, line.end, "quote" if is_quote else "meta" if is_fact else role)
        if line.words and not is_fact and not is_quote:
            words = in_plain_words(line.words, self.stamped).rstrip(":： ")
            self.headings.append(_Heading(level, words[:_LONGEST_TOPIC], own))

    def _make_room_for_owners(self) -> int:
        """The level of an owner's name. The tasks' heading now has to last past its first paragraph."""
        at = max(at for at, heading in enumerate(self.headings) if classify(heading.words) == "action")
        tasks = self.headings[at]
        self.headings[at] = tasks._replace(level=tasks.level - (tasks.level % _CALLOUT_LEVEL == LABEL_LEVEL))
        return tasks.level - tasks.level % _CALLOUT_LEVEL + PLAIN_LEVEL

    def _text(self, run: list[Line]) -> None:
        first = run[0]
        turn = self.speakers.turn(first.source)
        label, rest = split_label(first)
        bare_label = len(run) == 1 and label and not rest and len(label.split()) <= 4 and not turn
        is_alone = len(run) == 1 and not turn and not first.depth
        is_name = is_alone and (self.speakers.is_listed(first.words) or self._owner(first))
        if (bare_label or is_name) and not first.depth and not self.task and not is_furniture(first):
            self._heading(first, LABEL_LEVEL)
            return
        if (
            label.lower() in phrase_set("labels.topics")
            and rest
            and not first.depth
            and len(rest.split()) <= 8
        ):
            self._heading(first, BOLD_LEVEL)
            return
        self._paragraph(run, turn, bool(bare_label))

    def _paragraph(self, run: list[Line], turn: Turn | None, bare_label: bool) -> None:
        first, own = run[0], len(self.passages)
        start, end, speaker = self._spoken(run, turn)
        if start == first.start and (lead := _run_in_topic(first)):
            topic = self._emit(start, start + lead.end(1), "heading")
            self.parents.append(_Parent(first.depth or 1, plain(lead[1]), "", topic))
            start, own = start + lead.end(), len(self.passages)
        owner = self._owner(first) if first.item and not self.task else ""
        role: Role = "heading" if bare_label or owner else self._role(first)
        is_detail = role == "text" and len(run) == 1 and not turn and is_meta(first)
        is_dropped = self.task and self.task.state == "cancelled"
        if is_detail or is_dropped or is_furniture(first) or (role == "action" and _is_empty_task(first)):
            role = "meta"
        self._turns(start, end, role, speaker)
        if turn and turn.aside and may_be_mark(turn.aside):
            self._note_aside(own, turn.aside)
        if first.item:
            words = in_plain_words(self._words(start, min(end, start + 5 * _LONGEST_TOPIC)), self.stamped)
            parent = _Parent(
                first.depth or 1, words.rstrip(":：")[:_LONGEST_TOPIC], owner if words else speaker
            )
            parent.passage, parent.dropped = own if own < len(self.passages) else -1, bool(is_dropped)
            self.parents.append(parent)

    def _spoken(self, run: list[Line], turn: Turn | None) -> tuple[int, int, str]:
        """Where the words start and end, without a task's keyword or a speaker's name, and whose they are."""
        first, last = run[0], run[-1]
        start, speaker = first.start, self._inherited(first)
        if not turn and self.task and self.task.start:
            turn = self.speakers.turn(first.source, self.task.start)
            start += 0 if self.task.vague else self.task.start
        if turn:
            self.block += not first.opens and not first.quote
            holds_floor = first.start + turn.start == last.end or self.speakers.is_transcript
            self.floor = turn.speaker if holds_floor and not first.depth else ""
            self.floor_taken = len(self.passages)
            return first.start + turn.start, last.end, turn.speaker
        if dots := _CONTINUATION.match(first.source):
            return first.start + dots.end(), last.end, self.last_speaker
        if signature := self.speakers.signature(last.source):
            return start, last.start + signature.start, signature.speaker
        return start, last.end, speaker

    def _inherited(self, line: Line) -> str:
        is_first_said = self.floor and self.floor_taken == len(self.passages)
        if _starts_turn(line) and not is_first_said and not (self.task and self.task.start):
            self.floor = ""
            self.block += not line.opens and not line.quote and bool(self.last_speaker)
        elif (not line.opens and self._role(line) != "action") or (line.depth and not line.item):
            return self.floor or self.last_speaker
        return next((parent.speaker for parent in self.parents if parent.speaker), self.floor)

    def _role(self, line: Line) -> Role:
        if line.quote and not line.callout:
            return "quote"
        if any(parent.dropped for parent in self.parents):
            return "meta"
        if line.start in self.agenda and not self.speakers.turn(line.source):
            return "meta"
        above = [
            *(heading.words for heading in self.headings[-2:]),
            *(parent.words for parent in self.parents),
            *(self.columns[:2] if line.cells else ()),
        ]
        is_task = self.task or "action" in map(classify, above) or (line.cells and lists_tasks(self.columns))
        return "action" if is_task else "text"

    def _turns(self, start: int, end: int, role: Role, speaker: str) -> None:
        """One bullet may hold several turns."""
        source, at = self.body.visible[start:end], 0
        for said_until, turn in self.speakers.later_turns(source) if role != "quote" else ():
            self._sentences(start + at, start + said_until, role, speaker)
            at, speaker = turn.start, turn.speaker
            self.block += 1
        self._sentences(start + at, end, role, speaker)
        self.last_speaker = speaker

    def _sentences(self, start: int, end: int, role: Role, speaker: str) -> None:
        for first, last in sentence_spans(self.body.visible[start:end]):
            self._emit(start + first, start + last, role, "" if role == "meta" else speaker)

    def _words(self, start: int, end: int) -> str:
        if self.line and (start, end) == (self.line.start, self.line.end) and not self.line.cells:
            return self.line.words
        source = self.body.visible[start:end]
        if "\n" in source or "\r" in source:
            source = _QUOTE_MARKS.sub("", source)
            source = source if source.isascii() else re.sub(_WRAPPED_UNSPACED, "", source)
        return plain(source)

    def _emit(self, start: int, end: int, role: Role, speaker: str = "", text: str = "") -> int:
        """The new passage's id, or -1 if the stretch has no words."""
        text = text or in_plain_words(self._words(start, end), self.stamped)
        if not _WORD.search(text):
            if self.passages and self.passages[-1].block == self.block and may_be_mark(text):
                self._note_aside(len(self.passages) - 1, text)  # A padlock after the full stop.
            return -1
        if role == "text" and _BARE_REFERENCE.fullmatch(text):
            role = "meta"
        if role == "text" and is_action(text, self.roster.present):
            role = "action"
        above: list[_Heading | _Parent] = [*self.headings, *self.parents]
        line, body = self.line, self.body
        self.passages.append(
            Passage(
                *(len(self.passages), text, body.text[start:end], self.file),
                *(body.line_number(start), body.line_number(end - 1), role, speaker),
                topics=tuple([each.words for each in above if each.words]),
                block=self.block,
                parent=max([-1, *[each.passage for each in above]]),
                item=bool(line and (line.item or line.depth)),
                implied=bool(line and role == "heading" and (line.callout or line.start in self.levels)),
                ticked=self.task.state == "done"
                if self.task
                else bool(line and line.tick and role == "action"),
            )
        )
        return len(self.passages) - 1


def build_passages(
    body: Body, shared: Sequence[Line], lines: Sequence[Line], file: str, roster: Roster, speakers: Speakers
) -> tuple[Passage, ...]:
    """`shared` lines stand above every meeting of rolling minutes, and are no one meeting's news."""
    builder = _Builder(
        body, file, roster, speakers, listed_agenda(lines), unmarked_headings(lines), is_stamped(lines)
    )
    for line in shared:
        builder.add_shared(line)
    for run in runs(lines, builder.stands_apart):
        builder.add(run)
    return tuple(builder.passages)


def _run_in_topic(line: Line) -> re.Match[str] | None:
    """`**Depot** the lease is signed` and `2. Depot. The lease is signed`, but not `**Ann** signed it`."""
    found = _BOLD_TOPIC.match(line.source) or (_RUN_IN_TOPIC.match(line.source) if line.item else None)
    if not found or line.tick is not None:
        return None
    if found.re.pattern != _BOLD_TOPIC.pattern:
        is_sentence = len(sentence_spans(line.source[: found.end() + 9])) > 1
        return found if is_sentence and not any(map(is_past, tokens(found[1]))) else None
    rest = tokens(line.source[found.end() : found.end() + 30])
    goes_on = line.source[found.end()].islower() and (is_past(rest[0]) or rest[0] in STOP_WORDS)
    is_subject = predicate(line.words, 0, len(plain(found[1])))
    return None if goes_on or is_subject or not (line.item or len(found[1].split()) <= 2) else found


def _is_news(words: str) -> bool:
    labels = (split_words(words)[0], split_sentence(words)[0])
    return not any(map(classify, labels)) and sum(map(str.islower, words.split())) > 2


def _is_empty_task(line: Line) -> bool:
    return is_meta(line) and "](" not in line.source


def _starts_turn(line: Line) -> bool:
    """A label that names no known speaker still ends the last one's turn."""
    words = split_label(line)[0].split()
    return 0 < len(words) <= 3 or (0 < len(words) <= 6 and 2 * sum(map(str.islower, words)) < len(words))
