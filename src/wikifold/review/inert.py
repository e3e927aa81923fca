"""A note's words, made safe for a pull request or a job summary.

Backslashes do not stop a forge from acting on `@name` or `closes #1`, and a title or body may become a
commit message, where Markdown means nothing. So a zero-width space breaks up whatever a forge looks for.
"""

import re

from wikifold.wiki.lines import one_line

_TRIGGER = re.compile(
    r"[@#!](?=\w)|gh-(?=\d)"  # mentions and issue numbers
    r"|:(?=//)|www(?=\.)"  # links
    r"|:(?=:)|#(?=[#\[])"  # workflow commands
    r"|\b(?:skip|no)(?=[ _-](?:ci|actions|checks)(?![a-z]))|\b(?:ci|actions)(?= skip)",  # skipping CI
    re.IGNORECASE,
)
_MARKUP = re.compile(r"[\\`*\[\]|~$]|(?<!\w)_|_(?!\w)")
_BLOCK_MARK = re.compile(r"^(\d*)([-+#=.)])(?=\2*(?:\s|$))")
"""What would open a list, a heading or a rule."""
_HTML = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def inert_title(text: str) -> str:
    """For where Markdown is not rendered."""
    return _TRIGGER.sub("\\g<0>\u200b", one_line(text))


def inert(text: str) -> str:
    """Markdown that shows just these words."""
    escaped = _MARKUP.sub(r"\\\g<0>", inert_title(text)).translate(_HTML)
    return _BLOCK_MARK.sub(r"\1\\\2", escaped)


def link(text: str, url: str) -> str:
    return f"[{inert(text)}]({url})" if url else inert(text)


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"
