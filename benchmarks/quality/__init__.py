"""Accuracy on public data that is kept outside this repository."""
