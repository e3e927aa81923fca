"""Who owes what, read sentence by sentence from a masked note. It needs no page and no model."""

from wikifold.extract.tasks.finder import Noted, read_tasks

__all__ = ["Noted", "read_tasks"]
