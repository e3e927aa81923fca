"""What a note takes back is never published in its earlier form."""

import pytest

from support.builtin import meeting, texts


@pytest.mark.parametrize(
    ("body", "right", "wrong"),
    [
        ("- order 2 pallets of clay\n- kiln is hot\n- oh and 3 pallets, not 2", "3 pallets of clay", "2 pal"),
        ("Mira: 120 mugs to reglaze\n*210 mugs, sorry, missed a shelf", "210 mugs to reglaze", "120"),
        ("kiln inspection is on 4 june. no sorry 11 june, 4th is a holiday", "on 11 june", "4 june"),
        ("The sale opens Friday. Actually Monday, the hall is booked on Friday.", "opens Monday", "Friday"),
        (
            "- Mira wants both kilns lit in March\n- scrap March, it is their holiday. April",
            "in April",
            "March",
        ),
        ("We need 6 shelves. No, 8, Tom counted the loft and the cellar too.", "need 8 shelves", "6"),
        ("The pilot starts on 5 May. Actually, make that 12 May.", "The pilot starts on 12 May.", "5 May"),
        ("Mira: We run five packing lines. No, six.", "We run six packing lines.", "five"),
        (
            "Mira first promised the export feature for Q2. She later corrected this to Q4.",
            "export feature for Q4",
            "Q2",
        ),
        (
            "- The depot audit is on 3 June\n- Roof mended\n- Update: the depot audit moved to 17 June",
            "moved to 17 June",
            "3 June",
        ),
        (
            "## Audit\n- The depot audit is on 3 June\n## Decisions\n- The depot audit is on 17 June",
            "17 June",
            "3 June",
        ),
        (
            "We will use Postgres for billing. Scrap that, billing stays on the current ledger database.",
            "billing stays on the current ledger",
            "Postgres",
        ),
        ("- 引っ越しは5月3日に実施する\n- 訂正：引っ越しは5月10日に実施する", "5月10日", "5月3日"),
        (
            "Der Umzug ist am 3. Mai geplant. Korrektur: der Umzug ist am 10. Mai geplant.",
            "10. Mai",
            "3. Mai",
        ),
    ],
)
def test_only_the_final_state_is_told(body, right, wrong):
    told = " ".join(texts(meeting(body)))
    assert right in told and wrong not in told


def test_a_proposal_is_told_only_with_its_rejection():
    body = "Mira proposed a second night shift in Ghent. The board decided against it."
    assert set(texts(meeting(body))) == {body}


@pytest.mark.parametrize(
    "body",
    [
        "- The Ghent audit is on 3 June\n- The Leeds audit is on 17 June",
        "- The board reviewed the Q3 results\n- Tom will send the revised forecast by November 10",
        "- Mira shipped 40 pallets on Monday\n- Tom actually prefers 3 older forklifts in the north yard",
        "- Mira will send the floor plan by Friday\n- Tom will send the floor plan review by Monday",
    ],
)
def test_another_date_or_number_is_no_correction(body):
    assert texts(meeting(body)) == [f"{row[2:]}." for row in body.splitlines()]
