import json
import re

import pytest

from support.asking import KICKOFF, MIRA, TOMAS, address, cited_line, found
from support.model import Answer, serve_model
from support.wiki import entity, person

CALL = "inbox/2026-04-01-call.md"
NOTE = """\
# Orvo Robotics call

## Notes

- Orvo Robotics decided to ship the winch on 4 May.
- Orvo Robotics agreed to repaint the gantry in turquoise.
- The winch costs $731,000.
- We interviewed Quentin Abara for the designer role.

## Parking

- fwiw gate code sign is behind the rhododendron

## Confidential

- The winch audit caused a walkout.
"""
MOVED = "# Orvo Robotics call\n\n- Orvo Robotics moved the winch shipment from 4 May to 18 May.\n"
EVERYTHING = "winch gantry turquoise costs interviewed designer audit walkout rhododendron"


@pytest.fixture
def called(wiki):
    wiki.commit({"entities/orvo-robotics.md": entity("Orvo Robotics")})
    wiki.fold({CALL: NOTE})
    return wiki


def all_that_comes_out(wiki):
    """From both commands, in the index, and in what a model is sent."""
    asked = (wiki.run("ask", word, "--json").stdout for word in EVERYTHING.split())
    searched = (wiki.run("search", "--notes", word, "--json").stdout for word in EVERYTHING.split())
    with serve_model(Answer('{"sentences": []}')) as server:
        wiki.run("ask", "What is new?", env=large(server))
    stored = (wiki.root / ".git/wikifold/index.sqlite").read_bytes().decode(errors="replace")
    return " ".join((*asked, *searched, stored, *(r.prompt for r in server.requests))).lower()


def large(server):
    return server.env | {"WIKIFOLD_MODEL_SIZE": "large"}


def says(text, cited, **more):
    def reply(request):
        sentences = [{"lines": [request.number_of(cited)], "text": text}]
        return Answer(json.dumps({"sentences": sentences, **more}))

    return reply


def judges(text, verdict):
    """Any other line is one that the check planted."""

    def reply(request):
        rows = re.findall(r"(?m)^(\d+)\. (.*)", request.prompt.rpartition("\nLINES\n")[2])
        verdicts = [{"line": n, "verdict": verdict if row == text else "unsupported"} for n, row in rows]
        return Answer(json.dumps({"verdicts": verdicts}))

    return reply


def test_without_a_model_it_gives_the_passages_that_answer(folded):
    answer = folded.json("ask", "What will power the crane sensors?")
    first = answer["citations"][0]
    assert answer["found"] and answer["answer"] is None and "solar batteries" in first["text"]
    assert (first["page"], first["source"], first["date"]) == (MIRA, KICKOFF, "2026-03-02")


def test_a_good_answer_comes_without_what_only_stood_beside_it(wiki):
    wiki.commit({"entities/orvo-robotics.md": entity("Orvo Robotics")})
    said = ("The launch is set for 4 May.", "The audit starts on 9 June.", "Orvo Robotics hired 3 welders.")
    wiki.fold({CALL: "# Orvo Robotics call\n\n" + "".join(f"- {text}\n" for text in said)})
    (only,) = wiki.json("ask", "When is the launch?")["citations"]
    assert only["page"] and "4 May" in only["text"]


def test_a_question_about_one_person_is_not_answered_with_another(wiki):
    owed, other = (
        cited_line("I owe Tomas the rota."),
        "- 2026-02-02: [Call] Sent Mira a plan. (source: inbox/b.md)\n",
    )
    wiki.commit({MIRA: person("Mira Okafor", lines=other), TOMAS: person("Tomas Lind", lines=owed)})
    assert {each["page"] for each in wiki.json("ask", "What do I owe Mira?")["citations"]} == {MIRA}


def test_it_says_when_the_wiki_does_not_know(folded):
    assert folded.json("ask", "Who owns the submarine?")["found"] is False
    assert folded.run("ask", "Who owns the submarine?").stdout == "The wiki does not say.\n"
    assert "there is no question" in folded.run("ask", " ", expect=2).stderr


def test_a_question_for_a_name_or_figure_is_declined_when_only_its_subject_is_known(wiki):
    said = (
        "The quay must be resurfaced before winter.",
        "Fenwick will paint the gantry.",
        "The gantry needs 40 bolts.",
    )
    wiki.write({"entities/orvo-robotics.md": entity("Orvo Robotics") + "".join(map(cited_line, said))})
    known = ("Who is Fenwick?", "Which firm paints the gantry?", "How many bolts does the gantry need?")
    unknown = ("Which firm resurfaces the quay?", "How much will resurfacing the quay take?")
    assert [wiki.json("ask", question)["found"] for question in known + unknown] == [
        True,
        True,
        True,
        False,
        False,
    ]


def test_a_loose_question_prints_a_few_passages_and_counts_the_rest(wiki):
    lines = (
        cited_line(f"The gantry is {colour}.", f"2026-03-0{day}")
        for day, colour in enumerate(("red", "old", "tall", "wet", "loud", "idle"), 1)
    )
    wiki.write({"entities/orvo-robotics.md": entity("Orvo Robotics") + "".join(lines)})
    shown = wiki.run("ask", "What about the gantry?").stdout
    assert shown.count("The gantry is") == 4 and "2 more passages" in shown
    assert wiki.run("ask", "--all", "What about the gantry?").stdout.count("The gantry is") == 6


@pytest.mark.parametrize("question", ['"', "crane* NEAR(a b) OR {text}: -x", "???", "の", "a " * 3000])
def test_a_question_is_only_words(folded, question):
    assert "citations" in folded.json("ask", question)


