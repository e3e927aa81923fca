"""What a pull request says. A reviewer should be able to decide in half a minute."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

from wikifold.config import Config
from wikifold.fold.resolve import is_bare_name
from wikifold.frozen import frozen
from wikifold.review.decisions import shared_page
from wikifold.review.inert import inert, inert_title, link, shortened
from wikifold.text.plain import counted
from wikifold.wiki.events import Candidate, Event, Reason
from wikifold.wiki.lines import unescape
from wikifold.wiki.summary import citations, uncited

# GitHub takes 256 and 65,536 characters. The rest is kept for the closing words and the marker.
LONGEST_TITLE = 200
LONGEST_LIST = 28_000
LONGEST_QUOTE = 300

_MARKER = re.compile(r"<!-- wikifold (\S+) round=(\d{1,6}) commit=([0-9a-f]*)( withdrawn)? -->")
_HOW = "**Merge** to approve, **close** to decline, or first follow *edit* to change or delete any part."
_QUESTIONS = {
    Reason.OVER_LIMIT: ("Add this line to {page}?", "The note matched more pages than fold by themselves."),
    Reason.UNCERTAIN: ("Does this line belong on {page}?", "The match is not certain."),
    Reason.MISSING_SECTION: ("Give {page} the section “{section}”?", "This line needs it."),
    Reason.ADD: ("Add this line to {page}?", "The note was corrected."),
    Reason.REPLACE: ("Replace this note's line on {page}?", "The note was corrected."),
    Reason.REMOVE: ("Remove this note's line from {page}?", "The corrected note no longer supports it."),
}


class Marker(NamedTuple):
    """Hidden in the body. A branch name is used again for each round, so it cannot tell them apart."""

    id: str
    round: int
    commit: str
    """When the body was written: the tip of a review's branch, or of the rolling pull request's base."""
    withdrawn: bool = False
    """Closed by wikifold, which is not a reviewer's no."""

    def __str__(self) -> str:
        flag = " withdrawn" if self.withdrawn else ""
        return f"<!-- wikifold {self.id} round={self.round} commit={self.commit}{flag} -->"


class Message(NamedTuple):
    title: str
    body: str


class Quote(NamedTuple):
    """A line's evidence."""

    text: str
    """The masked passage; empty if it must not be repeated."""
    rows: tuple[int, int] | None
    """In the file as the forge shows it."""
    url: str


class Links(Protocol):
    """URLs on the forge, for paths in the wiki."""

    def view(self, path: str) -> str: ...

    def edit(self, path: str) -> str: ...


def read_marker(body: str) -> Marker | None:
    found = _MARKER.search(body)
    return Marker(found[1], int(found[2]), found[3], bool(found[4])) if found else None


def withdrawn(body: str) -> str:
    marker = read_marker(body) or Marker("-", 0, "")
    notice = "**wikifold closed this, as it is no longer needed.** That does not count as a no."
    return f"{notice}\n\n{_MARKER.sub('', body).strip()}\n\n{marker._replace(withdrawn=True)}\n"


