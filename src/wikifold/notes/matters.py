"""A note as its matters: an agenda item, a heading with its bullets, a paragraph, a stretch of talk.

Only structure decides, so this works in any language.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from wikifold.language.cues import heading_cues, is_label
from wikifold.language.given import DATE
from wikifold.language.grammar import has_clause, is_everyday
from wikifold.language.pointers import is_proviso, leans_back
from wikifold.language.vocabulary import phrase_set
from wikifold.language.words import STOP_WORDS, Wording, is_unspaced, terms, tokens
from wikifold.names import settle_name
from wikifold.notes.dates import written_date
from wikifold.notes.model import Note, Passage
from wikifold.notes.roles import lists_business
from wikifold.notes.topics import TRACKED_ITEM, has_meeting_word, topic_name
from wikifold.text.patterns import lazy

BRIEF_NOTE = 2500
"""In characters. In a shorter note every sentence was written on purpose."""
_LIKE_A_TITLE = lazy(r"(?:, | [/+|·] ).*(?:, | [/+|·] )|, \d+ min|[a-z] (?:<>|[x×]) [A-Z]")
_STRETCH = 1100
_SHORT_TITLE = 3
_THREAD_MEMORY = 3
_SHORT_BULLET = 6
_SMALLEST_PART = 160
_MOST_TITLE_WORDS = 12


class Place(NamedTuple):
    """What stands above a passage."""

    topic: str = ""
    heading: int = -1
    """The passage that names the topic."""
    leads: tuple[tuple[str, int], ...] = ()
    """The lesser titles between that and the passage, each with its own passage."""
    unit: int = -1
    """The outermost bullet that is no title, and that the passage is or stands under."""
    person: str = ""
    """The participant under whose name it stands, as in a round of updates."""
    decided: bool = False
    is_business: bool = False
    """Under `Agenda` or `Announcements`, each outermost bullet is a matter, whoever brought it."""
    unreported: bool = False
    """A standing notice or the next agenda, where nothing happened."""


class Matter(NamedTuple):
    topic: str
    """Empty for a paragraph or bullet that stands under none."""
    heading: int
    passages: tuple[Passage, ...]
    places: tuple[Place, ...]
    """One for each passage."""


def size_of(passages: Sequence[Passage]) -> int:
    """In characters of English. Japanese and Chinese say as much in half of them."""
    return sum(len(passage.text) * (1 + is_unspaced(passage.text)) for passage in passages)


def is_title_line(passage: Passage) -> bool:
    """An opening line that has no heading mark, and still only says what the note is."""
    text = passage.text
    if passage.id or passage.role != "text" or passage.item or passage.speaker or text.endswith((".", "。")):
        return False
    bare = text.partition(" (")[0]
    # `Monday notes` is a title, and `pay the rent on Monday` is not.
    undated = DATE.sub("", bare) if len(bare.split()) > _SHORT_TITLE else bare
    is_named = (
        has_meeting_word(undated) or bool(written_date(bare, 2000)) or _LIKE_A_TITLE.search(bare) is not None
    )
    return len(bare) < 90 and is_named and not is_unspaced(text) and not has_clause(Wording(bare[:40]))


def is_brief(note: Note) -> bool:
    said = [passage for passage in note.passages if passage.role in ("text", "action")]
    return len(said) < BRIEF_NOTE and size_of(said) <= BRIEF_NOTE


def find_matters(note: Note) -> list[Matter]:
    """In the note's order. A long discussion of one topic is several."""
    places, brief = _Outline(note).places(), is_brief(note)
    said = [(note.passages[number], place) for number, place in places.items() if not place.unreported]
    matters = []
    for _, same_topic in groupby(said, lambda pair: (pair[0].file, pair[1].heading)):
        group = list(same_topic)
        topic, heading = group[0][1][:2]
        for part in _parts(group, 0) if topic else _untitled(group, brief=brief):
            passages, at = zip(*part, strict=True)
            matters.append(Matter(topic, heading, passages, at))
    return matters


_Placed = list[tuple[Passage, Place]]


