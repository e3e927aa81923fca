"""What is owed: the tasks of all notes, each followed from the note that set it to the one that closed it."""

from wikifold.search.tasks.ledger import follow_tasks, list_tasks
from wikifold.search.tasks.model import Party, Said, Task

__all__ = ["Party", "Said", "Task", "follow_tasks", "list_tasks"]
