"""Reads a person's answers. Each ends with Enter, so that a word typed in full is never taken for several."""

import signal
from contextlib import suppress
from types import FrameType
from typing import NoReturn

from wikifold.cli.common import echo
from wikifold.wiki.lines import one_line

_KEYS = {"yes": "y", "no": "n", "edit": "e", "same as": "m", "always": "a", "skip": "s", "quit": "q"}
_MEANINGS = {
    "yes": "do it",
    "no": "leave it out",
    "edit": "change the words first",
    "same as": "send the line to another page",
    "always": "yes, and take this first name for this person in every note",
    "skip": "keep the question for another time",
    "quit": "stop, and keep the answers so far",
}
_ENDINGS = [getattr(signal, name) for name in ("SIGINT", "SIGHUP", "SIGTERM") if hasattr(signal, name)]


def choose(*words: str) -> str:
    """One of `words`, typed as its letter or in full. Quitting raises `EOFError`."""
    words = (*words, "quit")
    menu = ", ".join(word.replace(_KEYS[word], f"[{_KEYS[word]}]", 1) for word in words)
    while True:
        typed = read_line(f"  {menu}: ").lower()
        if typed in ("q", "quit"):
            raise EOFError
        if chosen := next((word for word in words if typed in (_KEYS[word], word, word.split()[0])), None):
            return chosen
        echo("  Type one of the letters in brackets, then Enter.")
        for word in words:
            echo(f"    {_KEYS[word]}  {_MEANINGS[word]}")


def read_line(prompt: str, proposed: str = "") -> str:
    """A line of input, which starts as `proposed` where the terminal can edit a line."""
    with suppress(ImportError, AttributeError):  # Windows has no readline.
        import readline

        readline.set_startup_hook(lambda: readline.insert_text(one_line(proposed)))
    try:
        for number in _ENDINGS:
            signal.signal(number, _interrupt)
        typed = input(prompt)
    finally:
        ignore_endings()
    return one_line(typed.encode(errors="ignore").decode())  # Bytes that are not text come as surrogates.


def ignore_endings() -> None:
    """Ctrl-C, a closed terminal and a polite kill then count only at a prompt, and never cut a save short."""
    for number in _ENDINGS:
        signal.signal(number, signal.SIG_IGN)


def _interrupt(number: int, frame: FrameType | None) -> NoReturn:
    ignore_endings()
    raise KeyboardInterrupt
