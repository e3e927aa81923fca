"""The people named in one roster entry or one line of names."""

import re
from collections.abc import Iterable
from dataclasses import replace

from wikifold.config.kinds import PEOPLE
from wikifold.names import fold_text, is_generic_name, is_job_title, name_key, split_affiliation
from wikifold.names.legal import FORMS
from wikifold.names.likeness import other_forms
from wikifold.names.vocabulary import COMMON_WORDS, DESCRIPTORS
from wikifold.names.words import word_set
from wikifold.notes.labels import classify
from wikifold.notes.lines import TICK
from wikifold.notes.model import Participant
from wikifold.text.plain import plain

Entry = tuple[Participant, bool]
"""A person, and whether the entry itself marks them absent."""

_PARTICLES = word_set(
    "de del della der den di da das do dos du la le van von vom zu ter ten bin binti al el y e"
)
_FUNCTION_WORDS = word_set("""
    the and or of to for in on at is are was were be been has have had not no with from by we i you it this
    that there these those our your their its if as but please see none n/a yes all any und oder ist keine
    keiner niemand nadie ninguno aucun personne et les
""")
_SECTION_WORDS = word_set("""
    agenda minutes notes quorum meeting review update updates discussion report reports approval welcome
    introductions announcements recording item items business adjournment motion vacant vacancy status summary
    affiliation organization organisation company name names project projects planning roadmap budget wg sig
""")
_ORGANISATION_WORDS = DESCRIPTORS | word_set(
    "university college bank council agency ministry department limited"
)
_OFFICE = re.compile(
    r"(?i:(?:(?:vice|deputy|acting|co)[ -]?)?(?:mayor(?: pro[ -]?tem)?"
    r"|council ?(?:member|wom[ae]n|m[ae]n|l?or)s?"
    r"|cllrs?|commissioners?|trustees?|alder(?:wo)?m[ae]n|supervisors?|chair(?:man|woman|person)?|president"
    r"|secretary|treasurer|directors?|(?:board )?members?|(?:city"
    r"|town) (?:manager|clerk|attorney)))\.?\s+(?=[A-Z])"
)
_HONORIFIC = re.compile(
    r"^(?:(?:Mrs?|Ms|Mx|M(?=\. \w\w)|Mme|Mlle|Herr|Frau|Sra?|Dña|Dra?|Prof)\.?\s+)+(?=\S+ \S)"
    r"|(?<=..)\s?(?:さん|様|氏)$"
)
_JAPANESE_RANK = re.compile(
    r"(?<=..)\s?(?:副?(?:理事|本部|事務局|[部課社会係室])長|理事|監事|主任|専務|常務|取締役)$"
)
_SUFFIX = re.compile(r"(?i)(?:jr|sr|ii|iii|iv|ph\.?d|md|esq)\.?")
_PRONOUNS = re.compile(r"(?i)[(\[]?\b(?:she|he|they|any|er|sie|il|elle)(?:\s?/\s?[a-z]{2,6}){1,2}\b[)\]]?")
_ADDRESS = re.compile(r"(?:https?://|mailto:)[^\s,;)]+|(?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.-]+|\s//\s.*")
_HANDLE = re.compile(r"(?<![\w@])[@＠]([A-Za-z0-9_][\w-]*(?:\.\w+)*)")
_PROFILE = re.compile(r"\[([^\[\]]{1,60})\]\(https?://(?:www\.)?git(?:hub|lab)\.com/([\w-]+)/?\)")
_DETAIL = re.compile(
    r"\s*[(（\[<]|\s*[-–—]+\s|\s[-–—]|[–—]|\s*[,:|/，：／]|\s(?:from|of|at|for|@)\s|\s(?=[@＠]\w)"
)
_ABSENCE = re.compile(
    r"(?i)\b(?:absent\w*|regrets|apologies|excus[ée]\w*"
    r"|not (?:present|attending)|did not attend|no[ -]show|ooo"
    r"|on (?:leave|vacation|holiday)|out sick|declined|(?:un)?entschuldigt|abwesend|ausente)\b|欠席|: *no$"
)
_REMARK = re.compile(
    r"(?i)(?:(?:co|vice)[- ]?)?(?:chair\w*|host|scribe|note[- ]?taker"
    r"|notes|minutes|moderator|facilitator|guest"
    r"|observer|organi[sz]er|optional|present|yes|here|incoming|outgoing|continuing|記|出席"
    r"|remote(?:ly)?|online|virtual(?:ly)?|in[- ]person|me|you|partial\w*"
    r"|(?:non-?)?voting|late|(?:arrived|joined|left|until|via|by"
    r"|part of|bis|ab|desde|hasta|jusqu|à partir)\b.*|tsc|toc|tac|敬称略|計?\d+名"
    r"|(?:from |at )?\d.*|オンライン|司会|議長|書記)"
)
_BRACKETED = r"[(（\[][^()（）\[\]]*(?:\([^()]*\)[^()（）\[\]]*)?[)）\]]"
_CONJUNCTION = r",?\s(?:and|&|und|et|y|sowie|\+)\s"
_PROSE = re.compile(r"\b(?:we|is|are|was|were|will|has|have|should|to|be|that|it)\b(?!/)|[?。]|(?<!\S)I ")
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
        return len(text) <= 20 and not re.search(r"です|ます|した|する|[をはがの][^ぁ-ん]|について|\d", text)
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


