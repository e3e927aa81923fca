"""Shows a model what earlier notes left open or standing, so that it can say what this note ends."""

from collections import Counter
from collections.abc import Sequence
from math import log

from wikifold.claims import Recalled
from wikifold.language.words import terms
from wikifold.notes.model import Passage

WHEN_DONE = """\
the note says or marks that it was done, even beside a copy of the task, or shows its result or a later \
step that needed it: what is live was scoped and built, what is signed was proposed and sent, a filled post \
was advertised, what is being read or voted on was shared. A passed due date, a new promise, other progress \
on the same matter or a like deed for someone else is not enough"""
WHEN_OUTDATED = """\
it moves its date, changes its figure, reverses its decision or refusal, or ends a job or plan that it tells \
or takes for granted. Repeating, adding detail, doing as planned, a proposal or a like matter is not enough"""
ROOM_FOR_TASKS = 3_400
_LONGEST_ROW = 200


def likeliest(recalled: Sequence[Recalled], passages: Sequence[Passage], room: int) -> list[Recalled]:
    """As many as there is room for: those with rare words in common with the note, and then the newest."""
    said = [set(terms(f"{passage.speaker} {passage.text}")) for passage in passages] if recalled else []
    anywhere = set[str]().union(*said)
    words = {each: set(terms(each.text)) & anywhere for each in recalled}
    spread = Counter(word for found in words.values() for word in found)

    def fit(each: Recalled) -> tuple[float, str]:
        if each.is_task:
            return sum(1 / spread[word] for word in words[each]) + each.weight, each.date
        # A change is told in a passage or two, so words from all over the note say little.
        rarity = {word: log(1 + len(words) / spread[word]) / log(1 + len(words)) for word in words[each]}
        best = max((sum(rarity[word] for word in passage & words[each]) for passage in said), default=0)
        return best + each.weight, each.date

    chosen = []
    for each in sorted(recalled, key=fit)[::-1]:
        if (room := room - len(row(each)) - len("T99. \n")) < 0:
            break
        chosen.append(each)
    return sorted(chosen, key=lambda each: each.date)


def listed(recalled: Sequence[Recalled]) -> list[str]:
    """They are all tasks, or all statements."""
    if not recalled:
        return []
    heading, letter = ("OPEN TASKS", "T") if recalled[0].is_task else ("EARLIER", "E")
    return [heading, *(f"{letter}{n}. {row(each)}" for n, each in enumerate(recalled, 1)), ""]


def row(each: Recalled) -> str:
    return " ".join(f"{each.date} {each.text}".split())[:_LONGEST_ROW]
