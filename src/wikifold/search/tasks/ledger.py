"""The list of tasks, from the index."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from wikifold.language.people import is_initials
from wikifold.language.vocabulary import phrase_set
from wikifold.language.words import terms, tokens
from wikifold.search.rows import Commitment
from wikifold.search.store import Index
from wikifold.search.tasks.checkpoint import Checkpoint
from wikifold.search.tasks.closing import Report
from wikifold.search.tasks.gists import deed_of_line, task_gist
from wikifold.search.tasks.likeness import Gist
from wikifold.search.tasks.model import Said, Task
from wikifold.search.tasks.parties import Parties
from wikifold.search.tasks.threads import Mention, Thread, Threads
from wikifold.text.patterns import lazy
from wikifold.wiki.task_states import Ruling

_Line = tuple[str, str, str, str, str]
"""Source, date, hash, page and text."""
_LABEL = lazy(r"\[?(.{1,60}?)\]? ?(?::|：|→|->|=>|[-–—] ) *(?=\S)")
_JOTTED = lazy(r"@?([^\W\d]+(?: [A-ZÀ-Þ]\w+)?) (to )?(?=[a-z])")
_SIGNED = lazy(r"(?<=\S) \(@?([^()]+)\)(?=\.?$)")
_SHORTEST_ID = 6
_NOTES_FOR_INITIALS = 3
# On one day, a tick is about what was set before it.
_TURN = {"listed": 0, "pledge": 0, "tick": 1, "report": 2}


def list_tasks(index: Index, parties: Parties, rulings: Iterable[Ruling], names: object) -> list[Task]:
    """Closed ones too, soonest due first. `names` is all that `parties` was made from."""
    query = "SELECT source, date, hash, page, text FROM entries WHERE type = 'line' ORDER BY page"
    rows = [row for _, row in index.all(Commitment)]
    tasks = follow_tasks(rows, index.db.execute(query), parties, rulings, Checkpoint(index, names))
    return [task._replace(text=_without_owner(task)) for task in tasks]


def _without_owner(task: Task) -> str:
    """`Ann to send it`, `@ann send it` and `send it (Ann)` are all `Send it`. A whole sentence stays."""
    text = task.text
    own = {word.lstrip("@") for owner in task.owners for word in owner.name.casefold().split()}
    for found in (_JOTTED.match(text), _SIGNED.search(text)):
        if found and own.issuperset(found[1].casefold().split()):
            rest = text.replace(found[0], "", 1)
            text = rest if found.start() or found[2] or tokens(rest)[0] in phrase_set("tasks.deeds") else text
    return text[0].upper() + text[1:] if text.partition(" ")[0].islower() else text


def follow_tasks(
    rows: Iterable[Commitment],
    lines: Iterable[_Line],
    parties: Parties,
    rulings: Iterable[Ruling],
    checkpoint: Checkpoint | None = None,
) -> list[Task]:
    latest: dict[str, Ruling] = {}
    for ruling in sorted(rulings, key=lambda ruling: ruling.at):
        latest |= dict.fromkeys(ruling.keys, ruling)
    rows = sorted(rows, key=lambda r: (r.date, _TURN[r.says], r.source))
    ledger, threads = _Ledger(rows, lines, parties), Threads()
    if checkpoint:
        threads = checkpoint.followed(rows, list(map(ledger.inputs, rows)), ledger.follow)
    else:
        for row in rows:
            ledger.follow(row, threads)
    tasks = [_ruled(ledger.task(thread), latest) for thread in threads.all]
    short = Counter(task.id[:_SHORTEST_ID] for task in tasks)
    tasks = [t._replace(id=t.id[: _SHORTEST_ID if short[t.id[:_SHORTEST_ID]] == 1 else None]) for t in tasks]
    return sorted(tasks, key=lambda task: (not task.due, task.due, task.date))


def _ruled(task: Task, latest: dict[str, Ruling]) -> Task:
    """A person's word beats a note's. Only a note written since can close what they reopened."""
    ruling = max((latest[key] for key in task.keys if key in latest), key=lambda r: r.at, default=None)
    if ruling is None or (ruling.state == "open" and task.closed_by and task.closed_by.date > ruling.at):
        return task
    return task.ruled(ruling.state, ruling.at)


class _Ledger:
    def __init__(self, rows: Iterable[Commitment], lines: Iterable[_Line], parties: Parties) -> None:
        self._parties = parties
        self._series: dict[str, dict[tuple[str, str], None]] = defaultdict(dict)
        for row in rows:
            self._series[row.series][row.source, row.date] = None
        self._lines: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
        self._pages: dict[tuple[str, str], list[str]] = defaultdict(list)
        for source, date, line, page, text in lines:
            self._lines[source, line].append((page, text))
            self._pages[source, date].append(page)

    def inputs(self, row: Commitment) -> object:
        """All that `follow` reads of the wiki, apart from its names."""
        return row, self._around(row), self._lines.get((row.source, row.told))

    def _around(self, row: Commitment) -> list[str]:
        """The pages that its note wrote on. For initials, also those of the last notes of its series."""
        notes = [(row.source, row.date)]
        if any(map(is_initials, row.owners.split("\t"))):
            earlier = [note for note in self._series[row.series] if note[1] < row.date]
            notes += earlier[-_NOTES_FOR_INITIALS:]
        return [page for note in notes for page in self._pages[note]]

    def follow(self, row: Commitment, threads: Threads) -> None:
        row, gists = self._as_told(row)
        if row.closes:
            threads.note_completion(row)
            return
        in_note = self._around(row)
        if row.says == "report":
            for gist in gists:
                threads.note_report(Report(row, self._parties, in_note), gist)
            if row.changes:
                threads.note_change(row, Gist.parse(row.changes))
            return
        owners = self._parties.owners(row, in_note)
        is_named, said = bool(owners), row.text.casefold()
        if row.otherwise and not is_named:
            owners = (self._parties.called(row.otherwise),)
        for gist in gists:
            names = [*(owner.name for owner in owners), *row.owners.split("\t") * is_named]
            names = [word for name in names for word in name.split() if word.casefold() in said]
            mention = Mention(row, gist.without(names), owners, is_named)
            if row.says == "tick":
                threads.note_tick(mention)
            elif owners or row.says == "listed":
                threads.note_task(mention)

    def _as_told(self, row: Commitment) -> tuple[Commitment, Sequence[Gist]]:
        """A model's line says it better than its passage, if the line stands on a page."""
        if told := row.told and self._lines.get((row.source, row.told)):
            row = row._replace(text=told[0][1])
            return row, [task_gist(deed_of_line(row.text))]
        return row, list(map(Gist.parse, row.gists.splitlines()))

    def task(self, thread: Thread) -> Task:
        rows, owners = [mention.row for mention in thread.mentions], thread.owners
        worded = thread.worded
        row, in_note = worded.row, self._pages[worded.row.source, worded.row.date]
        text = (_without_label(row) if worded.is_named else row.text).removesuffix(f" (due {row.due})")
        lines = [
            told for r in rows for line in r.lines.split() for told in self._lines.get((r.source, line), ())
        ]
        named = [*self._parties.named_in(text, in_note)]
        named += [self._parties.called(row.counterpart, row.series, in_note)] if row.counterpart else []
        met = [party for party in self._parties.named_in(row.title, in_note) if party != self._parties.writer]
        counterparts = [party for party in named if not any(party.is_called_like(o) for o in owners)]
        if not counterparts and owners and all(map(self._parties.is_ours, owners)):
            # A name that has no page may be the one meant, and not the person met.
            likely = filter(self._parties.is_organisation, met) if worded.gist.marks else met
            counterparts = [party for party in likely if not self._parties.is_ours(party)]
        about = (
            *(p.page for p in (*counterparts, *met)),
            *self._parties.themes_in(text),
            *(p for p, _ in lines),
        )
        words = set(terms(text)) if lines else set()
        return Task(
            id=rows[0].key,
            text=text,
            owners=owners,
            counterparts=tuple(dict.fromkeys(counterparts)),
            about=tuple(p for p in dict.fromkeys(about) if p and all(p != owner.page for owner in owners)),
            due=thread.due,
            date=rows[0].date,
            sources=tuple(dict.fromkeys(r.source for r in rows)),
            on_page=any(words.issubset(terms(line)) for line in {line for _, line in lines}),
            keys=tuple(dict.fromkeys(r.key for r in rows)),
            state="done" if thread.closed_by else "open",
            closed_by=_said(thread.closed_by),
            hint=None if thread.closed_by else _said(thread.hint),
            changed_by=_said(thread.changed_by),
        )


def _without_label(row: Commitment) -> str:
    label = _LABEL.match(row.text)
    return row.text[label.end() :] if label and label[1] == row.owners else row.text


def _said(row: Commitment | None) -> Said | None:
    return Said(row.date, row.text, row.source) if row else None
