"""What a heading or a `Label:` announces, by the `[labels]` words of every language."""

import re
from functools import cache, lru_cache
from itertools import pairwise
from typing import Literal

from wikifold.language.letters import fold_text
from wikifold.language.vocabulary import (
    any_pattern,
    any_phrase,
    languages,
    listed_patterns,
    phrase_set,
    written,
)
from wikifold.notes.lines import Line
from wikifold.text.patterns import lazy

Label = Literal["present", "absent", "invited", "officer", "group", "action", "agenda", "notes", "meta", ""]
ROSTERS: tuple[Label, ...] = ("present", "absent", "invited", "officer")

_KEYWORDS = {kind: phrase_set(f"labels.{kind}") for kind in (*ROSTERS, "group")}
_ALL_KEYWORDS = frozenset[str]().union(*_KEYWORDS.values())
_FOLLOWERS = (_ALL_KEYWORDS - _KEYWORDS["absent"] - _KEYWORDS["invited"]) | phrase_set("labels.fillers")
_ELSEWHEN = phrase_set("labels.elsewhen")
_OFF_TOPIC = _ELSEWHEN | phrase_set("labels.off_topic")
_BY_PHRASE: tuple[Label, ...] = ("absent", "present", "officer", "group", "action", "agenda", "notes", "meta")
_PHRASES = lazy("|".join(f"({any_pattern(f'labels.{kind}_phrases')})" for kind in _BY_PHRASE))
_ASIDE = lazy(r"[(（]([^()（）]*)[)）]")
_NUMBERING = lazy(r"^(?:[IVX]+|[A-Za-z])[.)] |[(（][^()（）]*[)）]|\d+[名人]?")
_WORD = lazy(r"[^\W_]+")
_HALVES = lazy(rf" {any_phrase('roster.conjunctions')} |[&/,]")
_LABELLED = lazy(
    r"[【\[]([^】\]]{1,40})[】\]][:：]?\s*"
    r"|((?:[^:：(（]|[(（][^()（）]*[)）]){1,80}?)\s*[:：](?!//|(?<=\d.)\d\d|(?<= :)[a-z_]+:)\s*"
)
_UNPUNCTUATED = lazy(
    r"(?:\d\d?[.． ] ?)?([^\W\d]++(?: [^\W\d]++){0,2}?)(?:\+ *| +[-–—=|] +| +(?=https?:)|(?<![ -~]) +)"
)
_SPACED_OUT = lazy(r"(?:[^\x00-\u4dff]\s){2,4}")
_BOLD_LEAD = lazy(r"(?:\*\*|__)([^*_]{1,60})(?:\*\*|__)")
_MEMBERSHIP = lazy(any_phrase("labels.membership"))
_SENTENCE_CUE = lazy(any_pattern("roster.sentence_cues"))
_LONGEST_LABEL = 120


@lru_cache(maxsize=8192)
def classify(label: str) -> Label:
    if not label or len(label) > _LONGEST_LABEL:
        return ""
    bare = _NUMBERING.sub(" ", label)
    if not bare.isascii():  # Japanese labels are spaced out to line up: `日 時`.
        bare = re.sub(r"(?<=[^\x00-\u4dff])\s+(?=[^\x00-\u4dff](?![^\x00-\u4dff]))", "", bare)
    words = _WORD.findall(fold_text(bare))
    if phrase := _PHRASES.fullmatch(" ".join(words)):
        return _BY_PHRASE[(phrase.lastindex or 0) - 1]
    if _ALL_KEYWORDS.isdisjoint(words) and not _HALVES.search(bare):
        return ""
    # `Welcome and attendance` and `Attendees / Apologies` are rosters, among other things.
    halves = [half.strip().lower() for half in _HALVES.split(bare)]
    if 1 < len(halves) <= 3 and not phrase_set("labels.roster_titles").isdisjoint(halves):
        return "present"
    kind = _classify_words(words)
    return classify(" ".join(_ASIDE.findall(label))) or kind if kind == "group" else kind


def split_label(line: Line) -> tuple[str, str]:
    """(label, the rest) of a line that opens with one. A line that is only a label has no rest."""
    if line.labelled is None:
        line.labelled = split_words(line.words, line.source, line.kind == "heading")
    return line.labelled


def label_of(line: Line) -> Label:
    """What the line's label announces."""
    return classify(split_label(line)[0])


