"""Finds what an earlier fold of a note left in the wiki."""

from collections.abc import Collection, Iterator

from wikifold.fold.refold import EarlierFold
from wikifold.plan.edits import Edits
from wikifold.wiki import layout
from wikifold.wiki.events import find_event
from wikifold.wiki.evidence import stored_evidence
from wikifold.wiki.lines import Line, as_label
from wikifold.workspace.inbox import Folded
from wikifold.workspace.workspace import Workspace


def earlier_fold(workspace: Workspace, record: Folded, siblings: Collection[Folded]) -> EarlierFold:
    """`siblings` are all the folds of its source."""
    evidence = stored_evidence(workspace.files, record.source, record.unit)
    cited = {evidence.source, *evidence.files, *(line.file for line in evidence.lines)}
    found = _lines_citing(workspace, cited, {line.page for line in evidence.lines})
    lines: dict[str, list[Line]] = {}
    for page, line in found:
        is_anyones = not evidence.unit and all(other.date != line.date for other in siblings if other.unit)
        if is_anyones or (line.date, line.title) == (evidence.date, evidence.title):
            lines.setdefault(page, []).append(line)
    return EarlierFold(evidence, find_event(workspace.files, evidence.event), lines)


def _lines_citing(workspace: Workspace, sources: set[str], likely: set[str]) -> Iterator[tuple[str, Line]]:
    """Every line that cites one of `sources`. `likely` pages are read whatever their encoding."""
    files, config = workspace.files, workspace.config
    folders = list(layout.page_folders(config))
    spellings = {spelling for source in sources for spelling in (source, as_label(source))}
    pages = {page for spelling in spellings for page in files.containing(spelling, folders)}
    edits = Edits(files, config)
    for page in sorted(page for page in {*pages, *likely} if layout.kind_of(page, config)):
        yield from ((page, line) for line in edits.lines(page) if line.source in sources)
