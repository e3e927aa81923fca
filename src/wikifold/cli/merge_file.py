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
    repository = workspace.repository
    versions = [file.read_bytes() for file in (base, ours, theirs)]
    # Git hands over the versions as they are stored, and stores the result as it is.
    if filtered := repository.filters.name(path):
        versions = [data and repository.content(path, repository.save_blob(data)) for data in versions]
    merged = workspace.merge_file(path, *versions)
    merged, conflicts = (merged, False) if merged is not None else repository.merge_marked(*versions)
    ours.write_bytes(repository.blob(repository.store(path, merged)) or b"" if filtered else merged)
    click.get_current_context().exit(_CONFLICT if conflicts else 0)
