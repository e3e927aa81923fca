"""A claim must deny, plan, hedge and ask exactly where its passage does."""

import re
from itertools import takewhile

from wikifold.verify.alignment import Alignment
from wikifold.verify.words import GOVERNING, Word

_NEGATION = "it adds or drops a negation"
_CERTAINTY = "it is more or less certain than its passage"
_WHOLE_SENTENCE = frozenset({"if"})
_ECHOES = ("?", "is to")
"""They repeat an earlier word: `whether ...?` is one question, and `the plan for May is to` one plan."""
_DATE_WORD = r"[A-Z][a-z]+(?:day|uary|ber)|March|April|May|June|July|August|next|tomorrow|\d+th"
_PAST_AUXILIARIES = ("was", "were", "had", "did")
_PAST_ENDINGS = ("した", "しました", "された", "されました", "った", "んだ", "えた", "めた", "済")


def changes_stance(aligned: Alignment) -> str:
    claimed = [word for word in aligned.claim if word.governs]
    written = {word.key for word in aligned.source}
    # Reported speech turns `will` into `would`.
    shifted = [word for word in aligned.claim if word.key == "would" and word.key not in written]
    for word in (_lost(aligned, claimed + shifted, written), _added(aligned, claimed)):
        if word:
            return _NEGATION if "not" in word.meanings else _CERTAINTY
    if _denials(claimed) > _denials(aligned.source):
        return _NEGATION
    return "it states a plan as done" if _states_plan_as_done(aligned, claimed) else ""


def _lost(aligned: Alignment, claimed: list[Word], written: set[str]) -> Word | None:
    """A word of the passage that governs what the claim took, and has no counterpart of its own there."""
    used, unspent = set(aligned.pairs.values()), list(claimed)
    for word in aligned.source:
        is_kept = word in used and "after" in word.backs
        if not word.governs or is_kept or used.isdisjoint(_scope(word, aligned.source)):
            continue
        offers = claimed if word.text in _ECHOES else unspent
        fitting = [other for other in offers if _restates(other, word, aligned)]
        if not fitting:
            return word
        counterpart = max(fitting, key=lambda other: _shared_scope(other, word, aligned))
        # One `suggested` may stand for all of `maybe we could`.
        if word.text not in _ECHOES and ("not" in word.meanings or counterpart.key in written):
            unspent.remove(counterpart)
    return None


def _shared_scope(word: Word, other: Word, aligned: Alignment) -> int:
    there = _scope(other, aligned.source)
    return sum(each in there for each in _scope_in_source(word, aligned))


def _added(aligned: Alignment, claimed: list[Word]) -> Word | None:
    for word in claimed:
        if not (any(_restates(word, other, aligned) for other in aligned.source) or _implied(word, aligned)):
            return word
    return None


def _denials(words: list[Word]) -> int:
    return sum("not" in word.meanings for word in words)


def _scope(word: Word, words: list[Word]) -> list[Word]:
    """The words it governs: the rest of its clause, or the whole clause when it comes last."""
    if word.meanings & _WHOLE_SENTENCE or word.text == "?":
        return [other for other in words if other.sentence == word.sentence]
    clause = [other for other in words if other.clause == word.clause and other.content]
    after = [other for other in clause if other.position > word.position]
    if word.unspaced or not after:
        return clause or _nearest_clause(word, words)
    return after


def _scope_in_source(word: Word, aligned: Alignment) -> list[Word]:
    """The source's words for those that a word of the claim governs."""
    return [aligned.pairs[each] for each in _scope(word, aligned.claim) if each in aligned.pairs]


def _nearest_clause(word: Word, words: list[Word]) -> list[Word]:
    """For `Proposal: move it` and `it was due, but it is not`. A bare `No,` answers something else."""
    sentence = [other for other in words if other.sentence == word.sentence and other.content]
    rest = [other for other in sentence if other.position > word.position] or sentence[::-1]
    return [other for other in rest if other.clause == rest[0].clause and word.key != "no"]


def _restates(word: Word, other: Word, aligned: Alignment) -> bool:
    """Whether the claim's `word` has the meaning of the source's `other`, and governs the same thing."""
    if not (word.meanings & other.backs & GOVERNING or word.backs & other.meanings & GOVERNING):
        return False
    here = _scope_in_source(word, aligned)
    there = _scope(other, aligned.source)
    if "not" in word.meanings and here and there:
        # "The budget was not approved" for "did not approve the budget": either head will do.
        return here[0] in there or there[0] in here or (here[0].clause == other.clause and other.key == "no")
    if "will" in word.meanings and here and here[0].past and here[0].position < other.position:
        return False  # `launched the scheduling tool` is no plan.
    return not here or not there or any(each.clause == there[0].clause or each in there for each in here)


def _implied(word: Word, aligned: Alignment) -> bool:
    """`will` for an action item or an infinitive, and any such word that only repeats a topic."""
    scope = _scope_in_source(word, aligned)
    if word.meanings & {"will", "must"} and aligned.task:
        return True
    if word.key == "could":
        return any(other.key == "can" for other in aligned.source)
    if "will" in word.meanings and word.unspaced:
        return not _ends_in_past(aligned.source)
    if "will" in word.meanings and scope:
        verb = scope[0]
        return _offered(verb, aligned.source) or verb.progressive or _timetabled(verb, aligned.source)
    return (word.capitalised or not scope) and aligned.framed(word)


def _offered(verb: Word, words: list[Word]) -> bool:
    before = [word.key for word in words[max(verb.position - 2, 0) : verb.position]]
    return verb.mark == "to" or before[-1:] == ["to"] or before == ["i", "can"]


def _timetabled(verb: Word, words: list[Word]) -> bool:
    """The present tense of `It ships on 12 March`."""
    clause = [word for word in words if word.clause == verb.clause]
    dated = any(re.fullmatch(_DATE_WORD, word.text) for word in clause)
    return dated and not any(word.past or word.key in _PAST_AUXILIARIES for word in clause)


def _states_plan_as_done(aligned: Alignment, claimed: list[Word]) -> bool:
    governed = {
        each for word in claimed for each in _scope(word, aligned.claim) if each.clause == word.clause
    }
    in_past = {word.clause for word in aligned.claim if word.text in (*_PAST_AUXILIARIES, "took")}
    for word, other in aligned.pairs.items():
        done = word.past and word not in governed and aligned.claim[word.position - 1].key != "being"
        if done and not other.past and _still_to_do(other, aligned):
            return True
        if word.clause in in_past and word not in governed and _timetabled(other, aligned.source):
            return True
    last, was = next(reversed(aligned.pairs.items()))
    rest = [word for word in aligned.source[was.position :] if word.clause == was.clause]
    done = _ends_in_past(aligned.claim[last.position :])
    return last.unspaced and last not in governed and done and not _ends_in_past(rest)


def _still_to_do(word: Word, aligned: Alignment) -> bool:
    before = aligned.source[word.position - 1] if word.position else None
    if _timetabled(word, aligned.source):
        return True
    if before is None or aligned.task:
        return aligned.task or not word.text.endswith(("ion", "al", "ment", "th", "s"))
    under_way = word.progressive and before.key in ("is", "are", "am", "be", "for")
    return under_way or before.key.endswith("to") or before.key in ("would", "can", "please")


def _ends_in_past(words: list[Word]) -> bool:
    # What was only decided (ことになった) is still to be done.
    reported = takewhile(lambda word: "say" not in word.meanings, words)
    text = re.split("こと[にと]", "".join(word.text for word in reported))[0]
    return any(ending in text for ending in _PAST_ENDINGS) or text.endswith(("た", "て", "し", "り", "完了"))
