"""Power cuts and a failing card, on a real ext4 file system. As root: python -m bench.card [CUTS]

Killing a process proves nothing about a power cut, as the kernel still writes out what it was given. So the card is
an image file, mounted to hold back all that is not synced, and a cut is a copy of that image taken at a random moment.
"""

import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from companion.faults.storage import FULL, READ_ONLY, not_saving
from companion.store import journal
from tests.support.process import WAHOO, Daemon, until

# The same daemon with SQLite's next safest setting, to show that the trial can fail.
CARELESS = """
import sys
from companion.cli.main import wahoo
from companion.store.journal import Journal
def careless(self, path, opened=Journal.__init__):
    opened(self, path)
    self._connection.execute("PRAGMA synchronous = NORMAL")
Journal.__init__ = careless
wahoo(sys.argv[1:])
"""


def run(*command):
    subprocess.run(command, check=True, capture_output=True)


@contextmanager
def mounted(image, folder):
    folder.mkdir(exist_ok=True)
    run("mount", "-o", "loop,commit=300", image, folder)
    try:
        yield folder
    finally:
        run("umount", folder)


@contextmanager
def new_card():
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        run("truncate", "-s", "24M", home / "card")
        run("mkfs.ext4", "-q", "-m", "0", "-b", "4096", home / "card")
        with mounted(home / "card", home / "games"):
            yield home


@contextmanager
def running(home, command=WAHOO):
    table = Daemon(home, command=command)
    try:
        yield table.ready()
    finally:
        table.kill()


def act(table, state, rng):
    if state["phase"] in ("idle", "over"):
        return table.post("/api/game", {"rules": "pressman"})
    if state["can_undo"] and rng.random() < 0.03:
        return table.post("/api/undo", {"seq": state["seq"]})
    if state["moves"]:
        return table.post("/api/move", {"seq": state["seq"], **rng.choice(state["moves"])})
    return table.post("/api/roll", {"seq": state["seq"]})


def summary(state):
    return state["position"], state["turn"], state["roll"]


def resumed(folder):
    stored = journal.load(folder / journal.FILE)
    game = stored.match and stored.match.game
    return stored, game and (str(game.position), game.turn, game.roll)


def power_cuts(count, command=WAHOO):
    """How many cuts lost something that had been shown as saved, and how many changes were made meanwhile."""
    rng, shown, done, lost = random.Random(1), {}, threading.Event(), 0

    def play(table):
        state, choices = table.state, random.Random(2)
        while not done.is_set():
            state = act(table, state, choices)
            shown[state["seq"]] = state

    with new_card() as home, running(home, command) as table, ThreadPoolExecutor() as pool:
        player = pool.submit(play, table)
        try:
            until(lambda: shown)
            for _ in range(count):
                time.sleep(rng.uniform(0, 0.1))
                # Stopped, so that the copy is of one moment. A sync that is under way may yet finish.
                table.process.send_signal(signal.SIGSTOP)
                os.waitpid(table.process.pid, os.WUNTRACED)
                shutil.copyfile(home / "card", home / "cut")
                promised = max(seq for seq, state in list(shown.items()) if state["health"]["storage"] == "ok")
                table.process.send_signal(signal.SIGCONT)
                with mounted(home / "cut", home / "after") as after:
                    stored, game = resumed(after)
                    whole = not stored.fault and stored.seq >= promised
                    if whole:
                        with closing(journal.Journal(after / journal.FILE)) as reopened:
                            whole = reopened._connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
                lost += not (whole and game == summary(until(lambda seq=stored.seq: shown.get(seq))))
        finally:
            done.set()
        player.result()
    return lost, len(shown)


def play_on(table, count=20):
    state, rng = table.state, random.Random(3)
    for _ in range(count):
        state = act(table, state, rng)
    return state


def caught_up(table):
    until(lambda: table.state["health"]["storage"] == "ok")
    assert resumed(table.folder)[1] == summary(table.state)


def fill(folder):
    with suppress(OSError), (folder / "filler").open("wb", buffering=0) as filler:
        while True:
            filler.write(bytes(4096))


def a_full_card(home):
    with running(home) as table:
        saved = play_on(table)
        fill(table.folder)
        assert play_on(table, 60)["health"]["storage"] == str(not_saving(FULL))
        (table.folder / "filler").unlink()
        caught_up(table)
        assert table.output.count("WARNING") == 1, table.output
        saved = table.state
        table.stop()
    fill(table.folder)
    with running(home) as table:
        assert summary(table.state) == summary(saved)
        assert play_on(table)["health"]["storage"] == str(not_saving(FULL))
        (table.folder / "filler").unlink()
        caught_up(table)


def a_read_only_card(home):
    for stop in (Daemon.kill, Daemon.stop):
        with running(home) as table:
            saved = play_on(table)
            stop(table)
        run("mount", "-o", "remount,ro", table.folder)
        with running(home) as table:
            assert summary(table.state) == summary(saved)
            assert play_on(table)["health"]["storage"] == str(not_saving(READ_ONLY))
            run("mount", "-o", "remount,rw", table.folder)
            caught_up(table)


def a_stalling_card(home):
    with running(home) as table:
        for seconds, warned in ((2, False), (4, True)):
            state = play_on(table)
            run("fsfreeze", "-f", table.folder)
            thaw = threading.Timer(seconds, run, ("fsfreeze", "-u", table.folder))
            thaw.start()
            assert (act(table, state, random.Random(4))["health"]["storage"] != "ok") == warned
            thaw.join()
            caught_up(table)


def main(cuts=200):
    for trial in (a_full_card, a_read_only_card, a_stalling_card):
        with new_card() as home:
            trial(home)
        print(f"{trial.__name__.replace('_', ' ')}: play went on, and saving caught up", flush=True)
    lost, changes = power_cuts(int(cuts))
    print(f"{cuts} power cuts during {changes} changes: {lost} lost something that was shown")
    careless, _ = power_cuts(10, [sys.executable, "-c", CARELESS])
    print(f"10 power cuts with synchronous=NORMAL, as a control: {careless} lost something")
    return bool(lost or not careless)


if __name__ == "__main__":
    if os.geteuid():
        sys.exit("This trial mounts an image, so it needs root.")
    if "WAHOO_OWN_MOUNTS" not in os.environ:
        command = ["unshare", "-m", sys.executable, "-m", "bench.card", *sys.argv[1:]]
        os.execvpe("unshare", command, os.environ | {"WAHOO_OWN_MOUNTS": "1"})
    sys.exit(main(*sys.argv[1:]))
