"""What the New game sheet offers. It is fetched when that sheet opens, which keeps the first load small."""

from flask import Blueprint, Response
from msgspec import structs

from companion.bots.players import LEVELS
from companion.games.setups import LONGEST_NAME
from companion.rules.plain import OPTIONS, SUMMARIES
from companion.rules.ruleset import RULE_SETS
from companion.web.bodies import as_json


def choices_routes() -> Blueprint:
    routes = Blueprint("choices", __name__)

    @routes.get("/choices")
    def choices() -> Response:
        options = [
            {
                "key": key,
                "title": option.title,
                "unless": option.unless,
                "choices": None if isinstance(option.says, str) else list(option.says.items()),
            }
            for key, option in OPTIONS.items()
        ]
        rule_sets = {name: {"about": SUMMARIES[name], "values": structs.asdict(RULE_SETS[name])} for name in RULE_SETS}
        return as_json({"options": options, "rule_sets": rule_sets, "levels": LEVELS, "longest_name": LONGEST_NAME})

    return routes
