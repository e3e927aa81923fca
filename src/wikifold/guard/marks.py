"""What counts as a mark: on a sentence, a heading, a table's column, or a whole note."""

import re
from collections.abc import Sequence
from functools import lru_cache

from wikifold.guard.cues import Cues
from wikifold.guard.view import view_of
from wikifold.notes.model import Note, Passage
from wikifold.notes.stamps import may_be_mark

# A `label` such as "confidential" means one thing. A `mild` one such as "private" must stand apart.
_LABEL = "{<label>}(?:<label_noun>)?"
_ANYWHERE = (
    rf"<start>{_LABEL}(?:[:!,.;。、\])】>\"]| ?[—|(]| - |<end>)",
    rf"<start>{_LABEL} <audience_limit>",
    r"<start>(?:<own> )?{<mild>|<session>}(?:<label_noun>)?(?:[:\]]| ?—| - | \(|<end>)",
    r"^\W{0,3}{<short>}[:\]]",
    r"[\[(]{<short>}[\])](?:<end>)",
    r"^(?-i:(?=[A-Z]{7} [A-Z][a-z])){<mild>}",
    rf"[\[(【<]!? ?{_LABEL}(?: ?[\])】>]|[,;:]| - | <audience_limit>)",
    r"[\[(【<]!? ?{<mild>|<session>} ?[\])】>]",
    rf"(?:[:|,]| -|—) ?{_LABEL}(?:<end>| \|)",
    r"(?-i:(?=[A-Z]{7})){<label>}",
    r"#(?:[\w-]+/)*{<label>|<mild>|<short>}(?![\w-])",
    r"#[\w/-]+-{<label>}(?![\w-])",
    "guard_marks.remarks",
    "guard_marks.properties",
)
_IN_HEADING = (
    "<start>{<label>|<session>}",
    "{<label>|<session>}<end>",
    "(?:[:|]| -|—) ?{<mild>}<end>",
    "<start>(?-i:(?=[A-Z]{7} [A-Z]?[a-z])){<mild>}",
    "<start>{<mild>}(?: ?[/&] ?| <and> )(?:<own>|<short>|(?-i:[A-Z]{2}))<end>",
    "guard_marks.headings",
)
_MARKS, _HEADING_MARKS = Cues(*_ANYWHERE), Cues(*_ANYWHERE, *_IN_HEADING)
_NO_MARK = Cues("guard_marks.no_mark")
_STAMPS = Cues(_LABEL, "{<mild>}(?:<label_noun>)?", "guard_marks.properties", "guard_marks.stamp_words")
_TAILS = Cues("guard_marks.stamp_tails")
_PROPERTIES = Cues("guard_marks.properties")
_NAMING_KEYS = Cues("guard_marks.naming_keys")
_NO = Cues("guard_marks.denials")
_STRONG = Cues(_LABEL)
_IN_NAME = Cues("guard_marks.in_name")
_WHOLE_NOTE = Cues("guard_marks.whole_note")
_LAST_WORD = Cues("{<mild>}<end>")
_CLOSES = Cues("guard_marks.closes")
_SPACED_OUT = re.compile(r"[A-Z](?<!\w.)(?: [A-Z]){5,}\b")
_LONGEST_STAMP = 120


@lru_cache(maxsize=1 << 15)
def is_marked(text: str, heading: bool = False) -> bool:
    """Whether `text` labels itself, or its speaker asks to keep it back. A bare word is no mark."""
    words, marks = _words(text), _HEADING_MARKS if heading else _MARKS
    return marks.are_in(words) and marks.are_in(_NO_MARK.without(words, "x"))


def _words(text: str) -> str:
    """A stamp may be spaced out, as in `P R I V A T E`."""
    return _SPACED_OUT.sub(lambda found: found[0].replace(" ", ""), view_of(text).cased.strip())


def closes_stretch(text: str) -> bool:
    return _CLOSES.are_in(view_of(text).cased)


def without_labels(text: str) -> str:
    return _STAMPS.without(_words(text), " ")


def is_stamp(text: str, names: int = 0) -> bool:
    """Nothing but labels and at most so many names, as in `Orvo Confidential - do not share`."""
    if len(text) > _LONGEST_STAMP or not is_marked(text, heading=bool(names)):
        return False
    # After a colon comes what is confidential, and not for whom.
    bare = text if ":" in text else _TAILS.without(_words(text), " ")
    rest = re.findall(r"[^\W\d_]+", re.sub(r"#[\w/-]*|\bv\d", " ", without_labels(bare)))
    return len(rest) <= names and all(word[0].isupper() for word in rest)


def is_marked_cell(column: str, words: str) -> bool:
    """Whether a cell marks its whole row, as `yes` does under `Confidential?`."""
    value = "yes" if words.strip("[] ").lower() in ("x", *"✓✔☑✅") else words
    value = "no" if words.strip() in tuple("✗✘❌🚫") else value
    is_ticked = value == "yes" and is_marked(column)
    return bool(words) and (is_ticked or is_stamp(words) or is_stamp(f"{column.rstrip('?')}: {value}"))


