"""What counts as a mark: on a sentence, a heading, a table's column, or a whole note."""

import re
from collections.abc import Sequence
from functools import lru_cache

from wikifold.guard.cues import Cues
from wikifold.guard.view import view_of
from wikifold.notes.model import Note, Passage

# A `label` such as "confidential" means one thing. A `mild` one such as "private" must stand apart.
_LABEL = "{<label>}(?:<label_noun>)?"
_ANYWHERE = (
    rf"<start>{_LABEL}(?:[:!,.;。、\])】>\"]| ?[—|(]| - |<end>)",
    r"<start>{<mild>|<session>}(?:<label_noun>)?(?:[:\]]| ?—| - | \(|<end>)",
    rf"[\[(【<]!? ?{_LABEL}(?: ?[\])】>]|[,;:]| - )",
    r"[\[(【<]!? ?{<mild>|<session>} ?[\])】>]",
    rf"(?:[:|,]| -|—) ?{_LABEL}(?:<end>| \|)",
    r"(?-i:(?=[A-Z]{7})){<label>}",
    r"#(?:[\w-]+/)*{<label>|<mild>}(?![\w-])",
    "guard_marks.remarks",
    "guard_marks.properties",
)
_IN_HEADING = (
    "<start>{<label>|<session>}",
    "{<label>|<session>}<end>",
    "(?:[:|]| -|—) ?{<mild>}<end>",
    "<start>(?-i:(?=[A-Z]{7} [A-Z]?[a-z])){<mild>}",
)
_MARKS, _HEADING_MARKS = Cues(*_ANYWHERE), Cues(*_ANYWHERE, *_IN_HEADING)
_NO_MARK = Cues("guard_marks.no_mark")
_STAMPS = Cues(_LABEL, "{<mild>}", "guard_marks.properties", "guard_marks.stamp_words")
_WHOLE_NOTE = Cues("guard_marks.whole_note")
_LAST_WORD = Cues("{<mild>}<end>")
_CLOSES = Cues("guard_marks.closes")
_LONGEST_STAMP = 120


@lru_cache(maxsize=1 << 15)
def is_marked(text: str, heading: bool = False) -> bool:
    """Whether `text` labels itself, or its speaker asks to keep it back. A bare word is no mark."""
    words, marks = view_of(text).cased.strip(), _HEADING_MARKS if heading else _MARKS
    return marks.are_in(words) and marks.are_in(_NO_MARK.without(words, "x"))


def closes_stretch(text: str) -> bool:
    return _CLOSES.are_in(view_of(text).cased)


def without_labels(text: str) -> str:
    return _STAMPS.without(view_of(text).cased, " ")


def is_stamp(text: str, names: int = 0) -> bool:
    """Nothing but labels and at most so many names, as in `Orvo Confidential - do not share`."""
    if len(text) > _LONGEST_STAMP or not is_marked(text, heading=bool(names)):
        return False
    rest = re.findall(r"[^\W\d_]+", without_labels(text))
    return len(rest) <= names and all(word[0].isupper() for word in rest)


def is_marked_cell(column: str, words: str) -> bool:
    """Whether a cell marks its whole row, as `yes` does under `Confidential?`."""
    value = "yes" if words.strip("[] ").lower() in ("x", *"✓✔☑✅") else words
    return bool(words) and (is_stamp(words) or is_stamp(f"{column.rstrip('?')}: {value}"))


def has_marked_name(path: str) -> bool:
    names = re.sub(r"\.\w{1,5}$", "", path).replace("_", " - ").split("/")[1:]
    spaced = (view_of(re.sub(r"(?<! )-|\.", " ", name)).cased for name in names)
    return any(is_marked(name, heading=True) or _LAST_WORD.are_in(_NO_MARK.without(name)) for name in spaced)


def is_stamped(note: Note) -> bool:
    """Whether a file is marked as a whole by its name, title, tags, properties or a banner."""
    stamps = (
        *(part.replace("-", " ") for tag in note.tags for part in tag.split("/")),
        *(f"{key}: {value}" for key, value in note.attributes.items()),
    )
    return (
        has_marked_name(note.path)
        or is_marked(note.title, heading=True)
        or any(is_stamp(stamp, names=3 * (":" in stamp)) for stamp in stamps)
        or _has_banner(note.passages)
    )


def calls_itself_confidential(passage: Passage) -> bool:
    return is_marked(passage.text, passage.role == "heading") and _WHOLE_NOTE.are_in(
        view_of(passage.text).cased
    )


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
    return len(passages) > 1 and _is_footer(*passages[-2:])


def _is_footer(before: Passage, last: Passage) -> bool:
    alone = last.role == "text" and last.text.isupper() and not last.item and last.block != before.block
    return alone and is_stamp(last.text, names=3) and not closes_stretch(last.text)


def _is_banner(stamp: Passage, after: Sequence[Passage]) -> bool:
    if stamp.speaker or stamp.cells or ":" in stamp.raw[-3:] or any(closes_stretch(p.text) for p in after):
        return False
    if stamp.role == "quote" or stamp.item:
        return not any(each.block == stamp.block or each.parent == stamp.id for each in after)
    is_section = any(each.parent == stamp.id for each in after) and not stamp.raw.startswith(("**", "__"))
    return not is_section
