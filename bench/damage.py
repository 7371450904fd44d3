"""Damage to the journal, a bit or a page at a time: python -m bench.damage [EVERY_NTH_BIT]

Each case is started, played and rescued in this process, and a sample of them in a real one.
"""

import hashlib
import random
import re
import sqlite3
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import msgspec

from companion.cli.rescue import mend
from companion.config.values import Config, Settings
from companion.faults.storage import NEWER
from companion.games.record import record_of, summary
from companion.runtime.startup import resume
from companion.store import audit, journal
from companion.store.checksums import flipped
from companion.store.connection import reading
from companion.store.pages import PAGE
from tests.support import journals
from tests.support.process import Daemon, until, wahoo
from tests.support.rig import Rig


def sound(make, released):
    with tempfile.TemporaryDirectory() as name:
        make(path := Path(name) / journal.FILE)
        (journals.as_released if released else partial(journals.edit, statements="VACUUM"))(path)
        with closing(sqlite3.connect(path)) as connection:
            query = "SELECT entry FROM entries UNION SELECT summary FROM games UNION SELECT record FROM games"
            texts = [text.encode() for (text,) in connection.execute(query) if text]
        return path.read_bytes(), texts, shown(path)


def shown(path):
    match = journal.load(path).match
    return journals.games_in(path), match and record_of(match, None)


def text_bits(data, texts):
    places = {at for text in texts for found in re.finditer(re.escape(text), data) for at in range(*found.span())}
    return [8 * at + bit for at in sorted(places) for bit in range(8)]


def other_bits(data, texts):
    """Of the bytes that are in use: SQLite's own, the other columns and the checksums."""
    used = {8 * at + bit for at, byte in enumerate(data) if byte for bit in range(8)}
    return sorted(used.difference(text_bits(data, texts)))


def zeroed(data, page):
    return data[: page * PAGE] + bytes(PAGE) + data[(page + 1) * PAGE :]


def play_from(stored):
    rig = Rig("press")
    rig.table = resume(Config(), stored, Settings(), rig.now)
    msgspec.json.encode(rig.state)
    if rig.table.game:
        journals.play(rig, 2)
    rig.new_game(turn="red")
    journals.play(rig, 1)
    assert rig.state["roll"]
    return rig


def saves_again(path):
    stored = journal.load(path)
    assert (stored.fault, audit.damage(path)) == (None, None)
    games, rig = shown(path), play_from(stored)
    with closing(journal.Journal(path)) as opened:
        opened.append([(row, 0.0) for row in rig.rows], {rig.table.match.start: summary(rig.table.match)})
    assert journal.load(path).match == rig.table.match
    return games


def all_rows(path):
    with suppress(journal.StorageError), reading(path) as connection:
        return repr([connection.execute(f"SELECT * FROM {table}").fetchall() for table in ("entries", "games")])
    return path.read_bytes()


def once(key, check, argument, known={}):  # noqa: B006
    """Most flips leave the very same rows to read, and those need trying only once."""
    key = hashlib.sha256(repr((check, key)).encode()).digest()
    if key not in known:
        known[key] = check(argument)
    return known[key]


def outcome(data, truth):
    """Raises unless the table starts and plays, the file is left alone, and a rescue leaves one that saves."""
    with tempfile.TemporaryDirectory() as name:
        (path := Path(name) / journal.FILE).write_bytes(data)
        stored = journal.load(path)
        once(stored.rows, play_from, stored)
        before = once((stored.rows, all_rows(path)), shown, path)
        is_named = stored.fault or audit.damage(path, audit.MOST_REPLAYED)
        assert path.read_bytes() == data
        if stored.fault == NEWER:
            return "taken for a newer release's", before
        if not is_named:
            return "unnoticed, and changed nothing" if before == truth else "unnoticed, and CHANGED a game", before
        mend(path.parent)
        assert (path.parent / "damaged-1" / journal.FILE).read_bytes() == data
        after = once(path.read_bytes(), saves_again, path)
        return "named, and rescued whole" if after == truth else "named, and rescued in part", after


def flip_outcome(data, truth, bit):
    try:
        return outcome(flipped(data, bit), truth)[0]
    except Exception as error:
        return f"FAILED at bit {bit}: {error!r}"


def games_lost_with_page(data, truth, page):
    """How many are not whole after the rescue. What is left of those must be their beginning."""
    verdict, (games, _) = outcome(zeroed(data, page), truth)
    assert verdict.startswith("named"), (page, verdict)
    for names, (_, record) in games.items():
        assert record.steps == truth[0][names][1].steps[: len(record.steps)]
    return sum(games.get(names) != game for names, game in truth[0].items())


def through_a_real_table(data):
    """Whether it said that there is damage. It must play, and save again after `wahoo rescue`, with no restart."""
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        (home / "games").mkdir()
        (path := home / "games" / journal.FILE).write_bytes(data)
        table = Daemon(home)
        try:
            table.ready()
            said = table.state["health"]["storage"]
            for route in ("games", "players", "games/1", "games/2/replay", "games/3/chances"):
                with table.open("GET", f"/api/{route}") as response:
                    assert response.status in (200, 404, 503), route
            assert path.read_bytes() == data
            table.post("/api/game", {"turn": "red", "names": {"red": "Later"}})
            assert table.command("roll")["roll"]
            assert wahoo(home, "rescue", "--state-dir", table.folder).returncode == 0
            until(lambda: table.state["health"]["storage"] == "ok" and journal.load(path).match.rolls)
            assert journal.load(path).match.setup.names == {"red": "Later"}
            assert "Traceback" not in table.output, table.output
            return "wahoo rescue" in said and said in table.output
        finally:
            table.kill()


def main(every=1):
    failed = False
    with ProcessPoolExecutor() as pool:
        for title, make, released in (
            ("A journal of today", journals.small_journal, False),
            ("A journal in format 2", journals.family_journal, False),
            ("A journal with no checksums, as release 0539008 wrote it", journals.small_journal, True),
        ):
            print(title)
            data, texts, truth = sound(make, released)
            for what, bits in (("its text", text_bits(data, texts)), ("the rest", other_bits(data, texts)[::7])):
                bits = bits[:: int(every)]
                counts = Counter(pool.map(partial(flip_outcome, data, truth), bits, chunksize=50))
                lines = (f"    {count} {verdict}" for verdict, count in counts.most_common())
                print(f"  {len(bits)} flipped bits in {what}:", *lines, sep="\n", flush=True)
                failed |= any(key.startswith("FAILED") for key in counts)
                failed |= what == "its text" and not released and set(counts) != {"named, and rescued whole"}
            large, _, whole = sound(journals.many_games if make is journals.small_journal else make, released)
            lost = Counter(pool.map(partial(games_lost_with_page, large, whole), range(len(large) // PAGE)))
            print(f"  Each page zeroed, of {len(whole[0])} games:", *(f"{n} cost {k}" for k, n in sorted(lost.items())))
            sample = [flipped(data, bit) for bit in random.Random(1).sample(text_bits(data, texts), 10)]
            sample += [zeroed(data, page) for page in range(len(data) // PAGE)]
            named = sum(map(through_a_real_table, sample))
            print(f"  {len(sample)} in a real table: all played and saved again, {named} named", flush=True)
            failed |= not released and named < len(sample)
    return failed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
