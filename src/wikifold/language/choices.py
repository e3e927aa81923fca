"""What a sentence gives up, by which a later choice is known to replace an earlier one."""

from wikifold.language.vocabulary import any_pattern
from wikifold.language.words import terms
from wikifold.text.patterns import lazy

_GIVES_UP = lazy("(?i)" + any_pattern("entries.gives_up"))


def given_up(text: str) -> list[frozenset[str]]:
    """The terms of each thing, as `Stripe` in `scrap Stripe` and in `Mollie instead of Stripe`."""
    things = (thing for found in _GIVES_UP.finditer(text) for thing in found.groups() if thing)
    return list(filter(None, (frozenset(terms(thing)) for thing in things)))


def reverses(later: str, earlier: str) -> bool:
    """Whether `later` gives up something that `earlier` chose."""
    chosen = set(terms(earlier)).difference(*given_up(earlier))
    return any(2 * len(thing & chosen) > len(thing) for thing in given_up(later))
