"""`distill`."""

import json
from types import SimpleNamespace

import pytest

from support.asking import cited_line
from support.corrections import holding, memo
from support.model import Answer, serve_model
from support.wiki import person
from wikifold.review.pull_request import Marker, ReviewText
from wikifold.wiki.events import find_event
from wikifold.wiki.summary import uncited
from wikifold.workspace.workspace import Workspace

MARA = "people/mara-quill.md"
SAID = (
    "Mara opened the Leeds depot.",
    "Attended the meeting",
    "Mara will not order more robots.",
    "Mara hired two drivers for the depot.",
)


def log(*sentences):
    return "".join(f"- 2026-03-0{n}: [Sync] {s} (source: inbox/{n}.md)\n" for n, s in enumerate(sentences, 1))


def summary(wiki, page=MARA):
    return [row for row in wiki.read(page).splitlines() if ".md, 2026-" in row]


def reply(*sentences):
    return Answer(json.dumps({"sentences": [{"lines": n, "text": text} for n, text in sentences]}))


@pytest.fixture
def known(wiki):
    page = person("Mara Quill", lines=log(*SAID)).replace("facts\n", "facts\n- Born in Leeds.\n")
    wiki.commit({MARA: page, "people/ivo-brandt.md": person("Ivo Brandt", lines=log("Ivo rows."))})
    return wiki


def test_a_summary_waits_for_review_and_is_asked_once(known):
    wiki, before = known, known.read(MARA)
    assert wiki.json("distill", "--dry-run")["proposed"] and wiki.reviews() == []
    assert [proposal["page"] for proposal in wiki.json("distill")["proposed"]] == [MARA]
    assert wiki.read(MARA) == before and wiki.json("distill", MARA)["proposed"] == []
    wiki.approve_all()
    assert summary(wiki)[-1] == f"- {SAID[3]} (source: inbox/4.md, 2026-03-04)" and len(summary(wiki)) == 3
    assert wiki.read(MARA).endswith(before[before.index("# Verified") :])
    assert wiki.json("distill", MARA)["commit"] is None


def test_a_summary_has_the_current_line_of_each_matter_in_the_order_they_happened(wiki):
    said = (
        "Cold store: The tender is out.",
        "The van pilot starts on 20 April. Mara wants electric vans.",
        "Cold store: Frostline won.",
        "The van pilot moved from 20 April to 11 May.",
    )
    wiki.commit({MARA: person("Mara Quill", lines=log(*said))})
    wiki.write(
        {MARA: wiki.read(MARA) + "- 2026-03-09: [Sync] Mara has not committed this. (source: inbox/9.md)\n"}
    )
    (proposal,) = wiki.json("distill", MARA)["proposed"]
    assert list(map(uncited, proposal["summary"])) == ["Mara wants electric vans.", *said[2:]]


def test_a_closed_task_is_no_longer_in_a_summary(wiki):
    wiki.commit({MARA: person("Mara Quill")})
    notes = "Mara Quill opened the Leeds depot.\n\n- [ ] Mara Quill to send the lease draft\n"
    wiki.fold({"inbox/1.md": memo(notes)})
    assert "lease draft" in wiki.run("distill", MARA, "--dry-run").stdout
    wiki.run("tasks", "done", wiki.json("tasks")[0]["id"])
    shown = wiki.run("distill", MARA, "--dry-run").stdout
    assert "Leeds depot" in shown and "lease draft" not in shown


def test_a_sentence_goes_with_the_one_that_it_points_back_to(wiki):
    old = cited_line("The Leeds depot opens on 4 May. It will have a canteen. Mara Quill runs the rota.")
    new = cited_line("The Leeds depot opening was moved to 18 May.", "2026-02-02")
    wiki.commit({MARA: person("Mara Quill", lines=old + new)})
    shown = wiki.run("distill", MARA, "--dry-run").stdout
    assert "runs the rota" in shown and "canteen" not in shown


