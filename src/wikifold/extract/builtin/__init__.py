"""Claims from a note's own words, by rule."""

from wikifold.extract.builtin.extractor import BuiltinExtractor

__all__ = ["BuiltinExtractor"]
