"""Journals to damage, and what a table makes of one."""

import sqlite3
from contextlib import closing, suppress

from companion.games.match import apply
from companion.games.record import record_of, summary
from companion.store import journal
from companion.store.history import History
from companion.table.events import Correct, MakeMove, Roll, Undo
from tests.support.rig import Rig
from tests.support.scribe import Scribe

NEARLY_WON = "red:T44,H2,H3,H4 blue:B,B,B,T30"


def store(path, rows, match=None):
    """As a table would, a commit for each row."""
    with closing(journal.Journal(path)) as opened:
        for row in rows:
            match = apply(match, row.entry, row.seq)
            opened.append([(row, 1_700_000_000.0 + 60 * row.seq)], {row.game: summary(match)})


def store_at_once(path, rows):
    match, summaries = None, {}
    for row in rows:
        match = apply(match, row.entry, row.seq)
        summaries[row.game] = summary(match)
    with closing(journal.Journal(path)) as opened:
        opened.append([(row, 1_700_000_000.0 + 60 * row.seq) for row in rows], summaries)


def format_of(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


def import_game(path, match):
    with closing(journal.Journal(path)) as opened:
        opened.add_imported(record_of(match, None), summary(match), 1_600_000_000.0)


def play(rig, steps):
    for _ in range(steps):
        if not rig.table.game.winners:
            move = rig.table.moves and rig.random.choice(rig.table.moves)
            rig.send(MakeMove(move.origin, move.target) if move else Roll())


def small_journal(path):
    """A won game, an imported one and one under way, with every kind of entry but a retyped roll."""
    rig = Rig("press", NEARLY_WON, [5, 2, 3], names={"red": "Ann", "blue": "Zoë"})
    play(rig, 5)
    won = rig.table.match
    assert won.game.winners
    rig.new_game(position="red:B,B,T7,T20 blue:B,B,B,B", turn="red", bots={"blue": "easy"})
    rig.dice = [3, 4, 2]
    rig.send(Roll())
    rig.send(MakeMove("T7", "T10"))
    rig.send(Undo())
    rig.send(MakeMove("T20", "T23"))
    rig.send(Correct("red:B,B,T7,T24 blue:B,B,B,B", "red"))
    rig.send(Roll())
    store(path, rig.rows)
    other = Rig("press", "red:T46,H2,H3,H4 blue:B,B,B,B", [1], names={"red": "Bob"})
    play(other, 2)
    import_game(path, other.table.match)


def family_journal(path):
    """In format 2: two dice in teams on six seats, an import on a counted board, and an exception under way."""
    teams = [["red", "blue", "purple"], ["yellow", "green", "orange"]]
    scribe = Scribe(board="six-72", rules="two-dice", teams=teams, marbles=2, turn="red", names={"red": "Ann"})
    scribe.roll((6, 3)).move("B", "T0").move("T0", "T3")
    scribe.start(colours=["red", "blue"], turn="red", names={"red": "Zoë"}).roll(2).move("B", "T5", exception=True)
    store(path, scribe.rows)
    board = {"seats": 3, "share": 9, "corner": 3, "marbles": 5, "colours": ["pink", "teal", "red"], "name": "Pa's"}
    import_game(path, Scribe(board=board, turn="red", names={"red": "Bob"}).roll(1).move("B", "T18").match)


def many_games(path, count=8, steps=90):
    """Enough for tables of several pages, with a start that was undone and a record that overflows its page."""
    rig = Rig("press")
    for number in range(count):
        rig.new_game(turn="red", names={"red": f"Player {number}"})
        play(rig, steps // 2)
        if number == 2:
            rig.new_game(turn="blue")
            rig.send(Undo())
        play(rig, steps // 2)
    store_at_once(path, rig.rows)
    other = Rig("press", seed=1, names={"red": "Guest"})
    play(other, 200)
    import_game(path, other.table.match)


def edit(path, statements):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(statements)


def as_released(path):
    """Release 0539008 keeps no checksums."""
    edit(path, "DROP TABLE entry_checks; DROP TABLE game_checks; VACUUM")


def games_in(path):
    """Each listed game that opens: its summary and its record, by its players' names."""
    history, games = History(path), {}
    with suppress(journal.StorageError):
        history.players()
        for row in history.games(None)[0]:
            with suppress(journal.StorageError):
                games[str(row.summary.names)] = row.summary, record_of(history.match(row), row.played)
    return games


def files_in(folder):
    """SQLite's index file, and an empty log, hold nothing of anyone's."""
    paths = (path for path in folder.iterdir() if path.is_file() and not path.name.endswith("-shm"))
    return {path.name: data for path in paths if (data := path.read_bytes()) or not path.name.endswith("-wal")}
