"""The exact worth of splitting a pair, resplits included.

What the other hands go on to draw changes nothing on average. Only their second cards matter,
because each pair card among them makes another hand. So list the patterns of second cards, and
write "not a pair card" as 1 minus "a pair card". Every term is then the worth of one hand,
played with some number of further pair cards out of the shoe.
"""

from collections.abc import Callable, Iterator
from math import comb, perm
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from blackjack.actions import DOUBLE, HIT, SPLIT, STAND, Action
from blackjack.odds import dealer
from blackjack.odds.draws import chances_of
from blackjack.odds.hands import COUNTS, HANDS, LONGER, NUMBER, TOTAL, WITHOUT, Floats, Ints, walk
from blackjack.rules import Rules
from blackjack.strategy import Actions, opening_actions

Chooser = Callable[[int, Actions], Action]


class Deal(NamedTuple):
    """What a pair is split against."""

    rules: Rules
    up: int | None
    shoe: Ints  # Without the up card.
    has_choice: NDArray[np.bool_]  # For each hand, whether the player is asked what to do.


def split_value(deal: Deal, pair: int, choose: Chooser, max_hands: int) -> float:
    """What splitting is worth when `choose` plays the hands, per chip of the first bet."""
    single = NUMBER[HANDS[pair][:1]]
    aces = HANDS[pair] == (1, 1)
    plain = opening_actions(deal.rules, after_split=True, may_split=False)
    openings = {
        hand: choose(hand, plain) if deal.has_choice[hand] and not aces else STAND
        for hand in LONGER[single]
    }
    if aces:
        max_hands = 2
    elif max_hands > 2:
        again = choose(pair, opening_actions(deal.rules, after_split=True, may_split=True))
        if again != SPLIT:
            max_hands, openings[pair] = 2, again

    most_out = 2 * (max_hands - 2)
    paired = {pair: openings.pop(pair)}
    unpaired_worth, paired_worth = _one_hand(deal, single, [openings, paired], choose, most_out)
    value = 0.0
    for pairs, others, unseen in _patterns(max_hands):
        value += others * _given_others(unpaired_worth[pairs:], others - 1)
        if unseen:
            value += unseen * _given_others((unpaired_worth + paired_worth)[pairs:], others)
    return value


def _patterns(max_hands: int, pairs: int = 0, others: int = 0) -> Iterator[tuple[int, int, int]]:
    """Each run of second cards, as: pair cards, other cards, and hands left when splitting ends."""
    hands = 2 + pairs
    if hands in (max_hands, others):
        yield pairs, others, hands - others
    else:
        yield from _patterns(max_hands, pairs + 1, others)
        yield from _patterns(max_hands, pairs, others + 1)


def _given_others(worth: Floats, others: int) -> float:
    """Expand (1 - pair card) ** others, where worth[k] has k pair cards out."""
    return float(sum((-1) ** k * comb(others, k) * worth[k] for k in range(others + 1)))


def _one_hand(
    deal: Deal, single: int, groups: list[dict[int, Action]], choose: Chooser, most_out: int
) -> list[Floats]:
    """For each group of two-card hands and their first moves, and each k up to `most_out`:
    the chance that k pair cards come out, times what the hand then wins with such a start."""
    card, place = COUNTS[single], HANDS[single][0] - 1
    shoes = (deal.shoe - np.outer(np.arange(most_out + 1) + 2, card)).clip(min=0)
    more, size = int(shoes[0, place]), int(shoes[0].sum())
    all_pair_cards = [perm(more, k) / max(1, perm(size, k)) for k in range(most_out + 1)]
    endings = np.array([_endings(deal, openings, choose) for openings in groups])
    hands = np.flatnonzero(endings.any(axis=(0, 1)))
    staked, stopped = endings[:, 0, hands], endings[:, 1, hands]

    drawn = WITHOUT[hands, place]
    chance = chances_of(drawn, shoes) * np.array(all_pair_cards)[:, None]
    left = shoes[:, None] - COUNTS[drawn]  # For each k and each hand, what the dealer draws from.

    alive, stand = np.zeros(chance.shape), np.zeros(chance.shape)
    real = chance > 0
    alive[real] = dealer.no_blackjack(deal.rules, deal.up, left[real])
    real &= stopped.any(axis=0)
    totals = np.broadcast_to(TOTAL[hands], chance.shape)
    stand[real] = dealer.standing(deal.rules, deal.up, left[real], totals[real], place)
    # Every hand pays its stake, and each that is not bust gets the stake back with its winnings.
    won = stopped[:, None] * (stand + alive) - staked[:, None] * alive
    return list((chance * won).sum(axis=2))


def _endings(deal: Deal, openings: dict[int, Action], choose: Chooser) -> tuple[Floats, Floats]:
    """The stake on each opening hand, and stake times orderings for each hand they stop on."""

    def hits(hand: int) -> bool:
        if hand in openings:
            return True
        return bool(deal.has_choice[hand]) and choose(hand, (HIT, STAND)) == HIT

    _, after_hits = walk({hand: 1 for hand in openings if openings[hand] == HIT}, hits)
    staked, stopped = np.zeros((2, len(HANDS)))
    staked[list(openings)] = 1
    stopped[list(after_hits)] = list(after_hits.values())
    for hand, action in openings.items():
        if action == STAND:
            stopped[hand] += 1
        elif action == DOUBLE:
            staked[hand] = 2
            stopped[LONGER[hand]] += 2
    return staked, stopped
