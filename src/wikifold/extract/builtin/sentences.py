"""The sentences of a matter: their cleaned words, what kind of thing each says, and what it is worth."""

from collections import Counter
from dataclasses import dataclass, field

from wikifold.claims import LineType
from wikifold.extract.builtin.tidy import is_cut_off, shorten, tidy, without_task_label, without_withheld
from wikifold.guard import WITHHELD
from wikifold.language.cues import cues_in
from wikifold.language.given import DATE
from wikifold.language.grammar import VERBS, has_clause, is_foreign, is_past
from wikifold.language.pointers import is_question, leans_back, loose_pointers
from wikifold.language.vocabulary import any_pattern, phrase_set
from wikifold.language.words import Wording, is_unspaced, terms
from wikifold.notes.matters import Matter, Place
from wikifold.notes.model import Passage
from wikifold.text.patterns import lazy
from wikifold.verify.safety import has_markup

_NUMBER = lazy(r"\d(?<![#\d.,/-].)")
_NAME = lazy(r"(?<=[\w,] )[A-Z][\w-]+|(?<![A-Za-z])[A-Z]{2,}|[a-z][A-Z_][a-z]")
_NAME_AMONG_KANA = lazy(r"[぀-鿿][A-Za-z]{3}|[A-Za-z]{3}[぀-鿿]")
_RAGGED = lazy(r"…|\.\.\.|[<>]{2}|[{}]")
_DUE = lazy(rf" by (?:{any_pattern('grammar.dates')}|\d\d?/\d\d?|(?i:mon|tues?|wed|thu|thurs|fri))\.?$")
_ASIDE = lazy(r"\(.*\)\W*")
_ROW_NUMBER = lazy(r"(?i)#|id|(?:s\.? ?)?no\.?")
_MENU = lazy(r" [|·] .* [|·] |^(?:[A-Z][\w.]*,? ){3,}(?:[A-Z]\w*|me)\.?$")
_LONGEST_SENTENCE = 330
_TYPE_WORTH: dict[LineType, float] = {
    "decision": 0.55, "change": 0.45, "task": 0.42, "done": 0.38, "finding": 0.33, "remark": 0.22,
}  # fmt: skip


@dataclass(eq=False)
class Sentence:
    passage: Passage
    place: Place
    wording: Wording
    cues: Counter[str]
    speaker: str
    """Whose words or task it is."""
    type: LineType = "remark"
    worth: float = 0.0
    """From 0, for what is never told unless another sentence needs it, to about 1."""
    needs: "Sentence | None" = None
    """The sentence without which it would be misread."""
    evidence: list[int] = field(default_factory=list)
    """Other passages that its words rest on."""
    is_withdrawn: bool = False
    """The note takes it back, so not even another sentence's need brings it in."""

    @property
    def text(self) -> str:
        return self.wording.text

    @property
    def is_listed_task(self) -> bool:
        return self.passage.role == "action"

    def reword(self, text: str, *evidence: int) -> None:
        self.wording = Wording(text)
        self.evidence += evidence


def read_sentences(matter: Matter, *, brief: bool) -> list[Sentence]:
    """Those that say something, or that ask what a later one answers."""
    sentences = [s for s in map(_read, matter.passages, matter.places) if s]
    topic = frozenset(terms(matter.topic))
    spread = Counter(term for sentence in sentences for term in sentence.wording.terms)
    is_dialogue = sum(bool(sentence.speaker) for sentence in sentences) > len(sentences) / 2
    for sentence in sentences:
        sentence.type = _type_of(sentence)
        if _says_something(sentence, brief=brief, titled=bool(topic or sentence.place.leads)):
            own = sentence.wording.terms
            standing = (
                0.06 * (not own.isdisjoint(topic))
                + 0.06 * (sum(spread[term] > 1 for term in own) > len(own) / 3)
                + 0.08 * (is_dialogue and not sentence.speaker)  # The note-taker sums up.
                + 0.1 * (bool(topic) and sentence is sentences[0])
                + 0.06 * (bool(topic) and sentence is sentences[-1])
            )
            sentence.worth = max(
                0.01, _TYPE_WORTH[sentence.type] + _substance(sentence) + standing - _vagueness(sentence)
            )
    return sentences


def promise_of(sentence: Sentence) -> float:
    """Roughly what a sentence could be worth, without tidying it or reading its grammar."""
    if sentence.passage.held:
        return 0.0
    size = min(len(sentence.wording.terms), 9)
    return _TYPE_WORTH[_type_of(sentence)] + 0.022 * size + 0.05 * bool(_NUMBER.search(sentence.text))


