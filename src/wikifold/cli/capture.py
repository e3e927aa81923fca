"""`wikifold capture`, and the options that it shares with `learn`."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from wikifold.cli.common import echo, echo_json, json_option, model_option, open_workspace, progress
from wikifold.commands.add import capture as app
from wikifold.notes import Note
from wikifold.notes.grouping import READABLE, suffix
from wikifold.notes.limits import MAX_FILE_BYTES, check_text
from wikifold.text.encoding import decode
from wikifold.text.plain import counted
from wikifold.workspace.workspace import Workspace


def _attributes(
    context: click.Context, parameter: click.Parameter, written: tuple[str, ...]
) -> dict[str, str]:
    pairs = [pair.partition("=") for pair in written]
    if not all(key.strip() and equals for key, equals, _ in pairs):
        raise click.BadParameter("give it as KEY=VALUE")
    return {key.strip(): value.strip() for key, _, value in pairs}


tag_option = click.option("--tag", "tags", multiple=True, metavar="TAG", help="Tag the note. Repeatable.")
attr_option = click.option(
    "--attr",
    "attributes",
    multiple=True,
    metavar="KEY=VALUE",
    callback=_attributes,
    help="Set an attribute. Repeatable.",
)
commit_option = click.option(
    "--commit", is_flag=True, help="Commit the note, and nothing else that is staged."
)


@click.command("capture")
@click.argument("words", nargs=-1, metavar="[TEXT | FILE | -]")
@click.option("--file", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="Read this file.")
@tag_option
@attr_option
@commit_option
@model_option
@json_option
def command(
    words: tuple[str, ...],
    file: Path | None,
    tags: tuple[str, ...],
    attributes: dict[str, str],
    commit: bool,
    model: str | None,
    as_json: bool,
) -> None:
    """Turn text, a file or stdin into an inbox note.

    It keeps the decisions, discoveries, corrections, tasks, references and notes that it finds.
    Gibberish and pleasantries write nothing.
    """
    if file and words:
        raise click.UsageError("give either text or --file")
    workspace = open_workspace(model=model)
    notes = _read(workspace, words, file)
    results = [app.capture(workspace, note, app.Labels(tags, attributes)) for note in notes]
    for path, found in results:
        if found.withheld and path:
            progress(f"Left out {counted(found.withheld, 'passage')} marked confidential or unsafe.")
        if path and not as_json:
            types = ", ".join(dict.fromkeys(item.type for item in found.items))
            echo(f"Captured {counted(len(found.items), 'item')} ({types}) in {workspace.prefix}{path}")
    paths = [path for path, _ in results if path]
    reason = "" if paths else notes[0].attributes.get("skipped") or results[0][1].reason
    if as_json:
        items = [item._asdict() for _, found in results for item in found.items]
        echo_json({"paths": paths, "items": items, "reason": reason or None})
    elif reason:
        echo(f"Nothing captured: {reason}.")
    if paths:
        finish(workspace, paths, commit=commit)


def _read(workspace: Workspace, words: tuple[str, ...], file: Path | None) -> Sequence[Note]:
    only = words[0] if len(words) == 1 else ""
    # Unlike Path.is_file, this does not raise on a sentence that is too long for a file name.
    if file is None and os.path.isfile(only):  # noqa: PTH113
        file = Path(only)
    if file:
        with file.open("rb") as stream:
            return app.read_file(workspace, file.name, stream.read(MAX_FILE_BYTES + 1))
    if len(only.split()) == 1 and "://" not in only and suffix(only) in READABLE - {""}:
        raise click.UsageError(f"there is no file {only}")
    return app.read_typed(workspace, given_text(words))


def given_text(words: tuple[str, ...]) -> str:
    """The arguments, or else standard input."""
    if words and words != ("-",):
        data = " ".join(words).encode(errors="surrogateescape")
    else:
        data = b"" if sys.stdin.isatty() and not words else sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    text = decode(data, "input").text
    check_text("input", text)
    if not text.strip():
        raise click.UsageError("there is no text; give it as an argument or on standard input")
    return text


def finish(workspace: Workspace, paths: Sequence[str], *, commit: bool) -> None:
    if commit:
        printed = app.commit_notes(workspace, paths).rstrip()
        progress(printed or "Committed. It folds at the next `wikifold fold` or push.")
    else:
        progress("Commit it to fold it, or add --commit next time.")