@frozen
class ReviewText:
    event: Event
    quotes: Mapping[str, Quote]
    """By candidate id."""
    links: Links
    config: Config

    def message(self, marker: Marker) -> Message:
        event = self.event
        if event.asked and event.asked[0].reason is Reason.SUMMARY:
            return self._summary(event.asked[0], marker)
        drafts = [candidate for candidate in event.asked if candidate.reason is Reason.NEW_PAGE]
        questions = [asked for asked in event.questions if asked[0].reason is not Reason.NEW_PAGE]
        note = link(unescape(event.title), self.links.view(event.payload_ref))
        parts = [
            f"From **{note}**, {inert(event.date)}. {self._footnote()}",
            _HOW,
            *_section("Questions", map(self._question, questions)),
            *_section("New pages", map(self._draft, drafts)),
            str(marker),
        ]
        return Message(self._title(drafts, len(questions)), "\n\n".join(parts) + "\n")

    def _summary(self, candidate: Candidate, marker: Marker) -> Message:
        event = self.event
        sentences = (
            f"- {inert(unescape(uncited(sentence)))} — "
            + ", ".join(link(cited.date, self.links.view(cited.source)) for cited in citations(sentence))
            for sentence in candidate.text.split("\n")
        )
        parts = [
            f"A new Summary for **{inert(candidate.name)}** ({inert(candidate.page)}), in place of "
            "wikifold's last one. What people wrote on the page stays as it is.",
            f"**Merge** to approve, **close** to decline, or first {self._edit(event.decisions_path)} "
            "or delete any sentence.",
            *_section("Summary", sentences),
            str(marker),
        ]
        title = inert_title(f"Update the summary of {candidate.name}")
        return Message(shortened(title, LONGEST_TITLE), "\n\n".join(parts) + "\n")

    def _title(self, drafts: Sequence[Candidate], questions: int) -> str:
        event, names = self.event, " and ".join(candidate.name for candidate in drafts)
        counts = ((len(drafts), "new page"), (questions, "question"))
        wanted = ", ".join(counted(number, thing) for number, thing in counts if number)
        if len(drafts) <= 2 and len(names) <= 50 and not questions:
            wanted = f"Add {names}"
        urgent = "High priority, " if any(c.reason is Reason.JUDGEMENT for c in event.asked) else ""
        part = f", part {event.round}" if event.round > 1 else ""
        note = f"{shortened(unescape(event.title), 70)} ({event.date}{part})"
        return shortened(inert_title(f"{urgent}{wanted}: {note}"), LONGEST_TITLE)

    def _draft(self, candidate: Candidate) -> str:
        about = f" ({inert(candidate.affiliation)})" if candidate.affiliation else ""
        similar = f" · similar to {self._pages(candidate.similar, ', ')}" if candidate.similar else ""
        head = f"**{inert(candidate.name)}**{about} · {inert(candidate.page)}{similar}"
        return self._item(f"{head} · {self._edit(candidate.page)}", candidate)

    def _question(self, asked: Sequence[Candidate]) -> str:
        question, remark = self._wording(asked)
        return self._item(f"**{question}** {remark} · {self._edit(self.event.decisions_path)}", *asked)

    def _wording(self, asked: Sequence[Candidate]) -> tuple[str, str]:
        candidate, path = asked[0], shared_page(asked)
        page = self._pages([path]) if path else "a page"
        if candidate.reason is Reason.DUPLICATE:
            question = f"Is “{inert(candidate.name)}” the same as {self._pages(candidate.similar, ' or ')}?"
            if len(candidate.similar) == 1 and is_bare_name(candidate.name, candidate.kind):
                return question, "Merging says yes for meetings like this. Write “is always” for every note."
            if len(candidate.similar) == 1:
                return question, "Merging says yes."
            return question, "Edit to choose a page. Otherwise this line is left out."
        if candidate.reason is Reason.JUDGEMENT:
            passages = "these passages" if asked[1:] else "this passage"
            return f"Should {page} get a line from {passages}?", (
                "It may be confidential, so it is not repeated here. "
                "Edit to write a line. Otherwise it is left out."
            )
        question, remark = _QUESTIONS[candidate.reason]
        section = inert(self.config.kind(candidate.kind).log_sections[0])
        return question.format(page=page, section=section), remark

    def _item(self, head: str, *asked: Candidate) -> str:
        """Each line stands out, with what it rests on in small print below it."""
        rows = []
        for candidate in asked:
            rows += [inert(unescape(candidate.text))] if candidate.text else []
            if candidate.reason is not Reason.REMOVE:
                evidence = self._evidence(candidate)
                rows.append(f"<sub>{evidence}</sub>" if candidate.text else evidence)
        return f"- {head}" + (f"\n  > {'<br>'.join(rows)}" if rows else "")

    def _evidence(self, candidate: Candidate) -> str:
        quote = self.quotes.get(candidate.id) or Quote("", None, self.links.view(candidate.source))
        source = link(_place(quote.rows), quote.url)
        if not quote.text:
            return f"See {source}."
        if _letters(quote.text) in _letters(candidate.text):
            return f"Word for word from {source}."
        return f"From {source}: “{inert(shortened(quote.text, LONGEST_QUOTE))}”"

    def _footnote(self) -> str:
        withheld = self.event.withheld
        facts = [f"{counted(withheld, 'confidential item') if withheld else 'Nothing'} withheld."]
        if waiting := len(self.event.waiting):
            facts.append(f"{counted(waiting, 'more line')} will follow this or another review.")
        return " ".join(facts)

    def _pages(self, paths: Iterable[str], joint: str = "") -> str:
        return joint.join(link(path, self.links.view(path)) for path in paths)

    def _edit(self, path: str) -> str:
        return link("edit", self.links.edit(path))


def rolling_message(base: str, notes: Sequence[str], pages: Sequence[str], marker: Marker) -> Message:
    """For the Immediate Folds that a protected branch would not take."""
    parts = [
        f"The branch {inert(base)} is protected, so wikifold's routine changes arrive here. "
        "Later folds join this pull request while it is open.",
        "**Merge** to accept them. Closing only puts them off until the next fold; to leave a line out, "
        "delete it under *Files changed* first.",
        *_section("Notes", (f"- {inert(path)}" for path in notes)),
        *_section("Pages", (f"- {inert(path)}" for path in pages)),
        str(marker),
    ]
    title = f"Fold {counted(len(notes), 'note')} into the wiki" if notes else "Bring the wiki up to date"
    return Message(title, "\n\n".join(parts) + "\n")


def _section(heading: str, items: Iterable[str]) -> list[str]:
    listed = list(items)
    shown: list[str] = []
    size = 0
    for item in listed:
        if (size := size + len(item) + 1) > LONGEST_LIST:
            shown.append(f"- And {len(listed) - len(shown)} more, under *Files changed*.")
            break
        shown.append(item)
    return [f"### {heading}", "\n".join(shown)] if listed else []


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text).casefold()


def _place(rows: tuple[int, int] | None) -> str:
    if rows is None:
        return "the note"
    first, last = rows
    return f"lines {first}–{last} of the note" if last > first else f"line {first} of the note"
