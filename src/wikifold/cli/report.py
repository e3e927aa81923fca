"""A fold's report, as text and as JSON."""

import shlex
from collections import Counter
from dataclasses import asdict
from typing import Any

from wikifold.claims import Usage
from wikifold.cli.common import DRY_RUN, echo, echo_list
from wikifold.commands.fold.report import FoldReport, Review
from wikifold.plan.model import NoteOutcome, PlannedLine
from wikifold.review.settle import Settled
from wikifold.text.plain import counted
from wikifold.wiki.events import Reason
from wikifold.wiki.lines import unescape

_NAMED_ASKS = (Reason.NEW_PAGE, Reason.SUMMARY)


def report_json(report: FoldReport) -> dict[str, Any]:
    return {
        "commit": report.commit,
        "notes": [_note_json(note) for note in report.notes],
        "settled": [_settled_json(settled) for settled in report.settled],
        "reviews": [review_json(review) for review in report.reviews],
        "rolling": report.rolling,
        "edited": report.edited,
        "remaining": report.remaining,
        "usage": asdict(report.usage),
        "warnings": report.warnings,
        "errors": report.errors,
    }


def review_json(review: Review) -> dict[str, Any]:
    event = review.event
    return {
        "id": event.id,
        "branch": review.branch,
        "url": review.url,
        "title": unescape(event.title),
        "note": event.payload_ref,
        "priority": event.priority,
        "questions": len(event.questions),
        "pages": [candidate.page for candidate in event.asked if candidate.page],
    }


def review_summary(review: Review) -> str:
    event = review.event
    nouns = Counter(c.reason if c.reason in _NAMED_ASKS else "question" for c, *_ in event.questions)
    parts = (counted(number, noun) for noun, number in sorted(nouns.items()))
    urgent = " (high priority)" if event.priority == "high" else ""
    return f"{event.id}  {unescape(event.title)}: {', '.join(parts)}{urgent}  {review.url or ''}".rstrip()


def usage_text(usage: Usage) -> str:
    cost = "price unknown" if usage.cost is None else f"${usage.cost:.4f}"
    return f"{counted(usage.calls, 'call')}, {counted(usage.tokens, 'token')}, {cost}"


def print_report(report: FoldReport, *, dry_run: bool = False) -> None:
    for settled in report.settled:
        print_settled(settled)
    for note in report.notes:
        _print_note(note, "Would fold" if dry_run else "Folded")
    if report.usage.calls:
        echo(f"Model: {usage_text(report.usage)}")
    for path in report.edited:
        refold = f"wikifold fold {shlex.quote(path)}"
        echo(f"{path} has changed since it was folded; to refold it, run: {refold}", fg="yellow")
    print_problems(report)
    if report.remaining:
        echo(f"{counted(report.remaining, 'note')} still pending. Next: wikifold fold --all")
    if dry_run:
        echo(DRY_RUN)
    elif report.reviews and (report.notes or report.settled):
        _print_next_step(report)


def print_files(files: dict[str, bytes]) -> None:
    for path, data in files.items():
        rows = data.decode(errors="replace").splitlines()
        echo_list(
            f"\n{path}", (row for row in rows if row.strip() and not row.startswith("<!--")), fg="green"
        )


def print_problems(report: FoldReport) -> None:
    for warning in report.warnings:
        echo(warning, err=True, fg="yellow")
    for error in (*(note.error for note in report.notes if note.error), *report.errors):
        echo(error, err=True, fg="red")


def _settled_json(settled: Settled) -> dict[str, Any]:
    shown = ("verdict", "created", "appended", "removed", "problems")
    return {"id": settled.event.id, **{key: getattr(settled, key) for key in shown}}


def _note_json(note: NoteOutcome) -> dict[str, Any]:
    return {
        "path": note.path,
        "status": note.status,
        "title": note.title or None,
        "date": note.date or None,
        "source_type": note.source_type or None,
        "unit": note.unit or None,
        "event": note.event,
        "participants": [{"name": p.name, "affiliation": p.affiliation or None} for p in note.participants],
        "lines": [
            {
                "page": p.page or None,
                "text": p.line.text,
                "fold": p.fold,
                "reason": p.reason,
                "source": p.line.source,
            }
            for p in note.lines
        ],
        "dropped": [{"reason": reason} for reason in note.dropped],
        "withheld": note.withheld,
        "usage": asdict(note.usage),
        "remark": note.remark or None,
        "error": note.error or None,
    }


def print_settled(settled: Settled) -> None:
    event = settled.event
    verdict = "Caught up" if settled.verdict == "updated" else settled.verdict.capitalize()
    if settled.verdict == "approved" and settled.declined:
        verdict = "Approved in part" if settled.created or settled.appended or settled.removed else "Answered"
    echo(f"{verdict}: {unescape(event.title)} ({event.date})", bold=True)
    for label, pages in (
        ("Created", settled.created),
        ("Removed a line from", settled.removed),
        ("Appended to", settled.appended),
    ):
        if pages:
            shown = (f"{page} ({n} lines)" if n > 1 else page for page, n in Counter(pages).items())
            echo(f"  {label} {', '.join(shown)}")
    if settled.declined:
        echo(f"  Declined {counted(settled.declined, 'line')}")
    for problem in settled.problems:
        echo(f"  Asking again, because {problem}", fg="yellow")


def _print_note(note: NoteOutcome, verb: str) -> None:
    if note.error:
        echo(f"Still pending: {note.path}", fg="red")
        return
    if not note.title:
        echo(f"{note.path}: {note.remark}")
        return
    echo(f"{verb} {note.path}: {note.title} ({note.date})", bold=True)
    for heading, fold, colour in (
        ("Appended", "immediate", "green"),
        ("Held for review", "review", "yellow"),
    ):
        if lines := [line for line in note.lines if line.fold == fold]:
            echo(f"  {heading}", fg=colour)
            for line in lines:
                echo(f"    {_line_text(line)}")
    if note.withheld:
        amounts = (f"{category} ({number})" for category, number in note.withheld.items())
        echo(f"  Withheld: {', '.join(amounts)}")
    if note.dropped:
        echo(f"  Dropped: {'; '.join(dict.fromkeys(note.dropped))}")
    if note.remark:
        echo(f"  {note.remark}")


def _line_text(planned: PlannedLine) -> str:
    reason = f" ({planned.reason})" if planned.fold == "review" else ""
    text = unescape(planned.line.text)
    place = f"{planned.page or 'no page'}{reason}"
    return f"{place}: {text if len(text) < 110 else text[:108] + '…'}" if text else place


def _print_next_step(report: FoldReport) -> None:
    fired = {note.event for note in report.notes}
    shown = [review for review in report.reviews if review.event.id in fired] or report.reviews
    echo(f"{counted(len(report.reviews), 'review')} open:")
    for review in shown[:5]:
        echo(f"  {review_summary(review)}")
    first = shown[0]
    if first.url:
        echo("Next: merge a pull request to approve it, or close it to decline.")
    else:
        echo(f"Next: wikifold review, or wikifold review show {first.event.id}")
