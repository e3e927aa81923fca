"""Random schedules of notes, approvals, declines, edited drafts and merge styles."""

import random
from collections import Counter

import pytest

from support.wiki import note_path, person, update

NAMES = ("Mira Okafor", "Tomas Lind", "Noor Haddad", "Ines Brandt", "Kofi Mensah", "Yuki Arai")


def page_of(name):
    return f"people/{name.lower().replace(' ', '-')}.md"


class Schedule:
    def __init__(self, wiki, seed):
        self.wiki, self.random = wiki, random.Random(seed)
        self.expected = {name: [] for name in NAMES}
        self.pages = {name: page_of(name) for name in NAMES}
        self.days = self.random.sample(range(1, 29), 28)

    def add_note(self):
        day, names = self.days.pop(), self.random.sample(NAMES, self.random.randint(1, 3))
        self.wiki.commit({note_path(day): update(day, *names)})
        for name in names:
            self.expected[name].append(note_path(day))

    def decide(self):
        """As on a forge: the branch is merged as it stands, with no merge driver."""
        wiki = self.wiki
        merged = wiki.git("ls-files", "events/decisions")
        reviews = [review for review in wiki.json("review", "list") if review["id"] not in merged]
        if not reviews:
            return
        review = self.random.choice(reviews)
        branch, style = (
            review["branch"],
            self.random.choice(("merge", "squash", "rebase", "approve", "reject")),
        )
        if style != "reject" and self.random.random() < 0.5:
            self.edit_draft(branch, self.random.choice(review["pages"]))
        if style == "merge":
            wiki.git("merge", "--no-ff", "--no-edit", branch)
        elif style == "squash":
            wiki.git("merge", "--squash", branch)
            wiki.git("commit", "-m", "Squashed")
        elif style == "rebase":
            wiki.git("cherry-pick", f"main..{branch}")
        else:
            wiki.run("review", style, review["id"])

    def edit_draft(self, branch, page):
        wiki, edit = self.wiki, self.random.choice(("reword", "rename", "delete"))
        wiki.git("switch", branch)
        if edit == "reword":
            wiki.write({page: wiki.read(page).replace("Shipped", "Delivered")})
        elif edit == "rename":
            name = next(name for name in NAMES if page_of(name) == page)
            self.pages[name] = page.replace(".md", "-2.md")
            wiki.git("mv", page, self.pages[name])
        else:
            wiki.git("rm", page)
        wiki.git("commit", "-am", edit)
        wiki.git("switch", "main")

    def fold(self):
        self.wiki.run("fold")


@pytest.mark.parametrize("seed", range(6))
def test_no_conflict_no_lost_or_doubled_line_and_no_stuck_event(wiki, seed):
    schedule = Schedule(wiki, seed)
    for step in schedule.random.choices((schedule.add_note, schedule.decide, schedule.fold), (3, 3, 3), k=28):
        step()
    schedule.fold()
    wiki.approve_all()
    assert wiki.git("ls-files", "events/queue", "events/decisions") == "events/queue/.gitkeep"

    # A declined line is not lost either: it folds once its page appears.
    missing = {page: person(name) for name, page in schedule.pages.items() if not wiki.exists(page)}
    wiki.fold(missing | {"done.txt": ""})

    for name, notes in schedule.expected.items():
        lines = wiki.lines(schedule.pages[name])
        assert Counter(line.rpartition("(source: ")[2][:-1] for line in lines) == Counter(notes)
        assert lines == sorted(lines)
    assert (wiki.dirty(), wiki.git("branch", "--list", "fold/*"), wiki.json("fold")["commit"]) == (
        "",
        "",
        None,
    )
