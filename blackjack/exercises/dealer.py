"""Judges for lesson 4."""

from collections.abc import Callable
from functools import cache
from itertools import product
from random import Random
from typing import Any

from blackjack.arguments import brief
from blackjack.cards import Card, deck
from blackjack.exercises.hands import all_hands, hand_in_words
from blackjack.exercises.prediction import prediction
from blackjack.exercises.trial import NotYet, Trial
from blackjack.hand import Hand
from blackjack.shoe import Shoe

WantsCard = Callable[[Hand, Card], bool]


def our_dealer_turn(hand: Hand, shoe: Shoe) -> Hand:
    while hand.total < 17:
        hand = hand + [shoe.draw()]
    return hand


def our_who_won(player: Hand, dealer: Hand) -> int:
    if player.is_bust:
        return -1
    if dealer.is_bust or player.total > dealer.total:
        return 1
    if player.total < dealer.total:
        return -1
    return 0


def our_play_round(shoe: Shoe, wants_card: WantsCard) -> tuple[Hand, Hand, int]:
    player = Hand([shoe.draw(), shoe.draw()])
    dealer = Hand([shoe.draw(), shoe.draw()])
    while not player.is_bust and wants_card(player, dealer[0]):
        player = player + [shoe.draw()]
    if not player.is_bust:
        dealer = our_dealer_turn(dealer, shoe)
    return player, dealer, our_who_won(player, dealer)


@cache
def _piles() -> list[Hand]:
    """Cards to stack a shoe with: a few chosen starts, then seeded ones, all padded at random."""
    starts = ["10 6 5 9", "10 7 9 8", "2 3 4 5 6", "A 6 K 7", "A 5 K 2", "K 6 10 6 Q J"]
    starts += ["A A A A A A 6 A A A A A", *[""] * 120]
    cards, random = deck(), Random(4).random
    return [Hand.parse(start) + [cards[int(random() * 52)] for _ in range(20)] for start in starts]


# Wrong reasons to draw, given the hand and how many cards it has drawn so far.
WRONG_DEALERS: dict[str, Callable[[Hand, int], bool]] = {
    "It never draws more than one card.": lambda hand, drawn: hand.total < 17 and not drawn,
    "It draws on 17 too, where this dealer stops.": lambda hand, _: hand.total <= 17,
    "It stops on 16, where this dealer draws.": lambda hand, _: hand.total < 16,
    "It counts every ace as 11. Use hand.total.": lambda hand, _: sum(map(int, hand)) < 17,
    "It always draws before it looks at the total.": lambda hand, drawn: (
        hand.total < 17 or not drawn
    ),
}


def dealer_turn(trial: Trial) -> str:
    for size, pile in product((2, 1, 3), _piles()):
        right = our_dealer_turn(pile[:size], Shoe.stacked(pile[size:], decks=1))
        case = f"{pile[:size]}, with {pile[size : len(right) + 1]} next in the shoe"
        hand, used = _dealers_hand(trial, pile, size, case)
        if hand != right:
            said = f"returned {_scored(hand)}, but the dealer ends with {_scored(right)}."
            raise trial.not_yet(case, f"{said} {_wrong_dealer(trial)}".strip())
        if used != len(right):
            raise trial.not_yet(case, "returned the right hand, but drew cards that are not in it.")
    return "That is the whole of a casino dealer's mind."


def _dealers_hand(trial: Trial, pile: Hand, size: int, case: str) -> tuple[Hand, int]:
    """The answer's hand from the first `size` cards of a pile, and how many of the pile it used."""
    shoe = Shoe.stacked(pile[size:], decks=1)
    before = len(shoe)
    try:
        hand = trial.call(pile[:size], shoe, case=case)
    except NotYet:
        if len(shoe):
            raise
        raise trial.not_yet(
            case,
            "drew every card in the shoe. Does the total that your loop tests ever change? "
            "Keep each longer hand, with hand = hand + [card].",
        ) from None
    if not isinstance(hand, Hand):
        raise trial.not_yet(case, f"returned {brief(hand)}. Return the finished Hand itself.")
    return hand, size + before - len(shoe)


def _wrong_dealer(trial: Trial) -> str:
    """The known mistake that the answer makes on every pile, if there is one."""
    try:
        hands = [_dealers_hand(trial, pile, 2, "")[0] for pile in _piles()]
    except NotYet:
        return ""
    for cause, draws in WRONG_DEALERS.items():
        if hands == [_drawn_by(draws, pile) for pile in _piles()]:
            return cause
    return ""


def _drawn_by(draws: Callable[[Hand, int], bool], pile: Hand) -> Hand:
    return next(pile[:size] for size in range(2, len(pile)) if not draws(pile[:size], size - 2))


def _scored(hand: Hand) -> str:
    return f"{hand} ({hand.total})"


def who_won(trial: Trial) -> str:
    texts = ["10 9", "K 8", "A 8", "10 7", "A 6 K", "5 4 3 8", "Q J", "A K", "7 7 7", "10 2", "A A"]
    texts += ["2 3", "10 6", "K 2 Q", "10 6 6", "9 6 K"]
    for player, dealer in product(map(Hand.parse, texts), repeat=2):
        why = ""
        if player.is_bust:
            why = "A bust player has lost, whatever the dealer holds."
        elif dealer.is_bust:
            why = "The dealer is bust, and the player is not."
        case = f"a player with {_scored(player)} and a dealer with {_scored(dealer)}"
        trial.expect(player, dealer, right=our_who_won(player, dealer), case=case, why=why)
    return "The order of the tests matters: a bust player loses before the dealer is looked at."


