"""The sentences of a note that set a task, tick one, or report something done."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from wikifold.extract.builtin.sentences import read_sentences
from wikifold.notes.matters import find_matters
from wikifold.notes.model import Note, Passage


class Noted(NamedTuple):
    passage: Passage
    says: Literal["task", "tick", "report"]
    text: str
    owners: tuple[str, ...] = ()
    due: str = ""


def read_tasks(note: Note) -> Iterator[Noted]:
    for matter in find_matters(note):
        for sentence in read_sentences(matter, brief=True):
            if sentence.is_listed_task and not sentence.passage.ticked:
                yield Noted(
                    sentence.passage, "task", sentence.text, (sentence.speaker,) * bool(sentence.speaker)
                )
