"""What reviewers have decided about names, one JSON record a line, so that nobody is asked twice."""

import json
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from wikifold.config import ENTITIES
from wikifold.errors import SetupError
from wikifold.language.series import series_name
from wikifold.names import name_key
from wikifold.wiki.layout import ANSWERS
from wikifold.wiki.lines import short_hash
from wikifold.wiki.records import records_to_bytes

NOTES_BEFORE_ASKING_AGAIN = 3


class Answer(NamedTuple):
    answer: str
    """`alias`: the name is `page`. `no`: declined in `event`. `seen`: named there, and not asked."""
    kind: str
    name: str
    page: str = ""
    series: str = ""
    """Limits an alias to one series of meetings, or to an `organisation_scope`. Empty is always."""
    event: str = ""


def organisation_scope(organisation: str) -> str:
    """Stands for the notes about an organisation. To an older release it is a series that never comes."""
    return f"organisation:{short_hash(name_key(organisation, ENTITIES))}" if organisation else ""


class Answers:
    def __init__(self, records: Iterable[Answer] = ()) -> None:
        self.records: list[Answer] = []
        self._by_name: dict[tuple[str, str], list[Answer]] = defaultdict(list)
        for record in records:
            self.add(record)

    @classmethod
    def read(cls, data: bytes | None) -> "Answers":
        answers = cls()
        for number, row in enumerate((data or b"").splitlines(), 1):
            try:
                if row.strip():
                    answers.add(Answer(**json.loads(row)))
            except (ValueError, TypeError, AttributeError) as error:
                fix = "correct or delete the line"
                raise SetupError("not a valid answer", fix, path=ANSWERS, line=number) from error
        return answers

    def add(self, record: Answer) -> None:
        same_name = self._by_name[record.kind, name_key(record.name, record.kind)]
        if record not in same_name:
            same_name.append(record)
            self.records.append(record)

    def remove(self, record: Answer) -> None:
        self._about(record.name, record.kind).remove(record)
        self.records.remove(record)

    def pages_for(self, name: str, kind: str, *scopes: str) -> list[str]:
        """What was answered for each of the scopes in turn, newest first. An empty one is always."""
        aliases = [record for record in reversed(self._about(name, kind)) if record.answer == "alias"]
        # A series that an earlier release stored may still hold a month or a quarter.
        return [
            alias.page
            for scope in scopes
            for alias in aliases
            if alias.series == scope or (scope and alias.series and series_name(alias.series) == scope)
        ]

    def still_declined(self, name: str, kind: str) -> bool:
        """Whether one more note about a declined name is still too few to ask again."""
        answers = [record.answer for record in self._about(name, kind) if record.answer != "alias"]
        return "no" in answers and answers[::-1].index("no") + 1 < NOTES_BEFORE_ASKING_AGAIN

    def is_new(self, name: str, kind: str, event: str) -> bool:
        """Whether no other event has had the name."""
        return all(record.event == event for record in self._about(name, kind))

    def to_bytes(self) -> bytes:
        return records_to_bytes(self.records)

    def _about(self, name: str, kind: str) -> list[Answer]:
        return self._by_name.get((kind, name_key(name, kind)), [])
