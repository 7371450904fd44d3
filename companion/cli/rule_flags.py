"""The flags by which several commands name a board and its rules."""

from collections.abc import Callable, Iterable
from typing import TypeVar

import click

from companion.config.board_file import BOARD_HELP
from companion.parsing.words import listed, quoted
from companion.rules import InvalidError
from companion.rules.ruleset import DEFAULT_RULES, RULE_SETS

Command = TypeVar("Command", bound=Callable[..., None])

_FLAGS = (
    click.option("--rules", default=DEFAULT_RULES, metavar="NAME", help=f"{listed(RULE_SETS)}.", show_default=True),
    click.option("--board", default="48", metavar="NAME|FILE", help=BOARD_HELP, show_default=True),
    click.option("--teams", is_flag=True, help="Opposite seats are partners."),
    click.option("--team", multiple=True, metavar="COLOURS", help="One team, like red,blue,purple. Repeatable."),
    click.option("--marbles", type=int, help="How many each colour has, for a short game."),
    click.option("--house", multiple=True, metavar="KEY=VALUE", help="A house rule, like bonus_rolls=6. Repeatable."),
)


def rule_flags(command: Command) -> Command:
    for flag in reversed(_FLAGS):
        command = flag(command)
    return command


def team_lists(teams: bool, team: tuple[str, ...]) -> bool | list[list[str]]:
    return [colours.replace(",", " ").split() for colours in team] or teams


def house_rules(flags: Iterable[str]) -> dict[str, object]:
    return dict(map(_house_flag, flags))


def _house_flag(flag: str) -> tuple[str, object]:
    key, equals, value = (part.strip() for part in flag.partition("="))
    if not equals:
        raise InvalidError(f"--house takes KEY=VALUE, like jump_own=true, not {quoted(flag)}.")
    if key.lower().endswith("_rolls"):
        return key, value.strip("[]").replace(",", " ").split()
    return key, value.strip("\"'")
