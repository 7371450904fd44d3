"""Speed and size against their targets: python -m bench.benchmark [PART ...]. Run it on a quiet machine."""

import os
import platform
import random
import re
import selectors
import socket
import sys
import threading
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from statistics import median

from bench.card import act
from bench.stopwatch import gaps, marks, misses, on_real_lgpio, probed, report, report_p99, running, scratch
from companion.games.entries import Row
from companion.games.record import summary
from companion.store.journal import Journal
from companion.table.events import Correct, MakeMove, Roll
from tests.support.process import Marbles, until
from tests.support.rig import Rig

SPREAD = "red:B,B,T2,T20 yellow:B,B,T14,T32 blue:B,B,T26,T44 green:B,B,T38,T8"
TWO = {"position": "red:B,B,T7,T20 blue:B,B,B,T30", "turn": "red"}


@contextmanager
def phones(table, count, path="/api/events"):
    """Event streams, read by one thread. Gives, for each `seq`, the time at which each stream first had it."""
    arrivals, selector, done = {}, selectors.DefaultSelector(), threading.Event()
    for number in range(count):
        stream = socket.create_connection(("127.0.0.1", table.port))
        stream.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        selector.register(stream, selectors.EVENT_READ, number)

    def read():
        while not done.is_set():
            for key, _ in selector.select(0.1):
                for seq in re.findall(rb'"seq":(\d+)', key.fileobj.recv(65536)):
                    arrivals.setdefault(int(seq), {}).setdefault(key.data, time.monotonic())

    reader = threading.Thread(target=read)
    reader.start()
    try:
        until(lambda: sum(map(len, list(arrivals.values()))) == count, patience=120)
        yield arrivals
    finally:
        done.set()
        reader.join()
        for key in list(selector.get_map().values()):
            key.fileobj.close()


