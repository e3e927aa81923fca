"""Passages that their author marked as confidential or off the record."""

from collections.abc import Sequence
from functools import lru_cache

from wikifold.guard.rules import compiled
from wikifold.guard.view import View
from wikifold.notes.model import CONFIDENTIALITY_KEYS, Note, Passage

MARKED = "marked confidential"

_NEEDS = (
    "confiden", " record", "-record", "internal only", "internal use", "under nda", "under embargo", "do not",
    "don't", "not for", "between us", "between you", "between our", "to yoursel", "[private]", "this room",
    "vertraulich", "秘", "レコ", "機密", "非公開", "内密", "内緒", "他言", "口外", "ここだけ", "社内限",
    "取扱注意", "議事録に",
)  # fmt: skip
_OFF_RECORD = r"\boff[ -]the[ -]record\b(?! messag| protocol)|オフレコ(?!では(?:ない|あり))"
_LABEL = (
    r"(?:(?:strictly|highly|company|streng|(?:private|privileged|proprietary) (?:and|&)) )?"
    r"(?:confidential|vertraulich|confidencial|confidentiel(?:le)?)"
    r"(?: (?:and proprietary|information|section|notes?|items?|topics?|discussion|updates?|part|matters?"
    r"|session))?"
    r"|off[ -]the[ -]record|(?:for )?internal(?: use)? only|under (?:nda|embargo)|do not (?:share|distribute"
    r"|publish|minute)"
    r"|not for (?:the )?(?:minutes|publication|distribution|wiki|record)"
    r"|(?:社外秘|部外秘|極秘|機密|オフレコ|非公開|社内限り?|取扱注意)(?:事項|情報)?"
)
_LABELLED = (
    rf"^\W{{0,6}}?(?:(?:note|classification|sensitivity|status): )?(?:{_LABEL})(?:[:!,.。、]| ?—| - |\W*$)"
    rf"|[\[(【<]!? ?(?:{_LABEL}|秘)(?: ?[\])】>]|[,;:]| - )|(?:[:|,]| -|—) ?(?:{_LABEL})\W*$|#confidential\b"
    r"|\[private\]"
)
_THIS = r"(?:this|that|it|these|those|following|above|below|what follows|all|everything)"
_REMARK = (
    r"(?<!\w that )(?<!which )\b(?:is|are|was|'s|remains?|stays?) (?:(?:still|all|strictly|highly|very"
    r"|considered) )*"
    r"(?:confidential(?! (?:comput|contain|vm|client|transact))|under (?:nda|embargo)|internal only)\b"
    r"|\b(?:keep|kept|treat(?:ed)?|marked)\b[\w' ]{0,30} (?:confidential\b(?! comput)|between us(?! and)"
    r"|to yourself|to yourselves)"
    r"|\b(?:strict(?:est)?|told \w+ in|said in|shared in) confidence\b|\bconfidentially\b|^in confidence\b"
    r"|(?:^|just |strictly |stays )between (?:us|you and me|ourselves)(?:[,:.]|$)|\bnot for the (?:minutes"
    r"|record|notes)\b"
    rf"|\b(?:do not|don't) (?:minute|(?:share|repeat|publish|disclose) {_THIS}(?: (?:outside|with|publicly"
    r"|yet|ext)|\W*$)"
    rf"|(?:put|write|include) {_THIS} (?:down|in the (?:minutes|notes|wiki)))"
    r"|\b(?:not leave|n't leave|stays in) this room\b|\b(?:ist|bleibt|streng) vertraulich"
    r"|\b(?:es|est) confiden[ct]i[ae]l"
    r"|社外秘|部外秘|他言無用|口外(?:しない|禁止|無用)|ここだけの話|内密に|内緒[でに]|(?:機密|極秘)(?:事項"
    r"|情報)?(?:です|扱い|だが)"
    r"|議事録には?(?:残さ|載せ|書か)ない"
)
_DENIED = (
    r"(?:\bnot|n't|\bnothing(?: \w+){0,3}|\bno longer|\bnever|\bnon)[ -](?:\w+ )?(?:confidential"
    r"|off the record|under nda)"
)
_WHOLE_NOTE = (
    r"\b(?:this|these|the (?:whole|entire)) (?:whole |entire )?(?:notes?|minutes|document|memo|meeting|call"
    r"|transcript|file)"
    r" (?:is|are) (?:\w+ )?(?:confidential|off the record)|(?:この|本)(?:議事録|資料|文書|メモ|会議)は\w*"
    r"(?:社外秘|部外秘|機密|極秘)"
)
_OPENS = (
    r"\b(?:go|going|goes|went|now|we're|we are|from here)\b[\w ]{0,12} off[ -]the[ -]record|ここから|以下"
    r"|\b(?:the following|what follows|below|the rest|from here|next (?:part|section))\b|:$"
)
_CLOSES = (
    r"\b(?:back|again|now|we're|resume[ds]?) on[ -](?:the[ -])?record\b|^\W*on[ -]the[ -]record"
    r"(?: again)?\W*$|オンレコ"
    r"|(?:\bend(?: of)? |[\[<]/)(?:the )?(?:confidential|off[ -]the[ -]record)|(?:オフレコ|社外秘)は?"
    r"(?:ここまで|終了|終わり|解除)"
    r"|ここまで.{0,2}オフレコ"
)
_SHORT_REMARK = 50


