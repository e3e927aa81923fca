"""`wikifold action`: turns the results of the Action's run into outputs, annotations and a job summary."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import click

from wikifold.cli.action_summary import summary
from wikifold.cli.common import echo, open_workspace
from wikifold.errors import WikifoldError
from wikifold.review.inert import shortened

# The runner drops annotations past these limits without a word.
MOST_ANNOTATIONS = 10
LONGEST_ANNOTATION = 4000


class Problem(NamedTuple):
    level: str
    message: str
    file: str = ""
    """From the root of the repository."""
    line: int | None = None


@click.command("action")
@click.argument("results", type=click.Path(exists=True, file_okay=False, path_type=Path))
def command(results: Path) -> None:
    """Report what `fold --json` and `check --json` wrote to fold.json and check.json in RESULTS."""
    report, findings = _load(results / "fold.json"), _load(results / "check.json")
    problems = list(_problems(report, findings.get("findings", []), _wiki_prefix()))
    if not report:
        problems.append(Problem("error", _last_words(results / "log")))
    for level in ("error", "warning"):
        for problem in [problem for problem in problems if problem.level == level][:MOST_ANNOTATIONS]:
            click.echo(_annotation(problem))
    outputs = _outputs(report)
    _append("GITHUB_OUTPUT", "".join(f"{name}={value}\n" for name, value in outputs.items()))
    messages = [problem.message for problem in problems]
    preview = (results / "check.json").exists()
    _append("GITHUB_STEP_SUMMARY", summary(report, messages, preview=preview))
    echo(f"{'Would fold' if preview else 'Folded'}: {outputs['folded']}. Failed: {outputs['failed']}.")
    for url in json.loads(outputs["pull-requests"]):
        echo(f"Waiting for a decision: {url}")


def _problems(report: dict[str, Any], findings: list[dict[str, Any]], prefix: str) -> Iterator[Problem]:
    """The paths of a finding have the wiki's `prefix`, and those of a fold lack it."""
    for found in findings:
        message = f"{found['path']}: {found['problem']}" + (f"; {found['fix']}" if found["fix"] else "")
        yield Problem(found["severity"], message, found["path"], found["line"])
    linted = {found["path"] for found in findings if found["severity"] == "error"}
    for note in report.get("notes", ()):
        if note["error"] and (file := prefix + note["path"]) not in linted:
            line = re.match(rf"{re.escape(note['path'])}:(\d+): ", note["error"])
            yield Problem("error", note["error"], file, int(line[1]) if line else None)
    yield from (Problem("error", error) for error in report.get("errors", ()))
    yield from (Problem("warning", warning) for warning in report.get("warnings", ()))
    for path in report.get("edited", ()):
        message = f"{path} has changed since it was folded; see `wikifold status`"
        yield Problem("warning", message, prefix + path)


def _outputs(report: dict[str, Any]) -> dict[str, str]:
    notes = report.get("notes", ())
    urls = [report.get("rolling"), *(review["url"] for review in report.get("reviews", ()))]
    return {
        "commit": report.get("commit") or "",
        "folded": str(sum(note["status"] == "processed" for note in notes)),
        "failed": str(sum(bool(note["error"]) for note in notes)),
        "remaining": str(report.get("remaining", 0)),
        "pull-requests": json.dumps([url for url in urls if url]),
    }


def _annotation(problem: Problem) -> str:
    place = ""
    if problem.file:
        file = _escaped(problem.file).replace(":", "%3A").replace(",", "%2C")
        place = f",file={file},line={problem.line or 1}"
    message = _escaped(shortened(problem.message, LONGEST_ANNOTATION))
    return f"::{problem.level} title=wikifold{place}::{message}"


def _escaped(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A").replace("##[", "## [")


def _load(path: Path) -> dict[str, Any]:
    """Empty if the command stopped before it could report."""
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError):
        return {}


def _wiki_prefix() -> str:
    try:
        return open_workspace().prefix
    except WikifoldError:
        return ""


def _last_words(log: Path) -> str:
    rows = log.read_text("utf-8", errors="replace").strip().splitlines() if log.exists() else []
    return rows[-1] if rows else "wikifold stopped without a result; see the log of the step before"


def _append(variable: str, text: str) -> None:
    if path := os.environ.get(variable):
        with Path(path).open("a", encoding="utf-8") as file:
            file.write(text)
