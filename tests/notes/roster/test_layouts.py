"""Every layout names the same people: Ana, Bo and Cyrus were there, and Dita was not."""

import pytest

from support.markdown import read
from wikifold.notes.model import Participant
from wikifold.notes.roster.entries import front_matter_entry
from wikifold.text.frontmatter import set_fields

A, B, C, D = "Ana Voss", "Bo Tarn", "Cyrus Quell", "Dita Marsh"
REST = "\n\n## Kiln Repairs\n\n- Budget Review\n- Spare Parts\n\nThe kiln is fixed.\n"
FILLER = "".join(f"Point {number} was discussed at length.\n\n" for number in range(40))

WITH_ABSENTEE = [
    f"## Attendees\n- {A}, Chair\n- {B} - Guest\n- {D} - absent\n- {C} - Kiln Team",
    f"## Attendees\n**Bold** means present\n\n- **{A}**\n- {D}\n- **{B}**\n- **{C}**",
    f"## Attendees\n- {A}\n- {B}\n- {C}\n- Regrets: {D}",
    f"## Attendees\n- {A}\n- {B}\n- {C}\n\n### Not attending\n- {D}",
    f"## Attendees\n- {A}\n- {B}\n- {C}\n\n{D} sends regrets.",
    f"## Attendees\n- {A}\n- {B}\n- {C}\n\n_Regrets: {D} (travelling)_",
    f"## Attendees\n- {A}\n- {B}\n- {C}\n\nMembers on leave:\n- {D}",
    f"- Attendees (3/4):\n  - {A}\n  - {B}\n  - {C}\n- Apologies:\n  - {D}\n- Kiln Repairs\n  - Roof Tiles",
    "### Attendees\n#### Voting\n| Name | Company | Attendance |\n|--|--|--|\n"
    f"| {A} | Orvo | Y |\n| {D} | Orvo | N |\n#### Non-voting\n| Name | Company |\n|--|--|\n"
    f"| {B} | Kelp |\n| {C} | Kelp |",
    f"## Attendance\n| Name | Company |\n|--|--|\n| **Present** | |\n| {A} | Orvo |\n"
    f"| {B} | Kelp |\n| {C} | Kelp |\n| **Absent** | |\n| {D} | Orvo |",
    f"## Attendance\n| Name | Company |\n|--|--|\n| [x] {A} | Orvo |\n"
    f"| [x] {B} | Kelp |\n| [x] {C} | Kelp |\n| [ ] {D} | Orvo |",
    f"## Attendance\n| Name | Company | Notes |\n|--|--|--|\n| {A} | Orvo | |\n"
    f"| {B} | Kelp | late |\n| {C} | Kelp | |\n| {D} | Orvo | regrets |",
    f"## Attendance\n| Name | 2026-03-02 |\n|--|--|\n| {A} | ✅ |\n| {B} | ✅ |\n| {C} | ✅ |\n| {D} | |",
    f"## Roll call\nPresent (3): {A}, {B}, {C}\n\nAbsent (1): {D}\n\nQuorum was reached.",
    f"Present: 3 - {A}, {B} and {C}\n\nExcused: 1 - {D}",
    f"Attendees\n=========\n{A}\n{B}\n{C}\n\nApologies\n---------\n{D}",
    f"## Present\n* {A}\n* {B}\n* {C}\n\n## Regrets\n* {D}",
    f"Attendees: {A}, {B} and {C}\nApologies: {D}",
    f"**Present:** {A}; {B}; {C}  \n**Absent**: {D}",
    f"Present: {A}, {B}, {C}. Absent: {D}.",
    f"Present: {A}, {B}, {C}; Regrets: {D}",
    f"Present: {A}, {B}, {C} | Regrets: {D}",
    f"## Attendance\n- [x] {A}\n- [X] {B}\n- [  ] {D}\n- [x] {C}",
    f"## Attendance\n- {A} ✅\n- {B} ✅\n- {D} ❌\n- {C} ✅",
    f"## Attendance\n- {A} :white_check_mark:\n- :heavy_check_mark: {B}\n- {D} :x:\n- {C}",
    f"## Attendance\n- {A} [x]\n- {B} [x]\n- {D} [ ]\n- {C} [x]",
    f"Attendance\n\n☑ {A}\n☑ {B}\n☐ {D}\n☑ {C}",
    f"## Attendees\n- {A}\n- {B}\n- ~~{D}~~\n- {C}",
    f"## Attendees\n- {A}\n- {B} (arrived 10:15)\n- {D} (regrets)\n- {C} - will leave early",
    f"## Roll Call\n- {A}: present\n- {B}: Present\n- {D}: absent\n- {C}: yes",
    f"## Attendance\n### Present\n- {A}\n- {B}\n### Absent\n- {D}\n### Guests\n- {C}",
    f"## Attendance\n- Present\n  - {A}\n  - {B}\n- Absent\n  - {D}\n- Guests\n  - {C}",
    f"**Members present**\n\n{A}\n{B}\n\n**Members not present**\n\n{D}\n\n**Guests**\n\n{C}",
    f"Present:\n- {A}\n- {B}\n- {C}\nAbsent:\n- {D}",
    f"2. Roll Call\n\n    Directors Present:\n\n        {A}\n"
    f"        {B}\n\n    Directors Absent:\n\n        {D}"
    f"\n\n    Executive Officers Present:\n\n        {C}\n\n"
    "    Guests:\n\n        none\n\n3. Earlier Business",
    f"PRESENT: Mayor {A}, Councilmembers {B} and {C}\n\nABSENT: Councilmember {D}",
    f"Present: Cllr {A} (Chair), Cllr {B}\nIn attendance: {C} (Clerk)\nApologies for absence: Cllr {D}",
    f"The meeting was called to order at 7 pm. Present were {A}, {B}, and {C}. {D} was absent.",
    f"{A}, {B} and {C} attended. Apologies were received from {D}.",
    f"The following members were present at the meeting:\n\n- {A}\n- {B}\n- {C}\n\n"
    f"The following members were unable to attend:\n\n- {D}",
    "## Attendance\n\n"
    f"The following people joined the call, constituting a quorum:\n\n- {A}\n- {B}\n- {C}\n\n"
    f"Members who were not in attendance:\n\n- {D}",
    f"## Attendees\n\nPresent\n: {A}, {B}, {C}\n\nRegrets\n: {D}\n\nChair\n: Ana\n\nScribe\n: bo",
    f"Present+ Ana_Voss, Bo_Tarn\nPresent+ Cyrus_Quell\nRegrets+ {D}",
    f"| Name | Company | Present |\n|--|--|--|\n| {A} | Orvo | x |\n| {B} | Kelp | Yes |\n| {D} | Orvo | |\n"
    f"| {C} | Kelp | ✓ |",
    f"## Attendance\n| Member | Present | Absent |\n|--|--|--|\n| {A} | X | |\n| {B} | X | |\n| {D} | | X |\n"
    f"| {C} | X | |",
    "## Attendance\n| | Name |\n|--|--|\n"
    f"| :white_check_mark: | {A} |\n| [x] | {B} |\n| | {D} |\n| x | {C} |",
    f"## Attendance\n| Name | Status |\n|--|--|\n| {A} | Present |\n| {B} | Remote |\n| {D} | Excused |\n"
    f"| {C} | Attended |",
    "## Attendees\n| Name | Voting | Here? |\n|--|--|--|\n"
    f"| {A} | no | Y |\n| {B} | yes | Y |\n| {D} | yes | N |\n"
    f"| {C} | no | Y |",
    f"| Present | Absent |\n|--|--|\n| {A} | {D} |\n| {B} | |\n| {C} | |",
    "| | |\n|--|--|\n| **Date** | 2026-03-02 |\n"
    f"| **Attendees** | {A}<br>{B}<br>{C} |\n| **Apologies** | {D} |",
    f"<table>\n<tr><th>Name</th><th>Attended</th></tr>\n<tr>\n<td>{A}</td>\n<td>yes</td>\n</tr>\n\n"
    f"<tr><td><b>{B}</b></td><td>yes</td></tr><tr><td>{C}<td>yes<tr><td>{D}</td><td>no</td></tr></table>",
    f"<h2>Attendees</h2>\n<ul>\n<li>{A}</li>\n<li>{B}</li><li>{C}</li>\n</ul>\n<p>Regrets: {D}</p>",
    f"Invited [{A}](mailto:a@example.com) [{B}](mailto:b@example.com) ~~[{D}](mailto:d@example.com)~~ "
    f"[{C}](mailto:c@example.com)",
    f"Invited: {A}, {B}, {C}, {D}\n\nAbsent: {D}",
    f"Invited: {A}, {B}, {C}, {D}\n\nAbsent: Dita",
    f"Participants: {A}, {B}, {C}, {D}\n\nAbsent: {D}",
    f"## Asistentes\n- {A}\n- {B}\n- {C}\n\n## Excusan su asistencia\n- {D}",
    f"Asistentes: {A}, {B} y {C}\nAusentes: {D}",
    f"**Teilnehmer\\*innen:** {A}, {B} und {C}\n\n**Entschuldigt:** {D}",
    f"Anwesende Mitglieder: Frau {A}, Herr {B}\nGäste: {C}\nAbwesend: {D}",
    f"Présent·e·s : {A}, {B} et {C}\n\nExcusé(e)s : {D}",
    f"Étaient présents :\n\n- Mme {A}\n- M. {B}\n- {C}\n\nAbsents excusés :\n\n- {D}",
    f"### TSC Voting Members\n- [x] {A}\n- [ ] {D}\n- [x] {B}\n### Project Leads\n- [x] {C}",
    f"## Attendees\n### Chairs\n- [x] {A}\n- [ ] {D}\n### Voting Members\n- [x] {B}\n### Others\n- {C}",
    f"---\nAttendees: {A}, {B} and {C}\nabsent: [{D}]\n---\n",
]
ALL_PRESENT = [
    f"## Present\n- {A}\n- [{B}] b@example.com\n- {C}\n## Summary\n"
    "| Participant | Point |\n|-|-|\n| Eli | x |",
    f"Participants: {A}, {B}, {C}\nStatus: Done\nOwner: Eli Rook",
    f"## Attendees\n- {A}\n- {B}\n- {C}\n## Licences\nParticipants: Eli, Fern",
    f"### Attendance\n\n{A} (Orvo Kiln Project), {B} (Kelp Roof Tile\nPlatform Project), {C} (Kelp)",
    f"Present: {A} (Orvo Kiln Project), {B} (Kelp Roof Tiles), Cyrus\nQuell (Kelp)\nLocation: Room 2",
    f"Present: {A} (Orvo Kiln Project), {B} (Kelp Roof Tiles), {C}\nWe began with the kiln.",
    f"## Attended by\n### TSC voting members\n* {A} (Orvo) - Outgoing TSC Lead\n* {B}\n* {C}",
    f"Attendees: {A}, {B}, {C}\n\n- Eli Rook\n- Bo: shipped the importer.",
    f"Attendees:\n- {A}\n- {B}\n- {C}\n\nDiscussion points:\n- Kiln Club\n- Roof Tiles",
    f"Attendees:\n- {A}\n- {B}\n- {C}\n\n* Kiln Club\n* Roof Tiles",
    f"## Attendees\n- {A}\n- {B}\n- {C}\n\n**Kiln repairs**\n- Roof Tiles",
    f"## Attendees\n- {A}\n- {B}\n- {C}\n\nThings we looked at:\n- Roof Tiles",
    f"## Attendees\n- {A} (Orvo)\n  - Red Kelp\n- {B} (Orvo)\n- {C}",
    f"## Who's here\n- {A}\n- {B}\n- {C}",
    f"## People present (lines said)\n* {A} (54)\n* {B} (12)\n* zodbot (9)\n* {C} (1)",
    "## Attendees (please add yourself)\n\n"
    f"If you are here, add your name:\n\n1. {A} | Orvo\n1. {B} / Kelp\n1. {C} @ Kelp",
    f"## Attendees\n\n{A} (Orvo), {B} (Kelp), {C} (Kelp)\n\n## Roll Call\n\nAna started the roll call.",
    f"## Attendees and affiliations\n- {A}\n- {B}\n- {C}",
    f"## Attendees / Apologies\n- {A}\n- {B}\n- {C}",
    f"## Attendance & Updates\n- {A}\n- {B}\n- {C}",
    f"## Attendees\n- Orvo Ltd - {A}\n- Kelp Inc - {B}\n- Kelp Inc - {C}",
    f"## Attendees\n- {A}, {B} (Orvo)\n- {C} (Kelp)",
    f"## Attendees\n- Chair: {A}\n- Secretary: {B}\n- Orvo: {C}",
    f"## Attendees\n\nThe meeting was attended by {A}, {B} and {C}.",
    f"## Attendees\n\nPresent for the meeting were the following people: {A}, {B}, {C}",
    f"## Attendees\n\nIn the room were {A} and {B}. {C} joined remotely.",
    f"**Attendees** (alphabetical): {A}, {B}, {C}",
    f"### Attendees: {A}, {B}, {C}",
    f"### Attendees: 3\n- {A}\n- {B}\n- {C}",
    f"## 1. Welcome and attendance\n- {A}\n- {B}\n- {C}",
    f"## Attendees {{#attendees}}\n- {A}\\\n- {B}\n- {C}",
    f"Attendees: {A} <a@example.com>; {B} <b@example.com>; {C} <c@example.com>",
    f"## Attendees (3)\n1. {A}\n2. {B}\n3. {C}",
    f"## 👥 Participants\n- {A} (she/her)\n- {B} - he/him\n- {C}, they/them",
    f"## Present\n* {A} @avoss (voting member)\n* {B} @bt (regular member)\n* {C} @cq (guest)",
    f"## Attendees\n- {A}, Orvo\n- {B}, Red Kelp\n- {C}, CTO, Orvo Ltd",
    f"## Attendees\n- {A}, Red Kelp, Open Kilns\n- {B}, Red Kelp\n- {C}, Orvo",
    f"## Attendees\n{A}, Orvo\n{B}, Red Kelp\n{C}, Orvo",
    f"## Attendees\n{A} (Orvo), {B} (Kelp, Inc.),\n{C} (Orvo)",
    f"## Attendees\n- {A}, {B}, {C}",
    f"## Attendees\n- {A} (Orvo) / {B} (Kelp) / {C} (Kelp)",
    f"## Attendees\n- {A} <a@example.com>\n- {B} [Kelp]\n- [{C}](https://example.com), Orvo",
    f"## Attendees\n- Orvo\n  - {A}\n  - {B}\n- Red Kelp\n  - {C}",
    f"## Attendees\n- **Orvo**: {A}, {B}\n- **Kelp**: {C}",
    f"## Attendees\n### Orvo\n- {A}\n- {B}\n### Kelp\n- {C}",
    f"## Attendees\n**Orvo**\n- {A}\n- {B}\n\n**Kelp**\n- {C}",
    f"## Attendees\n- {A}\n  - joined for the first half\n- {B}\n  - Orvo\n- {C}",
    f"## Attendees\n- {A}: Orvo\n- {B}: Head of Sales\n- {C}: Red Kelp",
    f"## Attendees\n_Please add yourself below_\n- Name (Company)\n- {A}\n- {B}\n- {C}\n- Otter.ai\n- ...",
    f"<details>\n<summary>Attendees</summary>\n\n- {A}\n- {B}\n- {C}\n\n</details>",
    f":::info\n- **Location:** Room 2\n- **Participants:**\n    - {A} (AV)\n    - {B} (BT)\n    - {C}\n"
    "- **Contact:** Eli Rook\n- **Host:** AV\n:::",
    f"> **Attendees:** {A}, {B}, {C}",
    f"Attendees:\n• {A}\n• {B}\n• {C}",
    f"Attendees\n\n{A}\n\n{B}\n\n{C}\n\nAgenda\n\nThe kiln is fixed.",
    f"Attendees: [[{A}]] [[{B}]] [[people/cyrus|{C}]]",
    f"attendees:: [[{A}]], [[{B}]], [[{C}]]",
    f"Attendees: @{A} @{B} @{C}",
    f"Attendees - {A} & {B} & {C}",
    f"Attendees: {A}, CEO; {B}, CTO; {C}, Orvo",
    f"Attendees: {A}, Chair, {B}, Treasurer, and {C}",
    f"Attendees: {A}, {B},\n{C}\nWe began with the kiln, then the roof.",
    f"Attendees: {A}, {B}, {C} and two others",
    f"Date: 2026-03-02 | Attendees: {A}, {B}, {C}",
    f"With: {A}, {B}, {C}",
    f"Chair: {A}\nMinutes: {B}\nPresent: Ana, {C}",
    f"Facilitator: {A}\n\nNote taker: {B}\n\nCore:\n- {A} (@av)\n- {B} (@bt)\n- {C} (@cq)",
    f"**Attendees:**\n\n| Name | Abbreviation | Organization |\n|--|--|--|\n| {A} | AVS | Orvo |\n"
    f"| {B} | BTN | Red Kelp |\n| {C} | CQL | |",
    f"## Attendees\n| Company | Representative |\n|--|--|\n| Red Kelp | {A}, {B} |\n| Orvo | {C} |",
    f"## Attendees\n| {A} | Orvo |\n|--|--|\n| {B} | Kelp |\n| {C} | Orvo |",
    "## Attendees\n| Name | Org | Name | Org |\n|--|--|--|--|\n"
    f"| {A} | Orvo | {B} | Kelp |\n| {C} | Orvo | | |",
    "## Attendees\n| First name | Last name |\n|--|--|\n| Ana | Voss |\n| Bo | Tarn |\n| Cyrus | Quell |",
    f"{FILLER}### Attendees\n+ {A}\n+ {B}\n+ {C}\n\n**Next Meeting**\n\nChair: Eli Rook",
    f"# Roll Call\n## Attended this meeting\n- {A}\n- {B}\n- {C}\n"
    "## Attended recently in the past\n- Eli Rook",
    f"## Attendees\n- {A}\n- {B}\n- {C}\n\n"
    f"{FILLER}Participants: Eli, Fern\n\n## New participants\n- Kiln Club",
    f"## Attendees\n- {A}\n- {B}\n- {C}\n### Kiln Repairs\n- Spare Parts\n- Roof Tiles",
    f"Invited: {A}, {B}, {C}, Eli Rook\n\nAttended: {A}, {B}, {C}",
    f"Present: {A}, {B}, {C}\n\nRegrets for next week: {A}",
    f"{A}: Shall we start?\n\n{B}: Yes.\n\nSpeaker 2: Hello.\n\nFireflies.ai Notetaker: On.\n\n{C}: I agree.",
    f"{A}  0:03\nShall we start?\n\n{B}  0:09\nFine.\n\n{C}  1:02:10\nGood.",
    f'---\nparticipants:\n  - name: {A}\n    company: Orvo\n  - "[[{B}]]"\n  - {C}: Kelp\n---\n',
    f"---\npeople: [[{A}]], [[{B}]], [[{C}]]\n---\n",
]
JAPANESE = [
    "参加者：森川葵、浜野 蓮、小田切さん\n欠席：柳瀬",
    "## 出席者（敬称略）\n・森川葵（オルボ）\n・浜野 蓮\n・小田切\n\n## 欠席者\n・柳瀬",
    "【出席者】森川葵・浜野 蓮・小田切\n【欠席者】柳瀬",
    "■参加者\n- オルボ株式会社：森川葵様、浜野 蓮様\n- 弊社：小田切\n\n■欠席\n- 柳瀬",
    "* 参加者\n  * 理事: 森川葵, 浜野 蓮\n  * 監事: 小田切, 柳瀬(欠席)",
    "出席者　森川葵　浜野 蓮　小田切\n欠席者　柳瀬",
    "出席者：オルボ社 森川葵、浜野 蓮（営業部）、小田切（記）\n欠席者：柳瀬",
    "| 氏名 | 所属 | 出欠 |\n|--|--|--|\n| 森川葵 | オルボ | ○ |\n"
    "| 浜野 蓮 | | 出席 |\n| 小田切 | | ○ |\n| 柳瀬 | | × |",
]


