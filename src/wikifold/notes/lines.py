"""A Markdown body as a flat list of lines, each knowing its place in the structure."""

import bisect
import functools
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from wikifold.errors import NoteError
from wikifold.notes.stamps import BLOCK_MARK, COMMENT_MARK, aside_above, aside_in, visible_mark
from wikifold.text.encoding import split_lines
from wikifold.text.patterns import lazy
from wikifold.text.plain import plain

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

MAX_NESTING = 100
BOLD_LEVEL = 7
"""A line in bold, on its own, is a heading below all the real ones."""

CALLOUT = lazy(r"\[!(?!(?i:quarantine|quote|cite)\])([\w -]{1,30})(?:\|[^\]]*)?\][+-]?\s*")

_MOST_FENCED = 100
_UNDERLINE = lazy(r"[=-][ \t]*+(?![^\r\n])")
_HIDDEN = lazy(r"```|~~~|`[^`\r\n]+`|<!--|(?<!\S)%%|<(?:script|style)\b")
_HIDDEN_ENDS = {"<!--": "-->", "<script": "</script>", "<style": "</style>"}
_TYPED_BULLET = lazy(r"([\r\n])([ \t]*+)(?:[•◦▪‣●○■·–](?=[ \t])|:(?=  |\t))")
_TIGHT_BULLET = lazy(r"[・•●■□◆◇]\s*|[*-] +")
_LETTERED = lazy(r"[a-h][.)] +")
_LOG_TIME = lazy(r"\d\d?:\d\d +[\[@*]{0,2}[^\W\d]")
TICK = lazy(
    r"(?:(?P<yes>\\?\[ ?[xX✓✔] ?\\?\]|[☑☒✅✓✔]|:(?:white|heavy)_check_mark:)"
    r"|\\?\[ {0,3}\\?\]|[☐⬜❌✗✘]|:x:|:white_large_square:)(?![(\[])\ufe0f?\s*"
)
_HTML_BLOCK = lazy(r"([\r\n][ \t]*+)<(?:h([1-3])|li)>")
_BOLD_LINE = lazy(r"(\*\*|__)[^*_]{1,100}\1\s*[:：]?\\?$")
_SENTENCE = lazy(r"[.。]\W*$|^(?:\S+ ){9}")
_CODE = lazy(r"^[$>] |[;{}]$|\w\(.{0,80}\)$| [-+:]?= |^(?:def|import|return|class|fn|let) ")
_HTML_ROW = lazy(r"<tr\b", re.I)
_HTML_CELL = lazy(r"<t[dh]\b[^<>]*>", re.I)


@dataclass(slots=True)
class Line:
    start: int
    """Offset in the body, past any bullet, tick box or heading mark."""
    source: str
    """As written, with comments blanked."""
    kind: Literal["heading", "text", "row", "rule"] = "text"
    opens: bool = True
    """False for the later lines of a paragraph, bullet or table."""
    level: int = 0
    depth: int = 0
    """How many lists it is inside."""
    item: bool = False
    """The first line of a bullet."""
    starts_list: bool = False
    tick: bool | None = None
    quote: int = 0
    """Shared by the lines of one block quote."""
    callout: bool = False
    """Whether that quote is a callout, whose words are the writer's own."""
    cells: tuple[str, ...] = ()
    words: str = ""
    aside: str = ""
    """The comments on or above its row that may mark it."""
    labelled: tuple[str, str] | None = field(default=None, init=False, compare=False)
    """What `split_label` gave, which many readers ask."""

    @property
    def end(self) -> int:
        return self.start + len(self.source)


