"""Claims about companies, organisations and projects that a note discusses."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from wikifold.claims import Claim, Subject
from wikifold.config import ENTITIES, PEOPLE
from wikifold.extract.builtin import cues
from wikifold.extract.builtin.grammar import DETERMINERS, is_everyday, is_verb, predicate, word_before
from wikifold.extract.builtin.proper_names import BODY_NOUNS, LEGAL_FORMS, capitalised_runs
from wikifold.extract.builtin.reading import Reading
from wikifold.extract.builtin.statements import Statement, Ties, is_brief
from wikifold.guard import WITHHELD
from wikifold.language.words import STOP_WORDS, Wording, tokens
from wikifold.names import NameIndex, is_generic_name, name_key, split_affiliation
from wikifold.names.words import word_set
from wikifold.text.patterns import lazy
from wikifold.wiki.catalog import Catalog

_MIN_WORTH = 0.33
_MAIN_CLAUSE_CHARS = 60
# How squarely a statement is about an organisation.
_SUBJECT, _UNDER_HEADING, _OWN_WORDS, _OBJECT, _BACKGROUND = 1.0, 0.7, 0.65, 0.6, 0.45
# In `the Orvo contract` the name is more than a modifier.
_DEALINGS = word_set("account contract deal demo invoice order partnership pilot proposal renewal team visit")
_PHASE = r"[\"“']?([a-z][\w-]{2,20})[\"”']?"
_PHASE_CHANGE = lazy(
    rf"\b(?:status|stage|phase)\b[^.;]{{0,40}}?(?:from {_PHASE} to|{_PHASE} ?(?:→|->)) ?{_PHASE}"
    rf"|\bfrom (?:the )?{_PHASE}(?: status| stage| phase)? to (?:the )?{_PHASE} (?:status|stage|phase)\b"
    rf"|\bfrom (candidate|exploring|prospect|lead|pilot|sandbox|incubation|incubating) to {_PHASE}",
    re.IGNORECASE,
)


class OrganisationFinder:
    """Finds the organisations of one note."""

    def __init__(self, reading: Reading, catalog: Catalog, roster_limit: int) -> None:
        note = reading.note
        self._reading, self._note, self._catalog = reading, note, catalog
        self._is_brief = is_brief(note)
        self._is_small = len(note.participants) <= roster_limit
        employers = ((person.name, split_affiliation(person.affiliation)[0]) for person in note.participants)
        self._employers = {name: body for name, body in employers if body and WITHHELD not in body}

    def claims(self) -> list[Claim]:
        index = _index_of([*self._employers.values(), *self._spotted()])
        titled = {name for *_, name in self._spans(self._note.title, index)}
        ties: dict[str, Ties] = defaultdict(list)
        for statement in self._reading.statements:
            if statement.worth >= _MIN_WORTH or self._is_brief or _phase_change(statement.text):
                for name, weight in self._ties(statement, index, titled).items():
                    ties[name].append((statement, weight))
        standing = Counter({name: sum(w >= _OBJECT for _, w in tied) for name, tied in ties.items()})
        return [
            _claim(statement, Subject(ENTITIES, name, self._is_certain(name, titled, standing)), weight)
            for name, tied in ties.items()
            if name in titled or self._is_discussed(name, [weight for _, weight in tied])
            for statement, weight in [tie for tie in tied if tie[1] > _BACKGROUND] or tied
        ]

    def _spotted(self) -> list[str]:
        """Organisations found in the prose, less what is also a person's name or a part of one."""
        texts = [self._note.title, *(statement.text for statement in self._reading.statements)]
        names = [name for text in texts for name in self._reading.find_names(text)]
        people = {name.text for name in names if name.kind == PEOPLE}
        people.update(person.name for person in self._note.participants)
        personal = people.union(*map(str.split, people))
        return [name.text for name in names if name.kind == ENTITIES and name.text not in personal]

    def _spans(self, text: str, index: NameIndex) -> Iterator[tuple[int, int, str]]:
        """Each organisation named in the text, by its page's name when it has one page."""
        mentions = [(mention, mention.ids[0]) for mention in index.mentions(text) if len(mention.ids) == 1]
        mentions += [(mention, mention.text) for mention in self._catalog.mentions(text, ENTITIES)]
        runs = [(start, start + len(run)) for start, run in capitalised_runs(text)] if mentions else []
        covered = 0
        for mention, name in sorted(mentions, key=lambda pair: (pair[0].start, -pair[0].end)):
            if mention.start < covered or _is_part_of_longer_name(mention.start, mention.end, text, runs):
                continue
            pages = self._catalog.named(name, ENTITIES)
            name = pages[0].name if len(pages) == 1 else name
            if not mention.text.islower() or mention.text == name:
                covered = mention.end
                yield mention.start, mention.end, name

    def _ties(self, statement: Statement, index: NameIndex, titled: set[str]) -> dict[str, float]:
        employer = self._employers.get(statement.speaker)
        is_aside = statement.action or (statement.type == "attribution" and not employer)
        ties = dict.fromkeys(
            titled if len(titled) == 1 and self._is_small and not is_aside else (), _BACKGROUND
        )
        if employer and self._is_small and _speaks_for_employer(statement.wording, employer in titled):
            ties.update((name, _OWN_WORDS) for *_, name in self._spans(employer, index))
        ties.update((name, _UNDER_HEADING) for *_, name in self._spans(statement.topic, index))
        for start, end, name in self._spans(statement.text, index):
            ties[name] = max(ties.get(name, 0), _role(statement.text, start, end))
        return {name: weight for name, weight in ties.items() if weight}

    def _is_discussed(self, name: str, weights: list[float]) -> bool:
        if self._is_brief:
            return max(weights) >= (_UNDER_HEADING if self._note.external and len(weights) < 3 else _OBJECT)
        if self._catalog.named(name, ENTITIES) or name in self._employers.values():
            return max(weights) >= _OWN_WORDS or len(weights) >= 3
        return max(weights) >= _UNDER_HEADING and len(weights) >= 2

    def _is_certain(self, name: str, titled: set[str], standing: Counter[str]) -> bool:
        """An article or a memo must clearly be about the organisation."""
        if self._note.source_type == "meeting_note" or name in titled:
            return True
        rival = max((count for other, count in standing.most_common(2) if other != name), default=0)
        return not titled and standing[name] >= max(1 if self._is_brief else 3, 2 * rival)


