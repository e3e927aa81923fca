"""Folding notes and deciding their reviews."""
