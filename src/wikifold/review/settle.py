"""Settling: act on merged and declined reviews, fold the lines that can fold now, and ask what is left."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace

from wikifold.config import ENTITIES, THEMES
from wikifold.fold.questions import Questions, ask, remembered_as
from wikifold.fold.resolve import Resolver
from wikifold.notes.topics import theme_title
from wikifold.plan.edits import Edits
from wikifold.plan.model import Plan, commit_message
from wikifold.review.decisions import Decisions, read_decisions
from wikifold.review.held_lines import fold_held_line, with_safe_heading, without_listed_terms
from wikifold.text.encoding import decode
from wikifold.wiki import layout
from wikifold.wiki.answers import Answer
from wikifold.wiki.catalog import Catalog, Page
from wikifold.wiki.events import Candidate, Event, Reason, State, find_event
from wikifold.wiki.lines import unescape
from wikifold.wiki.log import log_block
from wikifold.wiki.topics import topic_of

_ABOUT_A_PAGE = (Reason.NEW_PAGE, Reason.DUPLICATE, Reason.MISSING_SECTION)


@dataclass
class Settled:
    """What happened to one event."""

    event: Event
    verdict: str = "updated"
    """`approved`, `declined`, or `updated` when its lines moved without a review of its own."""
    created: list[str] = field(default_factory=list)
    appended: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    declined: int = 0
    withheld: int = 0
    problems: list[str] = field(default_factory=list)


@dataclass(eq=False, repr=False)
class Settlement:
    edits: Edits
    resolver: Resolver
    reload_catalog: Callable[[Mapping[str, bytes | None]], Catalog]
    settled: dict[str, Settled] = field(default_factory=dict)

    def plan(
        self, queue: list[Event], merged: Collection[str], declined: Collection[str], today: str
    ) -> Plan:
        """`queue` comes in order of precedence. `merged` names the decisions files on the branch."""
        answers_before = list(self.resolver.answers.records)
        before = {event.id: event for event in queue}
        late = [event for path in merged if (event := self._reopened(path, before))]
        guard, listed = self.edits.guard, self.resolver.config.confidential_terms
        events = [*map(self._with_processed_twin, queue), *late]
        events = self._decide([with_safe_heading(e, guard) if listed else e for e in events], declined)
        events = [self._withheld(event) if listed else event for event in events]
        if self.edits.writes:
            self.resolver = replace(self.resolver, catalog=self.reload_catalog(self.edits.writes))
        events = _ask_in_turn([self._fold_what_fits(event) for event in events], self._rematched)
        for event in events:
            if event != before.get(event.id) or not event.open:
                self.edits.store(event)
        self._revive_declined()
        if self.resolver.answers.records != answers_before:
            self.edits.write(layout.ANSWERS, self.resolver.answers.to_bytes())
        for settled in self.settled.values():
            settled.event = self.edits.events.get(settled.event.id, settled.event)
            self.edits.log(_log_block(settled, today))
        # A no from `review reject` exists only in this commit, so it must never be dropped and planned again.
        action = "decide" if any(s.verdict == "declined" for s in self.settled.values()) else "settle"
        return self.edits.plan(action, self._message())

    def _decide(self, events: list[Event], declined: Collection[str]) -> list[Event]:
        catalog = self.resolver.catalog
        drafted = {page.drafted: page.path for page in catalog.pages() if page.drafted} if events else {}
        noes = Questions()
        decided = []
        for event in events:
            merged = self._merged(event, drafted)
            if merged is not None:
                decided.append(self._approve(event, merged, drafted, noes))
            elif event.id in declined and event.asked:
                decided.append(self._decline(event, events, noes))
            else:
                decided.append(event)
        return [self._close(event, noes.holds) for event in decided]

    def _merged(self, event: Event, drafted: dict[tuple[str, ...], str]) -> Decisions | None:
        """The branch's files having arrived is the yes, whichever merge style brought them."""
        drafts = (c for c in event.asked if c.reason is Reason.NEW_PAGE)
        arrived = frozenset(c.id for c in drafts if (event.id, c.page) in drafted)
        decisions = self._decisions(event)
        if decisions is None:
            return Decisions([], []) if arrived else None
        self.edits.write(event.decisions_path, None)
        if event.asked and decisions.round in (None, event.round):
            return decisions
        # The branch of an earlier round: its pages stand, and the rest is asked again.
        return Decisions([], [], asked=arrived) if arrived else None

    def _decisions(self, event: Event) -> Decisions | None:
        data = self.edits.read(event.decisions_path)
        return None if data is None else read_decisions(decode(data, event.decisions_path).text)

    def _approve(
        self, event: Event, merged: Decisions, drafted: dict[tuple[str, ...], str], noes: Questions
    ) -> Event:
        from wikifold.review.approval import Approval

        event = with_safe_heading(event, self.edits.guard)
        approval = Approval(event, self.edits, self.resolver, drafted)
        appended = len(self.edits.appended)
        candidates = approval.carry_out(merged)
        settled = self._record(event, appended)
        settled.verdict, settled.problems = "approved", approval.problems
        settled.created, settled.removed = approval.created, approval.removed
        for old, new in zip(event.candidates, candidates, strict=True):
            if old.open and new.state is State.DECLINED:
                self._remember_no(new, event)
                noes.add(new)
        return _with(event, candidates)

    def _decline(self, event: Event, events: list[Event], noes: Questions) -> Event:
        """A no covers the drafts that did not fit too, but not lines that wait on another review."""
        elsewhere = Questions(c for other in events if other is not event for c in other.asked)
        self._record(event).verdict = "declined"

        def refused(candidate: Candidate) -> bool:
            return candidate.state is State.ASKED or not elsewhere.covers(candidate)

        for candidate in event.candidates:
            if candidate.open and refused(candidate):
                noes.add(candidate)
        return self._close(event, refused)

    def _close(self, event: Event, refused: Callable[[Candidate], bool]) -> Event:
        closing = [candidate for candidate in event.candidates if candidate.open and refused(candidate)]
        for candidate in closing:
            self._remember_no(candidate, event)
        return _with(event, _moved(event, closing, State.DECLINED))

    def _remember_no(self, candidate: Candidate, event: Event) -> None:
        self._record(event).declined += 1
        if name := remembered_as(candidate):
            self.resolver.answers.add(Answer("no", candidate.kind, name, event=event.id))

    def _withheld(self, event: Event) -> Event:
        safe = without_listed_terms(event, self.edits.guard)
        if safe.withheld > event.withheld:
            self._record(event).withheld += safe.withheld - event.withheld
        return _with(replace(event, withheld=safe.withheld), safe.candidates)

    def _fold_what_fits(self, event: Event) -> Event:
        present = [self._followed(c, event) if c.open else c for c in event.candidates]
        tried = [self._retry(c, event) if c.open and c.reason in _ABOUT_A_PAGE else c for c in present]
        return _with(event, tried)

    def _followed(self, candidate: Candidate, event: Event) -> Candidate:
        """Its page may have been renamed or deleted since, and no answer could then be carried out."""
        resolver, reason = self.resolver, candidate.reason
        makes_a_page = reason is Reason.NEW_PAGE or (reason is Reason.SUMMARY and candidate.kind == THEMES)
        if makes_a_page or not candidate.page or resolver.has_page(candidate.page):
            return candidate
        if reason in _ABOUT_A_PAGE:
            return replace(self._rematched(candidate), state=State.WAITING)
        if reason is Reason.JUDGEMENT:
            return replace(candidate, page="")
        pages = resolver.exact(candidate.name, candidate.kind, candidate.handle, *event.scopes)
        if pages and pages[0].exists:
            return replace(candidate, page=pages[0].path)
        self._record(event).declined += 1
        return replace(candidate, state=State.DECLINED)

    def _retry(self, candidate: Candidate, event: Event) -> Candidate:
        resolver = self.resolver
        known = resolver.catalog.page(candidate.page) if candidate.reason is Reason.MISSING_SECTION else None
        who = (candidate.name, candidate.kind, candidate.handle)
        named = resolver.exact(*who, *event.scopes)
        page = next((page for page in (known, *named) if page and page.exists), None)
        unwanted = resolver.config.self_names + (() if page else resolver.config.ignore)
        if (page and not page.active) or resolver.listed(unwanted, *who):
            if candidate.open:
                self._remember_no(candidate, event)
            return replace(candidate, state=State.DECLINED)
        if page is None:
            return candidate
        if not self.edits.has_log(page.path):
            if page is known or not candidate.open:
                return candidate
            return replace(candidate, reason=Reason.MISSING_SECTION, page=page.path, state=State.WAITING)
        appended = len(self.edits.appended)
        line = with_safe_heading(event, self.edits.guard).line(candidate)
        for path in (page.path, *self._theme_of(candidate)):
            fold_held_line(self.edits, path, line, event.series)
        self._record(event, appended)
        return replace(candidate, state=State.FOLDED, page=page.path)

    def _theme_of(self, candidate: Candidate) -> list[str]:
        """The theme that the line's matter has got while the line waited for its home."""
        title = theme_title(topic_of(unescape(candidate.text))) if candidate.kind == ENTITIES else ""
        pages = self.resolver.exact(title, THEMES) if title else []
        return [page.path for page in pages if self._takes_lines(page)]

    def _takes_lines(self, page: Page) -> bool:
        return page.exists and page.active and self.edits.has_log(page.path)

    def _rematched(self, candidate: Candidate) -> Candidate:
        """Pages have come and gone while the line waited. A choice between several is kept as it is."""
        if len(candidate.similar) > 1:
            return candidate
        resolver, who = self.resolver, (candidate.name, candidate.kind, candidate.handle)
        if candidate.reason not in _ABOUT_A_PAGE or any(page.exists for page in resolver.exact(*who)):
            return candidate
        if candidate.reason is Reason.MISSING_SECTION and resolver.has_page(candidate.page):
            return candidate
        return replace(candidate, **resolver.doubt(*who)._asdict())

    def _revive_declined(self) -> None:
        """If a declined page appears after all, its held lines fold."""
        resolver = self.resolver
        for record in [record for record in resolver.answers.records if record.answer != "alias"]:
            lacked_section = resolver.catalog.page(record.name)
            pages = [lacked_section] if lacked_section else resolver.exact(record.name, record.kind)
            if not any(map(self._takes_lines, pages)):
                continue
            resolver.answers.remove(record)
            if event := find_event(self.edits, record.event):
                declined = (c for c in event.candidates if c.state is State.DECLINED and c.text)
                again = [c for c in declined if remembered_as(c) == record.name]
                tried = [self._retry(c, event) if c in again else c for c in event.candidates]
                self.edits.store(_with(event, tried))

    def _with_processed_twin(self, event: Event) -> Event:
        """After two clones are merged, one event can stand in both folders."""
        twin = find_event(self.edits, event.id, (layout.PROCESSED,))
        return event.joined(twin) if twin and twin.round >= event.round else event

    def _reopened(self, path: str, queue: Collection[str]) -> Event | None:
        """A branch merged after its no is a yes after all. One whose event has yet to arrive is kept."""
        event_id = layout.slug_of(path)
        event = None if event_id in queue else find_event(self.edits, event_id, (layout.PROCESSED,))
        if event is None:
            return None
        shown = (self._decisions(event) or Decisions([], [])).asked or frozenset()
        refused = [c for c in event.candidates if c.id in shown and c.state is State.DECLINED]
        if not refused or len(refused) < len(shown):
            self.edits.write(path, None)
            return None
        return replace(event, candidates=_moved(event, refused, State.ASKED))

    def _record(self, event: Event, appended_from: int | None = None) -> Settled:
        settled = self.settled.setdefault(event.id, Settled(event))
        if appended_from is not None:
            settled.appended += [line.page for line in self.edits.appended[appended_from:]]
        return settled

    def _message(self) -> str:
        decided = [settled for settled in self.settled.values() if settled.verdict != "updated"]
        subject = "Settle reviews"
        if len(decided) == 1:
            subject = f"Settle the {decided[0].verdict} review of {decided[0].event.title}"
        return commit_message(subject, "\n".join(f"{s.event.id} {s.verdict}" for s in self.settled.values()))


