"""Who was present and who was absent, from a roster in any layout."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from wikifold.config.kinds import PEOPLE
from wikifold.names import is_job_title, name_key, settle_name
from wikifold.notes.labels import Label, classify, split_label, split_sentence
from wikifold.notes.lines import BOLD_LEVEL, Line
from wikifold.notes.model import Participant
from wikifold.notes.people import Entry, is_name, is_organisation, merge, read_entry, read_names
from wikifold.notes.roster_tables import Found, read_table
from wikifold.text.plain import plain, sentences

_ROSTERS = ("present", "absent", "invited", "officer")
_NEAR = 4
"""How many lines may part two pieces of one roster."""
_TOP = 15
_LONGEST_LINE = 20_000


@dataclass(frozen=True)
class Roster:
    present: tuple[Participant, ...] = ()
    absent: tuple[Participant, ...] = ()
    lines: frozenset[int] = frozenset()
    """Where each of the roster's lines starts."""
    listed: bool = False
    """False when only a chair or scribe is named."""


@dataclass
class _Scope:
    """A heading or label, under which lines are expected to be names."""

    kind: Label
    opener: Line
    inline: bool = False
    """The opener's own line had the names."""
    organisation: str = ""
    entries: int = 0
    in_list: bool = False


@dataclass
class _Reader:
    lines: Sequence[Line]
    found: Found = field(default_factory=list)
    used: set[int] = field(default_factory=set)
    scopes: list[_Scope] = field(default_factory=list)
    listed: bool = False
    at: int = 0
    last_used: int = -_TOP

    def read(self) -> None:
        while self.at < len(self.lines):
            line = self.lines[self.at]
            closed = None
            while self.scopes and not self._covers(self.scopes[-1], line):
                closed = self.scopes.pop()
            if line.kind == "row":
                self._table()
            elif line.source and len(line.source) < _LONGEST_LINE:
                self._line(line, closed)
            self.at += 1

    def _covers(self, scope: _Scope, line: Line) -> bool:
        opener = scope.opener
        if line.kind == "heading":
            return opener.kind == "heading" and line.level > opener.level and not scope.inline
        if scope.inline:
            return line.depth > opener.depth or (not line.opens and self.last_used == self.at - 1)
        if opener.kind == "heading":
            return opener.level < BOLD_LEVEL or not (scope.in_list and not line.depth and line.opens)
        if opener.item and opener.depth:
            return line.depth > opener.depth or (line.depth == opener.depth and not line.item)
        return line.kind != "rule" and not (scope.in_list and not line.depth and not line.item)

    def _line(self, line: Line, closed: _Scope | None) -> None:
        label, rest = split_label(line)
        kind = self._kind(line, label, rest)
        if kind:
            self._open(_Scope(kind, line), rest)
        elif self._sentences(line):
            return
        elif self.scopes and line.kind == "heading":
            self._subheading(line)
        elif self.scopes:
            self._entry(line, label, rest)
        elif closed and closed.entries and label and not classify(label) and self._ticks_follow():
            self._open(_Scope("present", line), "")

    def _kind(self, line: Line, label: str, rest: str) -> Label:
        """The part of the roster that this line opens, if it does."""
        kind = classify(label)
        near = self.at - self.last_used <= _NEAR
        if kind == "group":
            if self.scopes:
                return self.scopes[-1].kind
            at_top = self.at < _TOP and re.fullmatch(r"(?i)who|with|people|members|roster|メンバー", label)
            adjoins = self.listed and self.at - self.last_used <= 2 and self._names_follow(rest)
            return "present" if at_top or adjoins else ""
        if kind not in _ROSTERS:
            return ""
        # Further down, `Participants:` is about one topic and `Chair:` about another meeting.
        if not (near or self.at < _TOP) and (kind == "officer" or (self.listed and line.kind != "heading")):
            return kind if kind == "absent" and not line.depth else ""
        return kind

    def _following(self) -> Line | None:
        return self.lines[self.at + 1] if self.at + 1 < len(self.lines) else None

    def _ticks_follow(self) -> bool:
        following = self._following()
        return following is not None and following.tick is not None and self._names_follow("")

    def _names_follow(self, rest: str) -> bool:
        following = self._following()
        if rest or following is None:
            return bool(read_names(rest))
        if following.kind != "text":
            return following.kind == "row"
        return _is_entry(following.words) and bool(read_entry(following.words))

    def _open(self, scope: _Scope, rest: str) -> None:
        line = scope.opener
        rest = re.sub(r"^\d+\s*名?\s*(?:\((.*)\)$|[-–:] |$)", r"\1", rest)
        pieces = sentences(rest) or [""]
        entries = self._names(line, pieces[0])
        if rest and not entries and not re.match(r"https?:|\(", rest) and len(rest.split()) > 3:
            return
        scope.inline = bool(entries) or bool(re.fullmatch(r"(?i)none\.?|n/a|-|なし", rest))
        # A sibling label replaces the one before it; only headings and bullets nest.
        while self.scopes and self.scopes[-1].opener.kind != "heading" and not line.depth:
            self.scopes.pop()
        self.scopes.append(scope)
        self._add(line, scope.kind, entries)
        for piece in pieces[1:]:
            self._sentence(line, piece)

    def _names(self, line: Line, words: str) -> list[Entry]:
        struck = [plain(name) for name in re.findall(r"~~([^~]+)~~", line.source)]
        return read_names(words, line.source) + [
            (who, True) for name in struck for who, _ in read_entry(name)
        ]

    def _sentences(self, line: Line) -> bool:
        if line.kind != "text" or (self.at > 2 * _TOP and self.at - self.last_used > _NEAR):
            return False
        return sum(self._sentence(line, piece) for piece in sentences(line.words)) > 0

    def _sentence(self, line: Line, words: str) -> bool:
        label, rest = split_label(Line(0, "", words=words))
        if not (rest and classify(label)):
            label, rest = split_sentence(words)
        kind = classify(label)
        entries = read_names(rest, line.source) if kind in _ROSTERS else []
        entries = [entry for entry in entries if not entry[0].name.islower()]
        if entries:
            self._add(line, kind, entries)
            self.scopes.append(_Scope(kind, line, inline=True))
        return bool(entries)

    def _subheading(self, line: Line) -> None:
        """A heading inside a roster names a group, unless the note has moved on."""
        parent = self.scopes[-1]
        moved_on = classify(line.words) or parent.kind == "officer" or not self._names_follow("")
        if moved_on or (parent.entries and not self._ticks_follow() and not is_organisation(line.words)):
            self.scopes.clear()
        else:
            organisation = line.words.rstrip(":") if is_organisation(line.words) else ""
            self._open(_Scope(parent.kind, line, organisation=organisation), "")

    def _entry(self, line: Line, label: str, rest: str) -> None:
        scope, following = self.scopes[-1], self._following()
        if classify(label):
            if classify(label) != "meta" or scope.opener.kind != "heading":
                self.scopes.clear()
            return
        heads_list = following is not None and following.depth > line.depth
        if ((label and not rest) or (heads_list and self._is_group(line))) and self._names_follow(""):
            name = label or line.words
            self._open(_Scope(scope.kind, line, organisation=name if is_organisation(name) else ""), "")
            return
        entries = self._read_entry(line, label, rest)
        if not entries:
            if not line.depth and not line.item and (scope.entries or scope.opener.kind != "heading"):
                self.scopes.pop()
            return
        scope.in_list = scope.in_list or bool(line.depth)
        self._add(line, scope.kind, entries)
        while heads_list and (following := self._following()) and following.depth > line.depth:
            self.at += 1  # Bullets under a person are about that person.

    def _is_group(self, line: Line) -> bool:
        """`Orvo` or `Orvo Labs` above a list of people, as against a person above their details."""
        return line.tick is None and (" " not in line.words or not read_entry(line.words) or not line.depth
            or all(" " in who.name for who, _ in read_entry(self.lines[self.at + 1].words)))  # fmt: skip

    def _read_entry(self, line: Line, label: str, rest: str) -> list[Entry]:
        if not line.words:
            return self._names(line, "")
        if label and (entries := self._read_labelled(line, label, rest)):
            return entries
        if not _is_entry(line.words) or (label and len(rest.split()) > 4):
            return []
        following = self._following()
        one_of_several = not line.opens or (following is not None and not following.opens)
        wrapped = self.scopes[-1].inline and not line.item
        if (line.item or one_of_several) and not wrapped and not line.words.endswith(","):
            return read_entry(line.words, line.source)
        if wrapped and (label or not _continues(self.lines[self.at - 1], line)):
            return []
        if line.words.count(",") == 1 and not wrapped and self._one_a_line(line, following):
            return read_entry(line.words, line.source)
        return self._names(line, line.words)

    def _one_a_line(self, line: Line, following: Line | None) -> bool:
        if self.scopes[-1].entries:
            return True
        return following is not None and following.kind == "text" and following.words.count(",") == 1

    def _read_labelled(self, line: Line, label: str, rest: str) -> list[Entry]:
        """`Orvo: Ann Lee, Bo Ek` and `Treasurer: Ann Lee`, but not `Ann Lee: Orvo`."""
        entries = self._names(line, rest) if _is_entry(rest) else []
        full_names = any(" " in person.name for person, _ in entries)
        if is_name(label) and not is_organisation(label) and len(entries) < 2:
            if " " in label or not full_names:
                return []
        return [
            (
                replace(person, affiliation=person.affiliation or ("" if is_job_title(label) else label)),
                absent,
            )
            for person, absent in entries
        ]

    def _table(self) -> None:
        later = (self.lines[at] for at in range(self.at + 1, len(self.lines)))
        rows = [
            self.lines[self.at],
            *itertools.takewhile(lambda row: row.kind == "row" and not row.opens, later),
        ]
        scope = self.scopes[-1] if self.scopes and not self.scopes[-1].inline else None
        found, used = read_table(rows, scope.kind if scope else "")
        self.at += len(rows) - 1
        for kind, person in found:
            self._add(used[0], kind, [(person, False)])
        self.used.update(row.start for row in used)

    def _add(self, line: Line, kind: Label, entries: list[Entry]) -> None:
        self.used.add(line.start)
        self.last_used = self.at
        organisation = self.scopes[-1].organisation if self.scopes else ""
        for person, absent in entries:
            person = replace(person, affiliation=person.affiliation or organisation)
            unticked = line.tick is False and bool(line.words)
            self.found.append(("absent" if absent or unticked else kind, person))
            self.listed = self.listed or kind == "present"
        if self.scopes:
            self.scopes[-1].entries += len(entries)


