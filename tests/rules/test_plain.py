import pytest

from companion.rules import Referee, RuleSet, rule_set
from companion.rules.plain import OPTIONS, in_plain_words
from companion.rules.ruleset import CHOICES


@pytest.mark.parametrize("key", RuleSet.__struct_fields__)
def test_every_value_of_every_option_has_words_of_its_own(key):
    values = [[2], [2, 3]] if key.endswith("_rolls") else (CHOICES | {"dice": (1, 2)}).get(key, (False, True))
    needs = {"dice": 2} if key in ("dice_use", "bonus_doubles") else {}
    referees = [Referee(rules=rule_set(house=needs | {key: value}), teams=True) for value in values]
    told = {tuple(in_plain_words(referee, 4)) for referee in referees}
    assert len(told) == len(values)
    assert isinstance(OPTIONS[key].says, str) or set(OPTIONS[key].says) == set(values)


def test_rules_that_cannot_apply_are_left_out():
    assert [key for key, _ in in_plain_words(Referee(rules=rule_set("basic")), 4) if key and OPTIONS[key].unless] == []
