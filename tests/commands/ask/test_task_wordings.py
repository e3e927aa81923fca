"""Ways of setting a task and of reporting it done, in notes that were really folded."""

import pytest

from support.wiki import Wiki, entity, person

NORA, OMAR, LENA = "Nora Field", "Omar Haddad", "Lena Brandt"
MAIL = "From: {}\nSent: {} March 2026 09:00\nTo: {}\nSubject: Barge\n\n"
FROM_OMAR, FROM_NORA = MAIL.format(OMAR, 2, NORA), MAIL.format(NORA, 1, OMAR)
PRESENT = f"Present: {OMAR}, {LENA}, {NORA}, Raj Mehta\n\n"

# The note of Monday 2 March, words of its task, the owner and the due date.
SET = [
    ("The last gap is the fire door, which Omar will replace by 5 March.", "fire door", OMAR, "03-05"),
    ("It was agreed that Lena would circulate the rota by Friday.", "rota", LENA, "03-06"),
    ("After the inspection Omar will repaint the hull.", "hull", OMAR, None),
    ("Oduya to send the scaffold estimate", "scaffold", "Oduya", None),
    ("Next steps\n- Tamsin Okoro: Share the survey maps", "survey maps", "Tamsin Okoro", None),
    ("Next steps\n- Lena: book the ferry\n- Oduya: weigh the anchors", "anchors", "Oduya", None),
    ("Next steps\n- Website: fix the banner", "banner", NORA, None),
    ("# Lena catchup\n\n-> L to order a bilge pump this week", "bilge", LENA, "03-06"),
    (
        "Omar Haddad: I'll get you the lease by the twelfth of March.\nLena Brandt: Good.",
        "lease",
        OMAR,
        "03-12",
    ),
    ("I'll renew the licence by March twenty-first.", "licence", NORA, "03-21"),
    ("Offene Punkte:\n- Omar holt Angebote für den Kran ein", "Kran", OMAR, None),
    (
        f"{FROM_OMAR}We can hold a berth, provided you confirm the tonnage by 9 March.",
        "tonnage",
        NORA,
        "03-09",
    ),
    (f"{FROM_OMAR}I would be grateful if you could return the keys by Friday.", "keys", NORA, "03-06"),
    (f"{FROM_OMAR}We need the crew list from you by 10 March.", "crew list", NORA, "03-10"),
    (
        f"{FROM_OMAR}Fine.\n\n-----Original Message-----\n{FROM_NORA}I'll order filters tomorrow.",
        "filters",
        NORA,
        "03-02",
    ),
    (
        f"{FROM_OMAR}Fine.\n\nOn 27 Feb 2026, {NORA} wrote:\n> Can you book the tug by 9 March?",
        "tug",
        OMAR,
        "03-09",
    ),
    (f"{FROM_OMAR}Dear Nora,\nI will post the claim form on Friday.", "claim", OMAR, "03-06"),
    (f"# Roof\n\nIt leaks.\n\nBadly.\n\nSee below.\n\n{FROM_OMAR}I will buy slates.", "slates", OMAR, None),
    ("The roof leaks. Lena's reply:\n\n> I'll send the gutter photos by Friday.", "gutter", LENA, "03-06"),
    (
        "Omar Haddad: who tells Tamsin\nLena Brandt: me, I'll ring her this afternoon.",
        "Tamsin)",
        LENA,
        "03-02",
    ),
    ("Omar sends the cargo manifest by Friday", "manifest", OMAR, "03-06"),
    ("Lena's sending the payroll file tomorrow", "payroll", LENA, "03-03"),
    ("waiting on Omar for the engine hours", "engine hours", OMAR, None),
    ("must remember to email the harbour master", "harbour master", NORA, None),
    ("need to chase the welder tomorrow", "welder", NORA, "03-03"),
    ("said I'd send Omar the tide tables by Thursday", "tide tables", NORA, "03-05"),
    ("Promised to write a reference for Lena", "reference", NORA, None),
    ("Omar said he'd look into the radar fault", "radar", OMAR, None),
    ("Lena is going to recount the life jackets on Wednesday", "jackets", LENA, "03-04"),
    (
        "The minutes were approved. Action: Omar to obtain three paint quotes by 20 March.",
        "paint",
        OMAR,
        "03-20",
    ),
    ("I have asked Lena to prepare a fuel forecast by 16 March.", "forecast", LENA, "03-16"),
    ("The stability report is due from Omar on 11 March.", "stability", OMAR, "03-11"),
    (
        "Omar Haddad: leave it with me, I'll dig out the deeds tonight\nLena Brandt: ta",
        "deeds",
        OMAR,
        "03-02",
    ),
    (
        "Omar Haddad: @Lena can you update the price board by Thursday?\nLena Brandt: on it",
        "price board",
        LENA,
        "03-05",
    ),
    ("TODO: renew the radio permit before 1 April", "radio permit", NORA, "04-01"),
    ("Lena will check the winch and Omar will grease the davits.", "davits", OMAR, None),
    ("Omar to do the stocktake by end of month", "stocktake", OMAR, "03-31"),
    ("remind me to pay the pilot on Friday", "pay the pilot", NORA, "03-06"),
    (
        "# Omar call\n\ncall with Omar\n\nhe's sending over the warranty terms Thursday",
        "warranty",
        OMAR,
        "03-05",
    ),
    ("Lena should have the mockups ready by Thursday.", "mockups", LENA, "03-05"),
    ("Omar wird den Vertrag bis Freitag prüfen.", "Vertrag", OMAR, "03-06"),
    ("Lena wants the fare totals from me by Friday.", "fare totals", NORA, "03-06"),
    ("The waybill will be sent by Omar on Friday.", "waybill", OMAR, "03-06"),
    ("Busy day.\n\nemail Omar re parking spaces tmrw", "parking spaces", NORA, "03-03"),
    ("Busy day.\n\nOmar -> fit the new antenna by 9 March", "antenna", OMAR, "03-09"),
    ("Busy day.\n\n-> Lena berth plan by 9 March", "berth plan", LENA, "03-09"),
    ("- Slipway\n  - Needs new rollers\n    - Owner: Lena", "Slipway: Needs new rollers", LENA, None),
    (f"{PRESENT}Lena volunteering to label the lockers", "lockers", LENA, None),
    (f"{PRESENT}Omar found a gap in the log, he says he will look into the cause.", "the cause", OMAR, None),
    ("ACTION (Lena): get the locks changed", "locks", LENA, None),
    (f"{PRESENT}1. The fence must be mended by 20 March. **Action: OH**", "fence", OMAR, "03-20"),
    (f"{PRESENT}The bins need moving (Action: Lena).", "bins", LENA, None),
    (f"{PRESENT}A hedge count is required.\nAction: Lena, by 20 March", "hedge", LENA, "03-20"),
]
NO_TASKS = [
    "Lena is away until Friday.",
    "Omar wants plastic gone by the end of March.",
    "Busy day.\n\nCall with Omar on Friday",
    "Invoices will go out monthly.",
    "The letter from Omar will surprise them.",
    "I doubt that Lena will send anything.",
    "Lena would prefer a later start.",
    "I think that Omar would fix it differently.",
    "Omar sends his apologies.",
    "Busy day.\n\nLaunch -> 4 May",
    "We can offer two berths today.",
    f"{PRESENT}## Actions\n\n- Was this recap helpful?\n- The old crane has some of this.",
    "A proverb:\n\n> I will send rain by Friday.",
    f"{FROM_OMAR}Fine.\n\nOn 3 Nov 2025, {NORA} wrote:\n> I'll send the old charts.",
    f"{FROM_OMAR}You will find the gate on the left.",
]

