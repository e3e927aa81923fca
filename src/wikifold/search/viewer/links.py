"""The links and comments in a page's Markdown, and where the links lead."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import unquote

from wikifold.text.patterns import lazy
from wikifold.text.plain import LINK_TARGET

LINK = lazy(
    r"\\.|`[^`\n]+`"
    r"|(?P<embed>!)?(?:\[\[(?P<page>[^\[\]|]*?)(?:\\?\|(?P<label>[^\[\]]*))?\]\]"
    rf"|\[(?P<words>(?:\\.|[^\[\]\\]|\[[^\[\]]*\])*+)\](?P<target>{LINK_TARGET}))"
)
"""Also matches escapes and code, which hold no link."""
_CODE = r"^[ \t]*(?P<fence>`{3,}|~{3,})[^`\n]*\n(?s:.*?)(?:^[ \t]*(?P=fence)|\Z)"
_COMMENT = lazy(
    rf"{_CODE}|\\.|`[^`\n]+`|(?P<comment><!--(?s:.*?)(?:-->|\Z)|^%%(?s:.*?)(?:%%|\Z)|%%.*?%%)", re.MULTILINE
)
_TITLE = lazy(r"""\s+(?:"[^"]*"|'[^']*')\s*$""")
_WEB = lazy(r"(?i)(?:https?://|mailto:)\S+")


def uncommented(text: str) -> str:
    """Each row stays where it was."""
    return _COMMENT.sub(lambda found: "\n" * found[0].count("\n") if found["comment"] else found[0], text)


class PageLink(NamedTuple):
    words: str
    """Markdown."""
    page: str
    url: str
    """With neither a page nor a web address, the link leads to nothing that a reader has."""
    embedded: bool


class Links:
    def __init__(self, pages: Iterable[str]) -> None:
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path in sorted(pages, key=len):
            self._by_name[posixpath.basename(path).casefold()].append(path)

    def read(self, found: re.Match[str], on: str) -> PageLink | None:
        """A match of `LINK` on the page `on`."""
        if found["page"] is not None:
            target = found["page"].partition("#")[0].strip()
            words = found["label"] or posixpath.basename(target) or found["page"].lstrip("#^")
            return PageLink(words, self.page(target, on), "", bool(found["embed"]))
        if found["target"] is None:
            return None
        return PageLink(found["words"], *self.target(found["target"][1:-1], on), bool(found["embed"]))

    def target(self, written: str, on: str) -> tuple[str, str]:
        """The page or else the web address that a Markdown link's target means."""
        target = _TITLE.sub("", written).strip("<> \t\r\n")
        if _WEB.fullmatch(target):
            return "", target
        return self.page(unquote(target.partition("#")[0]), on), ""

    def page(self, target: str, on: str) -> str:
        """By its path from `on`, or else by the end of its path, as Obsidian finds it."""
        file = f"{target.removesuffix('.md')}.md".casefold()
        named = self._by_name.get(posixpath.basename(file), [])
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(on).casefold(), file))
        exact = (path for path in named if path.casefold() == beside)
        ending = (path for path in named if f"/{path}".casefold().endswith(f"/{file.lstrip('/')}"))
        return next(exact, "") or next(ending, "")
