"""Brings the index up to date with the wiki, then lets a question use it."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from wikifold.git.cache import INSTALLATION
from wikifold.git.snapshot import Snapshot
from wikifold.search.rows import Row
from wikifold.search.store import Index, using_index
from wikifold.wiki import layout
from wikifold.wiki.lines import short_hash
from wikifold.workspace.workspace import Workspace

_Answer = TypeVar("_Answer")
_WORTH_ANNOUNCING = 200


class Indexed:
    """The last commit, with pages as the working tree has them, so that row numbers are the editor's."""

    def __init__(self, workspace: Workspace, progress: Callable[[str], None], edited: bool = True) -> None:
        workspace.require_layout()
        self._workspace, self._config, self._progress = workspace, workspace.config, progress
        self._edits = workspace.uncommitted(*layout.page_folders(self._config)) if edited else {}
        self.files: Snapshot = workspace.files.changed(self._edits)

    def ask(self, question: Callable[[Index], _Answer]) -> _Answer:
        config, repository = self._config, self._workspace.repository
        settings = (self.files.prefix, config.kinds, config.confidential_terms, config.date_order)
        version = (INSTALLATION, settings, self.files.read(layout.RETRACTED))
        edits = {path: data and repository.blob_id(data) for path, data in self._edits.items()}
        state = short_hash(ascii((self.files.commit, edits)))

        def answer(index: Index) -> _Answer:
            if not index.is_at(state):
                self._update(index, state)
            return index.ask(question)

        return using_index(repository.cache_dir, ascii(version), answer)

    def _update(self, index: Index, state: str) -> None:
        from wikifold.commands.ask.file_rows import FileRows

        files = FileRows(self.files, self._config)

        def read(paths: list[str]) -> Iterator[tuple[str, Iterable[Row]]]:
            if len(paths) >= _WORTH_ANNOUNCING:
                self._progress(f"Indexing {len(paths):,} pages and notes; later runs read only what changed.")
            return files.read(paths)

        index.update(state, files.keys(), read)
