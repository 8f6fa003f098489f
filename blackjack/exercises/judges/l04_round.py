"""The judge of lesson 4's whole round."""

from collections.abc import Callable
from itertools import product
from typing import Any

from blackjack.cards import Card
from blackjack.exercises.core.lines import code, uncoded
from blackjack.exercises.core.registry import judge
from blackjack.exercises.core.trial import Trial
from blackjack.exercises.judges.l04_dealer import our_dealer_turn, our_who_won, piles, scored
from blackjack.hand import Hand
from blackjack.round import Round
from blackjack.shoe import Shoe

WantsCard = Callable[[Hand, Card], bool]


def our_play_round(shoe: Shoe, wants_card: WantsCard) -> tuple[Hand, Hand, int]:
    player = Hand([shoe.draw(), shoe.draw()])
    dealer = Hand([shoe.draw(), shoe.draw()])
    while not player.is_bust and wants_card(player, dealer[0]):
        player = player + [shoe.draw()]
    if not player.is_bust:
        dealer = our_dealer_turn(dealer, shoe)
    return player, dealer, our_who_won(player, dealer)


@judge(ours=our_play_round, replaces=[Round])
def play_round(trial: Trial) -> str:
    """The answer plays a whole round as ours does, for four kinds of player on many shoes."""
    for limit, pile in product((0, 17, 13, 22), piles()[:60]):
        right_questions, wants_card = _player(limit)
        right = our_play_round(Shoe.stacked(pile, decks=1), wants_card)
        used = len(right[0]) + len(right[1])
        habit = {0: "never hits", 22: "always hits"}.get(limit, f"hits below {limit}")
        case = f"a shoe that starts {pile[:used]} and a player who {habit}"

        questions, wants_card = _player(limit)
        shoe = Shoe.stacked(pile, decks=1)
        left = len(shoe) - used
        result = trial.call(shoe, wants_card, case=case)
        if fault := _fault_in_round(trial, result, right, questions, right_questions):
            raise trial.not_yet(case, *fault)
        if len(shoe) != left:
            raise trial.not_yet(case, "drew cards that are in neither hand.")
    return "That is blackjack, and you wrote it."


def _player(limit: int) -> tuple[list[Any], WantsCard]:
    """A player who hits below a limit, and a list of what they have been asked."""
    questions: list[Any] = []

    def wants_card(player: Hand, up: Card) -> bool:
        # Given nonsense, or the same hand again, it stands, so that the round can be examined.
        is_new = (player, up) not in questions
        questions.append((player, up))
        return is_new and isinstance(player, Hand) and player.total < limit

    return questions, wants_card


def _fault_in_round(
    trial: Trial,
    result: Any,
    right: tuple[Hand, Hand, int],
    questions: list[Any],
    right_questions: list[Any],
) -> tuple[str, str] | None:
    """The first thing to go wrong, in the order of play, and what was expected."""
    if not (isinstance(result, (tuple, list)) and len(result) == 3):
        return f"returned {trial.shown(result)}.", "Return three things: player, dealer, who won."
    player, dealer, won = result
    if not (isinstance(player, Hand) and isinstance(dealer, Hand)):
        return f"returned {trial.shown(result)}.", "The first two must be Hands: player, dealer."
    if (player[:2], dealer[:2]) != (right[0][:2], right[1][:2]):
        return (
            f"started the player with {player[:2]} and the dealer with {dealer[:2]}.",
            "The first two cards are the player's, and the next two the dealer's.",
        )
    for asked, due in zip(questions, right_questions, strict=False):
        if asked != due:
            return f"called {_call(trial, asked)}.", f"The call {_call(trial, due)} was due."
    if len(questions) < len(right_questions):
        return f"never called {_call(trial, right_questions[len(questions)])}.", ""
    if len(questions) > len(right_questions):
        called = f"called {_call(trial, questions[len(right_questions)])} after the player"
        if right[0].is_bust:
            return f"{called} was bust.", "Test for a bust before you ask."
        return f"{called} had said no.", ""
    if player != right[0]:
        return f"gave the player {scored(player)}.", f"It should be {scored(right[0])}."
    if dealer != right[1]:
        rule = " The dealer does not draw against a bust player." if player.is_bust else ""
        return f"gave the dealer {scored(dealer)}.", f"It should be {scored(right[1])}.{rule}"
    if isinstance(won, bool) or won != right[2]:
        return f"gave {trial.shown(won)} as who won.", f"It should be `{right[2]}`."
    return None


def _call(trial: Trial, question: tuple[Any, Any]) -> str:
    return code(uncoded(f"wants_card({trial.shown(question[0])}, {trial.shown(question[1])})"))
