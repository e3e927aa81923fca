"""Name pairs labelled by the OpenSanctions maintainers: one name is a page, and a note uses the other."""

import csv
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from rapidfuzz import fuzz, utils

from benchmarks.quality.common import SPLITS, Row, ratio, row
from wikifold.config.kinds import ENTITIES, PEOPLE
from wikifold.names import NameIndex, name_key, slugify


class Pair(NamedTuple):
    kind: str
    page: str
    written: str
    same: bool


def read_pairs(corpus: Path, split: str) -> list[Pair]:
    """Even rows are for tuning and odd rows are held out."""
    with (corpus / "names" / "opensanctions.csv").open(encoding="utf-8", newline="") as file:
        records = list(csv.DictReader(file))[SPLITS.index(split) :: 2]
    return [
        Pair(
            PEOPLE if each["schema"] == "Person" else ENTITIES,
            each["name1"],
            each["name2"],
            each["is_match"] == "true",
        )
        for each in records
    ]


def _index(pair: Pair) -> NameIndex:
    names = (pair.page, slugify(pair.page))
    return NameIndex(pair.kind, [("page", names, [name_key(name, pair.kind) for name in names])])


def folds(pair: Pair) -> bool:
    return bool(_index(pair).exact(pair.written))


def folds_or_asks(pair: Pair) -> bool:
    return folds(pair) or bool(_index(pair).similar(pair.written))


def _ratio_folds(pair: Pair) -> bool:
    return fuzz.ratio(pair.page, pair.written, processor=utils.default_process) >= 85


def _token_set_asks(pair: Pair) -> bool:
    return fuzz.token_set_ratio(pair.page, pair.written, processor=utils.default_process) >= 80


def _share(pairs: list[Pair], test: Callable[[Pair], bool]) -> str:
    count = sum(map(test, pairs))
    return f"{ratio(count, len(pairs)):.0%} ({count}/{len(pairs)})"


def run(corpus: Path, split: str) -> list[Row]:
    pairs = read_pairs(corpus, split)
    variants = [pair for pair in pairs if pair.same]
    look_alikes = [pair for pair in pairs if not pair.same]
    folding, asking = "rapidfuzz ratio at 85", "rapidfuzz token-set ratio at 80"
    return [
        row(measure, _share(group, ours), f"{_share(group, theirs)}, {baseline}", target)
        for measure, group, ours, theirs, baseline, target in (
            ("Look-alike names folded to the wrong page", look_alikes, folds, _ratio_folds, folding, "0"),
            (
                "True name variants folded or asked about",
                variants,
                folds_or_asks,
                _token_set_asks,
                asking,
                "85%",
            ),
            (
                "Look-alike names asked about",
                look_alikes,
                folds_or_asks,
                _token_set_asks,
                asking,
                "50% at most",
            ),
        )
    ]