def play_round(trial: Trial) -> str:
    for limit, pile in product((0, 17, 13, 22), _piles()[:60]):
        right_questions, wants_card = _player(limit)
        right = our_play_round(Shoe.stacked(pile, decks=1), wants_card)
        used = len(right[0]) + len(right[1])
        habit = {0: "never hits", 22: "always hits"}.get(limit, f"hits below {limit}")
        case = f"a shoe that starts {pile[:used]} and a player who {habit}"

        questions, wants_card = _player(limit)
        shoe = Shoe.stacked(pile, decks=1)
        left = len(shoe) - used
        result = trial.call(shoe, wants_card, case=case)
        if fault := _fault_in_round(result, right, questions, right_questions):
            raise trial.not_yet(case, fault)
        if len(shoe) != left:
            raise trial.not_yet(case, "drew cards that are in neither hand.")
    return "That is blackjack, and you wrote it."


def _player(limit: int) -> tuple[list[Any], WantsCard]:
    """A player who hits below a limit, and a list of what they have been asked."""
    questions: list[Any] = []

    def wants_card(player: Hand, up: Card) -> bool:
        questions.append((player, up))
        # Given nonsense, or the same hand again, it stands, so that the round can be examined.
        is_new = questions.count((player, up)) == 1
        return is_new and isinstance(player, Hand) and player.total < limit

    return questions, wants_card


def _fault_in_round(
    result: Any, right: tuple[Hand, Hand, int], questions: list[Any], right_questions: list[Any]
) -> str:
    """The first thing to go wrong, in the order of play."""
    if not (isinstance(result, (tuple, list)) and len(result) == 3):
        return f"returned {brief(result)}. Return three things: player, dealer and who won."
    player, dealer, won = result
    if not (isinstance(player, Hand) and isinstance(dealer, Hand)):
        return f"returned {brief(result)}. The first two must be Hands: player, then dealer."
    if (player[:2], dealer[:2]) != (right[0][:2], right[1][:2]):
        return (
            f"started the player with {player[:2]} and the dealer with {dealer[:2]}. "
            "The first two cards are the player's, and the next two the dealer's."
        )
    for asked, due in zip(questions, right_questions, strict=False):
        if asked != due:
            return f"called {_call(asked)}, where {_call(due)} was due."
    if len(questions) < len(right_questions):
        return f"never called {_call(right_questions[len(questions)])}."
    if len(questions) > len(right_questions):
        reason = "was bust" if right[0].is_bust else "had said no"
        return f"called {_call(questions[len(right_questions)])} after the player {reason}."
    if player != right[0]:
        return f"gave the player {_scored(player)}, but it should be {_scored(right[0])}."
    if dealer != right[1]:
        rule = " The dealer does not draw against a bust player." if player.is_bust else ""
        return f"gave the dealer {_scored(dealer)}, but it should be {_scored(right[1])}.{rule}"
    if isinstance(won, bool) or won != right[2]:
        return f"has the right hands, but ends with {brief(won)} where who_won gives {right[2]}."
    return ""


def _call(question: tuple[Any, Any]) -> str:
    return f"wants_card({brief(question[0])}, {brief(question[1])})"


def hits_soft_17(trial: Trial) -> str:
    hands = [hand for hand in all_hands() if len(hand) > 1]
    for hand in hands[:3000] + hands[3000::7]:  # All of the short ones, and a sample of the long.
        right = hand.total < 17 or (hand.total == 17 and hand.is_soft)
        why = f"That is {hand_in_words(hand)}, so this dealer {'draws' if right else 'stops'}."
        trial.expect(list(hand), right=right, case=hand, why=why)
    return "Only one total changes, and only when it is soft."


def break_dealer(trial: Trial) -> str:
    hand = trial.hand()
    careless, right = sum(map(int, hand)) < 17, hand.total < 17
    if careless == right:
        move = "draw" if right else "stop"
        raise NotYet(f"On {hand} both dealers {move}. Which card can int get wrong?", hand)
    return f"{hand} is only {hand.total}, so the dealer must draw, yet the careless one stops."


def longest_dealer(trial: Trial) -> str:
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


chaser_stops = prediction(
    "chaser_stops",
    18,
    slips={
        17: "This dealer has no rule about 17, and 17 is still behind 18.",
        28: "The ace counts as 11 only if that fits.",
        23: "The dealer draws while behind. Level is not behind.",
    },
    hint="Score the dealer's hand afresh after each card.",
    praise="The dealer goes 7, 17, 18, and stops there: level is enough.",
)

JUDGES = [dealer_turn, hits_soft_17, who_won, play_round, longest_dealer]
JUDGES += [chaser_stops, break_dealer]  # Set in copies of the lesson that students hold.
STAND_INS = {"dealer_turn": our_dealer_turn, "who_won": our_who_won, "play_round": our_play_round}
