"""How far a mark reaches: over its paragraph, section or file, and wherever its words are repeated."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from wikifold.guard import marks
from wikifold.guard.cues import Cues
from wikifold.guard.view import view_of
from wikifold.language.words import terms
from wikifold.notes.model import STATEMENT_ROLES, Note, Passage

_OPENS = Cues("guard_marks.opens")
_AWAITS_CLOSE = Cues("guard_marks.awaits_close")
_BARE_REMARK = Cues("guard_marks.about_the_last")
_FEWEST_TERMS = 3
_REPEATED_SHARE = 0.7


def is_wholly_marked(note: Note) -> bool:
    """A folder is, if its minutes or its metadata are. Any other file's stamp is for that file alone."""
    if any(map(marks.calls_itself_confidential, note.passages)):
        return True
    if not note.parts:
        return marks.is_stamped(note)
    from wikifold.notes.folder import authority

    stamped = list(filter(marks.is_stamped, note.parts))
    return len(stamped) == len(note.parts) or any(
        authority(part.path) == 0 or not any(each.role in STATEMENT_ROLES for each in part.passages)
        for part in stamped
    )


def without_marked_files(note: Note) -> Note:
    """A folder's note without the title, people and tags that only its marked files gave it."""
    clear = [part for part in note.parts if not marks.is_stamped(part)]
    if len(clear) == len(note.parts):
        return note
    given = {item for part in clear for item in (*part.tags, *part.hints, *part.authors)}
    names = {
        word for part in clear for who in (*part.participants, *part.absent) for word in who.name.split()
    }
    titled = next((part for part in (*clear, *note.parts) if part.title == note.title), None)
    title, series = (
        (clear[0].title, clear[0].series) if titled not in (None, *clear) else (note.title, note.series)
    )
    return replace(
        note,
        title=title,
        series=series,
        participants=tuple(who for who in note.participants if names.intersection(who.name.split())),
        absent=tuple(who for who in note.absent if names.intersection(who.name.split())),
        authors=tuple(filter(given.__contains__, note.authors)),
        tags=tuple(filter(given.__contains__, note.tags)),
        hints=tuple(filter(given.__contains__, note.hints)),
        attributes={key: value for part in clear for key, value in part.attributes.items()},
    )


def marked_passages(note: Note) -> set[int]:
    """The positions of marked passages, of all that the marks govern, and of what repeats any of it."""
    marked: list[Passage] = []
    for part in note.parts or (note,):
        whole = note.parts and marks.is_stamped(part)
        marked += part.passages if whole else [part.passages[at] for at in _in_one_file(part.passages)]
    if not marked:
        return set()
    places = {(each.file, each.start, each.raw) for each in marked}
    found = {each.id for each in note.passages if (each.file, each.start, each.raw) in places}
    return found.union(_repeating(marked, (each for each in note.passages if each.id not in found)))


def _in_one_file(passages: Sequence[Passage]) -> set[int]:
    found = [each.id for each in passages if _is_mark(each)]
    if not found:
        return set()
    closers = {each.id for each in passages if marks.closes_stretch(each.text)}
    governed = set(found)
    reached = 0
    for at in found:
        if at >= reached and at not in closers:
            stretch = _governed(passages, at, closers)
            governed.update(stretch, _labelled(passages, at))
            reached = stretch.stop
    return with_what_is_under(passages, governed)


def _labelled(passages: Sequence[Passage], at: int) -> Iterator[int]:
    """What a bare stamp speaks of: the bullet that it hangs from, or the text that cites it as a footnote."""
    stamp = passages[at]
    if footnote := re.match(r"\[(?:\^[^\]]+|[a-z]{1,2})\]", stamp.raw):  # Google Docs letters its comments.
        cited = {each.block for each in passages if footnote[0] in each.raw}
    elif stamp.parent >= 0 and passages[stamp.parent].item and marks.is_stamp(stamp.text):
        is_lead_in = any(each.parent == at for each in passages[at + 1 : at + 2])
        cited = set() if is_lead_in else {passages[stamp.parent].block}
    else:
        return
    yield from (each.id for each in passages if each.block in cited)


