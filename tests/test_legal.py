from itertools import product

from hypothesis import given

from blackjack import Action
from blackjack.legal import legal_actions, why_not
from tests.helpers import valid_rules


@given(valid_rules())
def test_an_action_is_listed_exactly_when_there_is_no_reason_against_it(rules):
    hands = [(2, False), (2, True), (3, False), (9, False)]
    for offering, hand, count in product([False, True], hands, range(1, rules.max_hands + 1)):
        situation = offering, *hand, count
        allowed = tuple(action for action in Action if not why_not(action, rules, situation))
        assert legal_actions(rules, situation) == allowed
