"""Read-only files and damaged caches."""

import random
from collections.abc import Callable
from pathlib import Path

from benchmarks.faults import promises
from benchmarks.faults.interruptions import COMMITS, Job, recover
from benchmarks.faults.tally import Tally
from benchmarks.faults.wiki import MEMBERS, NO_HOOKS, Wiki, page_of, require

READ_ONLY = (page_of(MEMBERS[1]), "people", "log.md", ".")
_ENOUGH_TO_CACHE = 45


def read_only(jobs: list[Job], paths: tuple[str, ...], folder: Path) -> Tally:
    tally = Tally("read-only file or folder")
    for job, path in ((job, path) for job in jobs for path in paths):
        with tally.trial(f"{path} in {' '.join(job.command[:2])}"):
            wiki = job.wiki.copy(folder / "trial")
            mode = (wiki.root / path).stat().st_mode
            (wiki.root / path).chmod(mode & ~0o222)
            ended = wiki.start(*job.command).wait()
            (wiki.root / path).chmod(mode)
            require(ended.status == 0 or "read-only" in ended.output, f"no cause is named: {ended.output}")
            tally.seen["stopped with the cause"] += bool(ended.status)
            promises.check_edits(wiki)
            recover(job, wiki, COMMITS[-1], tally)
    return tally


def _flip_a_byte(file: Path, chance: random.Random) -> None:
    data = bytearray(file.read_bytes() or b"\0")
    data[chance.randrange(len(data))] ^= 1
    file.write_bytes(data)


def _make_folder(file: Path, chance: random.Random) -> None:
    file.unlink()
    file.mkdir()


DAMAGE: dict[str, Callable[[Path, random.Random], object]] = {
    "noise": lambda file, chance: file.write_bytes(chance.randbytes(5000)),
    "cut short": lambda file, _: file.write_bytes(file.read_bytes()[: file.stat().st_size // 2]),
    "emptied": lambda file, _: file.write_bytes(b""),
    "one bit flipped": _flip_a_byte,
    "made a folder": _make_folder,
}


def corrupt_caches(kinds: list[str], folder: Path, chance: random.Random) -> Tally:
    """Every file of the cache is damaged at once."""
    tally, cached = Tally("corrupt cache"), _with_caches(folder / "cached")
    for kind in kinds:
        with tally.trial(kind):
            wiki = cached.copy(folder / "trial")
            for file in [file for file in (wiki.root / ".git/wikifold").rglob("*") if file.is_file()]:
                DAMAGE[kind](file, chance)
                tally.seen["files damaged"] += 1
            wiki.run("status")
            wiki.run("fold")
            require(page_of(MEMBERS[1]) in wiki.run("search", "posters").output, "search lost a line")
            promises.check_edits(wiki)
            promises.check_wiki(wiki, MEMBERS)
            promises.check_repository(wiki)
    return tally


def _with_caches(folder: Path) -> Wiki:
    """Large enough for pages, statuses and the search index to be cached, and with a failure on record."""
    wiki = Wiki.create(folder)
    for number in range(_ENOUGH_TO_CACHE):
        wiki.write(f"entities/firm-{number}.md", f"# Firm {number}\n")
        wiki.write(f"inbox/old-{number}.md", f"---\nstatus: processed\n---\nNote {number}\n")
    wiki.write("inbox/broken.md", "---\ntitle: [\n---\n")
    wiki.git("add", ".")
    wiki.add_note(1, *MEMBERS)
    wiki.git(*NO_HOOKS, "commit", "-m", "Grow")
    wiki.start("fold").wait()
    wiki.run("search", "posters")
    wiki.git("rm", "inbox/broken.md")
    wiki.git(*NO_HOOKS, "commit", "-m", "Remove the broken note")
    wiki.add_note(2, *MEMBERS)
    promises.make_edits(wiki)
    return wiki