def find_roster(lines: Sequence[Line], stated: Roster) -> Roster:
    """The body's roster, added to what the front matter states."""
    reader = _Reader(lines)
    reader.read()

    def people(kind: Label) -> list[Participant]:
        return [person for each, person in reader.found if each == kind]

    listed = people("present") or ([] if stated.present else people("invited"))
    absent = merge([*stated.absent, *people("absent")])
    # Someone ticked in one group and unticked in another was there.
    here = {_key(person) for person in people("present")}
    absent = tuple(person for person in absent if _key(person) not in here or person in stated.absent)
    away = set(map(_key, absent))
    present = _join(stated.present, listed)
    officers = [who for who in people("officer") if " " in who.name or not (present or who.name.isupper())]
    present = tuple(person for person in _join(present, officers) if _key(person) not in away)
    return Roster(present, absent, frozenset(reader.used), bool(stated.present or listed))


def _key(person: Participant) -> str:
    return name_key(person.name, PEOPLE)


def _join(first: Sequence[Participant], more: Sequence[Participant]) -> tuple[Participant, ...]:
    """`more` may name the same people again, perhaps by first name alone."""
    known = tuple((person.name, person.handle) for person in first)
    keys = set(map(_key, first))
    return merge(
        [*first, *(who for who in more if _key(who) in keys or settle_name(who.name, known) is None)]
    )


def _is_entry(words: str) -> bool:
    """Not a sentence, such as `Budget - we agreed to wait`."""
    outside = re.sub(r"\([^()]*\)", "", words)
    return not re.search(r"\b(?:we|is|are|was|were|will|has|have|should|to|be|that|it)\b|[?。]|\bI ", outside)


def _continues(previous: Line, line: Line) -> bool:
    return previous.words.endswith((",", ";", "、", " and")) or bool(re.search("[,;、]", line.words))