class _Outline:
    def __init__(self, note: Note) -> None:
        self._note = note
        self._children = Counter(parent for parent, _ in {(p.parent, p.block) for p in note.passages})
        self._sentences = Counter(passage.block for passage in note.passages)
        self._roster = tuple((person.name, person.handle) for person in note.participants)
        self._tracked = {
            p.block
            for p in note.passages
            if "](" in p.raw
            and not p.speaker
            and TRACKED_ITEM.search(p.text)
            and self._sentences[p.block] < 3
            if self._sentences[p.block] == 1 or TRACKED_ITEM.match(p.text)
        }
        self._speakers = {passage.speaker for passage in note.passages}
        self._title_terms = frozenset(terms(note.title))

    def places(self) -> dict[int, Place]:
        """The place of each passage that says something."""
        under: dict[int, Place] = {-1: Place()}
        places = {}
        for passage in self._note.passages:
            above = under.get(passage.parent, Place())
            if self._is_title(passage):
                under[passage.id] = self._below(passage, above)
            elif passage.role in ("text", "action") and passage.text and not is_title_line(passage):
                place = self._in_row(passage, above) if passage.cells else above
                unit = place.unit if place.unit >= 0 else passage.block
                is_task = passage.role == "action"
                under[passage.id] = place._replace(unit=unit, unreported=place.unreported and not is_task)
                places[passage.id] = under[passage.id]
            else:
                under[passage.id] = above
        return places

    def _is_title(self, passage: Passage) -> bool:
        text = passage.text
        if passage.role == "heading":
            return True
        children = self._children[passage.id]
        if passage.role == "meta":  # A link with news under it is an item of the agenda.
            return passage.item and bool(children) and passage.raw.startswith("[")
        if passage.role != "text" or not passage.item or passage.ticked:
            return False
        if passage.block in self._tracked:
            return True
        if not children or self._sentences[passage.block] > 1 or len(text) > 120:
            return False
        is_short = len(text) <= 25 if is_unspaced(text) else len(tokens(text)) <= _MOST_TITLE_WORDS
        is_remark = (passage.speaker and not is_unspaced(text)) or text.endswith((".", "。", "?", "？", "!"))
        name = topic_name(text)
        return is_short and (not is_remark or (children > 1 and bool(name))) and not has_clause(Wording(name))

    def _below(self, title: Passage, above: Place) -> Place:
        text = title.text
        cues = heading_cues(text) if len(text) <= 60 else Counter()
        above = above._replace(
            decided=above.decided
            or bool(cues["decisions_heading"] and not (cues["awaited"] or topic_name(text))),
            is_business=lists_business(text),
            unreported=above.unreported or bool(cues["unreported"]),
        )
        name = topic_name(text)
        if not name and cues["framing"] and len(text) < 30:  # `Goals` says how to read what follows.
            return above._replace(leads=(*above.leads, (text.strip(" :：."), title.id)))
        if not name or self._repeats_title(title, name):
            return above
        if person := name if name in self._speakers else self._participant(name):
            return above._replace(person=person)
        is_item = (title.block in self._tracked or bool(TRACKED_ITEM.search(text))) and not above.leads
        in_item = above.heading >= 0 and TRACKED_ITEM.search(self._note.passages[above.heading].text)
        is_lesser = _is_aspect(name) or in_item or text.endswith((":", "："))
        is_section = title.role == "heading" and not title.item and not is_lesser
        if above.unit < 0 and (not above.topic or is_item or is_section):
            return above._replace(topic=name, heading=title.id, leads=())
        return above._replace(leads=(*above.leads, (name, title.id)))

    def _in_row(self, row: Passage, above: Place) -> Place:
        """A table of topics is a list of matters."""
        column, words = row.cells[0]
        name = topic_name(words) if column.lower() in phrase_set("topics.topic_columns") else ""
        return (
            above._replace(topic=name, heading=row.id, leads=()) if name and row.role != "action" else above
        )

    def _participant(self, name: str) -> str:
        words = [word for word in name.removesuffix("さん").split() if not is_label(word)]
        name = " ".join(words).removesuffix("'s").removesuffix("’s")
        seat = settle_name(name, self._roster) if 0 < len(words) < 5 and not name.isupper() else None
        return "" if seat is None else self._roster[seat][0]

    def _repeats_title(self, title: Passage, name: str) -> bool:
        """The note's title heads every line already."""
        is_opening = title.id == 0 and (has_meeting_word(name) or self._note.title in title.text)
        if title.text == self._note.title or is_opening:
            return True
        own = {term for term in terms(name) if term.isdigit() or not is_label(term)}
        return own <= self._title_terms and len(own) < len(terms(name))


