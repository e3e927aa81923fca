import pytest

from wikifold.search.causes import causal_links, phrase_key


@pytest.mark.parametrize(
    ("sentence", "links"),
    [
        ("The storm caused a ferry outage.", ["The storm|causes|a ferry outage"]),
        ("On Ferries: Mira noted that fog has led to delays.", ["fog|causes|delays"]),
        ("The outage was caused by a loose cable.", ["a loose cable|causes|The outage"]),
        ("The launch slipped due to a late audit, sadly.", ["a late audit|causes|The launch slipped"]),
        ("Because the pump broke, the trial stopped.", ["the pump broke|causes|the trial stopped"]),
        ("The release is blocked by a licence question.", ["a licence question|prevents|The release"]),
        ("Caching enables offline builds.", ["Caching|enables|offline builds"]),
        ("Frost caused leaks, which led to rot.", ["Frost|causes|leaks", "leaks|causes|rot"]),
        ("部品不足により出荷が遅延した。", ["部品不足|causes|出荷が遅延した"]),
        ("雨が強いので延期した(森)", ["雨が強い|causes|延期した"]),
        ("台風が停電を引き起こした。", ["台風|causes|停電"]),
        ("会場が狭いため、定員を減らした。", ["会場が狭い|causes|定員を減らした"]),
    ],
)
def test_a_stated_cause_is_a_link(sentence, links):
    assert ["|".join(link) for link in causal_links(sentence)] == links


@pytest.mark.parametrize(
    "sentence",
    [
        "The outage was not caused by the storm.",
        "The storm never caused an outage.",
        "The storm caused no outage.",
        "The outage wasn't due to the storm.",
        "Was the outage caused by the storm?",
        "Fog may have led to delays.",
        "Fog led to delays (speculation)",
        "This caused an outage.",
        "The report is due to arrive on Monday.",
        "The team listed root causes of the outage.",
        "The account was blocked last week.",
        "The outage caused a loss of [withheld].",
        "部品不足により出荷が遅延するかもしれない。",
        "会場が狭いので定員を減らしたい。",
        "品質を高めるために検査を増やした。",
    ],
)
def test_a_denial_a_guess_or_a_look_alike_is_none(sentence):
    assert list(causal_links(sentence)) == []


@pytest.mark.parametrize(
    ("one", "other"), [("a ferry outage", "The ferry outages"), ("出荷が遅延した", "出荷の遅延")]
)
def test_two_wordings_are_one_factor(one, other):
    assert phrase_key(one) == phrase_key(other) != phrase_key(f"no {one}")
