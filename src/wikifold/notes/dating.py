"""Which of the dates in and around a note is its own."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import PurePosixPath
from typing import NamedTuple

from wikifold.errors import NoteError
from wikifold.language import vocabulary
from wikifold.language.detect import language_of
from wikifold.language.vocabulary import any_pattern, any_phrase, phrases
from wikifold.notes.dates import WrittenDate, order_in, without_date, written_date
from wikifold.notes.header import MEETING_WORDS, file_stem, stated
from wikifold.notes.labels import classify, split_label
from wikifold.notes.lines import Line
from wikifold.notes.roles import is_meta
from wikifold.text.frontmatter import Document
from wikifold.text.patterns import lazy
from wikifold.text.plain import plain

_DATE_LABEL = lazy(f"(?i){any_pattern('dates.labels')}")
_FILE_LABEL = lazy(f"(?i){any_pattern('dates.file_labels')}")
_ELSEWHEN = lazy(f"(?i){any_phrase('dates.upcoming')}|{any_phrase('dates.elsewhen')}")
_NOT_DATELINE = lazy(f"(?i){any_pattern('dates.not_dateline')}")
_MET = lazy(f"(?i){any_pattern('dates.met')}")
_TOP = 12


class Dating(NamedTuple):
    path: str
    text: str
    setting: str
    """`date_order` in the config."""
    committed: date

    def note_date(self, document: Document, lines: Sequence[Line], sent: str = "") -> date:
        """The first date found wins. A later one may settle whether it is day-first or month-first."""
        candidates = _candidates(self.path, document, lines, sent)
        first = next(candidates, None)
        if first is None:
            return _yearless(self.path, lines, self.committed) or self.committed
        for other in candidates if len(first.readings) > 1 else ():
            if len(other.readings) == 1 and other.readings[0] in first.readings:
                return other.readings[0]
        return self.settle([first])[0]

    def settle(self, dates: Sequence[WrittenDate], known: str = "", line: int | None = None) -> list[date]:
        """The dates of one file follow one order, so the first that can be settled settles them all."""
        open_dates = [written for written in dates if len(written.readings) > 1]
        if not open_dates:
            return [written.readings[0] for written in dates]
        order, usual = (
            self.setting or order_in(f"{self.path} {self.text[:200_000]}") or known,
            self._usual_order(),
        )
        newest_first = sorted(open_dates, key=lambda written: max(written.readings), reverse=True)
        for written in newest_first:
            if settled := written.settle(order, self.committed, usual):
                side = -written.readings.index(settled)
                return [each.readings[side] for each in dates]
        problem = "the date could be {} or {}".format(*open_dates[0].readings)
        fix = "write it as YYYY-MM-DD, or set date_order to dmy or mdy in .wikifold.yml"
        raise NoteError(problem, fix, path=self.path, line=line)

    def _usual_order(self) -> str:
        telltales = {code: vocabulary.written("dates.telltale", code) for code in vocabulary.languages()}
        told = (
            code for code, pattern in telltales.items() if pattern and re.search(pattern, self.text[:2000])
        )
        return vocabulary.written("dates.order", next(told, "") or language_of(self.text))


def _candidates(path: str, document: Document, lines: Sequence[Line], sent: str) -> Iterator[WrittenDate]:
    """The event's date comes before the date on which its file was made."""
    if explicit := stated(document, "date"):
        written = written_date(explicit[:200])
        if not written:
            raise NoteError(
                "the front matter's date is not a whole date", "write it as YYYY-MM-DD", path=path
            )
        yield written
    folders = "/".join(PurePosixPath(path).parts[:-1])
    texts = [*_keyed(document, "dates.event_keys"), file_stem(path), sent, f"{folders}/{file_stem(path)}"]
    texts += [stated(document, "title"), stated(document, "published")]
    yield from filter(None, (written_date(text[:300]) for text in texts))
    top = [line for line in lines[:_TOP] if not _ELSEWHEN.match(line.words)]
    labelled = [line.words for line in lines[: 3 * _TOP] if _is_date_line(line)]
    of_file = [words for words in labelled if _FILE_LABEL.search(words[:30])]
    headings = [line.words for line in top[:3] if line.kind == "heading"]
    texts = [
        *headings[:1],
        *(words for words in labelled if words not in of_file),
        *_keyed(document, "dates.file_keys"),
    ]
    texts += [*of_file, *headings[1:]]
    texts += [line.words for line in top if "http" not in line.words and _is_dateline(line, lines[0])]
    yield from filter(None, (written_date(text[:300]) for text in texts))


def _keyed(document: Document, entry: str) -> list[str]:
    """`created at` also stands for `created_at`, `created-at` and `createdAt`."""
    keys = {re.sub(r"[ _-]", "", key): key for key in document.fields}
    return [stated(document, key) for name in phrases(entry) if (key := keys.get(name.replace(" ", "")))]


def _is_date_line(line: Line) -> bool:
    label = plain(line.cells[0]) if line.cells else split_label(line)[0]
    return bool(_DATE_LABEL.search(label)) and classify(label) == "meta"


def _is_dateline(line: Line, first: Line) -> bool:
    """A date in a sentence is the note's own only if the sentence is about the meeting."""
    if is_meta(line) or not (line.depth or without_date(line.words[:300])):
        return True
    if line.depth or _NOT_DATELINE.search(line.words):
        return False
    leads = line is first and without_date(line.words[:300]) != line.words[:300] and line.words[-1:] != "."
    return leads or bool(MEETING_WORDS.search(line.words) or _MET.search(line.words))


def _yearless(path: str, lines: Sequence[Line], fallback: date) -> date | None:
    """`March 3` is the one nearest to when the note was committed."""
    heading = [line.words for line in lines[:1] if line.kind == "heading"]
    for text in [file_stem(path), *heading, *(line.words for line in lines[:_TOP] if _is_date_line(line))]:
        year = re.search(r"(?<!\d)20\d\d(?!\d)", path)
        written = written_date(text[:300], int(year[0]) if year else fallback.year)
        if written and not year and (written.readings[0] - fallback).days > 31:
            written = written_date(text[:300], fallback.year - 1)
        if written:
            return written.readings[0]
    return None
