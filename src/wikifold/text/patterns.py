"""Regular expressions that cost nothing at start-up."""

import re
from functools import cache, cached_property
from typing import cast

from wikifold.text.pattern_cache import shared


class _LazyPattern:
    def __init__(self, pattern: str, flags: int) -> None:
        self._arguments = pattern, flags

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return shared().compile(*self._arguments)

    def __getattr__(self, name: str) -> object:
        method = getattr(self._compiled, name)
        setattr(self, name, method)
        return method


@cache
def lazy(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """A pattern that is compiled when it is first used, since one note needs few of them.

    It is kept on disk, so it must hold no word of a note or of the settings.
    """
    return cast("re.Pattern[str]", _LazyPattern(pattern, flags))
