"""`wikifold merge-file`, the merge driver that `hook install` sets up."""

from pathlib import Path

import click

from wikifold.cli.common import open_workspace

_CONFLICT = 3
_file = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("merge-file", hidden=True)
@click.argument("base", type=_file)
@click.argument("ours", type=_file)
@click.argument("theirs", type=_file)
@click.argument("path")
def command(base: Path, ours: Path, theirs: Path, path: str) -> None:
    """Merge three versions of PATH into OURS."""
    workspace = open_workspace()
    merged = workspace.merge_file(path, base.read_bytes(), ours.read_bytes(), theirs.read_bytes())
    if merged is not None:
        ours.write_bytes(merged)
        return
    labels = ("-L", "ours", "-L", "base", "-L", "theirs")
    marked = workspace.repository.attempt(
        "merge-file", *labels, *(str(file.resolve()) for file in (ours, base, theirs))
    )
    click.get_current_context().exit(_CONFLICT if marked.status else 0)
