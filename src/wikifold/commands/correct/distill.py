"""`distill`: proposes summaries, each as a review of its own."""

from collections.abc import Callable
from dataclasses import replace

from wikifold.claims import Usage
from wikifold.commands.ask.index import Indexed
from wikifold.commands.ask.naming import existing_page
from wikifold.commands.correct.distill_sources import Materials
from wikifold.commands.fold.report import FoldOptions, FoldReport
from wikifold.commands.fold.run import fold
from wikifold.correct import summarise
from wikifold.correct.summarise import Material
from wikifold.errors import ModelError, SetupError
from wikifold.fold.questions import MOST_DRAFTS
from wikifold.plan.edits import Edits
from wikifold.plan.logged import logged_plan
from wikifold.search.store import Index
from wikifold.wiki.events import Event, find_event
from wikifold.wiki.lines import Line
from wikifold.wiki.summary import SUMMARY, citations
from wikifold.workspace.failures import shown_error
from wikifold.workspace.workspace import Workspace

_Due = list[tuple[Material, Event | None]]
_SETTLE = FoldOptions(settle_only=True)


def distill(
    workspace: Workspace, page: str | None, tag: str | None, progress: Callable[[str], None]
) -> tuple[list[Event], FoldReport, Usage]:
    with workspace.writing():
        report, config = fold(workspace, _SETTLE), workspace.config
        if report.failed:
            return [], report, Usage()
        edits, usage = Edits(workspace.files, config), Usage()

        def gather(index: Index) -> tuple[_Due, list[list[Line]]]:
            materials = Materials(index, workspace)
            due = (
                _named(workspace, materials, page, tag, report)
                if page or tag
                else _changed(workspace, materials)
            )
            return due, [list(materials.standing(material)) for material, _ in due[:MOST_DRAFTS]]

        due, current_lines = Indexed(workspace, progress, committed=True).ask(gather)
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
            if sentences and not _stands(edits, material, sentences):
                edits.store(summarise.summary_event(material, sentences, last, config))
        events = list(edits.events.values())
        facts = [("Review Fold fired", ", ".join(event.path for event in events))]
        subject = events[0].payload_ref if len(events) == 1 else f"{len(events)} pages"
        commit = workspace.commit(logged_plan(edits, "distill", subject, facts))
        reviews = fold(workspace, _SETTLE).reviews if events else report.reviews
        return events, replace(report, commit=commit, reviews=reviews), usage


def _named(
    workspace: Workspace, materials: Materials, path: str | None, tag: str | None, report: FoldReport
) -> _Due:
    page = existing_page(path, materials.resolver) if path else materials.theme_of(tag or "")
    material = materials.of(page)
    if tag and not material.lines:
        raise SetupError(
            "no folded note with that tag says anything to summarise", "check the tag's spelling"
        )
    last = find_event(workspace.files, material.event_id)
    if last and last.open:
        report.warnings.append(
            f"A summary of {page.path} awaits review: see `wikifold review show {last.id}`."
        )
    fresh = last is None or not (last.open or last.series == material.basis)
    return [(material, last)] if material.lines and fresh else []


def _changed(workspace: Workspace, materials: Materials) -> _Due:
    """Those that have gained most come first."""
    pages = [page for page in materials.resolver.catalog.pages() if page.exists]
    pages += [materials.theme_of(tag) for tag, _ in materials.tags.values()]
    found = map(materials.of, {page.path: page for page in pages if page.active}.values())
    long_enough = (material for material in found if len(material.lines) >= summarise.ENOUGH_NEW_LINES)
    pairs = ((material, find_event(workspace.files, material.event_id)) for material in long_enough)
    due = [
        (m, last)
        for m, last in pairs
        if m.gained(last) >= summarise.ENOUGH_NEW_LINES and not (last and last.open)
    ]
    return sorted(due, key=lambda pair: (-pair[0].gained(pair[1]), pair[0].page.path))


def _stands(edits: Edits, material: Material, sentences: list[str]) -> bool:
    """Whether the page says just this already, as the draft of an entry does."""
    rows = [row.strip() for row in edits.outline(material.page.path).text_of((SUMMARY,)).splitlines()]
    return [row[2:] for row in rows if citations(row)] == sentences
