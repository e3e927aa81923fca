"""The people on one line of a roster."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import replace

from wikifold.language.people import is_given_name
from wikifold.language.sentences import sentences
from wikifold.language.words import COMMON_WORDS
from wikifold.names import is_job_title
from wikifold.notes.labels import Label, mentioned, split_label
from wikifold.notes.lines import Line
from wikifold.notes.model import Participant
from wikifold.notes.roster.entries import (
    Entry,
    are_surely_people,
    is_name,
    is_organisation,
    is_prose,
    read_entry,
    read_names,
)
from wikifold.notes.roster.name_words import is_initials
from wikifold.text.patterns import lazy
from wikifold.text.plain import plain

Key = tuple[str, Label]

_NARROWEST_WRAP = 55
_MOST_WRAPPED_LINES = 60
_OWNER = lazy(r"([^,():]{2,40}?)(?: [-–—]|:) (.+)")
_KEY = lazy(r"(?i)(?:\bbold\b|\basterisk|[*†](?!\w))")


def unwrap(lines: Sequence[Line], at: int) -> tuple[Line, int]:
    """A run of names that wraps, perhaps in mid-name, as one line; and how many lines it takes."""
    line = previous = lines[at]
    count = 1
    for following in lines[at + 1 : at + _MOST_WRAPPED_LINES]:
        open_bracket = previous.words.rfind("(") > previous.words.rfind(")")
        wraps = previous.words[-1:] in ",、・" or open_bracket or len(previous.words) >= _NARROWEST_WRAP
        if following.opens or following.kind != "text" or not wraps or split_label(following)[0]:
            break
        if sum(map(str.islower, following.words.split())) > len(following.words.split()) / 2 > 1:
            break  # The note goes on in prose.
        if count == 1 and len(read_names(split_label(line)[1])) < 2:
            break
        joint = ", " if _ends_entry(previous.words, following.words) else " "
        line = replace(
            line, words=line.words + joint + following.words, source=f"{line.source} {following.source}"
        )
        previous, count = following, count + 1
    return line, count


def names_on(line: Line, words: str) -> list[Entry]:
    """The names in `words`, a part of `line`. Those struck out on the line were absent."""
    if len(parts := re.split(r"<br ?/?>|</li>", line.source.removesuffix("</li>"))) > 1:
        named = (part.rpartition(":")[2] for part in map(plain, parts))
        return [entry for part in named for entry in read_entry(part, line.source)]
    struck = [who for name in re.findall(r"~~([^~]+)~~", line.source) for who, _ in read_entry(plain(name))]
    return read_names(words, line.source) + [(who, True) for who in struck]


def names_after_label(line: Line, label: str, rest: str) -> list[Entry]:
    """`Orvo: Ann Lee, Bo Ek` and `Treasurer: Ann Lee`, but not `Ann Lee: Orvo`."""
    entries = [] if is_prose(rest) or re.search(r"\)\s*//", label) else names_on(line, rest)
    if entries and len(before := read_names(label)) > 2:  # `Ann, Bo, Cy (chair) Later: Di`
        return before + entries
    full_names = any(" " in person.name for person, _ in entries)
    is_person = is_name(label.partition(" (")[0]) and not is_organisation(label)
    if is_person and len(entries) < 2 and (" " in label or not full_names):
        return []
    is_code = any(is_initials(label, who.name) for who, _ in entries)
    group = "" if is_job_title(label) or is_code else label
    return [(replace(who, affiliation=who.affiliation or group), away) for who, away in entries]


def has_owners_first(lines: Sequence[Line]) -> bool:
    """`Red Kelp - Ann Lee`, as against `Ann Lee - Red Kelp`. It takes a list to tell."""
    pairs = [found.groups() for line in lines if (found := _OWNER.fullmatch(line.words))]
    before = sum(is_given_name(owner.split()[0]) or owner.startswith("@") for owner, _ in pairs)
    people = [who.name for _, rest in pairs for who, _ in read_entry(rest)[:1] if " " in who.name]
    after = sum(is_given_name(name.split()[0]) for name in people)
    return len(pairs) > 1 and after > before and after >= len(pairs) / 3


def names_after_owner(line: Line) -> list[Entry]:
    found = _OWNER.fullmatch(line.words)
    entries = read_names(found[2].replace("*", ""), line.source) if found else []
    owner = found[1] if found and not any(is_initials(found[1], who.name) for who, _ in entries) else ""
    return [(replace(who, affiliation=owner), away) for who, away in entries]


def read_key(line: Line) -> Key | None:
    """The mark and meaning of a legend such as `Bold means present` or `* = absent`."""
    mark = None if line.item or len(line.words) > 120 else _KEY.search(line.words)
    if mark and "," not in line.words and (meaning := mentioned(line.words)):
        return "**" if mark[0].lower() == "bold" else "*", meaning
    return None


def find_key(lines: Sequence[Line]) -> Key | None:
    """A legend among the lines, if a name there bears its mark."""
    if not (key := next(filter(None, map(read_key, lines)), None)):
        return None
    named = ((line, who) for line in lines if not read_key(line) for who, _ in read_entry(line.words))
    return key if any(is_marked(who, line, key[0]) for line, who in named) else None


def is_marked(person: Participant, line: Line, mark: str) -> bool:
    if mark == "**":
        return mark in line.source
    return bool(re.search(rf"{re.escape(person.name)}[^,/;]*[*†]", line.words))


def list_of_people(lines: Sequence[Line]) -> bool:
    """Whether the lines begin with people, one a bullet or several in a row."""
    items = list(itertools.takewhile(lambda line: line.item, lines))
    entries = [entry for item in items for entry in read_entry(item.words)[:1]]
    if not items and lines and lines[0].kind == "text" and not is_prose(lines[0].words):
        entries = read_names(lines[0].words)
    return len(entries) >= max(2, 0.7 * len(items)) and are_surely_people([who.name for who, _ in entries])


def count_marked_people(items: Sequence[Line]) -> int:
    """How many of the bullets are a person with a tick box or a handle."""
    marked = (item for item in items if item.tick is not None or "@" in item.words)
    return sum(is_surely_person(who) for item in marked for who, _ in read_entry(item.words)[:1])


def implied_kind(line: Line, label: str, rest: str, ahead: Sequence[Line], listed: bool) -> Label:
    """A wordy label or a sentence opens a roster if it speaks of attendance and people follow."""
    is_entry = line.item and not label and not (ahead and ahead[0].depth > line.depth)
    kind = "" if is_entry or len(line.words) > 2000 else mentioned(label or line.words)
    if not kind:
        return ""
    if label and (names := [who.name for who, _ in read_names(rest)]):
        return kind if listed or (len(names) > 1 and are_surely_people(names)) else ""
    is_label = line.kind == "heading" or line.words.endswith(":")
    if listed and is_label and kind == "absent":  # Taking an absentee for present is the worse mistake.
        return kind if ahead and not is_prose(ahead[0].words) and read_entry(ahead[0].words) else ""
    return kind if (is_label or not listed) and list_of_people(ahead) else ""


def names_in_columns(line: Line) -> list[Entry]:
    """A name and its details, lined up with tabs or spaces."""
    columns = re.split(r"\t+| {3,}", line.source)
    return read_entry(", ".join(map(plain, columns)), line.source) if len(columns) > 1 else []


def continues(previous: Line, line: Line) -> bool:
    return previous.words.endswith((",", ";", "、", " and")) or bool(re.search("[,;、]", line.words))


def labelled_pieces(words: str) -> list[str]:
    """One line may hold several labels: `Present: Ann; Regrets: Bo`."""
    gap = r"[;|·]\s+(?=[\w ]{3,25}:\s)|(?<=[一-鿿])\s+(?=[一-鿿]{2,8}[:：])"
    return [piece for each in sentences(words) for piece in re.split(gap, each)]


def is_surely_person(person: Participant) -> bool:
    """For places where the shape of a name is not evidence enough."""
    first, *more = person.name.split()
    if more and first.lower() not in COMMON_WORDS and not person.name.islower():
        return True
    return bool(person.handle) or is_given_name(first)


def is_group(line: Line, below: Line) -> bool:
    """`Orvo` or `Orvo Labs` above a list of people, as against a person above their details."""
    if line.tick is not None:
        return False
    own = read_entry(line.words)
    if " " not in line.words or not own or not line.depth:
        return True
    people = [who for who, _ in read_entry(below.words)]
    return own[0][0].name == line.words and all(" " in who.name and is_surely_person(who) for who in people)


def is_person_beside(line: Line, below: Line | None) -> bool:
    """Exports from word processors lose a list's nesting."""
    if below is None or not below.item or below.depth != line.depth:
        return False
    return any(is_surely_person(person) for person, _ in read_entry(below.words))


def _ends_entry(words: str, following: str) -> bool:
    """Whether a line with no comma at its end stops between two people."""
    last = words.rpartition(",")[2].strip()
    first = re.split(r"[,(]", following)[0].strip()
    if " " not in last or " " not in first:
        return False
    mid_name = all(map(is_given_name, last.split())) and not is_given_name(first.split()[0])
    return not mid_name and last.count("(") == last.count(")") and not last.endswith(" and")