# A task, and a sentence of a later note.
DONE = [
    ("Omar: send Fenwick the mooring quote", "mooring quote went to Fenwick last wk btw"),
    ("Omar: run salt tests on the new primer", "salt tests finished."),
    ("Omar: order a spare fuel injector", "new fuel injector fitted saturday, not one stall since"),
    ("Omar: send the keel drawings", "Omar's keel drawings turned up at last, only a month late"),
    ("me: forward the safety certificate to Lena", "Lena had the safety certificate last week"),
    ("Omar: replace the sodium lighting over the dock", "good job Omar got the lighting swapped in time"),
    (
        "Lena: ask the port authority about a longer quay",
        "The port authority told Lena that a longer quay cannot be built.",
    ),
    ("Lena: write the induction handbook", "The induction handbook is out."),
    ("me: get the overtime budget approved", "Overtime budget approved."),
    ("Lena: draft the grant application", "Grant application submitted on Tuesday."),
    ("me: talk to the union rep about rosters", "Spoke to the union rep about rosters, no objections."),
    ("Omar: send the dredging invoice", "Thanks for the dredging invoice."),
    ("Lena: book the summer venue", "Summer venue is confirmed."),
    ("Omar: fix the ticket printer", "Ticket printer is fixed and the queue has gone."),
    ("me: send the insurance schedule to Omar", "Sent Omar the schedule."),
    ("Lena: renew the parking permits", "Lena has now renewed the parking permits for a year."),
    ("Lena: passenger survey results", "Lena circulated the passenger survey results."),
    ("Omar: send the lease redlines", "Read Omar's lease redlines on the train."),
    ("me: send Lena the shift bands", "Lena liked the shift bands I sent."),
    ("Lena: book the photographer", "Photographer booked for the 9th."),
    ("Omar: benchmark the new radar against the old", "Omar ran the benchmark."),
    ("me: reference calls on the caterer", "Did the caterer reference calls."),
    ("Lena: have the incident summary written", "The incident summary was published."),
    ("Omar: evacuation chart, Dec 4", "Omar sent the evacuation chart to Leith."),
]
OPEN = [
    ("Omar: send the revised fee scale", "Omar revised the fee scale."),
    ("Omar: send the pump spec", "Omar forgot the pump spec, sent the ledger."),
    ("Omar: send the cargo notes", "Read Lena's cargo notes."),
    ("Omar: send the board slides", "Omar sent the sales slides."),
    ("Omar: send the towing tariff", "Omar sent a reminder about the towing tariff."),
    ("Omar: write the winter timetable", "We discussed the winter timetable."),
    ("Omar: send the cabin layout", "The cabin layout is finished, will go out tomorrow."),
    ("Lena: review the charter contract", "The charter contract arrived."),
    ("Lena: send the updated waiver", "Looking forward to the updated waiver."),
    ("Lena: send the pension statement", "Lena received the pension statement."),
    ("Lena: send the marketing plan", "Lena sent the marketing plan template."),
    ("Lena: send the uniform memo", "Lena wrote the uniform memo."),
    ("me: get the deckhand vacancy approved", "Sent the deckhand vacancy to Omar."),
    ("Omar: send Fenwick the repair estimate", "The repair estimate went to Corvel."),
    ("Omar: fix the gangway sensor", "The gangway sensor tripped again."),
    ("Omar: order the galley oven", "The galley oven came up again."),
    ("Omar: send the emissions figures", "Lena hopes that the emissions figures arrived."),
    ("Omar: write the risk register", "Got the feedback on the risk register."),
    ("Lena: tell the council about the closure", "The council told Omar about the closure."),
    ("Omar: send the signage proofs", "Omar sent the wrong signage proofs."),
    ("Lena: publish the annual accounts", "Once the annual accounts are published, we can relax."),
    ("Omar: submit the tender", "Omar sent a draft of the tender."),
    ("Lena: open a vote for proposed statute changes", "Two proposed changes from Lena, drafted last week."),
    ("Lena: book the autumn workshop", "Lena booked a dentist."),
]


