"""Where retracted words can still be found, and the caches that they are taken out of."""

from collections.abc import Collection, Sequence
from pathlib import Path

from wikifold.commands.fold.extraction import extraction_folder
from wikifold.commands.fold.review_branches import LOCAL_BRANCHES
from wikifold.correct.scrub import Removed
from wikifold.frozen import frozen
from wikifold.git.cache import read_cached
from wikifold.notes import status_path
from wikifold.search.store import INDEX_FILE
from wikifold.wiki import layout
from wikifold.wiki.lines import CITATION, SPECULATION, escape, short_hash, unlinked
from wikifold.wiki.sections import Outline
from wikifold.workspace.keep_retracted import pages_and_events
from wikifold.workspace.workspace import Workspace

_DERIVED_FROM_PAGES = ("pages", "background*", f"{INDEX_FILE}*")
_FINGERPRINT = "[0-9a-f]" * 64


@frozen
class Leftovers:
    inbox: list[str]
    """The note's files that are still committed."""
    wiki: list[str]
    """PAGE:LINE of each row that still has a removed sentence: another page's line, or a copy by hand."""
    first_commit: str | None
    """The commit that brought the note in."""
    history: list[str]
    """Files whose earlier versions hold the words."""
    refs: list[str]
    """Branches and tags with that commit in their history."""
    pushed: list[str]
    """The same for remote branches, as last fetched."""
    tips: list[str]
    """Other branches whose present files still hold a removed sentence."""


def find_leftovers(
    workspace: Workspace, sources: Sequence[str], removed: Removed, written: Collection[str]
) -> Leftovers:
    repository, prefix = workspace.repository, workspace.prefix
    notes = list(dict.fromkeys(path for source in sources for path in (source, status_path(source))))
    paths, oldest_first = [prefix + note for note in notes], ("--all", "--topo-order", "--reverse")
    log = ("log", *oldest_first, "--name-only", "-z", "--format=")
    ever = {name.removeprefix(prefix) for name in repository.records(*log, "--", *paths)}
    changed = {path for path in written if not path.startswith(f"{layout.EVIDENCE}/")} - {layout.RETRACTED}
    wordless = {"", layout.QUEUE_KEEP} | (set() if removed.gists else {layout.LOG})
    commits = repository.text("--literal-pathspecs", "rev-list", *oldest_first, "--", *paths)
    first = commits.partition("\n")[0] or None
    listing = ("for-each-ref", "--format=%(if)%(symref)%(then)%(else)%(refname)%(end)")
    refs = repository.text(*listing, f"--contains={first}").split() if first else []
    texts = {text for text in removed.texts if text}
    return Leftovers(
        inbox=[file for note in notes for file in workspace.files.listing(note)],
        wiki=_rows_holding(workspace, texts, sources),
        first_commit=first,
        history=sorted((ever | changed) - wordless),
        refs=[_short(ref) for ref in refs if not ref.startswith(("refs/remotes/", "refs/wikifold/"))],
        pushed=[_short(ref) for ref in refs if ref.startswith("refs/remotes/")],
        tips=[_short(ref) for ref in refs if _tip_holds(workspace, ref, texts, removed)],
    )


def forget_cached(workspace: Workspace, hashes: Collection[str] | None) -> int:
    """Delete the cached extractions that hold one of these sentences, or all of them. Gives how many."""
    cache, folder = workspace.repository.cache_dir, extraction_folder(workspace)
    kept = (*folder.glob(_FINGERPRINT), *folder.glob(f"{_FINGERPRINT}.draft"))
    stale = [file for file in kept if hashes is None or _holds(file, hashes)]
    derived = [file for pattern in _DERIVED_FROM_PAGES for file in cache.glob(pattern)]
    for file in () if workspace.dry_run else (*stale, *derived):
        file.unlink(missing_ok=True)
    return len(stale)


def _holds(file: Path, hashes: Collection[str]) -> bool:
    stored = read_cached(file)
    return stored is None or any(
        short_hash(escape(claim["text"] + mark)) in hashes
        for claim in stored["claims"]
        for mark in ("", f" {SPECULATION}")
    )


def _rows_holding(workspace: Workspace, texts: Collection[str], sources: Sequence[str]) -> list[str]:
    """Another note may say the same, so a row that cites one does not count."""
    return [
        f"{path}:{number}"
        for path, content in pages_and_events(workspace)
        if not path.startswith(f"{layout.EVENTS}/") and any(text in content for text in texts)
        for number, row in enumerate(Outline(content).rows, 1)
        if any(text in row for text in texts)
        and (CITATION not in row or any(CITATION + source in row for source in sources))
    ]


def _tip_holds(workspace: Workspace, ref: str, texts: Collection[str], removed: Removed) -> bool:
    rebuilt = workspace.dry_run and ref.startswith(LOCAL_BRANCHES)
    if not texts or rebuilt or ref == workspace.ref or ref.startswith("refs/wikifold/"):
        return False
    pages = {page for page, _ in (*removed.lines, *removed.held, *removed.sentences) if page}
    places = [workspace.prefix + place for place in (*pages, layout.DECISIONS)]
    grep = workspace.repository.attempt("--literal-pathspecs", "grep", "-hI", "-e", ".", ref, "--", *places)
    plain = unlinked(grep.out.decode(errors="replace"))
    return any(text in plain for text in texts)


def _short(ref: str) -> str:
    return ref.split("/", 2)[-1]