def _has(pattern: str, text: str) -> bool:
    return compiled(pattern).search(text) is not None


@lru_cache(maxsize=1024)
def _candidate(text: str) -> str:
    """The text as the patterns read it, or "" if none of them can match."""
    lower = View(text).lower.strip()
    return lower if any(map(lower.__contains__, _NEEDS)) else ""


@lru_cache(maxsize=1024)
def is_marked(text: str) -> bool:
    """Whether `text` labels itself, or its speaker asks to keep it back. A bare word is no mark."""
    if not (lower := _candidate(text)):
        return False
    lower = compiled(_DENIED).sub("", lower)
    return _has(_LABELLED, lower) or _has(_OFF_RECORD, lower) or _has(_REMARK, lower)


def _is_bare_label(text: str) -> bool:
    """Nothing but labels, as in `**Confidential - do not share**`."""
    rest = compiled(rf"(?:classification|sensitivity):|{_LABEL}").sub("", _candidate(text))
    return is_marked(text) and not any(map(str.isalnum, rest))


def is_wholly_marked(note: Note) -> bool:
    """By its title, a tag, its front matter, a banner above its text, or a sentence that says so."""
    flags = [value.lower() for key, value in note.attributes.items() if key.lower() in CONFIDENTIALITY_KEYS]
    flagged = note.attributes.get("confidential", "").lower() in ("true", "yes")
    if flagged or _has(_LABELLED, _candidate(note.title)) or any(map(_is_bare_label, (*note.tags, *flags))):
        return True
    if _has_banner(note.passages):
        return True
    return any(is_marked(each.text) and _has(_WHOLE_NOTE, _candidate(each.text)) for each in note.passages)


def _has_banner(passages: Sequence[Passage]) -> bool:
    """A bare label above the first of the text, unless it plainly marks only a part."""
    body = (each for each in passages if each.role not in ("meta", "roster") or _is_bare_label(each.text))
    label = next(
        (each for each in body if each.id or _is_bare_label(each.text) or each.role != "heading"), None
    )
    if not label or not _is_bare_label(label.text) or label.speaker or ":" in label.raw[-3:]:
        return False
    after = passages[label.id + 1 :]
    if any(each.block == label.block or _has(_CLOSES, _candidate(each.text)) for each in after):
        return False
    in_bold = label.raw.startswith(("**", "__"))
    return in_bold or not any(label.text in each.topics for each in after)


def marked_passages(passages: Sequence[Passage]) -> set[int]:
    """The positions of marked passages and of all that the marks govern."""
    marks = [at for at, each in enumerate(passages) if is_marked(each.text) or is_marked(each.raw)]
    under = {at for at, each in enumerate(passages) if any(map(is_marked, each.topics))}
    if not marks:
        return under
    closers = {at for at, each in enumerate(passages) if _has(_CLOSES, _candidate(each.text))}
    last_closer = max(closers, default=-1)
    stretches: set[int] = set()
    for at in marks:
        if at not in stretches and at not in closers:
            stretches.update(_governed(passages, at, closers, closed=at < last_closer))
    return under | stretches | set(marks)


def _governed(passages: Sequence[Passage], at: int, closers: set[int], closed: bool) -> range:
    mark, text = passages[at], _candidate(passages[at].text)
    start, end = _block_edge(passages, at, -1), _block_edge(passages, at, 1) + 1
    alone = end - start == 1
    has_children = end < len(passages) and mark.text in passages[end].topics
    opens = _has(_OPENS, text) or (alone and _is_bare_label(mark.text))
    if closed and (opens or _has(_OFF_RECORD, text)):
        return range(start, next(place for place in range(at, len(passages)) if place in closers) + 1)
    if opens and not has_children:
        section = (place for place in range(end, len(passages)) if passages[place].role == "heading")
        return range(start, next(section, len(passages)))
    # "That was off the record", on its own, is about what came before.
    if (
        alone
        and start
        and len(text) < _SHORT_REMARK
        and _has(rf"\b{_THIS}\b|今の|これ", text)
        and not has_children
    ):
        start = _block_edge(passages, start - 1, -1)
    return range(start, end)


def _block_edge(passages: Sequence[Passage], at: int, step: int) -> int:
    while 0 <= at + step < len(passages) and passages[at + step].block == passages[at].block:
        at += step
    return at
