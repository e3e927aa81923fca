"""The passage behind a line, read from the note as it is now, and masked."""

from collections.abc import Iterator
from dataclasses import asdict, field, replace
from itertools import takewhile
from pathlib import Path
from typing import Literal

from wikifold.commands.ask.naming import find_page
from wikifold.errors import NoteError, SetupError
from wikifold.frozen import frozen
from wikifold.git.snapshot import Snapshot
from wikifold.guard import WITHHELD, Guard
from wikifold.notes import Note, status_path
from wikifold.search.passages import PassageState, in_context, likeliest, locate
from wikifold.text import frontmatter
from wikifold.text.encoding import decode
from wikifold.wiki import layout
from wikifold.wiki.evidence import Evidence, LineEvidence, stored_evidence
from wikifold.wiki.lines import Line, parse_line, short_hash, unescape
from wikifold.wiki.sections import Outline
from wikifold.wiki.summary import Citation, citations, uncited
from wikifold.workspace.catalog import load_resolver
from wikifold.workspace.inbox import Inbox
from wikifold.workspace.workspace import Workspace

Origin = Literal["fold", "reviewer", "reworded", "summary", "hand"]


@frozen
class Quote:
    line: int
    """Its row in `Why.file`; 0 for a roster in the front matter."""
    speaker: str
    text: str
    cited: bool
    """False for the context around the evidence."""


@frozen
class Why:
    page: str
    line: int
    text: str
    origin: Origin = "hand"
    date: str | None = None
    title: str | None = None
    source: str | None = None
    note: Literal["unchanged", "changed", "missing", "unreadable", "unknown"] = "unknown"
    passage: PassageState | None = None
    check: str | None = None
    """How the fold checked the line's meaning."""
    file: str | None = None
    """Where the note's text is: the source, or the sidecar of one that is not Markdown."""
    topics: tuple[str, ...] = ()
    quotes: list[Quote] = field(default_factory=list)
    rests_on: list[str] = field(default_factory=list)
    """For a sentence of a summary: the lines that it cites, or their notes if the page lacks them."""

    def shown(self) -> dict[str, object]:
        return asdict(self)


def why(workspace: Workspace, address: str, directory: Path, context: int) -> Why:
    page, row, rows = _row_at(workspace, address, directory)
    line = parse_line(rows[row - 1])
    if line is None:
        return _not_a_line(page, row, rows)
    answer = Why(page, row, unescape(line.text), "hand", line.date, unescape(line.title), line.source)
    in_wiki = not line.source.startswith(("/", ".."))
    files = workspace.files.changed(workspace.uncommitted(line.source) if in_wiki else {})
    inbox = Inbox(files, workspace.config)
    origin, evidence, proofs = _best_evidence(line, page, rows, inbox, files)
    source = inbox.source_of(line.source)
    answer = replace(answer, origin=origin, check=(proofs[0].check or None) if origin == "fold" else None)
    if source is None:
        return replace(answer, note="unknown" if in_wiki and files.listing(line.source) else "missing")
    if evidence is None:
        return answer
    try:
        read, contents = inbox.read(source)
    except NoteError:
        return replace(answer, note="unreadable")
    note = next((note for note in read.notes if _is_of(evidence, note, source, inbox)), None)
    answer = replace(answer, note="unchanged" if note and note.digest == evidence.digest else "changed")
    if not proofs or note is None:
        return replace(answer, passage="gone" if proofs else None)
    masked = Guard(workspace.config.confidential_terms).mask_note(note).note
    proof = likeliest(masked, proofs, answer.text) if origin == "reworded" else proofs[0]
    return _with_passage(answer, masked, proof, contents, context)


