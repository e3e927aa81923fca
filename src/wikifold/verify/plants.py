"""False lines to hide among the real ones. A checker that passes one is not trusted."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

from wikifold.claims import Claim
from wikifold.language.detect import language_of
from wikifold.language.grammar import VERBS
from wikifold.language.vocabulary import pairs, phrases
from wikifold.language.words import is_unspaced
from wikifold.notes.model import Note
from wikifold.verify.lexicon import lexicon

FEWEST_PLANTS = 3
_NEARBY = 8


class Plant(NamedTuple):
    text: str
    twin: Claim | None = None
    """The line that it contradicts. If that one is false, this one may be true."""


def plants_for(lines: Sequence[Claim], note: Note, random: Random) -> list[Plant]:
    """One for each way of falsifying that fits a line, and then invented additions."""
    said = " ".join((note.title, *(f"{p.speaker} {p.text}" for p in note.passages))).casefold()
    plants: list[Plant] = []
    for falsify in (_as_done, _opposite, _other_person, _other_number):
        used = [plant.twin for plant in plants]
        order = sorted(random.sample(lines, len(lines)), key=used.__contains__)
        made = (Plant(text, line) for line in order for text in falsify(line, note, said))
        plants += islice(made, 1)
    language = language_of(lines[0].text)
    additions = phrases("plants.additions", language or "en") or phrases("plants.additions", "en")
    names = phrases("plants.strangers", language or "en") or phrases("plants.strangers", "en")
    strangers = [name for name in names if name.casefold() not in said] or [f"{names[0]} {len(said)}"]
    for addition in random.sample(additions, max(1, FEWEST_PLANTS - len(plants))):
        plants.append(Plant(f"{random.choice(lines).text} {addition.format(name=random.choice(strangers))}"))
    return [plant for plant in plants if all(plant.text != line.text for line in lines)]


def _asserted(line: Claim, words: str) -> re.Match[str] | None:
    """Where the line has these words, unless a condition or a question leaves them open."""
    edge = "" if is_unspaced(words) else r"\b"
    found = re.compile(rf"{edge}{words}{edge}").search(line.text, len(line.topic))
    before = re.findall(r"\w+", line.text[: found.start()].lower()) if found else []
    return None if line.speculation or set(before) & set(phrases("plants.open_ended")) else found


def _put(found: re.Match[str], words: str) -> str:
    return f"{found.string[: found.start()]}{words}{found.string[found.end() :]}"


def _as_done(line: Claim, note: Note, said: str) -> Iterator[str]:
    found = _asserted(line, rf"(?:{'|'.join(phrases('plants.plan'))}) (\w+)")
    if found and found[1] in VERBS and found[1] not in ("be", "have", "continue", "remain", "stay", "keep"):
        irregular = (form for form, base in lexicon().past.items() if base == found[1])
        regular = re.sub(r"(?<=[^aeiou])y$", "i", found[1].removesuffix("e")) + "ed"
        yield _put(found, f"already {next(irregular, regular)}")


def _opposite(line: Claim, note: Note, said: str) -> Iterator[str]:
    for words, opposite in pairs("plants.opposites", language_of(line.text) or "en").items():
        if found := _asserted(line, re.escape(words)):
            yield _put(found, opposite)


def _other_person(line: Claim, note: Note, said: str) -> Iterator[str]:
    """A task goes to someone who has no part in its stretch of the note, and is nowhere linked with it."""
    cited = [note.passage(number) for number in line.passages]
    near = [
        p for p in note.passages if any(abs(p.id - c.id) <= _NEARBY for c in cited) and p.role != "roster"
    ]
    involved = " ".join(
        (line.text, *note.authors, *(f"{p.speaker} {p.text} {p.topics}" for p in near))
    ).lower()
    for owner in line.owners if len(line.owners) == 1 else ():
        for person in note.participants if line.text.count(owner) == 1 else ():
            if not any(part.lower() in involved for part in (*person.name.split(), *person.handle.split())):
                yield line.text.replace(owner, person.name)


def _other_number(line: Claim, note: Note, said: str) -> Iterator[str]:
    """Far enough off to be no rounding, and nowhere in the note."""
    if found := _asserted(line, r"(?<![.,:/#-])[1-9]\d{0,2}(?![.,:/-]\d)"):
        number = int(found[0])
        others = (str(number + number // 2 + step) for step in range(2, 30))
        yield from (_put(found, other) for other in others if not re.search(rf"(?<!\d){other}(?!\d)", said))
