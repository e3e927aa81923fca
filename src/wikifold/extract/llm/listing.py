"""How a masked note is shown to a model. Passages go by number, so it never has to quote."""

from collections.abc import Iterable, Sequence

from wikifold.config import ENTITIES
from wikifold.guard import WITHHELD, judgement_call
from wikifold.notes.home import Setting
from wikifold.notes.model import Note, Passage

TASK_MARK = "(to do) "
_LONGEST_FIELD = 150
_LONGEST_ROSTER = 100
_DEEPEST = 6


def visible(note: Note) -> list[Passage]:
    """A held passage is for a person to judge, so no model gets it."""
    return [p for p in note.passages if not p.held and p.text.replace(WITHHELD, "").strip(" .")]


def whole_note(note: Note, setting: Setting, passages: Sequence[Passage]) -> list[str]:
    """For a large model, with what code knows of the note's setting."""
    date = f"{note.date} ({note.date:%A})" if note.path else ""
    about = setting.counterpart or (setting.home[1] if note.path and setting.home[0] == ENTITIES else "")
    known = heading(note, _LONGEST_ROSTER, Date=date, Written_by=setting.writer, We=setting.own, Home=about)
    known += ["Passages with no speaker are the user's"] * (note.is_chat and not note.participants)
    return ["NOTE", *known, *numbered(passages, outline=True), "END OF NOTE"]


def heading(note: Note, most_people: int, **more: str) -> list[str]:
    people = [
        f"{p.name} ({p.affiliation})" if p.affiliation and not judgement_call(p.affiliation) else p.name
        for p in note.participants
    ]
    rows = {
        "Note": [note.title],
        "Author": note.authors[:most_people],
        # Of a large meeting, those who matter are named in the passages.
        "Present": people if len(people) <= most_people else (),
        **{key.replace("_", " "): [value] for key, value in more.items() if value},
    }
    return [
        f"{key}: {'; '.join(v[:_LONGEST_FIELD] for v in values)}" for key, values in rows.items() if values
    ]


def numbered(passages: Sequence[Passage], *, outline: bool) -> list[str]:
    """An `outline` has the headings among its passages, and indents what stands under them."""
    rows, topic = [], ""
    for number, passage in enumerate(passages, 1):
        above = passage.topics[-1] if passage.topics else ""
        if above != topic and (number == 1 or (above != passages[number - 2].text and not outline)):
            rows.append(f"# {above[:_LONGEST_FIELD]}")
        topic = above
        indent = " " * min(len(passage.topics), _DEEPEST) * outline
        mark = "(done) " if passage.ticked else {"action": TASK_MARK, "heading": "# "}.get(passage.role, "")
        speaker = f"{passage.speaker}: " if passage.speaker else ""
        rows.append(f"[{number}] {indent}{mark}{speaker}{passage.text}")
    return rows


def ids_of(numbers: Iterable[int], passages: Sequence[Passage]) -> tuple[int, ...]:
    """The passages that a reply's numbers mean, as far as they are in the first one's file."""
    cited = [passages[number - 1] for number in numbers if 1 <= number <= len(passages)]
    return tuple(dict.fromkeys(passage.id for passage in cited if passage.file == cited[0].file))
