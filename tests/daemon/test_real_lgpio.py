"""`wahoo run` without --sim: the real gpiozero and lgpio, over a stand-in for the kernel's calls."""

import time

import pytest

from tests.support.process import Daemon, until

# Whatever the real die gives, the marble on T7 has the only move.
ONE_MARBLE = {"position": "red:B,B,B,T7 blue:B,B,B,B", "turn": "red", "house": {"entry_rolls": [1]}}


@pytest.fixture
def run(pretend_pi, tmp_path):
    tables = []
    yield lambda: tables.append(Daemon(tmp_path, command=pretend_pi.command, sim=False)) or tables[0].ready()
    tables[0].kill()
    assert "Traceback" not in tables[0].output


def test_a_roll_a_move_and_the_power_off_gesture(pretend_pi, run):
    pretend_pi.switch_spi_on()
    table = run()
    assert table.open("GET", "/sim").status == 404
    assert table.attempt("/sim/button", {"name": "die", "down": True})[0] == 404
    table.post("/api/game", ONE_MARBLE)
    pretend_pi.push("die", True)
    target = table.wait_for(phase="move")["moves"][-1]["to"]
    pretend_pi.push("die", False)
    pretend_pi.sense({target})
    assert target in table.wait_for(phase="roll")["position"]
    assert (pretend_pi.wires.spi_mode, pretend_pi.wires.spi_rate) == (2, 500_000)
    until(lambda: pretend_pi.wires.rises[18], "a sound")

    pretend_pi.push("undo", True)
    time.sleep(0.2)
    pretend_pi.push("die", True)
    assert table.process.wait(20) == 0
    assert "systemctl" in table.output
    assert "poweroff" in table.output


def test_spi_that_is_late_is_waited_for_and_used_as_soon_as_it_comes(pretend_pi, run):
    table = run()
    until(lambda: table.state["health"]["sensors"] != "ok")
    pretend_pi.switch_spi_on()
    until(lambda: table.state["health"]["sensors"] == "ok")
    table.post("/api/game", ONE_MARBLE)
    target = table.command("roll")["moves"][-1]["to"]
    pretend_pi.sense({target})
    assert target in table.wait_for(phase="roll")["position"]
