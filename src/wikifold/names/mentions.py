"""Find known names in running text."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from wikifold.config.kinds import ENTITIES, PEOPLE
from wikifold.language.vocabulary import any_pattern, any_phrase, phrase_set
from wikifold.language.words import COMMON_WORDS
from wikifold.names.keys import FORM_MARK
from wikifold.names.legal import ATTACHED_FORM, DOUBTFUL_FORMS, legal_form
from wikifold.names.likeness import CONTRASTS
from wikifold.names.roles import is_job_title
from wikifold.names.words import UNSPACED_START, is_unspaced, words
from wikifold.text.patterns import lazy


class Mention(NamedTuple):
    start: int
    end: int
    text: str
    ids: tuple[str, ...]


# Scripts without spaces give one token a character. Addresses are tokens so that they match nothing.
_LETTER = r"[^\W_\u0e00-\u0eff\u2e80-\uff0f\uff5f-\U0003ffff]"
_TOKEN = (
    rf"https?://[!-~]+|\d+(?:\.\d+)+|{_LETTER}(?:{_LETTER}|[\u0300-\u036f\u0900-\u0963]|['’](?!s\b)"
    rf"(?={_LETTER}))*"
    r"(?:(?:\+\+?|#)(?!\w))?|[\w\u0e00-\u0eff](?<!_)[\u3099\u309aﾞﾟ]?|&|(?<=\w)['’]s\b"
)
_GAP = lazy(r"[ \t\u00a0\u3000]{0,2}|[-‐–./_・･]|\. ")
_FORM_AFTER = lazy(r",? ((?:[A-Z][A-Za-z.]{0,12},? ?){1,3})")
_NEXT_WORD = lazy(r",? (?:Jr|Sr|II|III)\b| ([A-Z][a-z]+)\b")
_WORD_BEFORE = lazy(r"\b([A-Z][a-z]+)[ -]$")
_ACTS = lazy(any_pattern("names.acts"))
_AFTER_KANJI_NAME = lazy(any_phrase("names.followers"))
_MOST_TOKENS = 40


@cache
def _tokens(*, plain: bool) -> re.Pattern[str]:
    """Wide ranges are slow to match, and `plain` ASCII text needs none."""
    return lazy(_TOKEN.replace(_LETTER, "[A-Za-z0-9]") if plain else _TOKEN)


@lru_cache(maxsize=65536)
def _folded(token: str) -> str:
    return "".join(words(token))


class MentionFinder:
    def __init__(
        self, kind: str, keys: Iterable[str], look_up: Callable[[str], dict[str, Sequence[str]]]
    ) -> None:
        """`look_up` gives the ids that bear a name, each with all its names."""
        self._kind = kind
        self._look_up = lru_cache(maxsize=4096)(look_up)
        stems = {key.partition(FORM_MARK)[0].replace(" ", "").replace(".", "").lstrip("@") for key in keys}
        self._stems = sorted(stems)
        self._may_open = lru_cache(maxsize=65536)(lambda token: self._stem_from(_folded(token)) is not None)

    def find(self, text: str) -> list[Mention]:
        tokens = list(_tokens(plain=text.isascii()).finditer(text))
        found: list[Mention] = []
        for first, token in enumerate(tokens):
            if not self._may_open(token[0]) or (found and token.start() < found[-1].end):
                continue
            for end in reversed(self._ends(text, tokens, first)):
                if mention := self._confirm(text, token.start(), end):
                    found.append(mention)
                    break
        return found

    def _ends(self, text: str, tokens: list[re.Match[str]], first: int) -> list[int]:
        """Where a known name that starts at this token could end."""
        ends, stem = [], ""
        for at in range(first, min(len(tokens), first + _MOST_TOKENS)):
            if at > first:
                gap = text[tokens[at - 1].end() : tokens[at].start()]
                if not _GAP.fullmatch(gap) or (gap == ". " and len(tokens[at - 1][0]) > 2):
                    break
            stem += _folded(tokens[at][0])
            if (known := self._stem_from(stem)) is None:
                break
            if known == stem:
                ends.append(tokens[at].end())
        return ends

    def _stem_from(self, start: str) -> str | None:
        """The first known stem that starts so."""
        place = bisect_left(self._stems, start)
        return (
            self._stems[place] if place < len(self._stems) and self._stems[place].startswith(start) else None
        )

    def _confirm(self, text: str, start: int, end: int) -> Mention | None:
        bare = text[start:end]
        if _inside_word(text, start, end, self._kind):
            return None
        if self._kind == ENTITIES:
            start, end = _with_legal_form(text, start, end)
        handle = text[start - 1 : start] == "@"
        start -= handle
        owners = self._look_up(text[start:end])
        if not owners:
            return None
        if self._kind in (PEOPLE, ENTITIES) and not handle and text[start:end] == bare:
            names = [name for names in owners.values() for name in (names[0], *names[2:])]
            if not _written_as_name(text, start, end, names, self._kind):
                return None
            if _inside_longer_name(text, start, end, self._kind):
                return None
        return Mention(start, end, text[start:end], tuple(owners))


def _with_legal_form(text: str, start: int, end: int) -> tuple[int, int]:
    """Take in the form, so that `Orvo GmbH` is not read as the page for Orvo Ltd."""
    if after := _FORM_AFTER.match(text, end):
        pieces = after[1].split()
        for size in range(len(pieces), 0, -1):
            written = " ".join(pieces[:size]).rstrip(".,")
            form = legal_form(words(written))
            if form and (form not in DOUBTFUL_FORMS or not written.istitle()):
                return start, after.start(1) + len(written)
    if attached := ATTACHED_FORM.match(text, end):
        return start, attached.end()
    before = ATTACHED_FORM.search(text, max(0, start - 6), start)
    return (before.start() if before and before.end() == start else start), end


def _script(char: str) -> str:
    if "ァ" <= char <= "ヺ" or char == "ー":
        return "katakana"
    if "ぁ" <= char <= "ゖ":
        return "hiragana"
    return "han" if char.isalpha() and UNSPACED_START <= char < "\uac00" else ""


def _inside_word(text: str, start: int, end: int, kind: str) -> bool:
    """Part of an address, a longer handle, a katakana word or, for a short name, a run of kanji."""
    before, after = text[start - 1 : start], text[end : end + 1]
    if before == "@":
        return bool(
            re.match(r"[a-z0-9]", text[start - 2 : start - 1]) or re.match(r"[-_/]\w", text[end : end + 2])
        )
    first, last = _script(text[start]), _script(text[end - 1])
    joined_before = bool(first) and first == _script(before)
    joined_after = bool(last) and last == _script(after) and not _AFTER_KANJI_NAME.match(text, end)
    if (joined_before and first == "katakana") or (joined_after and last == "katakana"):
        return True
    nearby = text[max(0, start - 30) : end + 30]
    chinese = end - start > 1 and not any(_script(char) == "hiragana" for char in nearby) if first else False
    short = end - start < 3 and kind in (PEOPLE, ENTITIES)
    return after == "@" or (short and not chinese and (joined_before or joined_after))


def _written_as_name(text: str, start: int, end: int, names: list[str], kind: str) -> bool:
    """Tell `Apple` from `apple`, and `Will said` from `Will we ship?`."""
    written = text[start:end]
    if is_unspaced(written) or written.lower() == written.upper():
        return True
    parts = words(written)
    common = all(part in COMMON_WORDS for part in parts)
    if written[0].islower():
        if common:
            return written in names and not written.replace(" ", "").isalpha()
        coined = not written.replace(" ", "").isalpha() or any(
            re.search("[a-z][A-Z]", name) for name in names
        )
        own_spelling = written in names or f"@{written}" in names
        return own_spelling or coined or (kind == PEOPLE and len(parts) > 1)
    if not common:
        return True
    if len(parts) > 1:
        return written in names or not written.split()[-1].islower()
    if written.isupper() or any(name.isupper() and words(name) == parts for name in names):
        return written in names
    opens_sentence = not re.search(r"[^\W\d_],? $", text[max(0, start - 3) : start])
    dated = parts[0] in phrase_set("names.dates")
    return bool(_ACTS.match(text, end)) or written == text.strip() or not (opens_sentence or dated)


def _inside_longer_name(text: str, start: int, end: int, kind: str) -> bool:
    """`Victor Hale` is not the page for Victor, nor `South Capital` the page for Capital."""
    written = text[start:end]
    before = _WORD_BEFORE.search(text, max(0, start - 20), start)
    after = _NEXT_WORD.match(text, end)
    if kind == ENTITIES:
        if before and before[1].lower() in CONTRASTS - {"new", "first"}:
            return True
        return written.lower() in COMMON_WORDS and bool(after and after[1])
    if after and not after[1]:
        return True
    neighbours = [match[1] for match in (before, after) if match]
    if " " in written or not written.istitle():
        return text[end : end + 1] == "-" and text[end + 1 : end + 2].isupper()
    return any(word.lower() not in COMMON_WORDS and not is_job_title(word) for word in neighbours)
