"""The people in one bullet, one cell or one line of names."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from wikifold.config.kinds import PEOPLE
from wikifold.language.people import has_known_surname, is_given_name
from wikifold.language.vocabulary import any_pattern, any_phrase, phrase_set
from wikifold.language.words import COMMON_WORDS, is_unspaced
from wikifold.names import is_generic_name, is_job_title, name_key, split_affiliation
from wikifold.names.keys import GENERATIONS
from wikifold.names.roles import is_department, is_organisation
from wikifold.notes.model import Participant
from wikifold.notes.roster.person import (
    ABSENCE,
    BRACKETED,
    DETAIL,
    RANK,
    Entry,
    describes,
    is_remark,
    read_person,
    without_office,
)
from wikifold.notes.roster.shapes import is_initials, is_known_name, is_name, is_prose
from wikifold.text.patterns import lazy
from wikifold.text.plain import plain

_CONJUNCTION = rf",?\s(?:{any_phrase('roster.conjunctions')}|[&+])\s"
_NOISE = lazy(
    rf"{any_pattern('roster.joint_titles')}|"
    r"(?<!\w):(?!x:|\w*check_mark|white_large)[a-z_]+:(?!\w)"
    rf"|[(\[]?\b(?i:{any_pattern('roster.pronouns')}(?:\s?/\s?[a-z]{{2,6}}){{1,2}})\b[)\]]?"
)
_SUFFIXES = GENERATIONS | phrase_set("names.trailing_titles") | {"md"}
_SURNAME_FIRST = lazy(r"([^\s,]+), ?([^\s,;]+)((?:[,;]| [-–(]).*|)")
_OWNER = lazy(r"([^()]{2,40}?)(?:['’]s |(?<=s)['’] )(?=[^\W\da-z])|(\w+(?: [a-z]+)?): (?=[A-Z]\S+ [^\Wa-z])")
_POST = lazy(f"{any_pattern('roster.posts')}$")
_COLLEAGUE = lazy(rf"(?:({any_pattern('roster.colleagues')})|{any_pattern('roster.relations')}),? (?=[A-Z])")
_LINE_BREAK = lazy(r"(?i)<br ?/?>|</li>|</p>")


def read_entry(words: str, source: str = "") -> list[Entry]:
    """A bullet or table cell: usually one person and their details, sometimes several people."""
    return list(_read_entry(words, source))


@lru_cache(maxsize=4096)
def _read_entry(words: str, source: str) -> list[Entry]:
    """The same people come to meeting after meeting, and a folded note lists them twice."""
    words = _tidied(words).rstrip(", ")
    parts = _split(_with_commas(words), r"[,;、，；]|(?<=\))\s/\s|" + _CONJUNCTION)
    if len(parts) > 1 and _are_people(parts):
        return read_names(words, source)
    turned = _SURNAME_FIRST.fullmatch(words)
    if turned and turned[1].istitle() and is_given_name(turned[2]) and not is_given_name(turned[1]):
        words = f"{turned[2]} {turned[1]}{turned[3]}"
    if is_unspaced(words) and len(parts) == 1 and ": " not in words:
        return _read_parts(parts, source)
    return _team(words) or ([entry] if (entry := read_person(words, source)) else [])


def read_names(words: str, source: str = "") -> list[Entry]:
    """A line of several people. Empty when most of it is not names. Those struck out were absent."""
    struck = (read_entry(plain(name)) for name in re.findall(r"~~([^~]+)~~", source))
    return _read_list(words, source) + [(who, True) for entries in struck for who, _ in entries]


def people_named(words: str) -> list[Participant]:
    """Everyone in a line of names, present or not."""
    return [who for who, _ in read_names(words)]


def read_labelled(label: str, rest: str, source: str = "") -> list[Entry]:
    """`Orvo: Ann Lee, Bo Ek` and `Treasurer: Ann Lee`, but not `Ann Lee: Orvo`."""
    entries = [] if is_prose(rest) or re.search(r"\)\s*//", label) else read_names(rest, source)
    if entries and len(before := read_names(label)) > 2:  # `Ann, Bo, Cy (chair) Later: Di`
        return before + entries
    is_person = is_name(label.partition(" (")[0]) and not is_organisation(label)
    if is_person and len(entries) < 2 and (" " in label or not any(" " in who.name for who, _ in entries)):
        return []
    return employed_by(label, entries)


def employed_by(owner: str, entries: list[Entry]) -> list[Entry]:
    if is_job_title(owner) or is_remark(owner) or any(is_initials(owner, who.name) for who, _ in entries):
        return entries
    return [(replace(who, affiliation=who.affiliation or owner), away) for who, away in entries]


def broken_lines(source: str) -> list[str]:
    """The lines of a cell or bullet that HTML breaks."""
    return _LINE_BREAK.split(source.removesuffix("</li>"))


def merge(people: Iterable[Participant]) -> tuple[Participant, ...]:
    """One record for each person. The first gives the spelling, later ones fill its gaps."""
    merged: dict[str, Participant] = {}
    for person in people:
        key = name_key(person.name, PEOPLE)
        first = merged.get(key, person)
        if person.address and first.address not in ("", person.address):  # Two people of one name.
            first = merged.get(key := person.address, person)
        filled = {field: value for field, value in vars(person).items() if not getattr(first, field)}
        merged[key] = first if first is person else replace(first, **filled)
    return tuple(merged.values())


def front_matter_entry(person: Participant) -> str | dict[str, str]:
    """The plainest form that reads back as the same person. It never holds their address."""
    details = (person.affiliation, person.handle and f"@{person.handle}")
    line = " ".join([person.name, *(f"({detail})" for detail in details if detail)])
    for form in (person.name, line):
        if read_entry(form) == [(person, False)]:
            return form
    return {key: value for key in ("name", "affiliation", "handle") if (value := getattr(person, key))}


def _read_list(words: str, source: str) -> list[Entry]:
    words = _with_commas(re.sub(r"(?<=\w{3}|..\))\.$|。$", "", _tidied(words).rstrip(": ")))
    words = re.sub(r"(?<=\)) (?=[A-Z][\w-]+ [A-Z][\w-]+ \()", ", ", words)  # A forgotten comma.
    links = [link for link in re.findall(r"[\[|]([^\[\]|]+)\](?:\]|\(mailto:)", source) if link in words]
    groups = _split(words, "[;；]")
    if re.fullmatch(r"(?:@[^@,;()]+)+|[^\s@,;]+@[^\s,;]+(?: [^\s@,;]+@[^\s,;]+)+", words):
        groups = _split(words, rf"{_CONJUNCTION}| (?=\S*@)")
    elif len(links) > 1 and " ".join(links) == words:
        groups = links
    elif not re.search("[,、，]", words) and len(spaced := source.split("\u3000")) > 3:
        groups = [part for part in map(plain, spaced) if part and part in words]
    elif len(groups) < 2 or any(len(_split(group, ",")) > 2 for group in groups):
        return _read_parts(
            _split(words, rf"[,;、，；]|{_CONJUNCTION}|\s[/|·•]\s|／|(?<![ァ-ヶー])・"), source
        )
    entries = (read_entry(re.sub(f"^{_CONJUNCTION}", "", f" {group}").strip(), source) for group in groups)
    return [entry for each in entries for entry in each]


def _tidied(words: str) -> str:
    """Without pronouns and emoji, and with a calendar's `"Lee, Ann"` turned round."""
    words = re.sub(r'"([^",]+), ([^",]+)"', r"\2 \1", words) if '"' in words else words
    return _NOISE.sub("", words).lstrip(": ")


