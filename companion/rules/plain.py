"""A rule set in plain words. Every sentence follows from an option's value, so none can drift from the engine."""

from typing import NamedTuple

from msgspec import structs

from companion.parsing.words import listed
from companion.rules.ruleset import FACES, RuleSet


class Option(NamedTuple):
    """`says` gives the sentence for each value, or for a list of faces a pattern with a place for them."""

    title: str
    says: dict[object, str] | str
    # It has no effect while this setting has this value.
    unless: tuple[str, object] | None = None


_NO_CENTRE, _NO_PARTNERS = ("centre_entry", "off"), ("teams", False)
SUMMARIES = {
    "basic": "The long way round, with no shortcut.",
    "traditional": "A shortcut through the centre hole.",
    "pressman": "The centre, and rides from corner to corner.",
}


OPTIONS = {
    "entry_rolls": Option("Leaving base", "It takes {} to bring a marble out of base."),
    "bonus_rolls": Option("Rolling again", "You roll again after playing {}."),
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


def _said(option: Option, value: object) -> str:
    if isinstance(option.says, dict):
        return option.says[value]
    faces = value if isinstance(value, tuple) else ()
    if not faces:
        return "No roll earns another."
    return option.says.format("any roll" if faces == FACES else f"a {listed(faces)}")


def in_plain_words(rules: RuleSet, teams: bool) -> list[tuple[str | None, str]]:
    """Each rule in force, with the option that it comes from, if any."""
    settings = [*structs.asdict(rules).items(), ("teams", teams)]
    goal = "pair with all eight marbles" if teams else "player with all four marbles"
    return [
        (None, f"The first {goal} home wins. Home takes an exact count."),
        (None, "Move one marble clockwise by the whole roll. If you can move, you must."),
        (None, "Land on an opponent, and that marble goes back to its base."),
        *(
            (key, _said(option, getattr(rules, key)))
            for key, option in OPTIONS.items()
            if option.unless not in settings
        ),
    ]
