"""Writes the links in a line: to its source, and to the other pages that it names.

A target is always a file of the wiki, never words from a note.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from urllib.parse import quote, unquote

from wikifold.config import ENTITIES, PEOPLE
from wikifold.names import Mention
from wikifold.text.patterns import lazy
from wikifold.wiki.catalog import Catalog, Page
from wikifold.wiki.layout import SIDECAR
from wikifold.wiki.lines import MARKUP, Line, as_label, link_label, parse_line, rewritten, unlinked

_NOT_IN_WIKILINK = lazy(r"[\[\]|#^\\`]|%%")
_NOT_IN_URL = lazy(r"[^\w/.~-]")
# `!` would make the link an embed and `(` would give it a target. The rest join it to a tag, path or address.
_JOINED_BEFORE = lazy(r"(?:[!\\#^/@$]|\w\.)\Z")
_JOINED_AFTER = lazy(r"[(\[@]|\.[a-z]")
_SENTENCE_END = lazy(r"(?<=[.!?;])\s")
# Before another capitalised word, it may be part of somebody else's name.
_FIRST_NAME = r"(?<![\w-]){}(?![\w-]| [A-ZÀ-Þ])"


class Linker:
    def __init__(
        self,
        style: str,
        catalog: Catalog | None = None,
        files: Iterable[str] = (),
        is_secret: Callable[[str], object] = lambda _: False,
        placed: Iterable[tuple[str, Line]] = (),
    ) -> None:
        """`files` are all that a link could mean. Without them a source is taken to be there.

        `placed` has lines with their pages, which tell who a first name is.
        """
        self._style, self._catalog, self._is_secret = style, catalog or Catalog(), is_secret
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path in files:
            self._by_name[path.rpartition("/")[2].casefold()].append(path)
        self._told: dict[tuple[str, str, str], list[tuple[Page, str]]] = defaultdict(list)
        for path, line in placed:
            if (person := self._catalog.page(path)) and person.kind == PEOPLE:
                self._told[line.note_key].append((person, line.text))

    def row(self, page: str, row: str, *, names: bool = True) -> str:
        """The same line in this style. A link that someone typed to anything but a page stays as it is."""
        line = parse_line(row)
        if line is None:
            return row
        sentence = partial(self._sentence, page, line) if names else str
        linked = rewritten(row, source=self._source(page, line.source), sentence=sentence)
        return linked if parse_line(linked) == line else row

    def _source(self, page: str, source: str) -> str:
        # Obsidian opens few formats but Markdown, and a sidecar holds the text of the file beside it.
        targets = (source + SIDECAR, source) if self._style == "wikilinks" else (source,)
        target = next(filter(self._has, targets), "") if self._by_name else source
        is_linked = target and self._style != "none" and not target.startswith("/")
        return self._link(page, target, as_label(source), source) if is_linked else source

    def _sentence(self, page: str, line: Line, written: str) -> str:
        pieces, at = [], 0
        for start, end, target, label in sorted(self._places(page, line, written)):
            is_linked = self._style != "none" and target != page
            pieces += [written[at:start], self._link(page, target, label, label) if is_linked else label]
            at = end
        return "".join((*pieces, written[at:]))

    def _places(self, page: str, line: Line, written: str) -> Iterator[tuple[int, int, str, str]]:
        """The links to pages that are there already, then the first mention of each other page."""
        taken, seen = [], {page}
        for markup in MARKUP.finditer(written):
            taken.append(markup.span())
            if (label := link_label(markup)) and (target := self._page_meant(page, markup)):
                seen.add(target)
                yield *markup.span(), target, label
        mentions = (*self._mentions(written), *self._first_names(line, written))
        for start, end, label, (target, *others) in sorted(mentions, key=_longest_first):
            is_free = not any(start < stop and begin < end for begin, stop in taken)
            is_joined = _JOINED_BEFORE.search(written[:start]) or _JOINED_AFTER.match(written, end)
            if is_free and not (others or is_joined):
                taken.append((start, end))
                if target not in seen and self._may_link(target):
                    seen.add(target)
                    yield start, end, target, label

    def _mentions(self, text: str) -> Iterator[Mention]:
        yield from self._catalog.mentions(text, PEOPLE)
        yield from self._catalog.organisations_in(text)
        for kind in sorted(self._catalog.kinds() - {PEOPLE, ENTITIES}):
            # In lower case, the word `pricing` need not mean the theme.
            yield from (each for each in self._catalog.mentions(text, kind) if not each.text.islower())

    def _first_names(self, line: Line, written: str) -> Iterator[Mention]:
        """A first name is the person on whose page the fold, or a reviewer, put the same words."""
        people: dict[tuple[int, int], set[str]] = defaultdict(set)
        for person, text in self._told.get(line.note_key, ()):
            first, *rest = person.name.split()
            # With the whole name in it, their line may be theirs for that, and the first name another's.
            if rest and person.name not in text and first in written:
                for found in re.finditer(_FIRST_NAME.format(re.escape(first)), written):
                    before = _SENTENCE_END.split(unlinked(written[: found.start()]))[-1].rpartition(": ")[2]
                    after = _SENTENCE_END.split(unlinked(written[found.start() :]))[0]
                    if before.rpartition(" – ")[2] + after in text:
                        people[found.span()].add(person.path)
        for (start, end), paths in people.items():
            yield Mention(start, end, written[start:end], tuple(paths))

    def _page_meant(self, page: str, link: re.Match[str]) -> str:
        if link["url"]:
            relative = unquote(link["url"].strip("<>"))
            path = posixpath.normpath(posixpath.join(posixpath.dirname(page), relative))
            return path if self._catalog.page(path) else ""
        name, ending = posixpath.basename(link["page"]), f"/{link['page']}.md"
        named = (each for kind in self._catalog.kinds() for each in self._catalog.named(name, kind))
        found = {each.path for each in named if each.exists and f"/{each.path}".endswith(ending)}
        return found.pop() if len(found) == 1 else ""

    def _may_link(self, target: str) -> bool:
        page = self._catalog.page(target)
        return bool(page and page.exists) and not self._is_secret(target)

    def _link(self, page: str, target: str, markdown: str, words: str) -> str:
        """`markdown` and `words` are the label, for the two styles."""
        if self._style == "wikilinks" and not _NOT_IN_WIKILINK.search(f"{target} {words}"):
            name = posixpath.basename(target)
            is_unique = self._by_name.get(name.casefold()) == [target]
            shortest = (name if is_unique else target).removesuffix(".md")
            return f"[[{shortest}]]" if shortest == words and words != target else f"[[{shortest}|{words}]]"
        relative = posixpath.relpath(f"/{target}", f"/{posixpath.dirname(page)}")
        return f"[{markdown}]({_NOT_IN_URL.sub(lambda found: quote(found[0], errors='replace'), relative)})"

    def _has(self, path: str) -> bool:
        return path in self._by_name.get(posixpath.basename(path).casefold(), ())


def _longest_first(mention: Mention) -> tuple[int, int]:
    return mention.start, -mention.end
