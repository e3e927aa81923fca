"""`wikifold stats`."""

from dataclasses import asdict
from itertools import groupby

import click

from wikifold.cli.common import echo, echo_json, echo_list, json_option
from wikifold.cli.search import open_questions
from wikifold.text.plain import counted

_COLUMNS = ("words", "claims", "dropped", "withheld", "lines", "held")
_MOST_ROWS = 15


@click.command("stats")
@click.option("--all", "everything", is_flag=True, help="List every note and every red flag.")
@click.option(
    "--stale-days", default=14, type=click.IntRange(0), show_default=True, help="When a review is stale."
)
@json_option
def command(everything: bool, stale_days: int, as_json: bool) -> None:
    """Show what each note yielded, and red flags."""
    stats = open_questions().stats(stale_days)
    if as_json:
        echo_json(asdict(stats))
        return
    totals, most = stats.totals, None if everything else _MOST_ROWS
    echo(f"Pages: {', '.join(f'{number:,} {kind}' for kind, number in stats.pages.items()) or 'none'}")
    echo(f"Lines: {totals['lines']:,}, and {totals['held']:,} held in {counted(totals['reviews'], 'review')}")
    echo(
        f"Claims: {totals['claims']:,} from {counted(totals['notes'], 'note')}, {totals['dropped']:,} dropped"
    )
    if stats.notes:
        echo(f"\n{'date':10}{''.join(f'{name:>9}' for name in _COLUMNS)}  note", bold=True)
    for note in stats.notes[::-1][:most]:
        figures = "".join(f"{getattr(note, name):>9,}" for name in _COLUMNS)
        echo(f"{note.date}{figures}  {note.source}{'' if note.state == 'folded' else f' ({note.state})'}")
    _more(len(stats.notes), most)
    if not stats.flags:
        echo("\nNo red flags.")
    for name, group in groupby(sorted(stats.flags, key=lambda flag: flag.flag), lambda flag: flag.flag):
        flags = list(group)
        rows = (f"{flag.where}: {flag.problem}; {flag.fix}" for flag in flags[:most])
        echo_list(f"\nRed flag: {name} ({len(flags):,})", rows, fg="red")
        _more(len(flags), most)


def _more(total: int, shown: int | None) -> None:
    if shown and total > shown:
        echo(f"  and {total - shown:,} more; --all lists them")
