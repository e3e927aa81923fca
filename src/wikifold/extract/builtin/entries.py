"""Claims for the optional kinds, such as decisions and preferences, and for the project of a chat."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from wikifold.claims import Claim, Subject
from wikifold.config import Kind
from wikifold.extract.builtin.sentences import Sentence
from wikifold.extract.builtin.telling import LONGEST_LINE, Teller
from wikifold.language.grammar import VERBS, has_clause, is_foreign, is_verb
from wikifold.language.pointers import is_question, leans_back
from wikifold.language.vocabulary import any_pattern
from wikifold.language.words import STOP_WORDS, Wording, is_unspaced, terms
from wikifold.notes.matters import Matter
from wikifold.notes.model import Note
from wikifold.wiki.catalog import Catalog
from wikifold.wiki.topics import reverses

_MOST_OF_A_KIND = 15
_TITLE_WORDS = 12
_TITLE_CHARS_UNSPACED = 30
_SAME_ITEM = 0.69


class Entry(NamedTuple):
    matter: Matter
    sentence: Sentence
    kind: str
    title: str


def find_entries(note: Note, read: Sequence[tuple[Matter, list[Sentence]]], kinds: list[Kind]) -> list[Entry]:
    """Each sentence is of one kind at most. One that a later entry reverses is withdrawn."""
    found, in_a_chat = list[Entry](), note.is_chat and not note.participants
    overruled = {s.needs for _, sentences in read for s in sentences if s.cues["withdrawal"]}
    for matter, sentence in ((matter, s) for matter, sentences in read for s in sentences):
        said = worded("aside").sub("", sentence.text)
        # `Great, go with Postgres` would be too slight in minutes.
        is_heard = sentence.worth or (in_a_chat and sentence not in overruled)
        if not is_heard or sentence.is_withdrawn or is_question(Wording(said)):
            continue
        kind, clause = _kind_of(Wording(said), sentence, kinds, in_a_chat=in_a_chat)
        if title := _title(said[said.find(clause) :]) if clause else "":
            for earlier in (e for e in found if e.kind == kind and reverses(said, e.sentence.text)):
                earlier.sentence.is_withdrawn = True
            sentence.reword(said)
            found.append(Entry(matter, sentence, kind, title))
    return [entry for entry in found if not entry.sentence.is_withdrawn]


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


def _kind_of(said: Wording, sentence: Sentence, kinds: list[Kind], *, in_a_chat: bool) -> tuple[str, str]:
    """With the clause that says how it came out, which is seldom the one that gives something up."""
    text, cues = said.text, sentence.cues
    is_open = cues["undecided"] or cues["hedge"] or worded("idle").search(text)
    clauses = sorted(worded("clause_end").split(text), key=lambda c: bool(worded("gives_up").match(c)))
    for kind in (k for k in kinds if not is_open or sentence.place.decided or k.cues or k.name == "ideas"):
        own = rf"(?i)(?<![a-z])(?:{'|'.join(map(re.escape, kind.cues))})(?![a-z])"
        cued = next(filter((re.compile(own) if kind.cues else worded(kind.name)).search, clauses), "")
        if cued or (kind.name, sentence.type) == ("decisions", "decision"):
            is_telling = cued and not worded("gives_up").match(cued)
            return kind.name, cued if is_telling and not worded("confirms").fullmatch(cued) else clauses[0]
    # People word these in endless ways. But whatever they tell an assistant of their own affairs counts.
    is_request = cues["second_person"] or not VERBS.isdisjoint(said.words[:1])
    if not in_a_chat or is_open or is_request or cues["opinion"] or worded("passing").search(text):
        return "", ""
    is_specific = cues["time"] or (worded("specific").search(text) and not is_foreign(said.words))
    if len(said.terms) < 2 or leans_back(said) or not (is_specific or cues["first_person"]):
        return "", ""
    is_stated = (has_clause(said) or any(map(is_verb, said.words))) and not cues["commitment"]
    return "facts" if is_stated else "decisions", clauses[0]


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
    return re.compile(any_pattern(f"entries.{entry}"), re.IGNORECASE)
