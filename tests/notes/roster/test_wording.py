"""Rosters that no usual label announces, and the words that stand around the names in them."""

from datetime import date

import pytest

from support.markdown import read
from wikifold.notes.model import Participant

A, B, C, D = "Anna Voss", "Robert Tarn", "Cyrus Quell", "Dita Marsh"
LIST = f"- {A}\n- {B}\n- {C}\n"
TABLE = "## Attendance\n| Name | {} |\n|--|--|--|\n"


def names(text):
    note = read(text + "\n\n## Kiln Repairs\n\n- Spare Parts\n")
    return sorted(who.name for who in note.participants), [who.name for who in note.absent]


@pytest.mark.parametrize(
    "text",
    [
        f"## Attendees\n```\n{A}\n{B} (Orvo)\n{C}\n```",
        f"# Kiln sync\n\n{A}, {B}, {C}",
        f"Met with {A}, {B} and {C} to discuss the kiln.",
        f"We had {A}, {B} and {C} on the call.",
        f"An der Sitzung nahmen {A}, {B} und {C} teil.",
        f"Asistieron a la reunión {A}, {B} y {C}.",
        f"Miembros en la reunión: {A}, {B} y {C}",
        f"Présents : M. {A}, Maire, Mmes et MM. {B}, {C}.",
        f"Present: {A}, {B}\n\n{C} joined the meeting at 10:15.",
        f"Present: All three: {A}, {B}, {C}",
        f"Present: Library Director {A}, County Councillor {B}, {C} MBE",
        f"Directors in attendance forming a quorum:\n\n{LIST}",
        f"## Attendees: please add yourself to the list below\n{LIST}- Add yourself",
        f"## Roll call\nAdd your name.\n    * {A}, Orvo, Oslo, Norway\n    * {B}\n    * {C}",
        f"## Attendees\n- Orvo - {A}\n- Red Kelp - {B}, {C}",
        f"## Attendees\n- anna_v ({A})\n- @rt {B}\n- :wave: {C} :tada:",
        f"## Attendees\n- {A} joined at 10:15\n- {B} on behalf of Orvo\n- {C} via phone",
        f"## Attendees\n- {A} (proxy for {D})\n- {B} (absent for the first item)\n- {C}",
        f"## Attendees\n{A}\tOrvo\n{B}      Kelp\n{C}   Kelp",
        f"## Attendees\n| | | |\n|-|-|-|\n| {A} | {B} | {C} |",
        f"Teilnehmer\n\n{A}, {B}, {A} (neu) später: {C}\n\nProtokoll",
        f"Attendees:\n{LIST}\nWe present a bold plan",
    ],
)
def test_everyone_present(text):
    assert names(text) == ([A, C, B], [])


@pytest.mark.parametrize(
    "text",
    [
        f"# Kiln sync\n\n```\nPresent: {A}, {B}, {C}\nAbsent: {D}\n```",
        f"Board members {A}, {B} and {C} were present, forming a quorum. {D} was unable to attend.",
        f"Participation: {A}, {B}\nAbsent: {D}\nGuests: {C}",
        f"Present:\nDirectors: {A}, {B}\nStaff: {C}\nAbsent:\nStaff: {D}",
        f"Attendees:\n{LIST}\nNot there today:\n- {D}",
        f"---\nmembers: [{A}, {B}]\nattendees: [{C}]\nabsent: [{D}]\n---",
        f"Roll call: Present: {A}, {B}, {C}. Absent: {D}.",
        f"Commission: Chair {A} and {B} answered the roll.\n\n"
        f"Staff present: Capital Works Manager {C} was present.\n\nAbsent: {D}",
        f"Anwesende Räte: {A}, {B}, {C}\n\nEntschuldigte Räte: {D}",
        f"## Attendees\n{LIST}- {D} (can't make it)",
        f"## Attendees\n{LIST}- {D} (sick)",
        f"## Attendees\n(* = absent)\n{LIST}- {D} *",
        f"## Roll call\n### Members of the TAC\nEach has a vote.\n- Orvo - {A} * / {D}\n- Kelp - {B} *\n"
        f"- Tile - {C} *\n\nAn asterisk means attending",
        f"A quorum was present.\n- Voss, Anna, present\n- Tarn, Robert - present\n- {C}\n- {D}, absent",
        TABLE.format("Attended | Notes") + f"| {A} | 🟢 |\n| {B} | 👍 |\n| {C} | :+1: |\n| {D} | 🔴 |",
        TABLE.format("Feb 2 | Mar 2") + f"| {A} | | x |\n| {B} | x | x |\n| {C} | x | x |\n| {D} | x | |",
        f"## Attendance\n| | {A} | {B} | {C} | {D} |\n|-|-|-|-|-|\n| Present | x | x | x | |",
        "## Asistentes\n| Nombre del asistente | Iniciales | Presente | Cuenta |\n|-|-|-|-|\n"
        f"| {A} | AV | ☒ | av |\n| {B} | RT | ☒ | rt |\n| {C} | CQ | ☒ | cq |\n| {D} | DM | | dm |",
    ],
)
def test_an_absentee(text):
    assert names(text) == ([A, C, B], [D])


