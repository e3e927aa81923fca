"""`fold --backfill`: reads the processed notes again, for pages that are newer than they are."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from wikifold.commands.ask.naming import existing_page
from wikifold.commands.fold.extraction import Extractions, usage_of
from wikifold.commands.fold.report import FoldOptions, FoldReport
from wikifold.commands.fold.run import settle_reviews
from wikifold.config import THEMES, Config
from wikifold.correct.backfill import Backfiller
from wikifold.errors import NoteError, SetupError
from wikifold.extract import make_extractor
from wikifold.fold.note import public_title
from wikifold.fold.resolve import Resolver
from wikifold.language.words import terms
from wikifold.names import fold_text
from wikifold.notes import Note, Source
from wikifold.plan.edits import Edits
from wikifold.plan.logged import appended_pages, logged_plan
from wikifold.plan.model import NoteOutcome
from wikifold.wiki import layout
from wikifold.wiki.catalog import Page
from wikifold.wiki.events import find_event
from wikifold.wiki.evidence import Evidence, stored_evidence
from wikifold.wiki.lines import unescape
from wikifold.workspace.catalog import load_resolver
from wikifold.workspace.failures import shown_error
from wikifold.workspace.inbox import Inbox
from wikifold.workspace.workspace import Workspace


def backfill(workspace: Workspace, options: FoldOptions) -> FoldReport:
    """`options.notes` names the pages; none means every page."""
    with workspace.writing():
        report = settle_reviews(workspace)
        if report.failed:
            return report
        files, config = workspace.files, workspace.config
        resolver, edits, inbox = load_resolver(files, config), Edits(files, config), Inbox(files, config)
        named = [_fit_page(resolver, edits, path) for path in options.notes]
        pages = {page.path for page in named or resolver.catalog.pages() if page.exists}
        backfiller = Backfiller(edits, resolver, inbox.retractions, pages)
        wanted = _words_of(named, resolver)
        work = [(s, note) for s, note in _processed(inbox, config, report) if _may_concern(note, wanted)]
        if work := _without_copies(work, inbox, edits):
            _read_again(workspace, inbox, backfiller, work, options, report)
        report.warnings += [
            f"{note} may be about {page}, but the match is not certain, so it gave no line"
            for page, note in backfiller.unsure
        ]
        facts = [("Appended", appended_pages(edits))]
        plan = logged_plan(edits, "backfill", ", ".join(options.notes) or "all pages", facts)
        report.commit = workspace.commit(plan) or report.commit
        return report


def _read_again(
    workspace: Workspace,
    inbox: Inbox,
    backfiller: Backfiller,
    work: list[tuple[Source, Note]],
    options: FoldOptions,
    report: FoldReport,
) -> None:
    config = workspace.config
    extractor = make_extractor(config)
    extractions = Extractions(workspace, inbox, backfiller.resolver.catalog, extractor)
    results = extractions.in_order(extractions.prepare(note, source) for source, note in work)
    for done, (source, note) in enumerate(work):
        if extractor.calls_a_model:
            options.announce(note, done, len(work))
        result = next(results, None)
        if result is None:
            report.warnings.append(f"{extractions.stopped} Run it again to go on.")
            return
        outcome = NoteOutcome(note.path, "processed", unit=note.unit, usage=usage_of(result))
        if isinstance(result, NoteError):
            report.notes.append(replace(outcome, error=shown_error(result, config, note.path)))
            continue
        evidence = _evidence(backfiller.edits, inbox, source, result.note)
        lines = backfiller.add(result, evidence, find_event(workspace.files, evidence.event))
        if lines or outcome.usage.calls:
            about = replace(outcome, title=unescape(evidence.title), date=evidence.date)
            report.notes.append(replace(about, source_type=note.source_type, lines=tuple(lines)))


def _processed(inbox: Inbox, config: Config, report: FoldReport) -> Iterator[tuple[Source, Note]]:
    """Without the notes that were edited since their fold: those go through a refold's review."""
    states = inbox.states()
    for path in sorted(inbox.sources):
        unfolded = states.get(path) == "draft" or (path in states and not inbox.records(path))
        try:
            if unfolded or inbox.is_archived(path):
                continue
            source = inbox.read(path)[0]
        except NoteError as error:
            report.warnings.append(f"Not read: {shown_error(error, config, path)}")
            continue
        for note in source.notes:
            record = inbox.record_of(note, path)
            if record and record.digest != note.digest:
                report.edited += [path] if path not in report.edited else []
            elif (record or path not in states) and not note.attributes.get("skipped"):
                yield source, note


def _without_copies(work: list[tuple[Source, Note]], inbox: Inbox, edits: Edits) -> list[tuple[Source, Note]]:
    """Of notes with the same words, the first. A repeat that gave lines of its own is no copy."""
    alike: dict[str, list[Evidence]] = {}
    repeated = Counter(record.digest for record in inbox.folded)
    repeated.update(note.digest for source, note in work if not inbox.record_of(note, source.path))
    for record in (record for record in inbox.folded if repeated[record.digest] > 1):
        alike.setdefault(record.digest, []).append(stored_evidence(edits, record.source, record.unit))
    seen = set()
    kept = []
    for source, note in work:
        originals = {e.source for e in alike.get(note.digest, ()) if e.lines or e.proposed}
        if note.path in originals if originals else note.digest not in seen:
            kept.append((source, note))
        seen.add(note.digest)
    return kept


def _evidence(edits: Edits, inbox: Inbox, source: Source, note: Note) -> Evidence:
    """A note that was marked as processed by hand has none yet."""
    if record := inbox.record_of(note, source.path):
        return stored_evidence(edits, record.source, record.unit)
    blobs = {file: inbox.blobs[file] for file in source.texts}
    return Evidence(note.path, note.unit, note.date.isoformat(), public_title(note), note.digest, blobs)


def _fit_page(resolver: Resolver, edits: Edits, written: str) -> Page:
    page = existing_page(written, resolver)
    if not page.active:
        fix = f"give it an active row in {layout.theme_index(resolver.config)}"
        raise SetupError("this theme is not active", fix, path=page.path)
    if not edits.has_log(page.path):
        fix = f"add the heading {edits.kind(page.path).log_sections[0]}"
        raise SetupError("it has no log section", fix, path=page.path)
    return page


def _words_of(pages: Sequence[Page], resolver: Resolver) -> set[str] | None:
    """One of these is in any note that concerns the pages. None if that cannot be told."""
    if not pages or (resolver.config.local_models and any(page.kind == THEMES for page in pages)):
        return None
    paths = {page.path for page in pages}
    learned = [record.name for record in resolver.answers.records if record.page in paths]
    words = [_words(" ".join((*page.names, page.overview))) for page in pages]
    return set().union(*words, *map(_words, learned)) if all(words) else None


def _may_concern(note: Note, wanted: set[str] | None) -> bool:
    """Spares a model the notes that never come near the pages."""
    if wanted is None:
        return True
    roster = (f"{person.name} {person.affiliation} {person.handle}" for person in note.participants)
    said = (f"{passage.speaker} {passage.text}" for passage in note.passages)
    labels = (note.title, *note.tags, *note.authors, *(name for _, name in note.hints))
    return any(not wanted.isdisjoint(_words(text)) for text in (*labels, *roster, *said))


def _words(text: str) -> set[str]:
    return set(terms(fold_text(text).replace("-", " ")))