def is_given_name(word: str) -> bool:
    return bool(other_forms(word.lower()))


def is_organisation(text: str) -> bool:
    words = re.findall(r"\w+", text.lower().replace(".", ""))
    legal_form = bool(words) and words[-1] in FORMS and (len(words) > 1 or len(words[0]) > 2)
    marked = re.search(r"株式会社|\(株\)|[社部課]$|大学", text)
    return legal_form or bool(marked) or (len(words) > 1 and words[-1] in _ORGANISATION_WORDS)


def read_entry(words: str, source: str = "") -> list[Entry]:
    """A bullet or table cell: usually one person and their details, sometimes several people."""
    words = _PRONOUNS.sub("", words).lstrip(": ").rstrip(", ")
    parts = _split(words, r"[,;、，；]|(?<=\))\s/\s|" + _CONJUNCTION)
    if len(parts) > 1 and _are_people(parts):
        return read_names(words, source)
    if len(parts) == 2 and all(" " not in part for part in parts) and _is_surname_first(*parts):
        words = f"{parts[1]} {parts[0]}"
    entry = _read_person(words, source)
    return [entry] if entry else []


def read_names(words: str, source: str = "") -> list[Entry]:
    """A line of several people. Empty when most of it is not names."""
    words = re.sub(r"(?<=\w{3}|..\))\.$|。$", "", words.strip(": "))
    if re.fullmatch(r"(?:@[^@,;()]+)+", words) and " and " not in words:
        return [entry for part in re.split(" (?=@)", words) for entry in read_entry(part)]
    words = re.sub(r"(?<=[A-Z]\)) (?=[A-Z][\w-]+ [A-Z][\w-]+ \()", ", ", words)  # A forgotten comma.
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


def _describes(part: str) -> bool:
    """Whether a comma-separated part says more about the person before it."""
    head = _DETAIL.split(part)[0]
    if _OFFICE.match(head) and not is_job_title(head):
        return False
    if _JAPANESE_RANK.search(head) and not is_job_title(head) and not is_organisation(head):
        return False
    return bool(split_affiliation(head)[1] or is_organisation(head) or _REMARK.fullmatch(head))


def _are_people(parts: list[str]) -> bool:
    """`Ann Lee, Bo Ek, Cy Orr` is three people; `Ann Lee, Orvo` and `Ann Lee - Orvo, Kelp` are one."""
    heads = [_DETAIL.split(part)[0] for part in parts]
    if re.search(r"\s[-–—]\s", parts[0]) and not re.search(r"\s[-–—]\s", parts[1]):
        return False
    if _describes(parts[1]) or not all(is_name(_OFFICE.sub("", head)) for head in heads[:2]):
        return len(parts) > 4 and sum(map(is_name, heads)) > len(parts) / 2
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
        if entries and (_SUFFIX.fullmatch(part) or _describes(part)) and not _read_owner(part)[0]:
            person, absent = entries[-1]
            if not (_SUFFIX.fullmatch(part) or _REMARK.fullmatch(part)):
                person = replace(person, affiliation=", ".join(filter(None, (person.affiliation, part))))
            entries[-1] = (person, absent)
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
    """`Orvo's Ann Lee` and `オルボ社 山田` name the organisation first."""
    found = re.match(
        r"([^()]{2,40}?)(?:['’]s |(?<=s)['’] |(?<=[社部課]) |(?<=[社部課])の)(?=[^\W\da-z])", part
    )
    # The company comes before the department: `株式会社オルボ 営業部 山田`.
    found = re.match(r"(\S*(?:株式|有限|合同)会社\S*)\s+(?:\S+[部課室]\s+)*(?=\w)", part) or found
    return (found[1], part[found.end() :]) if found else ("", part)


