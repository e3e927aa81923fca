"""What the quality benchmarks share: the tune/held-out split and the table."""

import hashlib
from collections.abc import Callable, Iterable
from typing import TypeVar

Row = dict[str, str]
T = TypeVar("T")

SPLITS = ("tune", "held-out")
COLUMNS = ("measure", "wikifold", "baseline", "target")
NOT_INSTALLED = "not installed"


def split_of(key: str) -> str:
    """The half that an item belongs to. It depends on the key alone, so it is the same on every machine."""
    return SPLITS[hashlib.sha256(key.encode()).digest()[0] % 2]


def select(items: Iterable[T], split: str, key: Callable[[T], str] = str) -> list[T]:
    """The items of one half. Key files by name, never by their full path."""
    return [item for item in items if split_of(key(item)) == split]


def ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def row(measure: str, wikifold: str, baseline: str = "", target: str = "") -> Row:
    return dict(zip(COLUMNS, (measure, wikifold, baseline, target), strict=True))


def table(rows: Iterable[Row], columns: Iterable[str] = COLUMNS) -> str:
    """The rows as a Markdown table."""
    lines = [[column.capitalize() for column in columns], ["---" for _ in columns]]
    lines += [[each.get(column, "").replace("|", r"\|") for column in columns] for each in rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
