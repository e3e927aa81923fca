"""A large model says who owes what, and which open tasks a later note reports done."""

import json
import re

import pytest

from support.model import Answer, serve_model
from support.wiki import person

FIRST, SECOND = "inbox/2026-03-02-lease.md", "inbox/2026-03-20-move.md"
NOTES = {
    FIRST: "# Lease\n\nInes Vogel rang about the Tarn unit.\nThe paperwork is on her, for Friday.\n\n"
    "- [ ] Piet Hoorn: get quotes from three movers\n",
    SECOND: "# Move\n\nThe vans came on Tuesday and the looms now stand in the Tarn unit.\n",
}
PAPERWORK = "Ines Vogel will do the paperwork for the Tarn unit by Friday."


def verdicts(request, true, is_fooled=False):
    asked = re.findall(r"(?m)^(\d+)\. (.*)", request.prompt.rpartition("\nLINES\n")[2])
    return [
        {"line": int(n), "verdict": "supported" if text in true or is_fooled else "unsupported"}
        for n, text in asked
    ]


def model(*, sure=True, confirms=True, is_fooled=False):
    def answer(request):
        listed = re.search(r"(?m)^T(\d+)\. .*movers", request.prompt)
        if "\nLINES\n" in request.prompt:
            judged = verdicts(request, (PAPERWORK, "The looms stand in the Tarn unit."), is_fooled)
            done = [int(listed[1])] if listed and confirms else []
            return Answer(json.dumps({"verdicts": judged, "done": done}))
        if "The vans came" in request.prompt:
            at = [request.number_of("The vans")]
            done = [{"task": task, "passages": at, "sure": sure} for task in (int(listed[1]), 99)]
            line = {"passages": at, "text": "The looms stand in the Tarn unit.", "pages": []}
            return Answer(json.dumps({"lines": [line], "done": done}))
        cited = [request.number_of("The paperwork"), request.number_of("Ines Vogel rang")]
        task = {"type": "task", "owners": ["Ines Vogel"], "due": "2026-03-06"}
        return Answer(json.dumps({"lines": [{"passages": cited, "text": PAPERWORK, "pages": [], **task}]}))

    return answer


def fold(wiki, script, *runs):
    wiki.commit({"people/ines-vogel.md": person("Ines Vogel")})
    with serve_model(script) as server:
        for paths in runs:
            wiki.fold(
                {path: NOTES[path] for path in paths}, env=server.env | {"WIKIFOLD_MODEL_SIZE": "large"}
            )
    assert len(server.requests) == 4
    return wiki.json("tasks", "--all")


@pytest.mark.parametrize("runs", [([FIRST], [SECOND]), ([FIRST, SECOND],)])
def test_a_model_finds_a_task_and_closes_one_that_no_word_matches(wiki, runs):
    paperwork, quotes = fold(wiki, model(), *runs)
    assert (paperwork["text"], paperwork["owners"]) == (PAPERWORK, ["Ines Vogel"])
    assert (paperwork["due"], paperwork["state"]) == ("2026-03-06", "open")
    assert (quotes["state"], quotes["closed_by"]["source"]) == ("done", SECOND)
    assert quotes["closed_by"]["text"].startswith("The vans came")
    assert "vans" not in wiki.read("evidence/2026-03-20-move.md.json")


@pytest.mark.parametrize("doubt", [{"sure": False}, {"confirms": False}, {"is_fooled": True}])
def test_with_any_doubt_it_is_only_a_hint(wiki, doubt):
    quotes = next(task for task in fold(wiki, model(**doubt), [FIRST], [SECOND]) if "movers" in task["text"])
    assert (quotes["state"], quotes["hint"]["source"]) == ("open", SECOND)


WEEKLY = {
    "inbox/2026-03-02-weekly.md": "# Weekly\n\n## Dye\n\n"
    "- Both samples are with Ines Vogel, the red for Corvel this week and the blue in two weeks.\n"
    "- The audit forms fall to the treasurer, for the next meeting.\n"
    "- Piet Hoorn will order the vats.\n\nNext meeting: 9 March\n",
    "inbox/2026-03-09-weekly.md": "# Weekly\n\n## Actions\n\n"
    "- Ines Vogel: send Corvel the red dye sample\n  - They liked the shade.\n",
}
RED = "Ines Vogel will send Corvel the red dye sample this week."
BLUE = "Ines Vogel will send Corvel the blue dye sample in two weeks."
FORMS = "The treasurer will fill in the audit forms for the next meeting."


def weekly_model(request):
    def task(text, owner, due, *cited):
        passages = [request.number_of(words) for words in cited]
        return {
            "passages": passages,
            "text": text,
            "type": "task",
            "owners": [owner],
            "due": due,
            "pages": [],
        }

    is_second = "They liked" in request.prompt
    if "\nLINES" in request.prompt:
        return Answer(
            json.dumps({"verdicts": verdicts(request, (RED, BLUE, FORMS)), "done": [1] * is_second})
        )
    if is_second:
        number = int(re.search(rf"(?m)^T(\d+)\. .*{RED}", request.prompt)[1])
        cited = [request.number_of("They liked"), request.number_of("send Corvel the red dye sample")]
        return Answer(json.dumps({"lines": [], "done": [{"task": number, "passages": cited, "sure": True}]}))
    lines = [
        task(RED, "Ines Vogel", "2026-03-06", "Both samples"),
        task(BLUE, "Ines Vogel", "", "Both samples"),
        task(FORMS, "Treasurer", "2026-03-09", "The audit forms", "9 March"),
        task("Piet Hoorn will order the vats and the pumps.", "Piet Hoorn", "", "order the vats"),
    ]
    return Answer(json.dumps({"lines": lines}))


def test_no_task_is_lost_to_a_shared_passage_a_role_a_refused_line_or_a_copied_list(wiki):
    wiki.commit({"people/ines-vogel.md": person("Ines Vogel")})
    with serve_model(weekly_model) as server:
        for path, text in WEEKLY.items():
            wiki.fold({path: text}, env=server.env | {"WIKIFOLD_MODEL_SIZE": "large"})
    tasks = [(*task["owners"], task["due"], task["state"]) for task in wiki.json("tasks", "--all")]
    assert tasks == [
        ("Ines Vogel", "2026-03-06", "done"),
        ("Treasurer", "2026-03-09", "open"),
        ("Ines Vogel", None, "open"),
        ("Piet Hoorn", None, "open"),
    ]
