"""`wikifold status`."""

import click

from wikifold.cli.common import echo, echo_json, echo_list, json_option, open_workspace
from wikifold.cli.report import review_json, review_summary
from wikifold.commands.publish.host import describe_forge
from wikifold.commands.setup.status import status
from wikifold.text.plain import counted
from wikifold.workspace.background import Background

_MOST_UNREAD = 10


@click.command("status")
@json_option
def command(as_json: bool) -> None:
    """Show pending notes, open reviews and the set-up."""
    workspace = open_workspace()
    found, config = status(workspace), workspace.config
    forge = describe_forge(workspace)
    if as_json:
        failed = [{"path": path, "reason": reason} for path, reason in found.failed.items()]
        reviews = [review_json(review) for review in found.reviews]
        unread = [{"path": path, "warning": warning} for path, warning in found.unread.items()]
        echo_json(
            vars(found)
            | {"failed": failed, "unread": unread, "reviews": reviews, "model": config.model, "forge": forge}
            | {"background": found.background and found.background._asdict()}
        )
        return
    if found.interrupted:
        echo("A fold was interrupted; run `wikifold fold` to finish it.", fg="red")
    is_folding = found.background is not None and found.background.state == "running"
    sections = {
        "Pending" if is_folding else "Pending (run `wikifold fold`)": [
            path for path in found.pending if path not in found.failed
        ],
        "Failed": list(found.failed.values()),
        "Edited since their fold (refold with `wikifold fold NOTE`)": found.edited,
        "Held back as drafts": found.drafts,
        "Not committed": found.uncommitted,
        "Open reviews (run `wikifold review`)": [review_summary(review) for review in found.reviews],
        "Fold requests written by hand, which wikifold leaves to you": found.by_hand,
    }
    for heading, rows in sections.items():
        if rows:
            echo_list(f"{heading}:", rows)
    if found.waiting:
        echo(f"{counted(len(found.waiting), 'event')} waiting on those reviews.")
    if not any(sections.values()):
        echo("Nothing is pending and no review is open.")
    if found.earlier:
        ask = "Name one or a folder to `wikifold fold`, or use --all."
        echo(f"{counted(len(found.earlier), 'earlier note')} waiting until asked for. {ask}")
    _print_unread(found.unread)
    if found.background:
        _print_background(found.background)
    hooks = "installed" if found.hooks else "not installed (run `wikifold hook install`)"
    paused = "folding is left to CI" if config.fold_in == "ci" else workspace.obstacle()
    echo(f"Hooks: {hooks}" + (f"; standing aside, as {paused}" if paused and found.hooks else ""))
    echo(f"Model: {config.model}")
    echo(f"Forge: {forge}")


def _print_background(last: Background) -> None:
    if last.state == "running":
        echo(f"A fold is running in the background, since {last.started} (process {last.process}).")
    elif last.state == "interrupted":
        echo(
            f"The background fold of {last.started} was cut off. Any note that it left is pending.",
            fg="yellow",
        )
    elif last.report:
        echo_list(f"The last background fold, {last.started}:", last.report.splitlines())


def _print_unread(unread: dict[str, str]) -> None:
    if unread:
        echo("Folded, but not read in full:", bold=True)
    for path, warning in list(unread.items())[:_MOST_UNREAD]:
        echo(f"  {path}: {warning}", fg="yellow")
    if len(unread) > _MOST_UNREAD:
        echo(f"  and {len(unread) - _MOST_UNREAD:,} more; `wikifold stats --all` lists them")
