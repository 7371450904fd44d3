"""The die's seven pips, which are numbered as one reads: 0 1 on top, 2 3 4 across the middle, 5 6 below.

Two dice show in turn with darkness between them, so a steady face is always one die, and a double winks.
"""

from collections.abc import Iterable

from companion.rules.dice import faces_of
from companion.table.views.glow import ATTENTION, BLACK, COLOURS, WHITE, Rgb, blink, breathe, dim, elapsed, pulse
from companion.table.views.prompt import DieAtRest, DieFace, DieHeld, DieWaiting

PIP_COUNT = 7
PIPS_OF_FACE = {1: (3,), 2: (1, 5), 3: (1, 3, 5), 4: (0, 1, 5, 6), 5: (0, 1, 3, 5, 6), 6: (0, 1, 2, 4, 5, 6)}
_RIM = (0, 1, 4, 6, 5, 2)

TUMBLE = 0.35
# A press that is shorter than this is a tap, and leaves the face showing.
LONGEST_TAP = 0.3
# Each face of a pair has a second, and is lit for this much of it. A longer darkness then ends the round.
FACE_LIT = 0.75
ROUND = 2.5

Pips = tuple[Rgb, ...]


def tumbling(colour: str, time: float) -> Pips:
    """One pip runs round the rim. It gives nothing away, so it can start before the roll is saved."""
    return _pips([_RIM[int(time / 0.4 * len(_RIM)) % len(_RIM)]], COLOURS[colour])


def filling(held: DieHeld, now: float) -> Pips | None:
    """The rim fills as a hold goes on, which shows how long to keep the die down."""
    share = (now - held.since - LONGEST_TAP) / (held.plays_at - held.since - LONGEST_TAP)
    return _pips(_RIM[: 1 + int(share * len(_RIM))], COLOURS[held.colour]) if share >= 0 else None


def showing(die: DieAtRest | DieFace | DieWaiting, now: float) -> Pips:
    if isinstance(die, DieWaiting):
        return (dim(WHITE, 0.15),) * PIP_COUNT
    if isinstance(die, DieAtRest):
        return (dim(COLOURS[die.colour] if die.colour else WHITE, 0.3 * breathe(now)),) * PIP_COUNT
    level, since = 1.0, elapsed(now, die.rolled_at + TUMBLE)
    # The whole roll is seen once, however soon a die is spent.
    faces = die.left if die.left and since >= ROUND else faces_of(die.face)
    if die.state == "being entered":
        level = pulse(now)
    elif die.state == "no move":
        level = 0.5 if since >= (ATTENTION if len(faces) == 1 else ROUND) else 1.0 if blink(since) else 0.2
    return _pips(_in_turn(faces, since), dim(COLOURS[die.colour], level))


def _in_turn(faces: tuple[int, ...], time: float) -> tuple[int, ...]:
    if len(faces) == 1:
        return PIPS_OF_FACE[faces[0]]
    index, part = divmod(time % ROUND, 1)
    return PIPS_OF_FACE[faces[int(index)]] if index < len(faces) and part < FACE_LIT else ()


def _pips(lit: Iterable[int], colour: Rgb) -> Pips:
    return tuple(colour if pip in lit else BLACK for pip in range(PIP_COUNT))
