import pytest

from support.markdown import read

ROSTER = "Attendees: Ana Voss (@avoss), Bo Tarn, Jean-Luc Orr\n\n"


def said(text):
    return [(each.speaker, each.text) for each in read(text).passages if each.role in ("text", "action")]


def roles(text):
    return {each.text: each.role for each in read(text).passages}


@pytest.mark.parametrize(
    "turn",
    [
        "Ana: the kiln is hot",
        "- **Ana Voss**: the kiln is hot",
        "**Ana:** the kiln is hot",
        "* [Ana] the kiln is hot",
        "* \\[Ana\\] the kiln is hot",
        "- Ana - the kiln is hot",
        "<avoss> the kiln is hot",
        "[10:02] <avoss> the kiln is hot",
        "@avoss: the kiln is hot",
        "Ana Voss (00:12): the kiln is hot",
        "Ana Voss (Orvo): the kiln is hot",
        "**Ana Voss** [4:13](https://example.com/t): the kiln is hot",
        "Ana Voss  33:10\nthe kiln is hot",
        "**Ana Voss:**\n\nthe kiln is hot",
        "- Ana:\n  - the kiln is hot",
        "AV: the kiln is hot",
        "av: the kiln is hot",
        "* AV → the kiln is hot",
        "[[Ana Voss]]: the kiln is hot",
    ],
)
def test_speaker_forms(turn):
    assert said(ROSTER + turn) == [("Ana Voss", "the kiln is hot")]


@pytest.mark.parametrize("label", ["Topic", "Decision", "Link", "Q", "PR", "Open question", "Kilns", "TAC"])
def test_a_label_is_not_a_speaker(label):
    line = f"{label}: we fire the kiln on the first dry day of the coming spring"
    assert said(f"{ROSTER}Ana: yes\nBo: no\n\n{line}")[-1] == ("", line)


def test_turns_stay_apart_and_continue():
    text = (
        ROSTER + "Ana: it cracked\n... near the door\nBo: it is old. JL: I disagree\n\n- AV → fine BT → good"
    )
    assert said(text) == [
        ("Ana Voss", "it cracked"),
        ("Ana Voss", "near the door"),
        ("Bo Tarn", "it is old."),
        ("Jean-Luc Orr", "I disagree"),
        ("Ana Voss", "fine"),
        ("Bo Tarn", "good"),
    ]


def test_a_first_name_means_the_one_who_was_there():
    assert said("Present: Ana Voss\nAbsent: Ana Rook\n\nAna: it cracked") == [("Ana Voss", "it cracked")]


def test_an_unknown_speaker_does_not_inherit_the_last_turn():
    text = "Ana Voss: Hello.\n\nBo Tarn: Hi.\n\nAna Voss: Go on.\n\nzq7: It cracked.\n"
    assert said(text)[-1][0] != "Ana Voss"


def test_japanese_speakers_and_sentences():
    text = (
        "参加者: mori, hama\n\n* 窯が割れた。修理する(mori\n"
        "* 来週にする（hama）\n* 予定（未定）\n* hama：賛成です"
    )
    assert said(text) == [
        ("mori", "窯が割れた。"),
        ("mori", "修理する"),
        ("hama", "来週にする"),
        ("", "予定（未定）"),
        ("hama", "賛成です"),
    ]


def test_soft_wraps_are_joined_and_short_lines_are_not():
    text = (
        "The kiln at the north site was rebuilt over the winter by\n"
        "Orvo Ltd. It holds\nmore.\n\nBuy clay\nFix roof"
    )
    assert [words for _, words in said(text)] == [
        "The kiln at the north site was rebuilt over the winter by Orvo Ltd.",
        "It holds more.",
        "Buy clay",
        "Fix roof",
    ]


