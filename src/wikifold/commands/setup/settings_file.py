"""Writes settings into the text of `.wikifold.yml`, keeping the rest of it."""

import re
from collections.abc import Mapping

from wikifold.config.settings import CONFIG_VERSION
from wikifold.text import frontmatter
from wikifold.text.encoding import dominant_newline

_SINCE_VERSION_2 = {"inbox", "folders", "page_names", "links", "background", "new_pages"}


def with_settings(text: str, settings: Mapping[str, object]) -> str:
    """Each takes the place of its old value, or of the comment that shows it, or else goes at the end."""
    newline = dominant_newline(text)
    version = {"version": CONFIG_VERSION} if _SINCE_VERSION_2 & settings.keys() else {}
    for key, value in {**version, **settings}.items():
        block = frontmatter.set_fields("", {key: value})[4:-4].replace("\n", newline)
        old = re.search(rf"(?m)^{key}:.*\n?(?:(?:\s*\n|#.*\n)*(?:[ \t]+\S|- |[\]}}]).*\n?)*", text)
        if found := old or re.search(rf"(?m)^# {key}: .*\n?", text):
            text = text[: found.start()] + block + text[found.end() :]
        else:
            text += (newline if text and not text.endswith("\n") else "") + block
    return text
