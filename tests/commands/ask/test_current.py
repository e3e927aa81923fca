import pytest

from support.asking import MIRA, ORVO, TOMAS, cited_line
from support.wiki import entity, meeting, person

VELDT = "entities/veldt-foods.md"


def dated(*texts):
    return "".join(cited_line(text, f"2026-03-{2 + 7 * at:02}") for at, text in enumerate(texts))


def organisation(name, *texts):
    return entity(name) + dated(*texts)


CHANGES = [
    ("The warehouse trial starts on 4 May.", "The warehouse trial was moved from 4 May to 18 May."),
    ("The warehouse trial starts on 4 May.", "Warehouse trial pushed to June 1."),
    ("The crane audit is on April 20.", "The crane audit slipped. New date is 4 May."),
    ("Firmware ships in Q2.", "Firmware is now planned for Q4."),
    ("Contract signing is set for 14 April.", "Signing postponed until 28 April."),
    ("The crane audit is on April 20.", "The revised crane audit date is 4 May."),
    ("The order is for 40 winches.", "The order was cut from 40 to 25 winches."),
    ("Decided to open a depot in Bergen.", "The Bergen depot is cancelled."),
    ("Agreed to adopt solar batteries for the cranes.", "We will no longer use solar batteries."),
    ("We decided to host the portal on Azure.", "Decided to host the portal on Hetzner instead of Azure."),
    (
        "We chose Kestrel as the freight carrier.",
        "We switched the freight carrier from Kestrel to Norda.",
    ),
    ("The night shift rollout is paused.", "The night shift rollout has resumed."),
    ("Mira Okafor is the head of logistics.", "Mira Okafor is leaving Orvo in April."),
    ("Mira Okafor leads the harbour account.", "Tomas Lind takes over from Mira Okafor."),
    ("Mira Okafor, the harbour's manager, sends the list.", "Mira Okafor is leaving Orvo in April."),
    ("Orvo will not renew the crane lease.", "Lease of the harbour crane: Orvo renewed the crane lease."),
    ("The crane parts arrive on 4 May.", "The crane parts won't be here until 18 May."),
    ("Agreed to start a weekend shift in May.", "We have cancelled the weekend shift."),
    ("We launch in 20 depots on 4 May.", "The launch is now 18 May, in 30 depots."),
    ("Entries close on September 11.", "Entries now close September 25."),
    (
        "Both sides agreed to a dockside trial from 4 May.",
        "Tomas says the parts are stuck so the trial moves to 8 June.",
    ),
    (
        "Spring fair: Booked the Mill Hall for 4 May.",
        "Spring fair: Mill Hall is flooded. Fair moves to 8 June at the pier.",
    ),
    ("Data handover is on 4 May, after the stocktake.", "So I'm moving handover to 8 June."),
    ("We agreed to build the scheduler ourselves.", "Buying Kestrel, our own scheduler gets shelved."),
    (
        "Going with Kestrel to build the relay boards.",
        "Norda has stock, so we are switching the relay boards to Norda.",
    ),
    ("Reply time is at 9 hours.", "Reply time has come down from nine hours to four."),
    ("Mira Okafor runs purchasing.", "Mira Okafor said: “I'm leaving Orvo in April.”"),
    ("Mira Okafor runs purchasing.", "Tomas Lind takes over purchasing in April."),
    ("Mira stays on as depot manager for now.", "Mira becomes Head of Logistics."),
    ("Der Lagertest beginnt am 4. Mai.", "Der Lagertest wurde auf den 18. Mai verschoben."),
    ("La auditoría del almacén es el 4 de mayo.", "La auditoría del almacén se aplazó al 18 de mayo."),
    ("倉庫の実証実験は5月4日に開始する。", "倉庫の実証実験は5月18日に延期する。"),
]
NO_CHANGES = [
    ("Mira will send the quote template by 4 May.", "Tomas will send a revised quote by 8 May."),
    ("The warehouse trial starts on 4 May.", "The warehouse trial might be moved to 18 May."),
    ("The warehouse trial starts on 4 May.", "Should the warehouse trial be moved to 18 May?"),
    ("The warehouse trial starts on 4 May.", "The warehouse trial was not moved and starts on 4 May."),
    ("The warehouse trial starts on 4 May.", "The board dinner was moved to 18 May."),
    ("The launch in Oslo is on 4 May.", "The launch in Bergen was moved to 18 May."),
    (
        "The dockside trial budget is due from Mira on 4 May.",
        "Tomas says the parts are stuck so the trial moves to 8 June.",
    ),
    (
        "Mira writes the night mode spec by 4 May.",
        "We postpone the release to 8 June so that night mode is in it.",
    ),
    ("Going with Norda to build the relay boards.", "As agreed, we are switching the relay boards to Norda."),
    ("Mira Okafor runs purchasing.", "Tomas Lind takes over payroll in April."),
    ("The second audit is on 4 May.", "The third audit was moved to 18 May."),
    ("Decided to open a depot in Bergen.", "The Bergen depot was not cancelled."),
    ("Decided to open a depot in Bergen.", "The depot in Oslo is cancelled."),
    ("We decided to host the portal on Azure.", "Tomas suggested Hetzner instead of Azure for the portal."),
    ("We decided to host the portal on Azure.", "Confirmed that the portal is on Azure instead of Hetzner."),
    ("Mira Okafor is the head of logistics.", "Mira Okafor left the call early."),
    ("Mira Okafor is the head of logistics.", "Tomas Lind is leaving Orvo."),
]


