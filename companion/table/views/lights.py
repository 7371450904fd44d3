"""A prompt as lights: (prompt, time) -> frame.

Rhythm carries each meaning, so that nobody needs to tell red from green. A steady light is a marble, a pulse
is a landing hole, a running spot is a route, slow breathing is a turn and a blink needs attention.
"""

from collections.abc import Iterable
from typing import NamedTuple

from companion.boards.board import BASE, physical_hole
from companion.rules import Board, Move
from companion.rules.position import landing
from companion.table.observation import MAKE_A_MOVE, Problem, UnderWay, WhichHole, WhichMarble
from companion.table.views import pips
from companion.table.views.glow import (
    ATTENTION,
    BLACK,
    COLOURS,
    WHITE,
    Rgb,
    blink,
    breathe,
    chase,
    dim,
    elapsed,
    pulse,
    wave,
)
from companion.table.views.prompt import (
    Celebrate,
    JustMoved,
    Made,
    MakeMove,
    Prompt,
    Repair,
    RollTheDie,
    StartGame,
    WaitForComputer,
)

DIM_AFTER = 3600.0
QUIET_AFTER = 5.0
FIRST_MOVE_AGAIN = 10.0

Holes = dict[str, Rgb]


class Frame(NamedTuple):
    """The lit physical holes, and all seven pips."""

    holes: Holes
    die: tuple[Rgb, ...]


def frame(prompt: Prompt, now: float) -> Frame:
    if (tumble := prompt.tumble) and (not tumble.is_saved or now < tumble.rolled_at + pips.TUMBLE):
        return Frame({}, pips.tumbling(tumble.colour, now - tumble.rolled_at))
    holes, die = _holes(prompt, now), (prompt.held and pips.filling(prompt.held, now)) or pips.showing(prompt.die, now)
    if now >= prompt.touched_at + DIM_AFTER:
        return Frame({hole: dim(rgb, 0.1) for hole, rgb in holes.items()}, tuple(dim(pip, 0.1) for pip in die))
    return Frame(holes, die)


def frame_interval(prompt: Prompt, now: float) -> float:
    """Frames are much of what a quiet table costs, and its rhythms are slow."""
    return 1 / 20 if now < max(prompt.touched_at, prompt.shown_at) + QUIET_AFTER else 1 / 12


def _holes(prompt: Prompt, now: float) -> Holes:
    if prompt.reveal and now < prompt.reveal.until:
        return {hole: COLOURS[colour] for hole, colour in prompt.reveal.places.items()}
    holes = _task(prompt, now)
    if put_back := prompt.put_back:
        if now < put_back.alone_until:
            holes = {}
        holes |= _repair([hole for hole in put_back.remove if hole not in holes], put_back.fill, now)
    if (remark := prompt.remark) and (since := now - remark.since) < ATTENTION:
        blinking = [hole for hole in remark.holes if not (remark.gives_way and hole in holes)]
        holes |= dict.fromkeys(blinking, WHITE if blink(since) else BLACK)
    return holes


def _task(prompt: Prompt, now: float) -> Holes:
    board = prompt.board
    match prompt.task:
        case StartGame():
            return _round_the_track(board, board.colours, now, lap=12.0, level=0.35)
        case Celebrate(winners):
            return _win(board, tuple(winner.colour for winner in winners), now)
        case WaitForComputer():
            return {}
        case RollTheDie(why):
            assert prompt.who
            return _between_moves(board, prompt.who.colour, why if isinstance(why, JustMoved) else None, now)
        case MakeMove(problem=problem) as task:
            return _move_due(board, task, now) | (_problem(problem, now) if problem else {})
        case Repair(problem, computers_move):
            return (_hints(board, computers_move, now) if computers_move else {}) | _problem(problem, now)


def _origins(board: Board, moves: Iterable[Move]) -> tuple[str, ...]:
    return tuple(hole for move in moves for hole in board.physical(move.colour, move.origin))


def _move_due(board: Board, task: MakeMove, now: float) -> Holes:
    """The first die's move has the lights to itself for a while. If nobody chose it, it comes round again."""
    if (first := task.first) is None:
        return _hints(board, task, now)
    since, (made,) = elapsed(now, first.shown_at), first.moves
    if first.marble_to_move and (since % FIRST_MOVE_AGAIN if first.was_taken else since) < MAKE_A_MOVE:
        return _routes(board, [made.move], now) | _victim(made, now)
    return _victim(made, now) | _hints(board, task, now)


