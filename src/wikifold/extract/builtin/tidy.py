"""Make a passage's words fit to be read on a page, by removing only."""

import re

from wikifold.extract.builtin import cues
from wikifold.extract.builtin.grammar import (
    AUXILIARIES,
    DETERMINERS,
    PREPOSITIONS,
    has_clause,
    is_everyday,
    is_verb,
)
from wikifold.guard import WITHHELD
from wikifold.language.words import STOP_WORDS, Wording, is_unspaced, tokens
from wikifold.names.words import word_set
from wikifold.text.patterns import lazy

_LINK = lazy(r"<?https?://[^\s<>（）、。]*[^\s<>（）、。.,;:)]>?")
_WHERE_TO_LOOK = lazy(r"(?i),? \b(?:see|via|here|details at|link):? (?=<?https?:)")
_DECORATION = lazy(
    r"[\[(]\d{1,2} ?min(?:ute)?s?[\])]"
    r"|[\U0001f300-\U0001faff\u2600-\u27bf\ufe0f↑]|(?<!\S)(?::[a-z_]+:|[:;]-?[)(D])(?!\S)"
)
_OPENER = lazy(
    r"(?:(?:okay|ok|yeah|yep|um|uh|oh|and|but|so(?! far| many| much| that)|also|anyway|basically|actually"
    r"|plus|i mean|you know|however|(?:note|remember) that|\+1(?=[,.]))\b[,.]? +"
    r"|(?:yes|well|right|cool|great|sure|like|then|related|again|first|second|now|alright|finally"
    r"|agreed?|worth noting|as a reminder|lastly|as a preface), +"
    r"|(?:topic|note|summary|update|fyi|btw|context|background|re): +"
    r"|(?:また|なお|あと|そして)、|#\d+ [-–] |[-–—>*•:.,…] *)+",
    re.IGNORECASE,
)
_ACTION_LABEL = lazy(
    r"(?:\[[ xX]\]|(?i:action(?: item)?|to-?do|next steps?|宿題) ?[:：]|AI:|TODO\b|ACTION\b|【TODO】) *"
)
_ROW_NUMBER = lazy(r"^(?:[\w #.]{1,16}: )?[|\d. ]{1,12}\| ")
_INTERJECTION = lazy(r",? \b(?:um+|uh+|erm)\b,?|, (?:like|you know|i mean|yeah|okay),", re.IGNORECASE)
_PAUSE = lazy(r"(?:(?<=\bI)|(?<=\b(?:we|of))|(?<=\b(?:the|was))|(?<= a)),(?= )")
_STUTTER = lazy(r"\b(?!that that|had had)([a-z']{1,12}(?: [a-z']{1,12}){0,2})(?:[,…]? \1\b(?!'))+", re.I)
_CLAUSE_END = lazy(
    r"; |, (?=(?:and|so|which|because|i|we|it|they|there|probably|maybe|perhaps)\b)| [-–—] |。", re.I
)
_JOINT = lazy(r"; |, (?:and|but|so) |。|(?<=[でがり])、")
_WITHHELD_ASIDE = lazy(rf" ?[(（<][^()（）<>]{{0,40}}{re.escape(WITHHELD)}[^()（）<>]{{0,40}}[)）>]")
_WITHHELD_PRICE = lazy(
    r"(\b(?:signed|renewed|bought|ordered|acquired) (?:[\w-]+ ){0,4}[\w-]+)"
    rf" (?:for|worth) {re.escape(WITHHELD)}(?=[,.;]|$)"
)
_REVERSAL = word_set("but unless if except although though however not only provided until")
_OPEN_ENDS = (
    DETERMINERS | PREPOSITIONS | AUXILIARIES | word_set("and or but so because if which i we where when")
)
_CLOSING_WORDS = word_set(
    "this that these those all both on in over before about with for to do is are have can"
)
_PAIRS = {"(": ")", "（": "）", "「": "」", "“": "”", "[": "]"}
_STOPS = ".!。！"


def split_action(text: str) -> tuple[bool, str]:
    """Whether the text is labelled as a task, and the text without the label."""
    label = _ACTION_LABEL.match(text)
    return (True, text[label.end() :]) if label else (False, text)


