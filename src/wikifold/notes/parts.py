"""One inbox file, opened as Markdown: the file itself, or its sidecar brought up to date."""

import hashlib
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from wikifold.errors import NoteError
from wikifold.notes import formats, limits, own_output
from wikifold.notes.formats.common import document
from wikifold.notes.grouping import (
    IMAGES,
    JSON,
    READABLE,
    RECORDINGS,
    SIDECAR,
    slack_private_lists,
    slack_users_path,
    status_path,
    suffix,
)
from wikifold.notes.stamps import MARGINS
from wikifold.text import frontmatter
from wikifold.text.encoding import Decoded, decode

if TYPE_CHECKING:
    from wikifold.notes.formats.chat import Message

ORIGINAL_KEY = "original_sha256"


class Part(NamedTuple):
    file: str
    text: str
    """Front matter and citable body."""
    document: frontmatter.Document
    saved: Decoded
    """The file that carries the status, as it was found."""
    messages: "list[Message] | None" = None
    """Only a conversation has them."""

    @property
    def head(self) -> str:
        return self.text[: len(self.text) - len(self.document.body)]

    @property
    def skipped(self) -> str:
        """Why it is not folded, if it is the tool's own output."""
        if status_path(self.file) != self.file:
            return self.document.string("skipped") or own_output.recognise(self.document)
        if ORIGINAL_KEY in self.document.fields:
            return own_output.reason("a sidecar")
        return own_output.recognise(self.document)


def open_parts(files: Mapping[str, bytes]) -> list[Part]:
    """Sidecars and a Slack export's lists are read with the file they belong to."""
    companions = {path for file in files for path in (slack_users_path(file), *slack_private_lists(file))}
    return [_open(file, files) for file in files if not file.endswith(SIDECAR) and file not in companions]


def _open(file: str, files: Mapping[str, bytes]) -> Part:
    data = files[file]
    _refuse_unreadable(file)
    limits.check_size(file, data)
    carrier = status_path(file)
    saved = decode(files.get(carrier, b""), carrier)
    limits.check_text(carrier, saved.text)
    found = frontmatter.parse(saved.text, carrier)
    if carrier == file:
        return Part(file, saved.text, found, saved)

    original = hashlib.sha256(data).hexdigest()
    messages = None
    is_current = found.string(ORIGINAL_KEY) == original
    # JSON is read each time for its messages, unless it was folded as one note and has none.
    is_log = suffix(file) in JSON and ("windows" in found.fields or "processed_by" not in found.fields)
    if is_current and not is_log:
        return Part(file, saved.text, found, saved)
    if suffix(file) in JSON:
        from wikifold.notes.formats import json_file

        converted, messages = json_file.convert(file, files)
    else:
        converted = formats.convert(file, suffix(file), data)
    text = _refreshed(saved.text, found, frontmatter.parse(converted, file), original)
    limits.check_text(file, text)
    return Part(file, text, frontmatter.parse(text, file + SIDECAR), saved, messages)


def _refuse_unreadable(path: str) -> None:
    ending = suffix(path)
    if ending in READABLE:
        return
    if ending in IMAGES:
        problem, fix = "this is an image, and text in images is not read", "add its text as a note"
    elif ending in RECORDINGS:
        problem, fix = "this is a recording", "add its transcript instead"
    elif ending == "zip":
        problem, fix = "this is an archive", "unpack it into the inbox"
    else:
        problem, fix = "this type of file is not read", "save it as Markdown, text, HTML, .docx or PDF"
    raise NoteError(problem, f"{fix}, or start its name with _ to leave it out", path=path)


def _refreshed(text: str, old: frontmatter.Document, new: frontmatter.Document, original: str) -> str:
    """The new body under the old front matter, where a person may have set something."""
    fields = {key: value for key, value in new.fields.items() if not old.fields.get(key)}
    if old.string(ORIGINAL_KEY) not in ("", original) and "participants" in old.fields:
        fields["participants"] = new.fields.get("participants", [])
    if MARGINS in old.fields:  # They are the original's, and may have gained a mark.
        fields[MARGINS] = new.fields.get(MARGINS, [])
    stale, fresh = old.fields.get("attributes"), new.fields.get("attributes")
    if isinstance(stale, dict) and ("warning" in stale or fresh):
        kept = {key: value for key, value in stale.items() if key != "warning"}
        fields["attributes"] = kept | (fresh if isinstance(fresh, dict) else {})
    head = text[: len(text) - len(old.body)] or document("")
    head += "" if head.endswith(("\n", "\r")) else "\n"
    return frontmatter.set_fields(head, fields | {ORIGINAL_KEY: original}) + new.body
