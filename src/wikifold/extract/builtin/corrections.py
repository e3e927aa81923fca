"""What a note later corrects is never told in its earlier form."""

from collections.abc import Iterator, Sequence
from functools import cache

from wikifold.extract.builtin.sentences import Sentence
from wikifold.language.cues import cues_in
from wikifold.language.given import DATE, Given, given_values
from wikifold.language.pointers import leans_back
from wikifold.language.vocabulary import any_phrase, phrases
from wikifold.language.words import Wording, terms
from wikifold.text.patterns import lazy

_REMEMBERED = 150
_NEAR = 3
_TERSE = 5
_SECOND_THOUGHT = lazy(rf"(?i)\W*{any_phrase('corrections.openers')}[,:：、]")
# `*430 samples`, `27 April, sorry` and `3 letters, not 2`.
_TERSE_FIX = lazy(
    rf"(?i)^\\?[*^] ?[^*]*$|^{any_phrase('corrections.strikes')} "
    rf"|, {any_phrase('corrections.apologies')}\b|\d.{{0,20}} not (?:the )?\d"
)
_AT_FIRST = lazy(rf"(?i) ?\b{any_phrase('corrections.at_first')}\b")


def apply_corrections(sentences: Sequence[tuple[str, Sentence]]) -> int:
    """Rewords or silences what is taken back, and says how many. Each sentence comes with its topic."""
    corrected = 0
    for at, (topic, later) in enumerate(sentences):
        is_correction = _is_correction(later)
        if not (is_correction or (later.worth and later.type != "remark" and DATE.search(later.text))):
            continue
        if is_correction and at + 1 < len(sentences):
            _take_in_bare_value(later, sentences[at + 1][1])
        earlier = sentences[max(0, at - _REMEMBERED) : at]
        for sentence in _taken_back(later, topic, earlier, is_correction=is_correction):
            _correct(sentence, later, is_correction=is_correction)
            corrected += 1
    return corrected


def may_correct(sentence: Sentence) -> bool:
    """Whether it could take back an earlier one, in so many words or by giving another date."""
    return _is_correction(sentence) or bool(DATE.search(sentence.text))


def _take_in_bare_value(correction: Sentence, following: Sentence) -> None:
    """`Scratch May, it is their audit. June.`"""
    is_bare = given_values(following.text) and not _other_terms(following)
    has_own = any(not value.is_old for value in given_values(correction.text))
    if is_bare and not has_own and following.passage.block == correction.passage.block:
        correction.reword(f"{following.text.rstrip('.')}, {correction.text}", following.passage.id)
        following.worth, following.is_withdrawn = 0.0, True


def _is_correction(sentence: Sentence) -> bool:
    """Tidying has removed an opening `Actually`, so the passage is asked."""
    text = sentence.passage.text
    cues = sentence.cues if text == sentence.text else cues_in(Wording(text))
    if cues["correction"] or _SECOND_THOUGHT.match(text):
        return True
    return bool(_TERSE_FIX.search(sentence.passage.raw[:300]) and given_values(sentence.text))


def _taken_back(
    later: Sentence, topic: str, earlier: Sequence[tuple[str, Sentence]], *, is_correction: bool
) -> Iterator[Sentence]:
    values, own = _stated(later), _other_terms(later)
    new, old = ({value for value in values if value.is_old == is_old} for is_old in (False, True))
    nearest_is_open = is_correction
    for distance, (its_topic, sentence) in enumerate(reversed(earlier)):
        if not sentence.worth:
            continue
        is_near = distance < _NEAR and its_topic == topic and _is_same_voice(sentence, later)
        if (
            not is_near
            and own.isdisjoint(sentence.wording.terms)
            and not any(v.text in sentence.text for v in old)
        ):
            continue
        theirs = _other_terms(sentence)
        shared = len(own & theirs) + len(own.intersection(terms(its_topic)) - theirs)
        outdated = _outdated(sentence, new)
        if any(value.text == named.text for value in outdated for named in old):
            is_meant = bool(shared) or is_near
        elif is_correction and outdated:
            is_meant = (is_near and nearest_is_open and (shared > 0 or len(own) <= _TERSE)) or shared >= max(
                2, len(own) / 2
            )
        elif is_correction:
            is_meant = (
                not new and later.cues["withdrawal"] > 0 and (distance == 0 or shared >= max(2, len(own) / 2))
            )
        else:
            is_meant = _is_restated(
                sentence, later, outdated, shared, same_topic=its_topic in ("", topic) or not topic
            )
        if is_meant:
            nearest_is_open = False
            yield sentence


