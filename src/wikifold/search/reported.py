"""The changes that a model reported and a second call confirmed, where both lines still stand."""

import json
from collections import defaultdict
from collections.abc import Iterator

from wikifold.search.rows import SearchEntry
from wikifold.search.statements import clauses
from wikifold.search.store import Index
from wikifold.wiki.lines import short_hash


def reported_changes(index: Index) -> Iterator[tuple[SearchEntry, str, list[SearchEntry]]]:
    """Each outdated line with its clause, and the places of the line that outdates it."""
    query = "SELECT DISTINCT date, line, supersedes FROM proofs WHERE supersedes != ''"
    claims = [
        ((date, line), key.split())
        for date, line, keys in index.db.execute(query)
        for key in keys.split("\t")
    ]
    if not claims:
        return
    resting: dict[tuple[str, ...], list[str]] = defaultdict(list)
    if any(len(key) == 2 for _, key in claims):
        for date, passage, line in index.db.execute("SELECT DISTINCT date, passage, line FROM proofs"):
            resting[date, passage].append(line)
    pairs = [
        (new, (key[0], old), key[2:]) for new, key in claims for old in resting.get(tuple(key), key[1:2])
    ]
    hashes = json.dumps([line for new, old, _ in pairs for _, line in (new, old)])
    places = defaultdict(list)
    for entry in index.entries("type = 'line' AND hash IN (SELECT value FROM json_each(?))", hashes):
        places[entry.date, entry.hash].append(entry)
    for new, old, named in pairs:
        for entry in places[old] if places[new] and old[0] < new[0] else ():
            parts = clauses(entry.text)
            # A passage does not tell which of several clauses is meant.
            meant = [part for part in parts if short_hash(part) in named or (not named and len(parts) == 1)]
            yield from ((entry, part, places[new]) for part in meant)
