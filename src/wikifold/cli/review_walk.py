"""`wikifold review` in a terminal: goes through the reviews, and saves each once it is answered."""

import sys
from collections.abc import Callable
from contextlib import suppress

from wikifold.cli.common import echo, open_workspace
from wikifold.cli.report import print_files, print_problems, print_settled
from wikifold.cli.review_questions import Asker
from wikifold.cli.terminal import choose, ignore_endings
from wikifold.commands.fold.report import FoldReport
from wikifold.commands.fold.run import settle_reviews
from wikifold.commands.review import decide, find
from wikifold.errors import SetupError
from wikifold.review.replies import Item, Reply, items
from wikifold.text.plain import counted
from wikifold.wiki.events import Event
from wikifold.wiki.lines import unescape
from wikifold.workspace.workspace import Workspace


def walk() -> int:
    """The exit code. No lock is held while a question waits, so folds and commits go on meanwhile."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise SetupError(
            "`wikifold review` asks questions, and there is no terminal to ask them in",
            "run it in one, or use `wikifold review list`, `show`, `approve` and `reject`",
        )
    ignore_endings()
    return _Walk().run()


class _Walk:
    def __init__(self) -> None:
        self._shown: set[tuple[str, str]] = set()
        self._report = FoldReport()
        self._exit_code = 0

    def run(self) -> int:
        try:
            self._save(settle_reviews)
            while not self._report.failed and (event := self._next_review()):
                self._review(event)
        except EOFError:
            pass
        except KeyboardInterrupt:
            self._exit_code = 130
        left = len(self._report.reviews)
        with suppress(OSError):  # The terminal may have been closed.
            echo(f"\n{counted(left, 'review')} left for another time." if left else "No open reviews.")
        return self._exit_code or int(self._report.failed)

    def _next_review(self) -> Event | None:
        events = (review.event for review in self._report.reviews)
        return next((event for event in events if self._unseen(event)), None)

    def _unseen(self, event: Event) -> list[Item]:
        return [item for item in items(event) if (event.id, item.asked[0].id) not in self._shown]

    def _review(self, event: Event) -> None:
        workspace, unseen = open_workspace(), self._unseen(event)
        self._shown.update((event.id, candidate.id) for candidate in event.asked)
        echo(f"\n{unescape(event.title)} ({event.date}), from {event.payload_ref}", bold=True)
        if decide.is_edited(workspace, event):
            self._review_whole(workspace, event)
            return
        asker, replies = Asker(workspace, event), list[Reply]()
        try:
            for number, item in enumerate(unseen, 1):
                replies += asker.ask(item, f"{number}/{len(unseen)}")
        finally:
            if replies:
                self._save(lambda now: decide.answer(now, event.id, replies))

    def _review_whole(self, workspace: Workspace, event: Event) -> None:
        echo(f"Someone has edited {event.branch}, so it is approved or declined as it stands.")
        print_files(find.proposed_files(workspace, event))
        word = choose("yes", "no", "skip")
        if word != "skip":
            self._save(lambda now: (decide.approve if word == "yes" else decide.reject)(now, event.id))

    def _save(self, action: Callable[[Workspace], FoldReport]) -> None:
        self._report = action(open_workspace())
        with suppress(OSError):
            for settled in self._report.settled:
                print_settled(settled)
            print_problems(self._report)
