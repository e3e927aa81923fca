"""A chat with an assistant becomes entries and a page for its project."""

import json
import re

import pytest

from support.model import Answer, serve_model
from wikifold.wiki.index import read_index

CONFIG = {".wikifold.yml": "kinds: [decisions, facts, preferences]\n"}
ADVICE = "Many teams prefer Oracle, and we decided that it suits 9 in 10."


def chat(*said):
    turns = ((("user", words), ("assistant", ADVICE)) for words in said)
    return json.dumps([{"role": role, "content": words} for turn in turns for role, words in turn])


def entries(wiki, kind):
    return {row.title: row.active for row in read_index(wiki.read(f"{kind}/_index.md"))}


def test_what_the_person_settled_becomes_entries_and_nothing_else_does(wiki):
    log = chat(
        "I'm building Tidewatch, a tide table for rowers.",
        "Sounds good, let's go with Postgres, can you write the schema?",
        "We'll use Paddle for billing.",
        "My cat decided to sit on the keyboard.",
        "If we ever get 500 clubs I'll switch to Kafka.",
        "Write me 3 slogans for Tidewatch.",
        "I'd rather read tables than prose.",
        "The club server has 16 GB of memory.",
        "Actually scrap Paddle, we're switching to Adyen.",
    )
    wiki.fold(CONFIG | {"inbox/chat.json": log})
    wiki.approve_all()
    assert entries(wiki, "decisions") == {"Go with Postgres": True, "Switching to Adyen": True}
    assert [*entries(wiki, "preferences")] == ["I'd rather read tables than prose"]
    assert len(entries(wiki, "facts")) == 2
    project = wiki.read("entities/tidewatch.md")
    assert "Postgres" in project and "16 GB" in project
    assert not re.search(
        "use Paddle|Oracle|cat|Kafka|slogans|schema|tables than", project.partition("## Obs")[2]
    )


def test_a_decision_after_a_label_and_a_dash_gets_its_entry(wiki):
    (note,) = wiki.fold(CONFIG | {"inbox/memo.md": "DECIDED - the spring catalogue goes to print\n"})["notes"]
    assert "decisions/the-spring-catalogue-goes-to-print.md" in [line["page"] for line in note["lines"]]


def test_a_title_is_neither_a_confirmation_nor_a_complaint(wiki):
    memo = "## Decisions\n\n- No gas in the hall. Settled it with Bo.\n- Scrap the oak shelves, too dark.\n"
    (note,) = wiki.fold(CONFIG | {"inbox/memo.md": memo})["notes"]
    pages = {line["page"] for line in note["lines"] if line["page"].startswith("decisions/")}
    assert pages == {"decisions/no-gas-in-the-hall.md", "decisions/scrap-the-oak-shelves.md"}


def test_among_people_a_plan_is_no_decision(wiki):
    said = ("We're looking into the outage at the depot.", "Let's go with RabbitMQ for the job queue.")
    log = json.dumps([{"role": "user", "name": "Ada Voss", "content": words} for words in said])
    (note,) = wiki.fold(CONFIG | {"inbox/chat.json": log})["notes"]
    drafted = [line["page"] for line in note["lines"] if line["page"].startswith(("decisions/", "facts/"))]
    assert drafted == ["decisions/go-with-rabbitmq-for-the-job-queue.md"]


@pytest.mark.parametrize("order", [1, -1])
def test_a_reversal_in_a_later_window_ends_the_entry_in_either_order_of_approval(wiki, order):
    said = ("We'll use Paddle for billing.", *["Why?"] * 25, "Scrap Paddle, we're switching to Adyen.")
    wiki.fold(CONFIG | {"inbox/chat.json": chat(*said)})
    for review in sorted(wiki.reviews())[::order]:
        wiki.run("review", "approve", review)
    assert entries(wiki, "decisions") == {"Use Paddle for billing": False, "Switching to Adyen": True}
    old = wiki.read("decisions/use-paddle-for-billing.md")
    assert all("Adyen" in part for part in old.split("## Evolution")) and "use Paddle" in old
    assert wiki.run("check").exit_code == 0


