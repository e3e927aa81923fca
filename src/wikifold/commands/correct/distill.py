"""`distill`: proposes summaries, each as a review of its own."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

from wikifold.claims import Usage
from wikifold.commands.ask.index import Indexed
from wikifold.commands.ask.naming import existing_page
from wikifold.commands.ask.questions import Questions
from wikifold.commands.fold.report import FoldReport
from wikifold.commands.fold.run import settle_reviews
from wikifold.config import THEMES
from wikifold.correct import summarise
from wikifold.correct.summarise import Material
from wikifold.errors import ModelError, SetupError
from wikifold.fold.questions import MOST_DRAFTS
from wikifold.fold.resolve import Resolver
from wikifold.language.cues import is_label
from wikifold.plan.edits import Edits
from wikifold.plan.logged import logged_plan
from wikifold.search.current import Current
from wikifold.search.rows import SearchEntry
from wikifold.search.store import Index
from wikifold.wiki.catalog import Page
from wikifold.wiki.events import Event, find_event
from wikifold.wiki.lines import Line, one_line
from wikifold.wiki.summary import with_summary
from wikifold.workspace.catalog import load_resolver
from wikifold.workspace.failures import shown_error
from wikifold.workspace.queue import read_queue
from wikifold.workspace.workspace import Workspace

_Due = list[tuple[Material, Event | None]]
_TAGGED = "SELECT value, owner FROM labels WHERE key = '' AND owner IN (SELECT path FROM members)"
_ENOUGH_NEW_LINES = 3


def distill(
    workspace: Workspace, page: str | None, tag: str | None, progress: Callable[[str], None]
) -> tuple[list[Event], FoldReport, Usage]:
    with workspace.writing():
        report, config = settle_reviews(workspace), workspace.config
        if report.failed:
            return [], report, Usage()
        edits, usage = Edits(workspace.files, config), Usage()
        tasks = Questions(workspace, progress).tasks()

        def gather(index: Index) -> tuple[_Due, list[list[Line]]]:
            due, current = _due(workspace, index, page, tag, report), Current(index)
            return due, [list(summarise.standing(m.lines, current, tasks)) for m, _ in due[:MOST_DRAFTS]]

        due, current_lines = Indexed(workspace, progress, edited=False).ask(gather)
        report.remaining = len(due[MOST_DRAFTS:])
        for done, ((material, last), lines) in enumerate(zip(due, current_lines, strict=False)):
            if config.budget and (usage.cost is None or usage.cost >= config.budget):
                report.remaining = len(due) - done
                break
            try:
                if config.model != "builtin":
                    progress(f"Summarising {material.page.path}")
                sentences, found = summarise.sentences_of(material.page, lines, config)
            except ModelError as error:
                error.path, usage = material.page.path, usage + getattr(error, "usage", Usage())
                report.errors.append(shown_error(error, config))
                continue
            usage += found.usage
            report.warnings += filter(None, [found.warning])
            text = "".join(edits.outline(material.page.path).rows)  # An entry's draft may say just this.
            if sentences and with_summary(text, sentences, ()) != text:
                edits.store(summarise.summary_event(material, sentences, last, config))
        events = list(edits.events.values())
        facts = [("Review Fold fired", ", ".join(event.path for event in events))]
        subject = events[0].payload_ref if len(events) == 1 else f"{len(events)} pages"
        commit = workspace.commit(logged_plan(edits, "distill", subject, facts))
        reviews = settle_reviews(workspace).reviews if events else report.reviews
        return events, replace(report, commit=commit, reviews=reviews), usage


def _due(workspace: Workspace, index: Index, path: str | None, tag: str | None, report: FoldReport) -> _Due:
    """What was named, if it has changed. Or else what has gained enough lines, most first."""
    files, config = workspace.files, workspace.config
    resolver, queue = load_resolver(files, config), read_queue(files, config)
    tagged, due = defaultdict[Page, list[SearchEntry]](list), _Due()
    for name, source in index.db.execute(_TAGGED).fetchall():
        if tag or not is_label(name):  # `meeting` is no theme.
            tagged[_theme_of(name, resolver)] += summarise.told_by(source, index, queue.events)
    named = [existing_page(path, resolver)] if path else [_theme_of(tag, resolver)] if tag else []
    pages = dict.fromkeys((*(page for page in resolver.catalog.pages() if page.exists), *tagged))
    withdrawn = queue.withdrawn
    for page in named or [page for page in pages if page.active]:
        material = summarise.material_of(page, index, tagged[page], withdrawn, config)
        if tag and not material.lines:
            raise SetupError("no folded note with that tag gave a line", "check the tag's spelling")
        if len(material.lines) < (least := 1 if named else _ENOUGH_NEW_LINES):
            continue
        if (last := find_event(workspace.files, material.event_id)) and last.open:
            awaited = f"A summary of {page.path} awaits review: see `wikifold review show {last.id}`."
            report.warnings += [awaited] * len(named)
        elif material.gained(last) >= least or (named and (not last or last.series != material.basis)):
            due.append((material, last))
    return sorted(due, key=lambda pair: (-pair[0].gained(pair[1]), pair[0].page.path))


def _theme_of(tag: str, resolver: Resolver) -> Page:
    """It need not exist yet."""
    path = resolver.new_path(name := one_line(tag), THEMES)
    drafted = resolver.catalog.page(path) or Page(path, THEMES, name.capitalize(), exists=False)
    return next(iter(resolver.exact(name, THEMES)), drafted)
