"""Words that stand where a name would: job titles, groups and placeholders."""

import re

from wikifold.language.letters import fold_text
from wikifold.language.vocabulary import any_pattern, any_phrase, phrase_set
from wikifold.names.words import words
from wikifold.text.patterns import lazy

_TITLE_HEADS = phrase_set("jobs.heads")
_TITLE_MODIFIERS = phrase_set("jobs.modifiers")
_GROUPS = phrase_set("jobs.groups")
_GROUP_FILLERS = phrase_set("jobs.group_fillers")
_ATTACHED_TITLE = lazy(f"{any_pattern('jobs.attached')}$")
_BOT = lazy(any_pattern("jobs.bots"))
_AT = any_phrase("jobs.at")
_SEPARATOR = lazy(rf"\s*[,;/|、，／()（）]\s*|\s+(?:[-–—@]|{_AT})\s+")
_TITLE_OF = lazy(rf"\s{any_phrase('jobs.of')}\s")
_POST = lazy(any_pattern("jobs.posts"), re.IGNORECASE)
_LONGEST_TITLE = 8


def is_job_title(text: str) -> bool:
    """Whether `text` is a job title and nothing else: `VP of Sales`, but not `Orvo CTO` or `Ann Head`."""
    parts = words(text)
    if _TITLE_HEADS.isdisjoint(parts):
        return not text.isascii() and _ATTACHED_TITLE.match(text.strip()) is not None
    return all(part in _TITLE_HEADS or part in _TITLE_MODIFIERS for part in parts)


def is_generic_name(text: str) -> bool:
    """Whether `text` names no one in particular: a group, a numbered speaker, a role or a bot."""
    if _BOT.search(fold_text(text)) or is_job_title(text):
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


def split_affiliation(text: str) -> tuple[str, str]:
    """`Orvo Ltd CTO`, `CTO at Orvo Ltd` and `Orvo Ltd, CTO` all give (`Orvo Ltd`, `CTO`)."""
    text = " ".join(text.split())
    pieces = [piece for piece in _SEPARATOR.split(text) if piece]
    # Beside an organisation, `Head of Robotics` is a title whatever the field.
    titles = [
        piece for piece in pieces if is_job_title(piece) or (len(pieces) > 1 and _POST.fullmatch(piece))
    ]
    if not titles:
        return _split_one(text)
    for title in titles:
        text = text.replace(title, "", 1)
    organisation = re.sub(rf"^{_AT} | {_AT}$|\(\s*\)|（\s*）", "", text.strip(" ,;/|、，／-–—@")).strip()
    if organisation.startswith(("(", "（")):
        organisation = organisation.strip("()（）")
    return organisation, ", ".join(titles)


def _split_one(text: str) -> tuple[str, str]:
    if title := _ATTACHED_TITLE.search(text):
        return text[: title.start()].strip(), title[0]
    head, at, organisation = text.partition(" at ")
    if at and not _TITLE_HEADS.isdisjoint(words(head)):
        return organisation, head
    for joint in reversed(list(_TITLE_OF.finditer(text))):
        if is_job_title(text[: joint.start()]):
            return text[joint.end() :], text[: joint.start()]
    parts = text.split()
    for start in range(max(1, len(parts) - _LONGEST_TITLE), len(parts)):
        # In `Orvo Software CTO` the middle word is the company's: an abbreviation is a whole title.
        ends_name = parts[-1].isupper() and start == len(parts) - 2 and not is_job_title(parts[start])
        if not ends_name and is_job_title(tail := " ".join(parts[start:])):
            return " ".join(parts[:start]).rstrip(",").removesuffix("'s"), tail
    if len(parts) > 1 and re.fullmatch(r"C[EFOT]O", parts[0]):
        return " ".join(parts[1:]), parts[0]
    return text, ""
