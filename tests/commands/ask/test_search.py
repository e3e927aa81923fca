import datetime

import pytest

from support.asking import KICKOFF, MIRA, TOMAS, address, cited_line, found
from support.wiki import Wiki, person

SENTENCES = (
    "来年度の予算を東京の会議で承認した",
    "京都でサーバーの移行を担当する",
    "我们决定推迟发布",
    "회의에서 예산을 논의했다",
    "Обсудили новый договор",
    "Rewrote the parser in C++",
    "Rewrote the parser in C#",
    "A review of the panel that holds the solar lamp",
    "Put a solar panel on the roof of the old barn",
)


@pytest.fixture(scope="module")
def languages(tmp_path_factory):
    wiki = Wiki.create(tmp_path_factory.mktemp("languages"))
    wiki.commit({"people/aki.md": person("Aki", lines="".join(map(cited_line, SENTENCES)))})
    return wiki


def test_a_hit_is_cited_and_has_the_address_of_its_row(folded):
    hit = folded.json("search", "crane", "--kind", "person")["results"][0]
    assert f"{hit['page']}:{hit['line']}" == address(folded, MIRA, "crane")
    assert (hit["date"], hit["title"], hit["source"]) == ("2026-03-02", "Kickoff", KICKOFF)
    assert f"(source: {KICKOFF})" in folded.run("search", "crane").stdout


@pytest.mark.parametrize(
    ("query", "word"),
    [
        ("migrating battery", "migrate"),
        ("ZURICH", "Zürich"),
        ("wareh", "warehouse"),
        ("mimi's trial", "trial"),
    ],
)
def test_word_forms_accents_beginnings_and_aliases_match(folded, query, word):
    answer = folded.json("search", query)
    assert word in answer["results"][0]["text"] and answer["all_words"]


@pytest.mark.parametrize(
    ("query", "numbers"),
    [
        ("予算", [0]),
        ("東京", [0]),
        ("予算の承認", [0]),
        ("ｻｰﾊﾞｰ", [1]),
        ("推迟", [2]),
        ("예산", [3]),
        ("ДОГОВОР", [4]),
        ("c++", [5]),
        ("solar panel", [8, 7]),
    ],
)
def test_any_language_and_the_closest_wording_first(languages, query, numbers):
    assert found(languages, query) == [SENTENCES[number] for number in numbers]


@pytest.mark.parametrize(
    "query", ['"crane', "crane*", "-crane", "NEAR(crane", "text: crane", "crane'; DROP TABLE entries; --"]
)
def test_a_query_is_only_text(folded, query):
    assert "crane" in folded.run("search", "--", query).stdout


def test_some_of_the_words_are_said_to_be_only_some(folded):
    assert not folded.json("search", "crane zeppelin")["all_words"]
    assert found(folded, "zeppelin") == found(folded, "*") == []


@pytest.mark.parametrize(
    ("arguments", "dates"),
    [
        (("--since", "2026-09-07"), {"2026-09-07"}),
        (("--until", "2026-03-02"), {"2026-03-02"}),
        (("--tag", "#pilots"), {"2026-03-02"}),
        (("--tag", "pilot"), set()),
        (("--attr", "project=heron"), {"2026-03-02"}),
        (("--attr", "project=heron", "--since", "2026-04-01"), set()),
    ],
)
def test_filters_on_dates_and_on_the_notes_labels(folded, arguments, dates):
    assert {hit["date"] for hit in folded.json("search", "okafor", *arguments)["results"]} == dates


@pytest.mark.parametrize("arguments", [("--tag", "supplier"), ("--attr", "region=North")])
def test_a_pages_labels_filter_without_a_query(folded, arguments):
    assert {hit["page"] for hit in folded.json("search", *arguments)["results"]} == {TOMAS}


def test_days_ago_and_text_written_by_hand(wiki):
    recent, old = (datetime.date.today() - datetime.timedelta(days) for days in (3, 9))
    lines = cited_line("Old kiln", old) + f"- {recent}: New **kiln**\n\nLikes a long\nwalk.\n"
    wiki.commit({MIRA: person("Mira Okafor", lines=lines)})
    assert found(wiki, "kiln", "--since", "7d") == ["New kiln"]
    assert found(wiki, "long walks") == ["Likes a long walk."]


@pytest.mark.parametrize(
    "arguments", [(), ("x", "--since", "soon"), ("x", "--kind", "planets"), ("x", "--attr", "region")]
)
def test_bad_arguments_are_usage_errors(folded, arguments):
    assert "unexpected" not in folded.run("search", *arguments, expect=2).stderr


def test_a_learned_fact_is_found_masked_though_it_has_no_page(wiki):
    wiki.run("learn", "--commit", "--tag", "ops", "The staging rack in the cellar costs $9,100 a month.")
    wiki.run("fold")
    (hit,) = wiki.json("search", "cellar", "--tag", "ops")["results"]
    assert (hit["type"], hit["page"]) == ("learned", None)
    assert "[withheld]" in hit["text"] and "9,100" not in hit["text"]
    assert "cellar" in wiki.run("brief").stdout
    wiki.run("retract", hit["source"])
    assert found(wiki, "cellar") == []


def test_an_archived_note_leaves_search_and_still_explains_its_lines(own):
    assert found(own, "crane")
    own.commit({KICKOFF: own.read(KICKOFF).replace("---\n", "---\narchived: true\n", 1)})
    assert found(own, "crane") == []
    assert own.json("why", address(own, MIRA, "crane"))["passage"] == "unchanged"


def test_a_sentence_in_several_places_is_one_result(wiki):
    summary = "\n# Summary\n\n- Bought a loom (source: inbox/call.md, 2026-01-05)\n"
    line = cited_line("Bought a loom")
    wiki.commit({MIRA: person("Mira", lines=line + summary), TOMAS: person("Tomas", lines=line)})
    (hit,) = wiki.json("search", "loom")["results"]
    assert hit["type"] == "line" and len(hit["also"]) == 2