def _team(part: str) -> list[Entry]:
    """`Orvo (Ann Lee, Bo Ek)`."""
    found = re.fullmatch(r"([^()@]{2,40}) \(([^()]+,[^()]+)\)", part) if part.endswith(")") else None
    entries = _read_list(found[2], "") if found and not is_known_name(found[1]) else []
    is_team = len(entries) > 1 and all(is_known_name(who.name) for who, _ in entries)
    return employed_by(found[1], entries) if found and is_team else []


def _split(text: str, separator: str) -> list[str]:
    """Split outside brackets."""
    parts, at = [], 0
    for found in lazy(f"{BRACKETED}|({separator})").finditer(text):
        if found[1]:
            parts.append(text[at : found.start()])
            at = found.end()
    return [part.strip() for part in [*parts, text[at:]] if part.strip()]


def _with_commas(words: str) -> str:
    """Commas between Chinese and Japanese names that only a space, a slash or a bracket parts."""
    if not is_unspaced(words):
        return words
    words = re.sub(rf"[、\s]*{any_pattern('roster.counts')}$", "", words)
    words = re.sub(r"(?<=[一-鿿])/(?=[一-鿿]{1,4}(?:/|$))", "、", words)
    words = re.sub(r"(?<=[)）])\s*(?=[一-鿿][\w ]{2,10}[(（])|(?<=さん)\s", "、", words)
    tokens = words.split()
    short = all(re.fullmatch("[一-鿿々]{2,3}", token) and not describes(token) for token in tokens)
    # In `森川 太郎 浜野 花子` every second word is a given name.
    paired = any(token[-1] in phrase_set("names.given_endings") for token in tokens[1::2])
    listed = short and (all(map(has_known_surname, tokens)) or (len(tokens) > 2 and not paired))
    ranked = all(RANK.search(DETAIL.split(token)[0]) for token in tokens)
    return "、".join(tokens) if listed or ranked else words


