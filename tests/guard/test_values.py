"""Which values are withheld, and which are kept. Every name and number is invented."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wikifold.errors import NoteError
from wikifold.guard import WITHHELD, Guard, find_credentials

TOKEN = "ghp_" + "a1B2c3D4" * 5

# The value that must go stands between « and ».
WITHHOLD = f"""
They raised «$4M» at a «$20M» valuation.
It costs «US$ 1,200.50» a seat, or «€3-5k» a year.
The deal is worth «4 million euros».
A range of between «3 and 5 million dollars».
We paid «EUR 40,000» and then «12k USD».
Das kostet «1.200,50 €» oder «3 Mio. Euro».
Es sind «zwei Millionen Euro».
Son «veinte mil euros» y «3 millones de dólares».
Il faut «deux millions d'euros» ou «40 000 €».
About «half a million dollars», maybe «fifty grand».
It was «twenty-five bucks».
A sheet is «3.5p», or «12p» each when cut.
They would come down to «seven and a half percent».
The fee is «₹5 lakh», or «Rs. 500».
会場費は«90万円»、懇親会は«１，５００円»です。
«3〜5万円»か«五百万円»か«1億2000万ドル»。
予算は«300万»くらい。
保育は«2万»ちょっと、旅費は«6万» x 3名。
保守は«12,000»/月。
年収は«800»を希望。
Revenue grew from «2M to 5M» last year.
ARR is «1.2M» and burn is «300k» a month.
A «20M» pre-money valuation.
The valuation is «twenty million».
Her salary is «145,000».
They raised «4 million» in May.
Der Umsatz liegt bei «12 Millionen».
Gross margin is «62%», up from «55 percent».
Mara owns «35%» and Tobin has a «12.5%» stake.
The founders keep «sixty percent» of the company.
LTV/CAC is «3.2».
They are priced at «12x» revenue.
粗利率は«40%»、持株比率は«3割»。
Tobin got a «6%» raise.
Her performance rating was «2 out of 5».
Tobin was rated «below expectations».
人事評価は«B»でした。
Write to «mara.quill+x@orvo.example».
連絡は«mara@orvo.co.jp»まで
Try «mara [at] orvo [dot] com» or «mara(at)orvo.io».
It is «mara dot quill at orvo dot com».
Email «mara at orvo.com» today.
«ｍａｒａ＠ｏｒｖｏ．ｃｏｍ»
«mara@\u200borvo.com» and «$\u200b4\u200bM»
«mara&#64;orvo.com» and mailto:«mara%40orvo.com»
It was «$**4**M», not **«4** million _euros»_.
Ring «+44 20 7946 0958» or «(415) 555-0132».
«415-555-0132», «415.555.0132 ext. 12», «06 12 34 56 78»
電話は«090-1234-5678»、«０３（１２３４）５６７８»です
Phone: «555 0132»
Reach her on «4155550132».
«030/12345678» ist neu
Card «4111 1111 1111 1111», CVV «123»
Use «378282246310005».
IBAN «DE89 3704 0044 0532 0130 00» is new.
Account number: «00123456», sort code «12-34-56»
口座番号は«1234567»
SSN «078-05-1120», passport no. «X1234567»
NI «QQ 12 34 56 C»
マイナンバーは«1234 5678 9012»
Use «{TOKEN}» for now.
The password is «hunter2».
The wifi password: «swordfish»
パスワードは«sakura99»です
postgres://app:«s3cr3t@db.orvo.example»/main
https://meet.orvo.example/j/81?pwd=«Zk9aQ2x1»&x=1
API_KEY=«9f8e7d6c5b4a39281706»
Passcode: «482913»
login: admin / «Tr0ub4dor&3»
The password is "«correct horse battery»".
The round was «4.5M» at «20M» post.
They charge «499» per seat.
«4mUSD», «500 kr», «3000 THB», «$four million», «$1.2T», «100 万円»
The investor takes «20%».
They own «a third» of the company.
Tobin scored «3/5» in his review.
Her performance rating is «B+».
Her DOB is «1990-04-12».
It is «mara.quill at orvo.com».
Salary: «145,000» | Team size: 1,200
Revenue is «$4M» and robot count grew from 450 to 1,800.
We cut load by 30% and churn fell to «2%».
""".strip().splitlines()

KEEP = """
They raised the order from 1,100 to 1,400 units.
We shipped the billing module to 12 pilot sites.
The fleet went from 450 to 1,800 robots within 9 months.
Usage grew 4x, and revenue grew 3x.
It streams at 720p each day from 7:30p.
Coverage is 85%, with a margin of error of 3%.
We have 2M users and 40k stars.
The budget for 2026 was approved on 2026-04-20 at 10:30.
The budget covers 1,200 attendees.
Released v20.11.1, 3.12.4 and 120.0.6099.109.
See #12345, PR 4821, RFC 9110 and CVE-2026-123456.
Issues 1201 1202 1203 are closed.
The call on 2026-04-20 14:00-15:00 had 25 people.
Call notes 20260420
From 2019-2023 it ran on 192.168.10.200:8080.
https://forge.example/orvo/app/issues/12#issuecomment-2345678901
https://social.example/status/1780000000000000004
Commit 4f2a9c1d8e7b6a5f4c3d2e1f0a9b8c7d6e5f4a3b is fine.
id 123e4567-e89b-12d3-a456-426614174000
Install pkg@1.2.3 from git@forge.example:orvo/app and use logo@2x.png.
Look at orvo.com, or ask @mara.
The password is required, and the token is refreshed hourly.
We pin 1.2.3 for now.
It weighs 5 pounds of flour.
Mara raised 3 issues; the vote was 7-2.
The performance review is on 3 May.
PHP 8 and ETH 2.0 came up.
参加者は300人、3次元の図で一元管理し、円滑に進んだ。
予算の会議は2026年4月20日、来場者は1万人。
Just my two cents on steps 10 20 30 40.
The ticket number is 7204518.
ISBN 978-3-16-148410-0
We have a pipeline of 14 health systems.
The pricing suits 120 retail chains.
It handles 1 000 000 requests in 0.123456789 seconds.
""".strip().splitlines()


@pytest.mark.parametrize("case", WITHHOLD)
def test_withholds_exactly_the_value(case):
    pieces = case.replace("»", "«").split("«")
    expected = "".join(WITHHELD if at % 2 else piece for at, piece in enumerate(pieces))
    assert Guard().mask("".join(pieces)) == expected


@pytest.mark.parametrize("text", KEEP)
def test_keeps_harmless_numbers(text):
    assert Guard().mask(text) == text


def test_external_input_is_stricter():
    text = "The files grew to 40 million, ref 7712345678901."
    assert Guard().mask(text) == text
    assert Guard().mask(text, strict=True) == f"The files grew to {WITHHELD}, ref {WITHHELD}."


@pytest.mark.parametrize(
    "written", ["BLUE HÉRON", "blue-heron", "BlueHeron", "ｂｌｕｅ　ｈｅｒｏｎ", "Blue **Her**on", "ｱｵｻｷﾞ"]
)
def test_configured_terms_in_any_spelling(written):
    assert Guard(["Blue Heron", "アオサギ"]).mask(f"on {written} now") == f"on {WITHHELD} now"


def test_terms_match_whole_words_and_never_the_mask():
    text = f"An article, {WITHHELD}."
    assert Guard(["art", "withheld", "", " - "]).mask(text) == text


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([*" ".join(WITHHOLD).split(), "\0", "İ", "*", "\u200b", "\n"]), max_size=12),
    st.booleans(),
)
def test_nothing_is_left_to_find_after_masking(words, strict):
    guard = Guard(["Blue Heron"])
    assert guard.find(guard.mask(" ".join(words), strict), strict) == []


@pytest.mark.parametrize(
    "name",
    [
        "2026-04-20-call-1234.md",
        "2026-04-20-1030-call.md",
        "call-20260420103000.md",
        "GMT20260420-140012_Recording.transcript.vtt",
        "Budget 41112222333344445555666677778888.md",
        "2026-euro-summit.md",
        "2026/04/20/budget-2026.md",
        "2026-04-20-budget-review-0001.md",
        "1713600000-call.md",
        "password-reset-2026.md",
        "pricing-call-15.md",
        "Revenue sync 10.30.md",
        "salary-review-1-1.md",
        "login-oauth2.md",
        "budget-101.md",
    ],
)
def test_ordinary_file_names_pass(name):
    assert Guard().check_path(f"inbox/{name}") is None


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("2026-04-20-orvo-$4M.md", "4M"),
        ("orvo-valuation-20m.md", "20m"),
        ("4-million-euros.md", "million"),
        ("mara@orvo.example.md", "mara"),
        ("2026-04-20-call-090-1234-5678.md", "5678"),
        ("blue_heron/kickoff.md", "heron"),
        ("見積90万円.md", "90"),
    ],
)
def test_a_file_name_with_a_value_must_be_renamed(name, value):
    with pytest.raises(NoteError, match="rename this note") as error:
        Guard(["Blue Heron"]).check_path(f"inbox/{name}")
    assert value not in str(error.value)


def test_only_sure_credentials_stop_a_commit():
    assert [f"key {TOKEN}"[start:end] for start, end, _ in find_credentials(f"key {TOKEN}")] == [TOKEN]
    harmless = [
        "OPENAI_API_KEY=sk-xxxxxxxxxxxxxxxxxxxxxxxx1",
        "token: ${{ secrets.TOKEN }}",
        "https://meet.orvo.example/j/81?pwd=Zk9aQ2x1Zk9aQ2x1Zk9a Passcode: 482913",
        "postgres://user:password@localhost/db",
        "the task-force-meeting-notes-2026-04-20",
    ]
    assert find_credentials("\n".join(harmless)) == []
