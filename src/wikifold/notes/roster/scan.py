"""One pass over a note's lines: a lead-in opens a roster, and the names that it governs fill it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from wikifold.language.sentences import sentences
from wikifold.language.stems import DEFAULT_LANGUAGE
from wikifold.language.vocabulary import any_pattern, written
from wikifold.names import is_generic_name
from wikifold.names.roles import is_organisation
from wikifold.notes.labels import (
    ROSTERS,
    Label,
    classify,
    label_of,
    mentioned,
    split_label,
    split_sentence,
    split_words,
)
from wikifold.notes.lines import Line
from wikifold.notes.model import Participant
from wikifold.notes.roles import is_placeholder
from wikifold.notes.roster.entries import people_named, read_entry, read_names
from wikifold.notes.roster.lists import Habits, people_in, people_on, read_legend, unwrap
from wikifold.notes.roster.person import Entry
from wikifold.notes.roster.scope import Scope
from wikifold.notes.roster.shapes import (
    are_full_names,
    are_surely_people,
    is_known_name,
    is_likely_person,
    is_name,
)
from wikifold.notes.roster.tables import Found, read_table
from wikifold.text.patterns import lazy

_OTHER_LISTS = lazy(any_pattern("roster.other_lists"), re.IGNORECASE)
_TOP_LABEL = lazy(any_pattern("roster.top_labels"), re.IGNORECASE)
_WEAK_LABEL = lazy(any_pattern("roster.weak_labels"), re.IGNORECASE)
_SCRIBE_LABEL = lazy(any_pattern("roster.scribe_labels"), re.IGNORECASE)
_GATHERING = lazy(any_pattern("roster.gathering"), re.IGNORECASE)
_NOBODY = lazy(rf"{any_pattern('roster.nobody')}\.?|[-/]", re.IGNORECASE)
_COUNT = lazy(r"^\d+\s*(?:名?\s*(?:\((.*)\)$|[-–:] |$)|名 )|^[\[【][^ -~]+[\]】]")
"""What may stand between a label and its names: how many, or of which group."""
_TO_DO = lazy(r"[:(–—-] ?[a-z]+ \w")
_NEXT_LABEL = lazy(r"[;|·]\s+(?=[\w ]{3,25}:\s)|(?<=[^ -~])\s+(?=[^\x00-\u4dff]{2,8}[:：])")
_NEAR = 4
"""How many lines may part two pieces of one roster."""
_TOP = 15
_LONGEST_LINE = 20_000
_LONGEST_ENTRY = 10
"""In words."""


@dataclass(eq=False, repr=False)
class RosterScan:
    """After `read`, `found` holds each person with their part of the roster, and `used` its lines."""

    lines: Sequence[Line]
    is_meeting: bool
    """Whether the title says so."""
    language: str
    found: Found = field(default_factory=list)
    used: set[int] = field(default_factory=set)
    ticked: list[Participant] = field(default_factory=list)
    unread: bool = False
    """Whether people were listed under words that do not say if they came."""
    announced: bool = False
    """Whether words stood where those present were expected."""
    passed_over: list[Line] = field(default_factory=list)
    """The lines within a roster that named no one who could be read."""
    listed: bool = False
    groups: set[str] = field(default_factory=set)
    scopes: list[Scope] = field(default_factory=list)
    in_discussion: bool = False
    at: int = 0
    last_used: int = -_TOP

    def read(self) -> None:
        while self.at < len(self.lines):
            line = self.lines[self.at]
            while self.scopes and not self.scopes[-1].covers(
                line, self.lines[self.at - 1] if self._is_within(1) else None
            ):
                self.scopes.pop()
            if line.kind == "row":
                self._table()
            elif len(line.source) < _LONGEST_LINE and (line.words or "~~" in line.source):
                self._wrapped_line(line)
            if line.kind == "heading" and self.listed:
                self.in_discussion = line.start not in self.used
            self.at += 1

    @property
    def _labels_are_unknown(self) -> bool:
        return not written("labels.present", self.language)

    def _is_within(self, lines: int) -> bool:
        return self.at - self.last_used <= lines

    def _ahead(self, count: int = 12) -> list[Line]:
        """The next lines, up to a heading."""
        return list(
            takewhile(lambda line: line.kind != "heading", self.lines[self.at + 1 : self.at + 1 + count])
        )

    def _wrapped_line(self, line: Line) -> None:
        at, count = self.at, 1
        if self.scopes or at < _TOP or label_of(line):
            line, count = unwrap(self.lines, at)
        elif self.in_discussion and line.kind != "heading" and not self._is_within(_NEAR):
            return
        self._line(line)
        if count > 1 and line.start in self.used:
            self.used.update(each.start for each in self.lines[at : at + count])
            self.at = self.last_used = max(self.at, at + count - 1)

    def _line(self, line: Line) -> None:
        label, rest = split_label(line)
        if self.scopes and line.kind == "text" and line.words[-1:] != ":" and read_legend(line):
            return
        if self.scopes and line.item and label == line.words != "" and is_known_name(label):
            label, rest = "", line.words  # `Ann Lee via phone`
        if kind := self._labelled_kind(line, label, rest):
            self._open(Scope(kind, line), rest)
        elif self._roster_sentences(line):
            return
        elif classify(label) not in ("", "group"):
            if self.scopes and (classify(label) != "meta" or self.scopes[-1].opener.kind != "heading"):
                self.scopes.clear()
        elif kind := self._lead_in(line, label, rest):
            self._open(Scope(kind, line), rest if label else "")
        elif self.scopes:
            self._within_roster(line, label, rest)

    def _labelled_kind(self, line: Line, label: str, rest: str) -> Label:
        """The part of the roster that the words of this line's label open, if any."""
        if not (line.opens or rest) and line.words[:1].islower() and not line.words.endswith(":"):
            return ""  # A wrapped sentence may end in `here`.
        kind = (
            "officer" if " " in rest and _SCRIBE_LABEL.fullmatch(label) and is_name(rest) else classify(label)
        )
        if kind == "group" and self.scopes:
            return self._group_kind(line, label)
        if kind == "group":
            expected = (self.at < _TOP and _TOP_LABEL.fullmatch(label)) or (
                self.listed and self._is_within(2)
            )
            return "present" if expected and self._names_follow(rest) else ""
        if kind not in ROSTERS or (self.in_discussion and _OTHER_LISTS.search(label)):
            return ""
        if kind in ("officer", "absent"):
            above = [
                each.words for each in self.lines[max(self.at - 2, 0) : self.at] if each.kind == "heading"
            ]
            is_elsewhen = any(classify(words) == "meta" and _OTHER_LISTS.match(words) for words in above)
            if is_elsewhen or (not self.used and _WEAK_LABEL.search(label)):
                return ""
        # Further down, `Participants:` is about one topic and `Chair:` about another meeting.
        far = (self.in_discussion and line.kind != "heading") or not (
            self._is_within(_NEAR) or self.at < _TOP
        )
        if far and (kind == "officer" or (self.listed and line.kind != "heading")):
            return kind if kind == "absent" and not line.depth else ""
        return kind

    def _group_kind(self, line: Line, label: str) -> Label:
        """`Guests:` beside `Absent: Ann` were there, unless the same group has been listed as present."""
        scope = self.scopes[-1]
        beside = scope.opener.kind == line.kind == "text" and line.depth <= scope.opener.depth
        is_new = label not in self.groups and label_of(scope.opener) != "group"
        self.groups.add(label)
        return "present" if scope.kind == "absent" and scope.entries and beside and is_new else scope.kind

    def _lead_in(self, line: Line, label: str, rest: str) -> Label:
        """Any words open a roster if people follow, and the words or the place say that they met."""
        inline, lead, ahead = bool(label and rest), label or line.words, self._ahead()
        if (self.listed and not self._is_within(_NEAR)) or len(lead) > 2000:
            return ""
        if not inline and (not ahead or (line.item and not label and ahead[0].depth <= line.depth)):
            return ""
        said = mentioned(lead)
        by_place = (
            not self.scopes and (self.at < _TOP or self._is_within(2)) and not _OTHER_LISTS.search(lead)
        )
        if said not in ROSTERS and not by_place:
            return ""
        people = people_named(rest) if inline else people_in(ahead)
        is_label = line.kind == "heading" or bool(label) or lead.endswith((":", "："))
        is_sure = len(people) > 1 and (are_surely_people(people) or are_full_names(people))
        if said in ROSTERS:  # Taking an absentee for present is the worse mistake.
            is_enough = people and self.listed and is_label and (inline or said == "absent")
            return said if is_enough or (is_sure and (is_label or not self.listed)) else ""
        if not people or not all(map(is_likely_person, people)):
            return ""
        ticked = all(each.tick is not None for each in ahead[: len(people)])
        is_to_do = any(_TO_DO.search(each.words) for each in ahead[: len(people)]) or not is_label
        if ticked and self.listed and is_to_do:  # `[ ] Ann Lee: book the van` does not say that she was away.
            return ""
        if not inline and (ticked or all(who.handle for who in people)):
            is_roster = self.used or (len(people) > 1 and (ticked or said or self.is_meeting))
            return "present" if is_roster else ""
        # A second list may be the absent, under a word that no language's data holds.
        self.unread |= is_sure and self.listed and self._labels_are_unknown
        return "present" if is_sure and not self.listed and self._opens_meeting(lead, people) else ""

    def _opens_meeting(self, lead: str, people: list[Participant]) -> bool:
        """Whether a list stands before anything else was noted, under words that could announce it."""
        if any(line.item for line in self.lines[: self.at]) or any(
            who.name.isascii() and " " not in who.name for who in people
        ):
            return False
        is_sentence = len(lead.split()) > 2 and self.lines[self.at].kind == "text"
        fits = mentioned(lead) or _GATHERING.search(lead) or (is_sentence and are_surely_people(people))
        # A language is also given for its near relatives, whose word for a meeting is not known.
        may_have_met = self.is_meeting or self.language != DEFAULT_LANGUAGE
        return self._labels_are_unknown or (may_have_met and bool(fits))

    def _names_follow(self, rest: str) -> bool:
        ahead = self._ahead(1)
        return bool(read_names(rest) if rest or not ahead else ahead[0].kind == "row" or people_in(ahead))

    def _open(self, scope: Scope, rest: str) -> None:
        line, rest = scope.opener, _COUNT.sub(r"\1", rest)
        first, *more = _pieces(rest) or [""]
        if classify(split_words(rest)[0]) in ROSTERS:  # `Roll call: Present: Ann`
            first, more, rest = "", [first, *more], ""
        kind, names = split_sentence(first)
        entries = [(who, away or classify(kind) == "absent") for who, away in people_on(line, names)]
        ahead = self._ahead(40)
        is_sentence = not entries and not re.match(r"https?:|\(", rest) and len(rest.split()) > 3
        if is_sentence and not are_surely_people(people_in(ahead)):
            self.announced |= scope.kind == "present" and "," in rest
            return
        scope.habits = Habits.of([line, *ahead], self.scopes[-1].habits if self.scopes else None)
        is_everyone = bool(rest) and is_generic_name(rest.split()[0]) and not rest.endswith(":")
        scope.inline = bool(entries or _NOBODY.fullmatch(rest) or is_everyone)
        # A sibling label replaces the one before it; only headings, bullets and groups nest.
        nests = line.depth or (scope.inline and label_of(line) == "group")
        while self.scopes and self.scopes[-1].opener.kind != "heading" and not nests:
            self.scopes.pop()
        self.scopes.append(scope)
        self.announced |= scope.kind == "present" and not scope.inline and _is_filled_in(rest)
        self._add(line, scope.kind, entries)
        for piece in more:
            self._sentence(line, piece)

    def _roster_sentences(self, line: Line) -> bool:
        if line.kind != "text" or self.in_discussion or (self.at > 2 * _TOP and not self._is_within(_NEAR)):
            return False
        return sum(self._sentence(line, piece) for piece in _pieces(line.words)) > 0

    def _sentence(self, line: Line, words: str) -> bool:
        label, rest = split_words(words)
        if not (rest and classify(label)):
            label, rest = split_sentence(rest)
        kind = "present" if classify(label) == "group" and self._is_within(0) else classify(label)
        if kind not in ROSTERS or (kind != "present" and not self.used and _WEAK_LABEL.search(label)):
            return False
        entries = people_on(line, rest) if kind != "officer" or self.used else []
        if not words.startswith(f"{label}:"):
            vouched = self.used or len(entries) > 2 or (len(entries) > 1 and not label.isascii())
            entries = [
                (who, away)
                for who, away in entries
                if (vouched or is_likely_person(who)) and not who.name.islower()
            ]
        if entries:
            self._add(line, kind, entries)
            self.scopes.append(Scope(kind, line, inline=True))
        return bool(entries)

    def _within_roster(self, line: Line, label: str, rest: str) -> None:
        """A line under a lead-in is people, the name of a group of them, an aside, or the roster's end."""
        scope, following = self.scopes[-1], next(iter(self.lines[self.at + 1 : self.at + 2]), None)
        heads_list = following is not None and following.depth > line.depth
        if line.kind == "heading" and following and following.level == line.level:
            return  # An empty group.
        if line.kind == "heading" or (
            ((label and not rest) or (heads_list and self._is_group(line))) and self._names_follow("")
        ):
            self._group(line, label or line.words)
        elif entries := scope.habits.read(self.lines, self.at, line, scope.inline, bool(scope.entries)):
            scope.in_list = scope.in_list or bool(line.depth)
            self._add(line, scope.kind, entries)
            while heads_list and (below := self._ahead(1)) and below[0].depth > line.depth:
                self.at += 1  # Bullets under a person are about that person.
        else:
            self.announced |= scope.kind == "present" and _is_filled_in(line.words)
            is_aside = line.depth or line.item or line.words.startswith("(")
            if line.words[-1:] not in ".:。：" and self._is_within(2):
                is_aside = is_aside or (scope.entries and self._full_name_follows())
                self.passed_over += [line] if is_aside or len(line.words.split()) <= _LONGEST_ENTRY else []
            if not is_aside and (scope.entries or scope.opener.kind != "heading"):
                self.scopes.pop()

    def _full_name_follows(self) -> bool:
        return any(" " in who.name and is_known_name(who.name) for who in people_in(self._ahead(1)))

    def _is_group(self, line: Line) -> bool:
        """`Orvo` or `Orvo Labs` above a list of people, as against a person above their details."""
        if line.tick is not None or (not line.item and line.words.endswith(".")):
            return False
        own = read_entry(line.words)
        if " " not in line.words or not own or not line.depth:
            return True
        below = people_in(self._ahead(1))
        return own[0][0].name == line.words and all(
            " " in who.name and is_likely_person(who) for who in below
        )

    def _group(self, line: Line, name: str) -> None:
        parent = self.scopes[-1]
        organisation = name.rstrip(":") if is_organisation(name) else ""
        if line.kind == "heading":
            is_proven = not parent.entries or organisation or are_surely_people(people_in(self._ahead()))
            goes_on = is_proven and parent.kind != "officer" and self._names_follow("")
        else:
            goes_on = not (parent.entries and sum(map(str.islower, name.split())) > 2)
        if line.depth or (goes_on and not _OTHER_LISTS.search(name)):
            self._open(Scope(parent.kind, line, organisation), "")
        else:
            self.scopes.clear()

    def _table(self) -> None:
        later = (self.lines[at] for at in range(self.at + 1, len(self.lines)))
        rows = [self.lines[self.at], *takewhile(lambda row: row.kind == "row" and not row.opens, later)]
        scope = self.scopes[-1] if self.scopes else None
        is_filled = scope and (scope.inline or (scope.kind == "officer" and split_label(scope.opener)[1]))
        kind = scope.kind if scope and not is_filled else ""
        found, used = ([], []) if self.in_discussion else read_table(rows, kind)
        self.at += len(rows) - 1
        for kind, person in found:
            self._add(used[0], kind, [(person, False)])
        self.used.update(row.start for row in used)

    def _add(self, line: Line, kind: Label, entries: list[Entry]) -> None:
        scope = self.scopes[-1] if self.scopes else Scope(kind, line)
        self.used.add(line.start)
        self.last_used = self.at
        self.listed = self.listed or (kind == "present" and bool(entries))
        scope.entries += len(entries)
        for person, absent in entries:
            absent = absent or (line.tick is False and bool(line.words))
            absent = absent or (kind == "present" and scope.habits.marks_absent(person, line))
            person = replace(person, affiliation=person.affiliation or scope.organisation)
            self.found.append(("absent" if absent else kind, person))
            self.ticked += [person] if line.tick else []


def _is_filled_in(words: str) -> bool:
    """A template's placeholder or `everyone` is not a roster that failed to be read."""
    return bool(words) and not is_placeholder(words) and not is_generic_name(words)


def _pieces(words: str) -> list[str]:
    """One line may hold several labels: `Present: Ann; Regrets: Bo`."""
    return [piece for sentence in sentences(words) for piece in _NEXT_LABEL.split(sentence)]
