from dataclasses import replace

import pytest

from support.builtin import CHATTER, lines, meeting, memo, page
from support.markdown import read
from wikifold.config.kinds import DEFAULT_KINDS, OPTIONAL_KINDS
from wikifold.wiki.themes import ranked_themes

RECYCLING = page("themes", "Battery recycling", overview="Recovering lithium and cobalt from used cells.")
FUNDING = page("themes", "Open source funding", overview="Grants and sponsors for maintainers.")
STORAGE = (
    "Cold storage costs rose again. The team compared cold storage vendors. Cold storage retrieval is slow."
)
DEBATE = "".join(
    f"- The team measured {number} nightly restores against the archive cluster in March.\n"
    for number in range(7)
)


def themes(note, *pages):
    return lines(note, *pages, kind="themes")


@pytest.mark.parametrize(
    ("body", "matched"),
    [
        ("The plant recycles 900 batteries a day.", {"Battery recycling"}),
        ("The lab recovers lithium and cobalt from used cells.", {"Battery recycling"}),
        ("The laptop battery died during the demo.", set()),
        ("The scheduler is now open source.", set()),
    ],
)
def test_a_theme_needs_its_title_or_its_overview(body, matched):
    assert set(themes(memo(body), RECYCLING, FUNDING)) == matched


def test_a_heading_ties_its_sentences_to_a_theme():
    note = meeting("## Battery recycling\nThe Ghent plant opened in March.\n## Hiring\nTwo roles are open.")
    assert themes(note, RECYCLING) == {
        "Battery recycling": "Battery recycling: The Ghent plant opened in March."
    }


def test_one_word_in_passing_is_not_enough_in_a_long_note():
    body = "## Cluster\nIn March the team moved the blog, the shop and the pricing page to 3 new hosts."
    note = meeting(f"{CHATTER}\n{body}")
    assert themes(note, page("themes", "Pricing")) == {}


def test_japanese_themes_match():
    note = memo("オルボは電池のリサイクル工場を5月に開設した。")
    assert set(themes(note, page("themes", "電池リサイクル"), page("themes", "採用計画"))) == {
        "電池リサイクル"
    }


def test_ranking_leaves_out_unrelated_themes():
    text = "The plant recycles batteries. A sponsor paid for the cobalt furnace."
    assert ranked_themes([FUNDING, RECYCLING, page("themes", "Hiring")], "", text, 5) == [RECYCLING, FUNDING]


@pytest.mark.parametrize(
    ("theme", "body", "fits"),
    [
        (page("themes", "Money matters"), "## Invoices\nThe treasurer paid 3 late invoices.", True),
        (page("themes", "Finanzen"), "## Budget\nThe treasurer paid 3 late invoices.", True),
        (page("themes", "Money matters"), "## Roof\nThe roof was mended at no cost.", False),
        (page("themes", "Gateway 2"), "## Gateway 3\nGateway 3 went live in May.", False),
        (page("themes", "Premises", topics=("Loading bay",)), "## Loading bay\nThe ramp was mended.", True),
    ],
)
def test_a_theme_is_also_known_by_its_concern_and_its_earlier_lines(theme, body, fits):
    assert (theme.name in themes(meeting(body), theme)) == fits


def test_a_repeated_phrase_is_a_new_theme_unless_another_covers_it():
    assert set(themes(memo(STORAGE))) == {"Cold storage"}
    assert set(themes(memo(STORAGE), page("themes", "Storage", active=False))) == {"Storage"}


@pytest.mark.parametrize(
    ("heading", "proposed"),
    [
        ("Disaster recovery discussion", {"Disaster recovery"}),
        ("General updates", set()),
        ("Announcements", set()),
        ("Mira Okafor", set()),
    ],
)
def test_only_a_topic_becomes_a_new_theme(heading, proposed):
    body = f"## Hiring plan\nThe team opened two backend roles in June.\n## {heading}\n{DEBATE}"
    assert set(themes(meeting(body))) == proposed


def test_a_learned_fact_keeps_its_words_and_goes_to_its_tag():
    note = replace(read(memo("ok so furnace 2 runs at 900 C?")), verbatim=True, tags=("battery-recycling",))
    assert themes(note, RECYCLING) == {"Battery recycling": "ok so furnace 2 runs at 900 C?"}


@pytest.mark.parametrize(
    ("kind", "body", "known", "titles"),
    [
        (
            "decisions",
            "We decided to use Postgres for billing because it locks rows.",
            "",
            {"Use Postgres for billing"},
        ),
        (
            "decisions",
            "We agreed to keep Postgres for billing until June.",
            "Postgres for billing",
            {"Postgres for billing"},
        ),
        ("decisions", "We have not decided on a billing database.", "", set()),
        ("ideas", "Idea: a weekly digest of failed builds.", "", {"A weekly digest of failed builds"}),
    ],
)
def test_optional_kinds_go_by_their_cues(kind, body, known, titles):
    pages = [page(kind, known)] if known else []
    assert set(lines(memo(body), *pages, kind=kind, kinds=(*DEFAULT_KINDS, OPTIONAL_KINDS[kind]))) == titles
    assert lines(memo(body), *pages, kind=kind) == {}


@pytest.mark.parametrize(
    ("theme", "body", "fits"),
    [
        ("Configuration", "## Config fallback\nThe loader reads 2 files since May.", True),
        ("Regatta", "## Herbstregatta\nDer Start wurde auf den 9. Oktober verschoben.", True),
        ("Catering revamp", "## Catering\nThe galley served 40 lunches in May.", True),
        ("Moorings", "## Reports\n- Moorings\n  - The club added 4 berths.", True),
        ("Moorings", "## Harbour\n- Moorings\n  - The club added 4 berths.", True),
        ("Community", "## Communication\nThe newsletter went out on 4 May.", False),
    ],
)
def test_a_title_is_known_when_shortened_compounded_or_below_another(theme, body, fits):
    assert (theme in themes(meeting(body), page("themes", theme))) == fits


def test_a_word_in_every_topic_is_no_sign_of_one_theme():
    parts = ("hull", "rigging", "engine", "cabin")
    body = "".join(f"## Kestrel {part}\nThe yard finished 3 repairs on 4 May.\n" for part in parts)
    told = themes(meeting(f"## Thanks\n{CHATTER}\n{body}"), page("themes", "Kestrel engine"))
    assert told == {"Kestrel engine": "Kestrel engine: The yard finished 3 repairs on 4 May."}
