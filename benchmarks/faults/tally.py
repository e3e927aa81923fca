"""One row of the result."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from benchmarks.faults.wiki import BrokenPromiseError


@dataclass
class Tally:
    name: str
    trials: int = 0
    broken: list[str] = field(default_factory=list)
    seen: Counter[str] = field(default_factory=Counter)
    """What happened along the way, which shows that the faults bit."""

    @contextmanager
    def trial(self, label: str) -> Iterator[None]:
        self.trials += 1
        try:
            yield
        except BrokenPromiseError as error:
            self.broken.append(f"{self.name}, {label}: {error}")

    def row(self) -> dict[str, str]:
        seen = ", ".join(f"{what}: {count}" for what, count in sorted(self.seen.items()) if count)
        return {"fault": self.name, "trials": str(self.trials), "broken": str(len(self.broken)), "seen": seen}
