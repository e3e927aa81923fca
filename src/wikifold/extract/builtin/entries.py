"""Claims for the optional kinds, such as decisions and preferences, and for the project of a chat."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from wikifold.claims import Claim, Subject
from wikifold.config import Kind
from wikifold.extract.builtin.sentences import Sentence
from wikifold.extract.builtin.telling import LONGEST_LINE, Teller
from wikifold.language.grammar import is_foreign, is_verb
from wikifold.language.pointers import is_question, leans_back
from wikifold.language.vocabulary import any_pattern
from wikifold.language.words import STOP_WORDS, Wording, is_unspaced, terms
from wikifold.notes.matters import Matter
from wikifold.notes.model import Note, Passage
from wikifold.text.patterns import lazy
from wikifold.wiki.catalog import Catalog
from wikifold.wiki.topics import reverses

_MOST_OF_A_KIND = 15
_TITLE_WORDS = 12
_TITLE_CHARS_UNSPACED = 30
_SAME_ITEM = 0.69
_PASSAGES_BACK, _MESSAGE_CHARS = 4, 300


class Entry(NamedTuple):
    matter: Matter
    sentence: Sentence
    kind: str
    title: str


def find_entries(note: Note, read: Sequence[tuple[Matter, list[Sentence]]], kinds: list[Kind]) -> list[Entry]:
    """Each sentence is of one kind at most. One that a later entry reverses is withdrawn."""
    found, is_chat = list[Entry](), note.is_chat and not note.participants
    overruled = {s.needs for _, sentences in read for s in sentences if s.cues["withdrawal"]}
    for matter, sentence in ((matter, s) for matter, sentences in read for s in sentences):
        said = worded("aside").sub("", sentence.text)
        # `Great, go with Postgres` would be too slight in minutes.
        is_heard = not (sentence in overruled or worded("hearsay").match(said)) if is_chat else sentence.worth
        if not is_heard or sentence.is_withdrawn or is_question(Wording(said)):
            continue
        asked, message = _exchange(note, sentence.passage) if is_chat else ("", "")
        ended = _objected_to(found, message)
        kind, clause = _kind_of(said, sentence, kinds, asked, bool(ended))
        if title := _title(said[said.find(clause) :]) if clause else "":
            for earlier in (e for e in found if e.kind == kind):
                earlier.sentence.is_withdrawn |= earlier in ended or reverses(said, earlier.sentence.text)
            sentence.reword(said)
            found.append(Entry(matter, sentence, kind, title))
    return [entry for entry in found if not entry.sentence.is_withdrawn]


def _exchange(note: Note, at: Passage) -> tuple[str, str]:
    """The end of the message before, and this one so far. With none before, it counts as an answer."""
    near = note.passages[max(0, at.id - _PASSAGES_BACK) : at.id + 1]

    def message(block: int) -> str:
        return " ".join(passage.text for passage in near if passage.block == block)[-_MESSAGE_CHARS:]

    return message(at.block - 1) or "?", message(at.block)


def _objected_to(entries: Sequence[Entry], message: str) -> list[Entry]:
    """The decisions whose title has a thing that the message speaks against."""
    objections = " ".join(worded("against").findall(message))
    things = {term for term in terms(objections) if not is_verb(term)}
    return [e for e in entries if things and e.kind == "decisions" and not things.isdisjoint(terms(e.title))]


def entry_claims(entries: Sequence[Entry], kind: str, teller: Teller, catalog: Catalog) -> Iterator[Claim]:
    """A reversal goes to the entry that it ends, and to a new one whose title says what holds now."""
    own = sorted((entry for entry in entries if entry.kind == kind), key=lambda e: -e.sentence.worth)
    titles = [page.name for page in catalog.pages(kind)] if own else []
    for matter, sentence, _, title in own[:_MOST_OF_A_KIND]:
        ended = [name for name in titles if reverses(sentence.text, name)]
        said = set(terms(f"{matter.topic} {sentence.text}"))
        shares = ((len(said & t) / len(t), name) for name in titles if len(t := set(terms(name))) > 1)
        titles.append(name := max([(_SAME_ITEM, title), *(() if ended else shares)])[1])
        if chosen := teller.choose(matter, [sentence], 0, LONGEST_LINE):
            yield from (teller.claim(matter, chosen, Subject(kind, n, tie="named")) for n in (name, *ended))


def _kind_of(text: str, said: Sentence, kinds: list[Kind], asked: str, ends: bool) -> tuple[str, str]:
    """With the clause that says how it came out, which is seldom the one that gives something up."""
    is_open = said.cues["undecided"] or said.cues["hedge"] or worded("idle").search(text)
    clauses = sorted(worded("clause_end").split(text), key=lambda c: bool(worded("gives_up").match(c)))
    for kind in (k for k in kinds if not is_open or said.place.decided or k.cues or k.name == "ideas"):
        own = rf"(?i)(?<![a-z])(?:{'|'.join(map(re.escape, kind.cues))})(?![a-z])"
        cued = next(filter((re.compile(own) if kind.cues else worded(kind.name)).search, clauses), "")
        if cued or (kind.name, said.type) == ("decisions", "decision"):
            is_telling = cued and not worded("gives_up").match(cued)
            return kind.name, cued if is_telling and not worded("confirms").fullmatch(cued) else clauses[0]
    return _kind_by_dialogue(text, said, clauses, asked, ends) if asked and not is_open else ("", "")


def _kind_by_dialogue(
    text: str, said: Sentence, clauses: list[str], asked: str, ends: bool
) -> tuple[str, str]:
    """People word these in endless ways. So an item needs two signs, and a decision answers a choice."""
    is_exact = worded("specific").search(text) and not is_foreign(said.wording.words)
    is_choice = ends or worded("offer").search(asked)
    parts = [Wording(clause) for clause in clauses if not worded("passing").search(clause)]
    for part in reversed(parts) if ends else parts:
        if len(part.words) < 2 or not part.terms or leans_back(part):
            continue
        picks = ends or not part.terms.isdisjoint(terms(asked))
        signs = (worded("own").match(part.text), is_exact, picks, is_choice or "?" in asked)
        if sum(map(bool, signs)) >= 2:
            is_decided = said.cues["commitment"] or (is_choice and not worded("state").search(part.text))
            return "decisions" if is_decided else "facts", part.text
    return "", ""


def _title(text: str) -> str:
    """The first clause without its run-up, and the next too if that says too little."""
    title = worded("run_up").sub("", text, count=1)
    ends = [*(end.start() for end in worded("clause_end").finditer(title)), len(title)]
    title = title[: next((end for end in ends if len(terms(title[:end])) > 2), ends[-1])].replace(":", ",")
    words = title[:_TITLE_CHARS_UNSPACED].split() if is_unspaced(title) else title.split()
    while len(words) > _TITLE_WORDS or (words and words != title.split() and words[-1] in STOP_WORDS):
        words.pop()
    title = " ".join(words).rstrip(".,;。")
    is_telling = (len(words) > 1 or is_unspaced(title)) and not worded("confirms").fullmatch(title)
    return title[:1].upper() + title[1:] if is_telling else ""


@cache
def worded(entry: str) -> re.Pattern[str]:
    return lazy(any_pattern(f"entries.{entry}"), re.IGNORECASE)
