"""`wikifold tasks` with `builtin`, on notes that were really folded."""

import shutil

import pytest

from support.wiki import Wiki, entity, person

ROSTER = "Attendees: Nora Field, Omar Haddad, Lena Brandt, Raj Mehta\n"
TABLE = "| Item | Owner | Due | Status |\n|---|---|---|---|\n"
CALL, WEEKLY = "inbox/2026-03-02 Fenwick call.md", "inbox/2026-03-03 Weekly.md"
TALK, LATER = "inbox/2026-03-05 Harbour.md", "inbox/2026-03-16 Weekly.md"
NOTES = {
    CALL: """fenwick call w/ Grace

- told her I'd get the security questionnaire back by Thurs
- she'll intro us to their CFO
- Raj owns the integration estimate, due 3/13
- we should maybe look at routing someday
- if they sign, Omar will order scanners
- [ ] me: send the depot map
- [ ] send Fenwick the price list, which starts at $48,000
- [ ] Omar: put Kevin on a performance improvement plan
""",
    WEEKLY: f"""# Weekly

{ROSTER}
Omar took the action to renew the insurance policy before April 1. The office will close on Good Friday.
Raj said he would benchmark the solver by Monday.

{TABLE}| Migrate billing | Omar | 2026-03-20 | In progress |
| Partner webinar | Lena | Mar 25 | Not started |
| Trademark filing | Raj | Feb 27 | Done |

## Action items
- [ ] Lena: draft the warehouse contract
- [ ] Lena: send the Tarn brochure to Fenwick
- [ ] Raj: write the onboarding guide
- [ ] Omar: file the customs forms by 1 May 2099
""",
    TALK: """Nora Field: I'll share my screen. Let me send you the revised quote tomorrow.

Grace Liu: Could you also send the data agreement?

Nora Field: Yes, will do.

Grace Liu: Great, we'll see how it goes. I'll let you go.
""",
    LATER: f"""# Weekly

{ROSTER}
- Raj shared the solver benchmark.
- Omar has not renewed the insurance policy yet.
- Fenwick signed the revised quote.
- Lena sent the Tarn brochure to Corvel.
- Omar wrote the onboarding guide.

{TABLE}| Migrate billing | Omar | 2026-03-20 | Done |
| Partner webinar | Lena | Apr 8 | In progress |

## Action items
- [x] security questionnaire
- [ ] Lena: sign the warehouse contract
""",
}


@pytest.fixture(scope="module")
def shared(tmp_path_factory, _own_environment):
    wiki = Wiki.create(tmp_path_factory.mktemp("tasks") / "wiki")
    names = ("Nora Field", "Omar Haddad", "Lena Brandt", "Raj Mehta", "Grace Liu")
    pages = {f"people/{name.split()[0].lower()}.md": person(name) for name in names}
    wiki.commit(pages | {"entities/fenwick.md": entity("Fenwick"), ".wikifold.yml": "self: [Nora Field]\n"})
    wiki.fold(NOTES)
    return wiki


@pytest.fixture(scope="module")
def tasks(shared):
    return shared.json("tasks", "--all")


@pytest.fixture
def own(shared, tmp_path):
    copy = Wiki(shutil.copytree(shared.root, tmp_path / "own"))
    copy.git("update-index", "-q", "--refresh")
    return copy


def one(tasks, words):
    (task,) = (task for task in tasks if words in task["text"])
    return task


@pytest.mark.parametrize(
    ("words", "owner", "due", "state"),
    [
        ("security questionnaire", "Nora Field", "2026-03-05", "done"),
        ("their CFO", "Grace Liu", None, "open"),
        ("integration estimate", "Raj Mehta", "2026-03-13", "open"),
        ("depot map", "Nora Field", None, "open"),
        ("insurance policy", "Omar Haddad", "2026-04-01", "open"),
        ("benchmark the solver", "Raj Mehta", "2026-03-09", "done"),
        ("Migrate billing", "Omar Haddad", "2026-03-20", "done"),
        ("revised quote", "Nora Field", "2026-03-06", "done"),
        ("data agreement", "Nora Field", None, "open"),
        ("Draft the warehouse", "Lena Brandt", None, "open"),
        ("Sign the warehouse", "Lena Brandt", None, "open"),
    ],
)
def test_a_task_has_its_owner_due_date_and_state(tasks, words, owner, due, state):
    task = one(tasks, words)
    assert (task["owners"], task["due"], task["state"]) == ([owner], due, state)
    assert state == "open" or task["closed_by"]["source"] == LATER


@pytest.mark.parametrize("words", ["routing", "scanners", "office", "Trademark", "screen", "goes", "let you"])
def test_what_is_no_task(tasks, words):
    assert not [task for task in tasks if words in task["text"]]


def test_nothing_withheld_or_held_is_listed(shared, tasks):
    shown = shared.run("tasks", "--all").stdout + str(tasks)
    assert "price list" in shown and not any(secret in shown for secret in ("48,000", "Kevin", "improvement"))


def test_a_carried_task_is_one_with_the_latest_date(tasks):
    webinar = one(tasks, "webinar")
    assert (webinar["sources"], webinar["due"]) == ([WEEKLY, LATER], "2026-04-08")


