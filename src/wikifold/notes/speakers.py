"""Speaker labels, told apart from labels such as `Topic:` by the roster and by how the note uses them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from wikifold.language.vocabulary import any_pattern, phrase_set
from wikifold.names import fold_text, is_generic_name, is_job_title, settle_name
from wikifold.names.roles import DEVICE, is_organisation
from wikifold.notes.labels import classify
from wikifold.notes.lines import BOLD_LEVEL, Line
from wikifold.notes.model import Participant, names_of
from wikifold.notes.roles import is_furniture
from wikifold.notes.roster.entries import merge, read_entry
from wikifold.notes.roster.find import Roster
from wikifold.notes.roster.shapes import EMOJI, is_everyday, is_initials, is_known_name, is_name
from wikifold.text.patterns import lazy
from wikifold.text.plain import plain

_TIME = r"[(\[]?\d\d?:\d\d(?::\d\d)?(?:\.\d+)?(?:\s?[AaPp][Mm]|Z|[+-]\d\d:\d\d)?[)\]]?"
_ROUND_TIME = r"\d\d?:\d[05]\D*"
_DAY = rf"(?:[(\[]?(?:(?:\d[\d/.-]{{4,9}}|\d\d?/\d\d?)[T, ]+|{any_pattern('speakers.days')} ))?"
_LINKED_TIME = rf"\[?{_DAY}{_TIME}\]?(?:\(http[^()\s]*\))?"
_NAME = r"@?[^\W_](?:[\w.'’\u0300-\u036f\u3099\u309a\u200b\u202c-]| (?=[^\W_])){0,45}?"
_BOLD = r"[*_]{0,3}"
_BEFORE_NAME = r"[\u200e\u200f\u202a\u2068]?(?:~\s|[⭐🌟👤🗣🎤💬]\ufe0f? ?)?"
_LABEL = lazy(
    rf"{_BEFORE_NAME}(?:!\[[^\[\]]*\]\([^()]*\)\s*)?"
    rf"(?:{_BOLD}(?P<early>{_DAY}{_TIME})(?!\s[AP]M){_BOLD}\s+(?:[-–|] )?)?{_BOLD}(?:"
    rf"(?:\\?<|&lt;)[@+]?(?P<nick>{_NAME})(?:\\?>|&gt;):?"
    rf"|(?:\\?\[|【)(?P<bracket>{_NAME})(?:\\?\]|】)(?![(\[\]]){_BOLD}:?"
    rf"|{_BEFORE_NAME}(?:\[\[?)?(?P<name>{_NAME})(?:\]\]|\]\([^()\s]*\))?{_BOLD}"
    rf"(?P<badge>(?: ?(?:{EMOJI})){{1,9}})?{_BOLD}"
    rf"(?:\s?[(（](?P<aside>[^()（）\d][^()（）]{{0,40}})[)）]| \| [^:|]{{1,30}})?{_BOLD}"
    rf"(?:\s*(?:— )?{_BOLD}(?P<time>{_LINKED_TIME}){_BOLD}(?::|\s*$)"
    rf"|(?(early)(?P<alone>$)|(?!))"
    rf"|\s?(?:：|:(?=[\s*_]|$|[^ -~]))|\s*(?P<dash>→|-+>|=>|(?<=[\s*])[-–—]+(?=\s)))"
    rf"){_BOLD}(?:\s+|$|(?<=[：:】→\]]))"
)
_LOOSE_LABEL = lazy(r"\((\w{2,20})\):? +|([A-Z]\w{1,20}), +(?![A-Z]\w+(?:,| and\b))")
_TRAILING = lazy(r"\s*[(（]([^()（）、,\s]{1,20})[)）]?[。.]?$")
_NOT_SPEAKERS = phrase_set("speakers.labels")
_SPEECH = lazy(rf"[?？]|{any_pattern('speakers.speech')}")
_ADDRESSED = lazy(any_pattern("speakers.addressed"), re.IGNORECASE)
_UNNAMED = lazy(any_pattern("speakers.unnamed"), re.IGNORECASE)
_TRANSCRIPT = lazy(any_pattern("tools.transcripts"), re.IGNORECASE)
_BOT = lazy(any_pattern("jobs.bots"))
_BARE_NAME = lazy(r"@?\w[\w .'’-]{1,40}")
_NEXT_TURN = lazy(r"\s(?:(?<=[.?!。]\s)\s*+(?=\S)|(?=[A-Z]{2,3} ?(?:→|->|:)))")
_ONLY_TIME = lazy(_LINKED_TIME)
POSTED_AT = lazy(r"(?i)[ap]m\b|\d[/.]\d+[/.]\d|day|^\W*(?:0?[6-9]|1\d|2[0-3]):\d\d(?![:\d])")
"""A chat gives the day or the time of day, whereas a recording counts from nought or to the second."""
_MAYBE_LABELLED = lazy(r"[:：→>\]】–—]|- |&lt;")


class Turn(NamedTuple):
    speaker: str
    start: int
    """Where the words start, past the label."""
    aside: str = ""


class Speakers:
    def __init__(self, lines: Sequence[Line], roster: Roster) -> None:
        self._present = names_of(roster.present)
        self._everyone = self._present + names_of(roster.absent)
        self._settled = _initials_given(lines, roster)
        self._labels = _find_labels(lines)
        labels = [label for line in lines if (label := self._labels.get(line.source))]
        self._counts = Counter(map(_written, labels))
        self._unlisted = self._find_unlisted(labels)
        turns = [label for label in labels if self._speaker(label)]
        self._loose = self._find_loose(lines)
        self._first_labels = {_written(label): label for label in reversed(turns)}
        said = sum(line.tick is None and bool(self.turn(line.source)) for line in lines)
        paragraphs = sum(line.opens for line in lines)
        self._is_dialogue = said >= max(2, paragraphs / 5)
        self.is_transcript = len(turns) >= max(6, paragraphs / 2)
        self._has_turns = bool(turns)
        times = [label["time"] or label["early"] or "" for label in turns if not label["nick"]]
        self.is_chat = bool(times) and all(map(POSTED_AT.search, times[:2]))

    def are_unread(self, lines: Sequence[Line], title: str) -> bool:
        """Whether the note is a transcript, by its title or its times, in which no speaker was found."""
        if self._has_turns or len(lines) < 6:
            return False
        timed = sum(bool(re.search(r"\d:\d\d\b", line.words[:60])) for line in lines if not line.item)
        return bool(_TRANSCRIPT.search(title)) or timed >= max(6, len(lines) / 3)

    def turn(self, source: str, at: int = 0) -> Turn | None:
        """The turn whose label stands at `at`."""
        if not at and source in self._loose:
            return self._loose[source]
        may_be = at and _MAYBE_LABELLED.search(source, at, at + 120)
        label = _LABEL.match(source, at) if may_be else None if at else self._labels.get(source)
        speaker = self._speaker(label) if label else ""
        if not (label and speaker):
            return None
        return Turn(speaker, min(label.end(), len(source)), label["aside"] or label["badge"] or "")

    def later_turns(self, source: str) -> Iterator[tuple[int, Turn]]:
        """The turns that start inside `source`, each with where the words before it end."""
        at = 0
        for gap in _NEXT_TURN.finditer(source) if _MAYBE_LABELLED.search(source) else ():
            if gap.start() >= at and (turn := self.turn(source, gap.end())):
                yield gap.start(), turn
                at = turn.start

    def owner(self, words: str) -> str:
        """The participant whose name is all of `words`."""
        return self._settle(words) if words.count(" ") < 4 and _BARE_NAME.fullmatch(words) else ""

    def is_listed(self, words: str) -> bool:
        """A name alone on its line heads that person's update."""
        return len(words) > 2 and "." not in words and bool(self.owner(words))

    def signature(self, source: str) -> Turn | None:
        """Japanese minutes put the speaker after the words. `start` is where the words end."""
        found = None if source.isascii() else _TRAILING.search(source[-30:])
        if found and re.search("[ぁ-鿿]", source) and (speaker := self._settle(found[1])):
            return Turn(speaker, len(source) - len(found[0]))
        return None

    def participants(self) -> tuple[Participant, ...]:
        """Those who speak, if the note is a dialogue, in order of their first turn."""
        if not self._is_dialogue:
            return ()
        labels = (self._first_labels[name] for name in self._counts if name in self._first_labels)
        entries = (f"{self._speaker(label)} ({label['aside'] or ''})" for label in labels)
        people = merge(person for entry in entries for person, _ in read_entry(entry))
        full = tuple((person.name, "") for person in people if " " in person.name)
        return tuple(who for who in people if " " in who.name or settle_name(who.name, full) is None)

    def _find_loose(self, lines: Sequence[Line]) -> dict[str, Turn]:
        """`Ann, the kiln is fixed` and `(AL) ...` are turns where that is the scribe's habit."""
        labels = (found for line in lines if line.item and (found := _LOOSE_LABEL.match(line.source)))
        turns = {
            label.string: Turn(speaker, label.end())
            for label in labels
            if not _ADDRESSED.match(label.string, label.end())
            and (speaker := self._settle(label[1] or label[2]))
        }
        return turns if len(turns) > 2 else {}

    def _speaker(self, label: re.Match[str]) -> str:
        written = _written(label)
        if label["dash"] and not self._dash_is_speech(label):
            return ""
        return self._settle(written) or (written if written in self._unlisted else "")

    def _dash_is_speech(self, label: re.Match[str]) -> bool:
        """`Ann Lee - Orvo` is not something Ann said."""
        return not label.string[label.end() : label.end() + 200].istitle()

    def _settle(self, written: str) -> str:
        if written not in self._settled:
            # `AI:` and `PR:` are labels even if they are someone's initials; `Ai:` may be her name.
            named = not written.isupper() and any(written in name.split() for name, _ in self._everyone)
            is_phrase = " " in written and not written[0].islower() and written.split()[-1].islower()
            may_be = self._everyone and not is_phrase and (named or not _is_label(written))
            rosters = (self._present, self._everyone) if may_be else ()
            self._settled[written] = next(
                filter(None, (_settle_label(written, each) for each in rosters)), ""
            )
        return self._settled[written]

    def _find_unlisted(self, labels: list[re.Match[str]]) -> set[str]:
        """Speakers whom the roster lacks need some sign of being people."""
        marked, spoken, plain_labels = set(), set(), set()
        times = [time for label in labels if (time := label["time"] or label["early"])]
        # A timed agenda looks like a transcript, but runs on round times and has no one twice.
        # So do the chapters of a recording, none of which is named after anyone present.
        titles = {_written(label) for label in labels if label["time"] or label["early"]}
        are_chapters = self._present and not any(self._settle(n) or _sounds_like_person(n) for n in titles)
        timetable = len(titles) == len(times) and (
            are_chapters or all(re.fullmatch(_ROUND_TIME, time) for time in times)
        )
        for label in labels:
            written = _written(label)
            if label["nick"] or ((label["time"] or label["early"]) and not timetable):
                marked.add(written)
            if not self._settle(written) and _SPEECH.search(label.string, label.end(), label.end() + 300):
                spoken.add(written)
            if not label["dash"] and label.end() < len(label.string):
                plain_labels.add(written)
        names = {name for name in self._counts if not self._settle(name) and _could_be_person(name)}
        # Three capitals are an acronym, unless that is how everyone is labelled.
        if sum(name.isupper() for name in self._counts) < len(self._counts) / 2:
            names = {name for name in names if not re.search(r"\b[A-Z]{3,4}\b", name) or name in marked}
        listed = sum(count for name, count in self._counts.items() if self._settle(name))
        sure = {name for name in names if name in marked or _sounds_like_person(name)}
        sure |= {name for name in names & spoken if self._counts[name] > 1 and not _is_everyday(name)}
        turns = listed + sum(self._counts[name] for name in sure)
        likely = {name for name in names & plain_labels if not _is_everyday(name)}
        if listed:  # With a roster to hand, one `Kilns:` is far likelier a topic than a stranger.
            spoken = {name for name in spoken if not name.istitle()}
        if turns >= max(2, len(labels) / 2):
            sure |= {name for name in likely if name in spoken or self._counts[name] > 1 or " " in name}
        elif len(likely & spoken) > 1:
            sure |= likely & spoken
        # Whatever else labels the turns of a transcript starts a turn, though it may name no one.
        timed = {_written(label) for label in labels if label["time"] and not timetable}
        timed = {name for name in timed if not name.split()[-1].islower()}
        others = {
            name for name in self._counts.keys() - names if not _is_label(name) or DEVICE.search(name.lower())
        }
        if turns >= max(2, len(labels) / 2):
            sure |= {name for name in others if name in timed or DEVICE.search(name.lower())}
        return sure | set(filter(_UNNAMED.fullmatch, self._counts))


