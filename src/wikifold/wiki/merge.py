"""Three-way merges that know each stored format.

They serve the merge driver, and replay a fold on a file that has uncommitted edits.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from wikifold.config import Config
from wikifold.errors import NoteError
from wikifold.language.words import terms
from wikifold.text import frontmatter
from wikifold.text.encoding import decode
from wikifold.text.patterns import lazy
from wikifold.wiki import layout
from wikifold.wiki.events import read_event
from wikifold.wiki.evidence import read_evidence
from wikifold.wiki.index import read_index, with_row
from wikifold.wiki.lines import Line
from wikifold.wiki.log import with_block
from wikifold.wiki.sections import Outline

LineMerge = Callable[[bytes, bytes, bytes], bytes | None]
_BLOCK_START = lazy(r"^(?=## )", re.MULTILINE)
_PARTICULAR_TO_A_DRAFT = lazy(r"^(drafted_in: .*|\w+: ['\"]?\d{4}-\d\d-\d\d['\"]?\s*)$", re.MULTILINE)


class Merger:
    def __init__(self, config: Config, merge_lines: LineMerge) -> None:
        self._config, self._merge_lines = config, merge_lines

    def merge(self, path: str, base: bytes, ours: bytes, theirs: bytes) -> bytes | None:
        """None on a conflict. The result keeps the encoding and line endings of `ours`."""
        if theirs in (base, ours):
            return ours
        if ours == base:
            return theirs
        try:
            merged = self._by_format(path, base, ours, theirs)
        except NoteError:
            merged = None
        return self._merge_lines(base, ours, theirs) if merged is None else merged

    def _by_format(self, path: str, base: bytes, ours: bytes, theirs: bytes) -> bytes | None:
        if path.startswith(f"{layout.EVIDENCE}/"):
            return _merge_evidence(path, base, ours, theirs)
        if layout.is_event(path):
            one, another = read_event(path, ours), read_event(path, theirs)
            return one.joined(another).to_bytes() if one and another else None
        if path in (layout.ANSWERS, layout.RETRACTED, layout.RENAMED, layout.EARLIER, layout.TASKS):
            return _merge_records(base.splitlines(), ours.splitlines(), theirs.splitlines())
        if path == layout.LOG:
            return _merge_log(base, ours, theirs)
        decoded = decode(ours, path)
        texts = (decode(base, path).text, decoded.text, decode(theirs, path).text)
        if kind := layout.kind_of(path, self._config):
            text = self._merge_page(kind.log_sections, *texts)
        elif path.endswith("/_index.md"):
            text = _merge_index(*texts)
        else:
            text = self._merge_note(path, *texts) if path.endswith(".md") else None
        return None if text is None else decoded.encode(text)

    def _merge_page(self, names: Sequence[str], base: str, ours: str, theirs: str) -> str | None:
        our_lines, our_rest = _new_lines(names, base, ours)
        their_lines, their_rest = _new_lines(names, base, theirs)
        old_notes = {line.note_key for _, line in Outline(base).lines(names)}
        added = _untold([*our_lines], [*their_lines], old_notes)
        if _filled_rows(their_rest) == _filled_rows(base):
            text: str | None = ours
        else:
            text = self._merge_text(base, our_rest, their_rest) if base else _fuller(our_rest, their_rest)
            added = [*our_lines, *added]
        for line in added:
            text = text and Outline(text).with_line(names, line, (their_lines | our_lines)[line])
        return text

    def _merge_note(self, path: str, base: str, ours: str, theirs: str) -> str | None:
        """A status flip changes only the front matter, so it is replayed key by key on the other side."""
        old, mine, other = (frontmatter.parse(text, path) for text in (base, ours, theirs))
        for text, kept, flipped in ((ours, mine, other), (theirs, other, mine)):
            if not _is_flip(old, flipped):
                continue
            changed = {key: value for key, value in flipped.fields.items() if value != old.fields.get(key)}
            replayed = {key: changed[key] for key in changed if kept.fields.get(key) == old.fields.get(key)}
            disputed = {key for key in changed.keys() - replayed if kept.fields.get(key) != changed[key]}
            # What a person wrote beats what a fold inferred. Between two flips, nothing tells which is which.
            if disputed <= {"processed_at"} or "processed_by" in changed.keys() - kept.fields:
                return _with_endings_of(ours, frontmatter.set_fields(text, replayed))
        return self._merge_text(base, ours, theirs)

    def _merge_text(self, base: str, ours: str, theirs: str) -> str | None:
        merged = self._merge_lines(*(text.replace("\r\n", "\n").encode() for text in (base, ours, theirs)))
        return None if merged is None else _with_endings_of(ours, merged.decode())


def _untold(ours: list[Line], theirs: list[Line], old_notes: set[tuple[str, str, str]]) -> list[Line]:
    """Their new lines that we lack. Where both folded one note in different words, our telling stays."""
    shared = {line.note_key for line in ours if line in theirs}
    own = [line for line in ours if line not in theirs and line.note_key not in old_notes]

    def retells(mine: Line, other: Line) -> bool:
        one, another = (set(terms(line.text)) for line in (mine, other))
        is_alike = mine.note_key not in shared or 2 * len(one & another) > len(one | another)
        return mine.note_key == other.note_key and is_alike

    return [line for line in theirs if line not in ours and not any(retells(mine, line) for mine in own)]


def _merge_evidence(path: str, base: bytes, ours: bytes, theirs: bytes) -> bytes:
    """The side that folded the note again leads, under the name that the other may have given it."""
    mine, other = read_evidence(path, ours), read_evidence(path, theirs)
    old = read_evidence(path, base) if base else mine
    if base and old.digest == mine.digest != other.digest:
        mine, other = other, mine
    renamed = mine if mine.source != old.source else other
    files = (pair for pair in zip(old.files, renamed.files, strict=False) if pair[0] not in renamed.files)
    paths = {old.source: renamed.source, **dict(files)}
    return mine.moved(paths).joined(other.moved(paths)).to_bytes()


def _filled_rows(text: str) -> list[str]:
    """Inserting a line may also add a blank one."""
    return [row for row in text.splitlines() if row.strip()]


def _with_endings_of(ours: str, text: str) -> str:
    if ("\r\n" in ours) == ("\r\n" in text):
        return text
    return text.replace("\r\n", "\n").replace("\n", "\r\n" if "\r\n" in ours else "\n")


def _is_flip(old: frontmatter.Document, new: frontmatter.Document) -> bool:
    return (
        any(old.fields.get(key) != new.fields.get(key) for key in ("status", "processed_at"))
        and old.fields.keys() <= new.fields.keys()
        and old.body.strip().splitlines() == new.body.strip().splitlines()
    )


def _fuller(ours: str, theirs: str) -> str | None:
    """Of a page that both sides created, such as by approving a draft each, the one that says all of both."""
    said = {text: set(_filled_rows(_PARTICULAR_TO_A_DRAFT.sub("", text))) for text in (ours, theirs)}
    whole = said[ours] | said[theirs]
    # The least, so that every clone picks the same one.
    return min((_with_endings_of(ours, text) for text in said if said[text] == whole), default=None)


def _new_lines(names: Sequence[str], base: str, text: str) -> tuple[dict[Line, str], str]:
    """The lines that `text` has gained, with their rows, and `text` without them. An edit is no gain."""
    outline = Outline(text)
    old = [line for _, line in Outline(base).lines(names)]
    found = dict(outline.lines(names))
    unchanged = set(old) & set(found.values())
    edited = Counter(line.note_key for line in old if line not in unchanged)
    new = {}
    for row, line in found.items():
        if line not in unchanged:
            edited[line.note_key] -= 1
            if edited[line.note_key] < 0:
                new[row] = line
    rest = "".join(text for row, text in enumerate(outline.rows) if row not in new)
    return {line: outline.rows[row] for row, line in new.items()}, rest


def _merge_records(base: list[bytes], ours: list[bytes], theirs: list[bytes]) -> bytes:
    removed = (set(base) - set(ours)) | (set(base) - set(theirs))
    return b"".join(row + b"\n" for row in dict.fromkeys(ours + theirs) if row not in removed)


def _merge_log(base: bytes, ours: bytes, theirs: bytes) -> bytes | None:
    old, mine, other = (_blocks(data) for data in (base, ours, theirs))
    if not set(old) <= set(other):
        if not set(old) <= set(mine):
            return None
        ours, mine, other = theirs, other, mine
    known = set(old)
    if old and other[0] not in (*old, *mine) and not other[0].startswith("## "):
        return None  # Words above the first block.
    ours_added = {_block_key(block) for block in mine if block not in known}
    added = [b for b in other if b.startswith("## ") and b not in known and _block_key(b) not in ours_added]
    return with_block(ours, "\n\n".join(added) + "\n") if added else ours


def _blocks(log: bytes) -> list[str]:
    text = decode(log, layout.LOG).text.replace("\r\n", "\n")
    return [block.strip() for block in _BLOCK_START.split(text) if block.strip()]


def _block_key(block: str) -> str:
    """A note is ingested once, so its heading and source say which block it is."""
    rows = block.split("\n", 3)
    return "\n".join(rows[:3]) if "] ingest | " in rows[0] else block


def _merge_index(base: str, ours: str, theirs: str) -> str | None:
    known = {row.slug for row in read_index(base)}
    for kept, grown in ((ours, theirs), (theirs, ours)):
        added = [row for row in read_index(grown) if row.slug not in known]
        replayed = base
        for row in added:
            replayed, kept = (with_row(text, row.slug, row.title, row.summary) for text in (replayed, kept))
        if replayed.split() == grown.split():
            return kept
    return None
