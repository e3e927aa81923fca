"""Invented people, organisations, themes and minutes. The same on every run."""

import datetime
import random
from dataclasses import dataclass
from itertools import count, islice, product

_words = str.split
_GIVEN = _words("""
    Amara Bruno Carmen Dmitri Elif Farid Greta Hugo Ines Jonas Keiko Lars Mira Nadia Omar Priya Quentin
    Rosa Sven Tomas Uma Viktor Wanda Ximena Yusuf Zofia Anton Beatriz Chidi Dagny Emeka Freya Gustav Hana
""")
_SYLLABLES = _words("bar cor dal fen gar hol kes lin mor nav or pel quin ros sal tor ul ven wick zan")
_TRADES = _words("Robotics Foods Logistics Optics Textiles Analytics Marine Energy Ceramics Instruments")
_FIELDS = _words("""
    billing warehouse payroll sensor catalogue shipping onboarding laboratory vineyard firmware orchard
    museum harbour bakery clinic turbine library greenhouse railway workshop
""")
_WORKS = _words("""
    importer audit redesign rollout migration dashboard survey handbook scheduler inspection forecast
    training archive pilot directory tracker gateway calendar inventory newsletter
""")
_TOWNS = _words("Leeds Porto Tartu Graz Lyon Turku Ghent Malmo Bilbao Cork")
_DEEDS = (
    "Shipped the {topic} to {n} pilot sites in {town}.",
    "Finished the {topic} and closed {n} open tickets.",
    "I will present the {topic} to the team in {town} next week.",
    "Found {n} faults in the {topic} and fixed most of them.",
    "Proposed moving the {topic} to {town}, because {n} customers asked for it.",
    "The {topic} is delayed by {n} days while we wait for parts.",
)
FIRST_DAY = datetime.date(2016, 1, 4)


@dataclass(frozen=True)
class Cast:
    """Whom a wiki has pages for: 70% people, 28% organisations and 2% themes."""

    people: dict[str, str]
    """Each person's organisation."""
    organisations: list[str]
    themes: list[str]

    @classmethod
    def of(cls, pages: int) -> "Cast":
        chance = random.Random(pages)
        words = ["".join(parts).title() for parts in product(_SYLLABLES, repeat=3)]
        chance.shuffle(words)
        organisations = [f"{word} {chance.choice(_TRADES)}" for word in words[: pages * 28 // 100]]
        names = (f"{chance.choice(_GIVEN)} {word}" for word in words[-(pages * 70 // 100) :])
        themes = chance.sample([" ".join(pair) for pair in product(_FIELDS, _WORKS)], pages * 2 // 100)
        return cls({name: chance.choice(organisations) for name in names}, organisations, themes)


@dataclass(frozen=True)
class Meeting:
    date: datetime.date
    number: int
    theme: str
    roster: dict[str, str]
    said: list[tuple[str, str]]
    news: tuple[str, str]
    """An organisation, and a sentence about it."""

    @property
    def path(self) -> str:
        return f"inbox/{self.date}-sync-{self.number}.md"

    @property
    def title(self) -> str:
        return f"{self.theme.capitalize()} sync"

    @property
    def turns(self) -> str:
        turns = "".join(f"- {name.split()[0]}: {words}\n" for name, words in self.said)
        return f"{turns}- {self.news[1]}\n"

    @property
    def text(self) -> str:
        roster = "".join(f"- {name} ({organisation})\n" for name, organisation in self.roster.items())
        return f"# {self.title}\n\n## Attendees\n\n{roster}\n## Notes\n\n{self.turns}"


def meeting(cast: Cast, number: int, *, newcomer: bool = False) -> Meeting:
    """Short minutes: four people who each report something, and news of one organisation."""
    chance = random.Random(number)
    theme, names = chance.choice(cast.themes), list(cast.people)
    drawn = {name.split()[0]: name for name in chance.sample(names, 12)}
    roster = {name: cast.people[name] for name in islice(drawn.values(), 4)}
    if newcomer:
        name, organisation = roster.popitem()
        surname = "".join(
            chance.choices(("ash", "by", "cott", "dun", "ey", "ith", "mack", "shaw", "thorp"), k=4)
        )
        roster[f"{name.split()[0]} {surname.title()}"] = organisation
    topics = [theme, *(f"{chance.choice(_FIELDS)} {chance.choice(_WORKS)}" for _ in range(3))]
    said = [
        (name, deed.format(topic=topic, n=chance.randint(2, 90), town=chance.choice(_TOWNS)))
        for name, deed, topic in zip(roster, chance.sample(_DEEDS, 4), topics, strict=True)
    ]
    host = next(iter(roster.values()))
    news = f"{host} opened a depot in {chance.choice(_TOWNS)} with {chance.randint(3, 400)} staff."
    return Meeting(FIRST_DAY + datetime.timedelta(number // 3), number, theme, roster, said, (host, news))


def long_note(cast: Cast, size: int) -> str:
    """Minutes of one meeting whose agenda goes on for `size` bytes."""
    opening = meeting(cast, 0)
    parts, length = [opening.text], 0
    for number in count(1):
        item = meeting(cast, number)
        said = list(zip(opening.roster, (words for _, words in item.said), strict=False))
        turns = Meeting(item.date, number, item.theme, opening.roster, said, item.news).turns
        parts.append(f"\n### Item {number}: {item.theme}\n\n{turns}")
        length += len(parts[-1])
        if length >= size:
            break
    return "".join(parts)
