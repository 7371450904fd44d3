"""The readers' protocol, tried with a kind of sensor that the product does not have."""

from dataclasses import dataclass, replace
from typing import ClassVar

import pytest

from companion.rules.position import landing
from companion.runtime.startup import load_config
from companion.table.inputs.kinds import READERS
from companion.table.inputs.reader import Reader
from companion.table.inputs.requests import Play
from companion.table.observation import Observation, UnderWay
from tests.support.rig import Rig


@dataclass(frozen=True)
class KnockTwice(Reader):
    """A move is made by two knocks on its landing hole."""

    kind: ClassVar[str] = "knock"
    momentary: ClassVar[bool] = True
    knocked: tuple = ()

    def sensed(self, table, changed, now):
        moves = tuple(move for move in table.moves if landing(move) in table.sensors.active & (changed or set()))
        if moves:
            yield Play(moves[:1]) if moves == self.knocked else replace(self, knocked=moves)

    def game_changed(self, match, interrupted):
        return KnockTwice()

    def observe(self, table):
        return Observation(progress=UnderWay(self.knocked) if self.knocked else None, how_to_move="press it down")


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(READERS, "knock", KnockTwice())


def test_the_config_takes_a_new_kind():
    assert load_config(None, {"sensors": "Knock"}).sensors == "knock"


def test_a_new_kind_narrows_the_lights_and_the_words_together_and_makes_its_move():
    rig = Rig("knock", "red:B,B,T7,T20 blue:B,B,B,B", dice=[3])
    rig.sense()
    rig.tap("die")
    assert {"T10", "T23"} <= rig.lit()
    rig.press("T23")
    assert (rig.lit(), "your front marble 3" in rig.message) == ({"T20", "T21", "T22", "T23"}, True)
    rig.press("T23")
    assert (rig.red, rig.table.reader) == ("B,B,T7,T23", KnockTwice())
