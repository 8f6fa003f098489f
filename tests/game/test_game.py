from collections import Counter
from copy import copy
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blackjack import CASINO, FRIENDLY, Action, Game, Hand, Shoe, deck
from tests.helpers import valid_rules, visible


def draw_all(shoe, count=None):
    """The cards that a copy of the shoe deals: those in it, and then its discards if asked."""
    spare = copy(shoe)
    return [spare.draw() for _ in range(len(shoe) if count is None else count)]


def stacked(cards, chips=100, **options):
    return Game(CASINO, chips, shoe=Shoe.stacked(cards), **options)


@pytest.mark.parametrize(("bet", "won"), [(5, "15/2"), (0.1, "3/20"), (0.01, "3/200")])
def test_chips_are_exact(bet, won):
    game = stacked("A K 9 7")
    game.deal(bet)
    assert game.chips == 100 + Fraction(won)


@pytest.mark.parametrize(
    ("cards", "action"), [("6 5 9 7", "double"), ("8 8 9 7", "split"), ("9 9 A 7", "insure")]
)
def test_a_move_that_the_chips_do_not_cover_is_refused(cards, action):
    game = stacked(cards, chips=14)
    game.deal(10)
    assert action in game.round.actions and action not in game.actions
    with pytest.raises(ValueError, match="you have 4"):
        game.play(action)
    assert game.chips == 4


def test_a_doubled_stake_does_not_carry_over():
    game = stacked("6 5 10 8 9 10 9 10 8")
    for action in "double", "stand":
        game.deal(10)
        game.play(action)
    assert game.chips == 130


@pytest.mark.parametrize("bet", [0, -5, float("nan"), float("inf"), "ten", None, True, 101, 10**99])
def test_a_bad_bet_changes_nothing(bet):
    game = Game(seed=1)
    with pytest.raises((ValueError, TypeError), match="from 0.01 to|you have 100"):
        game.deal(bet)
    assert (game.chips, game.round, len(game.shoe)) == (100, None, 312)


def test_a_scorer_that_raises_gives_every_stake_back():
    game = stacked("6 5 10 8 9", scorer=lambda cards: [0, 0, Hand(cards).total][len(cards)])
    game.deal(10)
    with pytest.raises(IndexError):
        game.play("double")
    assert (game.chips, game.in_play) == (100, None)


def state(game):
    return game.chips, len(game.shoe), game.round and visible(game.round)


@settings(max_examples=80)
@given(valid_rules(), st.integers(), st.sampled_from([25, 10_000]))
def test_random_play_keeps_the_chips_and_the_cards_straight(rules, seed, chips):
    game, random = Game(rules, chips, seed), Random(seed)
    for _ in range(25):
        if game.chips < 5:
            break
        start = game.chips
        game.deal(5)
        play = game.round
        for _ in range(60):
            if play.is_over:
                break
            assert game.chips == start - play.staked >= 0
            before, wrong = state(game), random.choice(sorted(set(Action) - set(game.actions)))
            for refused in (lambda wrong=wrong: game.play(wrong)), game.deal:
                with pytest.raises(ValueError):
                    refused()
            assert state(game) == before
            game.play(random.choice(game.actions))
        assert play.is_over
        assert game.chips == start + play.net >= 0
        on_table = [card for hand in (*play.hands, play.dealer) for card in hand]
        everywhere = on_table + draw_all(game.shoe, 52 * rules.decks - len(on_table))
        assert Counter(everywhere) == Counter(deck() * rules.decks)


def test_playing_a_copy_leaves_the_original_its_round_and_its_stake():
    game = stacked("10 9 10 8 2 3 4 5")
    game.deal(10)
    before, twin = state(game), copy(game)
    twin.play("stand")
    twin.deal(10)
    assert state(game) == before and twin.round.hand == Hand.parse("10 9 10 8 2 3")[4:]
    game.play("stand")
    assert game.chips == 110


def test_a_copys_round_draws_from_the_copys_shoe():
    game = Game(seed=1)
    game.deal(10)
    twin = copy(game)
    twin.play("hit")
    assert (len(game.shoe), len(twin.shoe)) == (308, 307)


@pytest.mark.parametrize(("rules", "showing"), [(CASINO, "10 6 9"), (FRIENDLY, "10 6")])
def test_seen_holds_no_hidden_card(rules, showing):
    game = Game(rules, shoe=Shoe.stacked("10 6 9 8"))
    game.deal(10)
    assert game.seen == Hand.parse(showing)


def test_a_card_that_was_burnt_or_never_shown_is_not_seen():
    game = Game(seed=1, scorer=lambda cards: 1 / 0)
    game.shoe.draw()
    with pytest.raises(ZeroDivisionError):
        game.deal(10)
    assert game.seen == Hand()


@settings(max_examples=40)
@given(valid_rules(), st.integers())
def test_seen_and_the_next_rounds_shoe_make_up_the_decks(rules, seed):
    game, random = Game(replace(rules, decks=1), 10_000, seed), Random(seed)
    for _ in range(30):
        seen, left, shuffles = game.seen, draw_all(game.shoe), game.shoe.shuffles
        game.deal(5)
        if game.shoe.shuffles > shuffles:
            assert seen == Hand()
        else:
            assert Counter([*seen, *left]) == Counter(deck())
        moments = []
        while game.in_play:
            moments.append(([*game.seen, *draw_all(game.shoe)], len(game.round.dealer)))
            game.play(random.choice(game.actions))
        for cards, showing in moments:
            face_down = game.round.dealer[showing:2]
            assert Counter([*cards, *face_down]) == Counter(deck())


def test_insurance_on_an_odd_bet_costs_exactly_half():
    game = Game(CASINO, chips=100, shoe=Shoe.stacked("10 9 A 7"))
    game.deal(5)
    game.play("insure")
    assert (game.round.insurance, game.chips) == (2.5, 92.5)