class Body:
    def __init__(self, text: str, path: str) -> None:
        self.text = text
        self.visible = _as_markdown(text)
        self._path = path
        self._starts = [0, *itertools.accumulate(map(len, split_lines(text)))]
        markdown, rows = _lift_html_tables(self.visible)
        self._source = split_lines(markdown)
        tokens = _parser(tables="|" in markdown, underlines=bool(_UNDERLINE.search(markdown))).parse(markdown)
        self.lines = sorted([*self._walk(tokens), *rows], key=lambda line: line.start)
        self.fenced = list(self._fenced(tokens))
        """The first lines of each plain code block: no passages, but perhaps a roster."""
        for line in self.lines + self.fenced:
            line.words = (
                " | ".join(filter(None, map(plain, line.cells))) if line.cells else plain(line.source)
            )
        if "<!--" in text or "%%" in text:
            written = [*split_lines(text), ""]
            for line in self.lines:
                at = self.line_number(line.start) - 1
                above = "".join([row for row in written[max(0, at - 2) : at] if row.strip()][-1:])
                line.aside = f"{aside_above(above)}\n{aside_in(written[at])}".strip()

    def line_number(self, offset: int) -> int:
        return bisect.bisect_right(self._starts, offset)

    def _walk(self, tokens: list["Token"]) -> Iterator[Line]:
        depth = quotes = quote = 0
        callouts: dict[int, bool] = {0: False}
        for index, token in enumerate(tokens):
            if token.level >= MAX_NESTING - 1:  # The parser drops whatever lies deeper.
                raise NoteError("lists or quotes are nested too deeply", "flatten them", path=self._path)
            if token.tag == "li":
                depth += token.nesting
            elif token.tag == "blockquote":
                quotes += token.nesting
                quote += quotes == token.nesting == 1
            for line in self._lines_at(tokens, index) if token.map else ():
                line.depth, line.quote = depth + line.depth, quote if quotes else 0
                if line.quote not in callouts:
                    callouts[line.quote] = bool(CALLOUT.match(line.source))
                line.callout = callouts[line.quote]
                yield line

    def _fenced(self, tokens: list["Token"]) -> Iterator[Line]:
        for token in tokens:
            is_text = token.type == "fence" and token.info.strip() in ("", "text", "txt")
            if is_text and token.map and not re.search(r"[{}=]", token.content):
                for at, text in enumerate(token.content.split("\n")[:_MOST_FENCED], token.map[0] + 1):
                    if text.strip():
                        line = self._line(at, text.lstrip("-* \t"))
                        line.item = text.lstrip().startswith(("- ", "* "))
                        line.opens = line.item or at == token.map[0] + 1
                        yield line

    def _lines_at(self, tokens: list["Token"], index: int) -> list[Line]:
        token = tokens[index]
        if token.map is None:
            return []
        number = token.map[0]
        if token.type == "hr":
            return [Line(self._starts[number], "", "rule")]
        if token.type == "tr_open":
            row = itertools.takewhile(lambda cell: cell.type != "tr_close", _after(tokens, index))
            line = self._line(number, self._source[number].lstrip("> \t"))
            line.kind, line.opens = "row", tokens[index - 1].type == "thead_open"
            line.cells = tuple(cell.content for cell in row if cell.type == "inline")
            return [line]
        if token.type not in ("paragraph_open", "heading_open"):
            return []
        lines = [
            self._line(at, text) for at, text in enumerate(tokens[index + 1].content.split("\n"), number)
        ]
        # A rule typed straight under a paragraph makes it a heading by accident.
        accident = token.markup == "-" and (len(lines) > 1 or lines[0].source.endswith((".", "。")))
        if token.type == "heading_open" and not accident:
            for line in lines:
                line.kind, line.level = "heading", int(token.tag[1])
            return lines
        indented = token.level == 0 and self._source[number].startswith(("    ", "\t"))
        if indented and any(_CODE.search(line.source) for line in lines[:2]):
            return []
        _mark_paragraph(lines, index > 0 and tokens[index - 1].type == "list_item_open", token.level == 0)
        lines[0].starts_list = lines[0].item and tokens[index - 2].type.endswith("list_open")
        return lines

    def _line(self, number: int, content: str) -> Line:
        content = content.strip()
        return Line(self._starts[number] + max(self._source[number].rfind(content), 0), content)


@functools.cache
def _parser(*, tables: bool, underlines: bool) -> "MarkdownIt":
    """A rule that can find nothing would still be tried on every line."""
    from markdown_it import MarkdownIt

    # People indent prose, type `<nick>` and write `[Name]: yes`; these rules would swallow all three.
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING}).enable(["table"] * tables)
    parser.disable([] if underlines else ["lheading"])
    return parser.disable(["code", "html_block", "reference", "inline", "text_join"])


