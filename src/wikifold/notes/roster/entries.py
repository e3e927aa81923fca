"""The people named in one roster entry or one line of names."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from wikifold.config.kinds import PEOPLE
from wikifold.language.people import is_given_name, without_honorific
from wikifold.language.words import COMMON_WORDS
from wikifold.names import fold_text, is_generic_name, is_job_title, name_key, split_affiliation
from wikifold.names.legal import FORMS
from wikifold.names.likeness import DESCRIPTORS
from wikifold.names.words import word_set
from wikifold.notes.labels import classify
from wikifold.notes.lines import TICK
from wikifold.notes.model import Participant
from wikifold.notes.roster.name_words import (
    ABSENCE,
    JAPANESE_RANK,
    JAPANESE_UNIT,
    OFFICE,
    PRONOUNS,
    SUFFIX,
    is_initials,
    is_remark,
    without_office,
)
from wikifold.text.patterns import lazy
from wikifold.text.plain import plain

Entry = tuple[Participant, bool]
"""A person, and whether the entry itself marks them absent."""

_PARTICLES = word_set(
    "de del della der den di da das do dos du la le van von vom zu ter ten bin binti al el y e"
)
_FUNCTION_WORDS = word_set("""
    the and or of to for in on at is are was were be been has have had not no with from by we i you it this
    that there these those our your their its if as but please see none n/a yes all any und oder ist keine
    keiner niemand nadie ninguno aucun personne et les add yourself
""")
_SECTION_WORDS = word_set("""
    agenda minutes notes quorum meeting review update updates discussion report reports approval welcome
    introductions announcements recording item items business adjournment motion vacant vacancy status summary
    affiliation organization organisation company name names initials project projects planning roadmap
    budget
""")
_ORGANISATION_WORDS = DESCRIPTORS | word_set(
    "university college bank council agency ministry department limited"
)
_ADDRESS = lazy(r"(?:https?://|mailto:)[^\s,;)]+|(?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.-]+|\s//\s.*")
_HANDLE = lazy(r"(?<![\w@])[@＠]([A-Za-z0-9_][\w-]*(?:\.\w+)*)")
_PROFILE = lazy(r"\[([^\[\]]{1,60})\]\(https?://(?:www\.)?git(?:hub|lab)\.com/([\w-]+)/?\)")
_DETAIL = lazy(
    r"\s*[(（\[<{]|\s*[-–—]+\s|\s[-–—]|[–—]|\s*[,:|/，：／]|\s(?:from|of|at|for|@)\s|(?<=\w)\s?(?=[@＠]\w)"
    r"|\s(?=(?:joined|arrived|left|via|representing|on behalf)\b)"
)
_BRACKETED = r"[(（\[][^()（）\[\]]*(?:\([^()]*\)[^()（）\[\]]*)?[)）\]]"
_CONJUNCTION = r",?\s(?:and|&|und|et|y|sowie|\+)\s"
_PROSE = lazy(r"\b(?:we|is|are|was|were|will|has|have|should|to|be|that|it)\b(?!/)|[?。]|(?<!\S)I ")
_EMOJI_CODE = lazy(r"(?<!\w):(?!x:|\w*check_mark|white_large)[a-z_]+:(?!\w)")
_AFTER_NICKNAME = lazy(r"\s?\(\w+\)\s?([^\W\da-z][\w'-]+)(\s*[-–(,].*)?")
_SURNAME_FIRST = lazy(r"([^\s,]+), ?([^\s,;]+)((?:[,;]| [-–(]).*|)")
_JAPANESE_PROSE = lazy(r"です|ます|した|する|[をはがの][^ぁ-ん]|について|敬称|\d")
_JAPANESE_POST = "担当|[議会]長|[理監]事長?"
_INITIALS = lazy(r"(?:(?<=\()| \((?=\w+\)))([A-Z]{2,3})(?:\)|, | - )")
_LONGEST_ENTRY = 400


def is_name(text: str) -> bool:
    """Whether `text` has the shape of one person's name or handle."""
    words = text.split()
    if not 0 < len(words) <= 6 or len(text) > 60 or not re.fullmatch(r"@?[^\W_][\w\s.'‘’\"“”・·-]*", text):
        return False
    folded = [fold_text(word).rstrip(".") for word in words]
    if is_generic_name(text) or not _SECTION_WORDS.isdisjoint(folded) or classify(text):
        return False
    if "\u3040" <= max(text) <= "\u9fff":
        return len(text) <= 20 and not _JAPANESE_PROSE.search(text)
    if words[0][0].isdigit() and (len(words) > 1 or not re.search("[a-z]{3}", text)):
        return False
    lower = [word for word in words if word.islower() and word[0].isalpha() and word not in _PARTICLES]
    if len(words) == 1 or not lower:
        return len(text) > 1 and folded[0] not in _FUNCTION_WORDS and not any(map(str.isdigit, words))
    everyday = [word for word in lower if word in COMMON_WORDS or word.endswith(("ed", "ing", "tion"))]
    return len(words) <= 3 and _FUNCTION_WORDS.isdisjoint(folded) and not everyday


