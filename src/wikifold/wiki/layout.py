"""Where things are in a wiki, and how the pure layers read them."""

import re
from collections.abc import Container, Iterable
from typing import Protocol

from wikifold.config import ENTITIES, THEMES, Config, Kind

INBOX = "inbox"
"""The default. `Config.inbox` has the folders in use."""
LOG = "log.md"
EXTERNAL_ENTITIES = "external-entity-index"
EVIDENCE = "evidence"
EVENTS = "events"
QUEUE = f"{EVENTS}/queue"
PROCESSED = f"{EVENTS}/processed"
EVENT_FOLDERS = (QUEUE, PROCESSED)
DECISIONS = f"{EVENTS}/decisions"
ANSWERS = f"{EVENTS}/answers.jsonl"
RETRACTED = f"{EVENTS}/retracted.jsonl"
TASKS = f"{EVENTS}/tasks.jsonl"
RENAMED = f"{EVENTS}/renamed.jsonl"
EARLIER = f"{EVENTS}/earlier.txt"
MERGED = ".merged"
SIDECAR = ".wikifold.md"
# Git takes an emptied queue for a renamed folder, and then conflicts on the next event.
QUEUE_KEEP = f"{QUEUE}/.gitkeep"
KEEP_CONTENT = b"keep"
"""Not empty, since an empty file under git-crypt always looks changed, and `git pull` then fails."""


class Files(Protocol):
    def read(self, path: str) -> bytes | None: ...


def page_folders(config: Config) -> dict[str, Kind]:
    return {kind.folder: kind for kind in config.kinds} | {EXTERNAL_ENTITIES: config.kind(ENTITIES)}


def is_page_name(path: str) -> bool:
    return (
        path.endswith(".md") and "/_" not in path and "/." not in path and path[-10:].lower() != "/readme.md"
    )


def is_overview(path: str, folder: str) -> bool:
    """Whether a file only lists its folder, as `People/People.md` does."""
    return path in (f"{folder}/{slug_of(folder)}.md", f"{folder}/index.md", f"{folder}/Index.md")


def is_material(path: str, pages: Container[str]) -> bool:
    """Whether a file lies in another page's own folder, as `Kiln/Budget.md` beside `Kiln/Kiln.md`."""
    folders = (path[: slash.start()] for slash in re.finditer("/", path))
    return any((page := f"{folder}/{slug_of(folder)}.md") in pages and page != path for folder in folders)


def slug_of(path: str) -> str:
    """A page's slug, or an event's id."""
    return path.rpartition("/")[2].removesuffix(".md")


def kind_of(path: str, config: Config) -> Kind | None:
    """The kind of page at `path`; None if no page can be there."""
    if not is_page_name(path) or "\\" in path or "//" in path:
        return None
    folders = page_folders(config)
    return folders.get(folder_of(path, folders))


def folder_of(path: str, folders: Iterable[str]) -> str:
    """The one of `folders` that holds a path, at any depth; empty if none does."""
    return next((folder for folder in folders if path.startswith(f"{folder}/")), "")


def is_event(path: str) -> bool:
    return bool(folder_of(path, EVENT_FOLDERS))


def in_inbox(path: str, config: Config) -> bool:
    return bool(folder_of(path, config.inbox))


def merged_path(page: str, blob: str, config: Config) -> str:
    """Where a page is kept once it is merged into another. The name tells what it held then."""
    folder = folder_of(page, page_folders(config))
    name = page.removesuffix(".md").removeprefix(f"{folder}/")
    return f"{folder}/{MERGED}/{name}.{blob[:12]}.md"


def before_merge(path: str) -> tuple[str, str] | None:
    """The page and blob of a `merged_path`."""
    found = re.fullmatch(rf"(.+)/\{MERGED}/(.+)\.([0-9a-f]{{12}})\.md", path)
    return (f"{found[1]}/{found[2]}.md", found[3]) if found else None


def index_path(kind: Kind) -> str:
    return f"{kind.folder}/_index.md"


def theme_index(config: Config) -> str:
    return index_path(config.kind(THEMES))


def new_page_path(name: str, kind: str, config: Config) -> str:
    from wikifold.names.slugs import file_name, slugify

    return f"{config.kind(kind).folder}/{(file_name if config.page_names == 'names' else slugify)(name)}.md"
