"""`merge`: joins two pages that are about the same thing."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from wikifold.commands.ask.naming import existing_page
from wikifold.commands.fold.report import FoldReport
from wikifold.commands.fold.run import settle_reviews
from wikifold.correct import repoint
from wikifold.correct.join import Joined, join_pages
from wikifold.errors import NoteError, SetupError
from wikifold.plan.edits import Edits
from wikifold.plan.logged import logged_plan
from wikifold.text.encoding import decode
from wikifold.wiki import layout
from wikifold.wiki.catalog import Catalog, Page
from wikifold.workspace.catalog import load_resolver, page_blobs
from wikifold.workspace.merged_pages import keep, repoint_records
from wikifold.workspace.workspace import Workspace

_RECORDS = (f"{layout.EVIDENCE}/", f"{layout.EVENTS}/", layout.LOG)


class Merged(NamedTuple):
    commit: str | None
    page: str
    into: str
    joined: Joined
    relinked: list[str]
    settling: FoldReport


def merge(workspace: Workspace, old: str, new: str) -> Merged:
    with workspace.writing():
        # A review that was merged but not settled may still name the old page.
        settle_reviews(workspace)
        resolver = load_resolver(workspace.files, workspace.config)
        page, into = existing_page(old, resolver), existing_page(new, resolver)
        old, new = page.path, into.path
        _check_pair(workspace, page, into)
        edits = Edits(workspace.files, workspace.config)
        joined = join_pages(edits, page, into)
        repoint.repoint_indexes(edits, page, into)
        repoint_records(workspace.files, edits, old, new)
        keep(workspace, edits, old)
        relinked = list(_relink(workspace, edits, resolver.catalog, page, into))
        facts = (
            ("Lines moved", str(joined.lines)),
            ("Text added to", ", ".join(joined.sections)),
            ("Links updated in", ", ".join(relinked)),
        )
        commit = workspace.commit(logged_plan(edits, "merge", f"{old} into {new}", facts))
        return Merged(commit, old, new, joined, relinked, settle_reviews(workspace))


def _check_pair(workspace: Workspace, page: Page, into: Page) -> None:
    if page == into:
        raise SetupError("a page cannot be merged into itself", "name two pages", path=page.path)
    if page.kind != into.kind:
        fix = "move it to the other page's folder and commit, if it is filed wrongly"
        raise SetupError(f"it is among the {page.kind}, not the {into.kind}", fix, path=page.path)
    if workspace.uncommitted(page.path):
        raise SetupError("it has uncommitted edits, which would be lost", "commit them first", path=page.path)


def _relink(workspace: Workspace, edits: Edits, catalog: Catalog, page: Page, into: Page) -> Iterator[str]:
    """Notes and the log are records of the past, so their links stay as they are."""
    files = workspace.files
    bare = sum(other.slug.casefold() == page.slug.casefold() for other in catalog.pages()) == 1
    documents = page_blobs(files, workspace.config)
    for path in files.containing(page.slug, ["."]):
        is_record = path.startswith(_RECORDS) or layout.in_inbox(path, workspace.config)
        if path.endswith(".md") and not (is_record or layout.before_merge(path)):
            documents |= files.listing(path)
    del documents[page.path]
    for path, data in files.read_all(documents):
        moved = partial(repoint.with_links_moved, path=path, old=page.path, new=into.path, bare=bare)
        try:
            text = decode(edits.writes.get(path) or data, path).text
        except NoteError:
            continue  # Not text.
        if moved(text) != text:
            edits.rewrite(path, moved)
            edits.approved.add(path)
            yield path
