"""Judges for lesson 4's dealer, and for who won."""

from functools import cache
from itertools import product
from operator import eq
from random import Random

from blackjack.cards import deck
from blackjack.exercises.core.problems import NotYet
from blackjack.exercises.core.registry import judge
from blackjack.exercises.core.trial import Trial
from blackjack.exercises.judges.sample_hands import all_hands, hand_in_words
from blackjack.hand import Hand
from blackjack.shoe import Shoe


@cache
def piles() -> list[Hand]:
    """Cards to stack a shoe with: a few chosen starts, then seeded ones, all padded at random."""
    starts = ["10 6 5 9", "10 7 9 8", "2 3 4 5 6", "A 6 K 7", "A 5 K 2", "K 6 10 6 Q J"]
    starts += ["A A A A A A 6 A A A A A", *[""] * 120]
    cards, random = deck(), Random(4).random
    return [Hand.parse(start) + [cards[int(random() * 52)] for _ in range(20)] for start in starts]


def scored(hand: Hand) -> str:
    """A hand and its total, for a message."""
    return f"{hand} ({hand.total})"


def our_dealer_turn(hand: Hand, shoe: Shoe) -> Hand:
    while hand.total < 17:
        hand = hand + [shoe.draw()]
    return hand


@judge(ours=our_dealer_turn)
def dealer_turn(trial: Trial) -> str:
    """The answer draws to 17 as our dealer does, and takes no other card from the shoe."""
    for size, pile in product((2, 1, 3), piles()):
        right = our_dealer_turn(pile[:size], Shoe.stacked(pile[size:], decks=1))
        case = f"{pile[:size]}, with {pile[size : len(right) + 1]} next in the shoe"
        hand, used = _dealers_hand(trial, pile, size, case)
        if hand != right:
            expected = f"The dealer ends with {scored(right)}."
            if all(map(eq, hand, right)):  # The cards are right, but not where it stopped.
                expected += " A dealer draws until the total is 17 or more."
            raise trial.not_yet(case, f"returned {scored(hand)}.", expected)
        if used != len(right):
            raise trial.not_yet(case, "returned the right hand, but drew cards that are not in it.")
    return "That is the whole of a casino dealer's mind."


def _dealers_hand(trial: Trial, pile: Hand, size: int, case: str) -> tuple[Hand, int]:
    """The answer's hand from the first `size` cards of a pile, and how many of the pile it used."""
    shoe = Shoe.stacked(pile[size:], decks=1)
    before = len(shoe)
    hand = trial.call(pile[:size], shoe, case=case)
    if not isinstance(hand, Hand):
        raise trial.not_yet(case, f"returned {trial.shown(hand)}.", "Return the finished `Hand`.")
    return hand, size + before - len(shoe)


def our_who_won(player: Hand, dealer: Hand) -> int:
    if player.is_bust:
        return -1
    if dealer.is_bust or player.total > dealer.total:
        return 1
    if player.total < dealer.total:
        return -1
    return 0


@judge(ours=our_who_won)
def who_won(trial: Trial) -> str:
    """The answer gives 1, 0 or -1 for a player's hand against the dealer's."""
    texts = ["10 9", "K 8", "A 8", "10 7", "A 6 K", "5 4 3 8", "Q J", "A K", "7 7 7", "10 2", "A A"]
    texts += ["2 3", "10 6", "K 2 Q", "10 6 6", "9 6 K"]
    for player, dealer in product(map(Hand.parse, texts), repeat=2):
        why = ""
        if player.is_bust:
            why = "A bust player has lost, whatever the dealer holds."
        elif dealer.is_bust:
            why = "The dealer is bust, and the player is not."
        case = f"a player with {scored(player)} and a dealer with {scored(dealer)}"
        trial.expect(player, dealer, right=our_who_won(player, dealer), case=case, why=why)
    return "The order of the tests matters: a bust player loses before the dealer is looked at."


@judge()
def hits_soft_17(trial: Trial) -> str:
    """The answer says whether a dealer who also hits a soft 17 draws to this hand."""
    hands = [hand for hand in all_hands() if len(hand) > 1]
    short, long = hands[:3000], hands[3000:]
    for hand in short + long[::7] + [hand for hand in long if hand.total == 17]:
        right = hand.total < 17 or (hand.total == 17 and hand.is_soft)
        why = f"That is {hand_in_words(hand)}, so this dealer {'draws' if right else 'stops'}."
        trial.expect(list(hand), right=right, case=hand, why=why)
    return "Only one total changes, and only when it is soft."


@judge()
def longest_dealer(trial: Trial) -> str:
    """The answer is a hand of twelve cards that a dealer could really draw."""
    hand = trial.hand()
    for size in range(2, len(hand)):
        if hand[:size].total >= 17:
            stop = hand[:size]
            raise NotYet(f"The dealer stops after {stop}, which is {hand_in_words(stop)}.", stop)
    if hand.total < 17:
        raise NotYet(f"That is {hand_in_words(hand)}, so the dealer is still drawing.", hand)
    if len(hand) < 12:
        raise NotYet(f"A dealer could draw that, but it is {len(hand)} cards, and 12 can be.", hand)
    return "Twelve cards, and no dealer who stands on every 17 can ever hold more."
