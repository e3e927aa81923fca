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


def model(*, sure=True, confirms=True, is_fooled=False):
    def answer(request):
        listed = re.search(r"(?m)^T(\d+)\. .*movers", request.prompt)
        if "\nLINES\n" in request.prompt:
            asked = re.findall(r"(?m)^(\d+)\. (.*)", request.prompt.rpartition("\nLINES\n")[2])
            verdicts = [
                {"line": int(n), "verdict": "supported" if is_true or is_fooled else "unsupported"}
                for n, text in asked
                for is_true in [text in (PAPERWORK, "The looms stand in the Tarn unit.")]
            ]
            done = [int(listed[1])] if listed and confirms else []
            return Answer(json.dumps({"verdicts": verdicts, "done": done}))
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
