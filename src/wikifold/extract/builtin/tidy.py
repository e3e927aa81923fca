"""Makes a passage's words fit to be read on a page, by removing only."""

import re

from wikifold.guard import WITHHELD
from wikifold.language.cues import cues_in
from wikifold.language.grammar import (
    AUXILIARIES,
    DETERMINERS,
    PREPOSITIONS,
    has_clause,
    has_negation,
    is_verb,
)
from wikifold.language.vocabulary import any_phrase, phrase_set
from wikifold.language.words import Wording, is_unspaced, tokens
from wikifold.text.patterns import lazy
from wikifold.text.plain import DECORATION

_LINK = lazy(
    r"(?i)(?:,? ?\b(?:see|via|here|details at|link):? )?<?(?:https?://|\bwww\.)"
    r"[^\s<>（）、。]*[^\s<>（）、。.,;:)]>?"
)
_LINKED_NAME = lazy(r"https?://[^/]+/[\w-]+/([a-z]{2,20}(?:-[a-z]{2,20}){1,2})/?")
_SMALL_MARKS = lazy(
    r"[\[(]\d{1,2} ?min(?:ute)?s?[\])]|(?<!\S)[:;]-?[)(D/](?!\S)|(?<!\S)#[a-z][\w/-]*$|\( ?\)"
)
_OPENER = lazy(
    rf"(?i)(?:{any_phrase('grammar.openers')}\b[,.:]? +|{any_phrase('grammar.openers_with_comma')}, +"
    rf"|{any_phrase('grammar.empty_labels')}: +|{any_phrase('grammar.unspaced_openers')}"
    r"|[-–—>*•:.,…^] *(?!\d)|\*(?=\d)|\d\d?:\d\d +(?![ap]m\b|(?-i:[A-Z]{3})\b|[-–]|to )(?=[^\W\d]))+"
)
_TASK_LABEL = lazy(rf"(?i:{any_phrase('grammar.task_labels')}) ?[:：] *|(?:TODO|ACTION)\b *|【TODO】 *")
_INTERJECTION = lazy(rf"(?i),? \b{any_phrase('grammar.interjections')}\b,?|, {any_phrase('grammar.asides')},")
_STUTTER = lazy(r"(?i)\b(?!that that|had had)([a-z']{1,12}(?: [a-z']{1,12}){0,2})(?:[,…]? \1\b(?!'))+")
_CLAUSE_END = lazy(r"(?i); |, (?=(?:and|so|which|because|i|we|it|they|there)\b)| [-–—] |。|(?<=[がてり])、")
_JOINT = lazy(r"(; |, (?:and |but |so )?| [-–—] |。|、)")
_DATE_MARK = lazy(r",? ((?:due|done) \d{4}-\d\d-\d\d)$")
_MASK = re.escape(WITHHELD)
_WITHHELD_ASIDE = lazy(rf" ?[(（<][^()（）<>]{{0,40}}{_MASK}[^()（）<>]{{0,40}}[)）>]")
_JOINING_WORD = f"(?:{'|'.join(sorted(PREPOSITIONS | AUXILIARIES | phrase_set('grammar.subordinators')))})"
# `signed the pilot for [withheld]` and `raised a [withheld] Series C` are as true without it.
_WITHHELD_DETAIL = lazy(
    rf"(?<=\w\w\w) (?:for|worth|at|to|by) {_MASK}(?=[,.;]|$)"
    rf"|(?:(?<= a)|(?<= the)) {_MASK}(?= (?!{_JOINING_WORD}\b)[A-Za-z]{{4}})"
)
_OPEN_ENDS = (
    DETERMINERS | PREPOSITIONS | AUXILIARIES | {"and", "or", "but", "so", "because", "if", "which", "i", "we"}
)
# `the earliest they have`, `Bo takes over`.
_MAY_END = AUXILIARIES - {"is", "are", "was", "were", "will"} | {"after", "before", "over", "through"}
_PAIRS = {"(": ")", "（": "）", "「": "」", "“": "”", "[": "]"}
_LEAST_WHOLE = 20
_STOPS = ".!?。！？"


def without_task_label(text: str) -> str:
    label = _TASK_LABEL.match(text)
    return text[label.end() :] if label else text


