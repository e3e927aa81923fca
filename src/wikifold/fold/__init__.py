"""A note, its claims and the catalog become a Plan."""