def is_prose(words: str) -> bool:
    """A sentence, such as `Budget - we agreed to wait`, whatever it has in brackets."""
    return bool(_PROSE.search(re.sub(r"\([^()]*\)", "", words)))


def are_surely_people(names: Sequence[str]) -> bool:
    """Whether names that no label vouches for are people. Only some given names are known."""
    given = sum(is_given_name(name.split()[0]) for name in names)
    return given >= max(1, len(names) / 3)


def is_organisation(text: str) -> bool:
    words = re.findall(r"\w+", text.lower().replace(".", ""))
    legal_form = bool(words) and words[-1] in FORMS and (len(words) > 1 or len(words[0]) > 2)
    marked = re.search(rf"株式会社|\(株\)|{JAPANESE_UNIT}$|大学", text)
    return legal_form or bool(marked) or (len(words) > 1 and words[-1] in _ORGANISATION_WORDS)


def read_entry(words: str, source: str = "") -> list[Entry]:
    """A bullet or table cell: usually one person and their details, sometimes several people."""
    words = PRONOUNS.sub("", _EMOJI_CODE.sub("", words)).lstrip(": ").rstrip(", ")
    parts = _split(_part_japanese(words), r"[,;、，；]|(?<=\))\s/\s|" + _CONJUNCTION)
    if len(parts) > 1 and _are_people(parts):
        return read_names(words, source)
    if (turned := _SURNAME_FIRST.fullmatch(words)) and _is_surname_first(turned[1], turned[2]):
        words = f"{turned[2]} {turned[1]}{turned[3]}"
    if not words.isascii() and len(parts) == 1 and _read_owner(words)[0] and ": " not in words:
        return _read_parts(parts, source)
    entry = _read_person(words, source)
    return [entry] if entry else []


def read_names(words: str, source: str = "") -> list[Entry]:
    """A line of several people. Empty when most of it is not names."""
    words = _part_japanese(re.sub(r"(?<=\w{3}|..\))\.$|。$|\bMmes et (?=MM)", "", words.strip(": ")))
    if re.fullmatch(r"(?:@[^@,;()]+)+", words) and " and " not in words:
        return [entry for part in re.split(" (?=@)", words) for entry in read_entry(part)]
    words = re.sub(r"(?<=\)) (?=[A-Z][\w-]+ [A-Z][\w-]+ \()", ", ", words)  # A forgotten comma.
    if not re.search("[,、，]", words) and len(spaced := source.split("\u3000")) > 3:
        words = "、".join(part for part in map(plain, spaced) if part in words)
    groups = _split(words, "[;；]")
    if len(groups) > 1 and all(len(_split(group, ",")) <= 2 for group in groups):
        return [entry for group in groups for entry in read_entry(re.sub("^and ", "", group), source)]
    links = re.findall(r"[\[|]([^\[\]|]+)\](?:\]|\(mailto:)", source)
    if len(links) > 1 and " ".join(link for link in links if link in words) == words:
        return [entry for link in links if link in words for entry in read_entry(link)]
    parts = _split(words, rf"[,;、，；]|{_CONJUNCTION}|\s[/|·•]\s|／|(?<![ァ-ヶー])・")
    return _read_parts(parts, source)


def merge(people: Iterable[Participant]) -> tuple[Participant, ...]:
    """One record for each name. The first gives the spelling, later ones fill its gaps."""
    merged: dict[str, Participant] = {}
    for person in people:
        key = name_key(person.name, PEOPLE)
        first = merged.get(key, person)
        merged[key] = Participant(
            first.name, first.affiliation or person.affiliation, first.handle or person.handle
        )
    return tuple(merged.values())


def front_matter_entry(person: Participant) -> str | dict[str, str]:
    """The plainest form that reads back as the same person."""
    details = (person.affiliation, person.handle and f"@{person.handle}")
    line = " ".join([person.name, *(f"({detail})" for detail in details if detail)])
    for form in (person.name, line):
        if read_entry(form) == [(person, False)]:
            return form
    return {key: value for key, value in vars(person).items() if value}


def _split(text: str, separator: str) -> list[str]:
    """Split outside brackets."""
    parts, at = [], 0
    for found in re.finditer(f"{_BRACKETED}|({separator})", text):
        if found[1]:
            parts.append(text[at : found.start()])
            at = found.end()
    return [part.strip() for part in [*parts, text[at:]] if part.strip()]


