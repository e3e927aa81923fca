"""Which later line supersedes a line. A wrong mark misleads more than a missing one, so doubt gives none."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from wikifold.config import ENTITIES, PEOPLE
from wikifold.language.sentences import sentences
from wikifold.language.words import terms
from wikifold.search.reported import captured_corrections, reported_changes
from wikifold.search.rows import SearchEntry, Statement
from wikifold.search.statements import subject_terms
from wikifold.search.store import Index
from wikifold.search.things import heads

Reason = Literal["date", "amount", "decision", "job", "model", "correction"]

_RARE = 8
"""A word in no more sentences than this can tie two lines that share no page."""
_OWN_SHARE = 0.3
"""An organisation that gets lines from this share of all notes is the one that keeps the wiki."""
_LONGEST_NAME = 60
_PAST = datetime.timedelta(90)
"""A date without a year lies at most this long before its line."""
_GRACE = datetime.timedelta(21)
"""A date that is moved later than this after it passed belongs to another occasion."""
_NAMED = 10
"""What it adds to a fit that a sentence has the very thing that moves."""
_LIVE = "source NOT IN (SELECT path FROM members WHERE archived)"


class Change(NamedTuple):
    old: str
    """The sentence that no longer holds, as its line has it."""
    new: str
    by: SearchEntry
    """The line that has the new sentence: on the same page if it stands there, else on another."""
    reason: Reason


class Superseded(NamedTuple):
    changes: tuple[Change, ...]
    """One for each outdated sentence of the line, the latest change first."""
    whole: bool
    """False when the line also says something that still stands."""

    @property
    def by(self) -> SearchEntry:
        return self.changes[0].by


class News(NamedTuple):
    kind: Literal["decision", "change"]
    entry: SearchEntry


class Citation(NamedTuple):
    entry: SearchEntry
    superseded: Superseded | None = None

    @property
    def is_old(self) -> bool:
        return bool(self.superseded and self.superseded.whole)

    def shown(self) -> dict[str, object]:
        return self.entry.shown() | marks(self.superseded)


def marks(old: Superseded | None) -> dict[str, object]:
    """What JSON says of a line beside its own fields."""
    changes = [
        {
            "text": change.old,
            "now": change.new,
            "by": change.by.address,
            "date": change.by.date,
            "reason": change.reason,
        }
        for change in (old.changes if old else ())
    ]
    return {
        "superseded_by": old and old.by.address,
        "outdated": changes,
        "partly": bool(old and not old.whole),
    }


@dataclass(eq=False)
class _Said:
    """One sentence of one note, with every place where it stands."""

    first: Statement
    places: dict[str, int] = field(default_factory=dict)
    organisations: set[str] = field(default_factory=set)

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(self.first.terms.split())

    @cached_property
    def context(self) -> frozenset[str]:
        return self.terms.union(self.first.around.split())

    @cached_property
    def keys(self) -> frozenset[str]:
        """With its label, which may be all that names the thing: `Spring fair: booked for 4 May`."""
        return self.terms.union(self.first.names.split())

    @cached_property
    def acts(self) -> frozenset[str]:
        return frozenset(self.first.acts.split())

    def lacks_a_name_of(self, other: "_Said") -> bool:
        return not self.context.union(self.first.names.split()).issuperset(other.first.names.split())

    def named(self, act: str) -> set[str]:
        return {each.partition(":")[2] for each in self.acts if each.startswith(f"{act}:")}

    def things(self, act: str) -> list[set[str]]:
        return [set(each.split("_")) for each in self.named(act)]

    def speaks_of(self, thing: set[str]) -> bool:
        """One word must be a thing of its own there, and not only tell another's sort."""
        return thing <= self.terms and (
            len(thing) > 1 or thing <= subject_terms(" ".join(heads(self.first.text)))
        )

    def values(self, kinds: str, *, old: bool = False) -> set[str]:
        return {v for v in (self.first.old_values if old else self.first.new_values).split() if v[0] in kinds}


