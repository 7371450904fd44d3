"""The real gpiozero drivers, against chips modelled on the edges of mock pins."""

import random
from contextlib import closing
from types import SimpleNamespace

import pytest
from gpiozero import SPISoftwareFallback

from companion.devices import chain
from companion.devices.buttons import Buttons
from companion.devices.buzzer import TUNES, Buzzer
from companion.rules import BOARDS
from companion.sim.chips import Chips
from companion.sim.pins import mock_pins
from tests.support.process import until

LOAD = 25


@pytest.fixture
def pins():
    with closing(mock_pins()) as pins:
        yield pins


def boards_read(pins, order, count):
    rng, chips, right = random.Random(1), Chips(pins, LOAD, order), 0
    with closing(chain.Chain(pins, LOAD, order)) as driver:
        for _ in range(count):
            chips.set_sensors({hole: rng.random() < 0.3 for hole in order})
            right += [driver.active(driver.scan()) for _ in range(3)] == [chips.active] * 3
    return right


@pytest.mark.parametrize("size", BOARDS)
def test_the_chain_reads_any_board_wired_in_any_order(pins, size):
    holes = BOARDS[size].holes
    assert boards_read(pins, random.Random(size).sample(holes, len(holes)), 30) == 30


@pytest.mark.parametrize("holes", [*range(43, 51), 273])
def test_the_chain_reads_any_number_of_holes(pins, holes):
    assert boards_read(pins, [f"T{n}" for n in range(holes)], 2) == 2


def test_an_input_with_no_sensor_is_never_a_hole_even_if_it_is_grounded(pins):
    chips = Chips(pins, LOAD, ["T0", "skipped", "T1", "left over"])
    with closing(chain.Chain(pins, LOAD, ["T0", "unused", "T1"])) as driver:
        chips.set_sensors({"skipped": True, "T1": True, "left over": True})
        assert driver.active(driver.scan()) == {"T1"}


@pytest.mark.parametrize("mode", [0, 1, 3])
def test_the_model_reads_nothing_in_another_spi_mode(pins, monkeypatch, mode):
    monkeypatch.setattr(chain, "CLOCK_MODE", mode)
    assert boards_read(pins, BOARDS[48].holes, 5) == 0


def test_a_pulled_cable_is_a_fault_and_not_a_board_full_of_presses(pins):
    chips = Chips(pins, LOAD, BOARDS[48].holes)
    with closing(chain.Chain(pins, LOAD, BOARDS[48].holes)) as driver:
        chips.plugged = False
        assert driver.active(driver.scan()) is None
        assert driver.active(b"\xff" * 12) is None


def debounced(*scans):
    heard = []
    debouncer = chain.Debouncer(lambda active: heard.append("".join(sorted(active))), heard.append)
    for scan in scans:
        debouncer.take(None if scan is None else frozenset(scan))
    return heard


def test_a_hole_changes_when_two_scans_agree_whatever_the_others_do():
    assert debounced("", "", "a", "", "a", "ab", "a", "b", "") == ["ok", "", "a", ""]


def test_one_bad_scan_is_dropped_and_two_are_a_fault_until_the_chain_is_steady():
    assert debounced("a", "a", None, "a", "a") == ["ok", "a"]
    flaky = [None, None, *["abc"] * 5, None, *["b"] * chain.GOOD_SCANS]
    assert debounced("a", "a", *flaky) == ["ok", "a", chain.BROKEN, "ok", "b"]


@pytest.mark.parametrize(
    ("scans", "edges"),
    [
        ("- d - d -", ""),
        ("- d - d d d - d - -", "+die -die"),
        ("- du du - -", "+undo +die -undo -die"),
    ],
)
def test_a_button_changes_when_two_scans_agree(pins, scans, edges):
    numbers, heard = {"undo": 27, "die": 17}, []
    buttons = Buttons(pins, numbers, lambda name, down: heard.append("-+"[down] + name))
    for scan in scans.split():
        for name, number in numbers.items():
            pins.pin(number).drive_low() if name[0] in scan else pins.pin(number).drive_high()
        buttons.scan()
    assert " ".join(heard) == edges


def test_a_button_that_is_down_at_the_start_is_told_apart_from_a_press(pins):
    heard, pin = [], pins.pin(17)
    pin.on_read = pin.drive_low
    buttons = Buttons(pins, {"undo": 27, "die": 17}, lambda *edge: heard.append(edge))
    buttons.scan()
    assert (buttons.held_at_start, heard) == (("die",), [])


def test_spi_is_called_off_only_once_it_has_stayed_away(monkeypatch):
    def absent():
        raise SPISoftwareFallback

    heard, clock = [], SimpleNamespace(monotonic=lambda: 100.0)
    monkeypatch.setattr(chain, "time", clock)
    sensors = chain.LateSensors(absent, lambda health: heard.append((clock.monotonic() - 100, health)))
    for seconds in range(30):
        clock.monotonic = lambda now=100.0 + seconds: now
        sensors.scan()
    assert heard == [(0, chain.SPI_LATE), (chain.SPI_COMES_WITHIN, chain.SPI_OFF)]


def test_the_buzzer_plays_on_its_pin_and_every_tune_is_near_the_piezos_resonance(pins):
    notes, pin = [], pins.pin(18)
    pin.on_edge = lambda high: high and notes.append(round(pin.frequency))
    buzzer = Buzzer(pins, 18)
    buzzer.start()
    buzzer.play("reminder")
    until(lambda: notes == [3520, 3520])
    buzzer.stop()
    assert all(hertz == 0 or 2500 <= hertz <= 5000 for tune in TUNES.values() for hertz, _ in tune)
