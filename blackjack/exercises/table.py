"""Judges for lesson 7."""

from html import unescape
from numbers import Real
from re import IGNORECASE, fullmatch

from blackjack.actions import DECLINE, HIT, STAND, Action
from blackjack.arguments import brief
from blackjack.exercises.trial import Trial
from blackjack.game import Game
from blackjack.rules import CASINO
from blackjack.shoe import Shoe


def count_clicks(trial: Trial) -> str:
    slips: dict[float, str] = {
        2: "Look closely at what is passed to on_click. Is it the function, or a call of it?",
        3: "add_one(button) does run. But what does it return, for on_click to keep?",
        0: "Brackets after a function's name call it, wherever they are.",
    }
    trial.number(1, slips, "Go line by line, and note each one that calls add_one.")
    return "The brackets ran add_one at once. on_click was handed None, so the clicks do nothing."


def greeting(trial: Trial) -> str:
    for name in "Ace", "<i>Ace</i>", "Jack & Queen", "&lt;", "<3":
        result = trial.call(name, case=repr(name))
        found = isinstance(result, str) and fullmatch(
            r"Good luck, <b>(.*)</b>!", result, IGNORECASE
        )
        if not found or "{" in found[1]:
            raise trial.not_yet(
                repr(name), f"returned {result!r:.80}. The form is 'Good luck, <b>Ace</b>!'."
            )
        if "<" in found[1] or unescape(found[1]) != name:
            raise trial.not_yet(
                repr(name),
                f"returned {result!r:.80}, which a browser would not show as it was typed. "
                "Escape the name, once.",
            )
    return "Whatever a player types now stays text."


def press(trial: Trial) -> str:
    def dealt(cards: str) -> Game:
        game = Game(CASINO, shoe=Shoe.stacked(cards))
        if cards:
            game.deal(10)
        return game

    situations = {
        "on 5 6": "5 6 10 7 2",
        "on 8 8": "8 8 10 7 2 3",
        "before any deal": "",
        "after a blackjack ended the round": "A K 10 7",
        "while insurance is on offer": "10 9 A 7",
    }
    for when, cards in situations.items():
        for action in Action:
            theirs, right = dealt(cards), dealt(cards)
            legal = action in right.actions
            if legal:
                right.play(action)
            case = f"'{action}' {when}"
            trial.run(theirs, action.value, case=case)
            if _state(theirs) != _state(right):
                should = "play that move, once" if legal else "change nothing, as it is not legal"
                raise trial.not_yet(case, f"should {should}.")
    return "A click that comes too late now does no harm."


def _state(game: Game) -> object:
    return game.chips, game.actions, len(game.shoe), repr(game.round)


def autoplay(trial: Trial) -> str:
    for chips, rounds in (100, 1), (100, 3), (1000, 60), (10, 5), (25, 200), (5, 3), (100, 0):
        case = f"Game(CASINO, chips={chips}, seed=3) and rounds={rounds}"
        result = trial.call(Game(CASINO, chips, seed=3), rounds, case=case)
        if not isinstance(result, list) or not all(isinstance(each, Real) for each in result):
            raise trial.not_yet(case, f"returned {brief(result)}. Return a list of numbers.")
        right = _history(Game(CASINO, chips, seed=3), rounds)
        for number, (theirs, ours) in enumerate(zip(result, right, strict=False), start=1):
            if theirs != ours:
                raise trial.not_yet(
                    case,
                    f"has {float(theirs):g} chips after round {number}, but it should be {ours:g}. "
                    "Hit below 17, and note the chips once each round is over.",
                )
        if len(result) != len(right):
            raise trial.not_yet(
                case,
                f"lists {len(result)} rounds, but it should be {len(right)}. "
                "Stop early only when there are fewer than 10 chips.",
            )
    return "That list is all that the table's little chart of chips needs."


def _history(game: Game, rounds: int) -> list[float]:
    history: list[float] = []
    while len(history) < rounds and game.chips >= 10:
        game.deal(10)
        while play := game.in_play:
            move = HIT if play.hand.total < 17 else STAND
            game.play(DECLINE if DECLINE in game.actions else move)
        history.append(float(game.chips))
    return history


JUDGES = [count_clicks, greeting, press, autoplay]