def with_what_is_under(passages: Sequence[Passage], positions: set[int]) -> set[int]:
    """A passage's topics repeat the whole bullet above it, so it goes if any of that bullet does."""
    found, blocks = set(positions), {passages[at].block for at in positions}
    for each in passages if positions else ():
        above = passages[each.parent].block if each.parent >= 0 else None
        if each.parent in found or (above in blocks and above != each.block):
            found.add(each.id)
            blocks.add(each.block)
    return found


def _is_mark(passage: Passage) -> bool:
    if any(map(marks.is_marked_aside, passage.aside.splitlines())):
        return True
    if passage.cells:
        return any(marks.is_marked_cell(*cell) or marks.is_marked(cell[1]) for cell in passage.cells)
    # `Confidential: ...` can be taken for a speaker's turn.
    return (
        marks.is_marked(passage.text, passage.role == "heading")
        or (passage.raw != passage.text and marks.is_marked(passage.raw))
        or (bool(passage.speaker) and marks.is_stamp(passage.speaker))
    )


def _governed(passages: Sequence[Passage], at: int, closers: set[int]) -> range:
    mark, words = passages[at], view_of(passages[at].text).cased
    start, end = _block_edge(passages, at, -1), _block_edge(passages, at, 1) + 1
    alone = end - start == 1
    has_children = end < len(passages) and start <= passages[end].parent < end
    is_row = mark.cells or (end < len(passages) and passages[end].cells and mark.role == "meta")
    ends_line = at > start and passages[at - 1].end == mark.start and at + 1 == end
    is_fence = mark.raw.startswith(("<!--", "%%", ":::", "!!!")) and not ends_line
    opens = not is_row and (is_fence or _OPENS.are_in(words) or (alone and marks.is_stamp(mark.text)))
    close = min((place for place in closers if place > at), default=0)
    is_last_mark = close and not any(map(_is_mark, passages[end:close]))
    if close and (opens or is_last_mark or _AWAITS_CLOSE.are_in(words)):
        return range(start, close + 1)
    is_under_bullet = mark.parent >= 0 and passages[mark.parent].item and marks.is_stamp(mark.text)
    if opens and not has_children and not (is_under_bullet and not mark.text.endswith(":")):
        section = (place for place in range(end, len(passages)) if _ends_section(passages[place], mark))
        return range(start, next(section, len(passages)))
    if start and not has_children and start == at and _BARE_REMARK.are_in(words):
        start = _block_edge(passages, start - 1, -1)
    return range(start, end)


def _ends_section(passage: Passage, mark: Passage) -> bool:
    """A label such as `Next steps:` is no new section, nor is a line that only looks like a heading."""
    is_heading = passage.role == "heading" and not passage.implied
    return is_heading and (passage.parent < mark.parent or not passage.text.endswith(":"))


def _block_edge(passages: Sequence[Passage], at: int, step: int) -> int:
    while 0 <= at + step < len(passages) and passages[at + step].block == passages[at].block:
        at += step
    return at


def _repeating(marked: Iterable[Passage], others: Iterable[Passage]) -> Iterator[int]:
    """Those that have every name and number of a marked statement, and most of its other words."""
    by_key: dict[str, list[tuple[set[str], set[str]]]] = {}
    for each in marked:
        said = marks.without_labels(each.text)
        words = set(terms(said))
        if each.role in STATEMENT_ROLES and len(words) >= _FEWEST_TERMS:
            names = words.intersection(terms(" ".join(re.findall(r"(?<=\w )[A-Z]\w+|\d\w*", said))))
            for key in sorted(names or words, key=lambda word: (len(by_key.get(word, ())), word))[:3]:
                by_key.setdefault(key, []).append((words, names))
    for each in others if by_key else ():
        own = set(terms(each.text))
        alike = (entry for key in by_key.keys() & own for entry in by_key[key])
        if any(names <= own and len(words & own) >= _REPEATED_SHARE * len(words) for words, names in alike):
            yield each.id
