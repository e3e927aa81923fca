"""Plain text: typed notes, text copied from a notes app, and the transcripts of Otter and Zoom."""

import re
from collections.abc import Iterator
from itertools import pairwise

from wikifold.errors import NoteError
from wikifold.language.vocabulary import any_pattern
from wikifold.notes.dates import without_date
from wikifold.notes.formats import subtitles
from wikifold.notes.formats.common import document, escape, read_text
from wikifold.notes.formats.messenger import dated_chat
from wikifold.notes.formats.timed_text import timed_transcript
from wikifold.text import frontmatter

_BULLET = re.compile(r"(\s*)(?:[-*+] +|[•◦▪▫●○■□◆◇‣·・\uf0b7\uf0a7] *|(\d{1,3}[.)]) +)")
_RULE = re.compile(r"\s*([=_*-])\1{2,}\s*$")
_LABEL = re.compile(r"[^\s:：][^:：]{0,30}(?::\s|:$|：)")
_SECTION = re.compile(f"(?i)(?:{any_pattern('exports.sections')}|{any_pattern('exports.name_sections')}):?$")
_NAMES_SECTION = re.compile(f"(?i){any_pattern('exports.name_sections')}:?$")
_VERB = re.compile(f" {any_pattern('exports.verbs')} ")
_OPENS_TURN = re.compile(r"\[[^\[\]]*\d:\d\d|0?0:\d\d")
_TITLE_CHARS = 80
_WRAPPED_CHARS = 55


def convert(path: str, data: bytes) -> str:
    if data.startswith((b"%PDF-", b"{\\rtf")):
        raise NoteError("this is a document, not plain text", "give it its proper file extension", path=path)
    text = read_text(path, data)
    if text.startswith("WEBVTT") or re.match(r"\d+\n[\d:,]+ --> ", text):
        return subtitles.convert(path, data)
    own = frontmatter.parse(text, path)
    converted = dated_chat(own.body) or timed_transcript(own.body) or document(as_markdown(own.body))
    return frontmatter.set_fields(converted, own.fields)


def as_markdown(text: str, *, titled: bool = True) -> str:
    """Spells out in Markdown the structure that plain text only shows by its layout."""
    if re.search(r"(?m)^#{1,6} \S|^```", text):
        return text
    lines = list(_unwrap(text.replace("\f", "\n").expandtabs(4).split("\n")))
    marked: list[str] = []
    margin, in_names = None, False
    for line, following in pairwise([*lines, ""]):
        words = escape(line.strip())
        if not words or _RULE.match(line):
            in_names = in_names and marked[-1].startswith("\n#")
        elif bullet := _BULLET.match(line):
            margin = len(bullet[1]) if margin is None else min(margin, len(bullet[1]))
            indent = " " * min(len(bullet[1]) - margin, _indent(marked) + 4)
            marked.append(f"{indent}{bullet[2] or '-'} {escape(line[bullet.end() :].strip())}")
        elif titled and len(marked) < 3 and len(lines) > 1 and _is_title(words, marked):
            marked.append(f"# {words}")
        elif len(marked) < 5 and re.fullmatch(r"Invited(?: [^\s,]+){4,200}", words):
            marked.append(f"\nInvited: {', '.join(_invited(words.split()[1:], text))}\n")
        elif len(marked) < 6 and re.match(r"Attachments |Meeting records ", words) and "\nInvited " in text:
            continue
        elif _SECTION.match(words) or (_is_heading_like(words) and _opens_section(following)):
            marked.append(f"\n## {words.rstrip(':')}\n")
            margin, in_names = None, bool(_NAMES_SECTION.match(words))
        else:
            # An odd entry does not end a list that goes on below it.
            is_entry = words[-1] not in ".:" and following.strip() and _is_heading_like(following.strip())
            in_names = in_names and bool(_is_heading_like(words) or is_entry)
            marked.append(f"- {words}" if in_names else f"\n{words}\n")
            margin = None
    return re.sub(r"\n{3,}", "\n\n", "\n".join(marked))


def _is_title(words: str, above: list[str]) -> bool:
    """The first line, or the one below a date."""
    is_first = not any(without_date(line.strip()) for line in above)
    return is_first and not _OPENS_TURN.match(words) and _is_heading_like(words) and bool(without_date(words))


def _invited(words: list[str], text: str) -> Iterator[str]:
    """Google Meet's guest list loses its links as text. A name has two words unless the notes use three."""
    words = [word for word in words if "@" not in word]
    while words:
        length = 3 if len(words) == 3 or text.count(" ".join(words[:3])) > 1 else 2
        yield " ".join(words[:length])
        words = words[length:]


def _indent(marked: list[str]) -> int:
    return len(marked[-1]) - len(marked[-1].lstrip(" ")) if marked else 0


def _opens_section(following: str) -> bool:
    return bool(_BULLET.match(following) or _RULE.match(following))


def _is_heading_like(words: str) -> bool:
    if _SECTION.match(words) or re.match(r"(?i)(?:date|attendees|participants|present|from|to)\s?:", words):
        return False
    is_short = len(words) <= _TITLE_CHARS and len(words.split()) <= 10
    return is_short and words[-1] not in ".,;:?!。、：" and not _VERB.search(words)


def _unwrap(lines: list[str]) -> Iterator[str]:
    """Joins the lines that a fixed width broke. Other lines are statements of their own."""
    held: list[str] = []
    for line in "\n".join(map(str.rstrip, lines)).strip("\n").split("\n"):
        if held and not _continues(held[-1], line):
            yield _join(held)
            held = []
        held.append(line)
    yield _join(held)


def _join(lines: list[str]) -> str:
    joined = "\n".join([lines[0], *map(str.strip, lines[1:])])
    return re.sub(r"(?<=[　-鿿])\n(?=[　-鿿])|(?<=\w-)\n", "", joined).replace("\n", " ")


def _continues(previous: str, line: str) -> bool:
    words = line.strip()
    if not previous or not words or _BULLET.match(line) or _RULE.match(line) or _RULE.match(previous):
        return False
    if _LABEL.match(words) or _SECTION.match(words) or previous[-1] in ".?!:。？！：":
        return False
    width = len(previous) + len(re.findall("[　-鿿]", previous))
    if words[0].islower() or previous[-1] in ",、":
        return width >= _WRAPPED_CHARS / 2
    # Before a capital, only a line that fills a usual width was wrapped.
    return _WRAPPED_CHARS <= width <= 110 and not _LABEL.match(previous) and _is_unfinished(previous, words)


def _is_unfinished(previous: str, words: str) -> bool:
    """Notes without full stops end each line at a thought's end; wrapped prose has full stops."""
    return bool(re.search(r"[.?!。](?:\s|$)|。", f"{previous} {words}"))
