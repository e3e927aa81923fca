"""What a reviewer reads, as it is sent to GitHub."""

import re
from dataclasses import replace
from urllib.parse import unquote

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from support.remote import note
from support.wiki import meeting, person
from wikifold.config import Config
from wikifold.review.inert import inert, inert_title
from wikifold.review.pull_request import Marker, Quote, ReviewText, read_marker, withdrawn
from wikifold.wiki.events import Candidate, Event, Reason, State
from wikifold.wiki.lines import escape, one_line

NOTE = "inbox/2031-03-04-sync.md"
MARKER = Marker("evt-1", 2, "abc123")
ACTIVE = re.compile(r"@\w|#\d|gh-\d|://|www\.|\[(skip ci|ci skip)]|\*\*\*no_ci|##\[|::", re.IGNORECASE)
HOSTILE = (
    *(
        "@noor",
        "@team/all",
        "closes #1",
        "fixes team/wiki#2",
        "GH-3",
        "&#64;noor",
        "@\u200bnoor",
        "[skip ci]",
    ),
    *(
        "***NO_CI***",
        "![a](https://example.org/a.png)",
        "<img src=a>",
        "www.example.org",
        "::error::a",
        "##[a]",
    ),
    *(
        str(MARKER._replace(withdrawn=True)),
        "`",
        "|",
        "\\",
        "_",
        "~~",
        "$",
        "\n",
        " ",
        "# ",
        "1. ",
        "- ",
        "---",
    ),
)


class Links:
    def view(self, path):
        return "view"

    def edit(self, path):
        return "edit"


def message(*candidates, title="Sync", quote=""):
    asked = tuple(replace(candidate, state=State.ASKED) for candidate in candidates)
    event = Event("evt-1", "team", "research", "", NOTE, escape(title), "2031-03-04", asked)
    quotes = {candidate.id: Quote(quote, (3, 4), "rows") for candidate in asked}
    return ReviewText(event, quotes, Links(), Config()).message(MARKER)


def sent(team, github, files):
    team.push({".wikifold.yml": "labels: []\n"} | files)
    team.action(env=github.environment)
    (request,) = [request for request in github.requests if request.method == "POST"]
    return request.body


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(HOSTILE), min_size=1, max_size=5).map("".join))
@example("---")
@example("## Rates")
def test_a_notes_words_stay_words(text):
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(inert(text))
    parts = [child for token in tokens for child in token.children or ()]
    assert {token.type for token in tokens} <= {"paragraph_open", "inline", "paragraph_close"}
    assert {part.type for part in parts} <= {"text"}
    shown = "".join(part.content for part in parts)
    assert shown.replace("\u200b", "") == one_line(text)
    assert not any(map(ACTIVE.search, (shown, inert(text), inert_title(text))))


@pytest.mark.parametrize("reason", Reason)
def test_no_field_of_any_kind_of_question_acts_on_the_forge(reason):
    words = " ".join(HOSTILE)
    page = "people/@noor #1.md"
    candidate = Candidate(reason, "people", words, page, escape(words), NOTE, 3, 4, (page,), words)
    title, body = message(candidate, title=words, quote=f"Other {words}")
    assert not ACTIVE.search(title + body)
    assert "<img" not in MarkdownIt().render(body)
    assert read_marker(body) == MARKER
    assert read_marker(withdrawn(body)) == MARKER._replace(withdrawn=True)


def test_a_links_own_brackets_do_not_skip_ci():
    assert not ACTIVE.search(
        message(Candidate(Reason.NEW_PAGE, "people", "A", "", "", NOTE), title="skip ci").body
    )


def test_a_huge_review_fits_githubs_limits_and_says_what_it_left_out():
    many = [
        Candidate(reason, "people", f"名前{number}" * 40, "people/a.md", "&" * 900, NOTE)
        for number in range(200)
        for reason in (Reason.NEW_PAGE, Reason.UNCERTAIN)
    ]
    title, body = message(*many, title="Long " * 200)
    assert len(title) <= 256
    assert len(body) <= 65_536
    assert body.count("more, under *Files changed*") == 2
    assert read_marker(body) == MARKER


def test_it_shows_each_line_with_a_link_to_its_row_and_nothing_confidential(team, github):
    text = note("Tomas Reyl", "J. Okafor") + "- Tomas Reyl: The licence costs $48,000 a year.\n"
    pull = sent(
        team, github, {"people/june-okafor.md": person("June Okafor"), "inbox/2031-03-04 (a).md": text}
    )
    assert pull["title"] == "1 new page, 1 question: Weekly sync (2031-03-04)"
    assert "Is “J. Okafor” the same as [people/june-okafor.md]" in pull["body"]
    assert "1 confidential item withheld" in pull["body"]
    assert "48" not in re.sub(r"\(http.*?\)|<!--.*", "", pull["body"])
    wiki = team.pull()
    links = re.findall(r"/blob/(\w+)/(\S+)\?plain=1#L(\d+)", pull["body"])
    rows = [
        wiki.git("show", f"{commit}:{unquote(path)}").split("\n")[int(row) - 1] for commit, path, row in links
    ]
    assert [row.partition(":")[0] for row in rows] == ["- J. Okafor", "- Tomas Reyl"]


def test_a_judgement_call_is_pointed_at_and_not_repeated(team, github):
    said = {"Mara Quill": "We interviewed a candidate for the platform role and plan to make an offer."}
    pull = sent(team, github, {NOTE: meeting(said)})
    assert pull["title"].startswith("High priority")
    assert "#L" in pull["body"]
    assert not re.search("interview|offer", pull["body"])


def test_a_passage_that_was_edited_since_its_fold_is_not_quoted(team, github):
    team.laptop.fold({NOTE: note("Tomas Reyl")})
    pull = sent(team, github, {NOTE: team.laptop.read(NOTE).replace("I finished", "I shredded")})
    assert "shredded" not in pull["body"]
    assert "See [the note]" in pull["body"]
