"""Shows a model the tasks that earlier notes left open, so that it can say which this note reports done."""

from collections import Counter
from collections.abc import Sequence

from wikifold.claims import Owed
from wikifold.language.words import terms
from wikifold.notes.model import Passage

WHEN_DONE = """\
the note says that it was done, or reports the outcome that it was for or led up to: what is live was \
planned and built, and what is signed was drafted and sent. A passed due date, a new promise, other \
progress on the same matter or a like deed for someone else is not enough"""
_ROOM = 2_200
_LONGEST_ROW = 200


def likeliest(owed: Sequence[Owed], passages: Sequence[Passage]) -> list[Owed]:
    """As many as there is room for: those with rare words in common with the note, and then the newest."""
    said = set(terms(" ".join(f"{passage.speaker} {passage.text}" for passage in passages)))
    words = {task: set(terms(task.text)) for task in owed}
    spread = Counter(word for found in words.values() for word in found)
    chosen, room = [], _ROOM
    for task in sorted(owed, key=lambda t: (sum(1 / spread[w] for w in words[t] & said), t.date))[::-1]:
        if (room := room - len(_row(task)) - len("T99. \n")) < 0:
            break
        chosen.append(task)
    return sorted(chosen, key=lambda task: task.date)


def task_list(owed: Sequence[Owed]) -> list[str]:
    return ["OPEN TASKS", *(f"T{n}. {_row(task)}" for n, task in enumerate(owed, 1)), ""] if owed else []


def _row(task: Owed) -> str:
    return " ".join(f"{task.date} {task.text}".split())[:_LONGEST_ROW]
