"""The derived index, and the questions that it answers."""
