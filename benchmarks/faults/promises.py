"""What must be true after any fault. The lines owed come from the notes, never from another run."""

import re
from collections import Counter
from collections.abc import Collection

from benchmarks.faults.wiki import MEMBERS, Wiki, page_of, require
from wikifold.wiki.events import read_event

_MINE = "Typed by hand"
STAGED, UNSTAGED, UNTRACKED, OUTSIDE = (
    page_of(MEMBERS[0]),
    page_of(MEMBERS[1]),
    "people/idea.txt",
    "plans.txt",
)
_EDITED = (STAGED, UNSTAGED, UNTRACKED, OUTSIDE)


def make_edits(wiki: Wiki) -> None:
    """Work in progress, some of it at the very place where a fold adds its line."""
    wiki.write(UNTRACKED, "")
    for path in _EDITED:
        wiki.write(path, f"{wiki.read(path)}- {_MINE}\n")
    wiki.git("add", STAGED)


def check_edits(wiki: Wiki, committed: Collection[str] = ()) -> None:
    """Each edit is just where the user left it, and nothing else differs from the last commit."""
    for path in _EDITED:
        require(wiki.read(path).count(_MINE) == 1, f"the user's edit of {path} was lost or doubled")
    for place, option, paths in (("staged", "--cached", [STAGED]), ("unstaged", "--", [UNSTAGED, OUTSIDE])):
        found = set(wiki.git("diff", "--numstat", option).splitlines())
        left = {f"1\t0\t{path}" for path in paths if path not in committed}
        require(found == left, f"the {place} changes are not the user's: {sorted(found ^ left)}")
    untracked = wiki.git("ls-files", "--others")
    require(untracked == UNTRACKED, f"the untracked files are not the user's: {untracked}")
    ours = wiki.git("log", "--all", "--format=%s", "--author=wikifold", f"-S{_MINE}")
    require(not ours, f"wikifold committed an edit of the user's: {ours}")


def check_wiki(wiki: Wiki, pages: Collection[str]) -> None:
    """`pages` are the people whose page must exist by now. The lines of the others must be held."""
    held = _held_lines(wiki)
    found = Counter(held)
    for file in wiki.root.glob("people/*.md"):
        lines = re.findall(r"^- (\d{4}-\d\d-\d\d): .*\(source: (.+)\)$", file.read_text(), re.MULTILINE)
        require(
            lines == sorted(lines, key=lambda line: line[0]), f"the lines of {file.name} are out of order"
        )
        found.update((f"people/{file.name}", source) for _, source in lines)
    owed = Counter((page_of(name), note) for note, speakers in wiki.notes.items() for name in speakers)
    require(found == owed, f"lines lost: {list(owed - found)}; doubled: {list(found - owed)}")
    stuck = {page for page, _ in held} & set(map(page_of, pages))
    require(not stuck, f"lines are still held for {stuck}")
    logged = Counter(re.findall(r"\] ingest \|.*\n\n- source: (\S+)", wiki.read("log.md")))
    require(logged == Counter(list(wiki.notes)), "the log does not have one block for each note")
    for note in wiki.notes:
        require("\nstatus: processed\n" in wiki.read(note), f"{note} is still pending")
        require((wiki.root / f"evidence/{note.removeprefix('inbox/')}.json").exists(), f"no evidence: {note}")


def check_repository(wiki: Wiki) -> None:
    """Also checks its remote, if it has one."""
    require(not wiki.git("for-each-ref", "refs/worktree"), "the marker of an interrupted fold is still set")
    for folder in (wiki.root / ".git", *wiki.root.parent.glob("remote.git")):
        locks = [str(lock.relative_to(wiki.root.parent)) for lock in folder.rglob("*.lock")]
        require(not locks, f"locks are left: {locks}")
        complaints = wiki.git(f"--git-dir={folder}", "fsck", "--strict", "--no-dangling", "--no-progress")
        require(not complaints, f"git fsck: {complaints}")


def check_published(wiki: Wiki) -> None:
    heads = ("for-each-ref", "--format=%(refname)", "refs/heads/")
    require(wiki.git(*heads) == wiki.git("-C", "../remote.git", *heads), "the remote has other branches")
    tip = ("rev-parse", "main")
    require(wiki.git(*tip) == wiki.git("-C", "../remote.git", *tip), "the remote is at another commit")


def check_rerun_is_idle(wiki: Wiki) -> None:
    before = wiki.git("for-each-ref")
    wiki.run("fold")
    require(wiki.git("for-each-ref") == before, "one more run still changed something")


def _held_lines(wiki: Wiki) -> list[tuple[str, str]]:
    """The page and source of each. None may be stuck: each is asked about once, on a branch that exists."""
    events = [read_event(str(file), file.read_bytes()) for file in wiki.root.glob("events/queue/*.md")]
    held = [(c.page, c.source) for event in events for c in event.candidates if c.open]
    asked = sorted(candidate.page for event in events for candidate in event.asked)
    require(asked == sorted({page for page, _ in held}), "a held line is not asked about exactly once")
    require(all(event.open for event in events), "a resolved event is still in the queue")
    require(wiki.reviews() == sorted(e.id for e in events if e.asked), "the review branches are out of step")
    require(not list(wiki.root.glob("events/decisions/*.md")), "a merged review was not settled")
    return held
