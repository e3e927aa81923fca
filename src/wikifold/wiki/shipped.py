"""The templates and hook scripts that come with wikifold."""

from functools import cache
from pathlib import Path

from wikifold.errors import SetupError

_PACKAGE = Path(__file__).parents[1]
# In the wheel; then at the top of a source checkout.
_PLACES = (_PACKAGE / "_data", _PACKAGE.parents[1])


@cache
def shipped_text(name: str) -> str:
    for place in _PLACES:
        if (place / name).is_file():
            return (place / name).read_text(encoding="utf-8")
    raise SetupError("there is no such template", "add and commit it, or correct the config", path=name)
