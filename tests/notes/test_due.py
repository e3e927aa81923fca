"""A deadline counts from the note's date."""

from datetime import date

import pytest

from wikifold.notes.due import due_date

WEDNESDAY = date(2026, 12, 16)


@pytest.mark.parametrize(
    ("text", "due"),
    [
        ("send it by Friday", "2026-12-18"),
        ("send it by Wednesday", "2026-12-23"),
        ("send it tomorrow", "2026-12-17"),
        ("send it next week", "2026-12-25"),
        ("send it by Tuesday next week", "2026-12-22"),
        ("send it in two weeks", "2026-12-30"),
        ("send it by the 5th", "2027-01-05"),
        ("send it by Jan 12", "2027-01-12"),
        ("send it by 1/8", "2027-01-08"),
        ("send it by end of February", "2027-02-28"),
        ("send it, due Dec 1", "2026-12-01"),
        ("Angebot bis Freitag schicken", "2026-12-18"),
        ("enviar el informe antes del viernes", "2026-12-18"),
        ("資料を1月8日までに送付", "2027-01-08"),
        ("send the notes from Monday", ""),
        ("send 1/2 of the stock", ""),
        ("ask May about it", ""),
        ("send it by 31/31", ""),
    ],
)
def test_due_dates(text, due):
    assert due_date(text, WEDNESDAY) == due
