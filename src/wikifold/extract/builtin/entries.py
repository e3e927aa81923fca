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
from wikifold.notes.model import Note
from wikifold.text.patterns import lazy
from wikifold.wiki.catalog import Catalog
from wikifold.wiki.topics import reverses

_MOST_OF_A_KIND = 15
_TITLE_WORDS = 12
_TITLE_CHARS_UNSPACED = 30
_SAME_ITEM = 0.69
_END_OF_A_MESSAGE = 300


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
        is_left = (sentence in overruled or worded("hearsay").search(said)) if is_chat else not sentence.worth
        if is_left or sentence.is_withdrawn or is_question(Wording(said)):
            continue
        is_open = sentence.cues["undecided"] or sentence.cues["hedge"] or worded("idle").search(said)
        sought = [k for k in kinds if not is_open or sentence.place.decided or k.cues or k.name == "ideas"]
        kind, clause = _by_cue(said, sentence, sought)
        ended = _taken_back(found, matter) if is_chat else []
        if is_chat and not (kind or is_open):
            # The rest of a message gives reasons and jokes: after its answer, or before a change of mind.
            is_first = not found or found[-1].matter is not matter
            is_main = is_first and (not ended or sentence.passage is matter.passages[-1])
            kind, clause = _by_dialogue(said, _message_before(note, matter), bool(ended), is_main)
        if title := kind and _title(said[said.find(clause) :]):
            for old in found:
                is_reversed = old in ended or (old.kind == kind and reverses(said, old.sentence.text))
                old.sentence.is_withdrawn |= is_reversed
            sentence.reword(said)
            # `Scrap the ferry` has done its work once that choice is gone.
            if not (ended and worded("gives_up").match(clause)):
                found.append(Entry(matter, sentence, kind, title))
    return [entry for entry in found if not entry.sentence.is_withdrawn]


def _by_cue(said: str, sentence: Sentence, kinds: list[Kind]) -> tuple[str, str]:
    """The kind, and the clause that says how it came out. That is seldom one which gives something up."""
    clauses = worded("clause_end").split(said)
    clauses.sort(key=lambda c: bool(worded("gives_up").match(c) or worded("passing").search(c)))
    for kind in kinds:
        own = rf"(?i)(?<![a-z])(?:{'|'.join(map(re.escape, kind.cues))})(?![a-z])"
        cued = next(filter((re.compile(own) if kind.cues else worded(kind.name)).search, clauses), "")
        if cued or (kind.name, sentence.type) == ("decisions", "decision"):
            is_telling = cued and not (worded("gives_up").match(cued) or worded("confirms").fullmatch(cued))
            return kind.name, cued if is_telling else clauses[0]
    return "", ""


def _by_dialogue(said: str, asked: str, is_reversal: bool, is_main: bool) -> tuple[str, str]:
    """With no cue, an item is the person's plan, a name or number that is to the point, or their answer."""
    clauses = (Wording(c) for c in worded("clause_end").split(said) if not worded("passing").search(c))
    stated = [clause.text for clause in clauses if len(clause.words) > 1 and not leans_back(clause)] or [""]
    clause = stated[-1] if is_reversal else stated[0]
    is_choice = (is_reversal or worded("offer").search(asked)) and not worded("state").search(clause)
    is_decided, is_own = is_choice or worded("intent").search(said), worded("own").match(clause)
    answers = is_reversal or not set(terms(asked)).isdisjoint(terms(" ".join(stated)))
    is_specific = worded("specific").search(said) and not is_foreign(Wording(said).words)
    is_plan = is_own and is_decided and len(terms(clause)) > 2
    is_item = is_plan or (is_specific and (is_own or answers or "?" in asked)) or (answers and is_main)
    return ("decisions" if is_decided else "facts", clause) if clause and is_item else ("", "")


def _message_before(note: Note, matter: Matter) -> str:
    """Its end. An opening message counts as an answer."""
    before = (passage.text for passage in note.passages if passage.block == matter.passages[0].block - 1)
    return " ".join(before)[-_END_OF_A_MESSAGE:] or "?"


def _taken_back(entries: Sequence[Entry], matter: Matter) -> list[Entry]:
    """A message with a change of mind ends the earlier decision that has most of its things in its title."""
    message = " ".join(passage.text for passage in matter.passages)
    things = {term for term in terms(message) if not is_verb(term)}
    earlier = (entry for entry in entries if entry.kind == "decisions" and entry.matter is not matter)
    shared = {entry: count for entry in earlier if (count := len(things.intersection(terms(entry.title))))}
    return sorted(shared, key=shared.__getitem__)[-1:] if worded("against").search(message) else []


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


def _title(text: str) -> str:
    """The first clause without its run-up, and the next too if that says too little."""
    title = worded("run_up").sub("", text, count=1)
    ends = [*(end.start() for end in worded("clause_end").finditer(title)), len(title)]
    title = title[: next((end for end in ends if len(terms(title[:end])) > 2), ends[-1])].replace(":", ",")
    words = title[:_TITLE_CHARS_UNSPACED].split() if is_unspaced(title) else title.split()
    while len(words) > _TITLE_WORDS or (words and words != title.split() and words[-1] in STOP_WORDS):
        words.pop()
    title = " ".join(words).rstrip(".,;。")
    is_empty = (len(words) < 2 and not is_unspaced(title)) or worded("confirms").fullmatch(text)
    return "" if is_empty else title[:1].upper() + title[1:]


@cache
def worded(entry: str) -> re.Pattern[str]:
    return lazy(any_pattern(f"entries.{entry}"), re.IGNORECASE)
