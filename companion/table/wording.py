"""Players, marbles, moves and holes as people at the table would say them. Wood has no names on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile

from companion.boards.board import BASE, CENTRE, Board, is_home, logical
from companion.boards.words import at, place
from companion.parsing.words import counted, listed, ordinal
from companion.rules import Move, Position
from companion.rules.position import distances, with_move
from companion.rules.wording import Wording


@dataclass(frozen=True)
class PlainWording(Wording):
    """A player with no name goes by colour."""

    names: Mapping[str, str]
    its, it_has = "their", "they have"

    def capital(self, text: str) -> str:
        """A name stays as its owner wrote it."""
        starts_with_a_name = text.startswith(tuple(name + end for name in self.names.values() for end in " ,'"))
        return text if starts_with_a_name else text[0].upper() + text[1:]

    def sentence(self, clause: str) -> str:
        return f"{self.capital(clause)}."

    def who(self, colour: str) -> str:
        return self.names.get(colour, colour)

    def marble(self, position: Position, colour: str, hole: str, whose: str | None = None) -> str:
        return f"{whose or self.whose(colour)} {self._which(position, colour, hole)}"

    def _which(self, position: Position, colour: str, hole: str) -> str:
        """Words that fit only one of the colour's marbles, or those in base, which are alike."""
        own = position.marbles(colour)
        if hole in (BASE, CENTRE) or hole not in own:
            return f"marble {self.at(position.board, hole)}"
        out = [other for other in own if other != BASE]
        alike = [other for other in out if other != CENTRE and is_home(other) == is_home(hole)]
        alike.sort(key=distances(position.board, colour).__getitem__, reverse=True)
        marble = f"{_rank(alike.index(hole), len(alike))} marble"
        if len(alike) == len(out) and not is_home(hole):
            return marble
        return f"{marble if alike[1:] else 'marble'} {'in home' if is_home(hole) else 'on the track'}"

    def no_marble_of(self, colours: Sequence[str]) -> str:
        return f"none of {listed(map(self.whose, colours))} marbles"

    def hole(self, board: Board, name: str) -> str:
        """A marble's hole or a physical one. On the track it is counted from the nearest start."""
        owner, hole = logical(name)
        whose = f"{self.whose(owner)} " if owner else ""
        if hole in (BASE, CENTRE):
            return f"{whose}{place(hole)}"
        if is_home(hole):
            return f"the {ordinal(board.home.index(hole) + 1)} hole of {whose}home"
        seat, past = divmod(board.track.index(hole), board.share)
        steps, side = (past, "after") if 2 * past <= board.share else (board.share - past, "before")
        start = f"{self.whose(board.colours[(seat + (side == 'before')) % board.seats])} start"
        return f"the {ordinal(steps)} hole {side} {start}" if steps else start

    def at(self, board: Board, hole: str) -> str:
        return f"in {self.hole(board, hole)}"

    def there(self, hole: str) -> str:
        return at(hole) if hole in (BASE, CENTRE) else "there"

    def corners(self, some: Sequence[str], every: Sequence[str]) -> str:
        return "a corner" if len(some) == len(every) else "any corner but the last" if some[1:] else "the first corner"

    def goes_elsewhere(self, position: Position, takes: str, moves: Sequence[Move], wrong: str) -> str:
        board, first = position.board, moves[0]
        ways = (" ".join(self._way(board, move, unit=True)) for move in moves)
        steps = steps_along(board.path(first.colour), first.origin, wrong)
        is_miscount = 0 < steps <= board.share and all(steps != len(move.route) for move in moves)
        marble = self.marble(position, first.colour, first.origin)
        return f"{takes} {marble} {listed(ways)}, not {steps if is_miscount else 'there'}"

    def unreachable(self, board: Board, colour: str, hole: str) -> str | None:
        is_reached = hole in distances(board, colour)
        return None if is_reached else self.sentence(f"{self.whose(colour)} marbles turn home before that hole")

    def move(self, position: Position, move: Move, to: str | None = None) -> str:
        """As an order, like "move your front marble 3, onto Max's". It is given `to` that colour's player."""
        whose = "your" if move.colour == to else self.whose(move.colour)
        if _enters(position.board, move):
            return f"bring {'a marble' if move.colour == to else f'one of {whose} marbles'} out{self.onto(move)}"
        return f"move {whose} {self._marble_and_way(position, move)}{self.onto(move)}"

    def moves_of_one(self, position: Position, moves: Sequence[Move], to: str | None) -> str:
        """One marble's moves, as an order with a choice."""
        first, *others = moves
        ways = (" ".join(self._way(position.board, move)) + self.onto(move) for move in others)
        return ", or ".join([self.move(position, first, to), *ways])

    def briefly(self, position: Position, move: Move, roller: str | None, unit: bool = False) -> str:
        """For a list, like "front marble 3", or with its `unit` for a button. It leaves out any capture."""
        whose = "" if move.colour == roller else f"{self.whose(move.colour)} "
        if _enters(position.board, move):
            return f"{whose or 'a '}marble out"
        return whose + self._marble_and_way(position, move, unit)

    def undoing(self, before: Position, move: Move) -> str:
        """As an order, for the marble that has just made the move."""
        board, marble = before.board, self.marble(with_move(before, move), move.colour, move.target)
        if move.target == BASE:
            return f"put {self.whose(move.colour)} marble back {self.at(board, move.origin)}"
        steps = steps_along(board.path(move.colour), move.origin, move.target)
        back = f"move {marble} back {counted(steps, 'hole')}" if steps == len(move.route) else None
        victim = f" and put {self.whose(move.captures)} in its place" if move.captures else ""
        return (back or f"put {marble} back {self.at(board, move.origin)}") + victim

    def onto(self, move: Move) -> str:
        return f", onto {self.whose(move.captures)}" if move.captures else ""

    def _marble_and_way(self, position: Position, move: Move, unit: bool = False) -> str:
        marble, way = self._which(position, move.colour, move.origin), self._way(position.board, move, unit)
        return f"{marble} {'by ' * (way[0][0].isdigit() and not marble.endswith('marble'))}{', '.join(way)}"

    def _way(self, board: Board, move: Move, unit: bool = False) -> list[str]:
        """How far a marble goes, and where that ends if it is worth saying. With `unit`, "3 holes" for "3"."""
        path, corners, route = board.path(move.colour), board.corners(move.colour), move.route
        into = ["into home"] if is_home(move.target) and not is_home(move.origin) else []
        if move.target == BASE:
            return ["back to base"]
        if move.origin == CENTRE and route[0] in corners:
            corner = "last" if route[0] == corners[-1] else ordinal(corners.index(route[0]) + 1)
            return [f"out to the {corner} corner{_and_on(len(route) - 1)}", *into]
        ahead = path[path.index(move.origin) + 1 :] if move.origin in path else ()
        walked = route[:-1] if move.target == CENTRE else route
        if walked == ahead[: len(walked)] and (walked or move.origin in corners):
            far = counted(len(route), "hole") if unit else str(len(route))
            return [far, "into the centre"] if move.target == CENTRE else [far, *into]
        next_corners = corners[corners.index(move.origin) + 1 :] if move.origin in corners else ()
        if hops := sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(route, next_corners, strict=False))):
            return [f"{counted(hops, 'corner')}{_and_on(len(route) - hops)}", *into]
        return [f"to {self.hole(board, move.target)}"]


def steps_along(path: Sequence[str], start: str, end: str) -> int:
    """Below 0 for backwards, and 0 if either hole is off the path."""
    return path.index(end) - path.index(start) if start in path and end in path else 0


def _enters(board: Board, move: Move) -> bool:
    return move.origin == BASE and move.target == board.path(move.colour)[0]


def _and_on(steps: int) -> str:
    return f" and on {steps}" if steps else ""


def _rank(ahead: int, count: int) -> str:
    """Of `count` marbles in a row, the one that has so many `ahead` of it."""
    if ahead == 0 or ahead == count - 1:
        return "back" if ahead else "front"
    return "middle" if count == 3 else ordinal(ahead + 1)
