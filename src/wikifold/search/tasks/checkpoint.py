"""Keeps the tasks as they stood some notes ago, so that a new note does not have all notes followed again."""

import hashlib
import json
import pickle
from collections.abc import Callable, Sequence

from wikifold.search.rows import Commitment
from wikifold.search.store import Index
from wikifold.search.tasks.threads import Threads

ROWS_BEHIND = 200
"""The newest rows are always followed anew, since a note that is committed late sorts in among them."""
_COUNT_BYTES, _SEAL_BYTES = 4, 32


class Checkpoint:
    def __init__(self, index: Index, names: object) -> None:
        """`names` is all that decides whom a name means, as JSON can hold it."""
        self._index, self._names = index, names

    def followed(
        self,
        rows: Sequence[Commitment],
        inputs: Sequence[object],
        follow: Callable[[Commitment, Threads], None],
    ) -> Threads:
        """The threads after all `rows`. `inputs` has, for each, whatever `follow` reads."""
        done, threads = self._load(inputs)
        settled = len(rows) - ROWS_BEHIND
        for at, row in enumerate(rows[done:], done):
            if at == settled >= done + ROWS_BEHIND:
                state = pickle.dumps(threads)
                self._index.set_checkpoint(at.to_bytes(_COUNT_BYTES) + self._seal(inputs[:at], state) + state)
            follow(row, threads)
        return threads

    def _load(self, inputs: Sequence[object]) -> tuple[int, Threads]:
        stored, head = self._index.checkpoint(), _COUNT_BYTES + _SEAL_BYTES
        done, seal, state = int.from_bytes(stored[:_COUNT_BYTES]), stored[_COUNT_BYTES:head], stored[head:]
        is_current = seal == self._seal(inputs[:done], state) and done <= len(inputs)
        return (done, pickle.loads(state)) if is_current else (0, Threads())

    def _seal(self, inputs: Sequence[object], state: bytes) -> bytes:
        return hashlib.sha256(json.dumps((self._names, inputs)).encode() + state).digest()
