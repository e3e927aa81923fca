import pytest

from support.sources import read_one, spoken, statements
from wikifold.errors import NoteError

HEAD = "From: Ada Voss <ada@example.org>\nSubject: Re: Kiln\nDate: Mon, 20 Apr 2026 23:30:00 -0700\n"
OWN = "The kiln is ready."


def attached(text: str) -> str:
    return (
        f'{HEAD}Content-Type: multipart/mixed; boundary="b"\n\n--b\n\n{text}\n--b\n'
        'Content-Type: application/pdf\nContent-Disposition: attachment; filename="a.pdf"\n\nx\n--b--\n'
    )


def test_headers_give_title_date_and_author():
    note = read_one("mail.eml", f"{HEAD}\n{OWN}\n")
    assert (note.title, str(note.date), note.authors) == ("Kiln", "2026-04-20", ("Ada Voss",))
    assert spoken(note) == [("Ada Voss", OWN)]
    assert not note.external


@pytest.mark.parametrize(
    "body",
    [
        f"{OWN}\n\nOn Mon, Apr 20, 2026 at 9:00 AM Bo Lind <\nbo@example.org> wrote:\n\n> Is it broken?\n",
        f"Am 20.04.2026 um 09:00 schrieb Bo Lind:\n> Is it broken?\n{OWN}\n",
        f"{OWN}\n\n-----Original Message-----\nFrom: Bo\n\nIs it broken?\n",
        f"{OWN}\n\n{'_' * 32}\nVon: Bo Lind\nGesendet: Montag\nBetreff: Kiln\n\nIs it broken?\n",
        f"{OWN}\n\n-- \nAda Voss works at Orvo.\n",
        f"{OWN}\n\nBest regards,\nAda Voss\nHead of Kilns\n\nSent from my phone\n",
    ],
)
def test_quoted_replies_and_signatures_are_left_out(body):
    assert statements(read_one("mail.eml", f"{HEAD}\n{body}")) == [OWN]


def test_thanks_in_the_middle_is_no_sign_off():
    assert OWN in statements(read_one("mail.eml", f"{HEAD}\nHello Bo,\n\nThanks!\n\n{OWN}\n"))


def test_html_only_mail():
    body = f"<p>{OWN}</p><div>On 20 April 2026, Bo wrote:</div><blockquote>Is it broken?</blockquote>"
    assert statements(read_one("mail.eml", f"{HEAD}Content-Type: text/html\n\n{body}")) == [OWN]


def test_what_is_forwarded_is_kept():
    body = f"--- Forwarded message ---\nFrom: Bo <bo@example.org>\nDate: Monday\nSubject: Kiln\n\n{OWN}\n"
    assert spoken(read_one("mail.eml", f"{HEAD.replace('Re:', 'Fwd:')}\n{body}")) == [("", OWN)]


def test_the_declared_charset_is_used():
    data = f"{HEAD}Content-Type: text/plain; charset=iso-2022-jp\n\n窯の準備ができた。\n".encode(
        "iso-2022-jp"
    )
    assert statements(read_one("mail.eml", data)) == ["窯の準備ができた。"]


def test_attachments_are_not_passed_over_in_silence():
    assert "attachments are not read" in read_one("mail.eml", attached(OWN)).attributes["warning"]
    with pytest.raises(NoteError, match="attachments are not read"):
        read_one("mail.eml", attached(""))
