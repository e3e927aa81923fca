"""The open wiki: its inbox, queue and catalog, and the one way to commit."""
