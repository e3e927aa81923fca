"""Deciding reviews without a forge."""
