"""From collected edits to a logged Plan."""

import datetime
from collections import Counter
from collections.abc import Iterable

from wikifold.plan.edits import Edits
from wikifold.plan.model import Plan, commit_message
from wikifold.text.plain import counted
from wikifold.wiki.lines import escape
from wikifold.wiki.log import log_block


def logged_plan(edits: Edits, action: str, subject: str, facts: Iterable[tuple[str, str]]) -> Plan:
    """Edits that change nothing get no log block, and so no commit."""
    if edits.writes:
        edits.log(log_block(datetime.date.today().isoformat(), action, escape(subject), facts))
    return edits.plan(action, commit_message(f"{action.capitalize()} {subject}"))


def appended_pages(edits: Edits) -> str:
    tally = Counter(line.page for line in edits.appended)
    return ", ".join(f"{page} ({counted(number, 'line')})" for page, number in tally.items())
