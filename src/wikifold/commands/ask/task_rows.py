"""What a masked note says about tasks, as rows of the index. Nothing held or retracted is among them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from wikifold.config import Config
from wikifold.extract.tasks import Noted, Owners, read_tasks
from wikifold.fold.note import passage_hash, public_title, series_of
from wikifold.guard import Guard, judgement_call
from wikifold.notes import Note
from wikifold.search.rows import Commitment
from wikifold.search.tasks.likeness import report_gists, task_gist
from wikifold.wiki.evidence import Evidence, LineEvidence
from wikifold.wiki.lines import short_hash, unescape
from wikifold.wiki.retractions import Retractions

_JUDGEMENT_CALL = short_hash("")
_SET = ("listed", "pledge")


def task_rows(
    note: Note, evidence: Evidence | None, retractions: Retractions, config: Config
) -> Iterator[Commitment]:
    guard, seen = Guard(config.confidential_terms), Counter[str]()
    date = evidence.date if evidence else note.date.isoformat()
    about = (date, unescape(public_title(note)), series_of(note, guard))
    resting: dict[str, set[str]] = defaultdict(set)
    for proof in evidence.lines if evidence else ():
        for passage in (proof.passage, *proof.others):
            resting[passage].add(proof.line)
    for noted, told in _with_model(note, read_tasks(note, config.date_order), evidence):
        file, hashes = noted.passages[0].file, list(map(passage_hash, noted.passages))
        lines = {line for passage in hashes for line in resting[passage]}
        gists = list(report_gists(noted.text)) if noted.says == "report" else [task_gist(noted.deed)]
        if not (gists or told) or (
            noted.says in ("pledge", "report") and evidence and hashes[0] in evidence.boilerplate
        ):
            continue
        names = "\t".join(noted.owners.names)
        # The same words may be given to two people, and one sentence may set two tasks.
        seen[key := f"{date} {hashes[0]} {noted.passages[0].speaker}"] += 1
        is_barred = any(not r.lines or not lines.isdisjoint(r.lines) for r in retractions.about(file, date))
        if is_barred or _JUDGEMENT_CALL in lines or guard.find(noted.text) or judgement_call(noted.text):
            continue
        yield Commitment(
            short_hash(f"{key} {seen[key]}"),
            noted.says,
            noted.text,
            "\n".join(map(str, gists)),
            names,
            noted.owners.are_sure,
            noted.owners.otherwise,
            noted.counterpart,
            noted.due,
            file,
            *about,
            " ".join(sorted(resting[hashes[0]])),
            told,
        )


def _with_model(note: Note, read: Iterable[Noted], evidence: Evidence | None) -> Iterator[tuple[Noted, str]]:
    """A model's task replaces the one that code read in its passages. Each comes with its line's hash."""
    found = list(read)
    if not evidence or evidence.extractor == "builtin" or not any(proof.type for proof in evidence.lines):
        yield from ((noted, "") for noted in found)
        return
    for proof in {proof.line: proof for proof in evidence.lines}.values():
        cited = [n for n in found if passage_hash(n.passages[0]) in (proof.passage, *proof.others)]
        tasks = [noted for noted in cited if noted.says in _SET]
        is_ticked = any(noted.says == "tick" for noted in cited)
        told = _told(note, proof, tasks[0] if tasks else None)
        if told and told.says == "report":
            yield told, proof.line
        elif told and sum(noted.says == "listed" for noted in tasks) < 2 and not is_ticked:
            found = [noted for noted in found if noted not in tasks]
            yield told, proof.line
    # A promise in passing that the model saw no task in is seldom one.
    yield from ((noted, "") for noted in found if noted.says != "pledge" or noted.due)


def _told(note: Note, proof: LineEvidence, read: Noted | None) -> Noted | None:
    if not (proof.owners or proof.type == "done"):
        return None
    by_hash = {passage_hash(passage): passage for passage in note.passages if not passage.held}
    cited = [by_hash.get(passage) for passage in (proof.passage, *proof.others)]
    passages = tuple(filter(None, cited))
    if len(passages) < len(cited):  # The note was edited, or is masked differently now.
        return None
    if not proof.owners:
        return Noted(passages, "report", passages[0].text, passages[0].text)
    read = read or Noted(passages, "listed", passages[0].text, passages[0].text)
    passages = tuple(dict.fromkeys((*read.passages, *passages)))
    return read._replace(
        passages=passages, says="listed", owners=Owners(proof.owners), due=proof.due or read.due
    )
