"""Who owes what, read sentence by sentence from a masked note. It needs no page and no model."""

from wikifold.extract.tasks.finder import Noted, read_tasks
from wikifold.extract.tasks.owners import Owners

__all__ = ["Noted", "Owners", "read_tasks"]
