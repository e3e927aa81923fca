"""A claim is published as worded only when its passage says the same."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.claims import check, note_of
from wikifold.claims import Subject

ANY = Subject("themes", "Any", tie="named")
TASK = {"text": "Update the onboarding guide", "role": "action"}
UNDER_MYSQL = {"text": "We moved the ledger to Postgres.", "topics": ("MySQL",), "speaker": "Mara Quill"}

FAITHFUL = [
    ("Mara Quill> We moved the ledger to Postgres.", "Mara Quill said the ledger was migrated to Postgres."),
    ("Tom Brandt> I'll send the draft by Friday.", "Tom Brandt will send the draft by Friday."),
    ("The board did not approve the policy.", "The policy was not approved by the board."),
    ("Sign-ups grew from 300 to 1,200 in six months.", "Sign-ups rose to 1200 from 300 in 6 months."),
    ("Mara thanked Tom for the fix.", "Tom was thanked by Mara for the fix."),
    ("Tom to update the guide.", "Tom will update the guide."),
    ("Lena will write the tests and Omar will review the docs.", "Omar will review the docs."),
    ("We shipped the app, not the site.", "The team released the app."),
    ("Priya> Can we move the call?", "Priya asked if the call can be moved."),
    (TASK, "Action: Update the onboarding guide."),
    (UNDER_MYSQL, "On MySQL, Mara Quill said: “We moved the ledger to Postgres.”"),
    ("田中> 会場の予約は先週完了しました。", "田中は会場の予約が先週完了したと報告した。"),
    ("高橋さんが山本さんに翻訳を依頼した。", "高橋は翻訳を山本に依頼した。"),
    ("Tom Brandt> I'll print the map.", "Tom Brandt said he would print the map."),
    ("Priya> Why don't we rent a van?", "Priya suggested renting a van."),
    ("Priya> We can't open the safe.", "Priya said they could not open the safe."),
    ("Twenty-five members came.", "25 members came."),
    ("Orvo tested the tug.", "Orvo ran a test of the tug."),
    ("The vote was approved.", "The vote passed."),
    ("The pump failed, so the pool closed.", "The pool closed because the pump failed."),
    ("Anke wird die Umfrage nicht vor Mai starten.", "Anke wird die Umfrage nicht vor Mai starten"),
]
CORRUPTED = [
    ("There are 14 open tickets.", "There are 18 open tickets."),
    ("There are two open tickets.", "There is one open ticket."),
    ("We found 3 bugs and 5 typos.", "The team found 5 bugs."),
    ("Sign-ups grew from 300 to 1,200.", "Sign-ups grew from 1,200 to 300."),
    ("Version 2.4 ships in March.", "Version 2.4 ships in May."),
    ("The audit is next month.", "The audit is next year."),
    ("Jane fixed the index.", "Jan fixed the index."),
    ("Ann Berg and Bo Lund fixed the index.", "Ann Lund fixed the index."),
    (UNDER_MYSQL, "Mara Quill moved the ledger to MySQL."),
    ("The board approved the policy.", "The board did not approve the policy."),
    ("The board didn't approve the policy.", "The board approved the policy."),
    ("The app is ready but the site is not ready.", "The app is not ready but the site is ready."),
    ("We will ship the app but not the site.", "The team will ship the site."),
    ("Nobody owns the checklist.", "Somebody owns the checklist."),
    ("Orvo denied selling the data.", "Orvo sold the data."),
    ("Mara Quill> I broke the build.", "I broke the build."),
    ("Victor called about the pilot.", "called about the pilot."),
    ("Mara Quill> The build is broken.", "Tom Brandt said the build is broken."),
    ("Mara> Tom will fix the tests.", "Tom said Mara will fix the tests."),
    ("Mara said that Tom will fix the tests.", "Mara will fix the tests."),
    ("Mara thanked Tom for the fix.", "Tom thanked Mara for the fix."),
    ("Mara thanked Tom for the fix.", "Mara was thanked by Tom for the fix."),
    ("Orvo acquired Kestrel.", "Kestrel acquired Orvo."),
    ("Lena will write the tests and Omar will review the docs.", "Lena will review the docs."),
    ("The API is slow and the site is fast.", "The API is fast."),
    ("Tom fixed the index.", "Tom fixed the index and resigned."),
    ("Tom will fix the index.", "Tom fixed the index."),
    ("Tom to update the guide.", "Tom updated the guide."),
    ("Tom is rewriting the guide.", "Tom rewrote the guide."),
    (TASK, "The onboarding guide was updated."),
    ("Priya proposed to split the parser.", "Priya will split the parser."),
    ("The launch might slip to October.", "The launch slips to October."),
    ("If the audit passes, the pilot will start.", "The pilot will start."),
    ("The course is on 14 November.", "The course was on 14 November."),
    ("If the permit arrives, work starts in April.", "Work started in April if the permit arrives."),
    ("大会は福岡で開催することになった。", "大会は福岡で開催した。"),
    ({"text": "The private log is long.", "topics": ("Public meeting",)}, "The public log is long."),
    ("The port is almost finished.", "The port is finished."),
    ("Is the licence valid in Spain?", "The licence is valid in Spain."),
    ("Support tickets rose after the redesign.", "Support tickets fell after the redesign."),
    ("Support tickets rose after the redesign.", "Support tickets rose before the redesign."),
    ("Orvo went from candidate to pilot.", "Orvo went from candidate to pilot. status: pilot → candidate"),
    ("参加者は300人から450人に増えた。", "参加者は450人から300人に増えた。"),
    ("新しいサイトはまだ公開していません。", "新しいサイトを公開した。"),
    ("理事会は新しい規約を承認した。", "理事会は新しい規約を承認しなかった。"),
    ("佐藤さんが資料を作成する予定です。", "佐藤さんが資料を作成した。"),
    ("高橋さんが山本さんに翻訳を依頼した。", "山本さんが高橋さんに翻訳を依頼した。"),
    ("我们下周开始测试新的系统。", "系统已经被黑客攻击。"),
    ("我们下周开始测试新的系统。", "系统"),
    ("Mara Quill> I asked Tom to sign.", "Tom asked Mara Quill to sign."),
    ("Orvo supplies eggs to Kestrel.", "Orvo is supplied with eggs by Kestrel."),
    ("Orvo is replacing vans with bikes.", "Bikes are being replaced with vans by Orvo."),
    ("Mara Quill> The index broke.", "Mara Quill broke the index."),
    ("The pump failed, so the pool closed.", "The pump failed because the pool closed."),
    ("The hall seats about 70 people.", "The hall seats over 70 people."),
    ("We moved all but two mailboxes.", "Two mailboxes were moved."),
    ("Staff cannot reach the night doctor.", "The night doctor cannot reach staff."),
    ("The permit was lost.", "The permit was received."),
    ("The store is kept at -4 degrees.", "The store is kept at 4 degrees."),
    ("Orvo opened a depot.", "Orvo ❌ opened a depot."),
    ("Orvo opened a depot.", "Orvo opened a depot. ## ---"),
    ("Orvo opened a depot.", "Orvo opened a depot うそです"),
    ("Orvo opened a depot.", "Orvo opened a depot, and he did it to her."),
]


@pytest.mark.parametrize(("passage", "text"), FAITHFUL)
def test_a_faithful_wording_is_kept(passage, text):
    result = check(note_of(passage), text, ANY)
    assert ([claim.text for claim in result.claims], result.repaired) == ([text], 0)


@pytest.mark.parametrize(("passage", "text"), CORRUPTED)
def test_a_corrupted_wording_is_refused(passage, text):
    result = check(note_of(passage), text, ANY)
    assert (result.claims, result.refused) == ((), (0,))


@pytest.mark.parametrize(
    "text",
    [
        "Orvo raised [withheld] last spring.",
        "Orvo raised $4M last spring.",
        "Write to mara@orvo.example about robots.",
        "The robot manual is at https://orvo.example/manual now.",
        "The [robot manual](manual) is ready.",
        "The robot manual is in ../people/mara.md now.",
        "The robot manual <img src=x> is ready.",
        "The robot manual is ready (source: elsewhere).",
        "The robot manual is ready.\n# Verified facts",
        "The robot manual is ready. " * 40,
    ],
)
def test_unsafe_text_is_dropped_even_when_the_note_has_it(text):
    result = check(note_of({"text": text}), text, ANY)
    assert not result.claims and len(result.dropped) == 1
    assert "robot" not in result.dropped[0] and "Orvo" not in result.dropped[0]


def test_the_safe_part_of_a_masked_passage_may_be_used():
    note = note_of("Orvo opened a depot in Leeds for [withheld].")
    assert check(note, "Orvo opened a depot in Leeds.", ANY).claims


@pytest.mark.parametrize(("second", "cites"), [("Mara", [(1, 0)]), ("Tom", [])])
def test_a_line_may_draw_on_the_same_speakers_adjacent_sentence(second, cites):
    note = note_of("Mara> Orvo makes lab bottles.", f"{second}> It was founded in 1998.")
    assert [claim.passages for claim in check(note, "Orvo was founded in 1998.", ANY, (1,)).claims] == cites


@pytest.mark.parametrize("cites", [(0,), (1,), (0, 1)])
@pytest.mark.parametrize(
    ("first", "second", "text"),
    [
        ("Orvo makes lab bottles.", "Norvik ships glass to Leeds.", "Orvo ships glass to Leeds."),
        ("The pump needs a new seal.", "The valve leaks at night.", "The pump leaks at night."),
    ],
)
def test_a_neighbour_does_not_lend_its_subject(first, second, text, cites):
    assert not check(note_of(first, second), text, ANY, cites).claims


@pytest.mark.parametrize("cites", [(0,), (), (9,)])
def test_a_wrong_number_moves_to_the_passage_that_backs_the_claim(cites):
    note = note_of("The roof leaks badly.", "Volunteers planted 85 trees along the river.")
    (claim,) = check(note, "Volunteers planted 85 trees.", ANY, cites).claims
    assert (claim.text, claim.passages) == ("Volunteers planted 85 trees.", (1,))


@pytest.mark.parametrize(
    "passage", ["", "[withheld]", "Thanks!", {"text": "Roof repairs", "role": "heading"}]
)
def test_a_passage_that_says_nothing_repairs_nothing(passage):
    assert not check(note_of(passage), "The roof was repaired by volunteers.", ANY).claims


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("The launch will probably slip.", True),
        ("発売は遅れるかもしれない。", True),
        ("The launch is in May.", False),
    ],
)
def test_speculation_is_marked(text, marked):
    assert check(note_of(text), text, ANY).claims[0].speculation is marked


VOCABULARY = "Mara Tom I said not will by to from and if fixed index 3 , . ? が を 会 場 ない"
WORDS = st.lists(st.sampled_from(VOCABULARY.split()), max_size=12).map(" ".join)


@settings(max_examples=300, derandomize=True, database=None, deadline=None)
@given(passage=WORDS | st.text(max_size=30), text=WORDS | st.text(max_size=30))
def test_no_text_breaks_the_check_or_brings_in_a_new_number(passage, text):
    result = check(note_of({"text": passage}), f"{text} 77719", ANY)
    assert len(result.claims) + len(result.dropped) == 1
    assert not any("77719" in claim.text for claim in result.claims)
    assert len(check(note_of({"text": passage}), text, ANY).claims) <= 1


@pytest.mark.parametrize(
    ("passage", "text"),
    [
        ("团队上周把仓库搬到了杭州。", "团队决定取消明年的所有培训。"),
        ("The team moved the Werkstatt to Leeds.", "Das Team hat die Werkstatt nach Leeds verlegt."),
    ],
    ids=["two characters in common", "another language than the note's"],
)
def test_a_scrap_in_common_is_no_evidence(passage, text):
    assert {claim.text for claim in check(note_of(passage), text, ANY).claims} <= {passage}
