"""Gives each claim its page, at once or through a review."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from wikifold.claims import LINE_TYPES, Claim, Subject
from wikifold.config import PEOPLE, THEMES
from wikifold.fold.identify import Identifier, NoLineError
from wikifold.fold.resolve import Resolver, is_bare_name
from wikifold.guard import WITHHELD
from wikifold.language.words import is_unspaced, tokens
from wikifold.notes import Note, Passage
from wikifold.notes.attendance import attended_before
from wikifold.notes.topics import theme_title
from wikifold.plan.edits import Edits
from wikifold.wiki.catalog import Page
from wikifold.wiki.events import Candidate, Event, Reason
from wikifold.wiki.lines import SPECULATION, Line, escape, one_line, unescape
from wikifold.wiki.topics import same_topic, topic_of

MOST_JUDGEMENT_CALLS = 10
MOST_NEW_THEMES = 3
_MOST_FOR_A_PERSON = 4


class Placement(NamedTuple):
    """A claim with its page."""

    claim: Claim
    passages: tuple[Passage, ...]
    page: str
    reason: Reason | None = None
    """Why it is held; None for an Immediate Fold."""
    similar: tuple[str, ...] = ()
    related: tuple[str, ...] = ()
    in_passing: bool = False
    """It would start a page for someone minor, with lines that another page has too."""

    @property
    def text(self) -> str:
        """As Markdown."""
        claim = self.claim
        is_marked = claim.speculation and claim.text and SPECULATION not in claim.text
        return escape(f"{claim.text} {SPECULATION}" if is_marked else claim.text)

    @property
    def source(self) -> str:
        return self.passages[0].file

    @property
    def rows(self) -> tuple[int, int]:
        return min(passage.start for passage in self.passages), max(passage.end for passage in self.passages)

    @property
    def target(self) -> tuple[str, str]:
        """Where its line will stand. Until a reviewer has matched a name, that is not known to be `page`."""
        return self.page, self.claim.subject.name if self.reason is Reason.DUPLICATE else ""

    def candidate(self, reason: Reason) -> Candidate:
        subject = self.claim.subject
        name = one_line(subject.name) if self.claim.text else ""
        held = Candidate(
            reason, subject.kind, name, self.page, self.text, self.source, *self.rows, self.similar
        )
        if not name:
            return held
        return replace(
            held, affiliation=one_line(subject.affiliation), handle=subject.handle, related=self.related
        )


@dataclass(eq=False, repr=False)
class Placer:
    identifier: Identifier
    edits: Edits
    series: str
    waiting: Sequence[Event] = ()
    """The open events of earlier notes in the series, whose lines are on no page yet."""

    def __post_init__(self) -> None:
        self.dropped: list[str] = []
        self._note: Note = self.identifier.note
        self._resolver: Resolver = self.identifier.resolver
        self._placed: list[Placement] = []
        self._taken: Counter[tuple[str, str]] = Counter()
        self._loose: list[str] = []

    def place(self, claims: Sequence[Claim]) -> list[Placement]:
        """In the order in which the lines are to stand, with the judgement calls last."""
        said = sorted(
            (claim for claim in claims if claim.text),
            key=lambda claim: (claim.type == "attendance", claim.subject.tie == "home", -claim.score),
        )
        for claim in said:
            self._add(self._as_answered(claim))
        for theme in self._recurring():
            self._add(*theme)
        named = {each.page for each in self._placed if each.claim.subject.tie in ("named", "home")}
        over = [page for page in dict.fromkeys(self._loose) if page not in named]
        over = over[self._resolver.config.match_limit :]
        placed = (
            p._replace(reason=p.reason or Reason.OVER_LIMIT) if p.page in over else p for p in self._placed
        )
        ordered = sorted(
            placed, key=lambda each: (LINE_TYPES.index(each.claim.type), min(each.claim.passages))
        )
        if self._resolver.config.new_pages == "recurring":
            ordered = self._with_passing_names(ordered)
        return [*ordered, *self._judgement_calls([claim for claim in claims if not claim.text])]

    def _with_passing_names(self, placed: list[Placement]) -> list[Placement]:
        """A name that alone would keep some passage in the wiki is never one of them."""
        new = (p for p in placed if p.reason is Reason.NEW_PAGE)
        minor = [p for p in new if self.identifier.is_minor(p.claim, self._taken[p.target])]
        told = {number for p in placed if p not in minor for number in p.claim.passages}
        needed = {
            p.page
            for p in placed
            if p not in minor or not (p.claim.type == "attendance" or told.issuperset(p.claim.passages))
        }
        return [p._replace(in_passing=p.page not in needed) for p in placed]

    def _as_answered(self, claim: Claim) -> Claim:
        """A reviewer's word on which theme a matter belongs to beats a guess, and the home."""
        subject = claim.subject
        is_open = subject.tie == "home" or (subject.kind == THEMES and subject.tie == "loose")
        title = theme_title(claim.topic) if is_open else ""
        pages = self._resolver.exact(title, THEMES) if title else []
        if not pages or not pages[0].exists:
            return claim
        return replace(claim, subject=Subject(THEMES, pages[0].name, tie="named"))

    def _add(self, claim: Claim, related: tuple[str, ...] = ()) -> None:
        try:
            claim = replace(claim, subject=self.identifier.identified(claim.subject))
            for placement in self._placements(claim):
                if self._is_wanted(placement):
                    self._placed.append(placement._replace(related=related))
                    self._taken[placement.target] += 1
                    self._loose += [placement.page] * (placement.reason is None)
        except NoLineError as reason:
            self._drop(str(reason))

    def _placements(self, claim: Claim) -> list[Placement]:
        subject, passages = claim.subject, self._passages(claim)
        texts = (claim.text, subject.name, subject.handle)
        if any(WITHHELD in text or self.edits.guard.find(text) for text in texts):
            raise NoLineError("the line holds a confidential value")
        pages = self._pages(subject)
        if pages and not pages[0].active:
            raise NoLineError(f"{pages[0].path} is not active in the theme index")
        if not pages or not pages[0].exists:
            return [Placement(claim, passages, *self._question(claim))]
        doubt = None if subject.certain else Reason.UNCERTAIN
        return [
            Placement(
                claim, passages, page.path, doubt if self.edits.has_log(page.path) else Reason.MISSING_SECTION
            )
            for page in pages
        ]

    def _pages(self, subject: Subject) -> list[Page]:
        if linked := self._resolver.catalog.linked(subject.link, subject.kind):
            return [linked]
        if self.identifier.namesakes(subject):
            return []
        return self._resolver.exact(subject.name, subject.kind, subject.handle, *self.identifier.scopes)

    def _question(self, claim: Claim) -> tuple[str, Reason, tuple[str, ...]]:
        resolver, subject = self._resolver, claim.subject
        if subject.tie == "mention":
            raise NoLineError
        if resolver.listed(resolver.config.ignore, subject.name, subject.kind, subject.handle):
            raise NoLineError("the name is listed under `ignore`")
        if namesakes := self.identifier.namesakes(subject):
            doubt = resolver.which_of(namesakes)
        else:
            doubt = resolver.doubt(subject.name, subject.kind, subject.handle)
        if claim.type == "attendance" and is_bare_name(subject.name, subject.kind):
            raise NoLineError
        if doubt.reason is Reason.NEW_PAGE and not self.identifier.may_be_new(subject):
            raise NoLineError("the name has no page, and the note gives too little to propose one")
        return doubt.page, doubt.reason, doubt.similar

    def _is_wanted(self, placement: Placement) -> bool:
        claim, count = placement.claim, self._taken[placement.target]
        if claim.type == "attendance":
            is_there = placement.reason in (None, Reason.UNCERTAIN)
            return not count and not (
                is_there and attended_before(self._earlier(placement.page), self.series)
            )
        # One passage may set two tasks, and tell their matter as well.
        beside = (p.claim for p in self._placed if count and p.target == placement.target)
        told = (c.passages for c in beside if c.text == claim.text or not (c.owners or claim.owners))
        if any(set(claim.passages) <= set(passages) for passages in told):
            return False
        if claim.subject.tie == "home" and placement.reason is not None:  # No new page for what has one.
            elsewhere = {n for p in self._placed if p.claim.subject.tie != "home" for n in p.claim.passages}
            if set(claim.passages) <= elsewhere:
                return False
        most = self._resolver.config.lines_per_page
        if count >= (min(most, _MOST_FOR_A_PERSON) if claim.subject.kind == PEOPLE else most):
            self._drop(f"{placement.page} has as many lines from this note as it takes, and these said more")
            return False
        return True

    def _recurring(self) -> Iterator[tuple[Claim, tuple[str, ...]]]:
        """A matter that went to the home before, and goes there again, may deserve a theme of its own."""
        proposed: list[str] = []
        for placement in [p for p in self._placed if p.claim.subject.tie == "home"]:
            claim = placement.claim
            title = theme_title(claim.topic)
            if not title or (title not in proposed and len(proposed) >= MOST_NEW_THEMES):
                continue
            if any(same_topic(claim.topic, topic) for topic in self._earlier_topics(placement.page)):
                proposed += [title] * (title not in proposed)
                yield replace(claim, subject=Subject(THEMES, title, tie="named")), (placement.page,)

    def _earlier_topics(self, page: str) -> set[str]:
        held = (
            event.line(c) for event in self.waiting for c in event.candidates if c.open and c.page == page
        )
        lines = (*self._earlier(page), *held) if self._resolver.has_page(page) else held
        date = self._note.date.isoformat()
        return {topic_of(unescape(line.text)) for line in lines if line.date != date}

    def _earlier(self, page: str) -> list[Line]:
        own = self._note.path, self._note.date.isoformat()
        return [line for line in self.edits.lines(page) if (line.source, line.date) != own]

    def _judgement_calls(self, claims: list[Claim]) -> list[Placement]:
        """One pointer for each page concerned, and one for each other passage."""
        calls: dict[object, Placement] = {}
        pointed: set[int] = set()
        for claim in sorted(claims, key=lambda claim: not claim.subject.name):
            if _is_one_word(self._passages(claim)):
                self._drop("a passage of one word may be confidential, and says too little to ask about")
                continue
            try:
                pages = self._pages(self.identifier.identified(self._concerned(claim)))
            except NoLineError:
                pages = []
            page = pages[0].path if pages and pages[0].exists and pages[0].active else ""
            call = Placement(claim, self._passages(claim), page, Reason.JUDGEMENT)
            if call.rows[0] not in pointed:
                calls.setdefault((page, call.rows[0]), call)
                pointed.add(call.rows[0])
        if len(calls) > MOST_JUDGEMENT_CALLS:
            self._drop(
                f"{len(calls) - MOST_JUDGEMENT_CALLS} more passages are judgement calls, and were left out"
            )
        return list(calls.values())[:MOST_JUDGEMENT_CALLS]

    def _concerned(self, call: Claim) -> Subject:
        """In a talk with one person, a passage that names them is about them, whoever else it names."""
        guest, passages = self.identifier.setting.guest, self._passages(call)
        is_named = guest and any(guest.lower() in tokens(p.text) and not p.speaker for p in passages)
        return Subject(PEOPLE, guest) if is_named else call.subject

    def _passages(self, claim: Claim) -> tuple[Passage, ...]:
        return tuple(map(self._note.passage, claim.passages))

    def _drop(self, reason: str) -> None:
        if reason and reason not in self.dropped:
            self.dropped.append(reason)


def _is_one_word(passages: Sequence[Passage]) -> bool:
    text = " ".join(passage.text for passage in passages)
    return len(text.split()) == 1 and not is_unspaced(text)
