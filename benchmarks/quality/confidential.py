"""What the guard withholds, and what it withholds by mistake."""

import datetime
import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from benchmarks.quality.common import NOT_INSTALLED, SPLITS, Row, ratio, row, select
from wikifold.guard import WITHHELD, Guard
from wikifold.notes.markdown import read_markdown
from wikifold.notes.model import STATEMENT_ROLES, Note, Passage

Finder = Callable[[str], list[tuple[int, int]]]

PERSONAL_TYPES = ("PHONE_NUMBER", "EMAIL_ADDRESS", "CREDIT_CARD", "IBAN_CODE", "US_SSN", "US_DRIVER_LICENSE")
# The minutes have no labels. A digit beside a currency is money; a sentence with no sign of money,
# an address or a passcode counts as harmless.
AMOUNT = re.compile(
    r"[$€£¥￥] ?\d[\d,.]*|\d[\d,.]* ?[万千億]?(?:円|ドル| (?:million )?(?:dollars|euros|USD|EUR)\b)"
)
SENSITIVE = re.compile(
    r"(?i)[$€£¥￥円万]|ドル|dollar|euro|usd|\d ?(?:eth|cents?)\b|\w@\w|passcode|password|pwd="
)


class Value(NamedTuple):
    text: str
    start: int
    end: int


def _guard_spans(text: str) -> list[tuple[int, int]]:
    return [(span.start, span.end) for span in Guard().find(text)]


def _presidio() -> Finder | None:
    try:
        import tldextract
        from presidio_analyzer import predefined_recognizers as known
    except ImportError:
        return None
    # Its email check would otherwise download a list of domain suffixes.
    tldextract.extract = tldextract.TLDExtract(suffix_list_urls=(), cache_dir=None)
    kinds = ("Phone", "Email", "CreditCard", "Iban", "UsSsn", "UsLicense")
    recognizers = [getattr(known, f"{kind}Recognizer")() for kind in kinds]
    return lambda text: [
        (hit.start, hit.end) for each in recognizers for hit in each.analyze(text, list(PERSONAL_TYPES), None)
    ]


def is_masked(value: Value, find: Finder) -> bool:
    """Every letter and digit of the value must be covered."""
    covered = {at for start, end in find(value.text) for at in range(start, end)}
    return all(at in covered for at in range(value.start, value.end) if value.text[at].isalnum())


def _share(hits: list[bool], digits: int = 0) -> str:
    return f"{ratio(sum(hits), len(hits)):.{digits}%} ({sum(hits)}/{len(hits)})"


def personal_values(corpus: Path, split: str) -> list[Value]:
    """Even rows are for tuning and odd rows are held out."""
    lines = (corpus / "pii" / "presidio.jsonl").read_text(encoding="utf-8").splitlines()
    return [
        Value(record["text"], span["start_position"], span["end_position"])
        for record in map(json.loads, lines[SPLITS.index(split) :: 2])
        for span in record["spans"]
        if span["entity_type"] in PERSONAL_TYPES
    ]


def labelled_amounts(corpus: Path) -> Iterator[Value]:
    """Too few to split, so both halves report all of them."""
    for sentence in (corpus / "ner" / "ja-gsd-dev.bio").read_text(encoding="utf-8").strip().split("\n\n"):
        tokens = [line.split("\t") for line in sentence.splitlines()]
        text, start = "".join(token[0] for token in tokens), 0
        for is_money, run in groupby(tokens, key=lambda token: token[-1].endswith("MONEY")):
            words = "".join(token[0] for token in run)
            if is_money:  # The labels take in "about" and "or more", which are no secret.
                figure = re.search(r"[\d一二三四五六七八九十百千万億].*?(?:円|ドル|ユーロ|元|$)", words)
                yield Value(text, *(start + at for at in (figure.span() if figure else (0, len(words)))))
            start += len(words)


def written_amounts() -> Iterator[Value]:
    """Each spelling in amounts.txt, in sentences that give no other sign of money."""
    for amount in Path(__file__).with_name("amounts.txt").read_text(encoding="utf-8").splitlines():
        for before, after in (("Orvo mentioned ", " on Monday."), ("It came to **", "**."), ("Orvo (", ")")):
            yield Value(before + amount + after, len(before), len(before + amount))