def split_words(words: str, source: str = "", heading: bool = False) -> tuple[str, str]:
    if (":" in words or words[:1] == "[" or not words.isascii()) and (found := _LABELLED.match(words)):
        return found[1] or found[2], words[found.end() :]
    if not words.isascii() and (spaced := _SPACED_OUT.match(words)) and classify(spaced[0]):
        return spaced[0].strip(), words[spaced.end() :]
    if (bold := _BOLD_LEAD.match(source)) and words.startswith(bold[1]) and classify(bold[1]):
        return bold[1], words[len(bold[1]) :].lstrip(" -–—")
    if (found := _UNPUNCTUATED.match(words)) and classify(found[1]):
        return found[1], words[found.end() :]
    if not classify(words) or (words.endswith((".", "。")) and split_sentence(words)[0]):
        return "", words
    if not heading and _is_statement(words):
        return "", words
    # `Ann Lee, Chair` ends in a label's word without being one.
    is_label = heading or classify(re.split(r"[,|]|\s[-–—/@]", words, maxsplit=1)[0])
    return (words, "") if is_label else ("", words)


def _is_statement(text: str) -> bool:
    """`Two pallets are missing` ends in a label's word, and announces no one."""
    words = _WORD.findall(fold_text(text))
    announces = not phrase_set("labels.people").isdisjoint(words)
    has_verb = not phrase_set("labels.copulas").isdisjoint(words[1:])
    return has_verb and not announces and classify(text) in ("absent", "group")


def split_sentence(words: str) -> tuple[str, str]:
    """(label, names) of a roster written as a sentence: `Also present were ...`, `... sent regrets.`"""
    if _SENTENCE_CUE.search(words.lower()):
        for pattern in _sentence_patterns(plain=words.isascii()):
            if found := pattern.fullmatch(words):
                return found.groupdict().get("label") or "present", found["names"]
    return "", words


def mentioned(label: str) -> Label:
    """What a label speaks of among other things: `Directors in attendance forming a quorum`."""
    words = set(_WORD.findall(fold_text(label[:200])))
    words |= {
        "".join(pair) for pair in pairwise(label[:200].lower().split())
    }  # `roll call` is listed as one word.
    is_absent = not words.isdisjoint(_KEYWORDS["absent"])
    if not _ELSEWHEN.isdisjoint(words):
        return ""
    if not words.isdisjoint(_KEYWORDS["present"]):
        return "absent" if is_absent or not words.isdisjoint(phrase_set("labels.denials")) else "present"
    return "absent" if is_absent else "" if words.isdisjoint(_KEYWORDS["group"]) else "group"


@cache
def _sentence_patterns(*, plain: bool) -> list[re.Pattern[str]]:
    """Compiling is slow, and `plain` ASCII text cannot match a language that has a script of its own."""
    codes = [code for code in languages() if not (plain and written("language.script", code))]
    return [lazy(text, re.IGNORECASE) for code in codes for text in listed_patterns("roster.sentences", code)]


def _classify_words(words: list[str]) -> Label:
    absent = _KEYWORDS["absent"].intersection(words)
    for kind, keywords in _KEYWORDS.items():
        at = next((at for at, word in enumerate(words) if word in keywords), None)
        if at is not None and _leads(words, at, keywords | absent):
            # `Absent participants` are absent; `Attendance and apologies` holds both.
            is_one_subject = phrase_set("roster.conjunctions").isdisjoint(words)
            return "absent" if absent and kind == "present" and is_one_subject else kind
    return ""


def _leads(words: list[str], at: int, keywords: frozenset[str]) -> bool:
    """Whether the label is about its keyword: `Voting members present`, but not `Attendee survey`."""
    before, after = words[:at], words[at + 1 :]
    if words[at] in _KEYWORDS["group"] and not phrase_set("labels.places").isdisjoint(before[-1:]):
        return not after
    is_announced = not phrase_set("labels.announcing").isdisjoint(before)
    if len(before) > (9 if is_announced else 4) or not _OFF_TOPIC.isdisjoint(before):
        return False
    if not phrase_set("labels.details").isdisjoint(after[:1]) or _MEMBERSHIP.search(" ".join(words)):
        return len(after) <= 4 and _OFF_TOPIC.isdisjoint(after[1:])
    return all(word in keywords or word in _FOLLOWERS for word in after)