def _ask_in_turn(events: list[Event], rematched: Callable[[Candidate], Candidate]) -> list[Event]:
    questions, kept = Questions(), []
    for event in events:  # Two clones may have asked the same; the first keeps the question.
        twice = [candidate for candidate in event.asked if questions.holds(candidate)]
        kept.append(_with(event, _moved(event, twice, State.WAITING)))
        for candidate in kept[-1].asked:
            questions.add(candidate)
    asked = []
    for event in kept:
        if not event.asked:
            fresh = (rematched(c) if c.open and not questions.holds(c) else c for c in event.candidates)
            event = ask(replace(event, candidates=tuple(fresh)), questions)
            for candidate in event.asked:
                questions.add(candidate)
        asked.append(event)
    return asked


def _moved(event: Event, chosen: Collection[Candidate], state: State) -> tuple[Candidate, ...]:
    return tuple(replace(c, state=state) if c in chosen else c for c in event.candidates)


def _with(event: Event, candidates: Iterable[Candidate]) -> Event:
    """A review that has nothing left to ask is over, so anything asked later is a new round."""
    changed = replace(event, candidates=tuple(candidates))
    is_over = event.asked and changed.open and not changed.asked
    return replace(changed, round=event.round + 1) if is_over else changed


def _log_block(settled: Settled, today: str) -> str:
    event = settled.event
    facts = (
        ("source", event.payload_ref),
        ("Review Fold", f"{settled.verdict}: {event.path}"),
        ("Pages created", ", ".join(settled.created)),
        ("Line removed from", ", ".join(settled.removed)),
        ("Appended", ", ".join(dict.fromkeys(settled.appended))),
        ("Lines declined", str(settled.declined or "")),
        ("Lines withheld, as they hold a confidential term", str(settled.withheld or "")),
        ("Not understood, so asked again", "; ".join(settled.problems)),
    )
    return log_block(today, "review", event.title, facts)