def _after(tokens: list["Token"], index: int) -> Iterator["Token"]:
    return (tokens[at] for at in range(index, len(tokens)))


def _mark_paragraph(lines: list[Line], in_item: bool, top_level: bool) -> None:
    previous = None
    for line in lines:
        line.item = in_item and previous is None
        if bullet := _TIGHT_BULLET.match(line.source):
            line.item, line.start, line.source = True, line.start + bullet.end(), line.source[bullet.end() :]
        elif previous and (lettered := _LETTERED.match(line.source)) and in_item:
            line.item, line.depth = True, 1
            line.start, line.source = line.start + lettered.end(), line.source[lettered.end() :]
        if tick := TICK.match(line.source):
            line.tick = bool(tick["yes"])
            line.item, line.start, line.source = True, line.start + tick.end(), line.source[tick.end() :]
        if (
            top_level
            and not line.item
            and _BOLD_LINE.match(line.source)
            and not _SENTENCE.search(line.source)
        ):
            line.kind, line.level = "heading", BOLD_LEVEL
        line.opens = previous is None or line.item or "heading" in (line.kind, previous.kind)
        if _LOG_TIME.match(line.source):
            line.opens |= any(_LOG_TIME.match(above.source) for above in (lines[0], previous) if above)
        previous = line


def _as_markdown(text: str) -> str:
    """Typed bullets and simple HTML in Markdown's spelling. Every character keeps its offset."""
    text = re.sub("[\xa0\u202f\ufeff\0]", " ", text).replace(":lock:", "🔒".ljust(len(":lock:")))
    text = re.sub(r"\x1b\[[\d;]*m|</?aside>| \{#[\w-]+\}(?![^\r\n])", lambda found: _blank(found[0]), text)
    text = COMMENT_MARK.sub(visible_mark, text)
    text = BLOCK_MARK.sub(visible_mark, text) if "<" in text or "#+" in text else text
    # A pattern that starts with a line break is found far faster than one that looks behind for it.
    text = _TYPED_BULLET.sub(r"\1\2-", "\n" + _blank_hidden(text))
    return _HTML_BLOCK.sub(lambda tag: tag[1] + ("#" * int(tag[2]) if tag[2] else "-").ljust(4), text)[1:]


def _blank(text: str) -> str:
    return re.sub(r"[^\r\n]", " ", text)


def _blank_hidden(text: str) -> str:
    """Comments and scripts become spaces, so that every offset still holds."""
    if not any(mark in text for mark in ("<!--", "%%", "<s")):
        return text
    kept, copied, at = [], 0, 0
    unclosed = set()
    while found := _HIDDEN.search(text, at):
        mark, at = found[0], found.end()
        if mark in unclosed or (mark[0] == "`" and mark != "```"):
            continue
        closer = _HIDDEN_ENDS.get(mark, mark)
        end = text.find(closer, at)
        if end < 0:
            unclosed.add(mark)
            continue
        at = end + len(closer)
        if mark not in ("```", "~~~"):
            kept += [text[copied : found.start()], _blank(text[found.start() : at])]
            copied = at
    return "".join(kept) + text[copied:]


def _lift_html_tables(text: str) -> tuple[str, list[Line]]:
    """The text with its HTML tables blanked, and their rows."""
    if "<table" not in text.lower():
        return text, []
    kept, rows, at = [], [], 0
    fenced = False
    for part in re.split(r"(?i)(?=<table\b)|(?<=</table>)", text):
        starts = [row.start() for row in _HTML_ROW.finditer(part)]
        is_table = not fenced and part[:6].lower() == "<table" and part[-8:].lower() == "</table>"
        for start, end in itertools.pairwise([*starts, len(part) - 8] if is_table else []):
            source = part[start:end].rstrip()
            cells = tuple(" ".join(cell.split()) for cell in _HTML_CELL.split(source)[1:])
            rows.append(Line(at + start, source, "row", opens=start == starts[0], cells=cells))
        kept.append(_blank(part) if is_table and starts else part)
        fenced ^= part.count("```") % 2 == 1
        at += len(part)
    return "".join(kept), rows
