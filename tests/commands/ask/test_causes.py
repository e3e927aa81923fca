import json
import re

import pytest

from support.asking import address
from support.model import Answer, serve_model
from support.wiki import entity, meeting, person
from wikifold.language.words import terms
from wikifold.search.causes import causal_links

KNOWN = {frozenset(terms(name)) for name in ("Launch", "Security audit", "Licence", "部品不足", "出荷")}
MARA, FOLDER = "people/mara-quill.md", "inbox/2026-04-20-kiln-review"


@pytest.mark.parametrize(
    ("sentence", "links"),
    [
        ("The launch slipped due to the security audit.", ["the security audit|causes|The launch slipped"]),
        ("Launch: blocked by the licence.", ["the licence|prevents|Launch"]),
        ("Mira noted that the licence enables the launch.", ["the licence|enables|the launch"]),
        ("部品不足により出荷が遅延した。", ["部品不足|causes|出荷が遅延した"]),
        ("It is complicated because it is outside the core.", []),
        ("The launch slipped because the pump broke.", []),
        ("The launch was not blocked by the licence.", []),
        ("Is the launch blocked by the licence?", []),
        ("The licence may have led to the launch.", []),
        ("The licence led to the launch (speculation)", []),
    ],
)
def test_rules_link_only_what_is_known_and_stated(sentence, links):
    assert ["|".join(link) for link in causal_links(sentence, KNOWN)] == links


def links_in(wiki):
    graph = wiki.json("graph")
    names = {node["id"]: node["name"] for node in graph["nodes"]}
    causal = (e for e in graph["edges"] if e["relation"] not in ("met", "works-at", "mentions"))
    return {(names[e["from"]], e["relation"], names[e["to"]]) for e in causal}


@pytest.mark.parametrize("is_fooled", [False, True])
def test_a_models_link_is_checked_and_goes_with_its_line(wiki, is_fooled):
    said = "After the [north] pump broke, the trial stopped, and the crew went home."
    links = [("the [north] pump broke", "The trial stopped"), ("the crew went home", "the trial stopped")]
    links += [("The pump had broke", "crew went home")]
    line = {
        "passages": [1, 2, 3],
        "text": f"Mara Quill: {said}",
        "pages": [{"kind": "people", "name": "Mara Quill"}],
        "links": [
            {"cause": cause, "relation": "causes", "effect": effect}
            for cause, effect in (*links, ("bad weather", "the trial stopped"))
        ],
    }
    true = (line["text"], "“the [north] pump broke” causes “the trial stopped”.")
    true += ("“the pump broke” causes “crew went home”.",)

    def answer(request):
        asked = re.findall(r"(?m)^(\d+)\. (.*)", request.prompt.partition("\nLINES\n")[2])
        verdicts = [
            {"line": n, "verdict": "supported" if is_fooled or text in true else "unsupported"}
            for n, text in asked
        ]
        return Answer(json.dumps({"verdicts": verdicts} if asked else {"lines": [line]}))

    wiki.commit({MARA: person("Mara Quill")})
    with serve_model(answer) as server:
        env = server.env | {"WIKIFOLD_MODEL_SIZE": "large"}
        wiki.fold({"inbox/2026-03-02-trial.md": meeting({"Mara Quill": said})}, env=env)
    assert len(server.requests) == 2
    stated = {("the [north] pump broke", "the trial stopped"), ("the pump broke", "crew went home")}
    assert links_in(wiki) == (set() if is_fooled else {(cause, "causes", effect) for cause, effect in stated})
    assert "pump" not in wiki.read("evidence/2026-03-02-trial.md.json")
    wiki.run("retract", address(wiki, MARA, "pump"))
    assert "pump" not in wiki.run("graph", "--json").stdout


@pytest.mark.parametrize("variant", ["project_knowledge", "project_level"])
def test_a_folders_json_gives_links_chains_and_places(wiki, variant):
    knowledge = {
        "entities": {
            "institutions": [{"name": "Orvo"}],
            "people": ["Bo Lind"],
            "places": [{"name": "North Hall"}],
        },
        "causal_links": [
            {"from": "Frost", "relation": "made_worse", "to": "Burst pipe"},
            {"from": "Frost", "to": "a loss of $40,000"},
            {"from": "Bo Lind was diagnosed with cancer", "to": "Kiln closure"},
        ],
        "causal_chains": [{"chain": ["Frost", "Burst pipe", "Kiln closure"]}, ["Fog", "Late ferry"]],
        "causal_trees": [{"root": "Kiln closure", "branches": ["Late orders", {"effect": "Idle staff"}]}],
        "cross_project_links": [{"from": "Kilns", "to": "Looms"}],
    }
    wiki.commit(
        {
            MARA: person("Mara Quill"),
            "people/bo-lind.md": person("Bo Lind"),
            "entities/orvo.md": entity("Orvo"),
        }
    )
    wiki.fold(
        {
            f"{FOLDER}/minutes.md": meeting({"Mara Quill": "I moved the kiln to the North Hall."})
            + "- The glaze order was cancelled.\n",
            f"{FOLDER}/knowledge.json": json.dumps({variant: knowledge}),
            f"{FOLDER}/prompts.json": json.dumps([{"environments": ["loading yard"]}]),
        }
    )
    assert links_in(wiki) == {
        ("Frost", "made-worse", "Burst pipe"),
        ("Burst pipe", "causes", "Kiln closure"),
        ("Fog", "causes", "Late ferry"),
        ("Kiln closure", "causes", "Late orders"),
        ("Kiln closure", "causes", "Idle staff"),
    }
    graph = wiki.json("graph")
    assert {node["name"] for node in graph["nodes"] if node["kind"] == "places"} == {
        "North Hall",
        "loading yard",
    }
    assert (MARA, "places:north hall") in {(edge["from"], edge["to"]) for edge in graph["edges"]}
    assert len(graph["chains"][0]) == 4
    assert wiki.lines("entities/orvo.md") == wiki.lines("people/bo-lind.md") == []
