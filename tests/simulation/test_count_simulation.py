import tracemalloc
from collections import defaultdict
from math import floor
from statistics import fmean, stdev

import pytest

from blackjack import CASINO, CHASE, Game, Rules, Shoe
from blackjack.counting import HI_LO, true_count
from blackjack.odds import basic_strategy
from blackjack.odds.hands import value_of
from blackjack.simulation import counts, runs, simulate_counts
from blackjack.simulation.many_shoes import CountedShoes
from tests.helpers import copy_dealer
from tests.simulation.test_simulation import wild_chart

HALVES = {2: 0.5, 3: 1, 4: 1, 5: 1.5, 6: 1, 7: 0.5, 9: -0.5, 10: -1, "A": -1}
UNBALANCED = HI_LO | {7: 1}


class RecordedShoes(CountedShoes):
    def stagger(self, penetration):
        self.values = [[] for _ in range(self.count)]
        super().stagger(penetration)
        self.depths = [len(values) for values in self.values]

    def draw(self, shoes):
        cards = super().draw(shoes)
        for shoe, card in zip(shoes, cards, strict=True):
            self.values[shoe].append(int(card))
        return cards


class ReplayedShoe(Shoe):
    """A real Shoe, which shuffles when it sees fit, whose luck is to pick the given values."""

    def __init__(self, decks, values):
        super().__init__(decks)
        self._random, self._values = self, iter(values)

    def random(self):
        place = [value_of(card) for card in self._cards].index(next(self._values))
        return (place + 0.5) / len(self._cards)


@pytest.mark.parametrize(
    ("rules", "tags"),
    [
        (CASINO, HI_LO),
        (Rules(decks=2, penetration=0.5, surrender=True), HALVES),
        (Rules(decks=1, penetration=1), UNBALANCED),
        (Rules(decks=1, penetration=0.9, shows_up_card=False, insurance=False), HI_LO),
        (CHASE, UNBALANCED),
    ],
)
def test_the_counts_agree_with_game_round_for_round(rules, tags, monkeypatch):
    chart, shoes = wild_chart(1), RecordedShoes(rules.decks, 4, 1, tags)
    ours, play_round = [], counts.ChartPlayer.play_round

    def recorded(player, shoes):
        nets = play_round(player, shoes)
        ours.append(list(zip(shoes.true_counts, nets, strict=True)))
        return nets

    monkeypatch.setattr(counts, "CountedShoes", lambda *_: shoes)
    monkeypatch.setattr(counts.ChartPlayer, "play_round", recorded)
    rows = simulate_counts(rules, chart, rounds=4 * 150)

    by_count = defaultdict(list)
    for lane in range(4):
        game = Game(rules, chips=10**6, shoe=ReplayedShoe(rules.decks, shoes.values[lane]))
        game.shoe.seen += [game.shoe.draw() for _ in range(shoes.depths[lane])]
        for batch in ours:
            count = true_count(game.seen, rules.decks, tags)
            game.deal(1)
            while game.actions:
                game.play(chart(game.round.hand, game.round.up, game.actions))
            assert batch[lane] == pytest.approx((count, float(game.round.net)))
            by_count[floor(count)].append(float(game.round.net))

    assert [row.true_count for row in rows] == sorted(by_count)
    for row in rows:
        nets = by_count[row.true_count]
        assert (row.rounds, row.share) == (len(nets), len(nets) / 600)
        assert row.mean == pytest.approx(fmean(nets))
        if len(nets) < 30:
            assert row.margin == float("inf")
        else:
            assert row.margin == pytest.approx(1.96 * stdev(nets) / len(nets) ** 0.5)


def test_a_limit_gathers_the_rare_counts_at_the_ends():
    chart = wild_chart(1)
    every, few = (simulate_counts(CASINO, chart, rounds=9999, seed=1, limit=n) for n in (None, 2))
    assert [row.true_count for row in few] == [-2, -1, 0, 1, 2]
    assert few[-1].rounds == sum(row.rounds for row in every if row.true_count >= 2)
    assert few[2] == next(row for row in every if row.true_count == 0)


def test_high_counts_come_as_often_as_in_one_long_game_and_win_more(monkeypatch):
    chart = basic_strategy(CASINO)
    rows = simulate_counts(CASINO, chart, seed=1, limit=3)
    assert rows[-1].mean - rows[-1].margin > 0 > rows[0].mean + rows[0].margin
    monkeypatch.setattr(runs, "MAX_SHOES", 1000)  # Each is then shuffled dozens of times.
    long = simulate_counts(CASINO, chart, seed=1, limit=3)
    assert [row.share for row in rows] == pytest.approx([row.share for row in long], abs=0.005)


def test_memory_does_not_grow_with_the_rounds(monkeypatch):
    monkeypatch.setattr(runs, "MAX_SHOES", 1000)
    chart, peaks = wild_chart(1), []
    for rounds in 60_000, 300_000:
        tracemalloc.start()
        simulate_counts(CASINO, chart, rounds=rounds, seed=1)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.2 * peaks[0]


def test_it_shows_progress(capsys):
    simulate_counts(CASINO, wild_chart(1), rounds=100, progress=True)
    assert "0% |" in "".join(capsys.readouterr())


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"chart": copy_dealer}, "must be a Chart"),
        ({"tags": 5}, "tags must be a dictionary"),
        ({"rounds": 0}, "rounds must be"),
        ({"limit": 0}, "limit must be"),
    ],
)
def test_bad_arguments_are_named(changes, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        simulate_counts(**{"rules": CASINO, "chart": wild_chart(1)} | changes)


def test_a_count_that_came_up_too_seldom_shows_no_interval():
    rows = simulate_counts(CASINO, wild_chart(1), rounds=20, seed=1)
    for shown in repr(rows), rows._repr_html_():
        assert shown.count("too few rounds for an interval") == len(rows) and "±" not in shown