def _find_labels(lines: Sequence[Line]) -> dict[str, re.Match[str]]:
    """The label that each line opens with, by its source. A heading is one only with a time."""
    # A chat that is copied from the screen has the name on one line and the time on the next.
    timed = {
        line.start: f"{line.source} {below.source}"
        for line, below in pairwise(lines)
        if ":" in below.source[-9:] and _ONLY_TIME.fullmatch(below.source) and is_name(line.words)
    }
    labels: dict[str, re.Match[str]] = {}
    for line in lines:
        source = timed.get(line.start, line.source) if len(timed) > 1 else line.source
        label = _label_of(source) if line.kind != "row" else None
        if label and label["alone"] is not None and not _opens_turn(label):
            continue
        if label and (line.kind == "text" or line.level == BOLD_LEVEL or _is_timed_heading(label)):
            labels |= {} if is_furniture(line) else {line.source: label}
    return labels


def _label_of(source: str) -> re.Match[str] | None:
    return _LABEL.match(source) if _MAYBE_LABELLED.search(source, 0, 2000) else None


def _opens_turn(label: re.Match[str]) -> bool:
    """`[10:02] Ada Voss` and `0:14 - Ada Voss` head her words, whereas `10:00 Welcome` is on an agenda."""
    name, time = _written(label), label["early"]
    is_timed_by_tool = time.startswith(("[", "0:", "00:")) or not re.fullmatch(_ROUND_TIME, time)
    return is_timed_by_tool and " " in name and name.istitle() and is_name(name) and not _is_everyday(name)


