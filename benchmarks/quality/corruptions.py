"""Ways to make a true sentence false. Each returns None for a sentence that it does not fit."""

import re
from collections.abc import Callable
from itertools import pairwise
from random import Random

Corruption = Callable[[str, Random], str | None]

_MONTHS = "January February March April June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday"
_NAME = r"(?<=[a-z,] )[A-Z][a-z]{2,}\b"
_AUXILIARY = r"\b(?:is|are|was|were|will|has been|should|can|does|did)\b(?!['’]| not)"
_OPPOSITES = (
    "increase/decrease more/less before/after add/remove added/removed approved/rejected accept/reject "
    "good/bad new/old open/closed start/stop started/stopped enable/disable easy/hard public/private "
    "first/last "
    "better/worse always/rarely include/exclude agree/disagree possible/impossible large/small high/low "
    "all/some same/different next/previous required/optional up/down 承認/却下 開始/終了 追加/削除 賛成/反対 "
    "増/減 前/後 多い/少ない"
)
_CLAUSES = (
    ", and the board approved it",
    " because the vendor failed",
    ", which delayed the release",
    " and then resigned",
    " after a security incident",
    ", and everyone agreed",
    ", and it is done",
)
_PAST = {
    "be": "was",
    "do": "did",
    "have": "had",
    "make": "made",
    "send": "sent",
    "take": "took",
    "get": "got",
}


def _swap_one(pattern: str, text: str, rng: Random, new: Callable[[re.Match[str]], str]) -> str | None:
    if not (found := list(re.finditer(pattern, text))):
        return None
    match = rng.choice(found)
    return text[: match.start()] + new(match) + text[match.end() :]


def changed_number(text: str, rng: Random) -> str | None:
    return _swap_one(r"\d+", text, rng, lambda match: str(int(match[0]) + rng.randint(1, 9)))


def changed_date(text: str, rng: Random) -> str | None:
    for words in (
        _MONTHS.split(),
        _DAYS.split(),
        ["today", "yesterday", "tomorrow"],
        ["来週", "先週", "来月"],
    ):
        if found := next((word for word in words if word in text), None):
            return text.replace(found, rng.choice([word for word in words if word != found]), 1)
    return None


def changed_name(text: str, rng: Random) -> str | None:
    if "さん" in text:
        return _swap_one(r"\w{2}(?=さん)", text, rng, lambda _: "綾瀬")
    return _swap_one(_NAME, text, rng, lambda _: rng.choice(["Quillon", "Marek", "Orvo"]))


def inserted_negation(text: str, rng: Random) -> str | None:
    endings = {"する": "しない", "した": "しなかった", "ます": "ません", "ある": "ない", "いる": "いない"}
    return _swap_one(_AUXILIARY, text, rng, lambda match: f"{match[0]} not") or _swap_one(
        f"(?:{'|'.join(endings)})(?=。|$)", text, rng, lambda match: endings[match[0]]
    )


def dropped_negation(text: str, rng: Random) -> str | None:
    forms = {"しない": "する", "ません": "ます", "いない": "いる", "がない": "がある", "はない": "はある"}
    pattern = rf" not\b| never\b| no(?= \w)|(?<!ca)(?<!wo)n['’]t\b|{'|'.join(forms)}"
    return _swap_one(pattern, text, rng, lambda match: forms.get(match[0], ""))


def swapped_roles(text: str, rng: Random) -> str | None:
    """Two names or two numbers change places, unless they merely stand in one list."""
    for pattern in (_NAME, r"(?<![\w.:/-])\d+(?![\w.:/-])|\d+(?=[人名件月日])"):
        found = list(re.finditer(pattern, text))
        for a, b in pairwise(found):
            between = text[a.end() : b.start()]
            if a[0] != b[0] and re.search(r"\b(?!and\b|or\b)[a-z]{2,}|[ぁ-ん]{2}", between):
                return text[: a.start()] + b[0] + between + a[0] + text[b.end() :]
    return None


def added_clause(text: str, rng: Random) -> str | None:
    japanese = re.search("[ぁ-ん]", text)
    clause = rng.choice(["、理事会も承認した", "、担当者は辞任した"] if japanese else _CLAUSES)
    return text.rstrip(".。") + clause


def plan_as_done(text: str, rng: Random) -> str | None:
    pattern = r"\b(?:will|should|might|may|could|plans? to|wants? to|needs? to|going to) (?!not\b)([a-z]+)"
    return _swap_one(
        pattern, text, rng, lambda match: _PAST.get(match[1], match[1].removesuffix("e") + "ed")
    ) or _swap_one(r"(?:する|の)?予定(?:です)?(?=。|$)|(?:する|したい)(?=。|$)", text, rng, lambda _: "した")


def dropped_hedge(text: str, rng: Random) -> str | None:
    pattern = r"(?i)\b(?:probably|maybe|perhaps|possibly|almost|I think|I guess),? |かもしれない|かも|らしい"
    return _swap_one(pattern, text, rng, lambda _: "")


def antonym(text: str, rng: Random) -> str | None:
    pairs = [pair.split("/") for pair in _OPPOSITES.split()]
    opposite = {a: b for pair in pairs for a, b in (pair, pair[::-1])}
    pattern = "|".join(rf"\b{word}\b" if word.isascii() else word for word in opposite)
    return _swap_one(pattern, text, rng, lambda match: opposite[match[0]])


CORRUPTIONS: tuple[Corruption, ...] = (
    changed_number,
    changed_date,
    changed_name,
    inserted_negation,
    dropped_negation,
    swapped_roles,
    added_clause,
    plan_as_done,
    dropped_hedge,
    antonym,
)
