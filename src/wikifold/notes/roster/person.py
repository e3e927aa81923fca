"""One entry of a roster: a name, and what is said beside it."""

import re
from dataclasses import replace
from functools import lru_cache

from wikifold.language.letters import fold_text
from wikifold.language.people import is_given_name, without_honorific
from wikifold.language.vocabulary import any_pattern, any_phrase
from wikifold.names import is_generic_name, is_job_title, split_affiliation
from wikifold.names.roles import is_organisation
from wikifold.notes.lines import TICK
from wikifold.notes.model import Participant
from wikifold.notes.roster.shapes import EMOJI, is_initials, is_name, is_prose
from wikifold.text.patterns import lazy

Entry = tuple[Participant, bool]
"""A person, and whether the entry itself marks them absent."""

_EMPLOYER = any_phrase("roster.employers")
BRACKETED = r"[(（\[][^()（）\[\]]*(?:\([^()]*\)[^()（）\[\]]*)?[)）\]]"
DETAIL = lazy(
    rf"\s*[(（\[<{{]|\s*[-–—]+\s|\s[-–—]|[–—]|\s*[,:|/，：／]|\s(?:{_EMPLOYER}|@)\s|(?<=\w)\s?(?=[@＠]\w)"
    rf"|\s(?={any_pattern('roster.remark_starts')}\b)"
)
OFFICE = lazy(rf"{any_pattern('roster.offices')}\.?\s+(?=[A-Z])")
RANK = lazy(rf"(?:(?<=..)|(?<=.)(?=\s|.長))\s?{any_pattern('roster.ranks')}$")
ABSENCE = lazy(any_pattern("roster.absence"), re.IGNORECASE)
_REMARK = lazy(rf"(?!(?-i:\d+[A-Z]))(?:\d.*|{any_pattern('roster.remarks')})", re.IGNORECASE)
_EMAIL = lazy(r"(?<![\w.+-])([\w.+-]+)@[\w-]+\.[\w.-]*\w")
# Notion writes the path of a person's page beside the name.
_PLACE = lazy(r"(?:https?://|mailto:|\.\.?/)[^\s,;)]+|[^\s,;()]+\.(?:md|html|csv)\b|\s//\s.*")
_HANDLE = lazy(r"(?<![\w@])[@＠]([A-Za-z0-9_][\w-]*(?:\.\w+)*)")
_PROFILE = lazy(r"\[([^\[\]]{1,60})\]\(https?://(?:www\.)?git(?:hub|lab)\.com/([\w-]+)/?\)")
_DECORATION = lazy(rf"^[^\w@＠]+|^\d+[.)]\s+|{EMOJI}|[\ufe0f*†]|^@(?=[A-Z]\w+ [A-Z])")
# After a full name, a picture or an arrow does the work of a dash.
_PICTURE_AS_DASH = lazy(rf"^(\W*[\w.'’-]+(?: [\w.'’-]+)+) ?(?:(?:{EMOJI}|→) ?)+(?=\w)")
_AFTER_NICKNAME = lazy(r"\s?\(\w+\)\s?([^\W\da-z][\w'-]+)(\s*[-–(,].*)?")
_INITIALS = lazy(r"(?:(?<=\()| \((?=\w+\)))([A-Z]{2,3})(?:\)|, | - )")
_LONGEST_ENTRY = 400


@lru_cache(maxsize=4096)
def read_person(words: str, source: str) -> Entry | None:
    if len(words) > _LONGEST_ENTRY:
        return None
    tick, email = TICK.search(words), _EMAIL.search(words) if "@" in words else None
    text = _PLACE.sub("", _EMAIL.sub("", TICK.sub("", words)) if email else TICK.sub("", words))
    text = text if text.isascii() else _PICTURE_AS_DASH.sub(r"\1 - ", text)
    name, detail = _split_name(_DECORATION.sub("", re.sub(r"^\[([^\[\]]+)\]\s*$", r"\1", text)).strip())
    unnamed = email and not _EMAIL.sub("", words[: email.end()]).strip("<\"' ")
    if email and unnamed and not is_name(name.strip("()")):
        name, detail = re.sub(r"[\W\d_]+", " ", email[1].partition("+")[0]).strip().title(), text.strip("<> ")
    elif unnamed:
        name, unnamed = name.strip("()"), None
    if not is_name(name) or is_organisation(name):
        return None
    person = replace(
        _describe(name, detail, source), address=_address(name, email, source), named=not unnamed
    )
    return person, bool(ABSENCE.search(detail) or (tick and not tick["yes"]))


