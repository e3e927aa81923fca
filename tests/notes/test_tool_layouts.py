"""Passages of notes as meeting tools, chats and outliners lay them out."""

import pytest

from support.markdown import read
from wikifold.guard import Guard
from wikifold.notes.model import STATEMENT_ROLES


def said(text):
    return [
        (each.role, each.speaker, each.text) for each in read(text).passages if each.role in STATEMENT_ROLES
    ]


def texts(text):
    return [words for _, _, words in said(text)]


def tree(text):
    passages = read(text).passages
    return [(passages[each.parent].text, each.text) for each in passages if each.parent >= 0]


@pytest.mark.parametrize("tasks", ["## Action items", "**Action items**", "Next steps:"])
@pytest.mark.parametrize("layout", ["**{}**\n{}", "{}\n- {}", "- {}\n  - {}", "### {}\n{}", "**{}:**\n{}"])
def test_a_name_over_tasks_owns_them(tasks, layout):
    if layout.startswith("###") and not tasks.startswith("##"):
        tasks = "## Tasks"
    owned = (("Anna Voss", "Order the clay"), ("Robert Tarn", "Fix the flue"))
    text = "\n\n".join(layout.format(owner, f"{task} (41:10)") for owner, task in owned)
    assert said(f"{tasks}\n\n{text}") == [("action", *each) for each in owned]


def test_a_new_topic_after_the_tasks_is_no_owner():
    text = "**Action items**\n- order clay\n\n**Kestrel Ridge**\n- it leaks"
    text += "\n\n## Tasks\n## Grace Period\nIt ends."
    assert said(text)[1:] == [("text", "", "it leaks"), ("text", "", "It ends.")]


@pytest.mark.parametrize("heading", ["🔥 **Firing** (02:10 - 11:45)", "Firing (02:10 - 11:45)", "Firing"])
def test_a_line_above_bullets_heads_them(heading):
    ((above, below),) = tree(f"{heading}\n- the kiln is hot")
    assert (above.lstrip("🔥 "), below) == ("Firing", "the kiln is hot")


def test_plain_headings_above_paragraphs():
    first, second = "The north kiln cracked during the last firing.", "Anna found a cheaper source of cobalt."
    assert tree(f"Kiln repair\n{first}\n\nGlaze costs\n\n{second}") == [
        ("Kiln repair", first),
        ("Glaze costs", second),
    ]


def test_one_jotting_above_a_sentence_is_no_heading():
    assert tree("Kiln still cold\nAnna found a cheaper source of cobalt.") == []


def test_a_time_of_day_stays_and_a_stamp_goes():
    assert texts("We fire on Friday (10:30).") == ["We fire on Friday (10:30)."]
    assert texts("It cracked (00:12:05). We wait (10:30).") == ["It cracked.", "We wait."]


@pytest.mark.parametrize("label", ["{}  9:4{} AM", "{}\n  9:4{} AM", "{} [9:4{} AM]", "{} Today at 9:4{} AM"])
def test_a_pasted_chat(label):
    text = (
        f"#kiln-room\n\n{label.format('Anna Voss', 1)}\nit cracked :scream: (edited)\n:eyes: 3\n\n"
        f"2 replies\nLast reply today at 9:50 AM\n\n{label.format('Bo Tarn', 3)}\non it\n"
    )
    assert said(text) == [("text", "Anna Voss", "it cracked"), ("text", "Bo Tarn", "on it")]
    assert [who.name for who in read(text).participants] == ["Anna Voss", "Bo Tarn"]


