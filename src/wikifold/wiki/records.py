"""Files of one JSON record a line, which merge row by row."""

import json
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from wikifold.errors import SetupError

_Record = TypeVar("_Record")


def read_records(data: bytes | None, path: str, noun: str, make: Callable[[Any], _Record]) -> list[_Record]:
    """`make` gets each line's fields, and refuses them with a ValueError or TypeError."""
    records = []
    for number, row in enumerate((data or b"").splitlines(), 1):
        try:
            records += [make(json.loads(row))] if row.strip() else []
        except (ValueError, TypeError) as error:
            fix = "correct the line; after a conflict, keep the lines of both sides"
            raise SetupError(f"not a valid {noun}", fix, path=path, line=number) from error
    return records


def records_to_bytes(records: Iterable[NamedTuple]) -> bytes:
    rows = ({key: value for key, value in record._asdict().items() if value} for record in records)
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows).encode()