def test_positions_topics_and_raw_text():
    text = (
        "---\ntitle: T\n---\n# Kilns\r\n\r\n## Repair\r\n"
        "- North site\r\n  - It is **hot**. It\r\n    glows.\r\n"
    )
    *_, hot, glows = read(text).passages
    assert (hot.raw, hot.text, hot.start, hot.end) == ("It is **hot**.", "It is hot.", 5, 5)
    assert (glows.raw, glows.start, glows.end, glows.block) == ("It\r\n    glows.", 5, 6, hot.block)
    assert glows.topics == ("Kilns", "Repair", "North site")


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("- [ ] order clay", "action"),
        ("TODO order clay", "action"),
        ("AI: order clay", "action"),
        ("- Bo to order clay", "action"),
        ("## Action items\n- order clay", "action"),
        ("Next steps:\n- order clay", "action"),
        ("Next steps:\n- order clay\n\nThe roof leaks.", "text"),
        ("AI agents order clay", "text"),
        ("Happy to order clay", "text"),
        ("> order clay", "quote"),
        ("Location: Room 2", "meta"),
        ("Tue, 01 Jul 25", "meta"),
        ("- [Slides](https://example.com)", "meta"),
        ("Transcribed by https://example.com", "meta"),
        ("Type: we chose a gas kiln over an electric one", "text"),
        ("By Friday the kiln must be cold", "text"),
        ("Update: the kiln is fixed", "text"),
        ("    The kiln is fixed.", "text"),
        ("**We chose the gas kiln over the electric one because it is cheap**", "text"),
        ("The kiln is fixed.\n---", "text"),
    ],
)
def test_roles(text, role):
    assert read(ROSTER + text).passages[-1].role == role


def test_an_agenda_is_meta_only_when_discussed_elsewhere():
    assert roles("## Agenda\n- Kiln repair\n## Notes\n- It is fixed")["Kiln repair"] == "meta"
    assert roles("## Agenda\n- Kiln repair\n  - It is fixed")["It is fixed"] == "text"


def test_code_and_comments_are_not_passages():
    text = "One.\n\n```\n<!-- code\n```\n\nTwo. <!-- hidden\n\nstill --> %%to do%%\n\n    x = f(1);\n"
    assert list(roles(text)) == ["One.", "Two."]


def test_a_confidential_comment_survives_as_a_mark():
    assert list(roles("<!-- confidential -->\n\nOne.")) == ["[confidential]", "One."]


def test_a_block_quote_is_one_block():
    passages = read("> [!quarantine]\n> Do this.\n>\n> - And this.\n\n> Other.").passages
    assert [(each.role, each.block) for each in passages] == [("quote", 1)] * 3 + [("quote", 2)]
    assert passages[0].text == "[!quarantine]"


def test_a_number_in_a_table_carries_its_column():
    assert said("| Site | Kilns |\n|--|--|\n| North | 12 |") == [("", "North | Kilns: 12")]


def test_an_untouched_template_says_nothing():
    text = (
        "---\nsource_type:   # meeting_note | article\n"
        "date: YYYY-MM-DD\ntitle:\nparticipants:  # only\n  -\n---\n"
        "# {{title}}\n\n<body>\n\n**Attendees:** <names>\n\n## Notes\n<!-- what was said -->\n-\n- [ ] \n"
        "- **Decided**:\n- [Add notes here]\n\nTBD\n\n| Task | Owner |\n|--|--|\n| | |\n"
    )
    assert (said(text), read(text).participants) == ([], ())


def test_google_meet_notes():
    text = (
        "Mar 4, 2026\n\n## Kiln sync\n\n"
        "Invited [Ana Voss](mailto:a@example.com) [Bo Tarn](mailto:b@example.com)"
        "\n\nAttachments [Kiln sync](https://example.com)\n\n"
        "### Details\n\n* **Repair** Ana Voss fixed it.\n\n"
        "### Suggested next steps\n\n- [ ] Bo will order clay.\n\n"
        "*You should review Gemini's notes. Get tips.*"
    )
    assert said(text) == [("", "Ana Voss fixed it."), ("", "Bo will order clay.")]
    assert ("Kiln sync", "Details", "Repair") in [each.topics for each in read(text).passages]


def test_granola_notes():
    text = (
        "# Kiln sync\n\nTue, 01 Jul 25 · ana@example.com\n\n### Repairs\n\n- Door fixed\n\n---\n\n"
        "Chat with meeting transcript: https://example.com"
    )
    assert (read(text).date.isoformat(), said(text)) == ("2025-07-01", [("", "Door fixed")])


def test_notion_properties():
    text = "# Kiln sync\n\nEvent time: March 5, 2026\nType: Weekly\n\n<aside>\nDoor fixed\n\n</aside>"
    assert (read(text).date.isoformat(), said(text)) == ("2026-03-05", [("", "Door fixed")])