def _read(passage: Passage, place: Place) -> Sentence | None:
    if passage.held or WITHHELD in passage.speaker or len(passage.text) > 6 * _LONGEST_SENTENCE:
        return None
    owner, text = _row(passage, place) if passage.cells else ("", without_task_label(passage.text))
    text = tidy(without_withheld(text), spoken=bool(passage.speaker))
    text = shorten(text, _LONGEST_SENTENCE // (1 + is_unspaced(text)))
    if not text or has_markup(text) or is_cut_off(text):
        return None
    wording = Wording(text)
    return Sentence(passage, place, wording, cues_in(wording), owner or passage.speaker or place.person)


def _row(row: Passage, place: Place) -> tuple[str, str]:
    """A task's owner, and the row as a sentence: its wordiest cell, and the rest in brackets."""
    cells = [cell for cell in row.cells[place.heading == row.id :] if tidy(cell[1], spoken=False)]
    owners = [
        cell
        for cell in cells
        if cell[0].lower() in phrase_set("topics.owner_columns") and row.role == "action"
    ]
    cells = [cell for cell in cells if cell not in owners[:1] and any(map(str.isalpha, cell[0] + cell[1]))]
    cells = [cell for cell in cells if not _ROW_NUMBER.fullmatch(cell[0]) and len(cell[1]) > 1]
    said = [cell for cell in cells if cell[0].lower() not in phrase_set("topics.owner_columns")]
    main = max(said, key=lambda cell: len(cell[1].removeprefix(f"{cell[0]}: ")), default=None)
    if main is None:
        return "", ""
    others = (
        words if words.startswith(column) else f"{column}: {words}"
        for column, words in cells
        if words != main[1]
    )
    details = "; ".join(others)
    return "".join(
        words for _, words in owners[:1]
    ), f"{main[1].rstrip('.')} ({details})" if details else main[1]


def _type_of(sentence: Sentence) -> LineType:
    cues, words = sentence.cues, sentence.wording.words
    if sentence.passage.ticked:
        return "done"
    if sentence.is_listed_task:
        return "task"
    if sentence.place.decided or (cues["decision"] and not cues["hedge"] and not cues["musing"]):
        return "decision"
    has_arrow = "->" in sentence.text or "→" in sentence.text
    if cues["change"] or (has_arrow and DATE.search(sentence.text)):
        return "change"
    if cues["commitment"] or (words[1:2] == ["to"] and words[2:3] and words[2] in VERBS):
        return "task"
    if sentence.speaker and _DUE.search(sentence.text) and not has_clause(sentence.wording):
        return "task"  # `Bo: price list by Friday`
    is_reported = cues["report"] or (not sentence.speaker and any(map(is_past, words[:4])))
    return "done" if is_reported else "finding" if cues["finding"] else "remark"


def is_furniture(sentence: Sentence) -> bool:
    """An aside in brackets, a menu or a row of names."""
    is_row = _MENU.search(sentence.text) and not (sentence.is_listed_task or has_clause(sentence.wording))
    return bool(_ASIDE.fullmatch(sentence.text) or is_row)


def _says_something(sentence: Sentence, *, brief: bool, titled: bool) -> bool:
    wording, cues = sentence.wording, sentence.cues
    is_specific = (titled and DATE.search(wording.text)) or (
        _NUMBER.search(wording.text) and has_clause(wording)
    )
    size = len(wording.terms) + bool(is_specific)
    if (
        size < (1 if titled and (sentence.type != "remark" or cues["second_person"]) else 2)
        or is_question(wording)
        or is_furniture(sentence)
    ):
        return False
    # Later in a full sentence, "thanks to" gives a cause.
    is_slight = size < (7 if sentence.type == "remark" else 4)
    if cues["pleasantry"] and (is_slight or cues_in(Wording(wording.text[:25]))["pleasantry"]):
        return False
    is_deed = sentence.type == "decision" or sentence.is_listed_task
    if cues["boilerplate"] or (not is_deed and (cues["logistics"] or (cues["presence"] and size < 6))):
        return False
    # A bare phrase in a long note is an item of the agenda, or of a slide.
    is_jotting = ((brief or sentence.passage.cells) and size >= 3) or (
        size >= 3 and (sentence.speaker or wording.text.endswith("."))
    )
    if sentence.speaker and sentence.type == "remark" and cues["second_person"] and not (brief and size > 5):
        return False
    is_unknown = not wording.unspaced and is_foreign(wording.words)
    return bool(
        is_jotting or is_unknown or sentence.type != "remark" or has_clause(wording) or (titled and size >= 3)
    )


def _substance(sentence: Sentence) -> float:
    text, wording = sentence.text, sentence.wording
    is_dated = bool(sentence.cues["time"] or DATE.search(text))
    is_whole = sentence.is_listed_task or has_clause(wording)
    has_name = bool(_NAME.search(text) or (not text.isascii() and _NAME_AMONG_KANA.search(text)))
    specifics = 0.1 * is_dated + 0.05 * min(2, len(_NUMBER.findall(text))) + 0.06 * has_name
    return 0.022 * min(len(wording.terms), 9) + specifics - 0.07 * (not is_whole)


def _vagueness(sentence: Sentence) -> float:
    """What a sentence loses for needing the room in which it was said."""
    wording, cues = sentence.wording, sentence.cues
    is_thin = (
        not wording.unspaced and len(wording.words) > 8 and len(wording.terms) < 0.35 * len(wording.words)
    )
    return (
        0.08 * min(2, loose_pointers(wording) - leans_back(wording))
        + 0.07 * (cues["cross_talk"] + cues["filler"])
        + 0.15 * cues["vague"]
        + 0.22 * bool(cues["scheduling"] and sentence.type in ("remark", "finding"))
        + 0.12 * bool(cues["second_person"])
        + 0.08 * bool(cues["hedge"])
        + 0.05 * bool(cues["musing"] or cues["opinion"])
        + 0.1 * (wording.words[:1] in (["if"], ["like"]))
        + 0.12 * bool(_RAGGED.search(wording.text))
        + 0.1 * is_thin
        + 0.004 * max(0, len(wording.words) - 30)
    )