def test_an_update_keeps_what_people_wrote_or_edited(known):
    wiki = known
    wiki.run("distill", MARA)
    wiki.approve_all()
    edited = (
        wiki.read(MARA).replace("- Mara opened", "- She opened").replace("# Summary\n", "# Summary\nMine.\n")
    )
    wiki.commit({MARA: edited + "- 2026-03-09: [Sync] Mara closed the canteen. (source: inbox/9.md)\n"})
    assert wiki.json("distill")["proposed"] == []
    wiki.run("distill", MARA)
    wiki.approve_all()
    text = wiki.read(MARA)
    assert "Mine." in text and "- She opened" in text and "canteen" in summary(wiki)[-2]
    assert text.count("# Summary") == text.count("- Mara hired") == 1


def test_a_reviewer_may_edit_or_decline(known):
    wiki = known
    wiki.run("distill", MARA)
    (review,) = wiki.reviews()
    wiki.git("switch", "-q", f"fold/{review}")
    decisions = f"events/decisions/{review}.md"
    wiki.commit({decisions: wiki.read(decisions).replace("two drivers", "two lorry drivers")})
    wiki.git("switch", "-q", "main")
    wiki.run("review", "approve", review)
    assert "two lorry drivers" in summary(wiki)[-1]
    wiki.run("distill", "people/ivo-brandt.md")
    wiki.run("review", "reject", wiki.reviews()[0])
    assert (
        wiki.json("distill", "people/ivo-brandt.md")["proposed"]
        == summary(wiki, "people/ivo-brandt.md")
        == []
    )


def test_a_models_sentences_are_checked_against_their_lines(known):
    answer = reply(
        ([1, 3], "Mara opened the Leeds depot and hired two drivers."),
        ([2], "Mara will order more robots."),
        ([9], "Bees make honey."),
    )
    with serve_model(answer) as server:
        (proposal,) = known.json("distill", MARA, env=server.env)["proposed"]
    assert proposal["summary"] == [
        "Mara opened the Leeds depot and hired two drivers."
        " (source: inbox/1.md, 2026-03-01) (source: inbox/4.md, 2026-03-04)",
        "Mara will not order more robots. (source: inbox/3.md, 2026-03-03)",
    ]
    assert len(server.requests) == 1 and "Born in" not in server.requests[0].prompt


def test_a_model_that_fails_proposes_nothing(known):
    with serve_model(reply(([9], "Bees make honey.")), Answer("no", 401)) as server:
        for cause in ("back none", "HTTP 401"):
            assert cause in known.run("distill", MARA, env=server.env, expect=1).stderr
    assert known.reviews() == []


def test_a_tag_is_summed_up_on_its_theme_and_a_retraction_reaches_the_proposal(wiki):
    facts = (
        "Backups run at midnight on weekdays.",
        "Restores take twenty minutes.",
        "Tapes are kept offsite.",
    )
    notes = {f"inbox/{n}.md": memo(fact, front_matter="tags: [ops]\n") for n, fact in enumerate(facts)}
    wiki.fold(notes | {"inbox/other.md": memo("Lunch is served at noon.")})
    (proposal,) = wiki.json("distill", "--tag", "Ops")["proposed"]
    wiki.run("retract", "inbox/2.md")
    assert holding(wiki, "offsite") == holding(wiki, "offsite", f"fold/{proposal['id']}") == []
    wiki.approve_all()
    assert len(summary(wiki, "themes/ops.md")) == 2 and "| ops |" in wiki.read("themes/_index.md")
    assert "spelling" in wiki.run("distill", "--tag", "none", expect=2).stderr


def test_the_pull_request_lists_the_sentences(known):
    (proposal,) = known.json("distill", MARA)["proposed"]
    workspace = Workspace.open(known.root)
    links = SimpleNamespace(view="https://forge.test/v/{}".format, edit="https://forge.test/e/{}".format)
    title, body = ReviewText(
        find_event(workspace.files, proposal["id"]), {}, links, workspace.config
    ).message(Marker(proposal["id"], 1, "0"))
    assert title == "Update the summary of Mara Quill"
    assert (
        "hired two drivers" in body and "https://forge.test/v/inbox/4.md" in body and "(source:" not in body
    )
