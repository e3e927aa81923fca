"""Carries out what a reviewer merged. What they merged is final."""

from dataclasses import dataclass, field, replace

from wikifold.config import THEMES
from wikifold.fold.entries import is_entry
from wikifold.fold.resolve import Resolver, is_bare_name
from wikifold.plan.edits import Edits
from wikifold.review.decisions import Decision, Decisions, stand_in
from wikifold.review.draft import draft_page
from wikifold.review.held_lines import bring_earlier_lines, fold_held_line, is_publishable, reversals
from wikifold.wiki import layout
from wikifold.wiki.answers import Answer
from wikifold.wiki.events import Candidate, Event, Reason, State
from wikifold.wiki.index import with_row, with_summary_cell
from wikifold.wiki.lines import parse_line
from wikifold.wiki.pages import new_page
from wikifold.wiki.sections import Outline
from wikifold.wiki.summary import Citation, cited, lead_sentence, uncited, with_summary

_VERBS = {
    Reason.NEW_PAGE: "is",
    Reason.DUPLICATE: "is",
    Reason.MISSING_SECTION: "section",
    Reason.REPLACE: "replace",
    Reason.REMOVE: "remove",
}
_ENTRY_TABLE = "\n| Slug | Title | Status | Summary |\n|---|---|---|---|\n"


