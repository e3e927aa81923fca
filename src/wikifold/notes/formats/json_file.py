"""Tells what a JSON file is: a conversation, metadata, or the tool's own output."""

from collections.abc import Mapping

from wikifold.errors import NoteError
from wikifold.notes import own_output
from wikifold.notes.formats import metadata
from wikifold.notes.formats.chat import Message, body, read_messages, slack_users, unknown_rows
from wikifold.notes.formats.common import document
from wikifold.notes.formats.json_data import load, records, string
from wikifold.notes.grouping import SIDECAR, SLACK_DAY, slack_private_lists, slack_users_path
from wikifold.notes.stamps import properties_in, stamp_among
from wikifold.text import frontmatter


def convert(file: str, files: Mapping[str, bytes]) -> tuple[str, list[Message] | None]:
    value = load(file, files[file])
    if reason := own_output.recognise_json(value):
        return document("", {"skipped": reason}), None
    properties = properties_in(value) if isinstance(value, dict) else ()
    stamp = stamp_among(["private"] if _is_private_channel(file, files) else properties)
    users = slack_users_path(file)
    messages = read_messages(value, slack_users(users, files[users]) if users in files else {})
    if messages is not None:
        title = f"Slack {file.split('/')[-2]}" if SLACK_DAY.search(file) and file.count("/") > 1 else ""
        fields: dict[str, object] = {"title": title or string(value, "title")}
        if unknown := unknown_rows(value):
            warning = (
                f"its rows in an unknown layout ({unknown:,}) are not read; give each a role and content"
            )
            fields["attributes"] = {"warning": warning}
        return document(body(messages), {**fields, **stamp}), messages
    described = frontmatter.set_fields(metadata.convert(value), stamp)
    stands_alone = all(other == file or other.endswith(SIDECAR) for other in files)
    if stands_alone and not frontmatter.parse(described).body:
        problem = "this JSON is neither a conversation (messages with a role and content) nor a Slack export"
        raise NoteError(
            problem, "if it describes a meeting, put it in one folder with the minutes", path=file
        )
    return described, None


def _is_private_channel(file: str, files: Mapping[str, bytes]) -> bool:
    """Its folder has its name, or for direct messages its id."""
    lists = (load(path, files[path]) for path in slack_private_lists(file) if path in files)
    channels = (channel for listed in lists for channel in records(listed))
    return any(string(channel, "name", "id") == file.split("/")[-2] for channel in channels)
