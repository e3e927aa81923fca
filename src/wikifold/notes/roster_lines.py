"""The people on one line of a roster."""

import re
from collections.abc import Sequence
from dataclasses import replace

from wikifold.names import is_job_title
from wikifold.names.vocabulary import COMMON_WORDS
from wikifold.notes.labels import split_label
from wikifold.notes.lines import Line
from wikifold.notes.model import Participant
from wikifold.notes.people import (
    Entry,
    is_given_name,
    is_name,
    is_organisation,
    is_prose,
    read_entry,
    read_names,
)
from wikifold.text.plain import plain, sentences

_NARROWEST_WRAP = 55
_MOST_WRAPPED_LINES = 60


def unwrap(lines: Sequence[Line], at: int) -> tuple[Line, int]:
    """A run of names that wraps, perhaps in mid-name, as one line; and how many lines it takes."""
    line = previous = lines[at]
    count = 1
    for following in lines[at + 1 : at + _MOST_WRAPPED_LINES]:
        open_bracket = previous.words.rfind("(") > previous.words.rfind(")")
        wraps = previous.words.endswith((",", "、")) or open_bracket or len(previous.words) >= _NARROWEST_WRAP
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
    full_names = any(" " in person.name for person, _ in entries)
    is_person = is_name(label.partition(" (")[0]) and not is_organisation(label)
    if is_person and len(entries) < 2 and (" " in label or not full_names):
        return []
    group = "" if is_job_title(label) else label
    return [(replace(who, affiliation=who.affiliation or group), away) for who, away in entries]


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
