"""Playing the reader's game against the package's, card for card."""

from collections.abc import Iterator
from dataclasses import replace
from operator import attrgetter
from random import Random
from types import ModuleType
from typing import Any, NamedTuple

from blackjack.actions import HIT, STAND
from blackjack.art import Picture, side_by_side, spread
from blackjack.cards import deck
from blackjack.exercises.core.advice import advising
from blackjack.exercises.core.registry import judge
from blackjack.exercises.core.trial import Trial
from blackjack.exercises.judges import l02_shuffle
from blackjack.exercises.judges.l08_your_game.loading import (
    load_game,
    require_all,
    require_any,
    require_docstrings,
)
from blackjack.exercises.saved.course import CARD_PIECES, ROUND_PIECES
from blackjack.hand import Hand
from blackjack.round import Round
from blackjack.rules import FRIENDLY
from blackjack.shoe import Shoe

ROUNDS = 2_000
ROUNDS_IN_PARTS = 100  # In these first rounds, each part of the game is also tried by itself.
RULES = replace(FRIENDLY, ties="push", decks=1)
ENDINGS = {1: "the player wins", 0: "a push", -1: "the player loses"}
DECK = deck()
FACE = attrgetter("rank", "suit")
SHOE_SIZE = 24  # More cards than any of these rounds can use.
# Lesson 4's pieces lean on the package's Hand, and the general advice is to use it.
PLAIN = "In your game a hand is a plain list: write"
ABOUT_LISTS = {
    "'list' object has no attribute 'total'": f"{PLAIN} `my_total(hand)`.",
    "'list' object has no attribute 'is_bust'": f"{PLAIN} `my_total(hand) > 21`.",
    "name 'Hand' is not defined": f"{PLAIN} `[first, second]`.",
}


class Played(NamedTuple):
    """How a round ended."""

    player: Hand
    dealer: Hand
    won: int


class Rival:
    """The reader's game, spoken to in the package's cards."""

    def __init__(self, trial: Trial, game: ModuleType) -> None:
        self.trial, self.game, self.round = trial, game, trial.of(game.play_round)
        maker, self._shoes = trial.of(game.Card), trial.of(game.Shoe)
        self._cards = {card: maker.run(card.rank, card.suit, case=repr(card)) for card in DECK}
        self._ours = {  # The guard sees each card read once, before `hand` reads them freely.
            maker.run(theirs, case=repr(card), function=FACE): card
            for card, theirs in self._cards.items()
        }

    def cards(self, cards: Hand) -> list[Any]:
        return [self._cards[card] for card in cards]

    def hand(self, cards: object) -> Hand | None:
        """Their cards as ours, or None if that is not a list of cards from the shoe."""
        if not isinstance(cards, (list, tuple)):
            return None
        faces = [FACE(card) for card in cards if isinstance(card, self.game.Card)]
        ours = [self._ours[face] for face in faces if face in self._ours]
        return Hand(ours) if len(ours) == len(cards) else None

    def shoe(self, cards: Hand) -> Any:
        return self._shoes.run(self.cards(cards), case="a new shoe")


@judge()
def same_game(trial: Trial) -> str:
    """The answer is a module whose rounds agree with the package's, card for card."""
    game = load_game(trial)
    require_any(trial, game, ROUND_PIECES)
    require_all(trial, game, (*CARD_PIECES, *ROUND_PIECES))
    trial.of(game.Shoe).examine(l02_shuffle.shoe_class)
    rival = Rival(trial, game)
    with advising(ABOUT_LISTS):
        for number, (cards, ours) in enumerate(_our_rounds(), start=1):
            _compare_round(rival, number, cards, ours)
            if number <= ROUNDS_IN_PARTS:
                _compare_parts(rival, cards, ours)
    trial.of(game.shuffled).examine(l02_shuffle.shuffled)
    require_docstrings(trial, game, ROUND_PIECES)
    return f"On {ROUNDS:,} stacked shoes, your game and ours agree on every card and every result."


