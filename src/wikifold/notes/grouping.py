"""Which inbox files make up which source, judged by their names alone."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable

from wikifold.language.vocabulary import any_phrase, phrase_set, phrases
from wikifold.notes.formats import FORMATS
from wikifold.text.patterns import lazy
from wikifold.wiki.layout import SIDECAR as SIDECAR

SLACK_DAY = lazy(r"/\d{4}-\d\d-\d\d\.json$")

MARKDOWN = frozenset({"md", "markdown", "mdown", "mkd"})
JSON = frozenset({"json", "jsonl", "ndjson"})
READABLE = MARKDOWN | JSON | {ending for known in FORMATS.values() for ending in known.suffixes}
IMAGES = frozenset({"png", "jpg", "jpeg", "gif", "webp", "svg", "bmp", "tif", "tiff", "heic", "avif"})
RECORDINGS = frozenset({"mp3", "m4a", "wav", "ogg", "flac", "mp4", "mov", "webm", "mkv"})

_MOST_PARTS = 12
_SLACK_LISTS = frozenset(
    {"users.json", "channels.json", "groups.json", "dms.json", "mpims.json", "org_users.json"}
    | {"integration_logs.json", "canvases.json", "file_conversations.json", "huddle_transcripts.json"}
    | {"lists.json"}
)


def suffix(path: str) -> str:
    """Lower case, no dot. The tail of `Call with Dr. Ng` or `notes 2026.04.20` is no suffix."""
    _, dot, tail = path.rpartition("/")[2].rpartition(".")
    return tail.lower() if dot and tail.isalnum() and not tail.isdigit() else ""


def stem(path: str) -> str:
    name, ending = path.rpartition("/")[2], suffix(path)
    return name[: -len(ending) - 1] if ending else name


def status_path(file: str) -> str:
    """The file that carries this file's status: itself if Markdown, else its sidecar."""
    return file if file.rpartition(".")[2].lower() in MARKDOWN else file + SIDECAR


def slack_users_path(file: str) -> str:
    """Where the list of users would be, if `file` is a day of a Slack export."""
    return file.rsplit("/", 2)[0] + "/users.json" if SLACK_DAY.search(file) else ""


def slack_private_lists(file: str) -> list[str]:
    """Where the export would list its private channels and direct messages."""
    names = ("groups", "dms", "mpims") if SLACK_DAY.search(file) else ()
    return [f"{file.rsplit('/', 2)[0]}/{name}.json" for name in names]


def group_sources(paths: Iterable[str]) -> dict[str, list[str]]:
    """Each source's path and its files, without sidecars, attachments and other non-notes."""
    folders: dict[str, list[str]] = defaultdict(list)
    for path in paths:
        folder, _, name = path.rpartition("/")
        if name[0] not in "_.~" and not name.endswith(SIDECAR) and not _is_furniture(name):
            folders[folder].append(path)
    folders = {folder: files for folder, files in folders.items() if not _is_hidden(folder)}

    sources = _take_slack_days(folders)
    for folder, files in folders.items():
        if "/" not in folder:
            sources.update({file: [file] for file in files})
        else:
            sources.update(_group_folder(folder, files, folders.get(folder.rpartition("/")[0], ())))
    return sources


def _is_furniture(name: str) -> bool:
    """A README, or what Windows or Obsidian leaves in a folder."""
    if name.endswith((".canvas", ".base", ".excalidraw", ".excalidraw.md")):
        return True
    if name.startswith("Pasted image "):
        return suffix(name) in IMAGES
    if name[0] not in "RrTtDd":
        return False
    lowered = name.lower()
    return lowered.partition(".")[0] == "readme" or lowered in ("thumbs.db", "desktop.ini")


def _is_hidden(folder: str) -> bool:
    return "/_" in folder or "/." in folder


