"""Regular expressions that cost next to nothing at start-up.

`re` has no public way to store a compiled pattern. So what is stored is tied to the exact interpreter, and
`re.compile` takes over whenever anything is amiss.
"""

import re
from array import array
from functools import cache, cached_property
from importlib import import_module
from typing import cast

from wikifold.text.prepared import shared


class _LazyPattern:
    def __init__(self, pattern: str, flags: int) -> None:
        self._arguments = pattern, flags

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return precompiled(*self._arguments)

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


def precompiled(pattern: str, flags: int) -> re.Pattern[str]:
    """`re.compile`, for one of the package's own patterns."""
    try:
        all_flags, code, groups, numbers = shared().get(
            f"pattern {flags:d} {pattern}", lambda: _program(pattern, int(flags))
        )
        names = {number: name for name, number in numbers.items()}
        loaded: re.Pattern[str] = import_module("_sre").compile(
            pattern,
            all_flags,
            array("I", code).tolist(),
            groups - 1,
            numbers,
            tuple(map(names.get, range(groups))),
        )
    except (ImportError, AttributeError, TypeError, ValueError, RuntimeError):
        return re.compile(pattern, flags)
    return loaded


def _program(pattern: str, flags: int) -> tuple[int, bytes, int, dict[str, int]]:
    parsed = import_module("re._parser").parse(pattern, flags)
    code = array("I", import_module("re._compiler")._code(parsed, flags))
    return flags | parsed.state.flags, code.tobytes(), parsed.state.groups, parsed.state.groupdict
