"""Each colour's chance of winning at each step, worked out once however many phones ask, and however often."""

import threading

import msgspec

from companion.bots.coach import chances
from companion.games.match import Match
from companion.games.record import games_from


def points(match: Match, first: int) -> list[msgspec.Raw]:
    """After `first` steps, and after each later one."""
    games = games_from(match, first) if first <= match.length else []
    rounded = ({colour: round(p, 3) for colour, p in chances(game).items()} for game in games)
    return [msgspec.Raw(msgspec.json.encode(point)) for point in rounded]


def points_standing(match: Match, since: int | None) -> int:
    """How many points still hold for someone who had them all at that `seq`."""
    return 0 if since is None or since < match.start else match.standing_since(since) + 1


class Chart:
    """Of the game on the table."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._points: list[msgspec.Raw] = []
        self._start, self._seq = -1, -1

    def points(self, match: Match, seq: int, first: int) -> list[msgspec.Raw]:
        """`match` is the table's at `seq`. A slow thread may bring an older one than the last."""
        with self._lock:
            if seq < self._seq:
                return points(match, first)
            if seq > self._seq:
                standing = points_standing(match, self._seq) if match.start == self._start else 0
                self._points[standing:] = points(match, standing)
                self._start, self._seq = match.start, seq
            return self._points[first:]
