"""From a review branch to settled pages."""

from support.wiki import meeting, note_path, person, update

MIRA = "people/mira-okafor.md"
NOOR = "people/noor-haddad.md"
NOTE = note_path(2)


def on_review_branch(wiki, change):
    """Commit a reviewer's change on the one open review, and give its id."""
    [review] = wiki.reviews()
    wiki.git("switch", f"fold/{review}")
    change(f"events/decisions/{review}.md")
    wiki.git("add", "-A")
    wiki.git("commit", "-m", "Reviewer's edit")
    wiki.git("switch", "main")
    return review


def edit_decisions(wiki, old, new):
    return on_review_branch(wiki, lambda path: wiki.write({path: wiki.read(path).replace(old, new, 1)}))


def test_fifty_notes_about_one_newcomer_ask_once(wiki):
    wiki.fold({f"inbox/{1976 + n}-03-02.md": update(n, "Noor Haddad") for n in range(50)})
    assert len(wiki.reviews()) == len(wiki.git("branch", "--list", "fold/*").splitlines()) == 1

    wiki.approve_all()

    assert wiki.read(NOOR).count("(source: ") == 50
    assert wiki.git("ls-files", "events/queue") == "events/queue/.gitkeep"


def test_drafts_beyond_ten_wait_for_a_second_round(wiki):
    names = [
        f"{first} {last}"
        for first, last in zip(
            ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jon", "Kay", "Lev"],
            [
                "Quill",
                "Rennick",
                "Stroud",
                "Tarrant",
                "Usher",
                "Vance",
                "Wray",
                "Yardley",
                "Zorn",
                "Abara",
                "Brandt",
                "Costa",
            ],
            strict=True,
        )
    ]
    wiki.fold({NOTE: update(1, *names)})
    [review] = wiki.json("review", "list")
    assert len(review["pages"]) == 10

    wiki.run("review", "approve", review["id"])

    assert [len(review["pages"]) for review in wiki.json("review", "list")] == [2]
    wiki.approve_all()
    assert len(wiki.git("ls-files", "people").splitlines()) == 12


def test_a_renamed_and_edited_draft_is_final_and_its_name_is_learned(wiki):
    wiki.fold({NOTE: update(1, "Noor Haddad"), note_path(3): update(2, "Noor Haddad")})

    def rename(_):
        text = (
            wiki.read(NOOR).replace("name: Noor Haddad", "name: Nour Saleh").replace("3 pilot", "three pilot")
        )
        wiki.git("rm", NOOR)
        wiki.write({"people/nour-saleh.md": text})

    wiki.git("merge", "--squash", f"fold/{on_review_branch(wiki, rename)}")
    wiki.git("commit", "-m", "Squashed")
    wiki.fold({note_path(4): update(3, "Noor Haddad")})

    first, *later = wiki.lines("people/nour-saleh.md")
    assert ("three pilot" in first, len(later), wiki.exists(NOOR), wiki.reviews()) == (True, 2, False, [])


def test_a_no_is_remembered_for_three_notes_and_its_lines_fold_if_the_page_appears(wiki):
    wiki.fold({note_path(1): update(1, "Noor Haddad"), NOTE: update(2, "Noor Haddad")})
    wiki.run("review", "reject", wiki.reviews()[0])
    assert wiki.git("ls-files", "events/queue") == "events/queue/.gitkeep"

    asked = []
    for day in (3, 4, 5):
        wiki.fold({note_path(day): update(day, "Noor Haddad")})
        asked.append(len(wiki.reviews()))
    wiki.approve_all()

    assert asked == [0, 0, 1]
    assert len(wiki.lines(NOOR)) == 5


def test_a_deleted_draft_is_a_no(wiki):
    wiki.fold({NOTE: update(1, "Noor Haddad", "Mira Okafor")})
    wiki.run("review", "approve", on_review_branch(wiki, lambda _: wiki.git("rm", NOOR)))
    wiki.fold({note_path(3): update(2, "Noor Haddad")})
    assert (wiki.exists(MIRA), wiki.exists(NOOR), wiki.reviews()) == (True, False, [])


