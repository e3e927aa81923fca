"""`links`: writes the links of every line anew, in one commit."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from wikifold.commands.setup.adopt import link_style
from wikifold.commands.setup.settings_file import with_settings
from wikifold.config import CONFIG_FILE
from wikifold.errors import NoteError
from wikifold.git.snapshot import Snapshot
from wikifold.plan.edits import Edits
from wikifold.plan.logged import logged_plan
from wikifold.plan.model import Plan
from wikifold.text.encoding import decode
from wikifold.wiki.lines import CITATION
from wikifold.workspace.catalog import page_blobs
from wikifold.workspace.linking import with_links
from wikifold.workspace.workspace import Workspace


class Converted(NamedTuple):
    commit: str | None
    style: str
    pages: list[str]


def convert(workspace: Workspace, style: str | None) -> Converted:
    """The setting changes in the same commit, so that later lines match."""
    before = workspace.config.links
    style = style or (link_style(workspace) if before == "none" else before)
    with workspace.writing():
        workspace.require_layout()
        files, config = workspace.files, replace(workspace.config, links=style)
        edits, pages = Edits(files, config), _pages_with_lines(workspace)
        edits.writes = with_links(Plan("links", "", {}, relinked=pages), files, config).writes
        edits.relinked, changed = set(edits.writes), sorted(edits.writes)
        plan = logged_plan(edits, "links", f"set to {style}", [("Pages changed", str(len(changed)))])
        workspace.config = config
        return Converted(workspace.commit(plan, settings=_settings(workspace, style)), style, changed)


def _pages_with_lines(workspace: Workspace) -> frozenset[str]:
    pages = set()
    for path, data in workspace.files.read_all(page_blobs(workspace.files, workspace.config)):
        with suppress(NoteError):  # Not text; `check` reports it.
            if CITATION in decode(data, path).text:
                pages.add(path)
    return frozenset(pages)


def _settings(workspace: Workspace, style: str) -> bytes | None:
    """None if the committed file says so already."""
    old = decode(Snapshot(workspace.repository, workspace.tip, "").read(CONFIG_FILE) or b"", CONFIG_FILE)
    text = with_settings(old.text, {"links": style})
    return None if text == old.text else old.encode(text)
