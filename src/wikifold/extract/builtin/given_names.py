"""Given names, which tell `Priya Nair` from `Release Notes`."""

from wikifold.language.people import is_given_name
from wikifold.language.vocabulary import phrase_set

__all__ = ["AMBIGUOUS", "is_given_name"]

AMBIGUOUS = phrase_set("names.ambiguous")