@pytest.mark.parametrize("words", ["Tarn brochure", "onboarding guide"])
def test_the_same_deed_for_or_by_someone_else_is_only_a_hint(tasks, words):
    task = one(tasks, words)
    assert (task["state"], task["hint"]["source"]) == ("open", LATER)


def test_the_options_choose(shared, tasks):
    def chosen(*options):
        return {task["id"] for task in shared.json("tasks", *options)}

    def having(test):
        return {task["id"] for task in tasks if task["state"] == "open" and test(task)}

    assert chosen() == having(bool) < chosen("--all")
    assert chosen("--owner", "me") == having(lambda task: task["owners"] == ["Nora Field"]) != set()
    assert chosen("--owner", "raj") == having(lambda task: task["owners"] == ["Raj Mehta"]) != set()
    about = chosen("--about", "Fenwick")
    assert one(tasks, "brochure")["id"] in about and one(tasks, "webinar")["id"] not in about
    overdue = chosen("--overdue")
    assert one(tasks, "estimate")["id"] in overdue
    assert overdue.isdisjoint(one(tasks, words)["id"] for words in ("customs", "depot map", "billing"))


def test_a_persons_word_is_committed_and_reaches_a_clone(own, tasks, tmp_path):
    ids = [one(tasks, words)["id"] for words in ("depot map", "customs", "billing")]
    before = own.head()
    for verb, each in zip(("done", "drop", "reopen"), ids, strict=True):
        own.run("tasks", verb, each)
    assert own.git("diff", "--name-only", before).split() == ["events/tasks.jsonl", "log.md"]
    assert "depot" not in own.git("log", "--patch", "--unified=0", f"{before}..") and not own.dirty()
    states = {task["id"]: task["state"] for task in own.clone(tmp_path / "clone").json("tasks", "--all")}
    assert [states[each] for each in ids] == ["done", "dropped", "open"]
    assert own.json("tasks", "done", ids[0])["commit"] is None
    own.run("check")


def test_an_unknown_id_changes_nothing(own, tasks):
    before = own.head()
    result = own.run("tasks", "done", one(tasks, "customs")["id"], "nothing", expect=2)
    assert "no task has the id `nothing`" in result.stderr and own.head() == before


def test_ticking_a_box_in_its_own_note_closes_the_task(own, tasks):
    own.commit({WEEKLY: own.read(WEEKLY).replace("[ ] Omar: file", "[x] Omar: file")})
    now = one(own.json("tasks", "--all"), "customs")
    assert (now["id"], now["state"]) == (one(tasks, "customs")["id"], "done")


def test_a_retracted_note_sets_and_closes_nothing(own):
    own.run("retract", LATER)
    left = own.json("tasks", "--all")
    assert LATER not in str(left) and one(left, "billing")["state"] == "open"


def test_a_wiki_with_no_tasks_says_so(wiki):
    assert wiki.run("tasks").stdout == "No open tasks.\n"


def test_a_japanese_promise_is_the_presenters(wiki):
    note = "# 定例\n\n出席者: aoki, mori\n\n* 倉庫の件(aoki\n  * 運送会社との連絡をmoriから巻き取ります\n"
    wiki.fold({"inbox/2026-03-02-teirei.md": note})
    assert [task["owners"] for task in wiki.json("tasks")] == [["aoki"]]


def test_a_later_note_moves_a_task_only_where_it_names_its_thing(wiki):
    wiki.commit({"people/omar.md": person("Omar Haddad"), "people/lena.md": person("Lena Brandt")})
    listed = (
        "## Action items\n- [ ] Omar to finish the board deck by 20 March\n"
        "- [ ] Lena post depot manager advert by 20 March\n- [ ] @Omar book the spring retreat by 20 March\n"
        "- [ ] Prepare the launch checklist by 20 March (Lena)\n- [ ] Lena: tariff review by 20 March\n"
    )
    later = (
        "- The board deck is pushed from 20 March to 3 April.\n- The launch moved to 5 May.\n"
        "- The spring retreat is cancelled.\n- The depot manager advert might be delayed to 1 May.\n"
        "- Lena pushed the tariff review to 9 April.\n\n"
        "## Action items\n- [ ] Omar to finish the board deck by 20 March\n"
    )
    copied = "## Action items\n- [ ] Omar to finish the board deck by 20 March\n"
    notes = {"02": listed, "09": later, "16": copied}
    wiki.fold({f"inbox/2020-03-{day}.md": f"# Weekly\n\n{ROSTER}\n{text}" for day, text in notes.items()})
    found = {t["text"]: (t["due"], bool(t["changed_by"]), t["hint"]) for t in wiki.json("tasks")}
    assert found == {
        "Finish the board deck by 20 March": ("2020-04-03", True, None),
        "Tariff review by 20 March": ("2020-04-09", True, None),
        "Book the spring retreat by 20 March": ("2020-03-20", True, None),
        "Post depot manager advert by 20 March": ("2020-03-20", False, None),
        "Prepare the launch checklist by 20 March": ("2020-03-20", False, None),
    }
    assert "Changed, 2020-03-09: The spring retreat is cancelled." in wiki.run("tasks").stdout
