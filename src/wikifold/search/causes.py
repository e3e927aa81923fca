"""Finds causes and effects that a sentence states outright, in English and Japanese."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from wikifold.guard import WITHHELD
from wikifold.language.sentences import sentences
from wikifold.language.words import is_unspaced, stem, terms
from wikifold.names.words import word_set
from wikifold.search.expressions import tokens
from wikifold.wiki.lines import SPECULATION

CAUSAL_RELATIONS = ("causes", "enables", "prevents")

_BE = r"(?:(?:is|are|was|were|has been|have been|being) )?(?:(?:mainly|mostly|partly|largely|still) )?"
_HAVE = r"(?:(?:has|have|had|is|are|was|were|then|in turn|also|directly) ){0,2}"
# Each with its relation, and whether the cause comes after it. The passive forms must be tried first.
_CUES = (
    (rf"{_BE}(?:(?:caused|triggered) by|because of|as a result of|owing to|due to)", "causes", True),
    (r"because|(?:stems?|stemmed|resulted) from", "causes", True),
    (rf"{_BE}(?:blocked|prevented|held up) by", "prevents", True),
    (rf"{_BE}made possible by", "enables", True),
    (rf"{_HAVE}(?:caused|causes|causing|triggered|(?:led|leads|leading) to)", "causes", False),
    (rf"{_HAVE}result(?:ed|s|ing) in", "causes", False),
    (rf"{_HAVE}(?:prevent(?:ed|s|ing)|blocked)", "prevents", False),
    (rf"{_HAVE}enables", "enables", False),
)
_HINT = re.compile(
    r"caus|trigger|result|(?:owing|due|led|leads|leading) to|stem|blocked|prevent|held up|possible by|enables"
)
_BREAK = re.compile(
    r"[;:“”\"()|]|,\s|\s[-–—]+\s|[.!]$|\s(?:but|so|although|while)\s"
    r"|\b(?:said|says|noted|notes|explained|reported|mentioned|found|confirmed|showed)\s(?:that\s)?"
)
_DOUBT = re.compile(
    r"\?|？|\b(?:may|might|could|would|if|whether|maybe|perhaps|possibly|probably|likely|unlikely|unclear"
    r"|suspects?|suspected|thinks?|guess|denied|denies|doubts?|unless|not sure|no evidence)\b"
    r"|かも|可能性|だろう|でしょう|おそらく|恐らく|らしい|と思|とおも|ではな|わけでは|とは限ら|場合|なら|れば"
    r"|(?:たい|ほしい|そう)(?:です)?(?:$|[。(（])"
)
_DENIAL = re.compile(r"(?:\b(?:not|never|just|only|root|the)|n['’]t)\s*$|^\s*(?:no|nothing|neither|none)\b")
_CONTINUES = re.compile(r"\s*(?:,?\s*(?:which|and(?: this| that)?)|,)?\s*")
_POINTERS = word_set("this that it these those which what they he she there here them i me my you your")
_DANGLING = word_set("is are was were be been and or of to by on in for from with the a an")
_ARTICLES = word_set("the a an our their its and also then")
_DEADLINE = word_set("be start end ship launch arrive expire close open begin finish land go come")
_MOST_WORDS = 12

_JAPANESE_CLAUSE = "[^、。，:：「」（）()]{2,40}?"
_JAPANESE = (
    rf"(?:^|(?<=[、，:：「]))\s*({_JAPANESE_CLAUSE})"
    r"(?:が原因で|の影響で|のせいで|を受けて|により|によって|(?<=[たいる])(?:ため(?![にのだで])|ので(?![はす]))"
    r"|(?<=た)結果)[、，]?"
    rf"(?=({_JAPANESE_CLAUSE})(?:[、。，」(（]|$))",
    rf"(?:^|(?<=[、，:：「]))\s*({_JAPANESE_CLAUSE})[がは]({_JAPANESE_CLAUSE})"
    r"(?:を引き起こ|を招|をもたら|に(?:つなが|繋が))(?![さらかん])",
)
# So that 出荷が遅延した and 出荷の遅延 are one thing.
_JAPANESE_ENDING = re.compile(r"(?:が発生)?(?:し(?:まし)?た|している|する|し)$|[がの]")


class Stated(NamedTuple):
    cause: str
    relation: str
    effect: str


def causal_links(text: str) -> Iterator[Stated]:
    """Nothing from a question, a guess or a denial."""
    japanese = is_unspaced(text)
    if not (japanese or _HINT.search(text.lower())) or SPECULATION in text or WITHHELD in text:
        return
    for sentence in sentences(text):
        if len(sentence) < 1000 and not _DOUBT.search(sentence.lower()):
            found = _japanese(sentence) if japanese else _english(sentence)
            yield from (link for link in found if phrase_key(link.cause) != phrase_key(link.effect))


def phrase_key(phrase: str) -> str:
    """Equal for two wordings of one cause or effect."""
    return " ".join(stem(word) for word in tokens(_JAPANESE_ENDING.sub("", phrase)) if word not in _ARTICLES)


@cache
def _cue_pattern() -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-])(?:{'|'.join(f'({cue})' for cue, _, _ in _CUES)})\s", re.IGNORECASE)


def _english(sentence: str) -> Iterator[Stated]:
    cues = list(_cue_pattern().finditer(sentence))
    between = _cue_pattern().split(sentence)[:: len(_CUES) + 1]
    for at, cue in enumerate(cues):
        _, relation, backwards = _CUES[(cue.lastindex or 0) - 1]
        before, (after, *rest) = _clause_before(between[at]), _BREAK.split(between[at + 1])
        if backwards and not before.strip() and rest:  # Because of the cause, the effect.
            before = rest[0]
        is_deadline = cue[0].lower().endswith("due to ") and after.partition(" ")[0] in _DEADLINE
        is_passive = not backwards and re.search(r"(?i)\b(?:is|are|was|were) \w+ed ", cue[0])
        if _DENIAL.search(before.lower()) or _DENIAL.match(after) or is_deadline or is_passive:
            continue
        first, second = _phrase(before), _phrase(after)
        if first and second:
            yield Stated(second, relation, first) if backwards else Stated(first, relation, second)


def _clause_before(text: str) -> str:
    """In `A caused B, which led to C`, B is what stands before the second cue."""
    *earlier, last = _BREAK.split(text)
    return earlier[-1] if earlier and _CONTINUES.fullmatch(last) and re.search(r", [a-z ]*$", text) else last


def _phrase(clause: str) -> str:
    """Empty unless it is short, and can be understood without its sentence."""
    words = re.sub(r"\s(?:which|and (?:this|that))\s.*", "", f"{clause} ").split()
    while words and words[0].lower() in ("and", "also", "then"):
        del words[0]
    if not words or len(words) > _MOST_WORDS:
        return ""
    bare = [re.split("['’]", word.lower())[0] for word in words]
    is_whole = bare[-1] not in _DANGLING and bare[0] not in _DANGLING - _ARTICLES
    is_whole = is_whole and not (len(bare) == 1 and bare[0].endswith(("ly", "times")))
    return " ".join(words) if is_whole and _POINTERS.isdisjoint(bare) and terms(clause) else ""


def _japanese(sentence: str) -> Iterator[Stated]:
    for pattern in _JAPANESE:
        for cause, effect in re.findall(pattern, sentence):
            names_things = all(re.search("[^\u3040-\u309f]", side) for side in (cause, effect))
            if names_things and not re.match("[こそあ][れの]", cause):
                yield Stated(cause.strip(), "causes", effect.strip())
