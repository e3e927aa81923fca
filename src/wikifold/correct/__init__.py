"""Corrections and tidying, as pure plans."""
