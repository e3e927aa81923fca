"""A claim must deny, plan, hedge and ask exactly where its passage does."""

from wikifold.extract.verify.alignment import GOVERNING, Alignment
from wikifold.extract.verify.words import Word

_NEGATION = "it adds or drops a negation"
_CERTAINTY = "it is more or less certain than its passage"
_WHOLE_SENTENCE = frozenset({"if"})
_PAST_ENDINGS = ("した", "しました", "された", "されました", "った", "んだ", "えた", "めた", "済")


def changes_stance(aligned: Alignment) -> str:
    claimed = [word for word in aligned.claim if word.meanings & GOVERNING and not word.optional]
    used = set(aligned.pairs.values())
    binding = [
        word
        for word in aligned.source
        if word.meanings & GOVERNING and not word.optional and used & set(_scope(word, aligned.source))
    ]
    for word in binding:
        if not any(_restates(other, word, aligned) for other in claimed):
            return _fault(word)
    for word in claimed:
        if not any(_restates(word, other, aligned) for other in aligned.source) and not _implied(
            word, aligned
        ):
            return _fault(word)
    if _denials(claimed) > _denials(aligned.source) or _denials(claimed) < _denials(binding):
        return _NEGATION
    return "it states a plan as done" if _states_plan_as_done(aligned, claimed) else ""


def _fault(word: Word) -> str:
    return _NEGATION if "not" in word.meanings else _CERTAINTY


def _denials(words: list[Word]) -> int:
    return sum("not" in word.meanings for word in words)


def _scope(word: Word, words: list[Word]) -> list[Word]:
    """The words it governs: the rest of its clause, or the whole clause when it comes last."""
    if word.meanings & _WHOLE_SENTENCE or word.text == "?":
        return [other for other in words if other.sentence == word.sentence]
    clause = [other for other in words if other.clause == word.clause and _content(other)]
    after = [other for other in clause if other.position > word.position]
    if word.unspaced or not after:
        return clause or _next_clause(word, words)
    return after


def _next_clause(word: Word, words: list[Word]) -> list[Word]:
    """For `Proposal: move it` and `did not say it moved`. A bare `No,` answers something else."""
    rest = [other for other in words[word.position :] if other.sentence == word.sentence and _content(other)]
    return [other for other in rest if other.clause == rest[0].clause and word.key != "no"]


def _content(word: Word) -> bool:
    return not word.optional and not word.meanings & GOVERNING


def _restates(word: Word, other: Word, aligned: Alignment) -> bool:
    """Whether the claim's `word` has the meaning of the source's `other`, and governs the same thing."""
    if not (word.meanings & other.backs & GOVERNING or word.backs & other.meanings & GOVERNING):
        return False
    here = [aligned.pairs[each] for each in _scope(word, aligned.claim) if each in aligned.pairs]
    there = _scope(other, aligned.source)
    if "not" in word.meanings and here and there:
        # "The budget was not approved" for "did not approve the budget": either head will do.
        return here[0] in there or there[0] in here or (here[0].clause == other.clause and other.key == "no")
    return not here or not there or any(each.clause == there[0].clause or each in there for each in here)


def _implied(word: Word, aligned: Alignment) -> bool:
    """`will` for an action item or an infinitive, and any such word that only repeats a topic."""
    scope = [aligned.pairs[each] for each in _scope(word, aligned.claim) if each in aligned.pairs]
    if word.meanings & {"will", "must"} and aligned.task:
        return True
    if "will" in word.meanings:
        return any(each.mark == "to" or each.text.endswith("ing") for each in scope[:1]) or (
            word.unspaced and not _ends_in_past(aligned.source)
        )
    return not scope and aligned.framed(word)


def _states_plan_as_done(aligned: Alignment, claimed: list[Word]) -> bool:
    governed = {each for word in claimed for each in _scope(word, aligned.claim)}
    for word, other in aligned.pairs.items():
        if word.past and not other.past and word not in governed and _still_to_do(other, aligned):
            return True
    last = next(reversed(aligned.pairs))
    return (
        last.unspaced
        and last not in governed
        and _ends_in_past(aligned.claim[last.position :])
        and not _ends_in_past([w for w in aligned.source if w.clause == aligned.pairs[last].clause])
    )


def _still_to_do(word: Word, aligned: Alignment) -> bool:
    before = aligned.source[word.position - 1] if word.position else None
    if before is None or aligned.task:
        return aligned.task or not word.text.endswith(("ion", "al", "ment", "th"))
    return before.key.endswith("to") or before.key in ("would", "can", "please") or word.text.endswith("ing")


def _ends_in_past(words: list[Word]) -> bool:
    text = "".join(word.text for word in words)
    return any(ending in text for ending in _PAST_ENDINGS) or text.endswith(("た", "て", "し", "り", "完了"))
