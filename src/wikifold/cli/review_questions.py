"""Puts one item of a review to a person, with its evidence, and reads the reply."""

from collections.abc import Iterator

from wikifold.cli.common import echo
from wikifold.cli.terminal import choose, read_line
from wikifold.commands.review.passages import Passages
from wikifold.fold.resolve import is_bare_name
from wikifold.guard import Guard
from wikifold.review.decisions import replaced_text
from wikifold.review.replies import Item, Reply
from wikifold.wiki.events import Candidate, Event, Reason
from wikifold.wiki.lines import escape, one_line, unescape
from wikifold.wiki.summary import uncited
from wikifold.workspace.catalog import load_resolver
from wikifold.workspace.workspace import Workspace

_QUESTIONS = {
    Reason.NEW_PAGE: "Make a page for {who} at {page}?",
    Reason.DUPLICATE: "Is {who} the same as {page}?",
    Reason.MISSING_SECTION: 'Add the section "{section}" to {page}?',
    Reason.OVER_LIMIT: "Add this to {page}? The note matched more pages than fold by themselves.",
    Reason.UNCERTAIN: "Does this belong on {page}? The match is not certain.",
    Reason.JUDGEMENT: "This may be confidential. Do you want to write a line about it{on_page}?",
    Reason.ADD: "Add this to {page}? The note was corrected.",
    Reason.REPLACE: "Replace a line on {page}? The note was corrected.",
    Reason.REMOVE: "Remove a line from {page}? The corrected note no longer supports it.",
    Reason.SUMMARY: "Give {page} this summary?",
}
_ONLY_YES_OR_NO = (Reason.REPLACE, Reason.REMOVE, Reason.SUMMARY)


class _ChangedMindError(Exception):
    """Nothing was typed, so the question is put again."""


