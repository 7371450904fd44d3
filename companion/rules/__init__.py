"""The rules of Wa Hoo: pure, immutable and table-driven.

A `Board` is geometry and a `RuleSet` is a set of options. A `Referee` turns the two into a table of every
route a marble can take, and answers questions about a `Position` from it. A `Game` adds whose turn it is.
Only the names below are public; the modules that hold them may change.
"""

from companion.boards.board import BOARDS, Board
from companion.boards.description import parse_board
from companion.parsing.errors import InvalidError
from companion.rules.errors import IllegalError
from companion.rules.game import Game
from companion.rules.notation import parse_position
from companion.rules.position import Move, Position
from companion.rules.reasons import why_not
from companion.rules.referee import Referee
from companion.rules.ruleset import RuleSet, rule_set

__all__ = [
    "BOARDS",
    "Board",
    "Game",
    "IllegalError",
    "InvalidError",
    "Move",
    "Position",
    "Referee",
    "RuleSet",
    "parse_board",
    "parse_position",
    "rule_set",
    "why_not",
]
