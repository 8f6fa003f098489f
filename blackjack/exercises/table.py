"""Judges for lesson 7."""

from html import unescape
from re import IGNORECASE, fullmatch

from blackjack.actions import DECLINE, HIT, STAND, Action
from blackjack.exercises.trial import Trial
from blackjack.game import Game
from blackjack.rules import CASINO
from blackjack.shoe import Shoe


def count_clicks(trial: Trial) -> str:
    slips: dict[float, str] = {
        3: "on_click only registers the function. It does not call it.",
        1: "A callback stays registered after it has run.",
        0: "Each click() calls the registered function.",
    }
    trial.number(2, slips, "Go line by line, and note each one that calls add_one.")
    return "Neither def nor on_click runs add_one. Only the two clicks do."


def greeting(trial: Trial) -> str:
    for name in "Ace", "<i>Ace</i>", "Jack & Queen", "&lt;", "<3":
        result = trial.call(name, case=repr(name))
        found = isinstance(result, str) and fullmatch(
            r"Good luck, <b>(.*)</b>!", result, IGNORECASE
        )
        if not found:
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
    for chips, rounds in (100, 1), (100, 3), (1000, 60), (25, 200), (5, 3), (100, 0):
        game = Game(CASINO, chips, seed=3)
        right: list[float] = []
        while len(right) < rounds and game.chips >= 10:
            game.deal(10)
            while play := game.in_play:
                move = HIT if play.hand.total < 17 else STAND
                game.play(DECLINE if DECLINE in game.actions else move)
            right.append(float(game.chips))
        case = f"Game(CASINO, chips={chips}, seed=3) and rounds={rounds}"
        why = "Note the chips once each round is over, and stop when there are fewer than 10."
        trial.expect(Game(CASINO, chips, seed=3), rounds, right=right, case=case, why=why)
    return "That list is all that the table's little chart of chips needs."


JUDGES = [count_clicks, greeting, press, autoplay]
