import pytest

from support.asking import KICKOFF, MIRA, ORVO, address, cited_line
from support.wiki import entity, meeting, person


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


def former(graph):
    return {e["to"] for e in graph["edges"] if e["relation"] == "works-at" and e["former"]}


def test_a_later_roster_makes_an_employer_a_former_one(folded):
    assert former(folded.json("graph")) == {ORVO}
    assert "-.->|worked-at|" in folded.run("graph", "--format", "mermaid").stdout


@pytest.mark.parametrize(
    ("said", "is_over"),
    [
        ("Mira Okafor is leaving Orvo on 1 February.", True),
        ("Mira Okafor is leaving Orvo on 31 May 2099.", False),
        ("Mira resigned.", True),
        ("Mira joined Veldt Foods as head of freight.", True),
        ("Mira left Veldt Foods for Orvo Robotics.", False),
        ("Mira left Veldt Foods.", False),
        ("Mira was promoted to chief engineer.", False),
        ("Tomas Lind is leaving Orvo.", False),
    ],
)
def test_a_line_can_end_a_job(wiki, said, is_over):
    wiki.commit({MIRA: person("Mira Okafor", "affiliation: Orvo Robotics\n", cited_line(said))})
    assert bool(former(wiki.json("graph"))) == is_over


def test_a_line_can_begin_a_job_and_a_later_one_end_it(wiki):
    lines = cited_line("Mira joined Orvo Robotics as head of freight.")
    wiki.commit({MIRA: person("Mira Okafor", lines=lines), ORVO: entity("Orvo Robotics")})
    graph = wiki.json("graph")
    assert len(edges(graph, "works-at")) == 1 and not former(graph)
    wiki.commit({MIRA: wiki.read(MIRA) + cited_line("Mira resigned.", "2026-06-01")})
    assert former(wiki.json("graph")) == {ORVO}