@pytest.mark.parametrize(("old", "new"), CHANGES + NO_CHANGES)
def test_a_line_is_superseded_only_by_evidence(wiki, old, new):
    wiki.write({ORVO: organisation("Orvo Robotics", old, new)})
    later, earlier = wiki.json("brief", ORVO)["lines"]
    assert (later["text"], later["superseded_by"]) == (new, None)
    assert earlier["superseded_by"] == (f"{ORVO}:{later['line']}" if (old, new) in CHANGES else None)


def test_one_customers_date_does_not_move_anothers(wiki):
    moved = cited_line("The warehouse trial was moved to 18 May.", "2026-03-20")
    wiki.commit({ORVO: organisation("Orvo", CHANGES[0][0]), VELDT: entity("Veldt Foods") + moved})
    assert [line["superseded_by"] for line in wiki.json("brief", ORVO)["lines"]] == [None]


def test_a_change_on_another_page_is_brought_along(wiki):
    old, new = CHANGES[0]
    pages = {
        ORVO: organisation("Orvo", old),
        MIRA: person("Mira Okafor", lines=cited_line(new, "2026-03-20")),
    }
    wiki.commit(pages)
    assert [line["page"] for line in wiki.json("brief", ORVO)["lines"]] == [MIRA, ORVO]


def test_search_and_the_digest_put_the_current_line_first(wiki):
    old, new = "The trial starts on 4 May.", "After a long debate, the trial was moved from 4 May to 18 May."
    wiki.commit({ORVO: organisation("Orvo", old, new)})
    shown = wiki.run("search", "trial").stdout
    assert shown.index(new) < shown.index(old) < shown.index("Superseded on 2026-03-09")
    digest = wiki.json("brief")
    assert new in digest["text"] and old not in digest["text"] and digest["pages"] == [ORVO]


def test_retracting_the_change_brings_the_old_line_back(wiki):
    wiki.commit({ORVO: entity("Orvo Robotics")})
    for day, text in zip(("02", "09"), CHANGES[0], strict=True):
        wiki.fold({f"inbox/2026-03-{day}.md": f"# Orvo Robotics call\n\n- {text}\n"})
    assert wiki.json("brief", ORVO)["lines"][-1]["superseded_by"]
    wiki.run("retract", "inbox/2026-03-09.md")
    assert [line["superseded_by"] for line in wiki.json("brief", ORVO)["lines"]] == [None]


