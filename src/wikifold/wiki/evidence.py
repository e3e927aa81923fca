"""A note's evidence file: where each line came from, and the record that the note was folded."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, replace

from wikifold.errors import NoteError, SetupError
from wikifold.frozen import frozen
from wikifold.wiki.layout import EVIDENCE, INBOX, Files

EVIDENCE_VERSION = 2
"""In 1, a page had one line from a note, and a line had only its main passage, and no type or check."""


@frozen
class LineEvidence:
    """Positions and hashes, never a quote."""

    page: str
    """Where the line went or was proposed. A reviewer may have sent it elsewhere."""
    line: str
    """Hash of the line's sentence."""
    file: str
    start: int
    end: int
    """Rows of the file's body, from 1; 0 for a roster in the front matter."""
    passage: str
    """Hash of the main passage, as masked."""
    others: tuple[str, ...] = ()
    """Hashes of the other passages that the line rests on."""
    type: str = ""
    check: str = ""
    """How the line's meaning was checked."""
    owners: tuple[str, ...] = ()
    due: str = ""
    """Who must do the line's task, and by which ISO date, where the extractor could tell."""
    links: tuple[str, ...] = ()
    """Such as `7:21 causes 30:48`: where a cause and its effect stand in the line's plain words."""
    supersedes: tuple[str, ...] = ()
    """What it outdates: a date, then the hashes of a line and of its clause, or the hash of a passage."""


@frozen
class TaskEvidence:
    """What a model said of a task, where no line carries it."""

    passages: tuple[str, ...]
    """Hashes, the main one first."""
    owners: tuple[str, ...] = ()
    due: str = ""
    closes: str = ""
    """The key of an earlier note's task, which the passages report done."""
    is_sure: bool = True


@frozen
class Evidence:
    source: str
    unit: str
    date: str
    title: str
    digest: str
    files: dict[str, str]
    """The blob id of each of the note's files as the fold left it; empty until its last note is folded."""
    header: str = ""
    """Hash of the title, roster and whatever else front matter can correct."""
    event: str = ""
    """The id of its Review Fold event, if it fired one."""
    extractor: str = ""
    words: int = 0
    proposed: int = 0
    dropped: int = 0
    withheld: int = 0
    retracted: bool = False
    warning: str = ""
    """What could not be read."""
    stamp: str = ""
    """The `processed_at` in the note, by which a copy of it or a renamed one is known."""
    boilerplate: tuple[str, ...] = ()
    """Hashes of the masked passages that were left out as boilerplate."""
    lines: tuple[LineEvidence, ...] = ()
    tasks: tuple[TaskEvidence, ...] = ()

    @property
    def path(self) -> str:
        return evidence_path(self.source, self.unit)

    @property
    def cited(self) -> set[str]:
        """Hashes of the passages that its lines rest on."""
        return {passage for line in self.lines for passage in (line.passage, *line.others)}

    def to_bytes(self) -> bytes:
        fields = {"format": EVIDENCE_VERSION, **asdict(self)}
        return (json.dumps(fields, ensure_ascii=False, indent=1) + "\n").encode()

    def moved(self, paths: Mapping[str, str]) -> "Evidence":
        return replace(
            self,
            source=paths.get(self.source, self.source),
            files={paths.get(file, file): blob for file, blob in self.files.items()},
            lines=tuple(replace(line, file=paths.get(line.file, line.file)) for line in self.lines),
        )

    def joined(self, other: "Evidence") -> "Evidence":
        """This record, also vouching for the lines of another fold of the same note."""
        lines = tuple(dict.fromkeys((*self.lines, *other.lines)))
        tasks = tuple(dict.fromkeys((*self.tasks, *other.tasks)))
        return replace(self, lines=lines, tasks=tasks, retracted=self.retracted or other.retracted)


def link_positions(links: Iterable[tuple[str, str, str]], words: str) -> Iterator[str]:
    """As `0:5 causes 30:34+12:18`, with a span for each word."""
    for cause, relation, effect in links:
        ends = [[(words.find(word), len(word)) for word in end.split()] for end in (cause, effect)]
        if all(at >= 0 for end in ends for at, _ in end):
            yield f" {relation} ".join("+".join(f"{at}:{at + size}" for at, size in end) for end in ends)


def link_at(positions: str, words: str) -> tuple[str, str, str] | None:
    def said(spans: str) -> str:
        return " ".join(words[int(a) : int(b)] for a, b in re.findall(r"(\d{1,6}):(\d{1,6})", spans))

    found = re.fullmatch(r"(\d[\d:+]+) (\w+) (\d[\d:+]+)", positions)
    return found and (said(found[1]), found[2], said(found[3]))


def evidence_path(source: str, unit: str = "") -> str:
    return f"{EVIDENCE}/{source.removeprefix(f'{INBOX}/')}{'@' if unit else ''}{unit}.json"


def read_evidence(path: str, data: bytes) -> Evidence:
    try:
        fields = json.loads(data)
        if fields.pop("format") > EVIDENCE_VERSION:
            raise SetupError("written by a newer wikifold", "upgrade wikifold", path=path)
        several = ("others", "owners", "links", "supersedes")
        lines = (
            LineEvidence(**line | {k: tuple(line.get(k, ())) for k in several}) for line in fields["lines"]
        )
        tasks = (
            TaskEvidence(**task | {key: tuple(task[key]) for key in ("passages", "owners")})
            for task in fields.get("tasks", ())
        )
        lists = {"lines": lines, "tasks": tasks, "boilerplate": fields.get("boilerplate", ())}
        return Evidence(**fields | {key: tuple(values) for key, values in lists.items()})
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise damaged_evidence(path) from error


def stored_evidence(files: Files, source: str, unit: str = "") -> Evidence:
    """That of a note which is known to have been folded."""
    path = evidence_path(source, unit)
    return read_evidence(path, files.read(path) or b"")


def damaged_evidence(path: str) -> NoteError:
    return NoteError("not a valid evidence file", "restore it from Git history", path=path)


def summarise_evidence(data: bytes) -> list[object] | None:
    """The fields of a `Folded`, quickly. None for a file that is no evidence."""
    head, has_lines, _ = data.partition(b',\n "lines": [')  # They come last, and are most of the file.
    try:
        fields = json.loads(head + b"}" if has_lines else data)
        always = [fields[key] for key in ("source", "unit", "date", "digest", "files")]
        return always + [fields.get(key, "") for key in ("header", "warning", "stamp")]
    except (ValueError, TypeError, KeyError):
        return None
