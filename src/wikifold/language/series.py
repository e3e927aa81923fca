"""What the titles of one series of meetings have in common."""

import re
from functools import lru_cache

from wikifold.language.letters import fold_text
from wikifold.language.vocabulary import any_pattern, any_phrase, phrase_set, phrases


@lru_cache(maxsize=1024)
def series_name(title: str) -> str:
    """The title without numbers, months and weekdays: `Q3 review, week 12 (March)` gives `review`."""
    text = re.sub(any_pattern("titles.numbering"), " ", fold_text(title))
    words = re.findall(r"[^\W\d_]+", re.sub(rf"(?<=\d){any_phrase('dates.ordinal_endings')}\b", "", text))
    months = " ".join(phrases("dates.months")).split()
    varying = {*map(fold_text, (*months, *phrases("dates.weekdays"), *phrases("titles.counters")))}
    varying |= {month[:3] for month in phrases("dates.months", "en")}
    # In `Call with June`, the month is a person.
    kept = [
        word
        for before, word in zip(["", *words], words, strict=False)
        if word not in varying or before in phrase_set("titles.with")
    ]
    return " ".join(kept or words)