def _index_of(names: list[str]) -> NameIndex:
    """The note's own organisations, each also under its short name. The first spelling names it."""
    spellings: dict[str, list[str]] = {}
    for name in sorted(dict.fromkeys(names), key=lambda name: _short_name(name) == name):
        if not is_generic_name(name):
            spellings.setdefault(name_key(_short_name(name), ENTITIES), []).extend(_forms(name))
    return NameIndex(
        ENTITIES,
        (
            (forms[0], tuple(forms), tuple(name_key(form, ENTITIES) for form in forms))
            for forms in spellings.values()
        ),
    )


def _forms(name: str) -> list[str]:
    """`Helix Labs Ltd` is also `Helix Labs` and `Helix`, but `North Capital` is never `North`."""
    first, _, rest = _short_name(name).partition(" ")
    is_telling = rest.lower() in BODY_NOUNS and not is_everyday(first.lower())
    return [name, _short_name(name), *([first] if is_telling else [])]


def _short_name(name: str) -> str:
    words = re.sub(r"株式会社|合同会社|有限会社|(?<=[ァ-ー])社$|^The ", "", name).split()
    while len(words) > 1 and words[-1].lower().strip(".,") in LEGAL_FORMS:
        words.pop()
    return " ".join(words).rstrip(",") or name


def _is_part_of_longer_name(start: int, end: int, text: str, runs: list[tuple[int, int]]) -> bool:
    """`Orvo Cloud` is not Orvo, though `Orvo CEO Ana Ruiz` and a title in capitals do name it."""
    for run_start, run_end in runs:
        if run_start <= start and end < run_end and not text.istitle():
            following = text[end:run_end].split()[:1]
            return not any(word.isupper() or word.lower().strip(",") in LEGAL_FORMS for word in following)
    return False


def _speaks_for_employer(wording: Wording, is_titled: bool) -> bool:
    """`We` is the speaker's company in a meeting about it. Elsewhere it may be the room."""
    return cues.OWN_ORGANISATION.within(wording) and (is_titled or "our" in wording.words[:1])


def _role(text: str, start: int, end: int) -> float:
    if _phase_change(text[end:]):
        return _SUBJECT
    if predicate(text, start, end):
        return _SUBJECT if start < _MAIN_CLAUSE_CHARS else _OBJECT
    rest = text[end : end + 30]
    after = "".join(tokens(rest)[:1]) if rest.startswith(" ") else ""
    if rest.startswith(("'s", "’s", "の")) and not word_before(text, start):
        return _UNDER_HEADING
    is_modifier = (
        after and after not in STOP_WORDS and (not is_verb(after) or word_before(text, start) in DETERMINERS)
    )
    return 0.0 if is_modifier and after not in _DEALINGS else _OBJECT


def _phase_change(text: str) -> re.Match[str] | None:
    may_hold_one = ("from " in text and " to " in text) or "→" in text or "->" in text
    return _PHASE_CHANGE.search(text) if may_hold_one else None


def _claim(statement: Statement, subject: Subject, weight: float) -> Claim:
    claim = statement.claim(subject, weight)
    change = _phase_change(statement.text)
    if not change or weight == _OBJECT:
        return claim
    is_done = not (
        claim.speculation or cues.UNDONE.within(statement.wording) or "status:" in claim.text.lower()
    )
    before, after = (phase.lower() for phase in change.groups() if phase)
    return replace(
        claim, text=claim.text + (f" status: {before} → {after}" if is_done else ""), score=0.95 * weight
    )
