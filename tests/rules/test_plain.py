import pytest

from companion.rules import RuleSet, rule_set
from companion.rules.plain import OPTIONS, in_plain_words
from companion.rules.ruleset import CHOICES


@pytest.mark.parametrize("key", RuleSet.__struct_fields__)
def test_every_value_of_every_option_has_words_of_its_own(key):
    values = [[2], [2, 3]] if key.endswith("_rolls") else CHOICES.get(key, (False, True))
    told = {tuple(in_plain_words(rule_set(house={key: value}), teams=True)) for value in values}
    assert len(told) == len(values)
    assert isinstance(OPTIONS[key].says, str) or set(OPTIONS[key].says) == set(values)


def test_rules_that_cannot_apply_are_left_out():
    assert [key for key, _ in in_plain_words(rule_set("basic"), teams=False) if key and OPTIONS[key].unless] == []
