from dataclasses import replace

import pytest

from blackjack import CASINO, Action
from blackjack.legal import Situation, legal_actions, why_not

EVERYTHING = replace(CASINO, surrender=True, max_hands=3)


@pytest.mark.parametrize(
    ("changes", "situation", "actions"),
    [
        ({}, Situation(), "hit stand double surrender"),
        ({}, Situation(is_pair=True), "hit stand double split surrender"),
        ({}, Situation(cards=3), "hit stand"),
        ({}, Situation(offering_insurance=True, is_pair=True), "insure decline"),
        ({}, Situation(is_pair=True, hands=2), "hit stand double split"),
        ({}, Situation(is_pair=True, hands=3), "hit stand double"),
        ({"double_after_split": False}, Situation(hands=2), "hit stand"),
        ({"double": False, "max_hands": 1}, Situation(is_pair=True), "hit stand surrender"),
        ({"surrender": False}, Situation(), "hit stand double"),
    ],
)
def test_what_is_legal_and_a_reason_against_all_else(changes, situation, actions):
    rules, legal = replace(EVERYTHING, **changes), tuple(actions.split())
    assert legal_actions(rules, situation) == legal_actions(rules, tuple(situation)) == legal
    assert all(why_not(action, rules, situation) for action in Action if action not in legal)
