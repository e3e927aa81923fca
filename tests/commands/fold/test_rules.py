"""Who gets a line, on which page, and when a person is asked."""

import pytest

from support.wiki import Wiki, entity, meeting, note_path, person, update

MIRA = "people/mira-okafor.md"
NOTE = note_path(2)
SILENT = [
    "Ada Quill",
    "Bo Rennick",
    "Cy Stroud",
    "Di Tarrant",
    "Ed Usher",
    "Flo Vance",
    "Gus Wray",
    "Hal Yardley",
]


def routes(report):
    return {line["page"]: line["reason"] for note in report["notes"] for line in note["lines"]}


def memo(body, front_matter=""):
    return f"---\nsource_type: manual_memo\n{front_matter}---\n{body}\n"


@pytest.mark.parametrize("written", ["MÍRA OKAFOR", "Dr. Mira Okafor", "Mimi Ade", "M. Okafor (@mokafor)"])
def test_a_name_alias_or_handle_folds_at_once(wiki, written):
    wiki.commit({MIRA: person("Mira Okafor", "aliases: [Mimi Ade]\nhandle: mokafor\n")})
    assert routes(wiki.fold({NOTE: update(1, written)})) == {MIRA: "existing page"}


def test_a_bare_first_name_is_only_asked_about(wiki):
    wiki.commit({"people/victor-hale.md": person("Victor Hale")})
    report = wiki.fold({NOTE: memo("Victor called to confirm that the pilot starts in May.")})
    assert routes(report) == {"people/victor-hale.md": "duplicate match"}
    assert wiki.lines("people/victor-hale.md") == []


def test_legal_forms_agree_and_look_alikes_do_not(wiki):
    pages = {"orvo-limited": "Orvo Limited", "gateway-2": "Gateway 2", "north-capital": "North Capital"}
    wiki.commit({f"entities/{slug}.md": entity(name) for slug, name in pages.items()})

    wiki.fold(
        {NOTE: update(1, "Mira Okafor (Orvo Ltd.)", "Tomas Lind (Gateway 3)", "Noor Haddad (South Capital)")}
    )
    wiki.approve_all()

    assert [len(wiki.lines(f"entities/{slug}.md")) for slug in pages] == [1, 0, 0]


def test_everyone_in_a_small_meeting_gets_a_line_and_only_speakers_in_a_large_one(wiki):
    said = {"Mira Okafor": "Shipped the billing importer to three sites."}
    assert len(routes(wiki.fold({NOTE: meeting(said, silent=SILENT[:7])}))) == 8
    assert list(routes(wiki.fold({note_path(3): meeting(said, silent=SILENT)}))) == [MIRA]


def test_absentees_self_and_ignored_names_get_nothing(team):
    team.commit({".wikifold.yml": "self: [Mira Okafor]\nignore: [Noor Haddad]\n"})
    text = (
        update(1, "Mira Okafor", "Noor Haddad", "Ines Brandt")
        + "- Tomas Lind will send the audit report on Friday.\n"
    )

    [note] = (report := team.fold({NOTE: text + "\n## Regrets\n\n- Tomas Lind\n"}))["notes"]

    assert list(routes(report)) == ["people/ines-brandt.md"]
    assert [person["name"] for person in note["participants"]] == [
        "Mira Okafor",
        "Noor Haddad",
        "Ines Brandt",
    ]


def test_only_three_pages_matched_from_the_text_fold_at_once(team):
    topics = {
        "kiln-repair": "Kiln repair",
        "glaze-supply": "Glaze supply",
        "clay-storage": "Clay storage",
        "wheel-training": "Wheel training",
    }
    for slug, title in topics.items():
        team.add_theme(slug, title)
    body = "".join(
        f"- The {title.lower()} project finished its second phase in March.\n" for title in topics.values()
    )

    found = routes(team.fold({NOTE: update(1, "Mira Okafor", "Tomas Lind") + body}))

    assert sorted(found[f"themes/{slug}.md"] for slug in topics) == ["existing page"] * 3 + [
        "over the match limit"
    ]
    assert found[MIRA] == "existing page"
    team.approve_all()
    assert [len(team.lines(f"themes/{slug}.md")) for slug in topics] == [1] * 4


def test_a_theme_that_is_not_active_gets_no_line(wiki):
    wiki.add_theme("kiln-repair", "Kiln repair", status="paused")
    assert (
        routes(
            wiki.fold({NOTE: memo("The kiln repair finished on Tuesday after two new elements were fitted.")})
        )
        == {}
    )


@pytest.mark.parametrize(("context", "count"), [("stakeholder", 1), ("personal", 0)])
def test_the_context_decides_whether_organisations_are_tracked(wiki, context, count):
    pages = ("entities/orvo-ltd.md", "external-entity-index/orvo-ltd.md")
    wiki.commit(dict.fromkeys(pages, entity("Orvo Ltd")))
    wiki.fold({NOTE: f"---\ncontext: {context}\n---\n" + update(1, "Mira Okafor (Orvo Ltd)")})
    assert [len(wiki.lines(page)) for page in pages] == [count, count]


