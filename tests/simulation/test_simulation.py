import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blackjack import CASINO, CHASE, FRIENDLY, Round, Rules, Shoe
from blackjack.chart import CODES, PAIR_ROWS, TOTAL_ROWS, UP_CARDS, Chart
from blackjack.odds import basic_strategy, expected_return
from blackjack.odds.hands import card_of
from blackjack.simulation import simulate
from blackjack.simulation.charts import ChartPlayer
from blackjack.simulation.estimate import RunningSums
from blackjack.simulation.many_shoes import ONE_DECK, Shoes
from blackjack.strategy import ask
from tests.helpers import copy_dealer, valid_rules


class WatchedShoes(Shoes):
    def start_round(self, penetration):
        super().start_round(penetration)
        self.seen = [[] for _ in range(self.count)]

    def draw(self, shoes):
        cards = super().draw(shoes)
        for shoe, card in zip(shoes, cards, strict=True):
            self.seen[shoe].append(int(card))
        return cards


def wild_chart(seed):
    """Random moves, and plenty of splits, to reach corners that good play never does."""
    choose = random.Random(seed).choice
    plain = [code for code in CODES if "p" not in code.lower()] + ["H", "S"]
    cells = {(row, up): choose(plain) for row in TOTAL_ROWS for up in UP_CARDS}
    if seed % 4:
        cells |= {(row, up): choose([*CODES, *"PPPPPPPP"]) for row in PAIR_ROWS for up in UP_CARDS}
    return Chart(cells)


@settings(max_examples=60)
@given(valid_rules(), st.integers(0, 1000))
def test_numpy_and_round_agree_round_for_round(rules, seed):
    chart, shoes = wild_chart(seed), WatchedShoes(rules.decks, 25, seed)
    player = ChartPlayer(rules, chart)
    for _ in range(12):
        nets = player.play_round(shoes)
        for net, values in zip(nets, shoes.seen, strict=True):
            shoe = Shoe.stacked(map(card_of, values), decks=1)
            current = Round(rules, shoe, bet=1)
            while current.actions:
                current.play(chart(current.hand, current.up, current.actions))
            assert (float(current.net), len(shoe)) == (net, 52), values


@settings(max_examples=40)
@given(valid_rules(), st.integers(0, 1000))
def test_a_function_wins_in_a_simulation_what_it_wins_in_rounds(rules, seed):
    def strategy(hand, up, actions):
        move = actions[-1 - hand.total % len(actions)]
        return move.upper() if len(hand) % 2 else move

    shoe, net = Shoe(rules.decks, seed), 0
    for _ in range(200):
        current = Round(rules, shoe, bet=1)
        while current.actions:
            current.play(ask(strategy, current.hand, current.up, current.actions))
        net += current.net
    assert simulate(rules, strategy, 200, seed).mean == pytest.approx(net / 200)


@pytest.mark.parametrize("move", [None, "hitt", "insure", ["hit"], np.array(["hit", "stand"])])
def test_a_move_that_is_not_legal_stops_a_simulation_and_names_the_function(move):
    with pytest.raises(ValueError, match="<lambda> returned .* the legal moves are hit, stand"):
        simulate(CASINO, lambda hand, up, actions: move, 10, seed=1)


VARIED = [
    CASINO,
    CHASE,
    FRIENDLY,
    Rules(decks=1, dealer="hits_soft_17", surrender=True, double_after_split=False, max_hands=8),
    Rules(decks=2, shows_up_card=False, insurance=False, ties="player", on_21="asks", max_hands=3),
    Rules(decks=1, dealer="chases", max_hands=1, ties="dealer", on_21="wins", blackjack_pays=2),
    Rules(decks=8, blackjack_pays=None, insurance=False, on_21="wins", surrender=True),
]