def die(presses=200):
    for label, watchers, stalled in [
        ("", 0, False),
        (", 20 phones", 20, False),
        (", 20 phones, card stalling", 20, True),
    ]:
        # Twos never leave base, so a roll is always due.
        with scratch() as home, probed(home, "--dice", ",".join("2" * presses)) as table, phones(table, watchers):
            table.post("/api/game", {"turn": "red"})
            if stalled:
                (home / "marks.stall").touch()
            for count in range(presses // 2 if stalled else presses):
                table.tap("die")
                time.sleep(2 if stalled else 0.38)
                table.wait_for(seq=count + 2)
                time.sleep(random.uniform(0, 0.04))
            times = list(gaps(marks(home), "edge", "tumble"))
        assert len(times) == count + 1
        report_p99(f"die edge to first changed frame{label}", times, 15)


def moves(count=300):
    with scratch() as home, probed(home, "--sensors", "presence", "--dice", "3") as table:
        Marbles(table, table.post("/api/game", TWO | {"position": "red:T7,T20,T32,T41 blue:B,B,B,B"})["position"])
        time.sleep(0.5)
        seq = table.command("roll")["seq"]
        with phones(table, 20) as arrivals:
            (home / "marks").write_text("")
            # Each marble in turn is moved and moved back: one alone would pass for a flickering sensor.
            for number in range(2 * count):
                hole = (7, 20, 32, 41)[number // 2 % 4]
                origin, target = (f"T{hole}", f"T{hole + 3}")[:: -1 if number % 2 else 1]
                table.post("/sim/holes", {origin: False})
                time.sleep(random.uniform(0.04, 0.05))
                table.post("/sim/holes", {target: True})
                time.sleep(0.15)
                until(lambda wanted=seq + number + 1: len(arrivals.get(wanted, ())) == 20)
        events = marks(home)
    recorded = [when for when, what in events if what == "recorded"]
    assert len(recorded) == 2 * count
    report_p99("sensor edge to move recorded", list(gaps(events, "sensor", "recorded"))[::2], 150)
    seen = [max(arrivals[seq + number + 1].values()) - when for number, when in enumerate(recorded)]
    report_p99("move recorded to the last of 20 phones", seen[::2], 30)


def random_game(seed, entries=None):
    rig = Rig("press", seed=seed, teams=False)
    while not rig.table.game.winners and len(rig.rows) != entries:
        move = rig.table.moves and rig.random.choice(rig.table.moves)
        rig.send(MakeMove(move.origin, move.target) if move else Roll())
    return [row.entry for row in rig.rows], summary(rig.table.match)


def store_games(folder, finished):
    """Fifty different whole games over and over, then one that is 400 entries in."""
    games, seq = [random_game(seed) for seed in range(50)], 0
    with closing(Journal(folder / "journal.db")) as journal:
        for game in [*(games[number % 50] for number in range(finished)), random_game(0, 400)]:
            entries, brief = game
            rows = [(Row(seq + n + 1, seq + 1, seq + 1, entry), 0.0) for n, entry in enumerate(entries)]
            journal.append(rows, {seq + 1: brief})
            seq += len(entries)


def start(runs=15):
    times = {1000: [], 10_000: []}
    with scratch() as few, scratch() as many:
        homes = {1000: few, 10_000: many}
        for finished, home in homes.items():
            store_games(home / "games", finished)
            (home / "table.toml").write_text("brightness = 60")  # Every installed table has a config to read.
        for _ in range(runs):
            for finished, home in homes.items():
                began = time.monotonic()
                with probed(home, "--config", home / "table.toml") as table:
                    assert table.state["phase"] in ("roll", "move")
                    times[finished].append(until(lambda home=home: marks(home))[0][0] - began)
    for finished, seconds in times.items():
        detail = f"From {min(seconds):.3f} to {max(seconds):.3f}, of {runs}."
        report(f"start to first frame with {finished} games stored, median", median(seconds), 0.5, "s", detail)


def resident(table):
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{table.process.pid}/status").read_text())[1]) * 1024 / 1e6


def memory(games=200):
    sizes, rng = [], random.Random(1)
    with scratch() as home, running(home) as table, phones(table, 4):
        state = table.post("/api/game", {"colours": ["red", "blue"], "rules": "pressman"})
        while len(sizes) < games:
            state = act(table, state, rng)
            if state["phase"] == "over":
                sizes.append(resident(table))
                state = table.post("/api/game", {"colours": ["red", "blue"], "rules": "pressman"})
    detail = ", ".join(f"{sizes[game - 1]:.1f} after game {game}" for game in (1, games // 10, games // 2, games))
    report("resident memory, most", max(sizes), 50, "MB", f"{detail}.")
    report("growth over the second half", sizes[-1] - sizes[games // 2 - 1], 0.5, "MB")


def cpu_seconds(table):
    tasks = Path(f"/proc/{table.process.pid}/task").iterdir()
    return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9


def idle(seconds=30):
    with scratch() as home, on_real_lgpio(home) as (table, _, _), phones(table, 4):
        for label in ("no game", "hints showing"):
            time.sleep(6)
            assert set(table.state["health"].values()) == {"ok"}
            before = cpu_seconds(table)
            time.sleep(seconds)
            report(f"idle CPU, {label}", 100 * (cpu_seconds(table) - before) / seconds, 2, "% of a core")
            table.post("/api/game", TWO)
            table.command("roll")


def store_long_game(folder, steps):
    """A game of that length which ends on the same position as any other, so that the play to come is the same."""
    rig = Rig("press", SPREAD)
    while rig.table.match.length < steps - 1:
        move = rig.table.moves and rig.random.choice(rig.table.moves)
        afresh = rig.table.match.length % 100 == 99
        rig.send(Correct(SPREAD, "red", False) if afresh else MakeMove(move.origin, move.target) if move else Roll())
    rig.send(Correct(SPREAD, "red", False))
    with closing(Journal(folder / "journal.db")) as journal:
        journal.append([(row, 0.0) for row in rig.rows], {1: summary(rig.table.match)})


@contextmanager
def coached(steps, count):
    """Phones with the coach's sheet open. Gives a function that makes a change, and returns its CPU time."""
    rng = random.Random(1)
    with scratch() as home, ExitStack() as stack:
        store_long_game(home / "games", steps)
        # The simulated Pico and sensor chain work all the time, and would hide the cost of a change.
        (home / "table.toml").write_text('lights = false\nsensors = "none"')
        dice = ",".join(rng.choices("123456", k=1000))
        table = stack.enter_context(running(home, "--config", home / "table.toml", "--dice", dice))
        state = table.post("/api/settings", {"coach": table.state["colours"]})
        paths = "/api/events", f"/api/games/{state['game']}/chances/events"
        streams = [stack.enter_context(phones(table, count, path)) for path in paths]

        def change():
            nonlocal state
            before = cpu_seconds(table)
            state = act(table, state, rng)
            until(lambda: all(len(arrivals.get(state["seq"], ())) == count for arrivals in streams))
            time.sleep(0.005)  # For the coach's advice, which follows a roll.
            return cpu_seconds(table) - before

        yield change


def coach(rounds=5, changes=200):
    """Each round has fresh daemons, as a game lasts only so long, and one process may be luckier than another."""
    spent = {(steps, count): 0.0 for steps in (600, 6000) for count in (1, 4)}
    for _ in range(rounds):
        with ExitStack() as stack:
            tables = {case: stack.enter_context(coached(*case)) for case in spent}
            for _ in range(changes):
                for case, change in tables.items():  # In turn, so that a busy moment slows all alike.
                    spent[case] += 1000 * change() / (rounds * changes)
    detail = ", ".join(f"{ms:.2f} ms at {steps} steps with {count}" for (steps, count), ms in spent.items())
    print(f"CPU for each change with the coach open: {detail}.")
    for what, pairs in [
        ("6,000 steps over 600", [((6000, count), (600, count)) for count in (1, 4)]),
        ("four phones over one", [((steps, 4), (steps, 1)) for steps in (600, 6000)]),
    ]:
        report(f"coach, {what}", max(100 * (spent[more] / spent[less] - 1) for more, less in pairs), 20, "%")


PARTS = {part.__name__: part for part in (die, moves, start, memory, idle, coach)}

if __name__ == "__main__":
    processor = re.search(r"model name\s*: (.*)|$", Path("/proc/cpuinfo").read_text())[1] or platform.machine()
    print(f"{processor}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
    sys.exit(bool(misses))
