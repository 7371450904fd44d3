import sqlite3
from contextlib import closing
from pathlib import Path

from companion.store.history import History
from companion.store.journal import Journal, load
from companion.table.events import MakeMove, Roll, Undo
from tests.support.rig import Rig


def played(seed=0, steps=200):
    rig = Rig("press", seed=seed, rules="pressman", colours=["red", "blue"])
    for count in range(steps):
        move = rig.table.moves[-1] if rig.table.moves else None
        rig.send(Undo() if count % 17 == 16 else MakeMove(move.origin, move.target) if move else Roll())
    return rig


def write(path, rows):
    with closing(Journal(path)) as journal:
        journal.append([(row, 0.0) for row in rows], {})


def test_replaying_the_journal_gives_the_state_from_the_last_game_alone(tmp_path):
    rig = played()
    rig.new_game(turn="red")
    rig.dice = [6]
    rig.send(Roll())
    rig.send(MakeMove("B", "T0"))
    write(tmp_path / "journal.db", rig.rows)
    stored = load(tmp_path / "journal.db")
    assert (stored.match, stored.seq, stored.fault, len(stored.rows)) == (rig.table.match, rig.table.seq, None, 3)


def test_a_journal_in_format_1_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / "journal.db")) as connection:
        connection.executescript((Path(__file__).parents[1] / "data/journal-1.sql").read_text())
    stored = load(tmp_path / "journal.db")
    assert (stored.fault, stored.seq, stored.match.queued_faces) == (None, 11, (4,))
    assert (stored.match.setup.names, stored.match.setup.bots) == ({"red": "Zoë"}, {"blue": "expert"})
    assert (str(stored.match.game.position), stored.match.game.roll) == ("red:B,B,B,T7 blue:B,B,B,T30", 3)
    history = History(tmp_path / "journal.db")
    assert [history.match(game).game.winners for game in history.games(None)[0]] == [("blue",), ()]
    assert [player.name for player in history.players()[0] if player.wins] == ["小明"]
