"""Faults, each followed by a check that the wiki's promises still hold."""
