"""A note, its claims and the catalog become a Plan: a plain value that the quality gate checks."""
