"""Whole-process time and memory, beside synto."""