def test_what_stayed_in_a_note_is_found_only_on_request(wiki):
    wiki.commit({CALL: f"---\nstatus: processed\n---\n{NOTE}"})
    assert found(wiki, "rhododendron") == []
    (hit,) = wiki.json("search", "rhododendron", "--notes")["results"]
    assert (hit["type"], hit["source"], hit["page"]) == ("note", CALL, None)
    assert found(wiki, "rhododendron", "--notes", "--since", "2026-04-02") == []
    assert "rhododendron" in wiki.run("ask", "Where is the gate code sign?").stdout


def test_the_current_answer_comes_first_and_the_old_one_is_marked(called):
    called.fold({"inbox/2026-04-20-call.md": MOVED})
    first, *others = called.json("ask", "When does the winch ship?")["citations"]
    assert "18 May" in first["text"] and first["superseded_by"] is None
    assert others and all(old["superseded_by"] == f"{first['page']}:{first['line']}" for old in others)


def test_nothing_withheld_or_held_comes_out(called):
    shown = all_that_comes_out(called)
    assert "rhododendron" in shown
    assert [word for word in ("731,000", "quentin", "designer", "walkout") if word in shown] == []


def test_nothing_retracted_comes_out(called):
    assert "turquoise" in all_that_comes_out(called)
    called.run("retract", address(called, "entities/orvo-robotics.md", "turquoise"))
    shown = all_that_comes_out(called)
    assert "turquoise" not in shown and "rhododendron" in shown
    called.run("retract", CALL)
    assert "rhododendron" not in all_that_comes_out(called)


def test_words_that_no_fold_has_checked_do_not_come_out(called):
    called.commit(
        {"inbox/later.md": "Saw a narwhal.\n", "inbox/d.md": "---\nstatus: draft\n---\nA narwhal.\n"}
    )
    called.commit({CALL: called.read(CALL).replace("rhododendron", "narwhal")})
    assert found(called, "narwhal", "--notes") == []


def test_a_model_gives_a_checked_answer_with_its_citations(called):
    text = "The winch is to ship on 4 May."
    with serve_model(says(text, "4 May"), judges(text, "supported")) as server:
        answer = called.json("ask", "When does the winch ship?", env=large(server))
    assert (answer["answer"], answer["warning"], answer["usage"]["calls"]) == (text, None, 2)
    assert [citation["source"] for citation in answer["citations"]] == [CALL]


def test_a_small_model_is_checked_word_for_word(called):
    text = "Orvo Robotics decided to ship the winch on 4 May."
    with serve_model(says(text, "4 May")) as server:
        assert called.json("ask", "When does the winch ship?", env=server.env)["answer"] == text
    with serve_model(says(text.replace("ship", "scrap"), "4 May")) as server:
        assert "scrap" not in called.run("ask", "When does the winch ship?", env=server.env).stdout


@pytest.mark.parametrize(
    ("text", "verdict"), [("The winch ships on 9 June.", "supported"), ("The winch sank.", "unsupported")]
)
def test_an_answer_that_fails_its_check_gives_way_to_its_passages(called, text, verdict):
    with serve_model(says(text, "4 May"), judges(text, verdict)) as server:
        answer = called.json("ask", "When does the winch ship?", env=large(server))
    assert answer["answer"] is None and "failed its check" in answer["warning"]
    assert "4 May" in answer["citations"][0]["text"]


def test_an_answer_that_the_check_finds_sensitive_is_not_given(called):
    text = "The winch is to ship on 4 May."
    with serve_model(says(text, "4 May"), judges(text, "sensitive")) as server:
        answer = called.json("ask", "When does the winch ship?", env=large(server))
    assert (answer["found"], answer["answer"], answer["citations"]) == (False, None, [])


def test_a_model_may_search_again_once_and_may_decline(called):
    called.commit({MIRA: person("Mira Okafor") + "\n# Hobbies\nKeeps bees.\n"})
    with serve_model(Answer('{"sentences": [], "search": ["bees"]}')) as server:
        answer = called.json("ask", "Who is an apiarist?", env=large(server))
    assert answer["found"] is False
    assert ["Keeps bees" in request.prompt for request in server.requests] == [False, True]


def test_a_model_that_fails_is_an_error(called):
    with serve_model(Answer("no such key", status=401)) as server:
        result = called.run("ask", "winch", env=server.env, expect=1)
    assert not result.stdout and "key" in result.stderr


def test_what_a_model_held_in_the_fold_does_not_come_out(wiki):
    text = "Orvo Robotics agreed to repaint the gantry in turquoise."

    def writes(request):
        line = {"passages": [request.number_of("turquoise")], "text": text, "pages": []}
        return Answer(json.dumps({"lines": [line]}))

    wiki.commit({"entities/orvo-robotics.md": entity("Orvo Robotics")})
    with serve_model(writes, judges(text, "sensitive")) as server:
        wiki.fold({CALL: NOTE}, env=large(server))
    shown = all_that_comes_out(wiki)
    assert "rhododendron" in shown and "turquoise" not in shown


def test_a_question_finds_an_abbreviation_and_warns_of_a_poor_fit(wiki):
    wiki.commit({MIRA: person("Mira Okafor") + "\n# Papers\nSigned the NDA.\n\nKeeps bees.\n"})
    assert wiki.json("ask", "non-disclosure agreement")["citations"][0]["text"] == "Signed the NDA."
    assert wiki.json("ask", "Who keeps bees?")["warning"] is None
    assert "come closest" in wiki.json("ask", "Did the bees survive winter?")["warning"]