@pytest.mark.parametrize(
    "text",
    [
        "本日は森川、阿部、岸本が出席した。小峰は欠席。",
        "出席者は森川さん、阿部さん、岸本さんの3名。",
        "森川部長、阿部氏、岸本さんと打ち合わせを行った。",
        "3.参加者 森川会長、阿部委員、岸本先生",
        "参加者: 森川 阿部 岸本 他2名",
        "出席：森川/阿部/岸本\n休み：小峰",
        "出席者:[運営委員]\n森川(甲大学) 阿部 (乙大学)\n議 長:岸本",
        "出席者:森川(甲大学)・阿部(乙大学)・\n岸本(途中参加)・小峰(不参加)",
        "[出席者]\n理事長 森川\n理事:阿部、岸本(計 2 名)\n[欠席者]\n理事:小峰\n新理事:柳瀬\n監事:浜野",
        "## 出席者\n- 開発部 森川\n- 政策室長 阿部\n- 議長 岸本",
    ],
)
def test_japanese(text):
    assert names(text)[0] == ["岸本", "森川", "阿部"]


@pytest.mark.parametrize(
    "text",
    [
        f"# Kilns of the north\n\n{A}, {B}",
        "Met with Orvo Robotics to discuss the kiln.",
        f"## Attendees expected next week\n{LIST}",
        f"```python\nPresent: {A}, {B}\n```",
    ],
)
def test_no_roster(text):
    assert names(text) == ([], [])


def test_whom_one_met_may_come_with_an_employer_or_a_relation():
    note = read(f"Call with {A} from Orvo Robotics and her colleague {B} (Head of Ops).")
    assert note.participants == (Participant(A, "Orvo Robotics"), Participant(B, "Head of Ops"))


def test_whom_one_met_is_still_news():
    assert [passage.role for passage in read(f"Met with {A} about the kiln.").passages] == ["text"]


def test_initials_in_the_roster_name_the_speaker():
    note = read(f"Attendees:\n- {A} - Orvo (AVS)\n- {B} (RT, Kelp) (IBM)\n\nAVS: Hot.\n\nIBM: Late.")
    assert note.participants == (Participant(A, "Orvo"), Participant(B, "Kelp, IBM"))
    assert note.passages[-2].speaker == A
    assert note.passages[-1].speaker != B


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("# Meeting Minutes: Kiln Group\nDate: 2 March 2017", "Meeting Minutes: Kiln Group"),
        ("Kiln Meeting, 2017-03-02\n\nRoom Four", "Kiln Meeting"),
        (f"## Roll Call\n{LIST}\nDate: 2 March 2017", "Note"),
        ("Title: Kiln Call\n- 開催日:2017年3月2日(木)", "Kiln Call"),
        ("窯の定例 議事録\n1.日時 平成29年3月2日(木)", "窯の定例 議事録"),
    ],
)
def test_titles_and_dates(text, title):
    note = read(text)
    assert (note.title, note.date) == (title, date(2017, 3, 2))
