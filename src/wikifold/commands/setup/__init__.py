"""Setting up a wiki, and checking on it."""