def _victim(made: Made, now: float) -> Holes:
    if made.victims_hole and made.move.captures:
        return {made.victims_hole: COLOURS[made.move.captures] if blink(now) else BLACK}
    return {}


def _hints(board: Board, task: MakeMove, now: float) -> Holes:
    progress = task.progress
    if isinstance(progress, UnderWay) and now < progress.steady_at:
        progress = None
    moves = progress.moves if progress else task.moves
    if task.lit:
        holes = _routes(board, task.moves, now, level=0.15) | _routes(board, [task.lit], now)
    elif task.coached and task.coached in moves:
        holes = _routes(board, moves, now, level=0.4) | _routes(board, [task.coached], now)
    else:
        holes = _routes(board, moves, now)
    level = 1 if blink(now) else 0
    match progress:
        case WhichHole(holes=either):
            return (holes if task.lit else {}) | dict.fromkeys(either, dim(COLOURS[moves[0].colour], level))
        case WhichMarble():
            asked = [move for move in moves if move.target == moves[0].target]
            return holes | {hole: dim(COLOURS[m.colour], level) for m in asked for hole in _origins(board, [m])}
        case UnderWay(victims_holes=free):
            return holes | {hole: dim(COLOURS[victim], pulse(now)) for hole, victim in free.items()}
    return holes


def _routes(board: Board, moves: Iterable[Move], now: float, level: float = 1.0) -> Holes:
    """Routes go down first, so that no marble or landing hole is hidden by one that crosses it."""
    routes: Holes = {}
    ends: Holes = {}
    for move in moves:
        colour = dim(COLOURS[move.colour], level)
        *crossed, end = (physical_hole(move.colour, hole) for hole in move.route)
        for index, hole in enumerate(crossed):
            routes[hole] = dim(colour, 0.06 + 0.2 * chase(now, index, len(crossed)))
        ends |= dict.fromkeys(_origins(board, [move]), colour)
        if move.captures:
            ends[end] = colour if blink(now) else dim(COLOURS[move.captures], 0.35 * level)
        else:
            ends |= dict.fromkeys(board.physical(move.colour, move.target), dim(colour, pulse(now)))
    return routes | ends


def _between_moves(board: Board, turn: str, moved: JustMoved | None, now: float) -> Holes:
    base = dict.fromkeys(board.physical(turn, BASE), dim(COLOURS[turn], breathe(now)))
    if moved is None:
        return base
    # Two moves take it in turns to be the bright one.
    made = moved.moves[int(elapsed(now, moved.shown_at) / MAKE_A_MOVE) % len(moved.moves)]
    holes: Holes = {}
    if moved.marble_to_move:
        holes = _routes(board, (each.move for each in moved.moves), now, level=0.15) | _routes(board, [made.move], now)
    elif now < moved.shown_at + ATTENTION and made.move.target != BASE:
        holes = {landing(made.move): COLOURS[made.move.colour]}
    return holes | base | _victim(made, now)


def _problem(problem: Problem, now: float) -> Holes:
    return _repair(problem.remove, problem.fill, now)


def _repair(remove: Iterable[str], fill: dict[str, str], now: float) -> Holes:
    """Holes to empty blink white. In the gaps, holes to fill blink in the colour that belongs there."""
    if blink(now):
        return {hole: dim(COLOURS[colour], 0.15) for hole, colour in fill.items()} | dict.fromkeys(remove, WHITE)
    return dict.fromkeys(remove, dim(WHITE, 0.04)) | {hole: COLOURS[colour] for hole, colour in fill.items()}


def _win(board: Board, winners: tuple[str, ...], now: float) -> Holes:
    holes = _round_the_track(board, winners * max(1, 4 // len(winners)), now, lap=4.0, level=1.0)
    for colour in winners:
        for depth, hole in enumerate(board.home):
            holes[physical_hole(colour, hole)] = dim(COLOURS[colour], wave(now - depth * 0.15, 1.2, 0.4))
    return holes


def _round_the_track(board: Board, colours: tuple[str, ...], now: float, lap: float, level: float) -> Holes:
    """A comet for each colour, evenly spaced."""
    size, tail = board.size, 5
    holes: Holes = {}
    for index, colour in enumerate(colours):
        head = (now / lap + index / len(colours)) * size
        for behind in range(tail):
            fade = 1 - (head % 1 + behind) / tail
            holes[f"T{(int(head) - behind) % size}"] = dim(COLOURS[colour], level * fade * fade)
    return holes