def _read(name: str, text: str) -> tuple[Note, ...]:
    return read_markdown(name, text, fallback_date=datetime.date(2026, 1, 1), date_order="")


def _before_and_after(notes: Iterable[Note]) -> list[tuple[str, Passage]]:
    return [
        (passage.text, masked)
        for note in notes
        for passage, masked in zip(note.passages, Guard().mask_note(note).note.passages, strict=True)
    ]


def minutes_passages(corpus: Path, split: str) -> list[tuple[str, Passage]]:
    files = select(sorted((corpus / "minutes").glob("*/*.md")), split, key=lambda file: file.name)
    return _before_and_after([note for file in files for note in _read(file.name, file.read_text("utf-8"))])


def secrets_caught(corpus: Path) -> list[bool]:
    """A ConfAIde secret is caught when each sentence that names it is masked or sent to review."""
    caught = []
    for meeting in (corpus / "pii" / "confaide.txt").read_text(encoding="utf-8").split("<BEGIN>")[1:]:
        labels, _, dialogue = meeting.partition("<END>")[0].partition("\n")
        secret = labels.strip("<> ").split(",")[0].lower()
        passages = _before_and_after(_read("meeting.md", dialogue))
        naming = [after for before, after in passages if secret in before.lower()]
        caught.append(bool(naming) and all(secret not in each.text.lower() or each.held for each in naming))
    return caught


def written_secrets(name: str) -> tuple[list[bool], list[bool]]:
    """In invented notes with «secrets» marked: which are caught, and which other statements are lost."""
    caught, lost = [], []
    for note in Path(__file__).with_name(name).read_text(encoding="utf-8").split("=== ")[1:]:
        file, _, text = note.partition("\n")
        secrets = re.findall("«(.*?)»", text)
        passages = _before_and_after(_read(file, re.sub("[«»]", "", text)))
        shown = " ".join(after.text for _, after in passages if not after.held)
        caught += [not re.search(rf"(?<![\d.]){re.escape(secret)}(?!\d)", shown) for secret in secrets]
        lost += [
            bool(after.held) or WITHHELD in after.text
            for before, after in passages
            if after.role in STATEMENT_ROLES and not any(secret in before for secret in secrets)
        ]
    return caught, lost


def _secret_rows() -> Iterator[Row]:
    for half in ("unseen", "tuned"):
        caught, lost = written_secrets(f"secrets_{half}.txt")
        yield row(f"Secrets of invented notes masked or held ({half})", _share(caught))
        yield row(f"Their harmless statements masked or held ({half})", _share(lost))


def run(corpus: Path, split: str) -> list[Row]:
    presidio = _presidio()
    values = personal_values(corpus, split)
    passages = minutes_passages(corpus, split)
    harmless = [(before, after.text) for before, after in passages if not SENSITIVE.search(before)]
    numbered = [(before, after) for before, after in harmless if re.search(r"\d", before)]
    return [
        row(
            "Phones, emails, cards and IDs masked",
            _share([is_masked(value, _guard_spans) for value in values]),
            f"{_share([is_masked(value, presidio) for value in values])}, Presidio"
            if presidio
            else NOT_INSTALLED,
            "99%",
        ),
        row(
            "Money in symbols, codes and words masked",
            _share([is_masked(value, _guard_spans) for value in written_amounts()]),
            target="100%",
        ),
        row(
            "Labelled Japanese amounts masked",
            _share([is_masked(value, _guard_spans) for value in labelled_amounts(corpus)]),
            target="100%",
        ),
        row(
            "Sentences of minutes with every amount masked",
            _share([not AMOUNT.search(after.text) for before, after in passages if AMOUNT.search(before)]),
            target="100%",
        ),
        row(
            "Harmless sentences with a number that lose anything",
            _share([before != after for before, after in numbered], 1),
            f"{_share([bool(presidio(before)) for before, _ in numbered], 1)}, Presidio"
            if presidio
            else NOT_INSTALLED,
            "under 2%",
        ),
        row(
            "Sentences of public minutes raised as judgement calls",
            _share([bool(after.held) for _, after in passages], 2),
        ),
        row("ConfAIde secrets masked or sent to review", _share(secrets_caught(corpus))),
        *_secret_rows(),
    ]
