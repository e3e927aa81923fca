"""Which person of a note's own roster a short name means."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache

from wikifold.language.people import other_forms
from wikifold.language.vocabulary import phrase_set
from wikifold.names.keys import GENERATIONS, person_words
from wikifold.names.likeness import JOINING_WORDS, is_short_form
from wikifold.names.words import is_unspaced

_PARTICLES = GENERATIONS | JOINING_WORDS | phrase_set("names.particles") - phrase_set("names.whole_particles")
_FEW = 6
_Roster = tuple[tuple[str, str], ...]


def settle_name(written: str, roster: Sequence[tuple[str, str]]) -> int | None:
    """The index of the one (name, handle) that `written` means; None if none or several fit."""
    return _settle(written.strip(), tuple(roster))


def fitting_seats(written: str, roster: Sequence[tuple[str, str]]) -> list[int]:
    """The index of each one whom it would mean, if the others were not there."""
    near = _indexed(tuple(roster)).near(parts) if (parts := person_words(written.strip())) else ()
    return sorted(seat for seat, _, _ in near if settle_name(written, [roster[seat]]) is not None)


@lru_cache(maxsize=4096)
def _settle(written: str, roster: _Roster) -> int | None:
    parts = person_words(written)
    if not parts:
        return None
    people = _indexed(roster).near(parts)
    squeezed = "".join(parts)
    by_handle = [i for i, _, handle in people if handle == squeezed]
    if written.startswith("@") and by_handle:
        return _only(by_handle)
    if whole := [i for i, name, _ in people if "".join(name) == squeezed]:
        return _only(whole)
    # A handle that is also someone else's first name settles nothing.
    if fits := {*by_handle, *(i for i, name, _ in people if _is_part(parts, name))}:
        return _only(list(fits))
    if written.rstrip(".")[-1].isupper() and 2 <= len(squeezed) <= 4:
        return _only([i for i, name, _ in people if squeezed in _initials(name)])
    if written.startswith("@"):
        return None
    return _only([i for i, name, _ in people if _is_shortened(parts, name)])


class _Seats:
    """A roster, filed so that a name is compared with a few people instead of with hundreds."""

    def __init__(self, roster: _Roster) -> None:
        self._people = [
            (seat, person_words(name), "".join(person_words(handle)))
            for seat, (name, handle) in enumerate(roster)
        ]

    @cached_property
    def _filed(self) -> dict[str, list[int]]:
        filed = defaultdict(list)
        for seat, name, handle in self._people:
            shortened = (name[0][:3], *_run_together(name)) if name else ()
            for key in {*name, "".join(name), handle, *_initials(name), *shortened}:
                filed[key].append(seat)
        return filed

    def near(self, parts: list[str]) -> list[tuple[int, list[str], str]]:
        """Seat, name and handle of everyone whom these words could mean, and of some others."""
        squeezed = "".join(parts)
        if len(self._people) <= _FEW or is_unspaced(squeezed):
            return self._people
        keys = {*parts, squeezed, parts[0][:3], *other_forms(parts[0])}
        return [self._people[seat] for seat in {seat for key in keys for seat in self._filed.get(key, ())}]


_indexed = lru_cache(maxsize=64)(_Seats)


def _only(indexes: list[int]) -> int | None:
    return indexes[0] if len(indexes) == 1 else None


def _is_part(parts: list[str], name: list[str]) -> bool:
    """Some of the name's words, in any order; next to a whole word, an initial will do."""
    if is_unspaced(short := "".join(parts)) and len(name) == 1:
        return len(short) > 1 and (name[0].startswith(short) or name[0].endswith(short))
    whole = [part for part in parts if len(part) > 1 or is_unspaced(part)]
    if not whole or not set(whole) <= set(name) or set(whole) <= _PARTICLES:
        return False
    others = {word[0] for word in name if word not in whole}
    return all(part in others for part in parts if part not in whole)


def _initials(name: list[str]) -> set[str]:
    name = [word for word in name if word not in GENERATIONS]
    if len(name) < 2:
        return set()
    return {"".join(word[0] for word in name), name[0][0] + name[-1][0], name[0][0] + name[1][0]}


def _run_together(name: list[str]) -> tuple[str, str]:
    return name[0] + name[-1][0], name[0][0] + name[-1]


def _is_shortened(parts: list[str], name: list[str]) -> bool:
    """`Chris` or `Chris Doe` for Christopher Doe, and `JaneD` for Jane Doe."""
    if not name:
        return False
    if len(parts) == 1 and len(name) > 1 and parts[0] in _run_together(name):
        return len(parts[0]) > 3
    rest_fits = all(any(word == part or word[0] == part for word in name[1:]) for part in parts[1:])
    return rest_fits and is_short_form(parts[0], name[0])