def without_office(text: str) -> str:
    while (office := OFFICE.match(text)) and not is_job_title(text):
        text = text[office.end() :]
    return text


def is_remark(text: str) -> bool:
    return bool(_REMARK.fullmatch(text.partition(";")[0].removesuffix(".")) or ABSENCE.search(text))


def describes(part: str) -> bool:
    """Whether a comma-separated part says more about the person before it."""
    head = DETAIL.split(part)[0]
    titled = OFFICE.match(head) or (not head.isascii() and RANK.search(head) and not is_organisation(head))
    # `Christopher Head` is a person.
    named = head.count(" ") == 1 and is_given_name(head.split()[0]) and not is_organisation(head)
    if "@" in part[len(head) : len(head) + 1] or ((titled or named) and not is_job_title(head)):
        return False
    return bool(split_affiliation(head)[1] or is_organisation(head) or is_remark(head))


def _split_name(text: str) -> tuple[str, str]:
    text = without_office(re.sub(r"^(@[a-z][\w-]*) (?=[A-Z])", r"\1 - ", text))
    cut = DETAIL.search(text)
    name, detail = (text[: cut.start()], text[cut.start() :]) if cut else (text, "")
    name = without_honorific(re.sub(r"(?<=\w{3})\.$|;$", "", name.strip('" ')))
    if not name.isascii() and (rank := RANK.search(name)) and not is_job_title(name):
        name, detail = name[: rank.start()], f"({rank[0].strip()}){detail}"
    if " " not in name and (middle := _AFTER_NICKNAME.fullmatch(detail)):  # `Robert (Bob) Ek`
        name, detail = f"{name} {middle[1]}", middle[2] or ""
    if re.fullmatch(r"[A-Z][a-z]+(?:_[A-Z][\w'-]*)+", name):
        name = name.replace("_", " ")
    if is_organisation(name) and re.match(r"\s[-–—]\s", detail) and is_name(detail[3:]):
        return detail[3:], name
    return name, detail


def _address(name: str, email: re.Match[str] | None, source: str) -> str:
    if not email and (link := source.find(f"{name}](mailto:")) >= 0:
        email = _EMAIL.match(source, source.index("(mailto:", link) + len("(mailto:"))
    return email[0].lower() if email else ""


def _describe(name: str, detail: str, source: str) -> Participant:
    profiles = {text.lstrip("@"): account for text, account in _PROFILE.findall(source)}
    handle = found[1] if (found := _HANDLE.search(f"{name} {detail}")) else profiles.get(name, "")
    detail = _INITIALS.sub(
        lambda code: "" if is_initials(code[1], name) else code[0], _HANDLE.sub("", detail)
    )
    details = []
    for piece in _details(detail) if detail else ():
        is_account = not handle and " " in name and re.fullmatch(r"[a-z][a-z\d_-]+", piece)
        if piece in profiles or (is_account and not is_generic_name(piece)):
            handle = handle or profiles.get(piece, piece)
        elif _is_full_name(piece, name):
            name, handle = piece, handle or name
        elif not is_initials(piece, name):
            details.append(piece)
    return Participant(name, ", ".join(details), handle)


def _is_full_name(piece: str, name: str) -> bool:
    """`@al (Ann Lee)` and `annl (Ann Lee)`, but not `annl (Red Kelp)`."""
    if " " in name or " " not in piece or not is_name(piece) or describes(piece):
        return False
    echoes = is_given_name(piece.split()[0]) or any(word[:3] in name for word in fold_text(piece).split())
    return name.startswith("@") or (name.islower() and echoes)


def _details(detail: str) -> list[str]:
    """What follows a name, without the remarks on how they took part."""
    detail = lazy(r"[(（\[<]\s*[)）\]>]|(?i:github|gh|irc|slack|discord):").sub("", detail).strip()
    pieces = []
    while bracketed := lazy(rf"[\s,]*({BRACKETED})").match(detail):
        pieces.append(bracketed[1][1:-1])
        detail = detail[bracketed.end() :]
    pieces.append(re.sub(rf"^\s*(?:{_EMPLOYER}|@)\s", "", detail))
    kept = []
    for piece in filter(None, pieces):
        piece = re.sub(r"\s*\(([^()]*)\)$", lambda aside: "" if is_remark(aside[1]) else aside[0], piece)
        parts = [part for part in piece.strip(" -–—,;:|/，：／{}*†").split(", ") if not is_remark(part)]
        kept.append(", ".join(parts).removeprefix("(" if ")" not in piece else "").strip())
    return [piece for piece in kept if re.search(r"\w", piece) and not is_prose(piece)]