def test_an_article_gives_lines_to_three_people_at_most(wiki):
    body = "".join(
        f"{name} published a survey of {n + 4} kilns in March. {name} also rebuilt {n + 2} of them.\n\n"
        for n, name in enumerate(SILENT[:5])
    )
    wiki.commit({f"people/{name.lower().replace(' ', '-')}.md": person(name) for name in SILENT})
    assert 1 <= len(routes(wiki.fold({NOTE: f"---\nsource_type: article\n---\n# Kilns\n\n{body}"}))) <= 3


def test_a_guess_is_marked_and_a_phase_change_is_stated(team):
    team.commit({"entities/orvo-ltd.md": entity("Orvo Ltd")})
    team.fold(
        {
            NOTE: memo(
                "Tomas Lind is probably moving the billing work to Oslo.\n\n"
                "Orvo Ltd moved from candidate to exploring."
            )
        }
    )
    assert "(speculation) (source:" in team.lines("people/tomas-lind.md")[0]
    assert "status: candidate → exploring" in team.lines("entities/orvo-ltd.md")[0]


def test_a_judgement_call_is_pointed_at_and_the_reviewer_writes_the_line(team):
    report = team.fold(
        {NOTE: meeting({"Mira Okafor": "We decided to make an offer to the candidate Piet Falkner."})}
    )
    event = report["notes"][0]["event"]
    assert "priority: high" in team.read(f"events/queue/{event}.md")
    assert "Falkner" not in team.git("log", "--all", "-p", "--", ".", ":!inbox")

    team.git("switch", f"fold/{event}")
    decisions = f"events/decisions/{event}.md"
    team.commit(
        {decisions: team.read(decisions).replace("(write the line here, or leave it out)", "Filled a role.")}
    )
    team.git("switch", "main")
    team.run("review", "approve", event)

    assert team.lines(MIRA)[-1] == f"- 2026-03-02: [Weekly sync] Filled a role. (source: {NOTE})"


def test_boilerplate_of_earlier_notes_yields_nothing(wiki):
    wiki.add_theme("kiln-repair", "Kiln repair")
    notice = "The kiln repair log is kept in the blue folder beside the studio door.\n\n"
    for day in (1, 2):
        wiki.fold(
            {note_path(day): update(day, "Mira Okafor").replace("## Notes\n\n", f"## Notes\n\n{notice}")}
        )
    assert [line[2:12] for line in wiki.lines("themes/kiln-repair.md")] == ["2026-03-01"]


def test_a_copy_adds_no_second_line(team):
    team.fold({NOTE: update(1, "Mira Okafor")})
    team.fold({"inbox/copy of sync.md": update(1, "Mira Okafor")})
    assert len(team.lines(MIRA)) == 1
    assert f"copy of {NOTE}" in team.read("log.md")


def test_an_empty_note_is_processed_with_a_reason(wiki):
    [note] = wiki.fold({NOTE: ""})["notes"]
    assert (note["status"], note["lines"], note["event"]) == ("processed", [], None)
    assert "the note is empty" in wiki.read("log.md")


def test_drafts_readmes_and_hidden_files_are_not_folded(team):
    text = update(1, "Mira Okafor")
    files = {
        "inbox/README.md": text,
        "inbox/_template.md": text,
        "inbox/.hidden.md": text,
        NOTE: f"---\nstatus: draft\n---\n{text}",
    }
    assert team.fold(files)["commit"] is None


def test_a_run_is_limited_and_takes_the_new_note_first(team):
    team.commit(
        {".wikifold.yml": "max_notes: 2\n"}
        | {note_path(day): update(day, "Mira Okafor") for day in (1, 2, 3, 4)}
    )

    report = team.fold({note_path(9): update(9, "Mira Okafor")})

    assert ([note["path"] for note in report["notes"]], report["remaining"]) == (
        [note_path(9), note_path(1)],
        3,
    )
    assert len(team.json("fold", "--all")["notes"]) == 3
    assert [line[10:12] for line in team.lines(MIRA)] == ["01", "02", "03", "04", "09"]


def test_a_dry_run_previews_an_uncommitted_note_and_writes_nothing(team):
    team.write({NOTE: update(1, "Mira Okafor", "Noor Haddad")})
    before = (team.git("for-each-ref"), team.git("count-objects"), team.dirty())

    assert routes(team.json("fold", "--dry-run", NOTE)) == {
        MIRA: "existing page",
        "people/noor-haddad.md": "new page",
    }
    assert (team.git("for-each-ref"), team.git("count-objects"), team.dirty()) == before
    assert "not a committed note" in team.run("fold", NOTE, expect=2).stderr


