"""Claims for the optional kinds, such as decisions and preferences, and for the project of a chat."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from wikifold.claims import Claim, Subject
from wikifold.config import Kind
from wikifold.extract.builtin.sentences import Sentence
from wikifold.extract.builtin.telling import LONGEST_LINE, Teller
from wikifold.language.choices import reverses
from wikifold.language.grammar import VERBS, has_clause, is_foreign, is_verb
from wikifold.language.pointers import is_question, leans_back
from wikifold.language.vocabulary import any_pattern
from wikifold.language.words import STOP_WORDS, Wording, is_unspaced, terms
from wikifold.notes.matters import Matter
from wikifold.notes.model import Note
from wikifold.wiki.catalog import Catalog

_MOST_OF_A_KIND = 15
_TITLE_WORDS = 12
_TITLE_CHARS_UNSPACED = 30
_SAME_ITEM = 0.7


class Entry(NamedTuple):
    matter: Matter
    sentence: Sentence
    kind: str
    title: str


def find_entries(note: Note, read: Sequence[tuple[Matter, list[Sentence]]], kinds: list[Kind]) -> list[Entry]:
    """Each sentence is of one kind at most. One that a later entry reverses is withdrawn."""
    found: list[Entry] = []
    in_a_chat = note.is_chat and not note.participants
    overruled = {s.needs for _, sentences in read for s in sentences if s.cues["withdrawal"]}
    for matter, sentence in ((matter, s) for matter, sentences in read for s in sentences):
        said = _pattern("aside").sub("", sentence.text)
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
        share, same = max(() if ended else shares, default=(0.0, ""))
        titles += [title] * (share < _SAME_ITEM)
        if chosen := teller.choose(matter, [sentence], 0, LONGEST_LINE):
            for name in (same if share >= _SAME_ITEM else title, *ended):
                yield teller.claim(matter, chosen, Subject(kind, name, tie="named"))


def _kind_of(said: Wording, sentence: Sentence, kinds: list[Kind], *, in_a_chat: bool) -> tuple[str, str]:
    """With the clause that says how it came out, which is seldom the one that gives something up."""
    text, cues = said.text, sentence.cues
    is_open = cues["undecided"] or (
        not sentence.place.decided and (cues["hedge"] or is_worded_as("idle", text))
    )
    clauses = sorted(_pattern("clause_end").split(text), key=lambda c: bool(_pattern("gives_up").match(c)))
    for kind in (kind for kind in kinds if not is_open or kind.cues or kind.name == "ideas"):
        own = rf"(?i)(?<![a-z])(?:{'|'.join(map(re.escape, kind.cues))})(?![a-z])"
        cued = next(filter((re.compile(own) if kind.cues else _pattern(kind.name)).search, clauses), "")
        if cued or (kind.name, sentence.type) == ("decisions", "decision"):
            is_telling = cued and not _pattern("gives_up").match(cued)
            return kind.name, cued if is_telling and not _pattern("confirms").fullmatch(cued) else clauses[0]
    # People word these in endless ways. But whatever they tell an assistant of their own affairs counts.
    is_request = cues["second_person"] or not VERBS.isdisjoint(said.words[:1])
    if not in_a_chat or is_open or is_request or cues["opinion"] or is_worded_as("passing", text):
        return "", ""
    is_specific = cues["time"] or (is_worded_as("specific", text) and not is_foreign(said.words))
    if len(said.terms) < 2 or leans_back(said) or not (is_specific or cues["first_person"]):
        return "", ""
    is_stated = has_clause(said) or any(map(is_verb, said.words))
    return "facts" if is_stated and not cues["commitment"] else "decisions", clauses[0]


def _title(text: str) -> str:
    """The first clause without its run-up, and the next too if that says too little."""
    title = _pattern("run_up").sub("", text, count=1)
    ends = [*(end.start() for end in _pattern("clause_end").finditer(title)), len(title)]
    title = title[: next((end for end in ends if len(terms(title[:end])) > 2), ends[-1])].replace(":", ",")
    words = title[:_TITLE_CHARS_UNSPACED].split() if is_unspaced(title) else title.split()
    while len(words) > _TITLE_WORDS or (words and words != title.split() and words[-1] in STOP_WORDS):
        words.pop()
    title = " ".join(words).rstrip(".,;")
    is_telling = (len(words) > 1 or is_unspaced(title)) and not _pattern("confirms").fullmatch(title)
    return title[:1].upper() + title[1:] if is_telling else ""


def is_worded_as(entry: str, text: str) -> bool:
    return _pattern(entry).search(text) is not None


@cache
def _pattern(entry: str) -> re.Pattern[str]:
    return re.compile(any_pattern(f"entries.{entry}"), re.IGNORECASE)
