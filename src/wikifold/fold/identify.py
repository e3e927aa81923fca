"""Who a claim's subject is in this note, and whether the note may give them a line at all."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from wikifold.claims import Claim, Subject
from wikifold.config import ENTITIES, PEOPLE
from wikifold.fold.first_names import FirstNames, is_first_name
from wikifold.fold.resolve import Resolver, is_bare_name
from wikifold.guard import WITHHELD
from wikifold.names import name_key, settle_name, split_affiliation
from wikifold.names.roster import fitting_seats
from wikifold.notes import Note, Participant
from wikifold.notes.home import Setting
from wikifold.notes.model import names_of
from wikifold.wiki.answers import organisation_scope

TRACKED_CONTEXTS = ("discovery", "tracking", "stakeholder")
MOST_PEOPLE_MENTIONED = 3


class NoLineError(Exception):
    """Why a subject gets no line, in words that repeat nothing from the note. It may be empty."""


@dataclass(eq=False, repr=False)
class Identifier:
    """Subjects come strongest first, since only the first few people who are merely mentioned count."""

    note: Note
    resolver: Resolver
    setting: Setting
    series: str
    _mentioned: set[str] = field(default_factory=set)

    @cached_property
    def about(self) -> str:
        return organisation_scope(self.setting.organisation)

    @property
    def scopes(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.series, self.about)))

    def identified(self, subject: Subject) -> Subject:
        if WITHHELD in subject.affiliation:
            subject = replace(subject, affiliation="")
        if subject.name and subject.kind == PEOPLE:
            subject = self._person(subject)
        elif subject.name and subject.kind == ENTITIES:
            subject = self._organisation(subject)
        own = self.resolver.config.self_names
        is_own_first_name = (
            subject.kind == PEOPLE
            and not self.namesakes(subject)
            and any(is_first_name(subject.name, name) for name in own)
        )
        if is_own_first_name or (
            subject.name and self.resolver.listed(own, subject.name, subject.kind, subject.handle)
        ):
            raise NoLineError
        return subject

    def namesakes(self, subject: Subject) -> list[Participant]:
        """The participants whom a short name fits, when it is more than one."""
        present = self.setting.present
        settled = subject.kind != PEOPLE or subject.link or _on_roster(subject.name, present)
        return [] if settled else [present[seat] for seat in fitting_seats(subject.name, names_of(present))]

    def may_be_new(self, subject: Subject) -> bool:
        note = self.note
        if subject.kind == PEOPLE:
            is_listed = any(subject.name == person.name for person in self.setting.present)
            is_author = subject.name in note.authors
            return (
                is_listed or is_author or not (is_bare_name(subject.name, PEOPLE) or self.namesakes(subject))
            )
        return subject.kind != ENTITIES or note.context != "personal"

    def is_minor(self, claim: Claim, lines: int) -> bool:
        """Whether a subject with no page and this many lines can wait for a second note."""
        subject = claim.subject
        if subject.kind != PEOPLE:
            is_other_side = subject.name == self.setting.counterpart and claim.type != "attendance"
            is_about = subject.tie == "home" or subject.link or is_other_side
            return lines == 1 and subject.kind == ENTITIES and not is_about
        if self._is_first_contact:
            return True
        is_listed = any(subject.name == person.name for person in self.setting.present)
        return lines == 1 and (
            claim.type == "attendance" or not is_listed or is_bare_name(subject.name, PEOPLE)
        )

    @cached_property
    def _is_first_contact(self) -> bool:
        """Whether the other side has no page either. That is the one question then, before its people."""
        side, resolver = self.setting.counterpart, self.resolver
        return bool(side) and not (resolver.exact(side, ENTITIES) or resolver.catalog.similar(side, ENTITIES))

    def _person(self, subject: Subject) -> Subject:
        note = self.note
        if subject.link:
            return subject
        if person := _on_roster(subject.name, self.setting.present):
            affiliation = "" if WITHHELD in person.affiliation else person.affiliation
            listed = replace(subject, name=person.name, affiliation=affiliation, handle=person.handle)
            listed = replace(listed, certain=subject.certain and person.named)
            return self._in_context(replace(listed, tie="mention" if subject.tie == "mention" else "named"))
        if self.namesakes(subject):
            return subject
        absent = tuple(person.name for person in note.absent)
        if _on_roster(subject.name, note.absent) or self.resolver.listed(absent, subject.name, PEOPLE):
            raise NoLineError("the person is listed as absent")
        if subject.name in note.authors:
            return replace(subject, tie="named")
        subject = self._in_context(subject)
        self._count_mention(subject)
        return subject

    def _in_context(self, subject: Subject) -> Subject:
        """A first name in full, if the note settles it and no reviewer has, for notes such as this."""
        name = subject.name
        if not is_bare_name(name, PEOPLE) or self.resolver.answers.pages_for(name, PEOPLE, *self.scopes):
            return subject
        first_names = self._first_names
        if full := first_names.at_organisation(name, subject.affiliation) or first_names.as_writer(name):
            return replace(subject, name=full)
        if subject.affiliation:
            return subject
        if full := first_names.by_employer(name):
            return _confirmed(subject, full)
        return replace(subject, name=first_names.named_in_full(name) or name)

    @cached_property
    def _first_names(self) -> FirstNames:
        return FirstNames(self.note, self.setting, self.resolver.catalog)

    def _count_mention(self, subject: Subject) -> None:
        """Of people who are only mentioned: the few that it is about, and in a meeting any with a page."""
        has_page = bool(self.resolver.exact(subject.name, PEOPLE, "", *self.scopes))
        if has_page and not self.note.external:
            return
        if not has_page and (subject.tie == "mention" or not self.may_be_new(subject)):
            return
        key = name_key(subject.name, PEOPLE)
        if key not in self._mentioned and len(self._mentioned) >= MOST_PEOPLE_MENTIONED:
            raise NoLineError("the person is not among the three that the note is most about")
        self._mentioned.add(key)

    def _organisation(self, subject: Subject) -> Subject:
        context = self.note.context
        is_untracked = self.note.source_type == "meeting_note" and context not in ("", *TRACKED_CONTEXTS)
        if is_untracked and subject.tie != "home":
            raise NoLineError(f"organisations are not tracked in a meeting whose context is {context}")
        key = name_key(subject.name, ENTITIES)
        for person in self.note.participants:
            employer = split_affiliation(person.affiliation)[0]
            if employer and name_key(employer, ENTITIES) == key:
                return _confirmed(subject, employer)
        return _confirmed(subject, self._beside_staff(subject.name))

    def _beside_staff(self, short: str) -> str:
        """An organisation's name in full, if its short one stands beside someone who works there."""
        catalog, setting = self.resolver.catalog, self.setting
        paths = [path for found in catalog.shortened(short) if found.text == short for path in found.ids]
        page = catalog.page(paths[0]) if len(paths) == 1 else None
        if page is None or self.note.external or self.resolver.exact(short, ENTITIES):
            return ""
        staff = (person.name.partition(" ")[0] for person in setting.staff(page.name))
        return page.name if any(page.name in setting.organisations_beside(each) for each in staff) else ""


def _confirmed(subject: Subject, name: str) -> Subject:
    """A person and their employer vouch for each other, so neither is a loose match."""
    if not name:
        return subject
    return replace(subject, name=name, tie="named" if subject.tie == "loose" else subject.tie)


def _on_roster(name: str, roster: Sequence[Participant]) -> Participant | None:
    found = settle_name(name, tuple((person.name, person.handle) for person in roster))
    return None if found is None else roster[found]