@pytest.mark.parametrize("device", ["Bo's iPhone", "Conference Room B", "iPad"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_device_has_a_turn_of_its_own_and_is_no_participant(device, gap):
    text = gap.join(["Anna Voss: I fired it.", f"{device}: I sold it.", "Cyrus Quell: I agree."])
    assert [speaker for _, speaker, _ in said(text)] == ["Anna Voss", device, "Cyrus Quell"]
    assert [who.name for who in read(text).participants] == ["Anna Voss", "Cyrus Quell"]


def test_a_picture_before_a_speaker():
    text = "![](a.png) **Anna Voss** 0:11\nIt cracked.\n\n![](b.png) **Bo Tarn** 0:19\nAgain?"
    assert said(text) == [("text", "Anna Voss", "It cracked."), ("text", "Bo Tarn", "Again?")]


def test_chinese_speakers():
    assert said("赵明：窑已经修好。\n\n孙丽：下周订购黏土。") == [
        ("text", "赵明", "窑已经修好。"),
        ("text", "孙丽", "下周订购黏土。"),
    ]


def test_a_transcript_without_speakers_is_reported():
    text = "".join(f"{minute}:17 § {minute} § the kiln is hot again\n\n" for minute in range(8))
    assert "speakers" in read(text).attributes["warning"]


@pytest.mark.parametrize(
    ("line", "words", "ticked"),
    [
        (
            "- TODO [#A] order clay\n  DEADLINE: <2026-03-09 Mon>\n  id:: 6641f2aa",
            "order clay due 2026-03-09",
            False,
        ),
        ("- DONE order clay\n  :LOGBOOK:\n  CLOCK: [2026-03-02 Mon]\n  :END:", "order clay", True),
        ("- [ ] #task order clay ⏫ ➕ 2026-03-01 📅 2026-03-09 ^ab12cd", "order clay due 2026-03-09", False),
        ("- [x] order clay ✅ 2026-03-04", "order clay done 2026-03-04", True),
        ("- [/] order clay [due:: 2026-03-09] #private", "order clay due 2026-03-09 #private", False),
        ("**Action:** order clay", "order clay", False),
    ],
)
def test_task_syntax_becomes_plain_words(line, words, ticked):
    assert said(line) == [("action", "", words)]
    assert read(line).passages[0].ticked == ticked


@pytest.mark.parametrize(
    "line", ["- CANCELED order clay", "- [-] order clay", "- [ ] order clay ❌ 2026-03-04"]
)
def test_a_cancelled_task_is_no_news(line):
    assert texts(f"{line}\n  - from Orvo\n- the kiln is hot") == ["the kiln is hot"]


def test_an_action_item_names_its_owner():
    text = "Present: Anna Voss, Bo Tarn\n\nAI: Bo - order clay\nAI: pricing is unclear"
    assert said(text) == [("action", "Bo Tarn", "order clay"), ("action", "", "AI: pricing is unclear")]


def test_a_task_without_a_name_is_not_the_last_owners():
    text = "Present: Anna Voss\n\n## Next steps\nAnna: order clay\nFix the flue"
    assert [speaker for _, speaker, _ in said(text)] == ["Anna Voss", ""]


def test_a_callout_is_a_heading_over_text_and_ends_with_its_quote():
    text = "## Kiln\n> [!tip]- Decision\n> We wait.\n> ### Why\n> It is wet.\n\nIt rains."
    assert {role for role, _, _ in said(text)} == {"text"}
    assert [each.topics for each in read(text).passages[-2:]] == [("Kiln", "Decision", "Why"), ("Kiln",)]


@pytest.mark.parametrize("title", ["[!private]", "[!private] Pay", "[!warning] Private"])
def test_a_callouts_own_kind_stays_above_its_text(title):
    assert read(f"> {title}\n> We wait.").passages[-1].topics[0].startswith("Private")


def test_wikilinks_read_as_their_pages_names():
    assert texts("[[Anna Voss#Tasks]] met [[St. Ives Clay]] and [[C#]].") == [
        "Anna Voss met St. Ives Clay and C#."
    ]


def test_a_line_that_wraps_after_a_long_link_stays_whole():
    text = (
        "- Anna takes [the kiln](https://example.com/kilns/north/seven) near Port\n  Ellen unless it rains."
    )
    assert texts(text) == ["Anna takes the kiln near Port Ellen unless it rains."]


def test_jotted_lines_stay_apart():
    lines = ["kiln cold", "never got the cobalt that Orvo promised us back in the spring", "flue next week"]
    assert texts("\n".join(lines)) == lines


@pytest.mark.parametrize(
    "below", ["> [!tip] Plan\n> Orvo buys us.", "Plan\n- Orvo buys us.", "🔥 **Plan**\n- Orvo buys us."]
)
def test_a_heading_without_a_mark_does_not_end_what_is_confidential(below):
    note = read(f"## Kiln\nIt is hot.\n\nThe following is confidential.\n\n{below}\n\n## Glaze\nIt is blue.")
    kept = " ".join(each.text for each in Guard().mask_note(note).note.passages)
    assert "Orvo" not in kept
    assert "blue" in kept
