"""The last step before the gate: a Plan is made with plain lines, and gets its links here."""

from dataclasses import replace

from wikifold.config import PEOPLE, Config, Kind
from wikifold.git.snapshot import Snapshot
from wikifold.guard import Guard
from wikifold.plan.model import Plan
from wikifold.text.encoding import decode
from wikifold.wiki import layout
from wikifold.wiki.catalog import Catalog
from wikifold.wiki.lines import parse_line
from wikifold.wiki.links import Linker
from wikifold.wiki.sections import Outline, outline_of
from wikifold.workspace.catalog import load_catalog


def with_links(plan: Plan, before: Snapshot, config: Config, catalog: Catalog | None = None) -> Plan:
    """Only rows that the plan writes are touched, except on its `relinked` pages."""
    after, writes = before.changed(plan.writes), dict(plan.writes)
    kinds = {page: kind for page in (*writes, *plan.relinked) if (kind := layout.kind_of(page, config))}
    if not kinds:
        return plan
    outlines = {page: outline_of(after.read(page) or b"", page) for page in kinds}
    written = {page: _written_rows(plan, before, page, outlines[page], kinds[page]) for page in kinds}
    lines = filter(None, (parse_line(outlines[page].rows[at]) for page in kinds for at in written[page]))
    # Only a wikilink depends on the names of all other files, and listing those is slow.
    cited = filter(after.has, {*kinds, *(line.source for line in lines)})
    files = after.paths() if config.links == "wikilinks" else cited
    people = [page for page in kinds if kinds[page].name == PEOPLE]
    placed = ((page, line) for page in people for _, line in outlines[page].lines(kinds[page].log_sections))
    is_secret = Guard(config.confidential_terms).find
    linker = Linker(config.links, catalog or load_catalog(after, config), files, is_secret, placed)
    for page, outline in outlines.items():
        rows = outline.rows.copy()
        for at in written[page]:
            rows[at] = linker.row(page, rows[at], names=not plan.renames)
        if rows != outline.rows:
            writes[page] = decode(after.read(page) or b"", page).encode("".join(rows))
    return replace(plan, writes=writes)


def _written_rows(plan: Plan, before: Snapshot, page: str, outline: Outline, kind: Kind) -> list[int]:
    old = "" if page in plan.relinked else outline_of(before.read(page) or b"", page).text
    standing, log = set(old.splitlines()), outline.section(kind.log_sections) or ()
    return [at for at in log if at not in outline.hidden and outline.rows[at].rstrip("\r\n") not in standing]
