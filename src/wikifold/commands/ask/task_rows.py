"""A masked note's tasks as rows of the index."""

from collections.abc import Iterator

from wikifold.fold.note import passage_hash
from wikifold.notes import Note
from wikifold.search.rows import Commitment
from wikifold.wiki.evidence import Evidence
from wikifold.wiki.lines import short_hash
from wikifold.wiki.retractions import Retractions


def task_rows(note: Note, evidence: Evidence | None, retractions: Retractions) -> Iterator[Commitment]:
    from wikifold.extract.tasks import read_tasks

    date = evidence.date if evidence else note.date.isoformat()
    for noted in read_tasks(note):
        passage, file = passage_hash(noted.passage), noted.passage.file
        proofs = evidence.lines if evidence else ()
        lines = {proof.line for proof in proofs if passage in (proof.passage, *proof.others)}
        barred = (not r.lines or not lines.isdisjoint(r.lines) for r in retractions.about(file, date))
        if short_hash("") not in lines and not any(barred):
            owners, hashes = "\t".join(noted.owners), " ".join(lines)
            key = short_hash(date + passage)
            yield Commitment(key, noted.says, noted.text, owners, noted.due, date, file, hashes)
