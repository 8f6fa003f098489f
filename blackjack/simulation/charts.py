"""A chart playing one round at each of many shoes at once. Tests hold it to `Round`.

A hand's state is one small number, its hard total plus 32 if it has an ace, so that adding a card,
scoring and choosing a move are each a look-up in an array.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from blackjack.actions import DOUBLE, HIT, SPLIT, STAND, SURRENDER, Action
from blackjack.chart import Chart, total_row
from blackjack.hand import Hand
from blackjack.odds.hands import ACE_TO_TEN, Floats, Ints, card_of
from blackjack.round import tie_pays
from blackjack.rules import Rules
from blackjack.simulation.many_shoes import Shoes
from blackjack.strategy import Actions, opening_actions

HAS_ACE = 32
STATES = np.arange(2 * HAS_ACE)
HARD = STATES % HAS_ACE
SOFT = (STATES >= HAS_ACE) & (HARD <= 11)
TOTAL = HARD + 10 * SOFT
CARDS = np.arange(11)  # Their values, after a 0 that keeps each at its own index.
ADD = (STATES[:, None] + CARDS) | np.where(CARDS == 1, HAS_ACE, 0)
TWO_CARDS = ADD[ADD[0]]
MOVE = {action: number for number, action in enumerate(Action)}


def look_up(table: NDArray[Any], rows: Ints, cards: Ints) -> NDArray[Any]:
    """The same as table[rows, cards], but quicker."""
    return table.take(rows * len(CARDS) + cards)


def add(hands: Ints, cards: Ints) -> Ints:
    return look_up(ADD, hands, cards)


def two_cards(first: Ints, second: Ints) -> Ints:
    return look_up(TWO_CARDS, first, second)


class ChartPlayer:
    """A chart's moves under some rules, as arrays indexed by hand (or pair card) and up card."""

    def __init__(self, rules: Rules, chart: Chart) -> None:
        self.rules, self._chart = rules, chart
        self._hits = self._moves((HIT, STAND)) == MOVE[HIT]
        self._openings, self._pairs = [], []  # Each before a split, then after one.
        for split in False, True:
            actions = opening_actions(rules, after_split=split, may_split=False)
            self._openings.append(self._moves(actions))
            actions = opening_actions(rules, after_split=split, may_split=True)
            self._pairs.append(self._pair_moves(actions))
        self._dealer_draws = (TOTAL < 17) | (
            SOFT & (TOTAL == 17) & (rules.dealer == "hits_soft_17")
        )

    def play_round(self, shoes: Shoes) -> Floats:
        """What a bet of 1 wins at each shoe."""
        rules, every = self.rules, np.arange(shoes.count)
        shoes.start_round(rules.penetration)
        first, second, up, hole = (shoes.draw(every) for _ in range(4))
        dealer = two_cards(up, hole)
        net = np.zeros(shoes.count)
        hands = np.ones(shoes.count, dtype=np.int64)  # How many the player has at each shoe.

        if rules.blackjack_pays:
            mine, theirs = TOTAL[two_cards(first, second)] == 21, TOTAL[dealer] == 21
            net[mine], net[theirs] = float(rules.blackjack_pays), -1
            net[mine & theirs] = tie_pays(rules)
            hands[mine | theirs] = 0

        undecided = []
        for spot in range(rules.max_hands):
            at = np.flatnonzero(hands > spot)
            if not len(at):
                break
            seconds = shoes.draw(at) if spot else second[at]
            hand, move = self._open(shoes, at, first[at], seconds, up[at], hands, spot > 0)
            total = self._draw_on(shoes, at, hand, move, up[at])
            stake = 1 + (move == MOVE[DOUBLE])
            gave_up, bust = move == MOVE[SURRENDER], total > 21
            won = (total == 21) & (rules.on_21 == "wins")
            net[at] += stake * won - stake * bust - 0.5 * gave_up
            waits = np.flatnonzero(~(gave_up | bust | won))
            undecided.append((at[waits], total[waits], stake[waits]))

        self._settle(shoes, dealer, undecided, net)
        return net

    def _open(
        self, shoes: Shoes, at: Ints, first: Ints, second: Ints, up: Ints, hands: Ints, split: bool
    ) -> tuple[Ints, Ints]:
        """Split for as long as the chart says to. Returns the two-card hands and their moves."""
        hand = two_cards(first, second)
        move = look_up(self._openings[split], hand, up)
        pairs = np.flatnonzero(first == second)
        pairs = pairs[hands[at[pairs]] < self.rules.max_hands]
        move[pairs] = look_up(self._pairs[split], first[pairs], up[pairs])
        if split:
            move[first == 1] = MOVE[STAND]  # Split aces get one card each.
        again = np.flatnonzero(move == MOVE[SPLIT])
        if len(again):
            hands[at[again]] += 1
            seconds = shoes.draw(at[again])
            reopened = self._open(shoes, at[again], first[again], seconds, up[again], hands, True)
            hand[again], move[again] = reopened
        return hand, move

    def _draw_on(self, shoes: Shoes, at: Ints, hand: Ints, move: Ints, up: Ints) -> Ints:
        """Deal the card for each hit or double, and hit on by the chart. Returns the totals."""
        hit = move == MOVE[HIT]
        drawing = np.flatnonzero(hit | (move == MOVE[DOUBLE]))
        while len(drawing):
            hand[drawing] = longer = add(hand[drawing], shoes.draw(at[drawing]))
            drawing = drawing[hit[drawing] & look_up(self._hits, longer, up[drawing])]
        return np.asarray(TOTAL[hand])

    def _settle(
        self, shoes: Shoes, dealer: Ints, undecided: list[tuple[Ints, Ints, Ints]], net: Floats
    ) -> None:
        """Play the dealer wherever a hand is undecided, and add each hand's result to `net`."""
        to_beat = np.zeros(shoes.count, dtype=np.int64)
        for at, total, _ in undecided:
            to_beat[at] = total

        def must_draw(at: Ints) -> NDArray[np.bool_]:
            if self.rules.dealer == "chases":
                return np.asarray(TOTAL[dealer[at]] < to_beat[at])
            return np.asarray(self._dealer_draws[dealer[at]])

        drawing = np.flatnonzero(to_beat)
        while len(drawing := drawing[must_draw(drawing)]):
            dealer[drawing] = add(dealer[drawing], shoes.draw(drawing))
        final = np.where(TOTAL > 21, 0, TOTAL)[dealer]
        for at, total, stake in undecided:
            lead = np.sign(total - final[at])
            net[at] += stake * np.where(lead == 0, tie_pays(self.rules), lead)

    def _moves(self, actions: Actions) -> Ints:
        """The chart as an array of moves, by the hand's state and the up card."""
        moves = np.full((len(STATES), 11), MOVE[STAND])
        highest = 21 if self.rules.on_21 == "asks" else 20
        for hand in np.flatnonzero(highest >= TOTAL):
            moves[hand, 1:] = self._row(total_row(int(TOTAL[hand]), bool(SOFT[hand])), actions)
        return moves

    def _pair_moves(self, actions: Actions) -> Ints:
        """The chart's moves for pairs as an array, by the pair's value and the up card."""
        moves = np.full((11, 11), MOVE[STAND])
        for value in ACE_TO_TEN:
            row = self._chart.row_for(Hand([card_of(value)] * 2), actions)
            moves[value, 1:] = self._row(row, actions)
        return moves

    def _row(self, row: str, actions: Actions) -> list[int]:
        ups = [card_of(value) if self.rules.shows_up_card else None for value in ACE_TO_TEN]
        return [MOVE[self._chart.move(row, up, actions)] for up in ups]