def _our_rounds() -> Iterator[tuple[Hand, Played]]:
    """Some shoes, each with what the package makes of it. They are slices of one long one."""
    rng = Random(8)
    pile = DECK + [card for card in DECK if card.rank == "A"]  # Extra aces, for soft hands.
    stack = Hand(pile[int(rng.random() * len(pile))] for _ in range(8 * ROUNDS))
    shoe, dealt = Shoe.stacked(stack, decks=1), 0
    for number in range(1, ROUNDS + 1):
        limit = 22 if number % 25 == 0 else 12 + number % 8  # A few players hit even on 21.
        play = Round(RULES, shoe, bet=1)
        while not play.is_over:
            play.play(HIT if play.hand.total < limit else STAND)
        yield stack[dealt : dealt + SHOE_SIZE], Played(play.hand, play.dealer, int(play.net or 0))
        dealt += len(play.hand) + len(play.dealer)


def _compare_round(rival: Rival, number: int, cards: Hand, ours: Played) -> None:
    """Play one shoe in the reader's game, with the moves of `ours`, and fail any difference."""
    size = len(ours.player)
    if ours.player.is_bust:
        size += 1  # A bust player would hit again, if asked.
    asked = []

    def wants_card(player: Any, up: Any) -> bool:
        asked.append((player[:] if isinstance(player, list) else player, up))
        return len(asked) <= size - 2

    trial = rival.round
    case = (
        f"round {number:,}, from a shoe that begins {cards[: len(ours.player + ours.dealer) + 1]}"
    )
    result = trial.call(rival.shoe(cards), wants_card, case=case)
    three = isinstance(result, (tuple, list)) and len(result) == 3
    player, dealer = (rival.hand(result[0]), rival.hand(result[1])) if three else (None, None)
    if player is None or dealer is None or result[2] not in list(ENDINGS):
        expected = "Return the player's list of cards, the dealer's, and 1, 0 or -1."
        raise trial.not_yet(case, f"returned {trial.shown(result)}.", expected)
    if (theirs := Played(player, dealer, result[2])) != ours:
        what, expected = _difference(theirs, ours)
        raise trial.not_yet(case, what, expected, cards=_both(theirs, ours))
    for place, (hand, up) in enumerate(asked, start=2):
        if (rival.hand(hand), rival.hand([up])) != (ours.player[:place], ours.dealer[:1]):
            raise trial.not_yet(
                case,
                f"gave `wants_card` {trial.shown(hand)} and {trial.shown(up)}.",
                f"The player has {ours.player[:place]}, and the up card is the dealer's "
                f"first, {cards[2]!r}.",
            )


def _difference(theirs: Played, ours: Played) -> tuple[str, str]:
    """The first way in which their round differs from ours, and what was expected."""
    if theirs.player != ours.player:
        moves = ["hit" for _ in ours.player[2:]]
        if not ours.player.is_bust:
            moves.append("stand")
        expected = f"The player's moves are {', '.join(moves)}, and should end with {ours.player}."
        return f"left the player with {theirs.player}.", expected
    if theirs.dealer != ours.dealer:
        return (
            f"left the dealer with {theirs.dealer}.",
            f"The dealer should end with {ours.dealer}.",
        )
    return f"gave `{theirs.won}` as who won.", f"It should be `{ours.won}`."


def _both(theirs: Played, ours: Played) -> Picture:
    """The reader's round beside ours."""
    blocks = [
        f"<b>{name}: {ENDINGS[played.won]}</b><br>"
        f"Dealer: {played.dealer.total}<br>{spread(played.dealer).html}<br>"
        f"Player: {played.player.total}<br>{spread(played.player).html}"
        for name, played in [("Your game", theirs), ("Ours", ours)]
    ]
    return Picture(side_by_side(*blocks), f"Your game: {theirs}\nOurs: {ours}")


def _compare_parts(rival: Rival, cards: Hand, ours: Played) -> None:
    """Try `who_won` and `dealer_turn` by themselves, since other code may call them."""
    who_won, dealer = rival.trial.of(rival.game.who_won), rival.trial.of(rival.game.dealer_turn)
    against = ours.player if ours.player.is_bust else ours.dealer  # So that both are bust.
    case = f"the player's {ours.player} and the dealer's {against}"
    who_won.expect(rival.cards(ours.player), rival.cards(against), right=ours.won, case=case)
    if not ours.player.is_bust:
        start, rest = ours.dealer[:2], cards[len(ours.player) + 2 :]
        case = f"{start}, with {rest[:3]} next in the shoe"
        result = dealer.run(rival.cards(start), rival.shoe(rest), case=case)
        if rival.hand(result) != ours.dealer:
            right = dealer.shown(list(ours.dealer))
            raise dealer.not_yet(case, f"returned {dealer.shown(result)}.", right=right)
