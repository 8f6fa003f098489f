"""The game at the edges of its rules and limits, where an off-by-one would hide."""

from dataclasses import replace

import pytest

from blackjack import CASINO, CHASE, FRIENDLY, Card, Game, Hand, Round, Shoe
from blackjack.hand import as_card


def played(rules, cards, *moves, scorer=None):
    dealt = Round(rules, Shoe.stacked(cards), bet=10, scorer=scorer)
    for move in moves:
        dealt.play(move)
    return dealt


def test_22_is_bust_and_a_pair_has_equal_values():
    assert [Hand.parse(cards).is_bust for cards in ("K 9 2", "K Q 2")] == [False, True]
    assert [Hand.parse(cards).is_pair for cards in ("K 10", "9 10", "10 9")] == [True, False, False]


def test_a_card_is_named_by_a_value_from_1_to_11():
    assert [as_card(value).rank for value in (1, 2, 10, 11)] == ["A", "2", "10", "A"]
    for value in 0, 12:
        with pytest.raises(ValueError, match="value"):
            as_card(value)


def test_a_game_may_start_with_no_chips_and_the_usual_bet_is_10():
    assert Game(chips=0).chips == 0
    with pytest.raises(ValueError, match="chips"):
        Game(chips=-1)
    game = Game(shoe=Shoe.stacked("10 6 9 8"))
    game.deal()
    assert game.chips == 90


def test_a_shoe_has_a_deck_or_more_and_one_that_is_not_stacked_keeps_its_number():
    with pytest.raises(ValueError, match="decks"):
        Shoe(decks=0)
    assert Round(CASINO, Shoe(decks=2, seed=1)).decks == 2


def test_a_shoe_that_is_past_its_cut_card_needs_a_shuffle():
    shoe = Shoe(decks=1, seed=1)
    found = [shoe.draw() and shoe.needs_shuffle(0.5) for _ in range(28)]
    assert found == [False] * 25 + [True] * 3


def test_two_hands_allow_one_split_but_not_with_a_chasing_dealer():
    assert "split" in played(replace(CASINO, max_hands=2), "8 8 10 7").actions
    with pytest.raises(ValueError, match="chas"):
        replace(CHASE, max_hands=2)


def test_a_hand_that_is_split_again_keeps_its_place():
    dealt = played(CASINO, "K Q 9 8 J 2 3 4", "split", "split", "stand", "stand", "stand")
    assert [hand[0].rank for hand in dealt.hands] == ["K", "J", "Q"]


def test_a_hand_after_a_bust_one_is_still_settled():
    dealt = played(CASINO, "8 8 10 7 K K Q", "split", "hit", "stand")
    assert [spot.result for spot in dealt.spots] == ["bust", "win"]


def test_a_dealer_who_hits_soft_17_draws_on_16_and_stands_on_soft_18():
    rules = replace(CASINO, dealer="hits_soft_17")
    assert played(rules, "K Q 10 6 2", "stand").dealer.total == 18
    assert len(played(rules, "K Q 7 A", "stand").dealer) == 2


def test_the_dealer_has_two_faces_whether_up_or_down():
    assert played(CASINO, "K 5 9♦ 8").dealer_faces == [("9", "♦"), None]
    assert played(FRIENDLY, "K 5 9 8").dealer_faces == [None, None]


def test_a_finished_round_shows_the_dealers_last_total_and_the_result():
    shown = repr(played(CASINO, "K Q 10 2 7", "stand"))
    assert "Dealer: 19" in shown and "You: 20, win" in shown


def test_a_round_that_is_called_off_returns_every_stake_and_the_insurance():
    def scorer(cards):
        return Hand(cards).total if len(cards) < 3 else None

    game = Game(CASINO, shoe=Shoe.stacked("10 6 A 7 2"), scorer=scorer)
    game.deal(10)
    game.play("insure")
    with pytest.raises((TypeError, ValueError)):
        game.play("hit")
    assert (game.chips, game.round.spots[0].result) == (100, "void")


@pytest.mark.parametrize(
    ("total", "is_allowed"), [(-1, False), (0, True), (999, True), (1000, False), (1001, False)]
)
def test_a_scorer_gives_a_total_from_0_to_999(total, is_allowed):
    if is_allowed:
        assert (
            played(FRIENDLY, "K 5 9 8", scorer=lambda cards: total).score([Card("2", "♠")]) == total
        )
    else:
        with pytest.raises(ValueError, match=str(total)):
            played(FRIENDLY, "K 5 9 8", scorer=lambda cards: total)


def test_a_scorer_must_bust_a_hard_total_over_40():
    dealt = played(FRIENDLY, "K 5 9 8", scorer=lambda cards: 21)
    assert dealt.score(Hand.parse("K K K K")) == 21
    with pytest.raises(ValueError, match="21"):
        dealt.score(Hand.parse("K K K K A"))
    assert played(FRIENDLY, "K 5 9 8", scorer=lambda cards: 22).score(Hand.parse("K K K K A")) == 22


def test_the_description_follows_the_rules():
    def words(**changes):
        return " ".join(replace(CASINO, **changes).describe())

    assert "6 decks" in words() and "1 deck" in words(decks=1)
    assert "2 hands" in words(max_hands=2)
    assert words(shows_up_card=False, insurance=False).count("face down") == 1
    assert "face down" not in words()
    barred = [words(max_hands=hands, double_after_split=False) for hands in (1, 2)]
    assert ["after a split" in each for each in barred] == [False, True]
