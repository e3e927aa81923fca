"""Words that stand where a name would: job titles, groups and placeholders."""

import re
from functools import lru_cache

from wikifold.language.letters import fold_text
from wikifold.language.vocabulary import any_pattern, any_phrase, phrase_set
from wikifold.language.words import COMMON_WORDS, is_unspaced
from wikifold.names.legal import ATTACHED_FORM, FORMS
from wikifold.names.words import words
from wikifold.text.patterns import lazy

_TITLE_HEADS = phrase_set("jobs.heads")
_TITLE_MODIFIERS = phrase_set("jobs.modifiers")
_GROUPS = phrase_set("jobs.groups")
_GROUP_FILLERS = phrase_set("jobs.group_fillers")
_ATTACHED_TITLE = lazy(f"{any_pattern('jobs.attached')}$")
_BOT = lazy(any_pattern("jobs.bots"))
DEVICE = lazy(f"{any_pattern('jobs.devices')}$")
_AT = any_phrase("jobs.at")
_SEPARATOR = lazy(rf"\s*[,;/|、，／()（）]\s*|\s+(?:[-–—@]|{_AT})\s+")
_TITLE_OF = lazy(rf"\s{any_phrase('jobs.of')}\s")
_POST = lazy(any_pattern("jobs.posts"), re.IGNORECASE)
_KINDS = phrase_set("organisations.kinds") | phrase_set("organisations.descriptors")
_ATTACHED_KIND = lazy(rf"\(株\)|.社$|{any_phrase('organisations.kinds')}")
_UNIT = lazy(f"{any_pattern('organisations.units')}$")
_PATH = lazy(r"\.\./|%20|://|\.(?:md|html)\b")
_LONGEST_TITLE = 8


@lru_cache(maxsize=4096)
def is_job_title(text: str) -> bool:
    """Whether `text` is a job title and nothing else: `VP of Sales`, but not `Orvo CTO` or `Ann Head`."""
    parts = words(text)
    if _TITLE_HEADS.isdisjoint(parts):
        return not text.isascii() and _ATTACHED_TITLE.match(text.strip()) is not None
    return all(part in _TITLE_HEADS or part in _TITLE_MODIFIERS for part in parts)


@lru_cache(maxsize=4096)
def is_generic_name(text: str) -> bool:
    """Whether `text` names no one in particular: a group, a numbered speaker, a role, a device or a bot."""
    if _BOT.search(folded := fold_text(text)) or DEVICE.search(folded) or is_job_title(text):
        return True
    parts = [part.rstrip("0123456789") for part in words(text)]
    if not any(parts) or parts == ["n", "a"]:
        return True
    if not text.isascii():
        parts = [re.sub(r"(?<=[^a-z])[a-z]$", "", part) for part in parts]
    named = [part for part in parts if part in _GROUPS or (len(part) > 1 and part not in _GROUP_FILLERS)]
    if not named:
        return parts == ["no", "one"]
    return named[-1] in _GROUPS and all(part in _GROUPS or part in _TITLE_MODIFIERS for part in named)


@lru_cache(maxsize=4096)
def is_organisation(text: str) -> bool:
    """Whether a legal form or a word such as `University` says that `text` is no person."""
    parts = re.findall(r"\w+", text.lower().replace(".", ""))
    if parts and parts[-1] in FORMS and (len(parts) > 1 or len(parts[0]) > 2):
        return True
    if is_unspaced(text):
        return bool(ATTACHED_FORM.search(text) or _ATTACHED_KIND.search(text) or is_department(text))
    return len(parts) > 1 and parts[-1] in _KINDS


def is_department(text: str) -> bool:
    return _UNIT.search(text) is not None


