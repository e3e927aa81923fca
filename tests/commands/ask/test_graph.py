import html
import json
import os
import re
import shutil
import subprocess

import pytest

from support.asking import KICKOFF, MIRA, ORVO, address, cited_line
from support.wiki import meeting, person

BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
BROWSER_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --window-size=1200,800 --virtual-time-budget=5000 --dump-dom"
)
MARKUP = '</script><img src=x onerror="document.title=1"> /* insert map.js */'
# Uses the page as a person would, and leaves what it saw in the document.
VISIT = """<script>
const seen = { settled: document.body.dataset.settled };
searchBox.value = "zurich";
searchBox.dispatchEvent(new Event("input"));
seen.searched = panel.innerText;
const [x, y] = onScreen(nodes.find((node) => node.name === "Mira Okafor"));
seen.colour = [...pen.getImageData(x * devicePixelRatio, y * devicePixelRatio, 1, 1).data];
canvas.dispatchEvent(new MouseEvent("click", { clientX: x, clientY: y }));
seen.clicked = panel.innerText;
seen.images = document.images.length;
document.querySelector("input[name=entities]").click();
seen.kinds = [...new Set([...state.lit].map((node) => node.kind))];
document.body.replaceChildren(element("output", {}, JSON.stringify(seen)));
</script>"""


def edges(graph, relation):
    names = {node["id"]: node["name"] for node in graph["nodes"]}
    return {
        (names[e["from"]], names[e["to"]]): e["evidence"] for e in graph["edges"] if e["relation"] == relation
    }


def test_who_met_whom_and_who_works_where(folded):
    graph = folded.json("graph")
    assert list(edges(graph, "met")) == [("Mira Okafor", "Tomas Lind")]
    assert set(edges(graph, "works-at")) == {
        ("Mira Okafor", "Orvo Robotics"),
        ("Mira Okafor", "Veldt Foods"),
        ("Tomas Lind", "Veldt Foods"),
    }
    (mention,) = edges(graph, "mentions")["Mira Okafor", "Tomas Lind"]
    assert mention["line"] == address(folded, MIRA, "warehouse")
    assert all(edge["evidence"] for edge in graph["edges"]) and "Ingrid" not in str(graph)


def test_an_edge_stands_once(own):
    note = meeting({"Mira Okafor": "We checked the crane.", "Tomas Lind": "We moved the dock."})
    own.fold({"inbox/2026-10-05-sync.md": note})
    graph = own.json("graph")
    (met,) = edges(graph, "met").values()
    assert [evidence["source"] for evidence in met] == ["inbox/2026-10-05-sync.md", KICKOFF]


def test_silent_people_on_a_large_call_have_not_met(own):
    silent = ["Tomas Lind", *(f"Anna {letter}orn" for letter in "BDHKLMST")]
    own.fold({"inbox/2026-10-05-all.md": meeting({"Mira Okafor": "We checked the crane."}, silent=silent)})
    assert edges(own.json("graph", "--since", "2026-10-01"), "met") == {}


def test_it_narrows_to_a_page_or_a_relation(folded):
    assert [node["id"] for node in folded.json("graph", "--around", "Orvo Robotics")["nodes"]] == [ORVO, MIRA]
    assert {edge["relation"] for edge in folded.json("graph", "--relation", "met")["edges"]} == {"met"}


def test_mermaid_labels_stay_text(wiki):
    wiki.commit({MIRA: person("""'A"] --> b["<i>'""", "affiliation: Orvo\n")})
    assert wiki.run("graph", "--format", "mermaid").stdout.splitlines() == [
        "flowchart LR",
        '  n0(["Orvo"])',
        '  n1["A#34;#93; --#62; b#91;#34;#60;i#62;"]',
        "  n1 -->|works-at| n0",
    ]


def test_the_page_needs_nothing_else_even_for_an_empty_wiki(wiki):
    wiki.run("graph")
    page = wiki.read("wikifold-graph.html")
    assert "default-src 'none'" in page and not re.search(r"https?:|\b(src|href)=|/\* insert", page)


@pytest.mark.skipif(BROWSER is None, reason="no Chromium on PATH")
def test_in_a_browser_it_draws_searches_and_shows_a_timeline(own, tmp_path):
    own.commit({MIRA: own.read(MIRA) + cited_line(MARKUP, "2026-11-01")})
    page = tmp_path / "graph.html"
    page.write_text(own.run("graph", "-o", "-").stdout + VISIT, encoding="utf-8")
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [
        BROWSER,
        *BROWSER_FLAGS.split(),
        *as_root,
        f"--user-data-dir={tmp_path / 'profile'}",
        page.as_uri(),
    ]
    document = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120).stdout
    seen = json.loads(html.unescape(re.search("<output>(.*)</output>", document)[1]))
    assert seen["settled"] and seen["colour"] == [0x2F, 0x7F, 0xC1, 255]
    assert "Mira Okafor" in seen["searched"] and "Orvo" not in seen["searched"]
    assert "solar batteries" in seen["clicked"] and KICKOFF in seen["clicked"]
    assert MARKUP in seen["clicked"] and seen["images"] == 0
    assert "entities" not in seen["kinds"]
