from dataclasses import replace

import pytest

from blackjack import CASINO, CHASE, FRIENDLY, Card, Game, Hand, Round, Rules, Shoe, deck
from blackjack.odds import action_values, dealer_outcomes, expected_return, solver
from blackjack.strategy import ask
from tests.helpers import casino_with, copy_dealer, rows
from tests.odds.test_odds import OutOfCards, ScriptedShoe, exactly

pytestmark = pytest.mark.filterwarnings("error")  # NumPy only warns when it divides by zero.
ONE_DECK = Rules(decks=1)


@pytest.mark.parametrize("row", rows("part_dealt_returns.csv"))
@pytest.mark.slow
def test_part_dealt_returns_match_the_reference(row):
    seen = " ".join(f"{key[5:]} " * int(count) for key, count in row.items() if "seen_" in key)
    assert expected_return(casino_with(row), seen=seen) == exactly(row["expected_return"])


@pytest.mark.parametrize("rules", [CASINO, replace(CHASE, decks=6), FRIENDLY])
def test_seeing_whole_decks_is_the_same_as_having_fewer(rules):
    fewer, seen = replace(rules, decks=1), deck() * 5
    up = "9" if rules.shows_up_card else None
    assert expected_return(rules, copy_dealer, seen) == exactly(expected_return(fewer, copy_dealer))
    assert action_values(rules, "8 8", up, iter(seen)) == action_values(fewer, "8 8", up)
    assert dealer_outcomes(rules, up, "10 8", iter(seen)) == dealer_outcomes(fewer, up, "10 8")


@pytest.mark.parametrize("rules", [ONE_DECK, replace(FRIENDLY, decks=1)])
def test_the_cards_seen_during_a_round_come_out_only_once(rules):
    game = Game(rules, shoe=Shoe.stacked("10 9 6 A  10 6 K 7"))
    game.deal(10)
    game.play("stand")
    before = game.seen
    game.deal(10)
    hand, up = game.round.hand, game.round.up
    right = action_values(rules, hand, up, before)
    assert action_values(rules, hand, up, game.seen) == right
    assert action_values(rules, "6 Q", up and "10", game.seen) == right
    for player in hand, None:
        assert dealer_outcomes(rules, up, player, game.seen) == dealer_outcomes(
            rules, up, hand, before
        )
    with pytest.raises(ValueError, match=r"a round that shows 10. 6.* is about 9. 7"):
        action_values(rules, "9 7", up, game.seen)


def test_the_other_half_of_a_split_stays_out_of_the_shoe():
    game = Game(ONE_DECK, shoe=Shoe.stacked("8 8 K 7 5"))
    game.deal(10)
    game.play("split")
    asked = ONE_DECK, game.round.hand, game.round.up
    assert action_values(*asked, seen=game.seen) == action_values(*asked, seen="8")


def all_but(text):
    """The cards to see from one deck so that only these are left."""
    left = Hand.parse(text)
    return [card for card in deck() if card not in left]


def over_every_order(rules, strategy, left, dealt=()):
    try:
        current = Round(rules, ScriptedShoe(dealt), bet=1)
        while actions := current.actions:
            current.play(ask(strategy, current.hand, current.up, actions))
        return float(current.net)
    except OutOfCards:
        return sum(
            count
            / sum(left.values())
            * over_every_order(rules, strategy, left | {rank: count - 1}, [*dealt, rank])
            for rank, count in left.items()
            if count
        )


def test_a_shoe_with_most_values_gone_agrees_with_round_played_in_every_order():
    def splits(hand, up, actions):
        return "split" if "split" in actions else copy_dealer(hand, up, actions)

    rules = Rules(decks=1, max_hands=3)
    seen = all_but("A 8 8 8 8 " + "10 J Q K " * 3)
    played = over_every_order(rules, splits, {"A": 1, "8": 4, "10": 12})
    assert expected_return(rules, splits, seen) == exactly(played)


def test_a_shoe_of_tens_is_all_pushes():
    seen = all_but("10 J Q K " * 4)
    assert expected_return(ONE_DECK, seen=seen) == exactly(0)
    assert dealer_outcomes(ONE_DECK, seen=seen)[20] == exactly(1)
    assert action_values(ONE_DECK, "K Q", "J", seen)["hit"] == exactly(-1)


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        (lambda: expected_return(ONE_DECK, seen="5 " * 5), "need 5 of rank 5.* it has 4"),
        (lambda: expected_return(ONE_DECK, seen="K " * 17), "need 17 worth 10.* it has 16"),
        (lambda: action_values(ONE_DECK, "5 6", "K", seen="5 5 5 5"), "need 5 of rank 5"),
        (lambda: dealer_outcomes(ONE_DECK, "5", seen="5 5 5 5"), "need 5 of rank 5"),
        (lambda: expected_return(ONE_DECK, seen=deck()), "Too few.* at least 155"),
        (lambda: expected_return(ONE_DECK, seen=deck()[:40]), "12 that are left add up to 84"),
        (lambda: action_values(ONE_DECK, "K A A", "K", deck()[:44]), "Too few.* at least 62"),
        (lambda: dealer_outcomes(ONE_DECK, seen=deck()[:44]), "Too few.* at least 62"),
        (
            lambda: action_values(ONE_DECK, "9 7", "A", all_but("A 9 7" + " K Q" * 4)),
            "sure to have a blackjack",
        ),
    ],
)
def test_a_shoe_that_cannot_be_played_says_why(question, cause):
    with pytest.raises(ValueError, match=cause):
        question()


def test_the_caches_stay_bounded_over_many_shoes():
    for fives in range(17):
        for sixes in range(17):
            seen = [Card("5", "♠")] * fives + [Card("6", "♠")] * sixes
            dealer_outcomes(CASINO, "K", seen=seen)
            if sixes < 3:
                action_values(CASINO, "10 6", "K", seen)
    assert solver.solve.cache_info().currsize < 17 * 3
