"""The changes that a checked model reported or a person captured, where both lines still stand."""

import json
from collections import defaultdict
from collections.abc import Iterator

from wikifold.language.vocabulary import any_pattern
from wikifold.language.words import terms
from wikifold.search.rows import SearchEntry
from wikifold.search.statements import clauses
from wikifold.search.store import Index
from wikifold.text.patterns import lazy
from wikifold.wiki.lines import short_hash

_REPLACES = lazy("(?i)" + any_pattern("entries.replaces"))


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


def captured_corrections(index: Index) -> Iterator[tuple[SearchEntry, str, list[SearchEntry]]]:
    """As above, for the one captured clause that shares its subject and the most words with a correction."""
    items = index.entries("type = 'captured'")
    fixes = [item for item in items if item.title == "Corrections" or _REPLACES.search(item.text)]
    query = "type = 'line' AND source IN (SELECT source FROM entries WHERE type IN ('captured', 'learned'))"
    lines, fixing = index.entries(query) if fixes else [], {fix.source for fix in fixes}
    said = {(line, part): terms(part) for line in lines for part in clauses(line.text)}
    for fix in fixes:
        own = set(terms(fix.text))
        shared = {each: len(own.intersection(words)) for each, words in said.items() if own & {*words[:3]}}
        new = [line for line, _ in shared if line.source == fix.source]
        # Within one day, a correction is taken to come after what is none.
        earlier = [old for old in shared if (old[0].date, old[0].source in fixing) < (fix.date, True)]
        most = max([2, *map(shared.__getitem__, earlier)])
        best = [old for old in earlier if shared[old] == most]
        if new and len({line.source for line, _ in best}) == 1:
            yield from ((line, part, new) for line, part in best)
