"""The quality gate. It looks at a Plan's bytes, not at how they were made, before every commit."""

from collections.abc import Iterator
from itertools import takewhile
from operator import eq

from wikifold.config import Config, Kind
from wikifold.errors import NoteError
from wikifold.notes import peek_status
from wikifold.plan.model import NoteOutcome, Plan
from wikifold.plan.new_words import NewWords
from wikifold.text import frontmatter
from wikifold.text.encoding import decode
from wikifold.wiki import layout
from wikifold.wiki.events import FOLD_REQUEST, Event
from wikifold.wiki.evidence import evidence_path
from wikifold.wiki.layout import Files
from wikifold.wiki.lines import parse_line, with_plain_lines
from wikifold.wiki.log import with_gists
from wikifold.wiki.renames import Moves, read_renames
from wikifold.wiki.sections import VERIFIED, outline_of

_EVENT_FIELDS = (
    "id",
    "scope",
    "source",
    "target",
    "type",
    "priority",
    "created",
    "payload_ref",
    "chain_depth",
)
_EVENT_SECTIONS = ("Fold candidates", "Inferred category", "Gist")
_NOTE_FIELDS = ("source_type", "date", "title", "status")


def check_plan(plan: Plan, before: Files, config: Config) -> None:
    faults = [*_page_faults(plan, before, config), *_log_faults(plan, before)]
    faults += [fault for event in plan.events for fault in _event_faults(event, plan)]
    if plan.outcome and plan.outcome.title:
        faults += _note_faults(plan.outcome, plan, before)
    faults += NewWords(plan, before, config).faults()
    if faults:
        fix = "nothing was written; this is a fault in wikifold, so please report it"
        path = plan.outcome.path if plan.outcome else ""
        raise NoteError(f"the quality gate refused: {faults[0]}", fix, path=path)


def _page_faults(plan: Plan, before: Files, config: Config) -> Iterator[str]:
    moves = Moves(plan.renames)
    if plan.renames:
        recorded = read_renames(plan.writes.get(layout.RENAMED) or before.read(layout.RENAMED))
        if not {rename[:2] for rename in plan.renames} <= {rename[:2] for rename in recorded}:
            yield "a citation would move to a note that is not on record as renamed"
    for path, data in plan.writes.items():
        if path.startswith("/") or {"..", ".git"} & set(path.lower().split("/")):
            yield "a path leaves the wiki"
        kind = layout.kind_of(path, config)
        if kind is None or path in plan.approved:
            continue
        old = before.read(path)
        if old is None or data is None:
            yield f"{path} would be created or deleted without a review"
        elif plan.renames:
            yield from _rename_faults(path, old, data, moves)
        else:
            yield from _insert_faults(path, old, data, plan, kind)


def _rename_faults(path: str, old: bytes, new: bytes, moves: Moves) -> Iterator[str]:
    was, text = decode(old, path), decode(new, path).text
    if with_plain_lines(text) != with_plain_lines(moves.page(was.text)) or new != was.encode(text):
        yield f"{path} would change in more than the citations of a renamed note"


def _insert_faults(path: str, old: bytes, new: bytes, plan: Plan, kind: Kind) -> Iterator[str]:
    was, now = outline_of(old, path), outline_of(new, path)
    form = with_plain_lines if path in plan.relinked else str
    added = _inserted_rows(list(map(form, was.rows)), list(map(form, now.rows)))
    log = now.section(kind.log_sections) or ()
    lines = [now.rows[row] for row in added or () if now.rows[row].strip()]
    planned = sum(line.page == path for line in plan.appended)
    if added is None or any(row not in log or row in now.hidden for row in added):
        yield f"{path} would change outside its log section"
    elif was.text_of(VERIFIED).split() != now.text_of(VERIFIED).split():
        yield f"the verified facts of {path} would change"
    elif len(lines) != planned or not all(map(parse_line, lines)):
        yield f"a line for {path} is not in the line format"


def _inserted_rows(old: list[str], new: list[str]) -> list[int] | None:
    """Which rows of `new` were inserted into `old`; None if anything else changed."""
    added, kept = [], sum(takewhile(bool, map(eq, old, new)))
    for row, text in enumerate(new[kept:], kept):
        last = kept == len(old) - 1  # It may have gained its line ending.
        if kept < len(old) and (text == old[kept] or (last and text.rstrip("\r\n") == old[kept])):
            kept += 1
        else:
            added.append(row)
    return added if kept == len(old) else None


def _log_faults(plan: Plan, before: Files) -> Iterator[str]:
    if layout.LOG not in plan.writes:
        return
    old, new = before.read(layout.LOG) or b"", plan.writes[layout.LOG] or b""
    if plan.action == "retract":  # A person has ordered words out of the wiki, and a gist may repeat them.
        old, new = (with_gists(decode(log).text, lambda *_: "").encode() for log in (old, new))
    if not new.startswith(old):
        yield "earlier blocks of the log would change"


def _event_faults(event: Event, plan: Plan) -> Iterator[str]:
    if event.path not in plan.writes:
        return
    document = frontmatter.parse((plan.writes[event.path] or b"").decode(), event.path)
    complete = all(map(document.string, _EVENT_FIELDS)) and document.string("type") == FOLD_REQUEST
    if not complete or any(f"\n## {section}\n" not in document.body for section in _EVENT_SECTIONS):
        yield f"the event {event.id} is incomplete"


def _note_faults(outcome: NoteOutcome, plan: Plan, before: Files) -> Iterator[str]:
    if layout.LOG not in plan.writes:
        yield "the log has no block for the note"
    path = evidence_path(outcome.path, outcome.unit)
    if not (plan.writes.get(path) or before.read(path)):
        yield "the note has no evidence file"
    if outcome.path.endswith(".md") and not outcome.unit:
        note = plan.writes.get(outcome.path) or before.read(outcome.path) or b""
        document = frontmatter.parse(decode(note, outcome.path).text, outcome.path)
        # The tool's own output gets no inferred fields, and no lines either.
        incomplete = outcome.lines and not all(map(document.string, _NOTE_FIELDS))
        if peek_status(note) != "processed" or incomplete:
            yield "the note's front matter would be incomplete or not marked processed"