def _part_japanese(words: str) -> str:
    """Commas between Japanese names that only a space, a slash or a bracket parts."""
    if words.isascii() or not re.search("[ぁ-鿿]", words):
        return words
    words = re.sub(r"[、\s]*(?:以上|他|ほか|計)\s?\d+[名人]$", "", words)
    words = re.sub(r"(?<=[一-鿿])/(?=[一-鿿]{1,4}(?:/|$))", "、", words)
    words = re.sub(r"(?<=[)）])\s*(?=[一-鿿][\w ]{2,10}[(（])|(?<=さん)\s", "、", words)
    tokens = words.split()
    surnames = all(re.fullmatch("[一-鿿々]{2,3}", token) and not _describes(token) for token in tokens)
    # In `森川 太郎 浜野 花子` every second word is a given name.
    paired = any(token[-1] in "郎子美太介也樹一夫雄香" for token in tokens[1::2])
    ranked = len(tokens) > 1 and all(JAPANESE_RANK.search(_DETAIL.split(token)[0]) for token in tokens)
    return "、".join(tokens) if (len(tokens) > 2 and surnames and not paired) or ranked else words


def _describes(part: str) -> bool:
    """Whether a comma-separated part says more about the person before it."""
    head = _DETAIL.split(part)[0]
    titled = OFFICE.match(head) or (JAPANESE_RANK.search(head) and not is_organisation(head))
    # `Christopher Head` is a person.
    named = head.count(" ") == 1 and is_given_name(head.split()[0]) and not is_organisation(head)
    if (titled or named) and not is_job_title(head):
        return False
    return bool(split_affiliation(head)[1] or is_organisation(head) or is_remark(head))


def _are_people(parts: list[str]) -> bool:
    """`Ann Lee, Bo Ek, Cy Orr` is three people; `Ann Lee, Orvo` and `Ann Lee - Orvo, Kelp` are one."""
    heads = [_DETAIL.split(part)[0] for part in parts]
    if re.search(r"\s[-–—]\s", parts[0]) and not re.search(r"\s[-–—]\s", parts[1]):
        return False
    if _describes(parts[1]) or not all(is_name(without_office(head)) for head in heads[:2]):
        return len(parts) > 4 and sum(map(is_name, heads)) > len(parts) / 2
    if " " in heads[0] and " " not in heads[1] and heads[1].istitle() and len(parts) < 7:
        return are_surely_people([head for head in heads[1:] if head]) and len(parts) > 3
    if len(parts) > 3 or (not parts[0].isascii() and not re.search("[A-Za-z]", parts[0])):
        return True
    if all(head != part for head, part in zip(heads, parts, strict=True)) or parts[0].islower():
        return True
    alike = len({" " in head for head in heads}) == 1 and not any(map(_describes, parts[1:]))
    if alike and all(is_given_name(head.split()[0]) for head in heads if head):
        return True
    return alike and len(parts) == 3 and COMMON_WORDS.isdisjoint(" ".join(heads[1:]).lower().split())


def _is_surname_first(first: str, second: str) -> bool:
    return first.istitle() and is_given_name(second) and not is_given_name(first)


def _read_parts(parts: list[str], source: str) -> list[Entry]:
    entries: list[Entry] = []
    unread = 0
    owner = ""
    for part in parts:
        if entries and (SUFFIX.fullmatch(part) or _describes(part)) and not _read_owner(part)[0]:
            person, absent = entries[-1]
            if not (SUFFIX.fullmatch(part) or is_remark(part)):
                person = replace(person, affiliation=", ".join(filter(None, (person.affiliation, part))))
            entries[-1] = (person, absent or bool(ABSENCE.fullmatch(part)))
            continue
        named, part = _read_owner(part)
        owner = named or owner
        if entry := _read_person(part, source if len(source) < 2000 else ""):
            person, absent = entry
            if (
                named
                or (owner and is_job_title(person.affiliation))
                or ("会社" in owner and not person.affiliation)
            ):
                person = replace(person, affiliation=f"{owner} {person.affiliation}".strip())
            entries.append((person, absent))
        else:
            unread += not is_generic_name(part)
    return entries if len(entries) >= unread else []


def _read_owner(part: str) -> tuple[str, str]:
    """`Orvo's Ann Lee`, `Orvo: Ann Lee` and `オルボ社 山田` name the organisation first."""
    found = (
        # The company comes before the department: `株式会社オルボ 営業部 山田`.
        re.match(r"(\S*(?:株式|有限|合同)会社\S*)\s+(?:\S+[部課室]\s+)*(?=\w)", part)
        or re.match(rf"([^() ]{{0,40}}?(?:{JAPANESE_UNIT}長?|{_JAPANESE_POST}))[ の](?=[^\W\da-z])", part)
        or re.match(r"([^()]{2,40}?)(?:['’]s |(?<=s)['’] )(?=[^\W\da-z])", part)
        or re.match(r"(\w+(?: [a-z]+)?): (?=[A-Z]\S+ [^\Wa-z])", part)
    )
    if not found or (": " in found[0] and is_given_name(found[1])):
        return "", part
    return found[1], part[found.end() :]


