"""Each refusal of the gate, for any kind of Plan."""

from contextlib import nullcontext
from dataclasses import replace

import pytest

from wikifold.config import Config
from wikifold.errors import NoteError
from wikifold.plan.gate import check_plan
from wikifold.plan.model import NoteOutcome, Plan, PlannedLine
from wikifold.wiki.events import Candidate, Event, Reason, State
from wikifold.wiki.evidence import Evidence, LineEvidence
from wikifold.wiki.lines import Line, short_hash
from wikifold.wiki.log import log_block
from wikifold.wiki.renames import Rename

PAGE, NOTE = "people/a.md", "inbox/a.md"
TEXT = "# Verified facts\n- True\n\n# Interactions\n"
LINE = Line("2026-03-02", "Sync", "Opened the depot.", NOTE)
SECRET = LINE._replace(text="Opened the Heron depot.")
HEAD = "---\nsource_type: manual_memo\ndate: 2026-03-02\ntitle: Sync\nstatus: processed\n---\n"
OUTCOME = NoteOutcome(NOTE, "processed", "Sync", lines=(PlannedLine(PAGE, LINE),))


class Before(dict):
    read = dict.get


def event_of(*lines, state=State.WAITING, **fields):
    held = tuple(Candidate(Reason.UNCERTAIN, "people", "A", PAGE, n.text, NOTE, state=state) for n in lines)
    return replace(
        Event("evt-1", "team", "all", "2026-03-02T10:00:00", NOTE, "Sync", "2026-03-02", held), **fields
    )


def evidence_of(*lines):
    proofs = tuple(LineEvidence(PAGE, short_hash(line.text), NOTE, 1, 1, "x") for line in lines)
    evidence = Evidence(NOTE, "", "2026-03-02", "Sync", "x", {}, lines=proofs)
    return {evidence.path: evidence.to_bytes()}


def appending(line):
    return {"writes": {PAGE: f"{TEXT}{line}\n"}, "appended": (PlannedLine(PAGE, line),)}


def check(writes, action="settle", before=(), **fields):
    files = {PAGE: TEXT.encode(), "log.md": b"# Log\n", NOTE: HEAD.encode(), **dict(before)}
    data = {path: each.encode() if isinstance(each, str) else each for path, each in writes.items()}
    check_plan(Plan(action, "", data, **fields), Before(files), Config(confidential_terms=("Heron",)))


def settling(line):
    """A plan that folds a line which an event held."""
    event, plan = event_of(line), appending(line)
    return plan | {"writes": plan["writes"] | {event.path: None}, "before": {event.path: event.to_bytes()}}


def folding(**writes):
    plan = appending(LINE)
    changed = plan["writes"] | evidence_of(LINE) | {"log.md": "# Log\nmore\n"} | writes
    return plan | {"writes": {path: data for path, data in changed.items() if data}, "outcome": OUTCOME}


def firing(event):
    return {"writes": {event.path: event.to_bytes()}, "events": (event,)}


@pytest.mark.parametrize("plan", [settling(LINE), folding(), firing(event_of(LINE))])
def test_a_sound_plan_passes(plan):
    check(**plan)


def test_words_that_only_move_are_not_new():
    moved = {PAGE: None, "people/b.md": f"{TEXT}{SECRET}\n"}
    check(moved, "merge", {PAGE: f"{TEXT}{SECRET}\n".encode()}, approved=frozenset(moved))


@pytest.mark.parametrize(
    ("plan", "fault"),
    [
        ({"writes": {"people/../../x": ""}}, "leaves the wiki"),
        ({"writes": {"people/new.md": TEXT}}, "without a review"),
        ({"writes": {PAGE: None}}, "without a review"),
        ({"writes": {PAGE: TEXT.replace("True", "False") + f"{LINE}\n"}}, "outside its log section"),
        ({"writes": {PAGE: TEXT.replace("- True\n", f"- True\n{LINE}\n")}}, "outside its log section"),
        (appending(LINE) | {"writes": {PAGE: TEXT + "- 2026-03-02: no citation\n"}}, "line format"),
        ({"writes": {"log.md": "Rewritten\n"}}, "earlier blocks"),
        (firing(event_of(LINE, scope="")), "event evt-1 is incomplete"),
        (folding(**{"log.md": ""}), "no block for the note"),
        (folding(**dict.fromkeys(evidence_of(), "")), "no evidence file"),
        (folding(**{NOTE: HEAD.replace("processed", "pending")}), "not marked processed"),
        (folding(**evidence_of()), "a line has no evidence"),
        (appending(LINE), "a line has no evidence"),
        (appending(LINE) | {"approved": frozenset([PAGE])}, "a line has no evidence"),
        (settling(SECRET), "a confidential value"),
        (settling(LINE._replace(text="Paid $40,000 for the depot.")), "a confidential value"),
        (settling(LINE._replace(title="Heron sync")), "a confidential value"),
        (firing(event_of(SECRET)), "a confidential value"),
        (firing(event_of(LINE, gist=SECRET.text)), "a confidential value"),
        (
            {
                "writes": {PAGE: f"- Runs Heron. (source: {NOTE}, 2026-03-02)\n{TEXT}"},
                "approved": frozenset([PAGE]),
            },
            "a confidential value",
        ),
        (
            {
                "writes": {
                    "log.md": "# Log\n"
                    + log_block("2026-03-02", "ingest", "S", [("source", NOTE), ("Gist", "Heron")])
                }
            },
            "a confidential value",
        ),
    ],
)
def test_the_gate_refuses(plan, fault):
    with pytest.raises(NoteError, match=fault):
        check(**plan)


@pytest.mark.parametrize(
    "change, refusal",
    [
        (lambda text: text, None),
        (lambda text: text.replace("Opened", "Closed"), "more than the citations"),
        (lambda text: text.replace("True", "False"), "more than the citations"),
        (lambda text: text.replace("inbox/b.md", "inbox/c.md"), "more than the citations"),
        (lambda text: f"{text}\n", "more than the citations"),
    ],
)
def test_a_rename_may_change_citations_and_nothing_else(change, refusal):
    renames, before = (Rename(NOTE, "inbox/b.md", LINE.date),), {PAGE: f"{TEXT}{LINE}\n".encode()}
    page = {PAGE: change(f"{TEXT}{LINE._replace(source='inbox/b.md')}\n")}
    record = {"events/renamed.jsonl": '{"old": "inbox/a.md", "new": "inbox/b.md", "date": "2026-03-02"}\n'}
    with pytest.raises(NoteError, match=refusal) if refusal else nullcontext():
        check(page | record, "rename", before, renames=renames)
    with pytest.raises(NoteError, match="not on record"):
        check(page, "rename", before, renames=renames)
    with pytest.raises(NoteError, match="outside its log section"):
        check(page | record, "rename", before)