def test_a_first_name_is_learned_within_its_series_only(team):
    team.fold({NOTE: update(1, "Mira")})
    team.approve_all()

    team.fold({note_path(9): update(2, "Mira")})
    assert (len(team.lines(MIRA)), team.reviews()) == (2, [])
    team.fold(
        {note_path(10): meeting({"Mira": "Booked the hall for the spring fair."}, title="Choir committee")}
    )
    assert (len(team.lines(MIRA)), len(team.reviews())) == (2, 1)


def test_a_changed_decision_can_name_a_new_page(team):
    team.fold({NOTE: update(1, "Mira Okafur")})
    team.run("review", "approve", edit_decisions(team, f"is {MIRA}", "is people/mira-okafur.md"))
    assert (team.lines(MIRA), len(team.lines("people/mira-okafur.md"))) == ([], 1)


def test_a_decision_that_leaves_the_wiki_is_asked_again(team):
    team.fold({NOTE: update(1, "Mira Okafur")})
    printed = team.run(
        "review", "approve", edit_decisions(team, f"is {MIRA}", "is people/../../evil.md")
    ).output
    assert "Asking again" in printed
    assert (len(team.reviews()), team.exists("../evil.md")) == (1, False)


def test_when_two_pages_fit_an_unedited_merge_picks_neither(wiki):
    pages = ("people/sam-lee-oslo.md", "people/sam-lee-lima.md")
    wiki.commit(dict.fromkeys(pages, person("Sam Lee")))
    wiki.fold({NOTE: update(1, "Sam Lee")})
    wiki.approve_all()
    assert [wiki.lines(page) for page in pages] == [[], []]


def test_a_page_made_by_hand_gets_its_line_and_the_branch_is_rebuilt(wiki):
    wiki.fold({NOTE: update(1, "Noor Haddad", "Mira Okafor")})

    wiki.fold({NOOR: person("Noor Haddad")})

    assert len(wiki.lines(NOOR)) == 1
    wiki.git("merge", "--no-edit", f"fold/{wiki.reviews()[0]}")
    assert wiki.exists(MIRA)


def test_a_reviewers_commit_is_never_rebuilt_away(wiki):
    wiki.fold({NOTE: update(1, "Noor Haddad", "Mira Okafor")})
    review = on_review_branch(wiki, lambda _: wiki.write({MIRA: wiki.read(MIRA) + "\nA note of mine.\n"}))
    theirs = wiki.git("rev-parse", f"fold/{review}")
    assert wiki.json("fold")["warnings"] == []

    report = wiki.fold({NOOR: person("Noor Haddad")})

    assert "not rebuilt" in report["warnings"][0]
    assert wiki.git("rev-parse", f"fold/{review}") == theirs


def test_a_branch_follows_rewritten_history(wiki):
    wiki.fold({NOTE: update(1, "Noor Haddad")})
    wiki.git("commit", "--amend", "-m", "Reworded")
    wiki.run("fold")
    assert wiki.git("rev-parse", f"fold/{wiki.reviews()[0]}^") == wiki.head()


def test_a_wikis_own_template_and_index_are_used(wiki):
    own = "---\nname: <Name>\nteam: sales\n---\n# <Name>\n\n## Kontakte\n<Add dated lines here>\n"
    index = "| Name | Slug |\n|---|---|\n"
    wiki.commit(
        {
            "templates/_person.md": own,
            "people/_index.md": index,
            ".wikifold.yml": "sections:\n  people: [Kontakte]\n",
        }
    )
    wiki.fold({NOTE: update(1, "Noor Haddad")})
    wiki.approve_all()

    assert "team: sales" in wiki.read(NOOR) and "# Noor Haddad\n\n## Kontakte\n- 2026" in wiki.read(NOOR)
    assert wiki.read("people/_index.md") == index + "| Noor Haddad | noor-haddad |\n"