def names(people):
    return sorted(person.name for person in people)


@pytest.mark.parametrize("layout", WITH_ABSENTEE)
def test_absentees_are_kept_apart(layout):
    note = read(layout + REST)
    assert (names(note.participants), names(note.absent)) == ([A, B, C], [D])


@pytest.mark.parametrize("layout", ALL_PRESENT)
def test_everyone_present_and_no_one_else(layout):
    note = read(layout + REST)
    assert (names(note.participants), names(note.absent)) == ([A, B, C], [])


@pytest.mark.parametrize("layout", JAPANESE)
def test_japanese_rosters(layout):
    note = read(layout + "\n\n## 窯の修理\n- 部品の手配\n")
    assert (names(note.participants), names(note.absent)) == (["小田切", "森川葵", "浜野 蓮"], ["柳瀬"])


@pytest.mark.parametrize("layout", WITH_ABSENTEE + ALL_PRESENT + JAPANESE)
def test_what_was_inferred_reads_back_the_same(layout):
    note = read(layout + REST)
    fields = {"source_type": note.source_type, "title": note.title, "date": note.date.isoformat()}
    fields["participants"] = [front_matter_entry(person) for person in note.participants]
    assert read(set_fields(layout + REST, fields)) == note


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("Ana Voss (Orvo Ltd CTO)", ("Ana Voss", "Orvo Ltd CTO", "")),
        ("Ana Voss - Orvo, Inc.", ("Ana Voss", "Orvo, Inc.", "")),
        ("Ana Voss- R&I Group", ("Ana Voss", "R&I Group", "")),
        ("Ana Voss (@avoss, Orvo)", ("Ana Voss", "Orvo", "avoss")),
        ("Ana Voss (@avoss", ("Ana Voss", "", "avoss")),
        ("Ana Voss [incoming] (@avoss)", ("Ana Voss", "", "avoss")),
        ("Ana Voss - [avoss](https://github.com/avoss)", ("Ana Voss", "", "avoss")),
        ("[Ana Voss](https://example.com) (she/her) (Orvo) // Chat:@av", ("Ana Voss", "Orvo", "")),
        ("@avoss (Ana Voss)", ("Ana Voss", "", "avoss")),
        ("Ana Voss (IBM)", ("Ana Voss", "IBM", "")),
        ("Ana Voss (AV)", ("Ana Voss", "", "")),
        ("Ana Voss (chair, Orvo)", ("Ana Voss", "Orvo", "")),
        ("Ana Voss - joined because we asked her to", ("Ana Voss", "", "")),
        ("Ana ‘av’ de la Voss Jr.", ("Ana ‘av’ de la Voss Jr.", "", "")),
        ("Voss, Anna", ("Anna Voss", "", "")),
        ("Will Page", ("Will Page", "", "")),
        ("An Do", ("An Do", "", "")),
        ("ana voss", ("ana voss", "", "")),
    ],
)
def test_details_of_one_entry(entry, expected):
    assert read(f"## Attendees\n- {entry}\n").participants == (Participant(*expected),)


