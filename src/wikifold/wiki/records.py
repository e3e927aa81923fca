"""Files of one JSON record a line, which merge row by row."""

import json
from collections.abc import Iterable
from typing import NamedTuple


def records_to_bytes(records: Iterable[NamedTuple]) -> bytes:
    rows = ({key: value for key, value in record._asdict().items() if value} for record in records)
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows).encode()
