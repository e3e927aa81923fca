"""`capture` and `learn`: writing an inbox note for someone who has only a few sentences."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import count, groupby
from typing import TYPE_CHECKING, NamedTuple

from wikifold.errors import NoteError, SetupError
from wikifold.git.runner import GitError
from wikifold.guard import WITHHELD, Guard, find_credentials, judgement_call
from wikifold.language.sentences import sentences
from wikifold.names import slugify
from wikifold.notes import Note, read_source
from wikifold.notes.formats.common import document, escape
from wikifold.notes.markdown import read_markdown
from wikifold.notes.roster.entries import front_matter_entry
from wikifold.text.plain import plain
from wikifold.workspace.workspace import Workspace

if TYPE_CHECKING:
    from wikifold.extract.capture import Captured, Item

_HEADINGS = {
    "decision": "Decisions",
    "discovery": "Findings",
    "correction": "Corrections",
    "task": "Action items",
    "reference": "References",
    "note": "Notes",
}
_TITLE_CHARS = 50


class Labels(NamedTuple):
    tags: Sequence[str]
    attributes: Mapping[str, str]


def read_typed(workspace: Workspace, text: str) -> Sequence[Note]:
    """Dated today, whatever dates the words hold."""
    dated = text if text.startswith("---") else document(text, {"date": date.today(), "title": "-"})
    return read_file(workspace, "input.md", dated.encode())


def read_file(workspace: Workspace, name: str, data: bytes) -> Sequence[Note]:
    order = workspace.config.date_order
    return read_source(name, {name: data}, fallback_date=date.today(), date_order=order).notes


def capture(workspace: Workspace, note: Note, labels: Labels) -> tuple[str | None, "Captured"]:
    """The path of the note that was written, if anything was found."""
    from wikifold.extract.capture import find_items

    found = find_items(note, workspace.config)
    if not found.items:
        return None, found
    fields = {
        "source_type": note.source_type if note.external or note.participants else "manual_memo",
        "participants": [front_matter_entry(person) for person in note.participants if person.named],
        "authors": note.authors,
        "url": note.url,
        "types": [name for name in _HEADINGS if any(item.type == name for item in found.items)],
    }
    body = "\n".join(_item_rows(found.items, note.title))
    title = note.title if re.search(r"\w", note.title) else found.items[0].text
    labels = Labels((*note.tags, *labels.tags), {**note.attributes, **labels.attributes})
    return _write(workspace, "capture", note.date, title, fields, labels, body), found


def learn(workspace: Workspace, fact: str, labels: Labels) -> str:
    return _write(workspace, "learn", date.today(), fact, {"source_type": "manual_memo"}, labels, fact)


def commit_notes(workspace: Workspace, paths: Sequence[str]) -> str:
    """An ordinary commit of these paths alone, so that hooks run. Gives what they printed."""
    repository, files = workspace.repository, [workspace.prefix + path for path in paths]
    if operation := repository.operation():
        raise SetupError(f"it was written but not committed, as {operation} is in progress", path=paths[0])
    repository.run("add", "--", *files)
    done = repository.attempt("commit", "--quiet", "--only", "-m", f"Add {', '.join(paths)}", "--", *files)
    if done.status:
        repository.run("rm", "--quiet", "--cached", "--", *files)
        cause = " ".join(done.error.splitlines()[-2:])
        raise GitError(f"it was written, but the commit failed: {cause}", "commit it yourself", path=paths[0])
    return done.error


def _item_rows(items: Sequence["Item"], title: str) -> Iterator[str]:
    for item_type, heading in _HEADINGS.items():
        # Items without a topic come first, or they would stand under another item's.
        typed = sorted((i for i in items if i.type == item_type), key=lambda i: i.topic not in ("", title))
        yield from [f"\n## {heading}"] if typed else []
        for topic, group in groupby(typed, lambda item: item.topic):
            yield "" if topic in ("", title, heading) else f"\n### {escape(topic)}\n"
            yield from (f"- {f'**{i.speaker}**: ' if i.speaker else ''}{escape(i.text)}" for i in group)


def _write(
    workspace: Workspace,
    source: str,
    day: date,
    about: str,
    fields: Mapping[str, object],
    labels: Labels,
    body: str,
) -> str:
    workspace.require_layout()
    guard = Guard(workspace.config.confidential_terms)
    title = _safe_title(about, body, guard) or ("Learned fact" if source == "learn" else "Captured note")
    head = {"source": source, "title": title, "date": day, "status": "pending", **fields}
    text = document(body, head | {"tags": list(dict.fromkeys(labels.tags)), "attributes": labels.attributes})
    if find_credentials(text):
        raise NoteError("it holds a credential, so nothing was written", "take the key or password out")
    # Digits can join up into a phone or account number once their spaces become hyphens.
    slug = slugify(re.sub(r"\d", "", title))
    inbox = workspace.config.inbox[0]
    name = f"{inbox}/{day}-{source if guard.find(slug) or guard.find(slug.replace('-', ' ')) else slug}"
    (workspace.root / inbox).mkdir(parents=True, exist_ok=True)
    paths = (f"{name}{f'-{number}' if number > 1 else ''}.md" for number in count(1))
    path = next(p for p in paths if not (workspace.root / p).exists() and workspace.files.read(p) is None)
    with (workspace.root / path).open("xb") as file:
        file.write(text.encode())
    return path


def _safe_title(about: str, body: str, guard: Guard) -> str:
    """The opening words, unless anything in the note must be withheld: each line shows the title."""
    text = document(body, {"source": "learn", "date": date.today()})
    (note,) = read_markdown("input.md", text, fallback_date=date.today(), date_order="")
    masked = guard.mask_note(note).note
    if any(WITHHELD in p.text or p.held for p in masked.passages) or guard.find(about, strict=True):
        return ""
    words = plain(re.sub(r"(?<!\()https?://\S+", "", about.strip().partition("\n")[0][:500])).lstrip("#>-* ")
    title = next(iter(sentences(words)), "").rstrip(".。")
    if len(title) > _TITLE_CHARS:
        title = title[:_TITLE_CHARS].rsplit(" ", 1)[0] + "…"
    return title if re.search(r"[^\W\d_]", title) and not judgement_call(about) else ""
