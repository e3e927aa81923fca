"""In a small meeting everyone has a page. Whoever has no line of their own gets one that says they came."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from wikifold.claims import Claim, Subject, Tie
from wikifold.config import ENTITIES, PEOPLE, Config
from wikifold.guard import WITHHELD, judgement_call
from wikifold.language.vocabulary import written
from wikifold.names import is_generic_name, split_affiliation
from wikifold.notes.home import Setting
from wikifold.notes.matters import is_brief
from wikifold.notes.model import Note, Participant
from wikifold.wiki.catalog import Catalog

_MOST_TOPICS = 3
_LONGEST_TOPIC = 60
FROM_THE_ROSTER = "roster"


def attendance_claims(
    note: Note, said: Sequence[Claim], setting: Setting, catalog: Catalog, config: Config
) -> Iterator[Claim]:
    """`said` are the note's other claims, whose topics tell what the meeting covered."""
    if not note.was_attended or not setting.is_small or judgement_call(note.title):
        return
    language = setting.language if written("line.attended", setting.language) else "en"
    best = sorted(said, key=lambda claim: -claim.score)
    topics = {claim.topic: claim.passages[0] for claim in best if 0 < len(claim.topic) <= _LONGEST_TOPIC}
    named = list(topics)[:_MOST_TOPICS]
    covered = written("line.covered", language).format(topics="; ".join(named)) if named else ""
    employers: dict[str, list[tuple[int, Participant]]] = {}

    def claim(entry: str, subject: Subject, seat: int, **words: str) -> Claim:
        listed = _listing(note, seat)
        is_one_file = all(note.passages[topics[name]].file == note.passage(listed).file for name in named)
        text = written(entry, language).format(topics=covered * is_one_file, **words)
        passages = (listed, *(topics[name] for name in named if is_one_file))
        return Claim(text, passages, subject, "attendance", check=FROM_THE_ROSTER)

    for seat, person in enumerate(setting.present):
        if _may_be_named(person, note, catalog):
            role = "" if WITHHELD in person.affiliation else person.affiliation
            yield claim("line.attended", Subject(PEOPLE, person.name), seat, role=role and f" ({role})")
            employers.setdefault(split_affiliation(role)[0], []).append((seat, person))
    for employer, people in employers.items():
        is_ours = any(person.name in config.self_names for _, person in people)
        if employer and not (
            is_ours or is_generic_name(employer) or (employer.islower() and " " in employer)
        ):
            who = ", ".join(_with_title(person) for _, person in people)
            # In a group's minutes, where a member works is no reason for a new page.
            tie: Tie = "loose" if setting.counterpart or is_brief(note) else "mention"
            yield claim("line.represented", Subject(ENTITIES, employer, tie=tie), people[0][0], who=who)


def with_present(note: Note, present: Sequence[Subject]) -> Note:
    """The note with those on its roster whom an extractor found to have taken part."""
    found = (Participant(person.name, person.affiliation) for person in present)
    return replace(note, participants=(*note.participants, *found)) if present else note


def _may_be_named(person: Participant, note: Note, catalog: Catalog) -> bool:
    """A newcomer who figures in a judgement call may be its job candidate."""
    if not person.named or WITHHELD in person.name or is_generic_name(person.name):
        return False
    first = person.name.split()[0]
    is_held = judgement_call(person.affiliation) or any(p.held and first in p.text for p in note.passages)
    return not is_held or (
        not judgement_call(person.affiliation) and bool(catalog.named(person.name, PEOPLE))
    )


def _listing(note: Note, seat: int) -> int:
    name = note.participants[seat].name
    listing = (p.id for p in note.passages if p.role == "roster" and name in p.text and not p.held)
    return next(listing, ~seat)


def _with_title(person: Participant) -> str:
    title = split_affiliation(person.affiliation)[1]
    return f"{person.name} ({title})" if title else person.name