def tidy(text: str, *, spoken: bool) -> str:
    """The text without decoration, throat-clearing and links. Empty if it leans on a link."""
    if "://" in text or "www." in text:
        text = _without_linked_place(text)
        if any(_is_needed(link) and not _name_in(link) for link in _LINK.finditer(text)):
            return ""
        text = _LINK.sub(lambda link: _name_in(link) * _is_needed(link), text).rstrip(" :：,")
        text = re.sub(r": ?\.$", "", text)
    text = " ".join(_SMALL_MARKS.sub("", DECORATION.sub("", text)).split())
    if spoken:
        text = _STUTTER.sub(r"\1", _INTERJECTION.sub("", _without_opener(text)))
    text = re.sub(r"[!！]+$|ーー+$|(?<=[^ -~]) ?[(（][^()（） ]{1,12}$", "", _without_opener(text))
    if not spoken and text.count(" ") >= _LEAST_WHOLE:  # Typed at length, it ends in a slip and no pause.
        text = text.removesuffix(",")
    text = _DATE_MARK.sub(r" (\1)", re.sub(r"!+ ", ". ", text))
    return text.replace(" .", ".", text.endswith(" .")).strip(" -–—")


def _without_linked_place(text: str) -> str:
    """`will send the invoices to ADDRESS by May` is as true without the place, and still says something."""
    for link in reversed(list(_LINK.finditer(text))):
        *clause, last = text[: link.start()].split() or [""]
        before = " ".join(clause)
        cues, noun = cues_in(Wording(before)), "".join(clause[-1:])
        has_object = not DETERMINERS.isdisjoint(clause[-3:-1]) and noun.isalpha()
        is_deed = (cues["commitment"] or cues["decision"]) and not has_negation(text)
        if last in PREPOSITIONS and has_object and is_deed and not _name_in(link):
            text = before + text[link.end() :]
    return text


def _without_opener(text: str) -> str:
    opener = _OPENER.match(text)
    return text[opener.end() :] if opener else text


def _name_in(link: re.Match[str]) -> str:
    """The last part of an address, where that is a name which a reader could look for."""
    name = _LINKED_NAME.fullmatch(link[0])
    return name[1] if name and link.start() else ""


def _is_needed(link: re.Match[str]) -> bool:
    """Whether it is a verb's subject or object."""
    before = link.string[max(0, link.start() - 20) : link.start()].rstrip()
    last = "".join(tokens(before)[-1:]) if before[-1:].isalpha() else ""
    is_subject = not before and link.string[link.end() :].lstrip()[:1].islower()
    return is_subject or last in _OPEN_ENDS or (bool(last) and is_verb(last))


def is_cut_off(text: str) -> bool:
    """Whether the words stop before the thought does."""
    if text.endswith((",", "、", "…", "...", "..", "・・")):
        return True
    if any(text.count(left) != text.count(right) for left, right in _PAIRS.items()):
        return True
    *_, before, last = ["", *text.rstrip(_STOPS).split(" ")]
    is_object = last in phrase_set("grammar.demonstratives") and before in PREPOSITIONS  # `meet about that`
    may_end = text[-1] in _STOPS or last in _MAY_END or text.endswith((" it is", " after all", " now on"))
    may_end = may_end or is_object
    return last in _OPEN_ENDS and (last in ("the", "a", "an", "of", "and", "or", "but") or not may_end)


def shorten(text: str, limit: int) -> str:
    """The longest run of whole leading clauses that fits; empty if what is cut could reverse it."""
    if len(text) <= limit:
        return text
    for end in reversed([found.start() for found in _CLAUSE_END.finditer(text, 0, limit)]):
        head, tail = text[:end], tokens(text[end : end + limit])
        is_whole = has_clause(Wording(head)) and not is_cut_off(head) and "if" not in tokens(head)
        if is_whole and phrase_set("grammar.reversals").isdisjoint(tail[:12]) and "if" not in tail:
            return head
    return ""


def without_withheld(text: str) -> str:
    """The clauses that are whole without the withheld values; empty if the rest could change them."""
    if WITHHELD not in text:
        return text
    text, cues = _WITHHELD_ASIDE.sub("", text), cues_in(Wording(text))
    text = text if cues["undone"] or " from " in text else _WITHHELD_DETAIL.sub("", text)
    if WITHHELD not in text:
        return text
    if cues["condition"]:
        return ""
    pieces = _JOINT.split(text)
    masked = [at for at in range(0, len(pieces), 2) if WITHHELD in pieces[at]]
    before, after = "".join(pieces[: max(0, masked[0] - 1)]), "".join(pieces[masked[-1] + 2 :])
    for part in (before, after):
        wording = Wording(part)
        # A later clause may share the subject of an earlier one.
        has_subject = part is before or not is_verb("".join(wording.words[:1]))
        if has_subject and has_clause(wording) and len(wording.terms) >= 3:
            return part
    return ""


def as_sentence(text: str) -> str:
    """With a closing stop, and a capital unless the first word is a handle or an identifier."""
    text = text.rstrip(" ;:：")
    first = text.partition(" ")[0].rstrip(",:")
    if first.islower() and first.replace("'", "").replace("’", "").replace("-", "").isalpha():
        text = text[0].upper() + text[1:]
    if text.rstrip("\"”」')）")[-1:] in _STOPS:
        return text
    return text + ("。" if is_unspaced(text) else ".")
