"""Rule sets. Each is one value of the house-rule options and nothing more."""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec import Struct, structs

from companion.parsing.errors import InvalidError
from companion.parsing.words import one_of, quoted, switch, whole_number

FACES = (1, 2, 3, 4, 5, 6)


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


RULE_SETS = {
    "basic": RuleSet(centre_entry="off"),
    "traditional": RuleSet(),
    "pressman": RuleSet(centre_exit_rolls=FACES, centre_exit="continue", arrows="ride", partner_capture="forced"),
}
DEFAULT_RULES = "traditional"
CHOICES = {
    "centre_entry": ("off", "first", "ahead", "any"),
    "centre_exit": ("stop", "continue"),
    "arrows": ("off", "ride", "leave_anywhere"),
    "partner_capture": ("never", "forced", "always"),
    "finished_player": ("rolls", "sits_out"),
}


def _faces(value: object) -> tuple[int, ...]:
    if not isinstance(value, list | tuple):
        raise InvalidError(f"{quoted(value)} is not a list of die faces, like [1, 6].")
    return tuple(sorted({whole_number(face, FACES[0], FACES[-1]) for face in value}))


def _some_faces(value: object) -> tuple[int, ...]:
    if not (faces := _faces(value)):
        raise InvalidError("It needs at least one face, like [6], or a marble could never leave.")
    return faces


def _not_all_faces(value: object) -> tuple[int, ...]:
    if (faces := _faces(value)) == FACES:
        raise InvalidError("It cannot hold all six faces, or a turn would never end.")
    return faces


_READERS: dict[str, Callable[[object], object]] = {
    "entry_rolls": _some_faces,
    "bonus_rolls": _not_all_faces,
    "centre_exit_rolls": _some_faces,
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
    """`basic`, `traditional` or `pressman`, with a family's house rules laid over it."""
    changes = dict(house_rule(key, value) for key, value in (house or {}).items())
    return structs.replace(RULE_SETS[rule_set_name(name)], **changes)
