"""Background folds that are killed, and that run beside a user's commits, switches and sync."""

import random
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from benchmarks.faults import promises
from benchmarks.faults.interruptions import Job, kills
from benchmarks.faults.tally import Tally
from benchmarks.faults.wiki import MEMBERS, NO_HOOKS, Wiki, page_of, require
from tests.support.model import Answer, Request, lines, serve_model
from wikifold.git.lock import is_locked

_WORK = ("hook", "work", "refs/heads/main")
_STEPS_A_SESSION = 12
_PATIENCE_SECONDS = 300
# What git, or pre-commit, says to a command that comes in the very moment of a write.
_COLLISION = r"index\.lock|cannot lock ref|a fold was interrupted"


@contextmanager
def _model() -> Iterator[None]:
    def reply(request: Request) -> Answer:
        turns = re.findall(r"^\[(\d+)\] (\w+ \w+): (.+)", request.prompt, re.MULTILINE)
        return lines(*((int(number), "person", name, words) for number, name, words in turns))

    with serve_model(reply) as server, patch.dict("os.environ", server.env):
        yield


def killed(count: int, folder: Path, chance: random.Random) -> Tally:
    wiki = Wiki.create(folder / "background")
    wiki.add_note(2, *MEMBERS)
    wiki.add_note(4, *MEMBERS[:2])
    promises.make_edits(wiki)
    with _model():
        job = Job(wiki, _WORK, MEMBERS, wiki.copy(folder / "count").run(*_WORK).steps)
        return kills("a background fold", job, count, folder, chance)


def beside_the_user(sessions: int, folder: Path, chance: random.Random) -> Tally:
    """Real hooks start real detached folds, while git is used at random moments."""
    tally = Tally("background folds beside commits, switches and a sync")
    for number in range(sessions):
        wiki = Wiki.create(folder / f"session-{number}")
        wiki.write(".wikifold.yml", "background: true\n")
        wiki.git("add", ".")
        wiki.git(*NO_HOOKS, "commit", "-m", "Fold in the background")
        wiki.share()
        with _model(), tally.trial(f"session {number}"):
            _User(wiki, tally).work(chance)
    return tally


class _User:
    def __init__(self, wiki: Wiki, tally: Tally) -> None:
        self._wiki, self._tally = wiki, tally
        self._teammate = wiki.teammate("teammate")
        self._typed: list[tuple[str, str]] = []

    def work(self, chance: random.Random) -> None:
        wiki = self._wiki
        steps: list[Callable[[int], None]] = [self._note, self._note, self._edit, self._switch, self._sync]
        try:
            for number, step in enumerate((self._note, *chance.choices(steps, k=_STEPS_A_SESSION))):
                step(number)
                self._tally.seen[step.__name__.strip("_")] += 1
                time.sleep(chance.uniform(0, 3))  # A fold writes once git has been quiet for a second.
            self._note(_STEPS_A_SESSION + 1)  # It also takes up what a switch left pending.
        finally:
            self._wait_for_folds()
        for path, text in self._typed:
            require(wiki.read(path).count(text) == 1, f"the user's edit of {path} was lost or doubled")
        require(not wiki.git("status", "--porcelain"), "files differ from the last commit")
        for side in wiki.git("for-each-ref", "--format=%(refname)", "refs/heads/side-*").split():
            require(len(wiki.git("reflog", "show", side).splitlines()) == 1, f"a fold wrote to {side}")
        promises.check_wiki(wiki, MEMBERS)
        promises.check_repository(wiki)

    def _note(self, number: int) -> None:
        path = self._wiki.write_note(number, *MEMBERS)
        self._git("add", path)
        self._git("commit", "-m", "Add a note")

    def _edit(self, number: int) -> None:
        self._type(number)
        self._git("commit", "-am", "Edit a page")

    def _switch(self, number: int) -> None:
        self._git("switch", "-c", f"side-{number}")
        time.sleep(2)
        self._git("switch", "main")

    def _sync(self, number: int) -> None:
        """As Obsidian Git does, with a teammate's commit to pull."""
        other = self._teammate
        other.git(*NO_HOOKS, "pull", "--ff-only")
        other.write("plans.txt", f"Plans {number}\n")
        other.git(*NO_HOOKS, "commit", "-am", "Change the plans")
        other.git("push")
        self._type(number)
        self._git("add", "-A")
        self._git("commit", "-m", "Back up")
        self._git("pull", "--rebase" if number % 2 else "--no-rebase", "--no-edit")
        self._git("push")

    def _type(self, number: int) -> None:
        path, text = page_of(MEMBERS[number % len(MEMBERS)]), f"Typed at step {number}.\n"
        self._wiki.write(path, self._wiki.read(path).replace("# Interactions", f"{text}\n# Interactions"))
        self._typed.append((path, text))

    def _git(self, *args: str) -> None:
        ended = self._wiki.try_git(*args)
        if ended.status and re.search(_COLLISION, ended.output):
            self._tally.seen["commands that had to be repeated"] += 1
            time.sleep(1)
            ended = self._wiki.try_git(*args)
        require(ended.status == 0, f"git {' '.join(args)} failed: {ended.output}")

    def _wait_for_folds(self) -> None:
        """Until no fold has held its lock for longer than one takes to start."""
        start = last_seen = time.monotonic()
        while time.monotonic() < last_seen + 5:
            require(time.monotonic() < start + _PATIENCE_SECONDS, "a background fold does not end")
            if is_locked(self._wiki.root / ".git/wikifold-background"):
                last_seen = time.monotonic()
            time.sleep(0.1)
