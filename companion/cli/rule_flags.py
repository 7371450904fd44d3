"""The flags by which several commands name a board and its rules."""

from collections.abc import Callable, Iterable
from typing import TypeVar

import click

from companion.parsing.words import quoted
from companion.rules import InvalidError
from companion.rules.ruleset import DEFAULT_RULES

Command = TypeVar("Command", bound=Callable[..., None])

_FLAGS = (
    click.option("--rules", default=DEFAULT_RULES, metavar="NAME", help="basic, traditional (default) or pressman."),
    click.option("--board", default="48", metavar="48|56", help="Holes on the track (default 48)."),
    click.option("--teams", is_flag=True, help="Opposite seats are partners."),
    click.option("--house", multiple=True, metavar="KEY=VALUE", help="A house rule, like bonus_rolls=6. Repeatable."),
)


def rule_flags(command: Command) -> Command:
    for flag in reversed(_FLAGS):
        command = flag(command)
    return command


def house_rules(flags: Iterable[str]) -> dict[str, object]:
    return dict(map(_house_flag, flags))


def _house_flag(flag: str) -> tuple[str, object]:
    key, equals, value = (part.strip() for part in flag.partition("="))
    if not equals:
        raise InvalidError(f"--house takes KEY=VALUE, like jump_own=true, not {quoted(flag)}.")
    if key.lower().endswith("_rolls"):
        return key, value.strip("[]").replace(",", " ").split()
    return key, value.strip("\"'")
