"""Who does a thing, and to whom? A claim may change the voice of a verb, but not its sides."""

from wikifold.frozen import frozen
from wikifold.verify.alignment import Alignment
from wikifold.verify.words import Word

_BE = frozenset(["is", "are", "was", "were", "be", "been", "being", "am", "get", "gets", "got"])
_LINKS = frozenset(["before", "after", "because"])
_GOVERNING_VERBS = frozenset(["must", "ask", "wish", "oppose", "propose"])
_CAUSE_FIRST = ("caus", "lead", "led", "result", "so", "therefore", "thus", "as a result")


@frozen
class _Sides:
    doer: set[str]
    target: set[str]
    subject: set[str]


def changes_sides(aligned: Alignment) -> bool:
    # `asks` and `needs` govern, so they are in no pair.
    governing = {word.key: word for word in aligned.source if word.governs and not word.unspaced}
    pairs = aligned.pairs | {word: governing[word.key] for word in aligned.claim if word.key in governing}
    return _exchanged(aligned) or any(
        _turned_round(word, other, aligned)
        for word, other in pairs.items()
        if word.meanings & _LINKS
        or word.meanings & _GOVERNING_VERBS
        or _acts(word, aligned.claim)
        or _acts(other, aligned.source)
    )


def _acts(word: Word, words: list[Word]) -> bool:
    """A verb, as far as its ending or the word before it shows."""
    before = words[word.position - 1] if word.position else word
    helped = before.governs or "can" in before.meanings or (before.key in _BE and word.progressive)
    return not word.capitalised and not word.unspaced and (word.past or helped)


def _turned_round(verb: Word, was_verb: Word, aligned: Alignment) -> bool:
    keys = {word: other.key for word, other in aligned.pairs.items()}
    now = _sides(verb, aligned.claim, keys, aligned.speaker)
    was = _sides(was_verb, aligned.source, {}, aligned.speaker)
    if now.doer & (was.target - was.doer) and now.target & (was.doer - was.target):
        return True
    before = aligned.claim[verb.position - 1]
    named = verb.position and before.capitalised and not before.meanings
    if not named or not verb.past or verb.governs or verb.meanings & _LINKS or now.doer & was.doer:
        return False
    # `Ann broke the index` for `The index broke`, and `Ann blocked it` for `Ann is blocked`.
    was_passive = verb.key == was_verb.key and _passive(was_verb, aligned.source)
    return bool(now.target & was.subject or (was_passive and now.target and now.doer & was.subject))


def _sides(verb: Word, words: list[Word], keys: dict[Word, str], speaker: frozenset[str]) -> _Sides:
    def named(part: list[Word]) -> set[str]:
        found = {keys.get(word, word.key) for word in part if word.content}
        return found | speaker if any(word.first_person for word in part) else found

    doer, target = (_cause_and_effect if verb.backs & _LINKS else _doer_and_target)(verb, words)
    subject = [word for word in words[: verb.position] if word.clause == verb.clause]
    return _Sides(named(doer), named(target), named(subject))


def _passive(verb: Word, words: list[Word]) -> bool:
    near = words[max(verb.position - 2, 0) : verb.position]
    follows = words[verb.position + 1 : verb.position + 2]
    return verb.past and (any(word.key in _BE for word in near) or any(word.key == "by" for word in follows))


def _doer_and_target(verb: Word, words: list[Word]) -> tuple[list[Word], list[Word]]:
    before = [word for word in words[: verb.position] if word.clause == verb.clause]
    after = [word for word in words[verb.position + 1 :] if word.clause == verb.clause]
    agent = next((at for at, word in enumerate(after) if word.mark == "by"), len(after))
    return (after[agent:], before + after[:agent]) if _passive(verb, words) else (before, after)


def _cause_and_effect(link: Word, words: list[Word]) -> tuple[list[Word], list[Word]]:
    before = [word for word in words[: link.position] if word.sentence == link.sentence]
    after = [word for word in words[link.position + 1 :] if word.sentence == link.sentence]
    if link.text.lower().startswith(_CAUSE_FIRST) and not _passive(link, words):
        return before, after
    if any(word.content for word in before):
        return after, before
    # `Because of A, B` is `B because of A`.
    return [w for w in after if w.clause == link.clause], [w for w in after if w.clause != link.clause]


def _exchanged(aligned: Alignment) -> bool:
    """Two words that each stand exactly where the other stood, outside a list."""
    was = _places(aligned.source)
    changes = {
        (key, old)
        for place, keys in _places(aligned.claim).items()
        for key in keys - was.get(place, set())
        for old in was.get(place, set()) - keys
    }
    return any((old, key) in changes for key, old in changes)


def _places(words: list[Word]) -> dict[tuple[str, str], set[str]]:
    """The keys found between each two neighbours."""
    places: dict[tuple[str, str], set[str]] = {}
    for before, word, after in zip([None, *words], words, [*words[1:], None], strict=False):
        left, right = (w.key if w and w.clause == word.clause else "" for w in (before, after))
        if (left or right) and not {left, right} & {"and", "or"}:
            places.setdefault((left, right), set()).add(word.key)
    return places
