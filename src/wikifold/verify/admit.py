"""The check that every claim passes, whoever proposed it and however its meaning was checked."""

from collections.abc import Iterator
from dataclasses import replace

from wikifold.claims import Claim, Extraction, Subject
from wikifold.config import PEOPLE, Config
from wikifold.guard import Guard, judgement_call
from wikifold.notes.model import STATEMENT_ROLES, Note, Passage
from wikifold.verify.facts import Facts
from wikifold.verify.safety import citation_fault, hazard
from wikifold.wiki.catalog import Catalog


def admit(extraction: Extraction, note: Note, catalog: Catalog, config: Config) -> Extraction:
    """The claims that are safe and true to the masked `note`'s facts, and pointers to its judgement calls."""
    guard, facts = Guard(config.confidential_terms), Facts(note, catalog, config)
    claims, dropped = [], list(extraction.dropped)
    for claim in extraction.claims:
        if fault := claim_fault(claim, note, guard, facts):
            dropped.append(fault)
        elif claim.text and not _is_held(claim, note):
            claims.append(claim)
        elif not any(note.passage(number).held for number in claim.passages) and claim.type != "attendance":
            claims.append(_pointer(claim.passages, claim.subject, catalog))
    pointers = (_pointer_to(run, catalog) for run in _held_runs(note))
    return replace(extraction, claims=(*claims, *pointers), dropped=tuple(dropped))


def claim_fault(claim: Claim, note: Note, guard: Guard, facts: Facts) -> str:
    if fault := citation_fault(claim, note, first=-len(note.participants)):
        return fault
    passages = [note.passage(number) for number in claim.passages]
    texts = (claim.text, claim.subject.name, claim.subject.affiliation, *claim.owners)
    hazards = (hazard(text, guard, strict=note.external) for text in texts if text)
    return next(filter(None, hazards), "") or facts.fault(claim.text, passages)


def _is_held(claim: Claim, note: Note) -> bool:
    return any(note.passage(number).held for number in claim.passages) or bool(judgement_call(claim.text))


def _held_runs(note: Note) -> Iterator[list[Passage]]:
    """Held passages that follow each other in one voice are one question."""
    run: list[Passage] = []
    for passage in (p for p in note.passages if p.held and p.text and p.role in STATEMENT_ROLES):
        last = run[-1] if run else None
        if last and (passage.id, passage.speaker, passage.file) != (last.id + 1, last.speaker, last.file):
            yield run
            run = []
        run.append(passage)
    if run:
        yield run


def _pointer_to(run: list[Passage], catalog: Catalog) -> Claim:
    named = (mention.text for passage in run for mention in catalog.mentions(passage.text, PEOPLE))
    subject = Subject(PEOPLE, run[0].speaker or next(named, ""))
    return _pointer(tuple(passage.id for passage in run), subject, catalog)


def _pointer(passages: tuple[int, ...], subject: Subject, catalog: Catalog) -> Claim:
    """A judgement call keeps only its position, and its subject's name if that already has a page."""
    known = subject.name and catalog.named(subject.name, subject.kind)
    return Claim("", passages, Subject(subject.kind, subject.name if known else ""))