@pytest.fixture(scope="module")
def tasks(tmp_path_factory, _own_environment):
    wiki = Wiki.create(tmp_path_factory.mktemp("wordings") / "wiki")
    pages = {f"people/{name[:4].lower()}.md": person(name) for name in (NORA, OMAR, LENA)}
    pages |= {f"entities/{name.lower()}.md": entity(name) for name in ("Fenwick", "Corvel")}
    wiki.commit(pages | {".wikifold.yml": f"self: [{NORA}]\n"})
    texts = [*(case[0] for case in SET), *NO_TASKS]
    notes = {path(text): f"{text}\n" for text in texts}
    notes["inbox/2026-09-01.md"] = "".join(f"- [ ] {task}\n" for task, _ in DONE + OPEN)
    notes["inbox/2026-09-15.md"] = "".join(f"- {report}\n" for _, report in DONE + OPEN)
    wiki.fold(notes)
    wiki.run("fold")  # One run folds fifty notes.
    return wiki.json("tasks", "--all")


def path(text):
    return f"inbox/2026-03-02 n{[*(case[0] for case in SET), *NO_TASKS].index(text)}.md"


@pytest.mark.parametrize(("note", "words", "owner", "due"), SET, ids=[case[1] for case in SET])
def test_a_task_is_found_with_its_owner_and_date(tasks, note, words, owner, due):
    found = [(t["owners"], t["due"]) for t in tasks if path(note) in t["sources"] and words in t["text"]]
    assert found == [([owner], due and f"2026-{due}")]


@pytest.mark.parametrize("note", NO_TASKS)
def test_what_only_sounds_like_a_task(tasks, note):
    assert [task["text"] for task in tasks if path(note) in task["sources"]] == []


@pytest.mark.parametrize(("task", "report"), DONE + OPEN, ids=[task for task, _ in DONE + OPEN])
def test_only_proof_of_the_deed_closes_a_task(tasks, task, report):
    (found,) = (each for each in tasks if task.partition(": ")[2][1:] in each["text"])
    closed_by = found["closed_by"] and found["closed_by"]["text"]
    assert closed_by == (report if (task, report) in DONE else None)


def test_a_quoted_promise_is_as_old_as_its_email(wiki):
    promise = "I'll send the berth plan tomorrow."
    reply = f"{MAIL.format(OMAR, 9, NORA)}Good.\n\nOn 1 March 2026, {NORA} wrote:\n> {promise}\n"
    notes = {"03": "Nora sent Omar the berth plan.", "09": reply}
    wiki.commit({"people/nora.md": person(NORA)})
    wiki.fold({f"inbox/2026-03-{day}.md": text for day, text in notes.items()})
    (task,) = wiki.json("tasks", "--all")
    assert (task["due"], task["date"], task["state"]) == ("2026-03-02", "2026-03-01", "done")


def test_a_quoted_job_candidate_owes_nothing_in_the_list(wiki):
    note = (
        f"{MAIL.format(OMAR, 9, 'Tamsin Okoro')}Tamsin is a candidate for the purser role.\n\n"
        "I will book the cabin.\n\nOn 8 March 2026, Tamsin Okoro wrote:\n> I'll send my portfolio tomorrow.\n"
    )
    wiki.fold({"inbox/2026-03-09.md": note})
    assert [task["text"] for task in wiki.json("tasks")] == ["I will book the cabin."]
