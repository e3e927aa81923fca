"""What every extractor offers."""

from collections.abc import Sequence
from typing import Protocol

from wikifold.claims import Extraction, Recalled, Usage
from wikifold.notes.model import Note
from wikifold.wiki.catalog import Catalog


class Draft(Protocol):
    """Where a note's lines wait for their check, so that a failed check does not cost the writing again."""

    def read(self) -> Extraction | None: ...

    def write(self, extraction: Extraction) -> None: ...


class Extractor(Protocol):
    calls_a_model: bool
    """Whether it is slow and costs money, and so is run ahead, budgeted and shown with its progress."""

    @property
    def recalls(self) -> bool:
        """Whether `extract` has a use for `recalled`, which takes time to gather."""

    def extract(
        self, note: Note, catalog: Catalog, draft: Draft | None = None, recalled: Sequence[Recalled] = ()
    ) -> Extraction:
        """Claims from a masked note, with their meaning checked. Thread-safe; raises `ModelError`."""

    def estimate(self, note: Note, catalog: Catalog) -> Usage:
        """What `extract` would cost, without calling a model."""

    def fingerprint(self, note: Note, catalog: Catalog) -> str | None:
        """A hash of the model and the prompt, to cache by; None when extracting is free.

        It leaves out what is recalled, which differs between a shard, a fold and a resumed fold.
        """
