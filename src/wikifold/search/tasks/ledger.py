"""The list of tasks, from the index."""

from wikifold.config import PEOPLE
from wikifold.search.rosters import FindPages
from wikifold.search.rows import Commitment
from wikifold.search.store import Index
from wikifold.search.tasks.model import Party, Task


def list_tasks(index: Index, exact: FindPages) -> list[Task]:
    def party(name: str) -> Party:
        pages = exact(name, PEOPLE, "", "")
        return Party(pages[0].name, pages[0].path) if pages else Party(name)

    lines = {entry.hash: entry for entry in index.entries("type = 'line'")}
    tasks = []
    for _, row in index.all(Commitment):
        told = [lines[line] for line in row.lines.split() if line in lines]
        owners = tuple(map(party, filter(None, row.owners.split("\t"))))
        about = tuple({line.page: None for line in told if all(line.page != o.page for o in owners)})
        on_page = any(row.text.casefold() in line.text.casefold() for line in told)
        tasks.append(
            Task(
                row.key[:6],
                row.text,
                owners,
                (),
                about,
                row.due,
                row.date,
                (row.source,),
                on_page,
                (row.key,),
            )
        )
    return sorted(tasks, key=lambda task: (not task.due, task.due, task.date))
