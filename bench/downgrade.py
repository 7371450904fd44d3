"""What we store, in the hands of release 0539008 itself: python -m bench.downgrade [GAMES]

It must play on in whatever it can express, and say "newer" at the rest, changing nothing.
"""

import json
import random
import sqlite3
import sys
import tempfile
from contextlib import closing, contextmanager
from operator import itemgetter
from pathlib import Path

import msgspec

from bench.released import released_files
from companion.games.formats import FIRST_RULE_SETS
from companion.games.record import record_of
from companion.store import audit, journal
from tests.support import journals
from tests.support.process import Daemon, wahoo
from tests.support.scribe import Scribe, any_request, do_anything

SEEN = ("seq", "position", "turn", "phase", "roll", "names", "teams", "rules", "house", "board")
UNWIRED = 'lights = false\nsensors = "none"\n'


@contextmanager
def table_in(home, *flags, release=None):
    """`python -m` looks first in the folder that it is run in."""
    (home / "unwired.toml").write_text(UNWIRED)
    table = Daemon(home, "--config", home / "unwired.toml", *flags, cwd=release)
    try:
        yield table.ready()
        table.stop()
        assert "Traceback" not in table.output, table.output
    finally:
        table.kill()


def exported(table, name):
    with table.open("GET", f"/api/games/{name}") as response:
        assert response.status == 200, response.read()
        return response.read()


def legal_moves(state):
    """The releases list them in different orders."""
    return sorted(state["moves"], key=itemgetter("colour", "from", "to"))


def seen(state):
    return [state[key] for key in SEEN], legal_moves(state)


def play(table, rng, steps):
    for _ in range(steps):
        if moves := legal_moves(state := table.state):
            table.command("move", **{key: value for key, value in rng.choice(moves).items() if key != "captures"})
        elif not state["winners"]:
            table.command("roll", **({"face": rng.randint(1, 6)} if state["own_die"] else {}))


def entries(folder):
    with closing(sqlite3.connect(folder / journal.FILE)) as connection:
        return [text for (text,) in connection.execute("SELECT entry FROM entries ORDER BY seq")]


def old_request(rng):
    teams = rng.random() < 0.4
    colours = None if teams else rng.choice([None, ["red", "blue"], ["red", "yellow", "green"]])
    house = rng.choice([{}, {"bonus_without_move": True}, {"jump_own": True, "arrows": "leave_anywhere"}])
    rules, turn = rng.choice(FIRST_RULE_SETS), rng.choice([None, "red"])
    return {"rules": rules, "house": house, "colours": colours, "teams": teams, "turn": turn, "own_die": True}


def the_same_play_is_the_same_bytes(home, release):
    written = []
    for name, code in (("ours", None), ("theirs", release)):
        (home / name).mkdir()
        with table_in(home / name, release=code) as table:
            table.post("/api/game", {"names": {"red": "Zoë"}, "teams": True, "own_die": True})
            play(table, random.Random(1), 150)
            table.command("undo")
            table.command("position", position=table.state["position"], turn="blue")
            record = exported(table, 1)
            written.append((entries(table.folder), record.replace(json.loads(record)["played"].encode(), b"")))
    assert written[0] == written[1]
    return f"{len(written[0][0])} entries and their export are the same bytes from both"


def it_plays_on_in_format_1(home, release, games):
    rng, scribe = random.Random(2), Scribe()
    for _ in range(games):
        scribe.start(**old_request(rng))
        for _ in range(150):
            do_anything(scribe, rng, old_request, exceptions=False)
    journals.store_at_once(path := home / "games" / journal.FILE, scribe.rows)
    with table_in(home) as table:
        table.post("/api/settings", {"brightness": 17})
        table.post("/api/board", {"board": "six-84"})
        state = table.state
        records = {
            game["id"]: exported(table, game["id"]) for game in table.get("/api/games")["games"] if game["moves"]
        }
    settings = json.loads((path.parent / "settings.json").read_text()) | {"coach": ["pink"], "ignored": ["teal-H5"]}
    (path.parent / "settings.json").write_text(json.dumps(settings))
    with table_in(home, release=release) as table:
        theirs = table.state
        assert "game" not in theirs, "That is not the release."
        assert seen(theirs) == seen(state)
        assert (theirs["health"]["storage"], theirs["brightness"]) == ("ok", 17)
        assert {number: exported(table, number) for number in records} == records
        for record in records.values():
            table.post("/api/games", record)
        play(table, rng, 40)
        table.post("/api/settings", {"brightness": 18})
        theirs = table.state
    with table_in(home) as table:
        assert seen(table.state) == seen(theirs)
        assert (table.state["brightness"], table.get("/api/board")["title"]) == (18, "the six-84 board")
    assert (journals.format_of(path), audit.damage(path)) == (1, None)
    return f"format 1: it exported {len(records)} games as we do, imported them, and played on; and so did we, after it"


def it_leaves_format_2_alone(home, release):
    folder = home / "games"
    with table_in(home) as table:
        table.post("/api/game", {"board": "six-84", "turn": "red"})
        play(table, random.Random(3), 20)
        assert wahoo(home, "backup", home / "copy", "--state-dir", folder).returncode == 0
        table.kill()  # So that the new format is still only in the log.
    for each in (folder, home / "copy"):
        before = journals.files_in(each)
        with table_in(home, "--state-dir", each, release=release) as table:
            table.post("/api/game", {"turn": "red"})
            play(table, random.Random(3), 5)
            assert "newer release" in table.state["health"]["storage"]
        assert "newer release" in wahoo(home, "backup", home / "none", "--state-dir", each, cwd=release).stderr
        after = journals.files_in(each)
        assert {name: after[name] for name in before if name != "listening.json"}.items() <= before.items()
    return 'format 2: it said "newer" at a journal after a power cut and at its backup, and changed neither'


def it_refuses_version_2(home, release, games):
    rng = random.Random(4)
    scribes = [Scribe(**any_request(rng)).play(rng, 30) for _ in range(games)]
    scribes += [Scribe(colours=["red", "yellow"]), Scribe(turn="red").roll(2).move("B", "T5", exception=True)]
    with table_in(home, release=release) as table:
        for scribe in scribes:
            status, answer = table.attempt("/api/games", msgspec.json.encode(record_of(scribe.match, None)))
            assert (status, "version 2" in answer["error"].replace("'", "")) == (400, True), answer
    return f"version 2: it refused {len(scribes)} exports, naming their version"


def main(games=25):
    with tempfile.TemporaryDirectory() as name:
        release = released_files(Path(name) / "release")
        for trial, *more in (
            (the_same_play_is_the_same_bytes,),
            (it_plays_on_in_format_1, int(games)),
            (it_leaves_format_2_alone,),
            (it_refuses_version_2, int(games)),
        ):
            (home := Path(name) / trial.__name__).mkdir()
            print(trial(home, release, *more), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
