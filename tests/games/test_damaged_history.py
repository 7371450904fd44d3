"""The history's routes over flipped bits that no checksum has caught."""

import random
import sqlite3
from contextlib import closing

import pytest
from flask import Flask

from companion.games.record import record_of, summary
from companion.runtime.daemon import Daemon
from companion.store.history import History
from companion.store.journal import Journal, StorageError
from companion.table.events import MakeMove, Roll
from companion.web.bodies import error_response
from companion.web.routes_history import history_routes
from companion.web.routes_scorebook import scorebook_routes
from tests.support.rig import Rig

PATHS = "/games", "/players", "/games/1", "/games/1/replay", "/games/1/chances"


@pytest.fixture
def site(tmp_path):
    """Ann's game and Bo's, both imported, and a way to overwrite a column of Ann's."""
    path = tmp_path / "journal.db"
    with closing(Journal(path)) as journal:
        for name in ("Ann", "Bo"):
            rig = Rig("press", "red:T46,H2,H3,H4 blue:B,B,B,B", [1], names={"red": name}, bots={"blue": "easy"})
            rig.send(Roll())
            rig.send(MakeMove("T46", "H1"))
            journal.add_imported(record_of(rig.table.match, None), summary(rig.table.match), 1.7e9)
    app = Flask(__name__)
    app.testing = True
    app.register_error_handler(StorageError, error_response)
    app.register_blueprint(history_routes(Daemon(Rig("none").table, int, ""), History(path)))
    app.register_blueprint(scorebook_routes(History(path)))
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("PRAGMA synchronous = OFF")
        yield app.test_client(), connection


def spoil(connection, column, value):
    connection.execute(f"UPDATE games SET {column} = CAST(? AS TEXT) WHERE id = 1", [value])


@pytest.mark.parametrize("column", ["summary", "record"])
def test_a_flipped_bit_is_never_an_internal_error_and_the_other_game_lists(site, column):
    client, connection = site
    (sound,) = connection.execute(f"SELECT CAST({column} AS BLOB) FROM games WHERE id = 1").fetchone()
    for bit in random.Random(1).sample(range(8 * len(sound)), 40):
        spoilt = bytearray(sound)
        spoilt[bit // 8] ^= 1 << bit % 8
        spoil(connection, column, bytes(spoilt))
        games, players, *opened = map(client.get, PATHS)
        assert [game["id"] for game in games.json["games"]] == [2, 1]
        assert sum(player["wins"] for player in players.json["players"]) == 2
        assert all(answer.status_code == 200 or "game is damaged" in answer.json["error"] for answer in opened)


def test_a_game_is_recounted_if_only_its_summary_is_lost_and_either_way_the_damage_is_told(site):
    client, connection = site
    sound = client.get("/games").json
    spoil(connection, "summary", b"\xff")
    recounted = client.get("/games").json
    assert (sound["damage"], recounted["games"]) == (None, sound["games"])
    assert "no game is missing" in recounted["damage"]
    spoil(connection, "record", b"{")
    assert client.get("/games").json["games"] == sound["games"][:1]
    assert "one game is missing" in client.get("/players").json["damage"]


@pytest.mark.parametrize("time", [b"1e300", b"-1e17", b"soon"])
def test_a_time_that_is_no_date_lists_as_none(site, time):
    client, connection = site
    spoil(connection, "time", time)
    assert (client.get("/games").json["games"][1]["played"], client.get("/games/1").status_code) == (None, 200)
