import json

import pytest

from support.model import MODEL, Answer, serve_model
from support.sources import read_one
from wikifold.config import Config
from wikifold.errors import ModelError
from wikifold.extract.capture import Captured, find_items


def by_rules(text: str) -> Captured:
    return find_items(read_one("captured.md", text), Config())


def by_model(text: str, answer: Answer) -> tuple[list[tuple[str, str]], str]:
    with serve_model(answer) as server:
        found = find_items(
            read_one("captured.md", text),
            Config(model=MODEL, api_base=server.url, retries=0, model_size="small"),
        )
    return [(item.type, item.text) for item in found.items], server.requests[0].prompt


def reply(*rows: tuple[int, str, str]) -> Answer:
    return Answer(
        json.dumps({"items": [{"lines": [n], "type": kind, "text": text} for n, kind, text in rows]})
    )


@pytest.mark.parametrize(
    ("text", "item_type"),
    [
        ("We decided to move the kiln.", "decision"),
        ("Decision: use gas", "decision"),
        ("No gas in the new hall. Settled it with the landlord.", "decision"),
        ("Kiln. Booked for the whole of May.", "note"),
        ("The landlord picked the flue. Steel.", "decision"),
        ("must chase the landlord", "task"),
        ("It turns out the hall has no gas line.", "discovery"),
        ("Correction: the kiln came from Orvo, not Kelp.", "correction"),
        ("The manual is at [Orvo](https://example.org/kiln).", "reference"),
        ("https://example.org/kiln", "reference"),
        ("Ada Voss runs the pilot.", "note"),
        ("The npm build uses pnpm and gRPC over TLS.", "note"),
        ("Krzysztof Szczepański prowadzi wdrożenie.", "note"),
        ("Der Brennofen steht jetzt im Erdgeschoss.", "note"),
        ("窯を北ホールに移すことを決定した。", "decision"),
    ],
)
def test_an_item_keeps_its_words_and_gets_a_type(text, item_type):
    assert [(item.type, item.text) for item in by_rules(text).items] == [(item_type, text)]


def test_a_sentence_of_another_type_is_another_item():
    found = by_rules("We decided to move the kiln. It turns out the hall has no gas line.")
    assert [item.type for item in found.items] == ["decision", "discovery"]


def test_dictation_is_cut_between_thoughts_and_not_inside_one():
    text = (
        "um remind me to order the white clay and then we decided to hire the north hall also Ada also glazes"
    )
    assert [(item.type, item.text) for item in by_rules(text).items] == [
        ("task", "remind me to order the white clay"),
        ("decision", "we decided to hire the north hall also Ada also glazes"),
    ]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("the kiln is booked for monday new line order more white clay", 2),
        ("the blue glaze has run out again Ada wants the north hall", 2),
        ("the kiln stays cold because Ada wants a new line of cups", 1),
        ("buy more white clay the roof people are coming on monday and I have to ring the bank", 3),
        ("ask the glaze supplier whether the blue powder is still sold", 1),
    ],
)
def test_dictation_is_cut_at_spoken_punctuation_and_at_a_new_subject(text, count):
    assert len(by_rules(text).items) == count


def test_a_pronoun_stays_with_its_sentence_and_greetings_go():
    (item,) = by_rules("Hi team! Ada Voss joined Orvo. She leads the pilot. Thanks a lot, talk soon!").items
    assert item.text == "Ada Voss joined Orvo. She leads the pilot."


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("asdf qwer zxcv", "gibberish"),
        ("sdkfj lskdjf woeiru xkcjv", "gibberish"),
        ("blah blah foo bar", "gibberish"),
        ("Lorem ipsum dolor sit amet, consectetur adipiscing elit.", "gibberish"),
        ("123 456 789", "gibberish"),
        ("Thanks so much, have a great weekend!", "pleasantries"),
        ("Hi Ada, how are you doing today? Hope all is well.", "pleasantries"),
        ("お疲れ様です。ありがとうございました。", "pleasantries"),
        ("kiln", "fragments"),
        ("Off the record: Orvo is buying Kelp.", "confidential"),
    ],
)
def test_nothing_is_captured_and_the_reason_is_given(text, reason):
    found = by_rules(text)
    assert found.items == ()
    assert reason in found.reason


def test_a_confidential_section_is_left_out_and_counted():
    found = by_rules("The kiln has been moved.\n\n## Confidential\n\nWe decided to buy Kelp.\n")
    assert ([item.text for item in found.items], found.withheld) == (["The kiln has been moved."], 1)


def test_a_model_sees_masked_text_and_its_items_are_checked():
    text = "Well, we decided to move the kiln. The hall has no gas line. The kiln cost $40,000 in total."
    answer = reply(
        (1, "decision", "We decided to move the kiln."),
        (2, "discovery", "Orvo cut the gas line in March."),
        (3, "note", "The kiln cost [withheld] in total."),
        (9, "note", "Ada Voss resigned."),
    )
    items, prompt = by_model(text, answer)
    assert "40,000" not in prompt
    assert items == [
        ("decision", "We decided to move the kiln."),
        ("discovery", "The hall has no gas line."),
        ("note", "The kiln cost $40,000 in total."),
    ]


def test_a_failing_model_is_an_error_and_no_switch_to_the_rules():
    with pytest.raises(ModelError):
        by_model("We decided to move the kiln.", Answer("not json"))