class Current:
    """Make one for each question, and ask it about as many lines as you like."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._at: dict[tuple[str, int], list[_Said]] = defaultdict(list)
        self._from: dict[tuple[str, str], list[_Said]] = defaultdict(list)
        self._movers: list[tuple[_Said, set[str]]] = []
        self._on: dict[str, list[_Said]] = defaultdict(list)
        self._by_term: dict[str, dict[str, list[_Said]]] = {}
        self._with: dict[str, list[_Said]] = defaultdict(list)
        self._outdates: dict[_Said, dict[_Said, Reason]] = {}
        said: dict[tuple[str, ...], _Said] = {}
        query = (
            f"SELECT {', '.join(Statement._fields)} FROM statements WHERE {_LIVE} ORDER BY date, page, row"
        )
        for row in map(Statement._make, index.db.execute(query)):
            key = (row.source, row.date, _unprefixed(row.text))
            if (each := said.get(key)) is None:
                each = said[key] = _Said(row)
                self._from[row.source, row.date].append(each)
                self._movers += [(each, each.named("new_job"))] if "new_job" in row.acts else []
                for term in row.terms.split():
                    self._with[term].append(each)
            each.places[row.page] = row.row
            each.organisations.update([row.page] * (row.kind == ENTITIES))
            self._at[row.page, row.row].append(each)
            self._on[row.page].append(each)
        self._reported: dict[_Said, list[SearchEntry]] = defaultdict(list)
        self._corrected = [*captured_corrections(index)]
        for old, clause, new in (*reported_changes(index), *self._corrected):
            if (each := said.get(key := (old.source, old.date, _unprefixed(clause)))) is None:
                place, words = (old.page, old.row, old.kind, old.date, old.source), subject_terms(clause)
                each = said[key] = _Said(Statement(*place, clause, " ".join(words), "", "", "", "", ""))
                self._from[old.source, old.date].append(each)
            if each not in self._at[old.page, old.row]:
                self._at[old.page, old.row].append(each)
            self._reported[each] += new
        self._reporting = {new.address for lines in self._reported.values() for new in lines}

    def superseded(self, entries: Iterable[SearchEntry]) -> dict[str, Superseded]:
        """By `SearchEntry.address`, for those of the entries that a later line outdates."""
        return {entry.address: found for entry in entries if (found := self.of(entry))}

    def of(self, entry: SearchEntry) -> Superseded | None:
        """An excerpt of a note, or a summary, is outdated where it says what an outdated line says."""
        is_line = entry.type in ("line", "text")
        found = (self._change(old, entry.page) for old in self._said_by(entry))
        changes = sorted(filter(None, found), key=lambda change: change.by.date, reverse=True)
        if not changes:
            return None
        rest = _unprefixed(entry.text)
        for change in changes:
            rest = rest.replace(change.old, "")
        stands = any(map(str.isalpha, rest)) if is_line else len(sentences(rest.replace(" / ", ". A "))) > 1
        return Superseded(tuple(changes), not stands)

    def with_successors(self, entry: SearchEntry, asked: Set[str] = frozenset()) -> Iterator[Citation]:
        """The lines that took its place, the latest first, and then the entry itself.

        Where only some of its sentences have a term that was `asked`, the others' successors stay out.
        """
        old = self.of(entry)
        is_asked = not asked.isdisjoint(terms(entry.text)) if asked else False
        for change in old.changes if old else ():
            if not is_asked or not asked.isdisjoint(terms(change.old)):
                yield from self.with_successors(change.by)
        yield Citation(entry, old)

    def latest_news(self, entries: Iterable[SearchEntry]) -> Iterator[News]:
        """Newest first, and once for a sentence that stands on several pages."""
        told: dict[tuple[str, str], list[str]] = defaultdict(list)
        ordered = sorted(entries, key=lambda entry: (entry.date, entry.kind != PEOPLE), reverse=True)
        for news in filter(None, map(self.news, ordered)):
            text, others = _unprefixed(news.entry.text), told[news.entry.source, news.entry.date]
            if not any(text in other or other in text for other in others):
                others.append(text)
                yield news

    def news(self, entry: SearchEntry) -> News | None:
        """The sentence in which a line changes something, or else decides something, if that still holds."""
        standing = [each for each in self._said_by(entry) if not self._change(each, entry.page)]
        if entry.address in self._reporting and not self.of(entry):
            return News("change", entry)
        if changing := [each for each in standing if self._is_change(each)]:
            # `New date is 4 May` needs the sentence before it.
            is_plain = all(len(subject_terms(each.first.text)) >= 2 for each in changing)
            text = " ".join(_unprefixed(each.first.text) for each in changing)
            is_job = any(each.named("new_job") for each in changing)
            return News("change", entry._replace(text=text) if is_plain and not is_job else entry)
        decided = " ".join(_unprefixed(each.first.text) for each in standing if "decides" in each.acts)
        return News("decision", entry._replace(text=decided)) if decided else None

    def job_changes(self, page: str, name: str) -> list[tuple[str, SearchEntry]]:
        """Oldest first, each sentence with its line: on their page, or anywhere under their whole name."""
        key = name.replace(" ", "_")
        return [
            (said.first.text, self._line_of(said, page))
            for said, moved in self._movers
            if (page in said.places and any(_is_one_name(key, each) for each in moved))
            or ("_" in key and key in moved)
        ]

    def _is_change(self, said: _Said) -> bool:
        is_moved = said.first.old_values and "moves" in said.acts
        return bool(
            is_moved or said.acts & {"stops", "resumes"} or said.named("new_job") or self._outdated_by(said)
        )

    def _said_by(self, entry: SearchEntry) -> list[_Said]:
        if entry.type in ("line", "text"):
            return self._at.get((entry.page, entry.row), [])
        from_its_note = self._from.get((entry.source, entry.date), [])
        own = subject_terms(entry.text) if from_its_note else set()
        return [
            each
            for each in from_its_note
            if each.terms and len(each.terms & own) >= 0.8 * len(each.terms - self._people) > 0
        ]

    def _line_of(self, said: _Said, page: str) -> SearchEntry:
        page = page if page in said.places else said.first.page
        return self._index.entries("file = ? AND row = ? AND type != 'page'", page, said.places[page])[0]

    def _change(self, old: _Said, page: str) -> Change | None:
        after = (each for each in self._neighbours(old) if each.first.date >= old.first.date)
        outdating = (each for each in after if old in self._outdated_by(each))
        later = max(outdating, key=lambda each: (each.first.date, page in each.places), default=None)
        by = max(self._reported.get(old, ()), key=lambda new: (new.date, new.page == page), default=None)
        if by and (later is None or later.first.date <= by.date):
            reason: Reason = "correction" if any(by in new for *_, new in self._corrected) else "model"
            return Change(_unprefixed(old.first.text), _unprefixed(by.text), by, reason)
        if later is None:
            return None
        before, now = (_unprefixed(each.first.text) for each in (old, later))
        return Change(before, now, self._line_of(later, page), self._outdated_by(later)[old])

    def _outdated_by(self, later: _Said) -> dict[_Said, Reason]:
        if later not in self._outdates:
            self._outdates[later] = dict(self._find_outdated(later))
        return self._outdates[later]

    def _neighbours(self, said: _Said) -> list[_Said]:
        """Those that share a word and a page with it, or a rare word."""
        groups = [self._with[term] for term in sorted(said.terms) if len(self._with[term]) <= _RARE]
        for page in said.places:
            if page not in self._by_term:
                self._by_term[page] = defaultdict(list)
                for other in self._on[page]:
                    for term in other.keys:
                        self._by_term[page][term].append(other)
            groups += (self._by_term[page][term] for term in sorted(said.keys))
        return list(dict.fromkeys(other for group in groups for other in group))

    def _find_outdated(self, later: _Said) -> Iterator[tuple[_Said, Reason]]:
        if not (later.first.new_values or later.acts - {"decides", "plans"}):
            return
        earlier = [
            old
            for old in self._neighbours(later)
            if (old.first.date, bool(old.first.old_values)) < (later.first.date, bool(later.first.old_values))
            and self._may_be_one_matter(old, later)
        ]
        # `The Oslo launch` and `the Bergen launch` are two things.
        alike = [old for old in earlier if not (old.lacks_a_name_of(later) and later.lacks_a_name_of(old))]
        yield from ((old, "date") for old in self._best(later, alike, "dq"))
        yield from (
            (old, "amount")
            for old in self._best(later, earlier if later.values("n", old=True) else alike, "n")
        )
        yield from ((old, "decision") for old in alike if self._reverses(later, old))
        yield from (
            (old, "decision") for old in earlier if self._replaces(later, old) or self._ends(later, old)
        )
        yield from ((old, "job") for old in earlier if _changes_job(later, old))

    def _may_be_one_matter(self, old: _Said, later: _Said) -> bool:
        """One customer's pilot is not another's."""
        ours, theirs = (each.organisations - self._own_pages for each in (old, later))
        return not (ours and theirs and ours.isdisjoint(theirs))

    def _best(self, later: _Said, earlier: list[_Said], kinds: str) -> list[_Said]:
        """The sentence that fits best, and those that gave the same value for the same thing."""
        new = later.values(kinds)
        rivals = [old for old in earlier if _differ(old, later, kinds)] if new else []
        if named := later.values(kinds, old=True):
            named = set(map(_bare, named))
            return [o for o in rivals if named & set(map(_bare, o.values(kinds))) and o.terms & later.context]
        fits = {old: fit for old in rivals if (fit := self._fit(old, later, kinds))}
        if not fits:
            return []
        best = max(fits, key=lambda old: (fits[old], old.first.date))
        others = {frozenset(old.organisations - self._own_pages) for old in fits} - {frozenset()}
        if len(others) > 1 and not later.organisations - self._own_pages:
            return []
        return [old for old in fits if old.values(kinds) & best.values(kinds) or old.terms >= later.terms]

    def _fit(self, old: _Said, later: _Said, kinds: str) -> float:
        """How surely two sentences give a value for the same thing; 0 for not surely enough."""
        shared = (old.terms & later.terms) - self._people
        loosely = (old.terms & later.context) | (later.terms & old.context)
        share = len(old.terms & later.terms) / (len(old.terms | later.terms) or 1)
        if kinds != "n" and "moves" in later.acts and self._redates(later, old, loosely):
            return _NAMED + share + len(loosely)
        moving = set[str]().union(*later.things("redates"))
        if not shared or (kinds != "n" and moving and moving.isdisjoint(old.context)):
            return 0
        if kinds == "n":
            counted = {v.rpartition(":")[2] for v in old.values("n")} & {
                v.rpartition(":")[2] for v in later.values("n")
            }
            is_restated = share >= 0.4 and not (
                old.values("dq") or later.values("dq") or old.places.keys().isdisjoint(later.places)
            )
            return (
                share if ("moves" in later.acts or is_restated) and counted - {""} and len(shared) >= 3 else 0
            )
        if "moves" not in later.acts:
            is_near = not old.places.keys().isdisjoint(later.places)
            is_near &= not (old.lacks_a_name_of(later) or later.lacks_a_name_of(old))
            return share if is_near and len(shared) >= 2 and share >= 0.75 and _is_ahead(old, later) else 0
        cover = len(shared) / min(len(old.terms), len(later.terms))
        if len(shared) >= 2:
            is_sure = cover >= 0.4 or len(shared) >= 3
        else:
            is_sure = cover >= 0.5 or (cover >= 0.3 and len(loosely) >= 2)
        return share + len(loosely) if is_sure else 0

    def _redates(self, later: _Said, old: _Said, shared: Set[str]) -> bool:
        """The thing that moves is what the old sentence gave a date, or with more in common, its label."""
        things = (thing for thing in later.things("redates") if thing - self._people)
        return any(
            old.speaks_of(thing) or (thing <= old.keys - old.terms and shared - thing) for thing in things
        )

    def _ends(self, later: _Said, old: _Said) -> bool:
        """What is dropped, or given to another, is what the old sentence decided on."""
        things = (thing for thing in later.things("ends") if thing - self._people)
        if "decides" not in old.acts or "stops" in old.acts:
            return False
        if "stops" in later.acts:
            shared = old.terms & later.terms - self._people
            return any(old.speaks_of(thing) or thing < shared for thing in things)
        is_new_choice = "switches" in later.acts and old.lacks_a_name_of(later)
        return is_new_choice and any(len(thing) > 1 and old.speaks_of(thing) for thing in things)

    def _reverses(self, later: _Said, old: _Said) -> bool:
        shared = (old.terms & later.terms) - self._people
        if old.named("refuses") & later.named("did"):
            return bool(old.organisations & later.organisations - self._own_pages)
        if len(shared) < 2 or len(shared) < 0.4 * min(len(old.terms), len(later.terms)):
            return False
        if "resumes" in later.acts:
            return "stops" in old.acts
        is_intended = bool(old.acts & {"decides", "resumes"}) or (
            len(shared) >= 0.6 * len(old.terms) and "plans" in old.acts
        )
        return "stops" in later.acts and "stops" not in old.acts and is_intended

    def _replaces(self, later: _Said, old: _Said) -> bool:
        """`Hetzner instead of Azure` outdates the decision for Azure, on the same matter."""
        if not ("decides" in old.acts and (gone := later.named("replaces") - old.named("replaces"))):
            return False
        shared = (old.terms & later.terms) - self._people
        return any(shared > set(each.split("_")) for each in gone)

    @cached_property
    def _people(self) -> set[str]:
        """One person has many matters, so sharing a name ties no two sentences."""
        query = "SELECT names FROM entries WHERE type = 'page' AND kind = ?"
        return set(terms(" ".join(names for (names,) in self._index.db.execute(query, (PEOPLE,)))))

    @cached_property
    def _own_pages(self) -> set[str]:
        query = "SELECT page, count(DISTINCT source || date) FROM statements WHERE kind = ? GROUP BY page"
        notes = dict(self._index.db.execute(query, (ENTITIES,)))
        (total,) = self._index.db.execute("SELECT count(DISTINCT source || date) FROM statements").fetchone()
        most = max(notes.values(), default=0)
        leading = [page for page, count in notes.items() if count == most >= max(3, _OWN_SHARE * total)]
        return set(leading) if len(leading) == 1 else set()


def _unprefixed(text: str) -> str:
    """On a page other than its subject's, a sentence stands after that subject's name."""
    name, dash, rest = text.partition(" – ")
    return rest if dash and ". " not in name[4:] and len(name) <= _LONGEST_NAME else text


def _bare(value: str) -> str:
    """An amount without what it counts."""
    return ":".join(value.split(":")[:2])


def _differ(old: _Said, later: _Said, kinds: str) -> bool:
    """Whether both give such a value, and not the same. What had happened by then cannot be moved."""
    before, after = (set(map(_bare, each.values(kinds))) for each in (old, later))
    if not before or any(
        one.startswith(two) or two.startswith(one) for one in before for two in after if kinds != "n"
    ):
        return False
    if kinds == "n":
        return before.isdisjoint(after)
    days = list(_days(old))
    return not days or (max(days) >= old.first.date and _was_open(max(days), later.first.date))


def _was_open(day: str, then: str) -> bool:
    return day >= str(datetime.date.fromisoformat(then) - _GRACE)


def _is_ahead(old: _Said, later: _Said) -> bool:
    """With no word of change, a date that has passed belongs to an earlier occasion."""
    return all(day > later.first.date for day in _days(old))


def _days(said: _Said) -> Iterator[str]:
    """Its dates, in the year that puts them nearest to the line's own. A month counts as its end."""
    earliest = str(datetime.date.fromisoformat(said.first.date) - _PAST)
    for value in said.values("d"):
        day = f"{earliest[:4]}-{value[2:]}{'31' * value.endswith('-')}"
        yield day if day >= earliest else f"{int(day[:4]) + 1}{day[4:]}"


def _changes_job(later: _Said, old: _Said) -> bool:
    before = old.named("job") | old.named("new_job")
    if old.named("job") and any(post <= old.terms for post in later.things("takes_over")):
        is_other = later.terms.isdisjoint(terms(" ".join(before).replace("_", " ")))
        if is_other and old.organisations & later.organisations:
            return True
    is_same = any(_is_one_name(one, other) for one in later.named("new_job") for other in before)
    if not is_same or old.places.keys().isdisjoint(later.places):
        return False
    # A move that is reported twice is one move.
    return not old.named("new_job") or len(old.terms & later.terms) <= len(min(before, key=len).split("_"))


def _is_one_name(one: str, other: str) -> bool:
    shorter, longer = sorted((set(name.split("_")) for name in (one, other)), key=len)
    return shorter <= longer
