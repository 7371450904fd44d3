"""The two versions of the journal and of exports. Whatever version 1 can say is still written in it.

Release 0539008 ignores fields that it does not know, so it would misread anything else. Version 2 makes it say "newer".
"""

from msgspec import structs

from companion.rules import BOARDS, Board, RuleSet
from companion.rules.teams import Teams

FIRST_RULE_SETS = ("basic", "traditional", "pressman")
FIRST_OPTIONS = RuleSet.__struct_fields__[: RuleSet.__struct_fields__.index("finished_player") + 1]


def options_in_use(options: RuleSet) -> dict[str, object]:
    """Every option of version 1, and each later one that is not at its default."""
    defaults = structs.asdict(RuleSet())
    return {k: value for k, value in structs.asdict(options).items() if k in FIRST_OPTIONS or value != defaults[k]}


def fits_version_1(board: Board, rules: str, options: RuleSet, teams: Teams, marbles: int | None) -> bool:
    return (
        board in BOARDS.values()
        and rules in FIRST_RULE_SETS
        and len(options_in_use(options)) == len(FIRST_OPTIONS)
        and isinstance(teams, bool)
        and marbles is None
    )
