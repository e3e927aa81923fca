"""Writes an export. It only ever replaces or removes what an earlier export wrote."""

import hashlib
import json
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from wikifold.commands.share.views import VIEWER, Views
from wikifold.errors import SetupError
from wikifold.wiki import layout
from wikifold.wiki.events import BRANCH_PREFIX
from wikifold.workspace.workspace import Workspace

MANIFEST = ".wikifold-export.json"
_LEFT_ALONE = {".git", ".DS_Store", "Thumbs.db", "desktop.ini"}
_NEW_FOLDER = "name a new or empty folder"


class Exported(NamedTuple):
    viewer: Path
    pages: list[str]
    removed: list[str]


def export(workspace: Workspace, folder: Path, progress: Callable[[str], None]) -> Exported:
    if workspace.branch.startswith(BRANCH_PREFIX):
        raise SetupError(
            "a review branch is checked out, and its drafts are not approved", "switch branch first"
        )
    _require_outside(workspace, folder)
    earlier = _earlier_export(folder)
    files = {
        path: text.encode(errors="replace") for path, text in Views(workspace, progress).shared().items()
    }
    hashes = {path: [_hash(data)] for path, data in files.items()}
    folder.mkdir(parents=True, exist_ok=True)
    # Both exports are on record until this one is whole, so the next run can finish an interrupted one.
    _record(folder, {path: earlier.get(path, []) + hashes.get(path, []) for path in {*earlier, *hashes}})
    removed = sorted(earlier.keys() - files.keys())
    for path in removed:
        _remove(folder, path)
    for path, data in files.items():
        if earlier.get(path) != hashes[path]:
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(data)
    _record(folder, hashes)
    return Exported(folder / VIEWER, sorted(files.keys() - {VIEWER}), removed)


def _require_outside(workspace: Workspace, folder: Path) -> None:
    config = workspace.config
    names = (*config.inbox, layout.EVENTS, layout.EVIDENCE, "templates", *layout.page_folders(config))
    own = [*(workspace.root / name for name in names), workspace.repository.root / ".git"]
    for each in own:
        if Path(str(folder.resolve()).casefold()).is_relative_to(str(each.resolve()).casefold()):
            fix = "name a folder outside it, such as ../shared-wiki"
            raise SetupError(f"it lies in the wiki's own folder {each.name}/", fix, path=str(folder))


def _earlier_export(folder: Path) -> dict[str, list[str]]:
    """The hash of each file in the folder, all of which an export must have written."""
    if folder.exists() and not folder.is_dir():
        raise SetupError("it is a file", _NEW_FOLDER, path=str(folder))
    recorded, found = _recorded(folder), {}
    for path in _files(folder):
        if path not in recorded or (folder / path).is_symlink():
            problem = f"it holds {path}, which is not part of an export"
            raise SetupError(problem, f"move that away, or {_NEW_FOLDER}", path=str(folder))
        data = (folder / path).read_bytes()
        if data and _hash(data) not in recorded[path]:
            fix = "make the change in the wiki instead, then delete this copy and export again"
            raise SetupError("it was edited since the last export", fix, path=str(folder / path))
        found[path] = [_hash(data)]
    return found


def _recorded(folder: Path) -> dict[str, list[str]]:
    try:
        return {
            path: list(hashes)
            for path, hashes in json.loads((folder / MANIFEST).read_bytes())["files"].items()
        }
    except FileNotFoundError:
        return {}
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        fix = f"delete the old export, or {_NEW_FOLDER}"
        raise SetupError("not a list of exported files", fix, path=str(folder / MANIFEST)) from error


def _files(folder: Path) -> Iterator[str]:
    """A link to a folder counts as a file, and is not followed."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(set(folders) - _LEFT_ALONE)
        linked = (name for name in folders if Path(parent, name).is_symlink())
        for file in (Path(parent, name) for name in sorted({*names, *linked} - _LEFT_ALONE)):
            if file != folder / MANIFEST or file.is_symlink():
                yield file.relative_to(folder).as_posix()


def _record(folder: Path, hashes: Mapping[str, list[str]]) -> None:
    (folder / MANIFEST).write_text(json.dumps({"files": hashes}, indent=0, sort_keys=True) + "\n", "utf-8")


def _remove(folder: Path, path: str) -> None:
    (folder / path).unlink()
    with suppress(OSError):  # A folder that is not empty stays.
        for parent in Path(path).parents[:-1]:
            (folder / parent).rmdir()


def _hash(data: bytes) -> str:
    """Git may change the line endings of an export that is kept in a repository."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:16]