def _are_people(parts: list[str]) -> bool:
    """`Ann Lee, Bo Ek, Cy Orr` is three people; `Ann Lee, Orvo` and `Ann Lee - Orvo, Kelp` are one."""
    heads = [DETAIL.split(part)[0] for part in parts]
    if re.search(r"\s[-–—]\s", parts[0]) and not re.search(r"\s[-–—]\s", parts[1]):
        return False
    if describes(parts[1]) or not all(is_name(without_office(head)) for head in heads[:2]):
        return len(parts) > 4 and sum(map(is_name, heads)) > len(parts) / 2
    known = [is_known_name(head) for head in heads if head]
    if " " in heads[0] and " " not in heads[1] and heads[1].istitle() and len(parts) < 7:
        return len(parts) > 3 and sum(known[1:]) >= len(known[1:]) / 3
    if (
        len(parts) > 3
        or parts[0].islower()
        or not re.search("[A-Za-z]", parts[0])
        or set(heads).isdisjoint(parts)
    ):
        return True
    alike = len({" " in head for head in heads}) == 1 and not any(map(describes, parts[1:]))
    is_three = len(parts) == 3 and COMMON_WORDS.isdisjoint(" ".join(heads[1:]).lower().split())
    return alike and (all(known) or is_three)


def _read_parts(parts: list[str], source: str) -> list[Entry]:
    entries: list[Entry] = []
    unread, owner = 0, ""
    for written in parts:
        named, part = _split_owner(written)
        is_suffix = part.lower().replace(".", "") in _SUFFIXES
        if colleague := _COLLEAGUE.match(part):
            part = part[colleague.end() :]
        if entries and not named and (is_suffix or describes(part)) and not _team(part):
            person, absent = entries[-1]
            detail = "" if is_suffix or is_remark(part) else part
            person = replace(person, affiliation=", ".join(filter(None, (person.affiliation, detail))))
            entries[-1] = (person, absent or bool(ABSENCE.fullmatch(part)))
        elif team := _team(part):
            entries += team
        elif entry := read_person(part, source if len(source) < 20_000 else ""):
            person, absent = entry
            owner = named or owner
            # `甲社 山田、佐藤` are both of the company; in `Orvo's Ann Lee and Bo Ek`, Bo need not be.
            shares = is_unspaced(owner) and not is_department(owner) and not person.affiliation
            if named or (owner and (shares or is_job_title(person.affiliation))):
                person = replace(person, affiliation=f"{owner} {person.affiliation}".strip())
            elif colleague and colleague[1] and entries and not person.affiliation:
                person = replace(person, affiliation=split_affiliation(entries[-1][0].affiliation)[0])
            entries.append((person, absent))
        else:
            unread += not is_generic_name(part)
    return entries if len(entries) >= unread else []


def _split_owner(part: str) -> tuple[str, str]:
    """`Orvo's Ann Lee`, `Orvo: Ann Lee` and `オルボ 営業部 山田` name the organisation first."""
    if (found := _OWNER.match(part)) and not (found[2] and is_given_name(found[2])):
        return found[1] or found[2], part[found.end() :]
    if not is_unspaced(part) or not (found := re.fullmatch(r"([^()（）\s]{1,40}?)[ の](\w.*)", part)):
        return "", part
    owner, rest = found.groups()
    is_place = is_organisation(owner) or is_department(owner.removesuffix("長")) or _POST.search(owner)
    # A surname is short, and in the script of the given name.
    is_no_surname = re.match("[一-鿿]", rest) and (len(owner) > 3 or not re.search("[一-鿿]", owner))
    if (
        not (is_place or (is_no_surname and part[len(owner)] == " "))
        or is_job_title(rest)
        or is_department(rest)
    ):
        return "", part
    return owner, _split_owner(rest)[1]
