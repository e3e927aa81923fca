"""The lint of pages, indexes and past fold commits."""

import datetime
import re
from collections.abc import Iterator

from wikifold.commands.setup.adopt import ignored, survey_of
from wikifold.config import THEMES, Kind
from wikifold.errors import Advice, NoteError
from wikifold.git.commits import marked_as
from wikifold.git.snapshot import Snapshot
from wikifold.text import frontmatter
from wikifold.text.encoding import decode
from wikifold.wiki import layout
from wikifold.wiki.index import read_index, slug_key
from wikifold.wiki.lines import CITATION, CITATION_PATTERN, Line, parse_line
from wikifold.wiki.sections import VERIFIED, Outline
from wikifold.workspace.catalog import page_blobs
from wikifold.workspace.inbox import citable
from wikifold.workspace.workspace import Workspace

_COMMITS_AUDITED = 200
_MEANT_AS_A_LINE = re.compile(rf"[-*+] +(?!YYYY-)(\d{{1,4}}[-/.]\d|.*{CITATION_PATTERN.strip()})")


def check_pages(workspace: Workspace, files: Snapshot) -> Iterator[NoteError]:
    config = workspace.config
    pages, kinds = page_blobs(files, config), layout.page_folders(config)
    unsettled: set[str] = set()  # Drafts on a review branch, which get their index rows when it is settled.
    for path, data in files.read_all(pages):
        try:
            text = decode(data, path).text
            drafted_in = frontmatter.parse(text, path).string("drafted_in")
        except NoteError as error:
            yield error
            continue
        if f"{layout.DECISIONS}/{drafted_in}.md" in files.listing(layout.DECISIONS):
            unsettled.add(path)
        outline, kind = Outline(text), kinds[layout.folder_of(path, kinds)]
        if outline.section(kind.log_sections) is not None:
            yield from _check_log(path, outline, kind)
        elif not (kind.name == THEMES and layout.is_material(path, pages)):
            fix = "add that heading, or its next line will go to review"
            yield Advice(f"it has no {kind.log_sections[0]} section", fix, path=path)
        for row, line in outline.lines(kind.log_sections):
            if not citable(files, line.source, config):
                fix = "restore the note, or correct the citation"
                yield NoteError(f"it cites {line.source}, which is not there", fix, path=path, line=row + 1)
    for kind in config.kinds:
        own = [path for path in pages if path.startswith(f"{kind.folder}/")]
        yield from _check_index(kind, files, own, unsettled)
    for folder, advice in ignored(survey_of(workspace), config):
        cause, _, fix = advice.partition("; ")
        yield Advice(f"it is ignored, but {cause}", fix, path=f"{folder}/")
    if files.commit:
        yield from _check_verified_facts(workspace)


def _check_log(path: str, outline: Outline, kind: Kind) -> Iterator[NoteError]:
    for row in outline.section(kind.log_sections) or ():
        text = outline.rows[row]
        if row in outline.hidden or not _MEANT_AS_A_LINE.match(text):
            continue
        if kind.adopted and CITATION.strip() not in text:  # Its writer keeps dated rows of their own.
            continue
        line = parse_line(text)
        if line is None or not _is_date(line.date):
            fix = f"write it as `{Line('YYYY-MM-DD', 'title', 'sentence', 'inbox/note.md')}`"
            yield NoteError("the line is malformed", fix, path=path, line=row + 1)


def _is_date(text: str) -> bool:
    try:
        return bool(datetime.date.fromisoformat(text))
    except ValueError:
        return False


def _check_index(kind: Kind, files: Snapshot, pages: list[str], unsettled: set[str]) -> Iterator[NoteError]:
    path = layout.index_path(kind)
    data = files.read(path)
    if data is None:
        if kind.name == THEMES:
            yield NoteError("the theme index is missing", "run `wikifold init`", path=path)
        return
    text = decode(data, path).text
    listed = {slug_key(row.slug): row.slug for row in read_index(text)}
    slugs = {slug_key(layout.slug_of(page)): page for page in pages}
    for slug in sorted(listed.keys() - slugs.keys()):
        row = text.count("\n", 0, text.find(listed[slug])) + 1
        fix = "add the page or remove the row"
        yield NoteError(f"it lists {listed[slug]}, which has no page", fix, path=path, line=row)
    for slug in sorted(slugs.keys() - listed.keys()):
        if slugs[slug] not in unsettled and not kind.adopted:
            yield NoteError(f"it does not list {slugs[slug]}", "add a row for it", path=path)


def _check_verified_facts(workspace: Workspace) -> Iterator[NoteError]:
    """Each recent commit that says it is a fold. A page that a person has changed since is theirs."""
    repository, prefix = workspace.repository, workspace.prefix
    folds = (*marked_as("fold", "settle"), "--min-parents=1", f"--max-count={_COMMITS_AUDITED}")
    for commit in repository.text("rev-list", *folds, workspace.tip).split():
        for page, old, new in workspace.changes(f"{commit}^", commit):
            if not (old and new and layout.kind_of(page, workspace.config)):
                continue
            before, after = (_verified(repository.content(prefix + page, e.blob), page) for e in (old, new))
            if before != after and after == _verified(workspace.files.read(page), page):
                fix = f"restore the section from {commit[:10]}^, or reword it in a commit of your own"
                yield NoteError(f"the fold commit {commit[:10]} changed its Verified facts", fix, path=page)


def _verified(data: bytes | None, path: str) -> list[str]:
    return Outline(decode(data or b"", path).text).text_of(VERIFIED).split()