def test_a_corrected_note_replaces_its_own_lines_through_review(team):
    team.fold({note_path(1): update(0, "Mira Okafor"), NOTE: update(1, "Mira Okafor", "Tomas Lind")})
    before = team.lines(MIRA)
    team.fold({NOTE: team.read(NOTE).replace("3 pilot", "8 pilot").replace("Tomas Lind", "Noor Haddad")})
    assert team.json("status")["edited"] == [NOTE]

    team.run("fold", NOTE)
    assert (team.lines(MIRA), team.json("status")["edited"]) == (before, [])
    team.approve_all()

    assert team.lines(MIRA) == [before[0], before[1].replace("3 pilot", "8 pilot")]
    assert (team.lines("people/tomas-lind.md"), len(team.lines(NOOR))) == ([], 1)
    assert team.json("fold", NOTE)["commit"] is None


def test_a_line_deleted_by_hand_stays_deleted_after_a_refold(team):
    team.fold({NOTE: update(1, "Mira Okafor", "Tomas Lind")})
    team.commit({MIRA: person("Mira Okafor"), NOTE: team.read(NOTE).replace("3 ledgers", "8 ledgers")})
    team.run("fold", NOTE)
    team.approve_all()
    assert (team.lines(MIRA), "8 ledgers" in team.lines("people/tomas-lind.md")[0]) == ([], True)


def test_rolling_minutes_fold_only_their_new_meetings(team):
    def held_on(day):
        said = f"- Mira: Shipped the importer to {day + 2} sites.\n\n"
        return f"## 2026-03-{day:02}\n\nAttendees: Mira Okafor, Tomas Lind\n\n" + said

    team.fold({"inbox/steering.md": "# Steering\n\n" + held_on(2)})
    for day in (9, 16):
        team.fold(
            {
                "inbox/steering.md": team.read("inbox/steering.md").replace(
                    "# Steering\n\n", "# Steering\n\n" + held_on(day)
                )
            }
        )

    assert [line[10:12] for line in team.lines(MIRA)] == ["02", "09", "16"]
    assert (team.json("fold")["commit"], team.json("status")["edited"]) == (None, [])


def test_a_deleted_draft_can_be_sent_to_an_existing_page(team):
    team.fold({NOTE: update(1, "Noor Haddad")})

    def redirect(decisions):
        team.git("rm", NOOR)
        team.write({decisions: team.read(decisions) + f'- "Noor Haddad" is {MIRA}\n'})

    team.run("review", "approve", on_review_branch(team, redirect))
    team.fold({note_path(3): update(2, "Noor Haddad")})
    assert (len(team.lines(MIRA)), team.reviews()) == (2, [])


def test_a_decision_about_another_name_is_not_a_no(team):
    team.fold({NOTE: update(1, "Mira Okafur")})
    team.run("review", "approve", edit_decisions(team, '"Mira Okafur"', '"Mira O"'))
    assert len(team.reviews()) == 1


def test_a_branch_merged_after_its_no_is_carried_out(team):
    team.commit({"people/_index.md": "| Slug | Title |\n|---|---|\n"})
    team.fold({NOTE: update(1, "Mira Okafur", "Noor Haddad")})
    [review] = team.reviews()
    stale = team.git("rev-parse", f"fold/{review}")
    team.run("review", "reject", review)

    team.git("merge", "--no-edit", stale)
    team.run("fold")

    assert (len(team.lines(MIRA)), len(team.lines(NOOR))) == (1, 1)
    assert "noor-haddad" in team.read("people/_index.md")
    assert (team.git("ls-files", "events/decisions"), team.json("fold")["commit"]) == ("", None)


