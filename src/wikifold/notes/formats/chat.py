"""The messages of a role-and-content log or of one day in a Slack export."""

import contextlib
import html
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime
from functools import lru_cache

from wikifold.frozen import frozen
from wikifold.language.letters import fold_text
from wikifold.notes.dates import written_date
from wikifold.notes.formats.json_data import Record, load, prose_in, records, string
from wikifold.notes.formats.turns import is_bot, labelled, person
from wikifold.notes.model import ASSISTANT, USER, Participant
from wikifold.notes.stamps import flags_of
from wikifold.text.patterns import lazy
from wikifold.text.plain import plain

_MESSAGE_LISTS = ("messages", "chat_messages", "conversation", "conversations", "history", "turns")
_ROLES = {
    **dict.fromkeys(("user", "human"), USER),
    **dict.fromkeys(("assistant", "ai", "model", "gpt", "bot", "agent"), ASSISTANT),
}
_MACHINERY = ("system", "developer", "tool", "function", "tool_result", "toolresult", "ipython")
_INJECTED = ("isMeta", "isSidechain", "isCompactSummary", "isApiErrorMessage")
_CONTENT = ("content", "text", "parts", "value")
_TIMES = (
    *("timestamp", "created_at", "create_time", "created", "time", "date", "ts"),
    *("timestamp_ms", "createdDateTime", "created_date"),
)
_PROGRAM_OUTPUT = lazy(r"(?s)<([a-z]+(?:[-_][a-z]+)+)>.*?(?:</\1>|\Z)")
_SPOKEN_SUBTYPES = ("", "thread_broadcast", "file_share", "me_message")
_CODE = lazy(r"```.*?(?:```|\Z)", re.S)
_LINE_MARKER = lazy(r"(?:#{1,6}|[-*+•]|\d{1,3}[.)])\s+")


@frozen
class Message:
    text: str
    original: str
    """Sender and words before any name is looked up, so that a rename in Slack changes no digest."""
    speaker: Participant | None = None
    role: str = ""
    """`User` or `Assistant`, when no person is named."""
    day: date | None = None
    thread: int = 0
    """Which conversation of an export it belongs to."""
    injected: bool = False
    """Put there by the program under a person's role. It keeps its number, and says nothing."""
    flags: tuple[str, ...] = ()
    """Its own and its conversation's, if they may mark it."""


def read_messages(value: object, users: Mapping[str, Participant]) -> list[Message] | None:
    """None when the JSON is no conversation."""
    if isinstance(value, dict) and (page := records(value.get("value"))):  # As Microsoft Graph answers.
        value = page
    conversations = _threads(value)
    threads = [(number, entry) for number, thread in enumerate(conversations) for entry in _entries(thread)]
    entries = [entry for _, entry in threads]
    if any(
        "ts" in entry and entry.get("type", "message") == "message" and not _role(entry) for entry in entries
    ):
        messages = [_slack_message(entry, users) for entry in entries]
    elif any(
        _role(entry) and (entry.keys() & _CONTENT or ("body" in entry and entry is not value))
        for entry in entries
    ):
        messages = [_logged_message(entry, number) for number, entry in threads]
    else:
        return [] if value in ([], {"messages": []}) else None
    shared = [
        flags_of(each) if isinstance(each, dict) and each is not value else [] for each in conversations
    ]
    return [
        replace(message, flags=(*shared[number], *flags_of(entry)))
        for message, (number, entry) in zip(messages, threads, strict=True)
        if message and message.text.strip()
    ]


def body(messages: Sequence[Message]) -> str:
    """Each paragraph or bullet of each message on a line of its own, under its speaker's name."""
    return "\n\n".join(
        labelled(message.speaker.name if message.speaker else message.role, line)
        for message in messages
        for line in statements(message)
    )


def statements(message: Message) -> list[str]:
    """Code and what is quoted from another message are not the speaker's statements."""
    lines = (line.strip() for line in _CODE.sub("\n", message.text).splitlines())
    unmarked = (line[marker.end() :] if (marker := _LINE_MARKER.match(line)) else line for line in lines)
    return [line for line in unmarked if line and line[0] != ">"]


def is_spoken(message: Message) -> list[bool]:
    """For each of its statements, whether its sender wrote it rather than the program around them."""
    output = "\n".join(found[0] for found in _PROGRAM_OUTPUT.finditer(message.text))
    return [
        not (message.injected or (output and (line in output or _PROGRAM_OUTPUT.search(line))))
        for line in statements(message)
    ]


def unknown_rows(value: object) -> int:
    """How many rows of a log hold prose under keys that are not known here."""
    rows = (
        entry for entry in _entries(value) if _role(entry).lower() not in _MACHINERY and "ts" not in entry
    )
    unknown = (row for row in rows if not (row.keys() & {*_CONTENT, "body"} if _role(row) else "type" in row))
    return sum(any(prose_in(row)) for row in unknown)


@lru_cache(maxsize=1)  # Every day of an export is read with the same list.
def slack_users(path: str, data: bytes) -> dict[str, Participant]:
    users = {}
    for user in records(load(path, data)):
        profile = user.get("profile")
        name = string(profile, "real_name") or string(user, "real_name") or string(profile, "display_name")
        named = person(name or string(user, "name"))
        affiliation = "bot" if user.get("is_bot") else named.affiliation or string(profile, "title")
        users[string(user, "id")] = Participant(named.name, affiliation, string(user, "name"))
    return users