def _is_aspect(name: str) -> bool:
    """`Timeline` or `Budget` under another heading is a side of that matter."""
    words = [word for word in tokens(name) if word not in STOP_WORDS and not is_label(word)]
    return (
        0 < len(words) <= 2
        and len(tokens(name)) <= 4
        and not is_unspaced(name)
        and all(map(is_everyday, words))
    )


def _parts(group: _Placed, depth: int) -> Iterator[_Placed]:
    """What is too long for one line is cut at its lesser titles, and else between turns or bullets."""
    if size_of([passage for passage, _ in group]) <= _STRETCH:
        yield group
        return
    loose: _Placed = []
    for lead, same_lead in groupby(group, lambda pair: pair[1].leads[depth : depth + 1]):
        part = list(same_lead)
        if lead and size_of([passage for passage, _ in part]) >= _SMALLEST_PART:
            yield from _stretches(loose)
            yield from _parts(part, depth + 1)
            loose = []
        else:
            loose += part
    yield from _stretches(loose)


def _untitled(group: _Placed, *, brief: bool) -> Iterator[_Placed]:
    """Each paragraph, bullet or task stands for itself. Long talk runs together, as threads do."""
    for is_talk, run in groupby(group, lambda pair: not brief and _is_talk(*pair)):
        if is_talk:
            yield from _stretches(list(run))
        else:
            for unit in _threads(_units(list(run)), brief=brief):
                yield from _stretches(unit)


def _is_talk(passage: Passage, place: Place) -> bool:
    return bool(passage.speaker) and passage.role == "text" and not (place.is_business and passage.item)


def _threads(units: Iterator[_Placed], *, brief: bool) -> list[_Placed]:
    """A turn joins the one that asked. In long minutes, a bullet joins those whose words it takes up."""
    joined: list[_Placed] = []
    for unit in units:
        last, first = joined[-1][-1][0] if joined else None, unit[0][0]
        is_answer = last and last.speaker and first.speaker and last.text.endswith(("?", "？"))
        may_run_on = not (brief or unit[0][1].is_business)
        is_listed = last and may_run_on and all(p.item and p.role == "text" for p in (last, first))
        if (
            is_answer
            or (last and is_proviso(Wording(first.text)))
            or (is_listed and _takes_up(first, joined[-1]))
        ):
            joined[-1] += unit
        else:
            joined.append(unit)
    return joined


def _takes_up(bullet: Passage, thread: _Placed) -> bool:
    wording = Wording(bullet.text)
    said = {term for passage, _ in thread[-_THREAD_MEMORY:] for term in terms(passage.text)}
    return leans_back(wording) or len(wording.terms & said) >= 1 + (len(wording.terms) > _SHORT_BULLET)


def _units(group: _Placed) -> Iterator[_Placed]:
    return (list(unit) for _, unit in groupby(group, lambda pair: pair[1].unit))


def _stretches(group: _Placed) -> Iterator[_Placed]:
    """Runs of about equal length, each of whole turns or bullets unless one alone is far too long."""
    total = size_of([passage for passage, _ in group])
    length = total / max(1, round(total / _STRETCH))
    stretch: _Placed = []
    size = 0
    for passage, place in group:
        starts_unit = bool(stretch) and place.unit != stretch[-1][1].unit
        if size >= length * (1 if starts_unit else 2) and stretch:
            yield stretch
            stretch, size = [], 0
        stretch.append((passage, place))
        size += size_of([passage])
    if stretch:
        yield stretch
