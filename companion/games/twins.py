"""Whether two records are of one game, exported at different moments."""

from itertools import takewhile

from companion.games.record import Record, RollStep, setup_of
from companion.rules.dice import Roll

# Two games with the same players do not agree this far by chance.
_SHARED_STEPS = 20


def leads_to(shorter: Record, longer: Record) -> bool:
    return shorter.steps == longer.steps[: len(shorter.steps)]


def same_game(one: Record, other: Record) -> bool:
    # Not their fields, as a game that has gained an exception is written in another version.
    if setup_of(one) != setup_of(other):
        return False
    if one.steps == other.steps:
        return True
    if None in (one.played, other.played):
        shorter, longer = sorted((one, other), key=lambda record: len(record.steps))
        return leads_to(shorter, longer) and (one.played == other.played or len(shorter.steps) >= _SHARED_STEPS)
    # They may have parted at an undo, after which the table's die shows the same faces again.
    shared = takewhile(lambda pair: pair[0] == pair[1], zip(one.steps, other.steps, strict=False))
    same_faces = all(a == b for a, b in zip(_faces(one), _faces(other), strict=False))
    return one.played == other.played and (same_faces or len(list(shared)) >= _SHARED_STEPS)


def _faces(record: Record) -> list[Roll]:
    """As they were first entered."""
    return [(*step.mistyped, step.face)[0] for step in record.steps if isinstance(step, RollStep)]