@pytest.fixture
def busy(wiki):
    wiki.commit({MIRA: person("Mira Okafor"), TOMAS: person("Tomas Lind"), ORVO: entity("Orvo Robotics")})
    said = {
        "Mira Okafor (Orvo Robotics CTO)": "We decided to migrate the crane sensors to solar batteries.",
        "Tomas Lind (Orvo Robotics CFO)": "The harbour is busy this spring.",
    }
    tasks = (
        "\n## Action items\n\n- [ ] Mira Okafor to send Tomas Lind the sensor report by 6 March\n"
        "- [ ] Tomas Lind to send Mira Okafor the ferry timetable\n"
    )
    left = "# Orvo Robotics call\n\n- Mira Okafor is leaving Orvo Robotics and joins Veldt Foods.\n"
    wiki.fold({"inbox/2020-03-02-sync.md": meeting(said) + tasks, "inbox/2020-03-09-call.md": left})
    return wiki


def test_a_brief_opens_with_the_job_now_then_tasks_both_ways_and_decisions(busy):
    shown = busy.run("brief", MIRA).stdout
    order = (
        *("Now\n", "is leaving", "Before that: CTO, Orvo Robotics"),
        *("Owed by Mira", "overdue", "sensor report", "Owed to", "ferry timetable"),
        *("Recent decisions", "solar batteries", "Latest lines"),
    )
    assert sorted(order, key=shown.index) == list(order)
    brief = busy.json("brief", MIRA)
    assert [[task["owners"] for task in brief[way]] for way in ("owes", "owed")] == [
        [["Mira Okafor"]],
        [["Tomas Lind"]],
    ]
    busy.run("tasks", "done", brief["owes"][0]["id"])
    assert busy.json("brief", MIRA)["owes"] == []


def test_an_organisation_has_those_who_left_last(busy):
    people = busy.json("brief", ORVO)["people"]
    assert [(p["page"], p["role"], bool(p["changed_by"])) for p in people] == [
        (TOMAS, "CFO", False),
        (MIRA, "CTO", True),
    ]


def test_the_digest_leads_with_decisions_changes_and_what_is_overdue(busy):
    text = busy.run("brief", "--since", "2020-03-01").stdout
    order = ("## Decisions", "solar", "## Changes", "is leaving", "## Overdue", "sensor report", "## People")
    assert sorted(order, key=text.index) == list(order)
    assert "solar" not in busy.run("brief", "--since", "2020-03-05").stdout
    assert all(len(busy.run("brief", f"--max-chars={size}").stdout) <= size for size in range(400, 1200, 90))


def test_a_task_whose_date_was_moved_is_not_called_overdue(wiki):
    wiki.commit({MIRA: person("Mira Okafor")})
    for day, text in (
        ("02", "I will deliver the sensor report by 20 March."),
        ("09", "The sensor report is delayed from 20 March to 3 April."),
    ):
        wiki.fold({f"inbox/2020-03-{day}.md": meeting({"Mira Okafor": text})})
    tasks = wiki.run("brief", MIRA).stdout.partition("Recent decisions")[0]
    assert "3 April" in tasks and "due 2020-03-20, overdue" not in tasks


def test_how_a_crowd_reacted_is_no_decision(wiki):
    said = ("Three prospects rejected the annual plan.", "The board rejected the merger.")
    wiki.commit({ORVO: organisation("Orvo", *said)})
    assert [line["text"] for line in wiki.json("brief", ORVO)["decisions"]] == [said[1]]


@pytest.mark.parametrize(
    ("said", "now", "states"),
    [
        ("Mira leaves Orvo on 4 May 2099 to join Veldt Foods.", "Until then: CTO", ["leaving", "joining"]),
        ("Mira left Orvo in January and joined Veldt Foods.", "Before that: CTO", ["former", "held"]),
        ("Mira was promoted to president.", "Before that: CTO", ["new role"]),
    ],
)
def test_a_job_lasts_until_the_move_and_the_graph_agrees(wiki, said, now, states):
    mira = person("Mira Okafor", "company: Orvo Robotics\nrole: CTO\n", cited_line(said))
    wiki.commit({MIRA: mira, ORVO: entity("Orvo Robotics"), VELDT: entity("Veldt Foods")})
    assert f"{now}, Orvo Robotics" in wiki.run("brief", MIRA).stdout
    assert [job["state"] for page in (ORVO, VELDT) for job in wiki.json("brief", page)["people"]] == states
    jobs = [edge for edge in wiki.json("graph")["edges"] if edge["relation"] == "works-at"]
    assert [job["former"] for job in jobs] == [state == "former" for state in states]
