"""A large model says which earlier statements a note outdates, where no word rule could."""

import json
import re

import pytest

from support.model import Answer, serve_model
from support.wiki import entity

FIRST, SECOND = "inbox/2026-03-02-kobe.md", "inbox/2026-03-20-plans.md"
DEPOT, TRUCKS = "大阪に倉庫を開くことを決定した。", "配送は外部に委託している。"
REVERSAL = "Orvo will serve Asia from Rotterdam alone."
NOTES = {
    FIRST: f"# 打ち合わせ\n\n神戸物流について。\n\n{DEPOT}\n\n{TRUCKS}\n",
    SECOND: f"# Plans\n\n{REVERSAL}\n",
}


def model(old=DEPOT, *, confirms=True, is_fooled=False, speculation=False):
    def answer(request):
        if "\nLINES\n" in request.prompt:
            asked = re.findall(r"(?m)^(\d+)\. (.*)", request.prompt.rpartition("\nLINES\n")[2])
            verdicts = [
                {"line": int(n), "verdict": "supported" if is_true or is_fooled else "unsupported"}
                for n, text in asked
                for is_true in [
                    text in (old, REVERSAL) or (confirms and " outdates " in text and DEPOT in text)
                ]
            ]
            return Answer(json.dumps({"verdicts": verdicts}))
        if REVERSAL in request.prompt:
            listed = [int(n) for n in re.findall(r"(?m)^E(\d+)\. ", request.prompt)]
            line = {"passages": [request.number_of(REVERSAL)], "text": REVERSAL, "speculation": speculation}
            line |= {"supersedes": [*listed, 99], "pages": [{"kind": "entities", "name": "Orvo"}]}
        else:
            line = {"passages": [request.number_of(part) for part in (DEPOT, TRUCKS, "神戸物流について")]}
            line |= {"text": old, "type": "decision", "pages": [{"kind": "entities", "name": "神戸物流"}]}
        return Answer(json.dumps({"lines": [line]}))

    return answer


def fold(wiki, script, *runs):
    if not wiki.exists("entities/orvo.md"):
        wiki.commit({"entities/orvo.md": entity("Orvo"), "entities/kobe.md": entity("神戸物流")})
    with serve_model(script) as server:
        for paths in runs:
            env = server.env | {"WIKIFOLD_MODEL_SIZE": "large"}
            wiki.fold({path: NOTES[path] for path in paths}, env=env)
    assert len(server.requests) == 2 * sum(map(len, runs))
    return server.requests


def lines(wiki):
    return wiki.json("brief", "神戸物流")["lines"]


@pytest.mark.parametrize("runs", [([FIRST], [SECOND]), ([FIRST, SECOND],)])
def test_a_line_on_another_page_and_in_another_language_supersedes(wiki, runs):
    fold(wiki, model(), *runs)
    new, old = lines(wiki)
    assert (new["text"], old["superseded_by"]) == (REVERSAL, f"entities/orvo.md:{new['line']}")
    assert (old["outdated"][0]["reason"], old["partly"]) == ("model", False)
    assert "大阪" not in wiki.read("evidence/2026-03-20-plans.md.json")


def test_only_the_confirmed_sentence_is_marked_through_a_rename_and_links_until_a_retraction(wiki):
    fold(wiki, model(DEPOT + TRUCKS), [FIRST], [SECOND])
    wiki.git("mv", "entities/kobe.md", "entities/kobe-logistics.md")
    wiki.git("commit", "-m", "Rename a page")
    wiki.run("links", "wikilinks")
    _, old = lines(wiki)
    assert ([change["text"] for change in old["outdated"]], old["partly"]) == ([DEPOT], True)
    wiki.run("retract", old["superseded_by"])
    assert [line["superseded_by"] for line in lines(wiki)] == [None]


@pytest.mark.parametrize("doubt", [{"confirms": False}, {"is_fooled": True}, {"speculation": True}])
def test_doubt_gives_no_mark(wiki, doubt):
    fold(wiki, model(), [FIRST])
    assert DEPOT in fold(wiki, model(**doubt), [SECOND])[0].prompt
    assert REVERSAL in wiki.read("entities/orvo.md")
    assert [line["superseded_by"] for line in lines(wiki)] == [None]


def test_what_is_retracted_or_confidential_on_a_page_is_not_sent(wiki):
    fold(wiki, model(), [FIRST])
    page = wiki.read("entities/kobe.md")
    wiki.run("retract", f"entities/kobe.md:{lines(wiki)[0]['line']}")
    typed = ("Orvo pays $40,000 a year.", "Ines is on sick leave with depression.", "Orvo has two cranes.")
    rows = "".join(f"- 2026-03-03: [Call] {text} (source: inbox/call.md)\n" for text in typed)
    wiki.commit({"entities/kobe.md": page, "entities/orvo.md": wiki.read("entities/orvo.md") + rows})
    sent = fold(wiki, model(), [SECOND])[0].prompt
    assert [text in sent for text in (DEPOT, *typed)] == [False, False, False, True]