def test_a_model_is_told_who_spoke_and_its_reversal_ends_the_listed_entry(wiki):
    wiki.fold(CONFIG | {"inbox/2026-03-02-chat.json": chat("We'll use Paddle for billing.")})
    wiki.approve_all()
    text, fact = "Billing goes through Adyen after all.", "The user is building Tidewatch."
    pages = [
        {"kind": "decisions", "name": name} for name in ("Use Paddle for billing", "Use Adyen for billing")
    ]

    def answer(request):
        rows = re.findall(r"(?m)^(\d+)\. (.*)", request.prompt.rpartition("\nLINES\n")[2])
        verdicts = [{"line": n, "verdict": "un" * (row not in (text, fact)) + "supported"} for n, row in rows]
        lines = [{"passages": [1], "text": text, "type": "change", "pages": pages}]
        lines += [{"passages": [3], "text": fact, "pages": [{"kind": "facts", "name": "Building Tidewatch"}]}]
        return Answer(json.dumps({"verdicts": verdicts} if rows else {"lines": lines}))

    with serve_model(answer) as server:
        env = server.env | {"WIKIFOLD_MODEL_SIZE": "large"}
        wiki.fold({"inbox/2026-03-09-chat.json": chat(text, "I am building Tidewatch.")}, env=env)
    wiki.approve_all()
    assert all(f"Assistant: {ADVICE}" in request.prompt for request in server.requests)
    assert "decisions: Use Paddle for billing" in server.requests[0].prompt
    assert entries(wiki, "decisions") == {"Use Paddle for billing": False, "Use Adyen for billing": True}
    assert fact in wiki.read("entities/tidewatch.md")


def drafted(wiki, *messages):
    """The pages that a dialogue drafts. The person speaks first."""
    log = [{"role": ("user", "assistant")[at % 2], "content": words} for at, words in enumerate(messages)]
    (note,) = wiki.fold(CONFIG | {"inbox/chat.json": json.dumps(log)})["notes"]
    return {line["page"].removesuffix(".md") for line in note["lines"]}


def test_an_answer_is_a_decision_or_a_fact_by_what_was_asked(wiki):
    pages = drafted(
        wiki,
        *("Hello, sorry to bother you.", "What do you fire the pots in?"),
        *("Two electric kilns.", "You could sell through a gallery or a market stall."),
        *("A market stall gets my vote.", "Stalls need a licence."),
        *("The pigeons have chosen my roof again.", "They do that."),
    )
    assert {page for page in pages if not page.startswith("themes/")} == {
        "facts/two-electric-kilns",
        "decisions/a-market-stall-gets-my-vote",
    }


def test_a_reason_or_a_remark_beside_an_item_is_no_entry(wiki):
    pages = drafted(
        wiki,
        *("Hello.", "Would you seal the pots with wax or with varnish?"),
        *("Wax gets my vote. Varnish always peels.", "Shall I plan the firing?"),
        *('Go on then, do that. The display says "kiln chose to stop".', "Done."),
    )
    assert {page for page in pages if not page.startswith("themes/")} == {"decisions/wax-gets-my-vote"}


@pytest.mark.parametrize(
    ("later", "stands"),
    [
        ("The ferry has stopped for the winter, so we take the night train.", False),
        ("The ferry is too slow. We take the night train.", False),
        ("On reflection I dread that ferry. We take the night train.", False),
        ("The ferry leaves at 9. We take the night train home.", True),
    ],
)
def test_a_choice_ends_when_it_is_objected_to_and_another_follows(wiki, later, stands):
    pages = drafted(wiki, "Let's go with the island ferry.", "Good. Will that be all?", later)
    assert ("decisions/go-with-the-island-ferry" in pages) == stands
    assert any("night-train" in page for page in pages if page.startswith("decisions/"))


def test_the_project_is_the_introduced_name_that_comes_back(wiki):
    opening = "Orvo is our landlord. Salt Lantern is a supper club that I run."
    pages = drafted(wiki, opening, "How can I help?", "We have 40 seats at Salt Lantern.")
    assert {page for page in pages if page.startswith("entities/")} == {"entities/salt-lantern"}
