"""A claim must leave each deed with its doer, and each number with its thing."""

from itertools import combinations, pairwise

from wikifold.verify.alignment import Alignment
from wikifold.verify.sides import changes_sides
from wikifold.verify.words import Word, clauses_of

_LONGEST_SUBJECT = 6


def changes_roles(aligned: Alignment) -> str:
    if _wrong_speaker(aligned):
        return "it gives the words to someone else"
    if any(check(aligned) for check in (_wrong_doer, changes_sides, _mirrored, _exchanged_marks)):
        return "it changes who did what"
    if _moved_number(aligned):
        return "it puts a number in the wrong place"
    return ""


def _is_verb(word: Word) -> bool:
    return word.past or word.governs or bool(word.meanings & {"aux", "say", "can"}) or word.key == "would"


def _subject(clause: list[Word], speaker: frozenset[str]) -> set[str]:
    """Keys of the words before the verb; failing that, of the name that opens the clause."""
    if any(word.unspaced for word in clause):
        head = [word for word in clause if word.mark == "subject"]
    else:
        verb = next((at for at, word in enumerate(clause[: _LONGEST_SUBJECT + 1]) if _is_verb(word)), None)
        opening = [word for word in clause if not word.optional or word.first_person][:1]
        name = [word for word in opening if word.capitalised and not word.meanings]
        head = name if verb is None else clause[:verb]
    if any(word.first_person for word in head):
        return set(speaker) or {"i"}
    return {word.key for word in head if not word.optional}


def _doers(words: list[Word], speaker: frozenset[str]) -> dict[int, set[str]]:
    """Each clause's subject. One that has none carries on the subject before it."""
    doers: dict[int, set[str]] = {}
    subject: set[str] = set()
    for clause in clauses_of(words):
        own = _subject(clause, speaker)
        # In "Ann and Bo will write", Ann's clause is nothing but part of the subject.
        subject = (own | subject if _only_names(words, clause[0].clause - 1) else own) or subject
        doers[clause[0].clause] = subject
    return doers


def _only_names(words: list[Word], clause: int) -> bool:
    found = [word for word in words if word.clause == clause and word.key != "and"]
    return bool(found) and all(word.capitalised for word in found)


def _wrong_speaker(aligned: Alignment) -> bool:
    """Whoever is said to speak is the speaker, or speaks or acts in the passage."""
    clauses = clauses_of(aligned.source)
    quoted = [_subject(each, aligned.speaker) for each in clauses if any("say" in w.backs for w in each)]
    others = [] if aligned.speaker or quoted else [_subject(each, aligned.speaker) for each in clauses]
    allowed = set(aligned.speaker).union(*quoted, *others)
    allowed |= {word.key for each in clauses for word in each if _follows_according_to(word, aligned.source)}
    for clause in clauses_of(aligned.claim):
        if "say" in clause[-1].meanings and len(clause) > 1 and clause[0].capitalised:
            names = _subject(clause, aligned.speaker)
            if names and not _known_voice(names, allowed, aligned):
                return True
    return False


def _follows_according_to(word: Word, words: list[Word]) -> bool:
    return word.position > 0 and words[word.position - 1].text.lower() == "according to"


def _known_voice(names: set[str], allowed: set[str], aligned: Alignment) -> bool:
    """A short name may be completed. With no speaker one may be supplied, such as an article's author."""
    in_passage = {word.key for word in aligned.source}
    supplied = aligned.voices - in_passage
    return names <= allowed | supplied and bool(names & allowed or not aligned.speaker)


def _wrong_doer(aligned: Alignment) -> bool:
    """A subject from one clause, or from the frame, joined to what another subject did."""
    claimed, actual = _doers(aligned.claim, aligned.speaker), _doers(aligned.source, aligned.speaker)
    for clause in clauses_of(aligned.claim):
        subject = _subject(clause, aligned.speaker)
        doers = [aligned.pairs.get(word) for word in clause if word.key in subject]
        deed = next((word for word in clause if word in aligned.pairs and word.key not in subject), None)
        if not subject or deed is None:
            continue
        source = aligned.pairs[deed]
        keys = claimed[deed.clause] | {word.key for word in doers if word}
        if not actual[source.clause] or keys & actual[source.clause]:
            continue
        if actual[source.clause] <= {aligned.pairs[w].key for w in clause if w in aligned.pairs}:
            continue
        if not any(word and word.clause == source.clause for word in doers) or _demoted(deed, aligned):
            return True
    return False


def _demoted(deed: Word, aligned: Alignment) -> bool:
    """An object made the subject with no passive: `Bo thanked` for `Ann thanked Bo`."""
    before = aligned.claim[deed.position - 1]
    return before.capitalised and deed.past and aligned.pairs[deed].past


def _mirrored(aligned: Alignment) -> bool:
    """Two words that changed places: `Bo thanked Ann` for `Ann thanked Bo`."""
    passive = any((word.mark == "by") != (other.mark == "by") for word, other in aligned.pairs.items())
    pairs = [(word, other) for word, other in aligned.pairs.items() if not word.unspaced]
    for (first, was_last), (last, was_first) in combinations(pairs, 2):
        if was_first.position >= was_last.position or first.number != last.number:
            continue
        between = aligned.claim[first.position + 1 : last.position]
        is_list = all(word.key in ("and", "or") or word.capitalised for word in between)
        if is_list or _moved_clause(first, last):
            continue
        exchanged = ((first, was_first), (last, was_last))
        kept_slots = sum(_slot(now, aligned.claim) == _slot(was, aligned.source) for now, was in exchanged)
        pivots = [aligned.pairs[word].position for word in between if word in aligned.pairs]
        around_pivot = any(was_first.position < pivot < was_last.position for pivot in pivots)
        alike = first.number or (first.capitalised and last.capitalised and first.clause == last.clause)
        if not passive and (kept_slots == 2 or (kept_slots and around_pivot and alike)):
            return True
    return False


def _moved_clause(first: Word, last: Word) -> bool:
    """`B if A` for `If A, B`."""
    return first.clause != last.clause and not any(word.capitalised or word.number for word in (first, last))


def _slot(word: Word, words: list[Word]) -> str:
    """The word before this one, or before the name that it is part of."""
    at = word.position - 1
    while at >= 0 and word.capitalised and words[at].capitalised and words[at].content:
        at -= 1
    return words[at].key if at >= 0 else ""


def _exchanged_marks(aligned: Alignment) -> bool:
    """`from 3 to 9` for `from 9 to 3`, and the same with Japanese particles."""
    changes = {(word.mark, other.mark) for word, other in aligned.pairs.items() if word.mark != other.mark}
    return bool(changes & {("from", "to"), ("to", "from")}) or any(
        now and (was or now == "with") and (was, now) in changes for now, was in changes
    )


def _moved_number(aligned: Alignment) -> bool:
    """`5 bugs` for `3 bugs and 5 features`, and `room 5` for `room 3 at 5`."""
    for word, after in pairwise(aligned.claim):
        if word.clause != after.clause or word.number == after.number:
            continue
        number, thing, step = (word, after, -1) if word.number else (after, word, 1)
        if thing in aligned.pairs and 0 <= (at := aligned.pairs[thing].position + step) < len(aligned.source):
            there = aligned.source[at]
            in_range = {there.mark, number.mark} == {"from", "to"}
            if there.number and not (in_range or there.key == number.key or there.backs & number.meanings):
                return True
    return False