def _is_timed_heading(label: re.Match[str]) -> bool:
    is_person = is_known_name(_written(label) or "-") or _UNNAMED.fullmatch(_written(label))
    return bool(label["time"] and is_person) and label.end() == len(label.string)


def _written(label: re.Match[str]) -> str:
    return _plain_name(label["name"] or label["nick"] or label["bracket"])


@lru_cache(maxsize=1024)
def _plain_name(source: str) -> str:
    return plain(source).strip("_")


def _initials_given(lines: Sequence[Line], roster: Roster) -> dict[str, str]:
    """The roster may say which letters stand for whom: `Ann Lee - Orvo (ALE)`."""
    listed = (line.words for line in lines if line.start in roster.lines)
    given = {
        (code, person.name)
        for words in listed
        for before, code in re.findall(r"([^()]{1,100})\(([A-Z]{3})\)", words[:2000])
        for person in roster.present
        if person.name in before and is_initials(code, person.name) and not _is_label(code)
    }
    claims = Counter(code for code, _ in given)
    return {code: name for code, name in given if claims[code] == 1}


@lru_cache(maxsize=4096)
def _settle_label(written: str, roster: tuple[tuple[str, str], ...]) -> str:
    """Scribes also type initials in any case, and handles built on a first name."""
    index = settle_name(written, roster)
    if index is None and len(written) == 2 and not written.istitle():
        index = settle_name(written.upper(), roster)
    if index is not None:
        return roster[index][0]
    if " " in written:
        return ""
    fits = []
    for name, _ in roster:
        initials = "".join(part[:1] for part in name.split()[0].split("-"))
        stem = name.lower() if written.islower() and 3 < len(name) <= len(written) - 3 else " "
        if (len(initials) > 1 and written == initials) or written.startswith(stem) or written.endswith(stem):
            fits.append(name)
    return fits[0] if len(fits) == 1 else ""


def _is_label(written: str) -> bool:
    words = fold_text(written).split()
    return not words or bool(classify(written)) or not _NOT_SPEAKERS.isdisjoint((words[0], words[-1]))


def _could_be_person(written: str) -> bool:
    if _is_label(written) or is_organisation(written) or is_job_title(written):
        return False
    if is_generic_name(written):
        return bool(_BOT.search(written.lower()))
    words = written.split()
    if re.search(r"['’]s\b|[ぁ-ん]{2}(?<!さん)|^(?:[A-Z][a-z]+){3}|^(?:br|p|hr)$| [a-z]+-", written):
        return False
    return is_name(written) and len(words) <= 4 and (len(words) == 1 or not words[-1].islower())


def _is_everyday(written: str) -> bool:
    return is_everyday(written.split())


def _sounds_like_person(written: str) -> bool:
    first, *rest = written.split()
    if written.startswith("@"):
        return True
    return (
        not first.islower()
        and not first.isupper()
        and is_known_name(first)
        and not (rest and _is_everyday(first) and _is_everyday(rest[-1]))
    )
