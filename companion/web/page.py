"""What the pages are told when they load."""

from msgspec import structs

from companion.bots.players import LEVELS
from companion.games.setups import LONGEST_NAME
from companion.rules import Board
from companion.rules.plain import OPTIONS, SUMMARIES
from companion.rules.ruleset import RULE_SETS
from companion.web.drawing import drawing


def page_facts(board: Board, control: bool) -> dict[str, object]:
    options = [
        {"key": key, "title": title, "unless": unless, "choices": None if isinstance(says, str) else list(says.items())}
        for key, (title, says, unless, _) in OPTIONS.items()
    ]
    rule_sets = {name: structs.asdict(rules) for name, rules in RULE_SETS.items()}
    return {
        "board": drawing(board),
        "control": control,
        "options": options,
        "ruleSets": rule_sets,
        "summaries": SUMMARIES,
        "levels": LEVELS,
        "longestName": LONGEST_NAME,
    }
