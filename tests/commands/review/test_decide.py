"""Deciding whole reviews: all at once, or the only one."""

from support.wiki import note_path, update

NEWCOMERS = [
    *("Ada Quill", "Bo Rennick", "Cy Stroud", "Di Tarrant", "Ed Usher", "Flo Vance"),
    *("Gus Wray", "Hal Yardley", "Ivy Zorn", "Jon Abara", "Kay Brandt", "Lev Costa"),
]
NOTES = {
    note_path(2): update(1, *NEWCOMERS),
    note_path(3): update(2, "Noor Haddad", "Ada Quill"),
    note_path(4): update(3, "Kofi Mensah", "N. Haddad"),
}


def pages(wiki):
    return {path: wiki.lines(path) for path in wiki.git("ls-files", "people").split()}


def edit(wiki, review, change):
    wiki.git("switch", f"fold/{review}")
    change(f"events/decisions/{review}.md")
    wiki.git("add", "-A")
    wiki.git("commit", "-m", "Reviewer's edit")
    wiki.git("switch", "main")


def test_approving_all_gives_what_one_by_one_gives_later_rounds_included(wiki, tmp_path):
    wiki.fold(NOTES)
    other = wiki.clone(tmp_path / "other")
    other.approve_all()
    drafts = wiki.git("for-each-ref", "--format=%(objectname)", "refs/heads/fold/").split()

    report = wiki.json("review", "approve", "--all")

    assert pages(wiki) == pages(other) and len(pages(wiki)) == 14
    assert (report["reviews"], report["commit"]) == ([], wiki.head())
    assert set(drafts) <= set(wiki.git("rev-list", "HEAD").split()), "a forge would not see them as merged"
    assert not wiki.git("branch", "--list", "fold/*") and not wiki.dirty()
    assert wiki.run("review", "approve", "--all").stdout == "No open reviews.\n"


def test_rejecting_all_leaves_nothing_open(wiki):
    wiki.fold(NOTES)
    wiki.run("review", "reject", "--all")
    assert pages(wiki) == {} and wiki.git("ls-files", "events/queue") == "events/queue/.gitkeep"


def test_approving_all_keeps_a_reviewers_edits_and_never_overrules_one_that_it_cannot_read(team):
    team.fold({note_path(2): update(1, "Noor Haddad", "Kofi Mensah"), note_path(3): update(2, "M. Okafor")})
    first, second = team.reviews()
    edit(team, first, lambda _: team.git("rm", "people/kofi-mensah.md"))
    edit(team, second, lambda path: team.write({path: team.read(path).replace('" is ', '" is surely not ')}))

    team.run("review", "approve", "--all")

    assert team.exists("people/noor-haddad.md") and not team.exists("people/kofi-mensah.md")
    assert team.reviews() == [second] and team.lines("people/mira-okafor.md") == []


def test_the_id_may_be_left_out_for_the_only_review(wiki):
    assert "no review is open" in wiki.run("review", "show", expect=2).stderr
    wiki.fold({note_path(2): update(1, "Noor Haddad"), note_path(3): update(2, "Kofi Mensah")})
    assert "2 reviews are open" in wiki.run("review", "approve", expect=2).stderr
    assert "not both" in wiki.run("review", "reject", "--all", "evt", expect=2).stderr
    wiki.run("review", "reject", "0302-")
    assert "people/kofi-mensah.md" in wiki.json("review", "show")["files"]
    wiki.run("review", "approve")
    assert list(pages(wiki)) == ["people/kofi-mensah.md"]