def _read_person(words: str, source: str) -> Entry | None:
    if len(words) > _LONGEST_ENTRY:
        return None
    tick = TICK.search(words)
    text = _ADDRESS.sub("", _PRONOUNS.sub("", TICK.sub("", words)))
    text = re.sub(r"^\[([^\[\]]+)\]\s*$", r"\1", text)
    text = re.sub(r"^@(?=[A-Z]\w+ [A-Z])", "", text)  # A mention by full name, as Notion writes it.
    text = re.sub(r"^[^\w@＠]+|^\d+[.)]\s+|[\u2600-\u27bf\ufe0f\U0001f000-\U0001faff*†]", "", text).strip()
    while (office := _OFFICE.match(text)) and not is_job_title(text):
        text = text[office.end() :]
    cut = _DETAIL.search(text)
    name, detail = (text[: cut.start()], text[cut.start() :]) if cut else (text, "")
    name = _HONORIFIC.sub("", re.sub(r"(?<=\w{3})\.$|;$", "", name.strip()))
    if (rank := _JAPANESE_RANK.search(name)) and not is_job_title(name):
        name, detail = name[: rank.start()], f"({rank[0].strip()}){detail}"
    # `Robert (Bob) Ek`
    if (
        middle := re.fullmatch(r"\s\(\w+\)\s([A-Z][\w'-]+)(\s*[-–(,].*)?", detail)
        if " " not in name
        else None
    ):
        name, detail = f"{name} {middle[1]}", middle[2] or ""
    if re.fullmatch(r"[A-Z][a-z]+(?:_[A-Z][\w'-]*)+", name):
        name = name.replace("_", " ")
    if is_organisation(name) and re.match(r"\s[-–—]\s", detail) and is_name(detail[3:]):
        name, detail = detail[3:], name
    if not is_name(name) or is_organisation(name) or re.fullmatch(r"[a-z]{3,}bot", name):
        return None
    handle = _HANDLE.search(f"{name} {detail}")
    person = _describe(name, _HANDLE.sub("", detail), handle[1] if handle else "", source)
    return person, bool(_ABSENCE.search(detail) or (tick and not tick["yes"]))


def _describe(name: str, detail: str, handle: str, source: str) -> Participant:
    profiles = {text.lstrip("@"): account for text, account in _PROFILE.findall(source)}
    handle = handle or profiles.get(name, "")
    details = []
    for piece in _details(detail):
        if piece in profiles or (not handle and re.fullmatch(r"[a-z][a-z\d_-]+", piece) and " " in name):
            handle = handle or profiles.get(piece, piece)
        elif name.startswith("@") and " " in piece and is_name(piece) and not _describes(piece):
            name = piece
        elif not _is_initials(piece, name):
            details.append(piece)
    return Participant(name, ", ".join(details), handle)


def _details(detail: str) -> list[str]:
    """What follows a name, without the remarks on how they took part."""
    detail = re.sub(r"[(（\[<]\s*[)）\]>]|(?i:github|gh|irc|slack|discord):", "", detail).strip()
    pieces = []
    while bracketed := re.match(rf"[\s,]*({_BRACKETED})", detail):
        pieces.append(bracketed[1][1:-1])
        detail = detail[bracketed.end() :]
    pieces.append(re.sub(r"^\s*(?:from|of|at|for|@)\s", "", detail))
    kept = []
    for piece in pieces:
        piece = re.sub(r"\s*\(([^()]*)\)$", lambda aside: "" if _is_remark(aside[1]) else aside[0], piece)
        parts = [part for part in piece.strip(" -–—,;:|/，：／").split(", ") if not _is_remark(part)]
        kept.append(", ".join(parts).removeprefix("(" if ")" not in piece else "").strip())
    return [piece for piece in kept if re.search(r"\w", piece) and not is_prose(piece)]


def _is_remark(text: str) -> bool:
    return bool(
        (_REMARK.fullmatch(text.partition(";")[0]) and not re.match(r"\d+[A-Z]", text))
        or _ABSENCE.search(text)
    )


def _is_initials(piece: str, name: str) -> bool:
    """`Ann Lee (ALE)`: the letters by which the minutes will call her."""
    letters = iter(fold_text(name))
    fits = all(letter in letters for letter in piece.lower())
    first, last = name.split()[0], name.split()[-1]
    if not (piece.isupper() and 2 <= len(piece) <= 3 and piece[0] == name[0]):
        return False
    return piece[-1] == last[0] or piece == first.upper() or (fits and last[0] in piece)
