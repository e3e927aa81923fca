"""Names, numbers and dates are compared with the evidence by value. The note is of Monday 2 March 2026."""

import pytest

from support.claims import note_of
from wikifold.claims import Claim, Extraction, Subject
from wikifold.config import Config
from wikifold.notes.model import Participant
from wikifold.verify.admit import admit
from wikifold.verify.facts import Facts
from wikifold.wiki.catalog import Catalog


def refusal(passage, text):
    note = note_of(
        passage, "Greta counted 77 crates.", participants=(Participant("Ines Vogel", "Tarn Mills"),)
    )
    claim = Claim(text, (0,), Subject("themes", "Any"))
    return "".join(admit(Extraction((claim,)), note, Catalog(), Config()).dropped)


@pytest.mark.parametrize(
    ("passage", "text"),
    [
        ("sold 1.2k looms", "Sales reached 1,200 looms."),
        ("twenty-five looms, a dozen spare", "There are 25 looms and twelve are spare."),
        ("Wir haben 1.200 Stück und 2,5 Tonnen.", "They have 1,200 pieces and 2.5 tonnes."),
        (
            "会員は3万5000人、締切は9月30日。",
            "The club has 35,000 members, and the deadline is 30 September.",
        ),
        ("ships 2026-09-30", "It ships on Sept 30th."),
        ("ships 30/9", "It ships on September 30."),
        ("Lieferung am 4. Oktober", "The delivery is on October 4."),
        ("due fri, call at 15:00", "It is due on Friday, 6 March, and the call is at 3pm."),
        ("ines will weave it", "Ines Vogel of Tarn Mills will weave it."),
        ("The looms arrive on 30 September.", "織機は9月30日に届く。"),
        ("the loom is late", "Der Webstuhl ist nicht pünktlich, und das ist ein Problem."),
    ],
)
def test_the_same_value_in_other_words_is_backed(passage, text):
    assert refusal(passage, text) == ""


@pytest.mark.parametrize(
    ("passage", "text", "what"),
    [
        ("sold 40 looms", "They sold 4 looms.", "number"),
        ("sold 40 looms", "They sold 77 looms.", "number"),
        ("sold 40 looms", "They sold 40 thousand looms.", "number"),
        ("sold three looms", "They sold five looms.", "number"),
        ("needs version 1.10", "It needs version 1.1.", "number"),
        ("ships 4 May, back 9 June", "It ships on 9 May.", "date"),
        ("ships in May", "It ships in June.", "date"),
        ("due Friday", "It is due on Thursday.", "date"),
        ("締切は9月30日。", "締切は10月30日。", "date"),
        ("Ines will weave it", "Greta will weave it.", "name"),
        ("Ines will weave it", "Ines will weave it for Quorlex.", "name"),
        ("Ines will weave it", "Ines Brandt will weave it.", "name"),
        ("佐藤さんが担当する。", "田中さんが担当する。", "name"),
    ],
)
def test_another_value_is_refused(passage, text, what):
    assert f"a {what} that" in refusal(passage, text)


@pytest.mark.parametrize(
    ("passage", "date", "stands"),
    [
        ("by Friday", "2026-03-06", True),
        ("by Friday", "2026-03-05", False),
        ("by Friday", "2026-05-01", False),
        ("tomorrow", "2026-03-03", True),
        ("in two weeks", "2026-03-16", True),
        ("in two weeks", "2026-03-17", False),
        ("this week", "2026-03-06", True),
        ("by end of June", "2026-06-30", True),
        ("4月10日まで", "2026-04-10", True),
        ("by 10 April", "2031-04-10", False),
        ("soon", "2026-03-06", False),
        ("by Friday", "Friday", False),
    ],
)
def test_a_due_date_stands_only_if_the_passage_gives_it(passage, date, stands):
    note = note_of(passage)
    assert Facts(note, Catalog(), Config()).due(date, note.passages) == date * stands
