"""A rule set in plain words. Every sentence follows from an option's value, so none can drift from the engine."""

from typing import NamedTuple

from msgspec import structs

from companion.rules.dice import FACES, wanted_words
from companion.rules.referee import Referee, team_mates
from companion.rules.ruleset import RuleSet


class Option(NamedTuple):
    """`says` gives the sentence for each value, or for a list of faces a pattern with a place for them."""

    title: str
    says: dict[object, str] | str
    # It has no effect while this setting has this value.
    unless: tuple[str, object] | None = None
    # At its default it goes without saying.
    is_extra: bool = False


_NO_CENTRE, _NO_PARTNERS = ("centre_entry", "off"), ("teams", False)
_ONE_DIE, _TWO_DICE = ("dice", 1), ("dice", 2)
_NUMBERS = {2: "both", 3: "all three", 4: "all four", 5: "all five", 6: "all six", 8: "all eight", 10: "all ten"}
SUMMARIES = {
    "basic": "The long way round, with no shortcut.",
    "traditional": "A shortcut through the centre hole.",
    "pressman": "The centre, and rides from corner to corner.",
    "aggravation": "Ride the corners, and leave the centre by any of them.",
    "two-dice": "Two dice, played apart or together. Doubles roll again.",
}


OPTIONS = {
    "dice": Option("Dice", {1: "You roll one die.", 2: "You roll two dice, but only one for the lead."}, is_extra=True),
    "dice_use": Option(
        "Playing two dice",
        {
            "either": "Play each die as a move of its own, or their total as one move.",
            "sum": "Play the total as one move. Only if nothing can, play one die alone.",
        },
        _ONE_DIE,
    ),
    "entry_rolls": Option("Leaving base", "It takes {} to bring a marble out of base."),
    "bonus_rolls": Option("Rolling again", "You roll again after playing {}."),
    "bonus_doubles": Option(
        "Doubles", {False: "Doubles earn nothing.", True: "You roll again after playing doubles."}, _ONE_DIE, True
    ),
    "bonus_for_entering": Option(
        "Coming out of base",
        {False: "Bringing a marble out earns nothing more.", True: "You roll again after bringing a marble out."},
        _TWO_DICE,
        True,
    ),
    "bonus_for_capture": Option(
        "Capturing",
        {False: "A capture earns nothing more.", True: "You roll again after a capture."},
        _TWO_DICE,
        True,
    ),
    "third_bonus": Option(
        "Three lucky rolls running",
        {
            "plays": "You may go on rolling again, without limit.",
            "ends_turn": "The third roll running that would earn another ends your turn instead, unplayed.",
            "sends_back": "The third roll running that would earn another sends your furthest marble back to base.",
        },
        is_extra=True,
    ),
    "bonus_without_move": Option(
        "A roll that you cannot play",
        {False: "A roll with no move always ends your turn.", True: "Those faces roll again even with no move."},
    ),
    "jump_own": Option(
        "Your own marbles",
        {
            False: "You cannot pass or land on your own marbles.",
            True: "You may pass your own marbles, but not land on them.",
        },
    ),
    "centre_entry": Option(
        "Into the centre",
        {
            "off": "The centre hole is not used.",
            "first": "Enter the centre by exact count from your first corner.",
            "ahead": "Enter the centre by exact count from any corner but your last.",
            "any": "Enter the centre by exact count from any corner.",
        },
    ),
    "centre_exit_rolls": Option("Out of the centre", "It takes {} to leave the centre.", _NO_CENTRE),
    "centre_exit_to": Option(
        "Where the centre leads",
        {"last": "The centre leads to your last corner.", "any": "The centre leads to any corner that you choose."},
        _NO_CENTRE,
        True,
    ),
    "centre_exit": Option(
        "After the centre",
        {
            "stop": "From the centre you stop on your last corner.",
            "continue": "From the centre you step to your last corner and go on with the rest of the roll.",
        },
        _NO_CENTRE,
    ),
    "arrows": Option(
        "Riding the corners",
        {
            "off": "There are no rides from corner to corner.",
            "ride": "From a corner you may ride, one corner a pip, as far as your last.",
            "leave_anywhere": "From a corner you may ride, one corner a pip, and get off at any.",
        },
    ),
    "jump_partner": Option(
        "Passing your partner",
        {False: "You cannot pass your partner's marbles.", True: "You may pass your partner's marbles."},
        _NO_PARTNERS,
    ),
    "partner_capture": Option(
        "Landing on your partner",
        {
            "never": "You cannot land on your partner.",
            "forced": "If you have no other move, you must land on your partner and send that marble back.",
            "always": "You may land on your partner, and send that marble back.",
        },
        _NO_PARTNERS,
    ),
    "stuck_moves_partner": Option(
        "With no move of your own",
        {
            True: "With no move of your own, you move your partner's marbles.",
            False: "You move your partner's marbles only once yours are all home.",
        },
        _NO_PARTNERS,
    ),
    "finished_player": Option(
        "Once you are home",
        {"rolls": "Once you are home, you still take your turns.", "sits_out": "Once you are home, you sit out."},
        _NO_PARTNERS,
    ),
}


def _said(option: Option, value: object, rules: RuleSet) -> str:
    if isinstance(option.says, dict):
        said = option.says[value]
        return said.replace("your last corner", "that corner") if rules.centre_exit_to == "any" else said
    faces = value if isinstance(value, tuple) else ()
    if not faces:
        other = rules.bonus_doubles if rules.dice == 2 else rules.bonus_for_entering or rules.bonus_for_capture
        return "No face earns another roll by itself." if other else "No roll earns another."
    return option.says.format("any roll" if set(faces).issuperset(FACES) else wanted_words(faces))


def _goal(referee: Referee, marbles: int) -> str:
    size = 1 + max(len(team_mates(referee, colour)) for colour in referee.board.colours)
    side = {1: "player", 2: "pair"}.get(size, "team")
    count = _NUMBERS.get(size * marbles, f"all {size * marbles}")
    where = "home" if marbles == referee.board.marbles else "anywhere in home"
    return f"The first {side} with {count} marbles {where} wins. Home takes an exact count."


def in_plain_words(referee: Referee, marbles: int) -> list[tuple[str | None, str]]:
    """Each rule in force, with the option that it comes from, if any."""
    values, defaults = structs.asdict(referee.rules), structs.asdict(RuleSet())
    settings = [*values.items(), ("teams", bool(referee.teams))]
    way = "clockwise" if referee.board.clockwise else "anticlockwise"
    how = f"Move one marble {way} by the whole roll" if referee.rules.dice == 1 else f"Marbles move {way}"
    return [
        (None, _goal(referee, marbles)),
        (None, f"{how}. If you can move, you must."),
        (None, "Land on an opponent, and that marble goes back to its base."),
        *(
            (key, _said(option, values[key], referee.rules))
            for key, option in OPTIONS.items()
            if option.unless not in settings and not (option.is_extra and values[key] == defaults[key])
        ),
    ]
