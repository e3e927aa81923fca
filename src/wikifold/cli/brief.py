"""`wikifold brief`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from wikifold.cli.common import echo, echo_json, echo_list, json_option
from wikifold.cli.search import cited, open_questions, since_option
from wikifold.text.plain import counted

if TYPE_CHECKING:
    from wikifold.search.brief import Brief


@click.command("brief")
@click.argument("words", nargs=-1, metavar="[NAME]")
@since_option
@click.option("--limit", default=8, type=click.IntRange(1), show_default=True, help="Most lines of a page.")
@click.option("--max-chars", default=8000, show_default=True, help="Most characters of the digest.")
@json_option
def command(words: tuple[str, ...], since: str, limit: int, max_chars: int, as_json: bool) -> None:
    """What to read before a meeting, or a digest of the wiki.

    NAME is a page's name, alias, handle or path. With no name it prints a Markdown digest, which can
    serve as an agent's MEMORY.md.
    """
    questions = open_questions()
    if not words:
        digest = questions.digest(since, max_chars)
        if as_json:
            echo_json(digest._asdict())
        else:
            echo(digest.text.removesuffix("\n"))
        return
    brief = questions.brief(" ".join(words), since, limit)
    if as_json:
        echo_json(brief.shown())
    else:
        print_brief(brief)


def print_brief(brief: "Brief") -> None:
    page = brief.page
    echo(f"{page.name} ({page.path if page.exists else 'no page yet'})", bold=True)
    if page.aliases:
        echo(f"Also called {', '.join(page.aliases)}")
    of = f" ({len(brief.lines)} of {brief.total:,})" if brief.total > len(brief.lines) else ""
    is_person = page.kind == "people"
    sections = {
        "Role and organisation" if is_person else "People": list(_roles(brief)) or [page.affiliation],
        "Summary": [cited(entry) for entry in brief.summary],
        "Verified facts": [cited(entry) for entry in brief.verified],
        f"Latest lines{of}": [f"{entry.address}\n    {cited(entry)}" for entry in brief.lines] or ["None."],
        "Related pages": list(_related(brief)),
        "Awaiting review": list(_held(brief)),
    }
    for heading, rows in sections.items():
        if any(rows):
            echo_list(f"\n{heading}", rows)


def _roles(brief: "Brief") -> Iterator[str]:
    for role in brief.roles:
        parts = (role.role, role.organisation) if role.page == brief.page.path else (role.person, role.role)
        dates = role.first if role.first == role.last else f"{role.first} to {role.last}"
        yield f"{dates}: {', '.join(filter(None, parts))} ({counted(role.meetings, 'meeting')})"


def _related(brief: "Brief") -> Iterator[str]:
    for other in brief.related:
        reasons = ((other.shared_notes, "shared note"), (other.mentions, "mention"))
        yield f"{other.name} ({other.page}): {', '.join(counted(n, noun) for n, noun in reasons if n)}"


def _held(brief: "Brief") -> Iterator[str]:
    for held in brief.held:
        state = "waits on another review" if held.waiting else f"wikifold review show {held.review}"
        yield f"{held.date}: {held.text or f'see {held.source}'} ({held.reason}; {state})"