def _take_slack_days(folders: dict[str, list[str]]) -> dict[str, list[str]]:
    """Moves Slack exports out of `folders`. Each day is a source, read with the export's `users.json`."""
    days: dict[str, list[str]] = {}
    lists: dict[str, set[str]] = {}
    for folder, files in folders.items():
        export = folder.rpartition("/")[0]
        if export not in lists:
            lists[export] = {f"{export}/{name}" for name in _SLACK_LISTS}.intersection(
                folders.get(export, ())
            )
        if lists[export]:
            users = lists[export] & {f"{export}/users.json"}
            days |= {file: [file, *users] for file in files if SLACK_DAY.search(file)}
    for channel in {day.rpartition("/")[0] for day in days}:
        export = channel.rpartition("/")[0]
        folders[channel] = [file for file in folders[channel] if file not in days]
        folders[export] = [file for file in folders[export] if file not in lists[export]]
    return days


def _group_folder(folder: str, files: list[str], parent_files: Collection[str]) -> dict[str, list[str]]:
    name = folder.rpartition("/")[2].lower()
    if name.endswith("_files") and any(f"{folder[:-6]}.{end}" in parent_files for end in ("html", "htm")):
        return {}  # What a browser saves beside a page.
    notes = sorted(file for file in files if suffix(file) in READABLE)
    others = [file for file in files if suffix(file) not in READABLE] if len(notes) < len(files) else []
    if notes or name in phrase_set("folders.attachments") or f"{folder}.md" in parent_files:
        others = [file for file in others if suffix(file) not in IMAGES | RECORDINGS]
    # An unreadable file stands alone, so that its refusal does not hold up the note beside it.
    sources = {file: [file] for file in others}
    if len(notes) == 1 or _is_filing_place(name, notes):
        return sources | {file: [file] for file in notes}
    return sources | ({folder: notes} if notes else {})


def _is_filing_place(name: str, files: list[str]) -> bool:
    if len(files) > _MOST_PARTS or all(suffix(file) in ("eml", "jsonl", "ndjson") for file in files):
        return True
    stems = [stem(file).lower() for file in files]
    stamps = {re.sub(r"[\W_]", "", found[0]) for text in stems if (found := _stamp(text))}
    if len(stamps) > 1 or _has_running_numbers(name, stems):
        return True
    if _stamp(name) or any(_is_part(text) for text in stems):
        return False
    # Nothing speaks for one meeting, so lesser signs of a collection count.
    dated = sum(bool(_stamp(text)) for text in stems)
    pages = sum(suffix(file) in ("html", "htm") for file in files)
    return name in phrase_set("folders.filing") | READABLE or pages > 1 or 0 < dated < len(files) - 1


def _is_part(name: str) -> bool:
    return bool(re.search(any_phrase("folders.parts"), name))


def _stamp(name: str) -> re.Match[str] | None:
    """A date in digits, a date with an English month's name, or the id that Notion gives each page."""
    months = "|".join(month[:3] for month in phrases("dates.months", "en"))
    return re.search(
        r"\d{4}[-_.年 ]?\d\d?[-_.月 ]?\d\d?|\d\d?[-_.]\d\d?[-_.]\d{2,4}|\b[0-9a-f]{32}\b"
        rf"|(?:\d\d?[-_ ]?)?(?<![a-z])(?:{months})[a-z]*[-_ ]?\d+",
        name,
    )


def _has_running_numbers(folder_name: str, stems: list[str]) -> bool:
    """`minutes70` and `minutes71`, but not `01-agenda` and `02-minutes`, nor `part1` and `part2`."""
    if _stamp(folder_name):
        return False
    numbered = {
        text for text in stems if re.search(r"\d", text) and not re.search(r"(part|page)[-_ ]?\d", text)
    }
    if len({re.sub(r"\d+", "#", text) for text in numbered}) < len(numbered):
        return True
    numbers = {found[0] for text in numbered if (found := re.search(r"^\d+|\d+$", text))}
    return len(numbers) > 1 and not any(_is_part(text) for text in stems)