def _read_person(words: str, source: str) -> Entry | None:
    if len(words) > _LONGEST_ENTRY:
        return None
    tick = TICK.search(words)
    text = _ADDRESS.sub("", PRONOUNS.sub("", TICK.sub("", words)))
    text = re.sub(r"^\[([^\[\]]+)\]\s*$", r"\1", text)
    text = re.sub(r"^@(?=[A-Z]\w+ [A-Z])", "", text)  # A mention by full name, as Notion writes it.
    text = re.sub(r"^(@[a-z][\w-]*) (?=[A-Z])", r"\1 - ", text)
    text = re.sub(r"^[^\w@＠]+|^\d+[.)]\s+|[\u2600-\u27bf\ufe0f\U0001f000-\U0001faff*†]", "", text).strip()
    text = without_office(text)
    cut = _DETAIL.search(text)
    name, detail = (text[: cut.start()], text[cut.start() :]) if cut else (text, "")
    name = without_honorific(re.sub(r"(?<=\w{3})\.$|;$", "", name.strip()))
    if (rank := JAPANESE_RANK.search(name)) and not is_job_title(name):
        name, detail = name[: rank.start()], f"({rank[0].strip()}){detail}"
    if " " not in name and (middle := _AFTER_NICKNAME.fullmatch(detail)):  # `Robert (Bob) Ek`
        name, detail = f"{name} {middle[1]}", middle[2] or ""
    if re.fullmatch(r"[A-Z][a-z]+(?:_[A-Z][\w'-]*)+", name):
        name = name.replace("_", " ")
    if is_organisation(name) and re.match(r"\s[-–—]\s", detail) and is_name(detail[3:]):
        name, detail = detail[3:], name
    if not is_name(name) or is_organisation(name) or re.fullmatch(r"[a-z]{3,}bot", name):
        return None
    handle = _HANDLE.search(f"{name} {detail}")
    person = _describe(name, _HANDLE.sub("", detail), handle[1] if handle else "", source)
    return person, bool(ABSENCE.search(detail) or (tick and not tick["yes"]))


def _describe(name: str, detail: str, handle: str, source: str) -> Participant:
    profiles = {text.lstrip("@"): account for text, account in _PROFILE.findall(source)}
    handle = handle or profiles.get(name, "")
    details = []
    detail = _INITIALS.sub(lambda code: "" if is_initials(code[1], name) else code[0], detail)
    for piece in _details(detail):
        if piece in profiles or (not handle and re.fullmatch(r"[a-z][a-z\d_-]+", piece) and " " in name):
            handle = handle or profiles.get(piece, piece)
        elif _is_full_name(piece, name):
            name, handle = piece, handle or name
        elif not is_initials(piece, name):
            details.append(piece)
    return Participant(name, ", ".join(details), handle)


def _is_full_name(piece: str, name: str) -> bool:
    """`@al (Ann Lee)` and `annl (Ann Lee)`, but not `annl (Red Kelp)`."""
    if " " in name or " " not in piece or not is_name(piece) or _describes(piece):
        return False
    echoes = is_given_name(piece.split()[0]) or any(word[:3] in name for word in fold_text(piece).split())
    return name.startswith("@") or (name.islower() and echoes)


def _details(detail: str) -> list[str]:
    """What follows a name, without the remarks on how they took part."""
    detail = re.sub(r"[(（\[<]\s*[)）\]>]|(?i:github|gh|irc|slack|discord):", "", detail).strip()
    pieces = []
    while bracketed := re.match(rf"[\s,]*({_BRACKETED})", detail):
        pieces.append(bracketed[1][1:-1])
        detail = detail[bracketed.end() :]
    pieces.append(re.sub(r"^\s*(?:from|of|at|for|@|representing|on behalf of)\s", "", detail))
    kept = []
    for piece in pieces:
        piece = re.sub(r"\s*\(([^()]*)\)$", lambda aside: "" if is_remark(aside[1]) else aside[0], piece)
        parts = [part for part in piece.strip(" -–—,;:|/，：／{}*†").split(", ") if not is_remark(part)]
        kept.append(", ".join(parts).removeprefix("(" if ")" not in piece else "").strip())
    return [piece for piece in kept if re.search(r"\w", piece) and not is_prose(piece)]
