"""Whole games on a real daemon while both cables are pulled at random: python -m bench.cables [GAMES]"""

import random
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from companion.rules import Game, Referee, parse_position, rule_set
from companion.rules.position import landing
from tests.support.process import Daemon, Marbles, pips, until


def pull_cables(table, rng, cable, done, pulls, recoveries):
    while not done.wait(rng.uniform(0.1, 2.5)):
        table.post("/sim/cables", {cable: False})
        pulls[cable] += 1
        if rng.random() < 0.3:
            time.sleep(rng.uniform(0, 0.05))  # A loose plug.
        else:
            until(lambda: table.state["health"][cable] != "ok", f"a warning about the {cable}")
            time.sleep(rng.uniform(0, 1.5))
        plugged = time.monotonic()
        table.post("/sim/cables", {cable: True})
        until(lambda: table.state["health"][cable] == "ok", f"the return of the {cable}")
        recoveries.append(time.monotonic() - plugged)


def play_through_pulled_cables(table, rng, request, at_least=0):
    """Plays whole games until `at_least` moves are made, by sensor or, where that goes unheard, by phone.

    The table's position is checked against the players' own before and after every move.
    """
    pulls, recoveries, done = Counter(), [], threading.Event()
    with ThreadPoolExecutor() as pool:
        pullers = [
            pool.submit(pull_cables, table, random.Random(rng.random()), cable, done, pulls, recoveries)
            for cable in ("lights", "sensors")
        ]
        try:
            while not pulls["games"] or pulls["by sensor"] + pulls["by phone"] < at_least:
                game = _play(table, rng, request, pulls)
                pulls["games"] += 1
        finally:
            done.set()
        for puller in pullers:
            puller.result()
    table.wait_for_leds(lambda leds: pips(leds) == game.roll and any(leds["holes"][f"{game.winners[0]}-H1"]))
    return pulls, recoveries


def _play(table, rng, request, pulls):
    state = table.post("/api/game", request | {"turn": "red"})
    game = Game.new(Referee(rules=rule_set(state["rules"])), position=parse_position(state["position"]), turn="red")
    wood = Marbles(table, state["position"]) if state["sensors"] == "presence" else None
    while game.phase != "over":
        table.wait_for(position=str(game.position), phase="roll", turn=game.turn)
        game = game.rolled(until(lambda: table.attempt("/api/roll", {"seq": table.state["seq"]})[1].get("roll")))
        if not game.moves:
            continue
        move = rng.choice(game.moves)
        time.sleep(0.15)
        before = table.state
        assert before["position"] == str(game.position), "a phantom move"
        if wood:
            wood.move(move)
        else:
            table.press(landing(move))
        time.sleep(0.2)
        heard = table.attempt("/api/move", {"seq": before["seq"], "from": move.origin, "to": move.target})[0] == 409
        pulls["by sensor" if heard else "by phone"] += 1
        game = game.moved(move)
    table.wait_for(position=str(game.position), phase="over")
    return game


def trial(sensors, seed):
    with tempfile.TemporaryDirectory() as home:
        table = Daemon(Path(home), "--sensors", sensors).ready()
        try:
            request = {"rules": ("pressman", "traditional", "basic")[seed % 3], "colours": ["red", "blue"]}
            return play_through_pulled_cables(table, random.Random(seed), request)
        finally:
            table.kill()


def main(games=3):
    with ThreadPoolExecutor(6) as pool:
        runs = [pool.submit(trial, sensors, seed) for seed in range(int(games)) for sensors in ("press", "presence")]
        results = [run.result() for run in runs]
    slowest = max(seconds for _, recoveries in results for seconds in recoveries)
    print(dict(sum((pulls for pulls, _ in results), Counter())), f"slowest return after a replug {slowest:.2f} s")
    return slowest > 2


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
