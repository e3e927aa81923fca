import pytest

from wikifold.language.sentences import sentences
from wikifold.text.plain import plain


@pytest.mark.parametrize(
    ("markdown", "words"),
    [
        ("**Hot** _and_ *dry* ==now==", "Hot and dry now"),
        ("[the [new] kiln](https://example.com/a_(b)) ![photo](a.png)", "the [new] kiln"),
        ("[[kilns/north|North]] <b>site</b><br>two &amp; <!-- no -->three", "North site two & three"),
        ("`a*b*` snake_case_name 2 * 3 * 4 \\*x\\*", "a*b* snake_case_name 2 * 3 * 4 *x*"),
        ("Vec<T> from <nick>", "Vec<T> from <nick>"),
        ("due ~~Monday~~ Friday", "due Friday"),
        ("Jose\u0301\xa0Or\u200br", "José Orr"),
    ],
)
def test_plain(markdown, words):
    assert plain(markdown) == words


@pytest.mark.parametrize(
    "expected",
    [
        ["Dr. A. Voss met Orvo Ltd. CEO Bo, e.g. on Jan. 5.", "It is v1.2.", "Done?", "Yes!"],
        ["It fell to 120 ms.", "Ms. Voss took 1 hr.", "Done."],
        ["It went to Orvo Inc.", "They agreed (see No. 4. Or 5)."],
        ["Read [Kilns. A history](https://example.com).", "Am 4. März brennt er."],
        ["「割れた。直す」と話した。", "来週にする。"],
    ],
)
def test_sentences(expected):
    assert sentences(" ".join(expected)) == expected
