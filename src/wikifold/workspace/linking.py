"""The last step before the gate: a Plan is made with plain lines, and gets its links here."""

from dataclasses import replace

from wikifold.config import Config
from wikifold.git.snapshot import Snapshot
from wikifold.guard import Guard
from wikifold.plan.model import Plan
from wikifold.text.encoding import decode
from wikifold.wiki import layout
from wikifold.wiki.catalog import Catalog
from wikifold.wiki.links import Linker
from wikifold.wiki.sections import Outline
from wikifold.workspace.catalog import load_catalog


def with_links(plan: Plan, before: Snapshot, config: Config, catalog: Catalog | None = None) -> Plan:
    """Only rows that the plan writes are touched, except on its `relinked` pages."""
    after, writes = before.changed(plan.writes), dict(plan.writes)
    kinds = {page: kind for page in (*writes, *plan.relinked) if (kind := layout.kind_of(page, config))}
    if not kinds:
        return plan
    is_secret = Guard(config.confidential_terms).find
    texts = {page: decode(after.read(page) or b"", page) for page in kinds}
    outlines = {page: Outline(decoded.text) for page, decoded in texts.items()}
    placed = ((page, line) for page in kinds for _, line in outlines[page].lines(kinds[page].log_sections))
    linker = Linker(config.links, catalog or load_catalog(after, config), after.paths(), is_secret, placed)
    for page, kind in kinds.items():
        old = "" if page in plan.relinked else decode(before.read(page) or b"", page).text
        decoded, outline, standing = texts[page], outlines[page], set(old.splitlines())
        for at in outline.section(kind.log_sections) or ():
            if at not in outline.hidden and outline.rows[at].rstrip("\r\n") not in standing:
                outline.rows[at] = linker.row(page, outline.rows[at], names=not plan.renames)
        if (text := "".join(outline.rows)) != decoded.text:
            writes[page] = decoded.encode(text)
    return replace(plan, writes=writes)
