"""The SQLite index. Every row belongs to one page or source, and is replaced when that changes."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, TypeVar

from wikifold.errors import SetupError
from wikifold.search.expressions import tokens
from wikifold.search.rows import TABLES, Commitment, Excerpt, Row, SearchEntry
from wikifold.wiki.lines import short_hash

INDEX_FILE = "index.sqlite"
SEARCHED = {"entries": "words", "excerpts": "note_words"}
"""Each table that can be searched, with that of its words."""

_Answer = TypeVar("_Answer")
_WAIT_SECONDS = 3600
_CHECKPOINT = "checkpoint"
_SCHEMA = (
    "CREATE TABLE meta (version, state)",
    "CREATE TABLE kept (name PRIMARY KEY, value)",
    "CREATE TABLE files (file PRIMARY KEY, key)",
    *(f"CREATE TABLE {table} (file, {', '.join(row._fields)})" for row, table in TABLES.items()),
    *(f"CREATE INDEX {table}_by_file ON {table} (file)" for table in TABLES.values()),
    "CREATE INDEX entries_by_note ON entries (source, date)",
    "CREATE INDEX members_by_path ON members (path)",
    "CREATE INDEX labels_by_owner ON labels (owner)",
    # `tokens` has split and folded the words already, so all that is left to do is stemming.
    *(
        f"CREATE VIRTUAL TABLE {words} USING fts5 (text, names, title, tokenize = 'porter ascii')"
        for words in SEARCHED.values()
    ),
    """CREATE VIEW live AS SELECT rowid AS id, * FROM entries
       WHERE source NOT IN (SELECT path FROM members WHERE archived)""",
)
ENTRY_COLUMNS = ", ".join(f"live.{column}" for column in SearchEntry._fields)


class Index:
    def __init__(self, db: sqlite3.Connection, version: str) -> None:
        self.db, self._version = db, short_hash(repr((version, _SCHEMA)))
        self._to_keep: dict[str, str | bytes] = {}
        db.execute("PRAGMA secure_delete = ON")

    def is_at(self, state: str) -> bool:
        if not self.db.execute("SELECT 1 FROM sqlite_master").fetchall():
            return False
        stored = self.db.execute("SELECT version, state FROM meta").fetchall()
        if [version for version, _ in stored] != [self._version]:
            raise sqlite3.DatabaseError("the index is of another version")
        return bool(stored[0][1] == state)

    def update(
        self,
        state: str,
        keys: Mapping[str, str],
        read: Callable[[list[str]], Iterable[tuple[str, Iterable[Row]]]],
    ) -> None:
        """`keys` maps each page and source to what its rows depend on; `read` gives the rows of some."""
        self.db.execute("BEGIN IMMEDIATE")
        with self.db:
            if self.is_at(state):  # Another run did it while this one waited.
                return
            self._create()
            self.db.execute("DELETE FROM kept WHERE name != ?", (_CHECKPOINT,))
            known = dict(self.db.execute("SELECT file, key FROM files"))
            lost = {text for file, key in known.items() if keys.get(file) != key for text in self._drop(file)}
            for file, rows in read([file for file, key in keys.items() if known.get(file) != key]):
                self.db.execute("INSERT INTO files VALUES (?, ?)", (file, keys[file]))
                for row in rows:
                    self._add(file, row)
                    if isinstance(row, SearchEntry | Excerpt):
                        lost.discard((SEARCHED[TABLES[type(row)]], row.text, row.names, row.title))
                    elif isinstance(row, Commitment):
                        lost.discard((file, *row))
            # FTS5 keeps deleted words until it merges, and they may be a retracted secret.
            for words in {words for words, *_ in lost} & {*SEARCHED.values()}:
                self.db.execute(f"INSERT INTO {words} ({words}) VALUES ('optimize')")
            if lost:  # The checkpoint may hold them too.
                self.db.execute("DELETE FROM kept")
            self.db.execute("UPDATE meta SET state = ?", (state,))

    def ask(self, question: Callable[["Index"], _Answer]) -> _Answer:
        self.db.execute("BEGIN")  # Every statement of the question sees the same index.
        answer = question(self)
        with suppress(sqlite3.OperationalError):  # Another run is writing, or the disk is full.
            self.db.executemany("INSERT OR REPLACE INTO kept VALUES (?, ?)", self._to_keep.items())
            self.db.execute("COMMIT")
        return answer

    def kept(self, name: str, derive: Callable[[], object]) -> Any:
        """A value that takes the whole wiki to derive, as JSON has it. It lasts until the next update."""
        stored = self.db.execute("SELECT value FROM kept WHERE name = ?", (name,)).fetchone()
        if not stored and name not in self._to_keep:
            self._to_keep[name] = json.dumps(derive())
        return json.loads(stored[0] if stored else self._to_keep[name])

    def checkpoint(self) -> bytes:
        """What `set_checkpoint` was last given, or nothing. It outlasts an update that only adds words."""
        stored = self.db.execute("SELECT value FROM kept WHERE name = ?", (_CHECKPOINT,)).fetchone()
        return stored[0] if stored and isinstance(stored[0], bytes) else b""

    def set_checkpoint(self, value: bytes) -> None:
        self._to_keep[_CHECKPOINT] = value

    def entries(self, condition: str, *values: object) -> list[SearchEntry]:
        """Newest first, without those of archived notes."""
        query = f"SELECT {ENTRY_COLUMNS} FROM live WHERE {condition} ORDER BY date DESC, page, row"
        return [SearchEntry(*row) for row in self.db.execute(query, values)]

    def numbered(self, table: str, number: int) -> SearchEntry | None:
        """By its row id in one of `SEARCHED`. None for a line of an archived note."""
        if table == TABLES[SearchEntry]:
            return next(iter(self.entries("id = ?", number)), None)
        _, *row = self.db.execute("SELECT * FROM excerpts WHERE rowid = ?", (number,)).fetchone()
        return Excerpt(*row).entry()

    def all(self, table: type[_Answer]) -> Iterator[tuple[str, _Answer]]:
        """Each row of a table, after the page or source that it belongs to."""
        name = next(name for row, name in TABLES.items() if row is table)
        return ((file, table(*row)) for file, *row in self.db.execute(f"SELECT * FROM {name}"))

    def _create(self) -> None:
        if not self.db.execute("SELECT 1 FROM sqlite_master").fetchall():
            for statement in _SCHEMA:
                self.db.execute(statement)
            self.db.execute("INSERT INTO meta VALUES (?, '')", (self._version,))

    def _drop(self, file: str) -> list[tuple[Any, ...]]:
        """Gives what went: each commitment after its file, and each text after its table of words."""
        lost = self.db.execute("SELECT * FROM commitments WHERE file = ?", (file,)).fetchall()
        for table, words in SEARCHED.items():
            query = f"SELECT rowid, text, names, title FROM {table} WHERE file = ?"
            gone = self.db.execute(query, (file,)).fetchall()
            self.db.executemany(f"DELETE FROM {words} WHERE rowid = ?", (row[:1] for row in gone))
            lost += ((words, *row[1:]) for row in gone)
        for table in ("files", *TABLES.values()):
            self.db.execute(f"DELETE FROM {table} WHERE file = ?", (file,))
        return lost

    def _add(self, file: str, row: Row) -> None:
        table = TABLES[type(row)]
        added = self.db.execute(f"INSERT INTO {table} VALUES (?{', ?' * len(row)})", (file, *row))
        if isinstance(row, SearchEntry | Excerpt):
            words = (" ".join(tokens(text)) for text in (row.text, row.names, row.title))
            statement = f"INSERT INTO {SEARCHED[table]} (rowid, text, names, title) VALUES (?, ?, ?, ?)"
            self.db.execute(statement, (added.lastrowid, *words))


def using_index(folder: Path, version: str, use: Callable[[Index], _Answer]) -> _Answer:
    """A damaged or outdated index is thrown away. Where none can be kept, one is built in memory."""

    def attempt(place: Path | str) -> _Answer:
        with closing(sqlite3.connect(place, timeout=_WAIT_SECONDS, isolation_level=None)) as db:
            return use(Index(db, version))

    for _ in range(2):
        with suppress(OSError):
            folder.mkdir(exist_ok=True)
            try:
                return attempt(folder / INDEX_FILE)
            except (sqlite3.DatabaseError, UnicodeDecodeError):
                (folder / INDEX_FILE).unlink(missing_ok=True)
    try:
        return attempt(":memory:")
    except sqlite3.OperationalError as error:
        if "fts5" not in str(error):
            raise
        raise SetupError("this Python's SQLite lacks FTS5", "use a Python that has it") from error
