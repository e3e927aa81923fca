"""Fold committed notes into a Markdown wiki."""

__version__ = "0.1.0"
