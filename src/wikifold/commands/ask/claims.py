"""The claims of one file, read from disk. It need not be in a wiki, and nothing is written."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path

from wikifold.config import Config
from wikifold.config.load import load_config
from wikifold.errors import NoteError, SetupError
from wikifold.extract.claims import MAX_CLAIMS, SourceClaim, source_claims
from wikifold.git.repository import Repository
from wikifold.guard import Guard
from wikifold.notes import read_source, status_path
from wikifold.notes.limits import MAX_FILE_BYTES, check_size
from wikifold.text import frontmatter
from wikifold.text.encoding import decode
from wikifold.wiki.catalog import Catalog
from wikifold.workspace.catalog import load_catalog
from wikifold.workspace.workspace import Workspace

DEFAULT_TIER = 2
_MARKUP = re.compile(r"\]\([^)]*\)|[^\w ,.]")
_NO_STATEMENTS = "the source holds no statements, only headings, code, questions or boilerplate"
_WHY_NONE = {
    "quarantined": "its content was quarantined",
    "withheld": "its statements hold confidential values",
    "held": "its statements are held as judgement calls",
    "opinion": "the source is an opinion piece",
    "undated plan": "the source only states plans without a dated commitment",
}
_NOTICES = {
    "quarantined": "quarantined passages left out: {}",
    "withheld": "confidential values withheld: {}; `public_amounts` shows the sums in a published source",
    "held": "passages left out as judgement calls, such as health, a dismissal or an incident: {}",
    "refused": "claims of the model that failed their check: {}",
    "distrusted": "the checking model passed a planted false claim, so the word check was used instead",
}


def find_claims(file: Path, url: str, tier: int, model: str) -> tuple[list[SourceClaim], list[str]]:
    """The main claims first, and warnings."""
    config, catalog = _surroundings(Path.cwd(), model)
    name, data, given = _read(file)
    source = read_source(name, {name: data}, fallback_date=date.today(), date_order=config.date_order)
    url, body, left_out = url or given.get("source_url", ""), source.texts.get(name, ""), Counter[str]()
    found: list[tuple[float, SourceClaim]] = []
    for note in source.notes:
        is_public = note.external or bool(url and note.source_type != "meeting_note")
        guard = Guard(config.confidential_terms, passes_amounts=config.public_amounts and is_public)
        # Any file given here may have been fetched, so what addresses a model is taken out of all.
        read_as = "article" if is_public and note.source_type != "external_web" else "external_web"
        masked = guard.mask_note(replace(note, url=url or note.url, source_type=read_as))
        left_out.update(quarantined=masked.quarantined, withheld=sum(masked.withheld.values()))
        left_out.update(held=sum(bool(passage.held) for passage in masked.note.passages))
        safe = replace(masked.note, source_type=note.source_type)
        rank = tier or _tier(note.attributes | given, name)
        found += source_claims(safe, body, catalog, config, guard, rank, left_out)
    ranked = list({claim.claim: claim for _, claim in sorted(found, key=lambda each: -each[0])}.values())
    return [_placed(claim, name, data) for claim in ranked[:MAX_CLAIMS]], [*_warnings(len(ranked), +left_out)]


def _surroundings(directory: Path, model: str) -> tuple[Config, Catalog]:
    """Inside a wiki, its settings and pages give the confidential terms, entities and tags."""
    try:
        Repository(directory)
    except SetupError:
        return load_config(directory, {}, os.environ, {"model": model}), Catalog()
    workspace = Workspace.open(directory, model=model)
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


def _placed(claim: SourceClaim, name: str, data: bytes) -> SourceClaim:
    """With line numbers as an editor shows them. Those of a binary format count in its extracted text."""
    (first, last), shift = claim.line_range, 0
    with suppress(NoteError):
        text = decode(data).text
        if status_path(name) == name:
            shift = frontmatter.parse(text).body_line
        elif (at := text.find(max(_MARKUP.split(claim.quoted_anchor), key=len))) >= 0:
            shift = text.count("\n", 0, at) + 1 - first
    return claim._replace(line_range=(first + shift, last + shift))


def _warnings(found: int, reasons: Counter[str]) -> Iterator[str]:
    if not found:
        causes = [_WHY_NONE[reason] for reason, _ in reasons.most_common() if reason in _WHY_NONE]
        yield f"no falsifiable claims: {'; '.join(causes) or _NO_STATEMENTS}"
    if found > MAX_CLAIMS:
        yield f"{found} claims were found; these are the {MAX_CLAIMS} that bear the most load"
    yield from (text.format(reasons[reason]) for reason, text in _NOTICES.items() if reasons[reason])
