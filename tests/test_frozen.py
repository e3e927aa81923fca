from dataclasses import FrozenInstanceError, field, replace

import pytest

from wikifold.frozen import frozen


@frozen
class Seat:
    row: int
    name: str = ""
    token: str = field(default="", compare=False, repr=False)


def test_it_compares_hashes_and_shows_as_a_frozen_dataclass_does():
    seat = Seat(1, "Ines", "one")
    assert {seat, replace(seat, token="other")} == {Seat(1, "Ines")}
    assert seat not in (Seat(2, "Ines"), (1, "Ines"))
    assert repr(seat) == "Seat(row=1, name='Ines')"
    with pytest.raises(FrozenInstanceError):
        seat.row = 2
