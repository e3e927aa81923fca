"""Which folders may hold notes and pages."""

import re
from collections.abc import Sequence
from itertools import permutations

from wikifold.errors import SetupError

RESERVED = ("events", "evidence", "templates", "external-entity-index")
# These mean something in a link, a citation or a git pattern, or Windows refuses them.
_UNFIT = r'[\x00-\x1f"*?<>|:`\[\]]|^[./]|/[._]'


def folder_path(written: str, origin: str) -> str:
    """As git spells it: `./Work\\People/` is `Work/People`."""
    path = re.sub("/+", "/", written.strip().replace("\\", "/")).removeprefix("./").rstrip("/")
    if not path or re.search(_UNFIT, path):
        fix = 'name a folder inside the wiki that is not hidden and has none of " * ? < > | : ` [ ]'
        raise SetupError(f"{written!r} cannot hold notes or pages", fix, path=origin)
    return path


def require_apart(folders: Sequence[str], origin: str) -> None:
    """Case is ignored, as it is on most Mac and Windows disks."""
    for one, other in permutations((*folders, *RESERVED), 2):
        if f"{one}/".casefold().startswith(f"{other}/".casefold()):
            fix = f"give notes and each kind of page a folder of their own, outside {', '.join(RESERVED)}"
            raise SetupError(f"the folder {one} is, or lies in, {other}", fix, path=origin)