class Asker:
    def __init__(self, workspace: Workspace, event: Event) -> None:
        self._files, self._config = workspace.files, workspace.config
        self._resolver = load_resolver(self._files, self._config)
        self._guard = Guard(self._config.confidential_terms)
        self._passages = Passages(workspace).of(event)
        self._taken = {c.page.casefold() for c in event.asked if c.reason is Reason.NEW_PAGE}

    def ask(self, item: Item, place: str) -> Iterator[Reply]:
        """No reply is a skip. Quitting raises `EOFError`, like the end of input."""
        calls = [candidate for candidate in item.asked if candidate.reason is Reason.JUDGEMENT]
        if len(calls) < 2:
            yield from self._ask_one(item, place)
            return
        # Together first, since the usual answer is to leave them all out.
        echo(f"\n[{place}] These may be confidential. Do you want to write a line about any?", fg="yellow")
        for call in calls:
            self._show(call)
        word = choose("yes", "no", "skip")
        for call in calls:
            if word == "yes":
                yield from self._ask_one(Item((call,), ()), place)
            elif word == "no":
                yield Reply(call, agreed=False)

    def _ask_one(self, item: Item, place: str) -> list[Reply]:
        first = item.asked[0]
        echo(f"\n[{place}] {self._question(first)}", fg="yellow")
        for candidate in (*item.asked, *item.waiting):
            self._show(candidate)
        while (word := choose(*_choices(first))) != "skip":
            try:
                return self._replies(word, item)
            except _ChangedMindError:
                continue
        return []

    def _question(self, candidate: Candidate) -> str:
        who = f'"{candidate.name}"' + (f" ({candidate.affiliation})" if candidate.affiliation else "")
        page = " or ".join(candidate.similar) if candidate.reason is Reason.DUPLICATE else candidate.page
        section = self._config.kind(candidate.kind).log_sections[0]
        on_page = f" on {page}" if page else ""
        return _QUESTIONS[candidate.reason].format(who=who, page=page, on_page=on_page, section=section)

    def _show(self, candidate: Candidate) -> None:
        if candidate.replaces:
            old = replaced_text(candidate, self._files, self._config)
            echo(f"  Now:  {self._guard.mask(unescape(old))}", fg="red")
        for sentence in candidate.text.splitlines() if candidate.reason is not Reason.REMOVE else ():
            echo(f"  Line: {unescape(uncited(sentence))}", fg="green")
        passages = sorted(self._passages.get(candidate.id, ()), key=lambda passage: passage.id)
        for passage in passages:
            echo(f"  Note: {one_line(': '.join(filter(None, (passage.speaker, passage.text))))}")
        if not passages and candidate.reason is Reason.JUDGEMENT:
            echo(f"  The passage cannot be shown, as {candidate.source} has changed since its fold.")

    def _replies(self, word: str, item: Item) -> list[Reply]:
        first = item.asked[0]
        if word == "no":
            return [Reply(candidate, agreed=False) for candidate in item.asked]
        if word == "same as" or not first.page:
            page = self._page(first)
        else:
            page = _pick(first.similar) if first.reason is Reason.DUPLICATE else ""
        name = self._new_name(first) if word == "edit" and first.reason is Reason.NEW_PAGE else ""
        is_written = word == "edit" or first.reason is Reason.JUDGEMENT
        is_same_draft = first.reason is Reason.NEW_PAGE and page == first.page
        return [
            Reply(
                candidate,
                page="" if is_same_draft else page,
                text=self._line(candidate) if is_written else "",
                name=name,
                always=word == "always",
            )
            for candidate in item.asked
        ]

    def _line(self, candidate: Candidate) -> str:
        """Empty if it stays as it was."""
        proposed = unescape(candidate.text)
        typed = self._publishable("Line", proposed)
        return "" if typed == proposed else escape(typed)

    def _new_name(self, candidate: Candidate) -> str:
        while (name := self._publishable("Name", candidate.name)) != candidate.name:
            path = self._resolver.new_path(name, candidate.kind)
            is_taken = path.casefold() in self._taken and path != candidate.page
            if not (is_taken or self._resolver.has_page(path) or self._resolver.exact(name, candidate.kind)):
                self._taken.add(path.casefold())
                return name
            echo('  That name has a page or a draft. Give another, or clear it and answer "same as".')
        return ""

    def _page(self, candidate: Candidate) -> str:
        """A page by its name or path. Anything less than equal is offered, and never taken for granted."""
        catalog, kinds = self._resolver.catalog, (candidate.kind, *(k.name for k in self._config.kinds))
        may_be_new = candidate.reason in (Reason.NEW_PAGE, Reason.DUPLICATE)
        while True:
            typed = self._publishable("Which page (its name; Enter goes back)")
            equal = [catalog.page(typed), *(page for kind in kinds for page in catalog.named(typed, kind))]
            if paths := [page.path for page in equal if page and page.exists]:
                return _pick(tuple(dict.fromkeys(paths)))
            close = (page.path for kind in kinds for page in catalog.similar(typed, kind) if page.exists)
            new = self._resolver.new_path(typed, candidate.kind)
            is_free = may_be_new and "/" not in typed and not self._resolver.has_page(new)
            if offered := tuple(dict.fromkeys((*close, *[new] * is_free))):
                return _pick(offered, new=new if is_free else "", always_ask=True)
            echo("  No page has that name. Try another, or press Enter to go back.")

    def _publishable(self, label: str, proposed: str = "") -> str:
        while typed := read_line(f"  {label}: ", proposed):
            if not self._guard.find(typed):
                return typed
            echo("  That holds a confidential value, such as an amount or an address. Leave it out.")
        raise _ChangedMindError


def _choices(candidate: Candidate) -> list[str]:
    if candidate.reason in _ONLY_YES_OR_NO:
        return ["yes", "no", "skip"]
    if candidate.reason is Reason.JUDGEMENT:  # A yes asks for the words, and for the page if there is none.
        return ["yes", "no", *["same as"] * bool(candidate.page), "skip"]
    is_first_name = candidate.reason is Reason.DUPLICATE and is_bare_name(candidate.name, candidate.kind)
    may_move = candidate.reason is not Reason.MISSING_SECTION
    return ["yes", *["always"] * is_first_name, "no", "edit", *["same as"] * may_move, "skip"]


def _pick(paths: tuple[str, ...], *, new: str = "", always_ask: bool = False) -> str:
    if len(paths) == 1 and not always_ask:
        return paths[0]
    numbered = {str(number): path for number, path in enumerate(paths, 1)}
    for number, path in numbered.items():
        echo(f"  {number}. {path}{' (a new page)' if path == new else ''}")
    while typed := read_line("  Which number (Enter goes back): "):
        if typed in numbered:
            return numbered[typed]
    raise _ChangedMindError
