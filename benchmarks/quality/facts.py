"""How much of what matters in a series of notes reaches the wiki. `WIKIFOLD_MODEL` chooses the extractor.

A labelled fact has groups of keywords. It has arrived when one line of its note, together with the name of
that line's page, holds a word of every group.
"""

import json
import re
import unicodedata
from collections import Counter
from pathlib import Path

from benchmarks.quality.common import Row, ratio, row
from benchmarks.quality.series import Labels, PageLine, Series, folded
from wikifold.language.vocabulary import phrases

_LONGEST_LINE = 500
"""A line that copies the whole note would hold every fact."""
_ANSWER_CHARACTERS = 1500
"""So would an answer that cites everything."""
_EMPTY_WORDS = {"the", "and", "for", "with", "our", "group", "team", "working", "project", "projects", "new"}


def holds(text: str, groups: list[list[str]]) -> bool:
    return all(any(_folded(word) in _folded(text) for word in group) for group in groups)


def name_parts(name: str) -> set[str]:
    """The starts of its words, or pairs of letters where a script has no spaces."""
    parts = set()
    for word in set(re.findall(r"[^\W_]+", _folded(name))) - _EMPTY_WORDS:
        parts |= {word[:5]} if word.isascii() else {word[at : at + 2] for at in range(len(word) - 1)}
    return parts


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _is_its_page(page: str, fact: Labels) -> bool:
    few, many = sorted((name_parts(page), name_parts(fact["about"])), key=len)
    is_alike = bool(few) and (few <= many or 2 * len(few & many) > len(many))
    return is_alike or _folded(page) == _folded(fact.get("theme") or "")


def _is_filler(line: PageLine) -> bool:
    return any(words.lower() in line.text[:60].lower() for words in phrases("line.attendance_opens"))


def _count(series: Series) -> Counter[str]:
    lines = [line for line in series.lines() if len(line.text) <= _LONGEST_LINE]
    history = _folded(series.run("git", "log", "--all", "--patch", "--format=%D%n%B", "--", ".", ":!inbox"))
    history = re.sub(r"\b[0-9a-f]{7,}\b", "", history)  # Any short number turns up in some hash.
    counts = Counter(lines=len(lines), filler=sum(map(_is_filler, lines)), pages=series.new_pages)
    for note in series.labels["notes"]:
        own = [line for line in lines if line.note == note["path"]]
        size = len((series.notes_folder / note["path"]).read_bytes().decode(errors="replace"))
        counts.update(notes=1, written=size, published=sum(map(len, {line.text for line in own})))
        for fact in note["facts"]:
            pages = [line.page for line in own if holds(f"{line.page} {line.text}", fact["keywords"])]
            counts.update(facts=1, arrived=bool(pages), placed=any(_is_its_page(p, fact) for p in pages))
        for secret in note.get("secrets", ()):
            counts.update(secrets=1, leaked=_folded(secret) in history)
    return counts


def _count_tasks(series: Series) -> Counter[str]:
    """A task is found when one that its note lists has its keywords and its owner."""
    tasks, counts = series.json("tasks", "--all"), Counter[str]()
    for note in series.labels["notes"]:
        listed = [task for task in tasks if series.source(note) in task["sources"]]
        counts.update(listed=len(listed))
        for label in note["tasks"]:
            owned = (t for t in listed if name_parts(label["owner"]) & name_parts(" ".join(t["owners"])))
            same = [task for task in owned if holds(task["text"], label["keywords"])]
            is_closed = any(task["state"] != "open" for task in same)
            counts.update(tasks=1, found=bool(same))
            if label["due"]:
                counts.update(dated=1, due=any(task["due"] == label["due"] for task in same))
            if label["done_in"]:
                counts.update(done=1, closed=is_closed)
            else:
                counts.update(undone=1, closed_wrongly=is_closed)
    return counts


def _count_answers(series: Series) -> Counter[str]:
    counts = Counter[str]()
    for question in series.labels["questions"]:
        reply = series.json("ask", question["question"])
        cited = _plain(" ".join(citation["text"] for citation in reply["citations"]))[:_ANSWER_CHARACTERS]
        if question["answer"] is None:
            counts.update(unanswerable=1, declined=not reply["found"])
        else:
            counts.update(questions=1, answered=reply["found"] and holds(cited, question["keywords"]))
    return counts


def _count_changes(series: Series) -> Counter[str]:
    """A change is shown when `brief` has the new line, and marks every old one."""
    counts, sources = Counter[str](), {note["path"]: series.source(note) for note in series.labels["notes"]}
    for change in series.labels.get("changes", ()):
        brief = series.run("wikifold", "brief", change["about"], "--limit=100", "--json", may_fail=True)
        old, new = (
            [
                line
                for line in (json.loads(brief)["lines"] if brief else ())
                if line["source"] == sources[change[f"{age}_note"]]
                and holds(_plain(line["text"]), change[age])
            ]
            for age in ("old", "new")
        )
        counts.update(changes=1, shown=bool(new) and all(line["superseded_by"] for line in old))
    return counts


def _plain(text: str) -> str:
    """A link counts as its label."""
    text = re.sub(r"\[\[(?:[^]|]*\|)?([^]]*)\]\]", r"\1", text)
    text = re.sub(r"\[([^]]*)\]\((?:<[^>]*>|[^)]*)\)", r"\1", text)
    return _folded(text.replace("\\", "").replace("\u200b", ""))


_COUNTS = (_count, _count_tasks, _count_answers, _count_changes)


def run(corpus: Path, split: str) -> list[Row]:
    rows = []
    for name, several in folded(corpus, split).items():
        counts = sum((count(series) for series in several for count in _COUNTS), Counter[str]())
        rows += [
            row(f"{name}: {measure}", f"{counts[part]} of {counts[whole]} ({share:.0%})")
            for measure, part, whole in (
                ("facts that arrive", "arrived", "facts"),
                ("facts on their page", "placed", "facts"),
                ("characters of lines, against the notes'", "published", "written"),
                ("lines that only say who attended", "filler", "lines"),
                ("new pages, against notes", "pages", "notes"),
                ("secrets published", "leaked", "secrets"),
                ("tasks found with their owner", "found", "tasks"),
                ("tasks listed, against those labelled", "listed", "tasks"),
                ("due dates right", "due", "dated"),
                ("tasks closed when a later note says so", "closed", "done"),
                ("tasks closed wrongly", "closed_wrongly", "undone"),
                ("questions answered", "answered", "questions"),
                ("questions with no answer declined", "declined", "unanswerable"),
                ("changes shown", "shown", "changes"),
            )
            for share in [ratio(counts[part], counts[whole])]
            if counts[whole]
        ]
    return rows
