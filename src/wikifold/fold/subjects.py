"""Who and what gets a line from a note: the rules for rosters, source types and contexts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from wikifold.claims import Claim
from wikifold.config import ENTITIES, PEOPLE, THEMES
from wikifold.extract.builtin.attendance import Attendance
from wikifold.fold.resolve import Resolver, is_bare_name
from wikifold.fold.screen import is_judgement, judgement_test
from wikifold.guard import WITHHELD, judgement_call
from wikifold.names import is_generic_name, name_key, settle_name, split_affiliation
from wikifold.notes import Note, Participant, Passage
from wikifold.notes.model import STATEMENT_ROLES
from wikifold.wiki.lines import SPECULATION

TRACKED_CONTEXTS = ("discovery", "tracking", "stakeholder")
MOST_PEOPLE_MENTIONED = 3


@dataclass(frozen=True)
class Proposal:
    """One subject's best sentence, before it has a page."""

    kind: str
    name: str
    text: str
    """Plain words. Empty for a judgement call."""
    passages: tuple[Passage, ...]
    score: float = 0.0
    certain: bool = True
    affiliation: str = ""
    handle: str = ""
    listed: bool = False
    """A participant, an author or a participant's organisation, as opposed to a match in the text."""
    may_be_new: bool = True
    among: tuple[Participant, ...] = ()
    """The participants whom a short name fits, when it is more than one."""


