"""The Action's job summary, from the output of `fold --json`."""

from collections.abc import Iterator, Sequence
from typing import Any

from wikifold.review.inert import inert, link
from wikifold.text.plain import counted
from wikifold.wiki.lines import unescape

# GitHub shows nothing at all of a summary over 1 MiB.
MOST_BYTES = 1_000_000


def summary(report: dict[str, Any], problems: Sequence[str], *, preview: bool) -> str:
    text, size = [], 0
    for row in _rows(report, problems, preview):
        if (size := size + len(row.encode(errors="replace")) + 1) > MOST_BYTES:
            text.append("\nThe rest is too long to show here.")
            break
        text.append(row)
    return "\n".join(text) + "\n"


def _rows(report: dict[str, Any], problems: Sequence[str], preview: bool) -> Iterator[str]:
    notes = [note for note in report.get("notes", ()) if note["status"] == "processed"]
    done = f"{'would fold' if preview else 'folded'} {counted(len(notes), 'note')}"
    yield f"## wikifold {done if report else 'could not run'}"
    if preview:
        yield "\nA preview with the builtin extractor. Nothing was written."
    if remaining := report.get("remaining"):
        yield f"\n{counted(remaining, 'more note')} will follow in later runs."
    yield from _list("Problems", [inert(problem) for problem in problems])
    waiting = [link("The Immediate Folds", report["rolling"])] if report.get("rolling") else []
    waiting += [link(review["title"], review["url"]) for review in report.get("reviews", ()) if review["url"]]
    yield from _list("Waiting for a decision", waiting)
    if waiting and (unopened := sum(not review["url"] for review in report["reviews"])):
        yield f"\n{counted(unopened, 'more review')} will get a pull request as these are decided."
    yield from _list("Settled", [_settled(settled) for settled in report.get("settled", ())])
    for note in notes:
        yield from _note(note)


def _list(heading: str, items: Sequence[str]) -> Iterator[str]:
    if items:
        yield f"\n### {heading}\n"
        yield from (f"- {item}" for item in items)


def _settled(settled: dict[str, Any]) -> str:
    created = f"; created {', '.join(settled['created'])}" if settled["created"] else ""
    return inert(f"{settled['id']}: {settled['verdict']}{created}")


def _note(note: dict[str, Any]) -> Iterator[str]:
    yield f"\n### {inert(note['title'] or note['path'])}\n"
    withheld = sum(note["withheld"].values())
    facts = (note["path"], note["date"], f"{withheld} withheld" if withheld else "", note["remark"])
    yield inert(" · ".join(filter(None, facts)))
    if note["lines"]:
        yield "\n| Page | Line | Fold |\n|---|---|---|"
    for line in note["lines"]:
        fold = "Immediate" if line["fold"] == "immediate" else f"Review: {line['reason']}"
        yield f"| {inert(line['page'] or '')} | {inert(unescape(line['text']))} | {inert(fold)} |"
