"""The detached process of a background fold. What it would have printed is kept for later."""

import io
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from pathlib import Path

from wikifold.cli.common import echo, explained
from wikifold.cli.report import print_report
from wikifold.commands.fold.background import fold_in_background
from wikifold.commands.fold.report import FoldReport
from wikifold.commands.setup import hooks
from wikifold.git.repository import Repository
from wikifold.workspace.background import Record, turn
from wikifold.workspace.workspace import Workspace


def fold_and_record(ref: str) -> None:
    repository = Repository(Path.cwd())
    with turn(repository, ref) as is_needed:
        if not is_needed:
            return
        record, report, text = Record(repository), FoldReport(), io.StringIO()
        try:
            hooks.follow_folders(Workspace.open(repository.root))
            fold_in_background(repository, ref, report)
        except Exception as error:  # There is no terminal for it to reach.
            report.errors.append(explained(error))
        with redirect_stdout(text), redirect_stderr(text):
            print_report(replace(report, reviews=[]))  # They may be decided by the time this is read.
            if any(note.event for note in report.notes):
                echo("To answer what was held, run: wikifold review")
        record.finish(text.getvalue(), failed=report.failed)
