"""What a roll of one die or two is worth: the ways to count it out, and whether it earns another."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from companion.parsing.errors import InvalidError
from companion.parsing.words import listed, quoted

if TYPE_CHECKING:
    from companion.rules.ruleset import RuleSet

FACES = (1, 2, 3, 4, 5, 6)
# In a list of rolls these mean the total of two dice, and the numbers below them a face.
TOTALS = (7, 8, 9, 10, 11, 12)

Roll = int | tuple[int, int]


class Total(NamedTuple):
    """Both dice as one move, and whether they open base and the centre."""

    pips: int
    enters: bool
    exits: bool


# One way to count a move out: by one face, or by the total.
Count = int | Total


def faces_of(roll: Roll) -> tuple[int, ...]:
    return (roll,) if isinstance(roll, int) else roll


def parse_roll(value: object, dice: int) -> Roll:
    """A face, or with two dice a pair of them."""
    if dice == 1:
        return parse_face(value)
    if not isinstance(value, list | tuple) or len(value) != 2:
        given = f"{len(value)} faces" if isinstance(value, list | tuple) and len(value) != 1 else "one face"
        raise InvalidError(f"These rules have two dice, so a roll is a pair like [3, 5], not {given}.")
    return parse_face(value[0]), parse_face(value[1])


def parse_face(value: object) -> int:
    if type(value) is int and 1 <= value <= 6:
        return value
    if isinstance(value, list | tuple):
        raise InvalidError("This roll is made with one die, so it is one face from 1 to 6, not a list.")
    if isinstance(value, bool) or value not in FACES:
        raise InvalidError(f"A die shows 1 to 6, not {quoted(value)}.")
    return FACES[FACES.index(value)]


def parse_left(left: Sequence[int], roll: Roll, rules: "RuleSet") -> tuple[int, ...]:
    if left and not plays_each_die(rules):
        raise InvalidError("A face is left only with two dice that are played one at a time.")
    if strangers := [face for face in left if isinstance(face, bool) or face not in faces_of(roll)]:
        raise InvalidError(f"{quoted(strangers[0])} cannot be left from {roll_words(roll)}.")
    return tuple(sorted(set(left)))


def plays_each_die(rules: "RuleSet") -> bool:
    """Whether a throw may be two moves."""
    return rules.dice == 2 and rules.dice_use == "either"


def every_roll(rules: "RuleSet") -> tuple[Roll, ...]:
    """Six or thirty-six, all as likely."""
    return FACES if rules.dice == 1 else tuple(product(FACES, FACES))


def matches(roll: Roll, wanted: tuple[int, ...]) -> bool:
    """Whether a face of the roll is listed, or its total."""
    if isinstance(roll, int):
        return roll in wanted
    return roll[0] in wanted or roll[1] in wanted or _total_matches(roll, wanted)


def _total_matches(roll: tuple[int, int], wanted: tuple[int, ...]) -> bool:
    return sum(roll) in TOTALS and sum(roll) in wanted


def is_bonus(rules: "RuleSet", roll: Roll) -> bool:
    if isinstance(roll, int):
        return roll in rules.bonus_rolls
    return matches(roll, rules.bonus_rolls) or (rules.bonus_doubles and roll[0] == roll[1])


def is_penalised(rules: "RuleSet", roll: Roll, streak: int) -> bool:
    """Whether it is a third bonus roll running, and the rules do not let that be played."""
    return streak >= 2 and rules.third_bonus != "plays" and is_bonus(rules, roll)


@lru_cache(maxsize=512)
def ways_to_count(rules: "RuleSet", roll: Roll, left: tuple[int, ...]) -> tuple[tuple[Count, ...], ...]:
    """Groups of counts that are judged together. A later group is tried only where the earlier gives no move."""
    if isinstance(roll, int) or left:
        return (left or faces_of(roll),)
    faces = tuple(sorted(set(roll)))
    opens = matches if rules.dice_use == "sum" else _total_matches
    total = Total(sum(roll), opens(roll, rules.entry_rolls), opens(roll, rules.centre_exit_rolls))
    return ((total,), faces) if rules.dice_use == "sum" else ((*faces, total),)


def a_number(number: int) -> str:
    return f"an {number}" if number in (8, 11) else f"a {number}"


def roll_words(roll: Roll, left: tuple[int, ...] = ()) -> str:
    """What there is to play: "a 3", "a 3 and a 5", or of faces that are left "a 1 or a 6"."""
    return listed(map(a_number, left or faces_of(roll)), "or" if left else "and")


def wanted_words(wanted: tuple[int, ...]) -> str:
    """A list of rolls: "a 1 or 6", "a 6, or a total of 7 or 11"."""
    faces, totals = [n for n in wanted if n in FACES], [n for n in wanted if n in TOTALS]
    return ", or ".join([f"a {listed(faces)}"] * bool(faces) + [f"a total of {listed(totals)}"] * bool(totals))