def _is_restated(
    sentence: Sentence, later: Sentence, outdated: list[Given], shared: int, *, same_topic: bool
) -> bool:
    """The same thing with another date, and no word to say that it is a correction."""
    if (
        not any(value.kind != "amount" for value in outdated)
        or sentence.passage.cells
        or sentence.type == "change"
    ):
        return False
    if sentence.speaker != later.speaker and (sentence.type == "task" or later.type == "task"):
        return False
    own, theirs = _other_terms(later), _other_terms(sentence)
    if later.type == "change":
        return shared >= 2 or (shared == 1 and len(own) <= 3 and same_topic)
    is_same_count = not any(value.kind == "amount" for value in outdated)
    return same_topic and is_same_count and len(theirs) >= 2 and theirs <= own and len(own) <= len(theirs) + 2


def _correct(sentence: Sentence, later: Sentence, *, is_correction: bool) -> None:
    """A correction that says too little alone lends its value to the sentence that it corrects."""
    new = [value for value in _stated(later) if not value.is_old]
    outdated = _outdated(sentence, set(new))
    is_whole = len(_other_terms(later) & _other_terms(sentence)) >= 2 and not leans_back(later.wording)
    is_whole &= len(_other_terms(later)) >= len(_other_terms(sentence))
    is_named = any(value.is_old and value.text in sentence.text for value in _stated(later))
    is_beside = is_named or sentence.place.unit == later.place.unit or _is_next(sentence, later)
    fitting = [value for value in new if outdated and value.kind == outdated[0].kind]
    is_clear = len(outdated) == 1 == len({value.text for value in fitting}) and (
        outdated[0].kind != "amount"
        or len(_other_terms(later)) <= 2
        or (_is_next(sentence, later) and f"{fitting[0].text}," in later.text[:12])
        or _counted(outdated[0], sentence) == _counted(fitting[0], later)
    )
    if is_correction and is_clear and not is_whole and is_beside:
        text = _AT_FIRST.sub("", sentence.text.replace(outdated[0].text, fitting[0].text))
        sentence.reword(text, later.passage.id, *later.evidence)
        later.worth, later.is_withdrawn = 0.0, True
        return
    stands_alone = (
        len(_other_terms(later)) >= 2 and not later.cues["refers_back"] and not leans_back(later.wording)
    )
    if not stands_alone and not outdated and sentence.place.unit == later.place.unit:
        later.needs = sentence  # `Ana proposed a second shift. The board decided against it.`
    elif not stands_alone:
        later.worth = 0.0
    sentence.is_withdrawn = later.needs is not sentence
    later.worth = max(later.worth, sentence.worth) if later.worth or later.needs else 0.0
    sentence.worth = 0.0


def _is_next(sentence: Sentence, later: Sentence) -> bool:
    return later.passage.id == sentence.passage.id + 1 and sentence.speaker == later.speaker


def _counted(amount: Given, sentence: Sentence) -> list[str]:
    """The word after a number."""
    return terms(sentence.text.partition(amount.text)[2][:30])[:1]


def _stated(sentence: Sentence) -> list[Given]:
    """In `Sunday, the dock is shut on Saturday`, the second day only gives the reason."""
    values, opening = given_values(sentence.text), given_values(sentence.text.partition(", ")[0])
    if not opening or not _is_correction(sentence):
        return values
    return [value for value in values if value in opening or value.is_old]


def _is_same_voice(sentence: Sentence, later: Sentence) -> bool:
    return sentence.speaker == later.speaker or not later.speaker


def _outdated(sentence: Sentence, new: set[Given]) -> list[Given]:
    """Its values of the kinds that the later sentence gives anew, unless it gives one of them too."""
    values = [value for value in given_values(sentence.text) if not value.is_old]
    kept = {value.kind for value in values if value in new}
    return [value for value in values if value.kind in {other.kind for other in new} - kept]


def _other_terms(sentence: Sentence) -> frozenset[str]:
    """What it is about, apart from its values and the words of correcting."""
    values = " ".join(value.text for value in given_values(sentence.text))
    return sentence.wording.terms.difference(terms(values), _correcting_terms())


@cache
def _correcting_terms() -> frozenset[str]:
    return frozenset(terms(" ".join((*phrases("cues.correction"), *phrases("cues.change")))))
