"""Many runs in one repository, and many clones of one remote."""

import random
from collections.abc import Callable, Sequence
from pathlib import Path

from benchmarks.faults import promises
from benchmarks.faults.interruptions import NEWCOMER
from benchmarks.faults.process import Run
from benchmarks.faults.tally import Tally
from benchmarks.faults.wiki import MEMBERS, NO_HOOKS, Wiki, require

_NEWCOMERS = (
    *("Kofi Mensah", "Yuki Arai", "Amara Nwosu", "Pavel Dvorak", "Lucia Ferraro", "Henrik Solberg"),
    *("Zainab Qureshi", "Diego Alvarado", "Freya Whitlock", "Rohan Kapoor", "Odile Girard", "Mateo Bianchi"),
)
_NOTES_A_ROUND = 20


def eight_at_once(rounds: int, folder: Path) -> Tally:
    """Six folds and two approvals of one review."""
    tally, start = Tally("eight runs at once"), Wiki.create(folder / "crowded")
    start.add_note(1, NEWCOMER)
    start.run("fold")
    for number in range(2, 6):
        start.add_note(number, *MEMBERS, NEWCOMER)
    promises.make_edits(start)
    commands = [("fold",)] * 6 + [("review", "approve", *start.reviews())] * 2
    for number in range(rounds):
        with tally.trial(f"round {number}"):
            wiki = start.copy(folder / "trial")
            turn = number % len(commands)
            for run in [wiki.start(*command) for command in commands[turn:] + commands[:turn]]:
                _finish(run, tally)
            promises.check_edits(wiki)
            promises.check_wiki(wiki, (*MEMBERS, NEWCOMER))
            promises.check_repository(wiki)
    return tally


def with_git(clones: Sequence[Wiki], chance: random.Random, tally: Tally) -> None:
    """All fold apart, then each pulls through the merge driver and pushes."""
    for run in [clone.start("fold") for clone in clones]:
        _finish(run, tally)
    for clone in chance.sample(clones, len(clones)):
        style = chance.choice(("--no-rebase", "--rebase"))
        clone.git(*NO_HOOKS, "pull", style, "--no-edit")
        clone.run("fold")  # What post-merge would do, without starting Python.
        clone.git("push")
        tally.seen[f"pull {style}"] += 1


def with_push(clones: Sequence[Wiki], chance: random.Random, tally: Tally) -> None:
    """All race."""
    for run in [clone.start("fold", "--push") for clone in clones]:
        _finish(run, tally)


WAYS = {"git pull and push": with_git, "fold --push": with_push}


def five_clones(way: str, notes: int, folder: Path, chance: random.Random) -> Tally:
    """Notes come in no order of date. Each clone approves what it sees, without asking the others."""
    tally, first = Tally(f"five clones, {way}"), Wiki.create(folder / way.replace(" ", ""))
    numbers = chance.sample(range(notes), notes)
    first.add_note(numbers.pop(), MEMBERS[0], _NEWCOMERS[0])  # All five fold this one.
    first.share()
    clones = [first, *(first.teammate(f"clone-{number}") for number in range(4))]
    with tally.trial(f"{notes} notes"):
        for start in range(0, len(numbers), _NOTES_A_ROUND):
            known = _NEWCOMERS[: 3 + start // _NOTES_A_ROUND]
            for index, number in enumerate(numbers[start : start + _NOTES_A_ROUND]):
                clones[index % 5].add_note(number, chance.choice(MEMBERS), chance.choice(known[-4:]))
            for clone in clones:
                if chance.random() < 0.5:
                    clone.run("fold")
                    _approve(clone, clone.reviews()[:1], tally)
            WAYS[way](clones, chance, tally)
        _converge(clones, lambda some: WAYS[way](some, chance, tally), tally)
        tally.seen["notes"] = len(first.notes)
    return tally


def _converge(clones: Sequence[Wiki], share: Callable[[Sequence[Wiki]], None], tally: Tally) -> None:
    share(clones[:1])
    while reviews := clones[0].reviews():
        _approve(clones[0], reviews[:1], tally)
    for clone in clones:
        share([clone])
    for clone in clones:
        promises.check_wiki(clone, (*MEMBERS, *_NEWCOMERS))
        promises.check_repository(clone)
        promises.check_published(clone)
        require(not clone.git("status", "--porcelain"), "a clone has uncommitted changes")


def _approve(wiki: Wiki, reviews: list[str], tally: Tally) -> None:
    for review in reviews:
        wiki.run("review", "approve", review)
        tally.seen["reviews approved"] += 1


def _finish(run: Run, tally: Tally) -> None:
    ended = run.wait()
    tally.seen["lost races"] += ended.output.count("pushed first")
    came_second = "no open review matches" in ended.output
    tally.seen["second approvals turned away"] += came_second
    require(ended.status == 0 or came_second, f"a run ended with {ended.status}: {ended.output}")