@pytest.mark.parametrize("rules", VARIED)
@pytest.mark.parametrize("wild", [False, True])
@pytest.mark.slow
def test_both_paths_agree_with_the_exact_figure(rules, wild):
    rules = replace(rules, penetration=0)
    chart = wild_chart(1) if wild else basic_strategy(rules)
    exact = expected_return(rules, chart)
    for strategy, rounds in (chart, 1_500_000), (lambda *position: chart(*position), 15_000):
        found = simulate(rules, strategy, rounds, seed=1)
        assert abs(found.mean - exact) < 4 * found.stderr


def test_a_shoe_deals_each_card_once_and_keeps_cards_in_play_out_of_a_reshuffle():
    shoes, every = WatchedShoes(1, 5, seed=1), np.arange(5)
    dealt = []
    for cards in 40, 52:
        shoes.start_round(1)
        for _ in range(cards):
            shoes.draw(every)
        dealt.append(shoes.seen)
    for first, second in zip(*dealt, strict=True):
        assert sorted(first + second[:12]) == sorted(second) == sorted(ONE_DECK)


def test_the_cut_card_decides_when_a_shoe_is_shuffled():
    shoes, every = Shoes(1, 3, seed=1), np.arange(3)
    before = [shoes.draw(every) for _ in range(25)]
    last = shoes.draw(every[:1])  # Only the first shoe reaches the cut card.
    shoes.start_round(0.5)
    after = [shoes.draw(every) for _ in range(27)]
    first, second, third = np.transpose(before + after).tolist()
    assert sorted(second) == sorted(third) == sorted(ONE_DECK)
    assert sorted([*first[:25], *last, *first[25:51]]) != sorted(ONE_DECK)


def test_the_tally_matches_plain_statistics():
    nets = np.random.default_rng(1).normal(size=1000)
    tally = RunningSums(1000)
    for batch in np.split(nets, [1, 7, 500]):
        tally.add(batch)
    found = tally.estimate()
    assert found.stderr == pytest.approx(nets.std(ddof=1) / 1000**0.5)
    assert found.interval == pytest.approx(nets.mean() + np.array([-1.96, 1.96]) * found.stderr)
    assert found.running_mean == pytest.approx([nets[:n].mean() for n in found.checkpoints])
    assert found.checkpoints[-1] == 1000


@pytest.mark.parametrize("strategy", [copy_dealer, wild_chart(1)])
@pytest.mark.parametrize("rounds", [1, 1234])
def test_a_seed_repeats_a_run_of_any_length(strategy, rounds):
    found = simulate(CASINO, strategy, rounds, seed=5)
    assert found.rounds == rounds
    assert found == simulate(CASINO, strategy, rounds, seed=5)


def test_an_interrupt_gets_through():
    def interrupted(hand, up, actions):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        simulate(CASINO, interrupted, 10**9)


@pytest.mark.parametrize("rounds", [0, -1, 2.5, float("nan"), 10**12, "many"])
def test_bad_rounds_name_the_range(rounds):
    with pytest.raises((ValueError, TypeError), match="rounds must be .* from 1 to 1,000,000,000"):
        simulate(CASINO, copy_dealer, rounds)


def test_a_maker_of_strategies_is_not_taken_for_one():
    with pytest.raises(TypeError, match="call it first"):
        simulate(CASINO, basic_strategy)


def test_too_few_rounds_give_no_interval():
    chart = basic_strategy(CASINO)
    two = simulate(CASINO, chart, rounds=2, seed=3)
    assert repr(two) == "+100.00% of each bet (2 rounds, too few for an interval)"
    assert two.interval == simulate(CASINO, chart, 29, seed=3).interval == (-np.inf, np.inf)
    assert "95% interval" in repr(simulate(CASINO, chart, 30, seed=3))


def test_rounds_that_all_end_alike_give_no_interval():
    lost = simulate(FRIENDLY, lambda *_: "hit", rounds=50, seed=1)
    assert repr(lost) == "-100.00% of each bet (50 rounds, too alike for an interval)"