def test_a_review_follows_a_renamed_page_and_lets_go_of_a_deleted_one(team):
    team.fold({NOTE: update(1, "Mira Okafor", "Tomas Lind"), note_path(3): update(2, "Mira Okafur")})
    team.commit({NOTE: team.read(NOTE).replace("Shipped 3", "Shipped 8").replace("3 pilot", "8 pilot")})
    team.run("fold", NOTE)
    team.git("mv", MIRA, "people/okafor.md")
    team.git("rm", "people/tomas-lind.md")
    team.git("commit", "-m", "Tidy up")

    for review in team.reviews():
        team.run("review", "approve", review)

    assert (team.reviews(), team.git("ls-files", "people")) == ([], "people/okafor.md")
    assert ["8 pilot" in line for line in team.lines("people/okafor.md")] == [True, False]


def test_a_declined_section_that_is_added_later_gets_its_lines(wiki):
    wiki.fold({MIRA: "# Mira Okafor\n", NOTE: update(1, "Mira Okafor")})
    wiki.run("review", "reject", wiki.reviews()[0])
    [note] = wiki.fold({note_path(3): update(2, "Mira Okafor")})["notes"]
    assert note["lines"][0]["reason"] == "missing section, declined earlier"
    assert wiki.read("log.md").count("Review Fold fired: 1") == 1

    wiki.fold({MIRA: person("Mira Okafor")})

    assert len(wiki.lines(MIRA)) == 2


def test_a_corrected_title_is_noticed_and_refolded(team):
    team.fold({NOTE: update(1, "Mira Okafor")})
    team.commit({NOTE: team.read(NOTE).replace("---\n", "---\nrating: good\n", 1)})
    assert team.json("status")["edited"] == []
    team.commit({NOTE: team.read(NOTE).replace("title: Weekly sync", "title: Planning")})
    assert team.json("status")["edited"] == [NOTE]

    team.run("fold", NOTE)
    team.approve_all()

    assert ["[Planning]" in line for line in team.lines(MIRA)] == [True]


def test_a_correction_can_be_corrected_back(team):
    team.fold({NOTE: update(1, "Mira Okafor")})
    for old, new in (("Mira Okafor", "Tomas Lind"), ("Tomas Lind", "Mira Okafor")):
        team.commit({NOTE: team.read(NOTE).replace(old, new)})
        team.run("fold", NOTE)
        team.approve_all()
    assert (len(team.lines(MIRA)), team.lines("people/tomas-lind.md")) == (1, [])
    assert team.read("log.md").count("- Line removed from: ") == 2


def test_an_empty_id_names_no_review(wiki):
    wiki.fold({NOTE: update(1, "Noor Haddad")})
    assert "no open review" in wiki.run("review", "approve", "", expect=2).stderr


def test_a_line_reworded_under_its_decision_is_final(team):
    team.fold({NOTE: update(1, "Mira Okafur")})
    team.run("review", "approve", edit_decisions(team, "3 pilot sites", "a few sites"))
    assert ["a few sites" in line for line in team.lines(MIRA)] == [True]


def test_a_note_outside_the_inbox_can_be_refolded(team):
    trigger = "---\ntype: knowledge-extract\npayload_ref: notes/a.md\n---\n"
    team.fold({"events/queue/go.md": trigger, "notes/a.md": update(1, "Mira Okafor")})
    assert team.fold({"notes/a.md": team.read("notes/a.md").replace("3 pilot", "8 pilot")})["edited"]
    team.run("fold", "notes/a.md")
    team.approve_all()
    assert ["8 pilot" in line for line in team.lines(MIRA)] == [True]


def test_a_summary_and_a_missing_section_follow_their_pages(team):
    team.fold({NOOR: "# Noor Haddad\n", NOTE: update(1, "Mira Okafor", "Noor Haddad")})
    team.run("distill", MIRA)
    team.git("mv", NOOR, "people/haddad.md")
    team.git("rm", MIRA)
    team.git("commit", "-m", "Tidy up")

    [review] = team.json("fold")["reviews"]

    assert (review["pages"], team.json("fold")["commit"]) == (["people/haddad.md"], None)