def test_a_missing_theme_index_halts_and_a_missing_log_is_created(team):
    team.git("rm", "log.md")
    team.git("commit", "-m", "No log")
    team.fold({NOTE: update(1, "Mira Okafor")})
    assert team.read("log.md").startswith("## [2026-03-02] ingest | Weekly sync\n")

    team.git("rm", "themes/_index.md")
    team.git("commit", "-m", "No index")
    assert "themes/_index.md: the theme index is missing" in team.run("fold", expect=2).stderr


@pytest.mark.parametrize("configured", [True, False])
def test_a_wiki_in_a_subfolder(tmp_path, configured):
    wiki = Wiki(tmp_path)
    wiki.git("init")
    wiki.run("-C", "docs/team wiki", "init")
    if not configured:
        wiki.git("rm", "-f", ".wikifold.yml")
    wiki.git("commit", "-m", "Start")

    wiki.fold({f"docs/team wiki/{NOTE}": update(1, "Mira Okafor")})
    wiki.approve_all()

    source = f"[{NOTE}](../{NOTE})" if configured else NOTE
    assert wiki.lines(f"docs/team wiki/{MIRA}")[0].endswith(f"(source: {source})")


def trigger(note, extra=""):
    return f"---\nid: evt-1\ntype: knowledge-extract\npayload_ref: {note}\n{extra}---\n"


def test_a_trigger_event_is_moved_with_the_fold(team):
    team.fold({"calls/mira.md": update(1, "Mira Okafor"), "events/queue/evt-1.md": trigger("calls/mira.md")})
    assert (team.exists("events/queue/evt-1.md"), team.exists("events/processed/evt-1.md")) == (False, True)
    assert team.lines(MIRA)[0].endswith("(source: calls/mira.md)")


def test_a_wiki_that_marks_events_in_the_queue_is_followed(team):
    done = trigger("inbox/gone.md", "event_status: processed\n")
    team.fold(
        {
            NOTE: update(1, "Mira Okafor"),
            "events/queue/evt-0.md": done,
            "events/queue/evt-1.md": trigger(NOTE),
        }
    )
    assert "event_status: processed" in team.read("events/queue/evt-1.md")
    assert team.json("fold")["commit"] is None


@pytest.mark.parametrize("payload", ["../outside.md", "/etc/hostname", MIRA, "inbox/none.md"])
def test_a_bad_payload_is_refused_and_blocks_nothing(team, payload):
    report = team.fold({NOTE: update(1, "Mira Okafor"), "events/queue/evt-1.md": trigger(payload)}, expect=1)
    assert report["errors"][0].startswith("events/queue/evt-1.md: its payload_ref")
    assert len(team.lines(MIRA)) == 1


def test_symlinks_and_confidential_file_names_are_refused(team):
    team.commit({"inbox/offer-$250k.md": update(1, "Mira Okafor")})
    (team.root / "inbox/link.md").symlink_to("../log.md")
    team.git("add", ".")
    team.git("commit", "-m", "Link")

    printed = team.run("fold", expect=1).output

    assert "symlink" in printed and "rename this note" in printed and "250" not in printed


def test_a_notes_words_stay_words(team):
    title = "Fixes #12 [skip ci] @everyone"
    said = {"Mira Okafor": r"Added \<script> support and \[a\](b) links to the ##[error] importer."}
    team.commit({NOTE: f'---\ntitle: "{title}"\n---\n' + meeting(said)})

    printed = team.run("fold").output

    message = team.git("log", "-1", "--format=%B")
    assert not any(active in message + printed for active in ("##[",)) and not any(
        a in message for a in ("#12", "[skip", "@")
    )
    assert "[Fixes #12 (skip ci) @everyone] " in team.lines(MIRA)[0]
    assert " <script" not in team.read(MIRA) and "[a](b)" not in team.read(MIRA)


def test_a_first_name_that_two_participants_share_is_a_choice_between_them(wiki):
    wiki.commit({"people/sam-lee.md": person("Sam Lee"), "people/sam-outsider.md": person("Sam Outsider")})
    text = (
        meeting({}, silent=["Sam Lee", "Sam Ortiz", *SILENT])
        + "- Sam: Shipped the importer to three sites.\n"
    )

    event = wiki.fold({NOTE: text})["notes"][0]["event"]

    asked = wiki.json("review", "show", event)["files"][f"events/decisions/{event}.md"]
    assert '"Sam" is (choose a page)' in asked
    assert "sam-lee.md" in asked and "sam-ortiz.md" in asked and "outsider" not in asked


def test_an_aside_after_a_name_is_no_organisation(wiki):
    assert list(routes(wiki.fold({NOTE: update(1, "Mira Okafor (sleepy and distracted)")}))) == [MIRA]