def tidy(text: str) -> str:
    """The text without decoration, throat-clearing, stutters and links that it does not lean on."""
    if "://" in text:
        text = _LINK.sub(_keep_if_needed, _WHERE_TO_LOOK.sub(" ", text)).rstrip(" :：,")
    text = " ".join(_DECORATION.sub("", text).replace("()", "").split())
    text = _ROW_NUMBER.sub("", text).replace(": | ", ": ").replace(" | ", " – ").strip("| ")
    text = _STUTTER.sub(r"\1", _PAUSE.sub("", _INTERJECTION.sub("", text)))
    opener = _OPENER.match(text)
    return text[opener.end() if opener else 0 :].replace(" .", ".", text.endswith(" .")).strip(" -–—")


def _keep_if_needed(link: re.Match[str]) -> str:
    """A link that is a verb's subject or object stays, and so rules its sentence out."""
    before = link.string[max(0, link.start() - 20) : link.start()].rstrip()
    last = "".join(tokens(before)[-1:]) if before[-1:].isalpha() else ""
    is_subject = not before and link.string[link.end() :].lstrip()[:1].islower()
    return link[0].strip("<>") if is_subject or last in _OPEN_ENDS or is_verb(last) else ""


def without_links(text: str) -> str:
    return _LINK.sub("", text) if "://" in text else text


def is_cut_off(text: str) -> bool:
    """Whether the words stop before the thought does."""
    if text.endswith((":", "：", ",", "、", "…", "...", "..", "・・")) or text.count('"') % 2:
        return True
    if any(text.count(left) != text.count(right) for left, right in _PAIRS.items()):
        return True
    last = text.rstrip(_STOPS).rpartition(" ")[2]
    return last in _OPEN_ENDS and not (last in _CLOSING_WORDS and text[-1] in _STOPS)


def shorten(text: str, limit: int) -> str:
    """The longest run of whole leading clauses that fits; empty if what is cut could reverse it."""
    if len(text) <= limit:
        return text
    for end in reversed([found.start() for found in _CLAUSE_END.finditer(text, 0, limit)]):
        head, tail = text[:end], tokens(text[end : end + limit])
        is_whole = has_clause(Wording(head)) and not is_cut_off(head) and "if" not in tokens(head)
        if is_whole and _REVERSAL.isdisjoint(tail[:12]) and "if" not in tail:
            return head
    return ""


def without_guess(text: str) -> str:
    """The fact that a sentence opens with, when it only goes on to guess."""
    if not cues.HEDGE.within(Wording(text)):
        return text
    head = text
    while head and cues.HEDGE.within(Wording(head)):
        head = shorten(text, len(head) - 1)
    # A guess with no words of its own, as in `, I guess`, is about all that came before.
    is_own_point = len(Wording(text[len(head) :]).terms) >= 3 and len(Wording(head).terms) >= 3
    return head if is_own_point else text


def without_withheld(text: str) -> str:
    """The first clause that is whole without the withheld values; empty if the rest could change it."""
    if WITHHELD in text:
        text = _WITHHELD_ASIDE.sub("", text)
        text = text if cues.UNDONE.within(Wording(text)) else _WITHHELD_PRICE.sub(r"\1", text)
    if WITHHELD not in text:
        return text
    if cues.CONDITION.within(Wording(text)):
        return ""
    for clause in _JOINT.split(text):
        wording = Wording(clause)
        # A later clause may share the subject of an earlier one.
        has_subject = text.startswith(clause) or not is_verb("".join(wording.words[:1]))
        if WITHHELD not in clause and has_subject and has_clause(wording) and len(wording.terms) >= 3:
            return clause
    return ""


def as_sentence(text: str) -> str:
    """With a closing stop, and a capital unless the first word is a handle or an identifier."""
    text = text.rstrip(" ;")
    first = text.partition(" ")[0].rstrip(",")
    is_word = (
        first in STOP_WORDS
        or "'" in first
        or is_everyday(first)
        or first.endswith(("ing", "fully", "please"))
    )
    if first.islower() and is_word:
        text = text[0].upper() + text[1:]
    if text.rstrip("\"”」')）")[-1:] in _STOPS:
        return text
    return text + ("。" if is_unspaced(text) else ".")
