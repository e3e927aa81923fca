"""Who a claim's subject is in this note, and whether the note may give them a line at all."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from wikifold.claims import Claim, Subject
from wikifold.config import ENTITIES, PEOPLE
from wikifold.fold.resolve import Resolver, is_bare_name
from wikifold.guard import WITHHELD
from wikifold.language.words import tokens
from wikifold.names import name_key, settle_name, split_affiliation
from wikifold.notes import Note, Participant
from wikifold.notes.home import Setting
from wikifold.wiki.answers import organisation_scope

TRACKED_CONTEXTS = ("discovery", "tracking", "stakeholder")
MOST_PEOPLE_MENTIONED = 3


class NoLineError(Exception):
    """Why a subject gets no line, in words that repeat nothing from the note. It may be empty."""


@dataclass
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
            and any(_is_first_name(subject.name, name) for name in own)
        )
        if is_own_first_name or (
            subject.name and self.resolver.listed(own, subject.name, subject.kind, subject.handle)
        ):
            raise NoLineError
        return subject

    def namesakes(self, subject: Subject) -> list[Participant]:
        """The participants whom a short name fits, when it is more than one."""
        fitting = [person for person in self.setting.present if _on_roster(subject.name, (person,))]
        settled = subject.kind != PEOPLE or subject.link or _on_roster(subject.name, self.setting.present)
        return [] if settled else fitting

    def may_be_new(self, subject: Subject) -> bool:
        note = self.note
        if subject.kind == PEOPLE:
            is_listed = any(subject.name == person.name for person in self.setting.present)
            is_author = subject.name in note.authors
            return (
                is_listed or is_author or not (is_bare_name(subject.name, PEOPLE) or self.namesakes(subject))
            )
        return subject.kind != ENTITIES or note.context != "personal"

    def is_minor(self, claim: Claim) -> bool:
        """Whether the note is neither about this subject nor has them, by full name, taking part."""
        subject = claim.subject
        if subject.kind != PEOPLE:
            return subject.kind == ENTITIES and subject.tie != "home" and not subject.link
        is_listed = any(subject.name == person.name for person in self.setting.present)
        return claim.type == "attendance" or not is_listed or is_bare_name(subject.name, PEOPLE)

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
        if full := self._at_organisation(subject) or self._as_writer(name):
            return replace(subject, name=full)
        return _confirmed(subject, self._beside_employer(subject))

    def _at_organisation(self, subject: Subject) -> str:
        """The one person of that first name there, unless it may mean a colleague or someone else."""
        setting = self.setting
        theirs, ours = (
            {page for page in setting.staff(organisation) if _is_first_name(subject.name, page.name)}
            for organisation in (setting.organisation, setting.own)
        )
        stated = split_affiliation(subject.affiliation)[0]
        is_elsewhere = self.resolver.catalog.named(stated, ENTITIES) and theirs - {*setting.staff(stated)}
        return theirs.pop().name if len(theirs) == 1 and ours <= theirs and not is_elsewhere else ""

    def _as_writer(self, name: str) -> str:
        """The writer, if nobody else in the wiki has that first name."""
        writer, catalog = self.setting.writer, self.resolver.catalog
        if not _is_first_name(name, writer):
            return ""
        namesakes = {page for page in catalog.similar(name, PEOPLE) if _is_first_name(name, page.name)}
        return writer if namesakes <= {*catalog.named(writer, PEOPLE)} else ""

    def _beside_employer(self, subject: Subject) -> str:
        """The only one whom the name fits, if the note ties it to their employer, which may be ours."""
        setting, name = self.setting, subject.name
        first = name.partition(" ")[0]
        called = self.resolver.catalog.called(first)
        fitting = [page for page in called if settle_name(name, ((page.name, ""),)) is not None]
        employer = setting.employer_of(fitting[0].name) if len(fitting) == 1 else ""
        if not employer or subject.affiliation or self.note.external:
            return ""
        is_guest = setting.guest in (name, first)
        if employer == setting.own:
            is_tied = self._is_given_work(first) if setting.counterpart else is_guest or self._is_ours(name)
        else:
            is_tied = employer in setting.organisations_beside(first, anywhere=is_guest)
        return fitting[0].name if is_tied else ""

    def _is_ours(self, name: str) -> bool:
        """Whether the name is on a roster that has several people beside the writer, all colleagues."""
        setting = self.setting
        others = [person.name for person in setting.present if not setting.is_writer(person.name)]
        are_colleagues = all(setting.employer_of(other) == setting.own for other in others)
        return name in others and len(others) > 1 and are_colleagues

    def _is_given_work(self, first_name: str) -> bool:
        """Whether a call that lists who was there has this other name in its action items only."""
        naming = {p.role for p in self.note.passages if first_name.lower() in tokens(p.text)}
        return bool(self.setting.present) and naming == {"action"}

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
                return replace(subject, name=employer, tie="home" if subject.tie == "home" else "named")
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


def _is_first_name(written: str, name: str) -> bool:
    return name_key(written, PEOPLE) == name_key(name.partition(" ")[0], PEOPLE)
