"""Finds lines that stand on a page although their passage is marked, now or by a newer reading."""

from collections.abc import Iterator, Mapping

from wikifold.errors import Advice
from wikifold.git.snapshot import Snapshot
from wikifold.guard import WITHHELD, Guard
from wikifold.notes.stamps import STAMP
from wikifold.text.patterns import lazy
from wikifold.wiki.evidence import stored_evidence
from wikifold.wiki.lines import parse_line, short_hash
from wikifold.wiki.sections import outline_of
from wikifold.workspace.inbox import Inbox

# Most notes have none of these words, and need not be read.
_MAY_BE_MARKED = lazy(rf"(?i){STAMP}|(?:closed|executive) session|in camera|publish:")


def marked_lines(
    source: str, contents: Mapping[str, bytes], inbox: Inbox, files: Snapshot
) -> Iterator[Advice]:
    """For a source that is as its fold left it, so that the rows in its evidence still hold."""
    if not any(_MAY_BE_MARKED.search(data.decode(errors="ignore")) for data in contents.values()):
        return
    for note in inbox.parse(source, dict(contents)).notes:
        record = inbox.record_of(note, source)
        if record is None:
            continue
        masked = Guard().mask_note(note).note.passages
        shown = {(each.file, each.start) for each in masked if each.text != WITHHELD}
        marked = {(each.file, each.start) for each in masked} - shown
        proofs = stored_evidence(files, record.source, record.unit).lines
        leaked = {(proof.page, proof.line) for proof in proofs if (proof.file, proof.start) in marked}
        for page in sorted({page for page, _ in leaked if page}):
            for row, text in enumerate(outline_of(files.read(page) or b"", page).rows, 1):
                line = parse_line(text)
                if line and line.source in contents and (page, short_hash(line.text)) in leaked:
                    fix = f"run `wikifold retract {page}:{row}`"
                    yield Advice("this line rests on a passage that is marked", fix, path=page, line=row)