def _threads(value: object) -> list[object]:
    """The conversations of an export, or else the whole as one."""
    listed = value.get("conversations") if isinstance(value, dict) else value
    threads = records(listed)
    if threads and all(isinstance(thread.get("mapping"), dict) for thread in threads):
        # ChatGPT puts the newest first, which would renumber every message at the next export.
        return [*sorted(threads, key=lambda thread: _day(thread) or date.min)]
    return [*threads] if threads and all(thread.keys() & _MESSAGE_LISTS for thread in threads) else [value]


def _branch(thread: Record, nodes: Record) -> list[Record]:
    """ChatGPT keeps a tree, with every edit and retry. What counts is the path to the last answer."""
    left, path, at = dict(nodes), [], string(thread, "current_node")
    while isinstance(node := left.pop(at, None), dict):
        path.append(node)
        at = string(node, "parent")
    messages = records([node.get("message") for node in path[::-1] or records([*nodes.values()])])
    if not path:
        messages.sort(
            key=lambda message: when if isinstance(when := message.get("create_time"), float) else 0
        )
    return [
        message
        for message in messages
        if string(message, "recipient") in ("", "all")
        and string(message.get("content"), "content_type") in ("", "text", "multimodal_text")
    ]


def _entries(value: object) -> Iterator[Record]:
    for entry in records(value if isinstance(value, list) else [value]):
        if inner := next(filter(None, (records(entry.get(key)) for key in _MESSAGE_LISTS)), None):
            yield from _entries(inner)
        elif isinstance(nodes := entry.get("mapping"), dict):
            yield from _branch(entry, nodes)
        elif isinstance(wrapped := entry.get("message"), dict):
            yield entry | wrapped
        else:
            yield entry
    if isinstance(value, list):
        for inner_list in (item for item in value if isinstance(item, list)):
            yield from _entries(inner_list)


def _role(entry: Record) -> str:
    """A role, or else the sender's name, which most messengers give in a record of its own."""
    keys = ("role", "sender", "speaker", "from", "author", "sender_name", "creator")
    senders = records([entry.get(key) for key in keys])
    senders += records([sender.get("user") for sender in senders])
    named = (string(sender, "role", "nickname", "displayName", "name") for sender in senders)
    return string(entry, *keys) or next(filter(None, named), "")


def _logged_message(entry: Record, thread: int) -> Message | None:
    role = _role(entry)
    kind = fold_text(role).strip(" .:")
    if not role or kind in _MACHINERY:
        return None
    text = "\n".join(filter(None, (_content(entry.get(key)) for key in ("content", "parts", "value"))))
    text = text or _styled(entry.get("text") or entry.get("body"))
    known = _ROLES.get(kind, "")
    name = "" if known == ASSISTANT else string(entry, "name") or ("" if known else role)
    if is_bot(name) or any(sender.get("isBot") for sender in records([entry.get("author")])):
        return None
    speaker = person(name) if name and name.lower() not in _ROLES else None
    injected = any(entry.get(key) is True for key in _INJECTED)
    return Message(
        text, f"{name or role} {text}", speaker, "" if speaker else known, _day(entry), thread, injected
    )


def _content(content: object) -> str:
    """The text parts. Images, reasoning, tool calls and their results are left out."""
    if isinstance(content, list):
        return "\n".join(filter(None, map(_content, content)))
    if not isinstance(content, dict):
        return string({"text": content}, "text")
    if not (string(content, "type") or "text").endswith("text") or content.get("thought"):
        return ""
    return _content(content.get("text") or content.get("parts") or content.get("value"))


def _styled(text: object) -> str:
    """Telegram cuts a text into pieces at each change of style, and Teams gives it as HTML."""
    if isinstance(text, list):
        pieces = (piece.get("text", "") if isinstance(piece, dict) else piece for piece in text)
        text = "".join(map(str, pieces))
    return plain(string(text, "content")) if isinstance(text, dict) else string({"text": text}, "text")


def _day(entry: Record) -> date | None:
    for key in _TIMES:
        with contextlib.suppress(ValueError, OverflowError, OSError):
            if isinstance(when := entry.get(key), float) and when > 1e8:
                return datetime.fromtimestamp(when / 1000 if when > 1e11 else when, UTC).date()
            return date.fromisoformat(string(entry, key)[:10])
    written = written_date(string(entry, *_TIMES))
    return written.readings[0] if written and len(written.readings) == 1 else None


def _slack_message(entry: Record, users: Mapping[str, Participant]) -> Message | None:
    user, written = string(entry, "user"), string(entry, "text")
    profile_name = string(entry.get("user_profile"), "real_name", "display_name")
    speaker = users.get(user) or person(profile_name)
    automatic = entry.get("bot_id") or user == "USLACKBOT" or speaker.affiliation == "bot"
    if automatic or string(entry, "subtype") not in _SPOKEN_SUBTYPES:
        return None
    text = re.sub(r"<([^<>|]{1,2000})(?:\|([^<>]{0,500}))?>", lambda link: _slack_link(link, users), written)
    text = re.sub(r"(?<![\w:]):[a-z+][a-z\d_+-]{1,40}:(?::skin-tone-\d:)?", "", text)
    return Message(html.unescape(text), f"{user} {written}", speaker if speaker.name else None)


def _slack_link(link: re.Match[str], users: Mapping[str, Participant]) -> str:
    target, label = link[1], link[2] or ""
    if target[0] == "@":
        return users[target[1:]].name if target[1:] in users else label or "someone"
    if target[0] == "#":
        return f"#{label or 'channel'}"
    return label or ("" if target[0] == "!" else target)
