"""A prompt as lights: (prompt, time) -> frame.

Rhythm carries each meaning, so that nobody needs to tell red from green. A steady light is a marble, a pulse
is a landing hole, a running spot is a route, slow breathing is a turn and a blink needs attention.
"""

from collections.abc import Iterable
from typing import NamedTuple

from companion.boards.board import BASE, physical_hole
from companion.rules import Board, Move
from companion.rules.dice import faces_of
from companion.rules.position import landing
from companion.table.observation import Problem, UnderWay, WhichHole, WhichMarble
from companion.table.views.glow import BLACK, COLOURS, WHITE, Rgb, blink, breathe, chase, dim, pulse, wave
from companion.table.views.prompt import (
    Celebrate,
    DieAtRest,
    DieFace,
    DieWaiting,
    JustMoved,
    MakeMove,
    Prompt,
    Repair,
    RollTheDie,
    StartGame,
    WaitForComputer,
)

TUMBLE = 0.35
ATTENTION = 1.5
DIM_AFTER = 3600.0
QUIET_AFTER = 5.0

# The pips are numbered as one reads: 0 1 on top, 2 3 4 across the middle, 5 6 below.
PIP_COUNT = 7
PIPS_OF_FACE = {1: (3,), 2: (1, 5), 3: (1, 3, 5), 4: (0, 1, 5, 6), 5: (0, 1, 3, 5, 6), 6: (0, 1, 2, 4, 5, 6)}
_RIM = (0, 1, 4, 6, 5, 2)

Holes = dict[str, Rgb]


class Frame(NamedTuple):
    """The lit physical holes, and all seven pips."""

    holes: Holes
    die: tuple[Rgb, ...]


def frame(prompt: Prompt, now: float) -> Frame:
    if (tumble := prompt.tumble) and (not tumble.is_saved or now < tumble.rolled_at + TUMBLE):
        return _tumble(tumble.colour, now - tumble.rolled_at)
    holes, die = _holes(prompt, now), _die(prompt.die, now)
    if now >= prompt.touched_at + DIM_AFTER:
        return Frame({hole: dim(rgb, 0.1) for hole, rgb in holes.items()}, tuple(dim(pip, 0.1) for pip in die))
    return Frame(holes, die)


def frame_interval(prompt: Prompt, now: float) -> float:
    """Frames are much of what a quiet table costs, and its rhythms are slow."""
    return 1 / 20 if now < max(prompt.touched_at, prompt.shown_at) + QUIET_AFTER else 1 / 12


def _pips(lit: Iterable[int], colour: Rgb) -> tuple[Rgb, ...]:
    return tuple(colour if pip in lit else BLACK for pip in range(PIP_COUNT))


def _tumble(colour: str, time: float) -> Frame:
    """One pip runs round the rim. It gives nothing away, so it can start before the roll is saved."""
    return Frame({}, _pips([_RIM[int(time / 0.4 * len(_RIM)) % len(_RIM)]], COLOURS[colour]))


def _die(die: DieAtRest | DieFace | DieWaiting, now: float) -> tuple[Rgb, ...]:
    if isinstance(die, DieWaiting):
        return (dim(WHITE, 0.15),) * PIP_COUNT
    if isinstance(die, DieAtRest):
        return (dim(COLOURS[die.colour] if die.colour else WHITE, 0.3 * breathe(now)),) * PIP_COUNT
    level, since = 1.0, now - die.rolled_at - TUMBLE
    if die.state == "being entered":
        level = pulse(now)
    elif die.state == "no move":
        level = 0.5 if since >= ATTENTION else 1.0 if blink(since) else 0.2
    return _pips(PIPS_OF_FACE[faces_of(die.face)[int(now) % len(faces_of(die.face))]], dim(COLOURS[die.colour], level))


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
            return _hints(board, task, now) | (_problem(problem, now) if problem else {})
        case Repair(problem, computers_move):
            return (_hints(board, computers_move, now) if computers_move else {}) | _problem(problem, now)


def _origins(board: Board, moves: Iterable[Move]) -> tuple[str, ...]:
    return tuple(hole for move in moves for hole in board.physical(move.colour, move.origin))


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
    attention = COLOURS[moves[0].colour] if blink(now) else BLACK
    match progress:
        case WhichHole(holes=either):
            return (holes if task.lit else {}) | dict.fromkeys(either, attention)
        case WhichMarble():
            return holes | dict.fromkeys(_origins(board, (m for m in moves if m.target == moves[0].target)), attention)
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
            ends[end] = dim(colour, pulse(now))
    return routes | ends


def _between_moves(board: Board, turn: str, moved: JustMoved | None, now: float) -> Holes:
    holes: Holes = {}
    if moved and moved.marble_to_move:
        holes = _routes(board, [moved.move], now)
    elif moved and now < moved.shown_at + ATTENTION:
        holes = {landing(moved.move): COLOURS[moved.move.colour]}
    holes |= dict.fromkeys(board.physical(turn, BASE), dim(COLOURS[turn], breathe(now)))
    if moved and moved.victims_hole and moved.move.captures:
        holes[moved.victims_hole] = COLOURS[moved.move.captures] if blink(now) else BLACK
    return holes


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