@dataclass
class Approval:
    event: Event
    edits: Edits
    resolver: Resolver
    drafted: dict[tuple[str, ...], str]
    """Where each merged draft is now, by (event id, the path it was drafted as)."""
    created: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    def carry_out(self, merged: Decisions) -> list[Candidate]:
        """The event's candidates, with each asked one resolved or put back to wait."""
        usable = [decision for decision in merged.decisions if self._is_usable(decision)]
        self.problems += [f"line {row} cannot be read as a decision" for row in merged.unreadable]
        names = {candidate.name.casefold() for candidate in self.event.candidates}
        if any(d.verb == "is" and d.text.casefold() not in names for d in usable):
            self.problems.append("a decision is about a name that this review does not ask about")
        # A slip of the pen is not a no: what it may have answered is asked again.
        unanswered = State.WAITING if self.problems else State.DECLINED
        candidates, answers = [], self._answers(usable, merged)
        for candidate in self.event.candidates:
            if candidate.state is not State.ASKED:
                candidates.append(candidate)
            elif merged.asked is not None and candidate.id not in merged.asked:
                candidates.append(replace(candidate, state=State.WAITING))
            elif candidate.reason is Reason.NEW_PAGE and (path := self._kept_draft(candidate, answers)):
                self._welcome(path, candidate)
                candidates.append(replace(candidate, state=State.FOLDED, page=path))
            elif candidate.reason is Reason.SUMMARY:
                candidates.append(self._summary(candidate, usable, unanswered))
            elif decision := answers.get(candidate):
                self._decide(decision, candidate)
                candidates.append(replace(candidate, state=State.FOLDED, page=decision.page))
            else:
                candidates.append(replace(candidate, state=unanswered))
        for decision in usable:  # The reviewer's own, or sent to another page.
            if decision.verb == "append":
                self._append(decision, self.event.candidates[0])
        return candidates

    def _answers(self, decisions: list[Decision], merged: Decisions) -> dict[Candidate, Decision]:
        """Takes from `decisions` the one that answers each question: by its words first, then by its page."""
        answers: dict[Candidate, Decision] = {}
        shown = [c for c in self.event.asked if merged.asked is None or c.id in merged.asked]
        for fits in (self._repeats, self._concerns):
            for candidate in (candidate for candidate in shown if candidate not in answers):
                verb = _VERBS.get(candidate.reason, "append")
                if found := next((d for d in decisions if d.verb == verb and fits(d, candidate)), None):
                    answers[candidate] = found
                    decisions.remove(found)
        return answers

    def _repeats(self, decision: Decision, candidate: Candidate) -> bool:
        if decision.verb == "is":
            return decision.text.casefold() == candidate.name.casefold()
        if decision.verb == "remove":
            gone = (line for line in self.edits.lines(decision.page) if line.hash == candidate.replaces)
            shown = (stand_in(candidate), *(line.text for line in gone))
            return decision.page == candidate.page and decision.line in shown
        return bool(decision.text) and (decision.page, decision.text) == (candidate.page, candidate.text)

    def _concerns(self, decision: Decision, candidate: Candidate) -> bool:
        names_its_line = decision.verb == "remove" and decision.line
        if decision.verb == "is" or candidate.reason is Reason.SUMMARY or names_its_line:
            return False
        has_its_words = bool(decision.text) and decision.text == candidate.text
        return candidate.page in (decision.page, "") or has_its_words

    def _kept_draft(self, candidate: Candidate, answers: dict[Candidate, Decision]) -> str | None:
        """Where the draft is now; None if it was deleted, or the reviewer named another page for it."""
        if candidate in answers and answers[candidate].page != candidate.page:
            untouched = draft_page(candidate, self.event, self.edits, self.resolver.config)
            if self.edits.read(candidate.page) == untouched:
                self.edits.write(candidate.page, None)
                self.edits.approved.add(candidate.page)
                return None
        named = (page.path for page in self.resolver.exact(candidate.name, candidate.kind, candidate.handle))
        places = (self.drafted.get((self.event.id, candidate.page), ""), candidate.page, *named)
        return next(filter(self.resolver.has_page, places), None)

    def _summary(self, candidate: Candidate, decisions: list[Decision], unanswered: State) -> Candidate:
        edits, page, kind = self.edits, candidate.page, self.edits.kind(candidate.page)
        sentences = [d.text for d in decisions if (d.verb, d.page) == ("summary", page)]
        if self.problems or not sentences:
            return replace(candidate, state=unanswered)
        if edits.read(page) is None:  # The theme of a tag.
            values = {"slug": layout.slug_of(page), "kind": kind.name, "date": self.event.date}
            edits.write(page, new_page(kind, edits, candidate.name, {}, values).encode())
            self._welcome(page, candidate)
        self._sum_up(page, sentences)
        return replace(candidate, state=State.FOLDED)

    def _sum_up(self, page: str, sentences: list[str], status: str = "") -> None:
        edits, kind, old = self.edits, self.edits.kind(page), self._lead(page)
        slug, index = layout.slug_of(page), layout.index_path(kind)
        edits.rewrite(page, lambda text: with_summary(text, sentences, kind.log_sections))
        edits.approved.add(page)
        if edits.read(index) is not None:
            edits.rewrite(index, lambda text: with_summary_cell(text, slug, old, self._lead(page), status))

    def _lead(self, page: str) -> str:
        return lead_sentence(self.edits.outline(page).text)

    def _welcome(self, path: str, candidate: Candidate) -> None:
        """Give a new page its index row, and remember the name that it was proposed under."""
        kind, page = self.edits.kind(path), self.resolver.catalog.page(path)
        index = layout.index_path(kind)
        if kind.name == THEMES or is_entry(kind.name) or self.edits.read(index) is not None:
            slug, name = layout.slug_of(path), page.name if page else candidate.name
            empty = f"# {kind.name.title()} Index\n{_ENTRY_TABLE if is_entry(kind.name) else ''}"
            self.edits.rewrite(index, lambda text: with_row(text or empty, slug, name, self._lead(path)))
        if page and page not in self.resolver.catalog.named(candidate.name, candidate.kind):
            self._learn(candidate, path)
        if kind.name == THEMES and self.edits.has_log(path):
            bring_earlier_lines(self.edits, path, candidate)
        if page and is_entry(kind.name):
            for old, line in reversals(self.edits, page, self.resolver.catalog.pages(kind.name)):
                fold_held_line(self.edits, old, line)
                self._sum_up(old, [cited(line.text, [Citation(line.source, line.date)])], "superseded")
        if page and page.drafted:
            self.edits.relinked.add(path)
        self.created.append(path)

    def _decide(self, decision: Decision, candidate: Candidate) -> None:
        edits, page = self.edits, decision.page
        text = self._wording(decision, candidate)
        candidate = replace(candidate, text=text if is_publishable(text, edits.guard) else "")
        if decision.verb == "is" and edits.read(page) is None:
            named = replace(candidate, page=page, name=_fuller_name(candidate, page))
            edits.write(page, draft_page(named, self.event, edits, self.resolver.config))
            edits.approved.add(page)
            self._welcome(page, candidate)
        if decision.verb == "is":
            self._learn(candidate, page, always=decision.always)
        if decision.verb in ("is", "section"):
            self._ensure_log(page, decision.text if decision.verb == "section" else "")
            fold_held_line(edits, page, self.event.line(candidate), self.event.series)
            if candidate.kind == THEMES:
                bring_earlier_lines(edits, page, candidate)
        elif decision.verb == "append":
            self._append(decision, candidate)
        else:
            removed = edits.remove(page, lambda line: line.hash == candidate.replaces)
            self.removed += [page] * len(removed)
            if removed and decision.text:
                self._append(decision, candidate)

    def _wording(self, decision: Decision, candidate: Candidate) -> str:
        """The reviewer's, unless it is a held line that was left behind by a deleted decision."""
        is_held = any(decision.line == held.text for held in self.event.candidates)
        return candidate.text if is_held or not decision.line else decision.line

    def _append(self, decision: Decision, candidate: Candidate) -> None:
        line = parse_line(decision.text if decision.text.startswith("- ") else f"- {decision.text}")
        line = line or self.event.line(replace(candidate, text=decision.text))
        self._ensure_log(decision.page)
        if line.text and line not in self.edits.lines(decision.page):
            self.edits.append(decision.page, line, reason="approved")

    def _ensure_log(self, page: str, heading: str = "") -> None:
        if not self.edits.has_log(page):
            names = self.edits.kind(page).log_sections
            known = Outline(f"# {heading}\n").section(names) is not None
            self.edits.rewrite(page, lambda text: Outline(text).with_section(heading if known else names[0]))
            self.edits.approved.add(page)

    def _learn(self, candidate: Candidate, page: str, *, always: bool = False) -> None:
        """A name that others may bear holds for the series, and with no rival for the organisation too."""
        name, kind, answers = candidate.name, candidate.kind, self.resolver.answers
        scopes = self.event.scopes if len(candidate.similar) <= 1 else (self.event.series,)
        if not (is_bare_name(name, kind) or self.resolver.catalog.named(name, kind)):
            scopes = ()
        for scope in (*scopes, "") if always or not scopes else scopes:
            answers.add(Answer("alias", kind, name, page, scope))

    def _is_usable(self, decision: Decision) -> bool:
        if not is_publishable(f"{uncited(decision.text)}\n{decision.line}", self.edits.guard):
            self.problems.append("a decision holds a confidential value")
            return False
        is_page = layout.kind_of(decision.page, self.resolver.config) is not None
        is_theme = decision.page.startswith(f"{self.resolver.config.kind(THEMES).folder}/")
        may_be_new = decision.verb == "is" or (decision.verb == "summary" and is_theme)
        if is_page and (may_be_new or self.edits.read(decision.page) is not None):
            return True
        self.problems.append("a decision names a file that is not a page of this wiki")
        return False


def _fuller_name(candidate: Candidate, page: str) -> str:
    """A new page for "Sam" at people/sam-ortiz.md is Sam Ortiz's."""
    stem = layout.slug_of(page)
    name = stem.replace("-", " ").title() if stem.islower() else stem
    is_fuller = name.casefold().startswith(f"{candidate.name.casefold()} ") and not name[-1].isdigit()
    return name if is_fuller and is_bare_name(candidate.name, candidate.kind) else candidate.name
