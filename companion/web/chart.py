"""Each colour's chance of winning at each step, worked out once however many phones ask, and however often."""

import threading

import msgspec

from companion.bots.coach import chances, has_chances
from companion.games import players
from companion.games.entries import Started
from companion.games.match import Match
from companion.games.record import games_from


def _points(match: Match, first: int) -> list[msgspec.Raw]:
    """After `first` steps, and after each later one."""
    games = games_from(match, first) if first <= match.length and has_chances(match.first_game) else []
    rounded = ({colour: round(p, 3) for colour, p in chances(game).items()} for game in games)
    return [msgspec.Raw(msgspec.json.encode(point)) for point in rounded]


def _standing(match: Match, since: int | None) -> int:
    """How many points still hold for someone who had them all at that `seq`."""
    return 0 if since is None or since < match.start else match.standing_since(since) + 1


class Chart:
    """Follows the game on the table."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._points: list[msgspec.Raw] = []
        # What those points are of. A journal that was mended can bring another game with the same start.
        self._game: tuple[int, Started] | None = None
        self._seq = -1
        # The last answer, and the `seq` and `since` that it was for: phones that keep up all ask the same.
        self._last: tuple[tuple[int, int | None], bytes] | None = None

    def answer(self, match: Match, seq: int, since: int | None = None) -> bytes:
        """The JSON of what is new in `match`, which is the table's at `seq`."""
        with self._lock:
            if self._last is None or self._last[0] != (seq, since):
                calibrated = has_chances(match.first_game)
                first = _standing(match, since) if calibrated else 0
                seats = {"sides": players.sides(match.setup), "labels": players.labels(match.setup)}
                news = {"calibrated": calibrated, "from": first, "chances": self._points_from(match, seq, first)}
                self._last = (seq, since), msgspec.json.encode({"seq": seq} | seats | news)
            return self._last[1]

    def _points_from(self, match: Match, seq: int, first: int) -> list[msgspec.Raw]:
        if seq < self._seq:  # A slow thread has been overtaken.
            return _points(match, first)
        standing = _standing(match, self._seq) if self._game == (match.start, match.first_setup) else 0
        self._points[standing:] = _points(match, standing)
        self._game, self._seq = (match.start, match.first_setup), seq
        return self._points[first:]
