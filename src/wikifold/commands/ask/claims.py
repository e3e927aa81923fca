"""The claims of one file, read from disk. It need not be in a wiki, and nothing is written."""

import datetime
import json
import os
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from wikifold.config import Config
from wikifold.config.load import load_config
from wikifold.errors import NoteError, SetupError
from wikifold.extract.claims import MAX_CLAIMS, OPINION, UNDATED_PLAN, SourceClaim, source_claims
from wikifold.git.repository import Repository
from wikifold.guard import Guard
from wikifold.guard.quarantine import quarantined_passages
from wikifold.notes import Note, read_source, status_path
from wikifold.notes.limits import MAX_FILE_BYTES, check_size
from wikifold.text import frontmatter
from wikifold.text.encoding import decode
from wikifold.wiki.catalog import Catalog
from wikifold.workspace.catalog import load_catalog
from wikifold.workspace.workspace import Workspace

DEFAULT_TIER = 2
_QUARANTINED, _WITHHELD = "quarantined", "withheld"
_MARKUP = re.compile(r"\]\([^)]*\)|[^\w ,.]")
_WHY_NONE = {
    _QUARANTINED: "all of its content was quarantined",
    _WITHHELD: "its statements hold confidential values",
    OPINION: "the source is an opinion piece",
    UNDATED_PLAN: "the source only states plans without a dated commitment",
}


@dataclass(frozen=True)
class ClaimsReport:
    claims: list[SourceClaim]
    """The most load-bearing first."""
    warnings: list[str]


def find_claims(file: Path, *, url: str = "", tier: int | None = None) -> ClaimsReport:
    config, catalog = _surroundings(Path.cwd())
    guard = Guard(config.confidential_terms)
    name, data, given = _read(file)
    source = read_source(
        name, {name: data}, fallback_date=datetime.date.today(), date_order=config.date_order
    )
    claims, left_out = [], Counter[str]()
    for note in source.notes:
        stated = note.attributes | given
        note = _screened(replace(note, url=url or stated.get("source_url") or note.url), guard, left_out)
        found, reasons = source_claims(note, source.texts.get(name, ""), catalog, tier or _tier(stated, name))
        claims += found
        left_out += reasons
    ranked = list({claim.claim: claim for claim in sorted(claims, key=lambda claim: -claim.load)}.values())
    return ClaimsReport(
        [_placed(claim, name, data) for claim in ranked[:MAX_CLAIMS]], _warnings(len(ranked), left_out)
    )


def _surroundings(directory: Path) -> tuple[Config, Catalog]:
    """Inside a wiki, its settings and pages give the confidential terms, entities and tags."""
    try:
        Repository(directory)
    except SetupError:
        return load_config(directory, {}, os.environ, {}), Catalog()
    workspace = Workspace.open(directory)
    return workspace.config, load_catalog(workspace.files, workspace.config)


def _read(file: Path) -> tuple[str, bytes, dict[str, str]]:
    """A file's name and bytes. A fetcher's JSON gives its `content_md`, and what it says of the source."""
    with file.open("rb") as stream:
        data = stream.read(min(file.stat().st_size or MAX_FILE_BYTES, MAX_FILE_BYTES) + 1)
    check_size(file.name, data)
    with suppress(ValueError, RecursionError):
        fetched = json.loads(data) if file.suffix.lower() == ".json" else None
        if isinstance(fetched, dict) and isinstance(content := fetched.get("content_md"), str):
            given = {key: str(fetched[key]) for key in ("source_url", "source_tier") if fetched.get(key)}
            return f"{file.stem}.md", content.encode(errors="replace"), given
    return file.name, data, {}


def _tier(stated: dict[str, str], name: str) -> int:
    tier = stated.get("source_tier") or str(DEFAULT_TIER)
    if tier not in ("1", "2", "3"):
        raise NoteError("source_tier is not a known tier", "use 1, 2 or 3", path=name)
    return int(tier)


def _screened(note: Note, guard: Guard, left_out: Counter[str]) -> Note:
    """Masked, and without what addresses a model, since any file given here may have been fetched."""
    hostile = quarantined_passages(replace(note, source_type="external_web"))
    masked = guard.mask_note(note)
    left_out.update({_QUARANTINED: len(hostile), _WITHHELD: sum(masked.withheld.values())})
    passages = (replace(p, text="") if p.id in hostile else p for p in masked.note.passages)
    return replace(masked.note, passages=tuple(passages))


def _placed(claim: SourceClaim, name: str, data: bytes) -> SourceClaim:
    """With line numbers as an editor shows them. Those of a binary format count in its extracted text."""
    try:
        text = decode(data).text
    except NoteError:
        return claim
    first, last = claim.line_range
    if status_path(name) == name:
        shift = frontmatter.parse(text).body_line
    elif (at := text.find(max(_MARKUP.split(claim.quoted_anchor), key=len))) >= 0:
        shift = text.count("\n", 0, at) + 1 - first
    else:
        return claim
    return replace(claim, line_range=(first + shift, last + shift))


def _warnings(found: int, left_out: Counter[str]) -> list[str]:
    reasons = +left_out
    warnings = []
    if not found:
        cause = next((_WHY_NONE[reason] for reason, _ in reasons.most_common() if reason in _WHY_NONE), None)
        if cause == _WHY_NONE[_QUARANTINED] and len(reasons) > 1:
            cause = "what was not quarantined is opinion or too vague"
        cause = cause or "the source holds no statements, only headings, code, questions or boilerplate"
        warnings.append(f"no falsifiable claims: {cause}")
    if found > MAX_CLAIMS:
        warnings.append(f"{found} claims were found; these are the {MAX_CLAIMS} that bear the most load")
    if reasons[_QUARANTINED]:
        warnings.append(f"quarantined passages left out: {reasons[_QUARANTINED]}")
    if reasons[_WITHHELD]:
        warnings.append(f"confidential values withheld, with their sentences: {reasons[_WITHHELD]}")
    return warnings
