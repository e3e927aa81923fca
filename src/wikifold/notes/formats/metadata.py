"""JSON that describes a meeting: its title, date, people, subjects, places, causal links and any prose."""

import re
from collections import defaultdict
from collections.abc import Iterator

from wikifold.names import is_generic_name, is_job_title
from wikifold.notes.formats.common import document, escape
from wikifold.notes.formats.json_data import prose_in, string
from wikifold.notes.formats.turns import person
from wikifold.notes.model import LINKS, PLACES, Participant
from wikifold.notes.roster.entries import front_matter_entry
from wikifold.notes.roster.shapes import EMOJI
from wikifold.notes.stamps import as_comment, flags_of
from wikifold.text.plain import plain

# Each front matter key, and the keys that mean it in JSON.
_SINGLE = {
    "title": ("title", "topic", "subject", "meeting_title"),
    "date": ("date", "meeting_date", "start_time", "start", "started_at"),
    "source_type": ("source_type",),
    "context": ("context",),
    "url": ("url",),
}
_NAMES = {
    **dict.fromkeys(("participants", "attendees", "present", "speakers", "roster"), "participants"),
    **dict.fromkeys(("absent", "regrets", "apologies"), "absent"),
    **dict.fromkeys(("people", "characters", "key_figures"), "mentions"),
    **dict.fromkeys(("places", "locations", "environments"), PLACES),
    **dict.fromkeys(("themes", "topics"), "themes"),
    "tags": "tags",
}
_PROSE = (
    *("summary", "description", "notes", "narration", "text", "body", "content"),
    *("decisions", "action_items", "key_points", "facts"),
)
_SPEAKER = ("speaker_name", "speakerName", "speaker")
_STEPS, _BRANCHES = ("chain", "steps"), ("branches", "children", "effects", "leads_to")
_MUCH_PROSE = 500
_UNKNOWN_KEYS = "most of its text stands under JSON keys that are not read; export it as text or Markdown"
_EMPLOYER = ("affiliation", "organisation", "organization", "org", "company")


def convert(value: object) -> str:
    names: dict[str, list[object]] = defaultdict(list)
    body = []
    for key, item, comment in _leaves(value):
        if key in _NAMES:
            names[_NAMES[key]].append(_entry(item, _NAMES[key]))
        elif words := string({key: item}, key):
            body.append(re.sub(r"(?m)(?<=\S)[ \t]*$", comment, escape(words)) if comment else escape(words))
    links = list(_links(value))
    named = {link[::2] for link in links if link[1]}
    for cause, relation, effect in (link for link in links if link[1] or link[::2] not in named):
        parts = (cause, relation or "causes", effect)
        names[LINKS].append(" | ".join(" ".join(part.replace("|", " ").split()) for part in parts))
    top = _top(value)
    fields = {key: string(top, *keys) for key, keys in _SINGLE.items()}
    fields["date"] = re.sub(r"(?<=\d)T\d.*", "", fields["date"])
    lists = {
        key: list({str(entry): entry for entry in found if entry}.values()) for key, found in names.items()
    }
    unread = sum(map(len, prose_in(value))) - len(f"{body}{fields}{lists}")
    warning = {"warning": _UNKNOWN_KEYS} if unread > max(_MUCH_PROSE, len(str(body))) else {}
    return document("\n\n".join(body), {**fields, **lists, "attributes": warning})


def _key(written: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[ -]", "_", written).lower()


def _top(value: object) -> dict[str, object]:
    if not isinstance(value, dict):
        return {}
    top = {_key(key): item for key, item in value.items()}
    return _top(top.get("meeting")) | _top(top.get("metadata")) | top


def _leaves(
    value: object, key: str = "", comment: str = "", *, is_item: bool = False
) -> Iterator[tuple[str, object, str]]:
    """Each name, record of a name or piece of prose, at any depth, with its key and the flags above it."""
    if isinstance(value, list):
        for item in value:
            yield from _leaves(item, key, comment, is_item=True)
    elif isinstance(value, dict) and not (key in _NAMES and _name(value)):
        comment += as_comment(flags_of(value)) if key or is_item else ""
        if (speaker := string(value, *_SPEAKER)) and (said := string(value, "text", "sentence")):
            speaker = re.sub(r"(?i)^speaker_0?", "Speaker ", speaker)
            yield "text", f"**{person(speaker).name}**: {said}", comment
            return
        for inner, item in value.items():
            # The key may be the mark, as in `"private": {"notes": ...}`.
            yield from _leaves(item, _key(inner), comment + as_comment([_key(inner).replace("_", " ")]))
    elif key in _NAMES and isinstance(value, dict) and _was_absent(value):
        yield "absent", value, comment
    elif key in _NAMES or (key in _PROSE and isinstance(value, str)):
        yield key, value, comment


def _links(value: object, key: str = "", above: str = "") -> Iterator[tuple[str, str, str]]:
    """Under a key such as `causal_chains`: a record with two ends, a list of steps, or a branching tree."""
    is_causal = key.startswith("causal")
    if isinstance(value, dict):
        cause, effect = string(value, "from", "cause", "source"), string(value, "to", "effect", "target")
        node = effect or cause or string(value, "root", "root_cause", "trigger", "node", "event")
        if is_causal and node and (start := cause if cause and effect else above):
            yield start, string(value, "relation", "type"), node
        for inner, item in value.items():
            is_steps = is_causal and inner in (*_STEPS, *_BRANCHES)
            if isinstance(item, dict | list):
                yield from _links(item, "causal_" * is_steps + _key(inner), (node or above) * is_steps)
    elif isinstance(value, list):
        for item in value:
            step = string({key: item}, key) if key.removeprefix("causal_") in (*_STEPS, *_BRANCHES) else ""
            if is_causal and step and above:
                yield above, "", step
            yield from _links(item, "causal_chain" if is_causal and isinstance(item, list) else key, above)
            above = step if step and key.removeprefix("causal_") in _STEPS else above


def _name(record: object) -> str:
    return string(record, "name", "full_name", "display_name", "displayName")


def _was_absent(record: dict[str, object]) -> bool:
    declined = string(record, "status", "responseStatus").lower() in ("absent", "declined", "regrets")
    return declined or record.get("attended") is False or record.get("present") is False


def _entry(item: object, field: str) -> object:
    name = " ".join(string({"name": item}, "name").split()) or plain(re.sub(EMOJI, "", _name(item)))
    if field in ("participants", "absent", "mentions") and is_generic_name(name):
        return ""
    if field not in ("participants", "absent") or isinstance(item, str):
        return name
    affiliation = f"{string(item, *_EMPLOYER)} {_job(item)}".strip()
    return name and front_matter_entry(Participant(name, affiliation, string(item, "handle", "github")))


def _job(item: object) -> str:
    """`role` is as often `chair` or `attendee`, which is no part of an affiliation."""
    role = string(item, "title", "job_title", "role")
    return role if is_job_title(role) else ""
