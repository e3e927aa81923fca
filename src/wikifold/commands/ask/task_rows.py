"""What a masked note says about tasks, as rows of the index. Nothing held or retracted is among them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from wikifold.claims import OWN_WORDS
from wikifold.config import Config
from wikifold.extract.tasks import Noted, Owners, read_tasks
from wikifold.fold.note import passage_hash, public_title, series_of
from wikifold.guard import Guard, judgement_call
from wikifold.notes import Note, Passage
from wikifold.notes.due import new_date
from wikifold.notes.model import STATEMENT_ROLES
from wikifold.search.rows import Commitment
from wikifold.search.tasks.gists import changing_clause, gist_of, report_gists, task_gist
from wikifold.verify.claims import WORD_CHECK
from wikifold.wiki.evidence import Evidence, TaskEvidence
from wikifold.wiki.lines import short_hash, unescape

_SET = ("listed", "pledge")
_PASSAGES_A_TASK = 2


class _Found(NamedTuple):
    noted: Noted
    told: str = ""
    """The hash of a model's line that says it."""
    closes: str = ""


def task_rows(
    note: Note, evidence: Evidence | None, shown: Sequence[Passage], config: Config
) -> Iterator[Commitment]:
    """Only from the passages that may be `shown`."""
    guard, seen = Guard(config.confidential_terms), Counter[str]()
    date = evidence.date if evidence else note.date.isoformat()
    about = (unescape(public_title(note)), series_of(note, guard))
    allowed = {passage.id for passage in shown}
    boilerplate = evidence.boilerplate if evidence else ()
    moved_to = partial(new_date, today=note.date, date_order=config.date_order)
    resting: dict[str, set[str]] = defaultdict(set)
    for proof in evidence.lines if evidence else ():
        for passage in (proof.passage, *proof.others):
            resting[passage].add(proof.line)
    for noted, told, closes in _with_model(note, _read(note, evidence, config), evidence):
        main, main_hash = noted.passages[0], passage_hash(noted.passages[0])
        is_report = noted.says == "report"
        changing, day = changing_clause(noted.text, moved_to) if is_report else ("", "")
        gists = [*report_gists(noted.text, day and changing)] if is_report else [task_gist(noted.deed)]
        is_stale = noted.says in ("pledge", "report") and main_hash in boilerplate
        if is_stale or not (gists or changing or told or closes):
            continue
        # The same words may be given to two people, and one sentence may set two tasks.
        seen[key := f"{date} {main_hash} {main.speaker} {noted.says in _SET}"] += 1
        quoted = {p.id for p in noted.passages if p is main or p.role in STATEMENT_ROLES}
        if not quoted <= allowed or guard.find(noted.text) or judgement_call(noted.text):
            continue
        yield Commitment(
            short_hash(f"{key} {seen[key]}"),
            noted.says,
            noted.text,
            "\n".join(map(str, gists)),
            "\t".join(noted.owners.names),
            noted.owners.are_sure,
            noted.owners.otherwise,
            noted.counterpart,
            day or noted.due,
            main.file,
            noted.sent or date,
            *about,
            " ".join(sorted(resting[main_hash])),
            told,
            closes,
            changing and str(gist_of(changing)),
        )


def _read(note: Note, evidence: Evidence | None, config: Config) -> Iterator[Noted]:
    """A box that was ticked after the fold is a task that is done."""
    lines = evidence.lines if evidence else ()
    were_open = {each for line in lines if line.type == "task" for each in (line.passage, *line.others)}
    for noted in read_tasks(note, config.date_order):
        if noted.says == "tick":
            yield from [noted._replace(says="listed")] * (passage_hash(noted.passages[0]) in were_open)
            yield noted._replace(owners=noted.owners._replace(otherwise=""))
        else:
            yield noted


def _with_model(note: Note, read: Iterable[Noted], evidence: Evidence | None) -> Iterator[_Found]:
    """A large model's task replaces the one that code read in its passages."""
    found = list(read)
    if not evidence or evidence.extractor == "builtin":
        yield from map(_Found, found)
        return
    by_hash = {passage_hash(passage): passage for passage in note.passages if not passage.held}
    lines = {proof.line: proof for proof in evidence.lines}
    said = [
        (TaskEvidence((p.passage, *p.others), p.owners, p.due), p.line) for p in lines.values() if p.owners
    ]
    for task, line in (*said, *((task, "") for task in evidence.tasks)):
        if not (passages := _cited(task.passages, by_hash)):
            continue
        if task.closes:
            if task.is_sure:  # The old task may be copied, with its outcome beside it.
                found = [
                    noted for noted in found if noted.says != "listed" or noted.passages[0] not in passages
                ]
            text, certainty = passages[0].text, Owners(are_sure=task.is_sure)
            yield _Found(Noted(passages, "report", text, text, certainty), closes=task.closes)
        elif (same := _same_task(task, passages, found)) or not passages[0].ticked:
            found = [noted for noted in found if noted is not same]
            same = same or _in_own_words(passages)
            passages, owners = tuple(dict.fromkeys((*same.passages, *passages))), Owners(task.owners)
            told = same._replace(passages=passages, says="listed", owners=owners, due=task.due or same.due)
            yield _Found(told, line)
    # A promise in passing that a large model saw no task in is seldom one.
    by_code = ("", WORD_CHECK, OWN_WORDS)
    is_large = any(p.check not in by_code and p.type != "attendance" for p in lines.values())
    taken = {passage for task, _ in said for passage in task.passages}
    # The model's line was refused and `builtin`'s stands in, or the model named no owner.
    unowned = (p for p in lines.values() if not p.owners and (p.type == "task" or p.check == OWN_WORDS))
    left_to_code = {passage for p in unowned for passage in (p.passage, *p.others)}
    for noted in found:
        main = passage_hash(noted.passages[0])
        is_left_out = main in taken or not (noted.due or main in left_to_code)
        if not (is_large and noted.says == "pledge" and is_left_out):
            yield _Found(noted)


def _in_own_words(passages: tuple[Passage, ...]) -> Noted:
    """For when the model's line stands on no page. `I can do that` needs the passages around it."""
    said = sorted((p for p in passages[:_PASSAGES_A_TASK] if p.role in STATEMENT_ROLES), key=lambda p: p.id)
    text = " ".join(passage.text for passage in said)
    return Noted(passages, "listed", text, text)


def _cited(hashes: Sequence[str], by_hash: dict[str, Passage]) -> tuple[Passage, ...]:
    """None at all if the note was edited there, or is masked differently now. A heading comes last."""
    passages = [by_hash[each] for each in hashes] if all(each in by_hash for each in hashes) else []
    return tuple(sorted(passages, key=lambda passage: passage.role not in STATEMENT_ROLES))


def _same_task(task: TaskEvidence, passages: Sequence[Passage], found: list[Noted]) -> Noted | None:
    """One with its owner or in its main passage. Another's task that it cites is only its context."""
    owned = {word for name in task.owners for word in name.casefold().split()}

    def fit(noted: Noted) -> tuple[bool, bool, bool]:
        is_theirs = not owned.isdisjoint(" ".join(noted.owners.names).casefold().split())
        return is_theirs, noted.says == "listed", noted.passages[0] == passages[0]

    cited = (noted for noted in found if noted.says in _SET and noted.passages[0] in passages)
    return max((n for n in cited if fit(n)[0] or not n.owners.names or fit(n)[2]), key=fit, default=None)
