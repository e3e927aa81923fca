"""Errors a person can act on. Each names the place, the cause and the fix."""


class WikifoldError(Exception):
    """Reads as `file:line: problem; fix`. Never put a note's own words in one."""

    exit_code = 1
    severity = "error"

    def __init__(self, problem: str, fix: str = "", *, path: str = "", line: int | None = None) -> None:
        self.problem, self.fix, self.path, self.line = problem, fix, path, line
        super().__init__(problem)

    def __str__(self) -> str:
        place = f"{self.path}:{self.line}" if self.path and self.line else self.path
        return (f"{place}: " if place else "") + self.problem + (f"; {self.fix}" if self.fix else "")


class SetupError(WikifoldError):
    """The command, the config or the repository is not usable as it is."""

    exit_code = 2


class NoteError(WikifoldError):
    """One note cannot be folded. It stays pending and the others go on."""


class Advice(NoteError):
    """Something that `check` reports, and passes all the same."""

    severity = "warning"


class ModelError(NoteError):
    """The configured model gave no usable answer for one note."""

    transient = False
    """Whether the model was only unavailable, as in an outage."""
