"""Rule sets. Each is one value of the house-rule options and nothing more."""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec import Struct, structs

from companion.parsing.errors import InvalidError
from companion.parsing.words import one_of, quoted, switch, whole_number
from companion.rules.dice import FACES, TOTALS, every_roll, is_bonus


class RuleSet(Struct, frozen=True, kw_only=True):
    """The options, as `docs/rules.md` describes them. `rule_set` makes one and checks its values."""

    entry_rolls: tuple[int, ...] = (1, 6)
    bonus_rolls: tuple[int, ...] = (1, 6)
    bonus_without_move: bool = False
    jump_own: bool = False
    centre_entry: str = "ahead"
    centre_exit_rolls: tuple[int, ...] = (1, 6)
    centre_exit: str = "stop"
    arrows: str = "off"
    jump_partner: bool = False
    partner_capture: str = "never"
    stuck_moves_partner: bool = True
    finished_player: str = "rolls"
    centre_exit_to: str = "last"
    bonus_for_entering: bool = False
    bonus_for_capture: bool = False
    third_bonus: str = "plays"
    dice: int = 1
    dice_use: str = "either"
    bonus_doubles: bool = False


RULE_SETS = {
    "basic": RuleSet(centre_entry="off"),
    "traditional": RuleSet(),
    "pressman": RuleSet(centre_exit_rolls=FACES, centre_exit="continue", arrows="ride", partner_capture="forced"),
    "aggravation": RuleSet(
        bonus_rolls=(6,),
        centre_entry="any",
        centre_exit_rolls=(1,),
        centre_exit_to="any",
        arrows="leave_anywhere",
        jump_partner=True,
    ),
    "two-dice": RuleSet(dice=2, bonus_rolls=(), bonus_doubles=True),
}
DEFAULT_RULES = "traditional"
CHOICES = {
    "centre_entry": ("off", "first", "ahead", "any"),
    "centre_exit": ("stop", "continue"),
    "arrows": ("off", "ride", "leave_anywhere"),
    "partner_capture": ("never", "forced", "always"),
    "finished_player": ("rolls", "sits_out"),
    "centre_exit_to": ("last", "any"),
    "third_bonus": ("plays", "ends_turn", "sends_back"),
    "dice_use": ("either", "sum"),
}


def _faces(value: object) -> tuple[int, ...]:
    if not isinstance(value, list | tuple):
        raise InvalidError(f"{quoted(value)} is not a list of die faces, like [1, 6].")
    return tuple(sorted({whole_number(face, FACES[0], TOTALS[-1]) for face in value}))


def _some_faces(value: object) -> tuple[int, ...]:
    if not (faces := _faces(value)):
        raise InvalidError("It needs at least one face, like [6], or a marble could never leave.")
    return faces


def _not_all_faces(value: object) -> tuple[int, ...]:
    if set(faces := _faces(value)).issuperset(FACES):
        raise InvalidError("It cannot hold all six faces, or a turn would never end.")
    return faces


_READERS: dict[str, Callable[[object], object]] = {
    "entry_rolls": _some_faces,
    "bonus_rolls": _not_all_faces,
    "centre_exit_rolls": _some_faces,
    "dice": partial(whole_number, low=1, high=2),
    **{key: partial(one_of, choices=choices, what="a choice") for key, choices in CHOICES.items()},
}


def rule_set_name(name: object) -> str:
    return one_of(name, tuple(RULE_SETS), "a rule set")


def house_value(option: str, value: object) -> object:
    """The value of a known option as someone wrote it, checked and in our spelling."""
    if value is False and "off" in CHOICES.get(option, ()):
        return "off"
    return _READERS.get(option, switch)(value)


def house_rule(key: object, value: object) -> tuple[str, object]:
    """One house rule as someone wrote it, checked and in our spelling."""
    option = one_of(key, RuleSet.__struct_fields__, "a house rule")
    try:
        return option, house_value(option, value)
    except InvalidError as error:
        raise InvalidError(f"{option}: {error}") from None


def rule_set(name: str = DEFAULT_RULES, house: Mapping[str, object] | None = None) -> RuleSet:
    """One of `RULE_SETS`, with a family's house rules laid over it."""
    changes = dict(house_rule(key, value) for key, value in (house or {}).items())
    rules = structs.replace(RULE_SETS[rule_set_name(name)], **changes)
    for option in ("entry_rolls", "bonus_rolls", "centre_exit_rolls"):
        if rules.dice == 1 and (totals := [number for number in getattr(rules, option) if number in TOTALS]):
            raise InvalidError(f"{option}: {totals[0]} is not from 1 to 6. The nearest is 6, or play with two dice.")
    if all(is_bonus(rules, roll) for roll in every_roll(rules)):
        raise InvalidError("bonus_rolls: Every throw of the dice would earn another, so a turn would never end.")
    return rules