@lru_cache(maxsize=4096)
def split_affiliation(text: str) -> tuple[str, str]:
    """`Orvo Ltd CTO`, `CTO at Orvo Ltd` and `Orvo Ltd, CTO` all give (`Orvo Ltd`, `CTO`).

    A department or a description of the job is part of the title.
    """
    text = " ".join(text.split())
    pieces = [piece for piece in _SEPARATOR.split(text) if piece]
    if _PATH.search(text):
        return "", ""
    titles = [piece for piece in pieces if _is_post(piece, alone=len(pieces) == 1)]
    for title in titles:
        text = text.replace(title, "", 1)
    if titles:
        text = re.sub(rf"^{_AT} | {_AT}$|\(\s*\)|（\s*）", "", text.strip(" ,;/|、，／-–—@")).strip()
    organisation, title = _split_one(text.strip("()（）") if text.startswith(("(", "（")) else text)
    if _is_description(organisation):
        organisation, title = "", text
    return organisation, ", ".join(filter(None, (title, *titles)))


def _is_post(piece: str, alone: bool) -> bool:
    """`Head of Robotics` is a title whatever the field, and so is a department beside its organisation."""
    if is_job_title(piece) or (
        not alone and is_department(piece) and not (is_unspaced(piece) and " " in piece)
    ):
        return True
    return bool(_POST.fullmatch(piece)) and not (alone and is_organisation(piece))


def _is_description(text: str) -> bool:
    """`Depot manager since March`: a name has no job in lower case, and is not a phrase in lower case."""
    parts = text.split()
    has_job = any(part.islower() and part in _TITLE_HEADS for part in parts)
    is_phrase = (
        text.islower() and (len(parts) > 2 or COMMON_WORDS.issuperset(parts)) and not is_unspaced(text)
    )
    is_aside = "".join(parts[:1]) in phrase_set("roster.conjunctions")
    return (
        has_job
        or is_phrase
        or is_aside
        or (text != "" and not re.search(r"\d", text) and is_generic_name(text))
    )


def _split_one(text: str) -> tuple[str, str]:
    if is_unspaced(text):
        return _split_unspaced(text)
    head, *employer = re.split(f" {_AT} ", text, maxsplit=1)
    if employer and not _TITLE_HEADS.isdisjoint(words(head)):
        return employer[0], head
    for joint in reversed(list(_TITLE_OF.finditer(text))):
        if is_job_title(text[: joint.start()]):
            return (
                ("", text) if text[joint.end() :].islower() else (text[joint.end() :], text[: joint.start()])
            )
    parts = text.split()
    for start in range(max(1, len(parts) - _LONGEST_TITLE), len(parts)):
        # In `Orvo Software CTO` the middle word is the company's: an abbreviation is a whole title.
        ends_name = parts[-1].isupper() and start == len(parts) - 2 and not is_job_title(parts[start])
        if not ends_name and is_job_title(tail := " ".join(parts[start:])):
            return " ".join(parts[:start]).rstrip(",").removesuffix("'s"), tail
    if len(parts) > 1 and re.fullmatch(r"C[EFOT]O", parts[0]):
        return " ".join(parts[1:]), parts[0]
    return text, ""


def _split_unspaced(text: str) -> tuple[str, str]:
    """`オルボ病院 情報部長`: the organisation ends at the first space before a department or a title."""
    parts = text.split()
    is_own = [bool(is_department(part) or _ATTACHED_TITLE.search(part)) for part in parts]
    if not any(is_own):
        return text, ""
    at = is_own.index(True)
    if at and not ATTACHED_FORM.fullmatch(parts[at - 1]):
        return " ".join(parts[:at]), " ".join(parts[at:])
    kinds = [*_ATTACHED_KIND.finditer(text), *(form for form in ATTACHED_FORM.finditer(text) if form.start())]
    title = _ATTACHED_TITLE.search(text)
    end = kinds[-1].end() if kinds else title.start() if title else len(text)
    if (
        not kinds
        and not ATTACHED_FORM.match(text)
        and (is_department(text[:end]) or is_department(text[: end + 1]))
    ):
        end = 0
    return text[:end].strip(), text[end:].strip()