def test_front_matter_and_body_name_the_same_people_once():
    note = read(
        "---\nparticipants:\n  - Ana Voss (Orvo Ltd CEO)\n  - Bo Tarn (Orvo Ltd CTO)\n---\n"
        "Participants: Orvo's Ana Voss (CEO) and Bo (CTO).\n"
        "Topic: Orvo is preparing a kiln for the spring fair.\n"
    )
    assert note.participants == (Participant(A, "Orvo Ltd CEO"), Participant(B, "Orvo Ltd CTO"))
    assert [passage.role for passage in note.passages] == ["roster", "text"]


@pytest.mark.parametrize(
    "text",
    [
        "## Attendee survey\n- Good Food\n- Long Queues",
        "Participants were asked to rate the kiln.",
        "Participants: about 40 people from the region came to the fair",
        "## Tasks\n- [ ] Call Bo\n- [x] Order Clay\n- [x] Fix Roof",
        "Present the roadmap to Ana Voss",
        "Pros: cheap\nCons: slow\nBudget: open\nDecision: we wait\nRisk: we are late",
        "Candidates:\n- Anna Voss\n- Robert Tarn\n- Peter Quell",
        "Latency was absent. Logging was present.",
        "Host: Ubuntu\n\nThe disk is full.",
        "Opening Remarks  9:00\n\nKiln Tour  9:30\n\nLunch  12:00",
        "Missing: Dark Mode, Offline Sync",
    ],
)
def test_not_a_roster(text):
    note = read(text)
    assert (note.participants, note.absent, note.source_type) == ((), (), "manual_memo")
    assert "roster" not in {passage.role for passage in note.passages}


def test_a_paragraph_goes_on_after_its_roster():
    note = read(f"{A} and {B} attended. They agreed to rebuild the kiln.")
    assert [passage.role for passage in note.passages] == ["roster", "text"]


def test_a_first_name_beside_a_full_name_stays_its_own_entry():
    text = f"---\nparticipants: [Ana, {A}]\n---\nPresent: Ana, {A}"
    assert names(read(text).participants) == ["Ana", A]


def test_an_organisation_before_a_name_is_not_part_of_it():
    note = read(f"Participants: Orvo Kilns' {A} (CEO) and {B} (CTO).")
    assert note.participants == (Participant(A, "Orvo Kilns CEO"), Participant(B, "Orvo Kilns CTO"))
    assert names(read(f"---\nparticipants: {A}\n---\nPresent: Orvo CEO {A}").participants) == [A]