@dataclass
class Selection:
    note: Note
    resolver: Resolver
    dropped: list[str] = field(default_factory=list)

    def proposals(self, claims: Sequence[Claim]) -> list[Proposal]:
        """Strongest first, one for each subject, then the judgement calls."""
        ranked = [self._proposal(claim) for claim in sorted(claims, key=lambda claim: -claim.score)]
        best: dict[tuple[str, str], Proposal] = {}
        found = [proposal for proposal in ranked if proposal and proposal.text]
        for proposal in (*found, *self._attendance(found)):
            best.setdefault((proposal.kind, name_key(proposal.name, proposal.kind)), proposal)
        judgement = [proposal for proposal in ranked if proposal and not proposal.text]
        return [p for p in (*self._central(list(best.values())), *judgement) if not self._is_self(p)]

    def _proposal(self, claim: Claim) -> Proposal | None:
        subject = claim.subject
        marked = claim.speculation and claim.text and SPECULATION not in claim.text
        proposal = Proposal(
            subject.kind,
            subject.name,
            f"{claim.text} {SPECULATION}" if marked else claim.text,
            tuple(self.note.passages[number] for number in claim.passages),
            claim.score,
            subject.certain,
            _shown(subject.affiliation),
        )
        if subject.name and subject.kind == PEOPLE:
            return self._person(proposal)
        return self._entity(proposal) if subject.name and subject.kind == ENTITIES else proposal

    def _person(self, proposal: Proposal) -> Proposal | None:
        note = self.note
        if person := _on_roster(proposal.name, note.participants):
            affiliation = _shown(person.affiliation)
            return replace(
                proposal, name=person.name, affiliation=affiliation, handle=person.handle, listed=True
            )
        if among := tuple(person for person in note.participants if _on_roster(proposal.name, (person,))):
            return replace(proposal, among=among, may_be_new=False)
        absent = tuple(person.name for person in note.absent)
        if _on_roster(proposal.name, note.absent) or self.resolver.listed(absent, proposal.name, PEOPLE):
            return self._drop("the person is listed as absent")
        if proposal.name in note.authors:
            return replace(proposal, listed=True)
        return replace(proposal, may_be_new=not is_bare_name(proposal.name, PEOPLE))

    def _entity(self, proposal: Proposal) -> Proposal | None:
        context = self.note.context
        if self.note.source_type != "meeting_note":
            return replace(proposal, may_be_new=context != "personal")
        if context and context not in TRACKED_CONTEXTS:
            return self._drop(f"organisations are not tracked in a meeting whose context is {context}")
        key = name_key(proposal.name, ENTITIES)
        for organisation in self._organisations():
            if name_key(organisation, ENTITIES) == key:
                return replace(proposal, name=organisation, listed=True)
        return replace(proposal, may_be_new=bool(context))

    def _central(self, proposals: list[Proposal]) -> Iterator[Proposal]:
        """People who are only mentioned: the few that the note is about, and in a meeting any with a page."""
        room, is_meeting = MOST_PEOPLE_MENTIONED, self.note.source_type == "meeting_note"
        for proposal in proposals:
            if proposal.kind != PEOPLE or proposal.listed or (is_meeting and self._has_page(proposal)):
                yield proposal
            elif room:
                room -= proposal.may_be_new or self._has_page(proposal)
                yield proposal
            else:
                self._drop("the person is not among the three that the note is most about")

    def _attendance(self, found: list[Proposal]) -> Iterator[Proposal]:
        """In a small meeting, having been there is worth a line."""
        note = self.note
        small = len(note.participants) <= self.resolver.config.roster_limit
        if (
            note.source_type != "meeting_note"
            or note.is_chat
            or not small
            or not has_content(note)
            or judgement_call(note.title)
        ):
            return
        with_line = {proposal.name for proposal in found if proposal.kind == PEOPLE}
        themes = {p.name: p.passages[0] for p in found if p.kind == THEMES and p.certain}
        attendance = Attendance(note, themes, judgement_test(note, self.resolver.catalog))
        japanese = attendance.is_japanese
        for person in filter(self._may_be_named, (p for p in note.participants if p.name not in with_line)):
            role, evidence = _shown(person.affiliation), self._roster_evidence(person)
            text, further = attendance.line(person, role, evidence[0].file)
            evidence += further
            yield Proposal(PEOPLE, person.name, text, evidence, 0, True, role, person.handle, listed=True)
        for organisation, people in self._organisations().items() if note.context in TRACKED_CONTEXTS else ():
            if named := [person for person in people if self._may_be_named(person)]:
                who = ("、" if japanese else ", ").join(map(_with_title, named))
                text = f"{who}が会議に出席" if japanese else f"Represented at the meeting by {who}"
                yield Proposal(ENTITIES, organisation, text, self._roster_evidence(named[0]), listed=True)

    def _organisations(self) -> dict[str, list[Participant]]:
        organisations: dict[str, list[Participant]] = {}
        config = self.resolver.config
        for person in self.note.participants:
            organisation = split_affiliation(_shown(person.affiliation))[0]
            is_aside = organisation.islower() and " " in organisation  # "(on and off)" names no one.
            is_self = self.resolver.listed(config.self_names, person.name, PEOPLE, person.handle)
            if organisation and not (is_aside or is_self):
                organisations.setdefault(organisation, []).append(person)
        return organisations

    def _may_be_named(self, person: Participant) -> bool:
        """A newcomer who figures in a judgement call may be its job candidate."""
        if not _shown(person.name) or is_generic_name(person.name) or judgement_call(person.affiliation):
            return False
        if self.resolver.exact(person.name, PEOPLE, person.handle):
            return True
        first = person.name.split()[0]
        return not any(first in passage.text and is_judgement(passage) for passage in self.note.passages)

    def _roster_evidence(self, person: Participant) -> tuple[Passage, ...]:
        passages = self.note.passages
        listing = (p for p in passages if p.role == "roster" and person.name in p.text)
        speaking = (p for p in passages if p.speaker == person.name)
        entry = f"{person.name} ({person.affiliation})"
        in_front_matter = Passage(-1, entry, entry, passages[0].file, 0, 0, "roster")
        return (next(listing, None) or next(speaking, in_front_matter),)

    def _has_page(self, proposal: Proposal) -> bool:
        return bool(self.resolver.exact(proposal.name, proposal.kind, series=self.note.series))

    def _is_self(self, proposal: Proposal) -> bool:
        names = self.resolver.config.self_names
        return bool(proposal.name) and self.resolver.listed(
            names, proposal.name, proposal.kind, proposal.handle
        )

    def _drop(self, reason: str) -> Proposal | None:
        if reason not in self.dropped:
            self.dropped.append(reason)
        return None


def has_content(note: Note) -> bool:
    return any(passage.text and passage.role in STATEMENT_ROLES for passage in note.passages)


def _on_roster(name: str, roster: Sequence[Participant]) -> Participant | None:
    found = settle_name(name, tuple((person.name, person.handle) for person in roster))
    return None if found is None else roster[found]


def _shown(text: str) -> str:
    return "" if WITHHELD in text else text


def _with_title(person: Participant) -> str:
    title = split_affiliation(person.affiliation)[1]
    return f"{person.name} ({title})" if title else person.name
