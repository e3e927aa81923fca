"""Looks over a vault: which folders hold which pages, and what habits those pages have."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress

from wikifold.config import ENTITIES, PEOPLE, THEMES, Kind
from wikifold.config.folders import RESERVED, folder_path
from wikifold.errors import NoteError, SetupError
from wikifold.language.vocabulary import phrase_set, phrases
from wikifold.text import frontmatter
from wikifold.text.encoding import decode
from wikifold.wiki import layout
from wikifold.wiki.pages import read_properties
from wikifold.wiki.sections import Outline, heading_words

KINDS = (PEOPLE, ENTITIES, THEMES)
_DEEPEST = 3
_SAMPLE = 200
_DATE = r"\d{4}-\d\d-\d\d"
_DATED_ROW = rf"(?m)^[-*+] +\W{{0,4}}{_DATE}"


class Survey:
    def __init__(self, paths: Iterable[str], read: Callable[[str], bytes | None]) -> None:
        self._read = read
        self._files: dict[str, list[str]] = defaultdict(list)
        for path in sorted(paths):
            parts = path.split("/")
            for depth in range(1, len(parts)):
                self._files["/".join(parts[:depth])].append(path)

    def files(self, folder: str) -> list[str]:
        return self._files.get(folder, [])

    def pages(self, folder: str) -> list[str]:
        named = filter(layout.is_page_name, self.files(folder))
        return [path for path in named if not layout.is_overview(path, folder)]

    def has_pages_beside(self, taken: Sequence[str]) -> bool:
        return any(map(self.pages, self._free(taken)))

    def spelled(self, folder: str) -> str:
        """As the vault writes it. Many disks take `meetings` for `Meetings`, but git does not."""
        alike = (known for known in self._files if known.casefold() == folder.casefold())
        return folder if folder in self._files else next(alike, folder)

    def named(self, entry: str, taken: Sequence[str] = ()) -> list[str]:
        """The folders that have one of the usual names, outermost first."""
        return _outermost(folder for folder in self._free(taken) if self._is_named(folder, entry))

    def _is_named(self, folder: str, entry: str) -> bool:
        """`Lab meetings` holds notes, as `Meetings` does. `Clients` may hold people or organisations."""
        name, names = _name(folder), phrase_set(f"vault.{entry}")
        if entry == "inbox":
            return name in names or name.rpartition(" ")[2] in names
        if name in phrase_set("vault.either") and self._kind_by_properties(folder) == PEOPLE:
            return False
        return name in names

    def folders_of(self, kind: str, taken: Sequence[str] = ()) -> list[str]:
        """By its name, or else by its pages' properties. The likeliest comes first."""
        named = sorted(self.named(kind, taken), key=lambda folder: -len(self.pages(folder)))
        named.sort(
            key=lambda folder: (not self.pages(folder), self._kind_by_properties(folder) not in (kind, ""))
        )
        others = [folder for other in (*KINDS, "inbox", "journals") for folder in self.named(other, taken)]
        unnamed = (f for f in self._free([*taken, *others]) if self._kind_by_properties(f) == kind)
        return named + sorted(_outermost(unnamed), key=lambda folder: -len(self.pages(folder)))

    def log_headings(self, kind: Kind) -> list[str]:
        """The fewest headings that give a log to each page which has something like one, best first."""
        usual = phrases("vault.log_headings")
        outlines = [Outline(text) for _, text in self._texts(self.pages(kind.folder))]
        lacking = [dict(_logs(page)) for page in outlines if page.section(kind.log_sections) is None]
        chosen: list[str] = []
        while counts := Counter(heading for page in lacking for heading in page):
            dated = Counter(heading for page in lacking for heading in page if page[heading])
            ranks = {h: usual.index(words) for h in counts if (words := heading_words(h)) in usual}
            # Dated rows under another heading, on one page only, may be anything.
            fit = [
                heading for heading in counts if heading in ranks or dated[heading] >= min(2, len(outlines))
            ]
            if not fit:
                break
            chosen.append(min(fit, key=lambda h: (-dated[h], -counts[h], ranks.get(h, len(usual)))))
            lacking = [page for page in lacking if chosen[-1] not in page]
        return chosen

    def has_written_names(self, folders: Iterable[str]) -> bool:
        """Whether pages are called `Jane Doe.md`, not `jane-doe.md`."""
        slugs = [layout.slug_of(page) for folder in folders for page in self.pages(folder)]
        written = sum(" " in slug or slug != slug.lower() for slug in slugs)
        return written > sum(" " not in slug and slug.islower() for slug in slugs)

    def _free(self, taken: Sequence[str]) -> Iterator[str]:
        """The folders that could be used beside those that are taken."""
        used = [f"{folder}/".casefold() for folder in (*taken, *RESERVED)]
        for folder in self._files:
            own, parts = f"{folder}/".casefold(), folder.split("/")
            if len(parts) > _DEEPEST or any(own.startswith(other) or other.startswith(own) for other in used):
                continue
            with suppress(SetupError):
                if phrase_set("vault.not_pages").isdisjoint(map(heading_words, parts)):
                    yield folder_path(folder, "")

    def _kind_by_properties(self, folder: str) -> str:
        """What most of the files right in a folder say they are, or else all of its several subfolders."""
        below = {page: page[len(folder) + 1 :].rpartition("/")[0] for page in self.pages(folder)}
        pages = [page for page, inner in below.items() if not inner][:_SAMPLE]
        subfolders = {f"{folder}/{inner.partition('/')[0]}" for inner in below.values()}
        if not pages and len(subfolders) > 1:
            kinds = set(map(self._kind_by_properties, subfolders))
            return kinds.pop() if len(kinds) == 1 else ""
        said: Counter[str] = Counter()
        for path, text in self._texts(page for page in pages if not re.search(_DATE, page)):
            with suppress(NoteError):
                said[_kind_said(read_properties(text, path))] += 1
        return next((kind for kind in KINDS if 2 * said[kind] > len(pages)), "")

    def _texts(self, paths: Iterable[str]) -> Iterator[tuple[str, str]]:
        for path in paths:
            with suppress(NoteError):
                yield path, decode(self._read(path) or b"", path).text


def _kind_said(page: frontmatter.Document) -> str:
    keys = ("type", "category", "categories", "tags")
    labels = {heading_words(part) for key in keys for label in page.strings(key) for part in label.split("/")}
    if {"date", "attendees", "participants"} & page.fields.keys():  # A note about a project is no project.
        return ""
    properties = set(map(heading_words, page.fields))
    by_label = (kind for kind in KINDS if labels & phrase_set(f"vault.{kind}"))
    by_property = (kind for kind in KINDS if properties & phrase_set(f"vault.{kind}_properties"))
    return next(by_label, "") or next(by_property, "")


def _logs(page: Outline) -> Iterator[tuple[str, bool]]:
    """Each heading that could take lines, and whether it has dated rows. One over a query is not free."""
    for heading, following in zip(page.headings, (*page.headings[1:], None), strict=False):
        text = "".join(page.rows[heading.body : following.row if following else None])
        is_dated, words = bool(re.search(_DATED_ROW, text)), heading_words(heading.text)
        if words and words != "verified facts" and (is_dated or not re.search(r"```|!\[\[", text)):
            yield heading.text, is_dated


def _name(folder: str) -> str:
    """`02 - People` and `👤 People` are `people`."""
    return heading_words(folder.rpartition("/")[2])


def _outermost(folders: Iterable[str]) -> list[str]:
    found = list(folders)
    return [folder for folder in found if not layout.folder_of(folder, found)]
