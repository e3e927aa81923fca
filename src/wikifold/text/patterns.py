"""Regular expressions that cost nothing at start-up."""

import re
from typing import cast

from wikifold.text.pattern_cache import shared


class _LazyPattern:
    def __init__(self, pattern: str, flags: int) -> None:
        self._arguments = pattern, flags

    def __getattr__(self, name: str) -> object:
        method = getattr(shared().compile(*self._arguments), name)
        setattr(self, name, method)
        return method


def lazy(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """A pattern that is compiled when it is first used, since one note needs few of them."""
    return cast("re.Pattern[str]", _LazyPattern(pattern, flags))