def has_marked_name(path: str) -> bool:
    names = filter(may_be_mark, re.sub(r"\.\w{1,5}$", "", path).split("/")[1:])
    spaced = (re.sub(r"(?<! )-|\.|(?<=[a-z])(?=[A-Z])", " ", name) for name in names)
    readings = {_words(name.replace("_", gap)) for name in spaced for gap in (" - ", " ")}
    return any(is_marked(name, heading=True) or _is_named_so(_NO_MARK.without(name)) for name in readings)


def _is_named_so(name: str) -> bool:
    return _LAST_WORD.are_in(name) or _STRONG.are_in(name) or _IN_NAME.are_in(name)


def is_stamped(note: Note) -> bool:
    """Whether a file is marked as a whole by its name, title, tags, properties, margins or a banner."""
    tags = (part for tag in note.tags for part in tag.split("/"))
    return (
        has_marked_name(note.path)
        or is_marked(note.title, heading=True)
        or any(is_stamp(tag.replace("-", " ")) or is_stamp(f"#{tag}") for tag in tags)
        or any(map(_is_marked_margin, note.margins))
        or _has_banner(note.passages)
    )


def _is_marked_margin(words: str) -> bool:
    """`sector: private` is no mark, while `sharing: private` and `subtitle: Confidential` are."""
    key, _, value = words.partition(": ")
    if _PROPERTIES.are_in(_words(words)):
        return True
    if not value or (is_stamp(key) and not _NO.are_in(value)):
        return any(map(_is_margin_stamp, (words, *re.split(r"\. | [-–—] ", words)))) or _says_so(words)
    if key == "title":
        return is_marked(value, heading=True)
    may_say = _STRONG.are_in(_words(value)) or _NAMING_KEYS.are_in(_words(key))
    return may_say and is_stamp(value, names=3)


def is_marked_aside(words: str) -> bool:
    """A comment is judged as a sentence is. A flag such as `private: false` only looks like a label."""
    value = words.partition(": ")[2]
    if value == "0" or (" " not in value and _NO.are_in(value)):
        return _PROPERTIES.are_in(_words(words))
    return is_marked(f"({words})") or is_marked(words) or _is_marked_margin(words)


def _is_margin_stamp(words: str) -> bool:
    """Beside a label in capitals may stand the document's name."""
    is_shouted = ":" not in words and _STRONG.are_in(" ".join(filter(str.isupper, _words(words).split())))
    return is_stamp(words, names=4) or (is_shouted and is_marked(words))


@lru_cache(maxsize=1 << 15)
def _says_so(text: str) -> bool:
    return _WHOLE_NOTE.are_in(words := _words(text)) and _WHOLE_NOTE.are_in(_NO_MARK.without(words, "x"))


def calls_itself_confidential(passage: Passage) -> bool:
    return any(map(_says_so, (passage.text, *passage.aside.splitlines())))


def _has_banner(passages: Sequence[Passage]) -> bool:
    """A stamp above the first of the text or below the last, unless it plainly marks only a part."""
    for each in passages:
        if is_stamp(each.text, names=3 * (each.role != "heading")) and not closes_stretch(each.text):
            return _is_banner(each, passages[each.id + 1 :])
        # Lines such as `Date: 3 May` may stand above a banner.
        is_detail = each.role in ("meta", "roster") or re.fullmatch(
            r"[\w -]{1,20}::? .{1,60}(?<!\.)", each.text
        )
        if each.item or not (is_detail or (each.role == "heading" and not each.id)):
            break
    return _has_footer(passages)


def _has_footer(passages: Sequence[Passage]) -> bool:
    """The last paragraph has a stamp, and besides it at most a notice such as `© 2026 Orvo Ltd.`"""
    last = [each for each in passages[-4:] if each.block == passages[-1].block]
    if len(last) in (4, len(passages)) or any(each.item or each.cells for each in last):
        return False
    said = [each for each in last if not each.text.startswith("©")] or last
    return all(
        each.role in ("text", "meta")
        and (each.text.isupper() or not each.speaker)
        and (is_stamp(each.text) if ":" in each.text else _is_notice(each.text))
        and not closes_stretch(each.text)
        for each in said
    )


def _is_notice(text: str) -> bool:
    return _is_marked_margin(text) if text.startswith("©") else _is_margin_stamp(text)


def _is_banner(stamp: Passage, after: Sequence[Passage]) -> bool:
    if stamp.speaker or stamp.cells or ":" in stamp.raw[-3:] or any(closes_stretch(p.text) for p in after):
        return False
    if stamp.role == "quote" or stamp.item:
        return not any(each.block == stamp.block or each.parent == stamp.id for each in after)
    is_section = any(each.parent == stamp.id for each in after) and not stamp.raw.startswith(("**", "__"))
    return not is_section
