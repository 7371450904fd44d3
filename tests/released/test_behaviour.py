"""The table against recordings of release 0539008. `python -m bench.same_as_release` shows where a run differs."""

import json
import re

import pytest

from tests.released.current import Current
from tests.released.monkey import DIGESTS, KINDS, digest, record

RECORDED = json.loads(DIGESTS.read_text())


@pytest.mark.parametrize("run", RECORDED)
def test_rows_sounds_snapshots_and_frames_are_the_same(run):
    kind, seed = run.split()
    assert digest(record(Current, kind, int(seed))) == RECORDED[run]


@pytest.mark.parametrize("kind", KINDS)
def test_the_named_holes_are_the_track_holes_in_the_message(kind):
    naming = set()

    class Checked(Current):
        def snapshot(self):
            state = super().snapshot()
            assert set(state["named_holes"]) == set(re.findall(r"T\d+", state["message"])), state["message"]
            naming.update(state["named_holes"])
            return state

    for seed in range(100, 104):
        record(Checked, kind, seed)
    assert len(naming) > 10
