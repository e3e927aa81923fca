"""`log.md`: one block for everything wikifold did, only ever appended."""

from collections.abc import Callable, Iterable

from wikifold.text.encoding import decode
from wikifold.text.patterns import lazy

_TAIL_BYTES = 5000
_NO_LINES = "No lines: "
_GIST = lazy(
    r"(?m)^(?P<head>## \[(?P<date>[\d-]{10})\] [^\n]*\n\s*- source: (?P<source>[^\r\n]+)\r?\n"
    r"(?:- [^\n]*\n)*?- Gist: )(?P<gist>[^\r\n]+)"
)


def log_block(date: str, action: str, title: str, facts: Iterable[tuple[str, str]]) -> str:
    """Facts with no value are left out."""
    return f"## [{date}] {action} | {title}\n\n" + "".join(
        f"- {name}: {value}\n" for name, value in facts if value
    )


def no_lines(reason: str) -> str:
    """The gist of a note that gave nothing."""
    return f"{_NO_LINES}{reason}."


def repeats_a_line(gist: str) -> bool:
    return bool(gist) and not gist.startswith(_NO_LINES)


def gists(log: str) -> list[str]:
    return [block["gist"] for block in _GIST.finditer(log)]


def with_gists(log: str, change: Callable[[str, str, str], str]) -> str:
    """`change` gets each gist with its note's path and date."""
    return _GIST.sub(lambda block: block["head"] + change(*block.group("gist", "source", "date")), log)


def with_block(log: bytes | None, block: str) -> bytes:
    if not log:
        return block.encode()
    start = _tail_start(log, block)
    decoded = decode(log[start:], "log.md")
    ending = decoded.text[-4:].replace("\r\n", "\n").replace("\r", "\n")
    gap = "\n" * max(0, 2 - (len(ending) - len(ending.rstrip("\n"))))
    return log[:start] + decoded.encode(decoded.text + (gap + block).replace("\n", decoded.newline))


def _tail_start(log: bytes, block: str) -> int:
    """The last blocks tell how a long log ends its lines. Only a legacy encoding calls for the whole."""
    if not block.isascii():
        try:
            log.decode()
        except UnicodeDecodeError:
            return 0
    return log.rfind(b"\n## [", 0, -_TAIL_BYTES) + 1
