"""One pass over a note's lines that follows the headings and labels of its roster."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from wikifold.config.kinds import PEOPLE
from wikifold.language.people import is_given_name
from wikifold.names import name_key
from wikifold.notes.labels import Label, classify, split_label, split_sentence
from wikifold.notes.lines import BOLD_LEVEL, Line
from wikifold.notes.roster.entries import (
    Entry,
    is_name,
    is_organisation,
    is_prose,
    read_entry,
    read_names,
)
from wikifold.notes.roster.lines import (
    Key,
    continues,
    count_marked_people,
    find_key,
    has_owners_first,
    implied_kind,
    is_group,
    is_marked,
    is_person_beside,
    is_surely_person,
    labelled_pieces,
    list_of_people,
    names_after_label,
    names_after_owner,
    names_in_columns,
    names_on,
    read_key,
    unwrap,
)
from wikifold.notes.roster.tables import Found, read_table
from wikifold.text.patterns import lazy

_ROSTERS = ("present", "absent", "invited", "officer")
_OTHER_LISTS = lazy(
    r"(?i)candidate|nomin|review|approv|thank|assign|recent|rotation|\b(?:votes?|past|next|new)\b"
)
_ROSTER_AT_TOP = "(?i)who|with|people|members|roster|integrantes|miembros.*|メンバー|先方|当方|弊社|貴社|御社"
_COUNT = lazy(r"^\d+\s*(?:名?\s*(?:\((.*)\)$|[-–:] |$)|名 )|^[\[【][ぁ-鿿]+[\]】]")
"""What may stand between a label and its names: how many, or of which group."""
_NEAR = 4
"""How many lines may part two pieces of one roster."""
_TOP = 15
_LONGEST_LINE = 20_000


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
    key: Key | None = None
    """A mark beside some names, and what it means."""
    owners_first: bool = False
    flat: bool = False
    """A bullet whose names are the bullets beside it."""


@dataclass
class RosterScan:
    """After `read`, `found` holds each person with their part of the roster, and `used` its lines."""

    lines: Sequence[Line]
    found: Found = field(default_factory=list)
    used: set[int] = field(default_factory=set)
    ticked: set[str] = field(default_factory=set)
    groups: set[str] = field(default_factory=set)
    scopes: list[_Scope] = field(default_factory=list)
    listed: bool = False
    in_discussion: bool = False
    at: int = 0
    last_used: int = -_TOP

    def read(self) -> None:
        while self.at < len(self.lines):
            line = self.lines[self.at]
            while self.scopes and not self._covers(self.scopes[-1], line):
                self.scopes.pop()
            if line.kind == "row":
                self._table()
            elif (line.words or "~~" in line.source) and len(line.source) < _LONGEST_LINE:
                self._wrapped_line()
            if line.kind == "heading" and self.listed:
                self.in_discussion = line.start not in self.used
            self.at += 1

    def _wrapped_line(self) -> None:
        at = self.at
        expected = self.scopes or at < _TOP or classify(split_label(self.lines[at])[0])
        line, count = unwrap(self.lines, at) if expected else (self.lines[at], 1)
        self._line(line)
        if count > 1 and line.start in self.used:
            self.used.update(each.start for each in self.lines[at : at + count])
            self.at = self.last_used = max(self.at, at + count - 1)

    def _covers(self, scope: _Scope, line: Line) -> bool:
        opener = scope.opener
        if line.kind == "heading":
            return opener.kind == "heading" and line.level > opener.level and not scope.inline
        if scope.inline:
            nested = opener.item and line.depth > opener.depth
            return nested or (not line.opens and self.last_used == self.at - 1)
        if opener.kind == "heading":
            return opener.level < BOLD_LEVEL or not (scope.in_list and not line.depth and line.opens)
        if opener.item and opener.depth:
            beside = not line.item or (scope.flat and self.last_used == self.at - 1)
            return line.depth > opener.depth or (line.depth == opener.depth and beside)
        list_ended = line.starts_list if line.depth == 1 else not line.depth and not line.item
        return line.kind != "rule" and not (scope.in_list and list_ended)

    def _line(self, line: Line) -> None:
        if self.scopes and line.kind == "text" and line.words[-1:] != ":" and read_key(line):
            return
        label, rest = split_label(line)
        if self.scopes and line.item and label == line.words != "" and is_given_name(label.split()[0]):
            label, rest = "", line.words  # `Ann Lee via phone`
        kind = self._kind(line, label, rest)
        if not classify(label) and (not self.listed or self.at - self.last_used <= _NEAR):
            kind = implied_kind(line, label, rest, self._ahead(12), self.listed)
        if kind:
            self._open(_Scope(kind, line), rest if label else "")
        elif self._sentences(line):
            return
        elif self.scopes and line.kind == "heading":
            self._subheading(line)
        elif self.scopes:
            self._entry(line, label, rest)
        elif (line.kind == "heading" or (label and not rest)) and self._people_follow(line):
            self._open(_Scope("present", line), "")

    def _kind(self, line: Line, label: str, rest: str) -> Label:
        """The part of the roster that this line opens, if it does."""
        kind = classify(label)
        if re.fullmatch(r"(?i)minutes|protokoll", label) and " " in rest and is_name(rest):
            kind = "officer"
        if kind in ("officer", "absent") and self._under_next_meeting():
            return ""
        near = self.at - self.last_used <= _NEAR
        if kind == "group":
            if self.scopes:
                return self._group_kind(line, label)
            at_top = self.at < _TOP and re.fullmatch(_ROSTER_AT_TOP, label)
            adjoins = self.listed and self.at - self.last_used <= 2 and self._names_follow(rest)
            return "present" if at_top or adjoins else ""
        if kind not in _ROSTERS or (self.in_discussion and re.search(r"(?i)\bkey\b|mention", label)):
            return ""
        # Further down, `Participants:` is about one topic and `Chair:` about another meeting.
        far = (self.in_discussion and line.kind != "heading") or not (near or self.at < _TOP)
        if far and (kind == "officer" or (self.listed and line.kind != "heading")):
            return kind if kind == "absent" and not line.depth else ""
        return kind

    def _group_kind(self, line: Line, label: str) -> Label:
        """`Guests:` beside `Absent: Ann` were there, unless the same group has been listed as present."""
        scope = self.scopes[-1]
        beside = scope.opener.kind == line.kind == "text" and line.depth <= scope.opener.depth
        is_new = label not in self.groups and classify(split_label(scope.opener)[0]) != "group"
        self.groups.add(label)
        return "present" if scope.kind == "absent" and scope.entries and beside and is_new else scope.kind

    def _ahead(self, count: int) -> list[Line]:
        """The next lines, up to a heading."""
        lines = self.lines[self.at + 1 : self.at + 1 + count]
        return list(itertools.takewhile(lambda line: line.kind != "heading", lines))

    def _under_next_meeting(self) -> bool:
        above = self.lines[max(self.at - 2, 0) : self.at]
        return any(line.kind == "heading" and re.match(r"(?i)next|次回", line.words) for line in above)

    def _following(self) -> Line | None:
        return self.lines[self.at + 1] if self.at + 1 < len(self.lines) else None

    def _people_follow(self, line: Line) -> bool:
        """A list of people with ticks or handles is a roster, whatever it is called."""
        label = split_label(line)[0] or line.words
        if classify(label) not in ("", "group") or _OTHER_LISTS.search(label):
            return False
        if self.at >= _TOP and self.at - self.last_used > 2:
            return False
        items = list(itertools.takewhile(lambda item: item.item, self.lines[self.at + 1 : self.at + 6]))
        in_meeting = self.used or classify(label) or any(item.tick is not None for item in items)
        return bool(in_meeting) and count_marked_people(items) >= max(0.7 * len(items), 1 if self.used else 2)

    def _names_follow(self, rest: str) -> bool:
        following = self._following()
        if rest or following is None:
            return bool(read_names(rest))
        if following.kind != "text":
            return following.kind == "row"
        return not is_prose(following.words) and bool(read_entry(following.words))

    def _open(self, scope: _Scope, rest: str) -> None:
        line = scope.opener
        rest = _COUNT.sub(r"\1", rest)
        pieces = labelled_pieces(rest) or [""]
        if classify(split_label(Line(0, "", words=rest))[0]) in _ROSTERS:  # `Roll call: Present: Ann`
            pieces.insert(0, rest := "")
        kind, names = split_sentence(pieces[0])
        entries = [(who, away or classify(kind) == "absent") for who, away in names_on(line, names)]
        if scope.kind in ("absent", "officer") and not self._is_meeting():
            return
        ahead = self._ahead(40)
        is_sentence = not entries and not re.match(r"https?:|\(", rest) and len(rest.split()) > 3
        if is_sentence and not list_of_people(ahead):
            return
        keys = (find_key([line, *ahead]), *(each.key for each in self.scopes))
        scope.key = next(filter(None, keys), None)
        scope.owners_first = has_owners_first(ahead[:12])
        scope.inline = bool(entries) or bool(re.fullmatch(r"(?i)none\.?|n/a|[-/]|なし", rest))
        scope.flat = line.words.endswith((":", "：")) and is_person_beside(line, self._following())
        # A sibling label replaces the one before it; only headings, bullets and groups nest.
        nests = line.depth or (scope.inline and classify(split_label(line)[0]) == "group")
        while self.scopes and self.scopes[-1].opener.kind != "heading" and not nests:
            self.scopes.pop()
        self.scopes.append(scope)
        self._add(line, scope.kind, entries)
        for piece in pieces[1:]:
            self._sentence(line, piece)

    def _is_meeting(self) -> bool:
        """`Host:` and `Missing:` have other meanings in a note with no other sign of a meeting."""
        label = split_label(self.lines[self.at])[0]
        return bool(self.used) or not re.search(
            r"(?i)host|missing|^out$|away|unavailable|declined|記録|進行", label
        )

    def _sentences(self, line: Line) -> bool:
        if line.kind != "text" or (self.at > 2 * _TOP and self.at - self.last_used > _NEAR):
            return False
        return sum(self._sentence(line, piece) for piece in labelled_pieces(line.words)) > 0

    def _sentence(self, line: Line, words: str) -> bool:
        label, rest = split_label(Line(0, "", words=words))
        if not (rest and classify(label)):
            label, rest = split_sentence(rest)
        kind = classify(label)
        if kind == "group" and self.last_used == self.at:
            kind = "present"
        if kind not in _ROSTERS or (kind == "officer" and not self.used) or self.in_discussion:
            return False
        entries = names_on(line, rest)
        if not words.startswith(f"{label}:"):
            vouched = self.used or len(entries) > 2 or (len(entries) > 1 and "席" in label)
            entries = [entry for entry in entries if vouched or is_surely_person(entry[0])]
            entries = [entry for entry in entries if not entry[0].name.islower()]
        if entries:
            self._add(line, kind, entries)
            self.scopes.append(_Scope(kind, line, inline=True))
        return bool(entries)

    def _subheading(self, line: Line) -> None:
        """A heading inside a roster names a group, unless the note has moved on."""
        parent, following = self.scopes[-1], self._following()
        is_empty = following is not None and following.kind == "heading" and following.level == line.level
        if is_empty and classify(line.words) in ("", "group"):
            return
        moved_on = classify(line.words) or _OTHER_LISTS.search(line.words) or not self._names_follow("")
        moved_on = moved_on or parent.kind == "officer"
        if moved_on or (parent.entries and not self._people_follow(line) and not is_organisation(line.words)):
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
        is_sentence = not line.item and line.words.endswith(".")
        heads_group = heads_list and not is_sentence and is_group(line, self.lines[self.at + 1])
        if ((label and not rest) or heads_group) and self._names_follow(""):
            name = label or line.words
            wordy = sum(map(str.islower, name.split())) > 2 and scope.entries
            if (wordy or _OTHER_LISTS.search(name)) and not line.depth:
                self.scopes.clear()
                return
            self._open(_Scope(scope.kind, line, organisation=name if is_organisation(name) else ""), "")
            return
        entries = self._read_entry(line, label, rest)
        if not entries:
            is_aside = line.depth or line.item or line.words.startswith("(")
            if not is_aside and (scope.entries or scope.opener.kind != "heading"):
                self.scopes.pop()
            return
        scope.in_list = scope.in_list or bool(line.depth)
        self._add(line, scope.kind, entries)
        while heads_list and (following := self._following()) and following.depth > line.depth:
            self.at += 1  # Bullets under a person are about that person.

    def _read_entry(self, line: Line, label: str, rest: str) -> list[Entry]:
        if not line.words:
            return names_on(line, "")
        wrapped = self.scopes[-1].inline and not line.item
        if wrapped and (label or not continues(self.lines[self.at - 1], line)):
            return []
        if self.scopes[-1].owners_first and (entries := names_after_owner(line)):
            return entries
        if not label and (entries := names_in_columns(line)):
            return entries
        if label and (entries := names_after_label(line, label, rest)):
            return entries
        if is_prose(line.words) or (label and len(rest.split()) > 6 and "//" not in line.words):
            remarked = read_entry(line.words, line.source) if line.item and not label else []
            return [entry for entry in remarked if is_surely_person(entry[0])]
        if "</li><li>" in line.source or "<br" in line.source:
            return names_on(line, line.words)
        following = self._following()
        one_of_several = not line.opens or (following is not None and not following.opens)
        if (line.item or one_of_several) and not wrapped and not line.words.endswith(","):
            return read_entry(line.words, line.source)
        one_a_line = self.scopes[-1].entries or (following is not None and following.words.count(",") == 1)
        if line.words.count(",") == 1 and not wrapped and one_a_line:
            return read_entry(line.words, line.source)
        return names_on(line, line.words)

    def _table(self) -> None:
        later = (self.lines[at] for at in range(self.at + 1, len(self.lines)))
        rows = [
            self.lines[self.at],
            *itertools.takewhile(lambda row: row.kind == "row" and not row.opens, later),
        ]
        scope = self.scopes[-1] if self.scopes and not self.scopes[-1].inline else None
        found, used = ([], []) if self.in_discussion else read_table(rows, scope.kind if scope else "")
        self.at += len(rows) - 1
        for kind, person in found:
            self._add(used[0], kind, [(person, False)])
        self.used.update(row.start for row in used)

    def _add(self, line: Line, kind: Label, entries: list[Entry]) -> None:
        self.used.add(line.start)
        self.last_used = self.at
        organisation = self.scopes[-1].organisation if self.scopes else ""
        key = self.scopes[-1].key if self.scopes and line.kind != "row" else None
        for person, absent in entries:
            person = replace(person, affiliation=person.affiliation or organisation)
            if key and kind == "present":
                absent = absent or is_marked(person, line, key[0]) == (key[1] == "absent")
            unticked = line.tick is False and bool(line.words)
            self.found.append(("absent" if absent or unticked else kind, person))
            if line.tick:
                self.ticked.add(name_key(person.name, PEOPLE))
            self.listed = self.listed or kind == "present"
        if self.scopes:
            self.scopes[-1].entries += len(entries)