def _row_at(workspace: Workspace, address: str, directory: Path) -> tuple[str, int, list[str]]:
    written, _, number = address.rpartition(":")
    if not (written and number.isdecimal() and len(number) < 10):
        raise SetupError("that is not PAGE:LINE", "write it like people/jane-doe.md:12")
    workspace.require_layout()
    page = workspace.wiki_path(written, directory)
    if layout.kind_of(page, workspace.config) is None:
        page = find_page(written, load_resolver(workspace.files, workspace.config)).path
    data = workspace.files.changed(workspace.uncommitted(page)).read(page)
    if data is None:
        raise SetupError("there is no such page", "find the line with `wikifold search`", path=page)
    rows, row = Outline(decode(data, page).text).rows, int(number)
    if not (0 < row <= len(rows) and rows[row - 1].strip()):
        raise SetupError("there is no text there", "find the line with `wikifold brief`", path=page, line=row)
    return page, row, rows


def _not_a_line(page: str, row: int, rows: list[str]) -> Why:
    text = rows[row - 1].strip()
    if not (cited := citations(text)):
        return Why(page, row, text)
    lines = ((number, parse_line(written)) for number, written in enumerate(rows, 1))
    places = {Citation(line.source, line.date): f"{page}:{number}" for number, line in lines if line}
    rests_on = [places.get(citation, citation.source) for citation in cited]
    return Why(page, row, unescape(uncited(text)).removeprefix("- "), "summary", rests_on=rests_on)


def _best_evidence(
    line: Line, page: str, rows: list[str], inbox: Inbox, files: Snapshot
) -> tuple[Origin, Evidence | None, list[LineEvidence]]:
    """The sentence's hash decides, since a page may have been renamed or merged."""
    records = (r for r in inbox.folded if line.source in (r.source, *r.files) or _is_inside(line, r.source))
    folds = [stored_evidence(files, record.source, record.unit) for record in records]
    folds.sort(key=lambda fold: (fold.date != line.date, fold.title != line.title))
    same_note = [fold for fold in folds if fold.date == line.date]
    ways: tuple[tuple[Origin, list[Evidence], str | None, str | None], ...] = (
        ("fold", folds, short_hash(line.text), page),
        ("fold", folds, short_hash(line.text), None),
        ("reviewer", same_note, short_hash(""), page),
        ("reworded", same_note, None, page),
        ("reviewer", same_note, short_hash(""), ""),
    )
    standing = {short_hash(other.text) for other in map(parse_line, rows) if other}
    # Several lines of one note may have been reworded. They mostly stand in the order of their evidence.
    vouched = {proof.line for fold in same_note for proof in fold.lines}
    above = takewhile(lambda other: other != line, filter(None, map(parse_line, rows)))
    rank = sum(other.note_key == line.note_key and short_hash(other.text) not in vouched for other in above)
    for origin, among, sentence, sent_to in ways:
        for fold in among:
            sent = (proof for proof in fold.lines if sent_to in (None, proof.page))
            if fits := [p for p in sent if (p.line == sentence if sentence else p.line not in standing)]:
                return origin, fold, [fits[min(rank, len(fits) - 1)], *fits]
    return "hand", next(iter(same_note), None), []


def _is_inside(line: Line, folder: str) -> bool:
    return line.source.startswith(f"{folder}/")


def _is_of(evidence: Evidence, note: Note, source: str, inbox: Inbox) -> bool:
    record = inbox.record_of(note, source)
    return record is not None and (record.source, record.unit) == (evidence.source, evidence.unit)


def _with_passage(
    answer: Why, note: Note, proof: LineEvidence, contents: dict[str, bytes], context: int
) -> Why:
    state, cited = locate(note, proof, answer.text, note_changed=answer.note == "changed")
    file = status_path(proof.file)
    above = frontmatter.parse(decode(contents.get(file, b""), file).text, file).body_line

    def quotes() -> Iterator[Quote]:
        for passage in in_context(note, cited, context):
            row = passage.start and passage.start + above
            if not passage.held:
                yield Quote(row, passage.speaker, passage.text, passage in cited)
            else:
                yield Quote(row, "", WITHHELD, passage in cited)

    topics = cited[0].topics if cited and not cited[0].held else ()
    return replace(answer, passage=state, file=file, topics=topics, quotes=list(quotes()))
