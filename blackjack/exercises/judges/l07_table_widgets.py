"""Judges for lesson 7's exercises that make or change widgets."""

import re
from html import unescape
from types import SimpleNamespace
from typing import Any

from blackjack.actions import HIT, STAND, Action
from blackjack.art import spread
from blackjack.exercises.core.advice import advising
from blackjack.exercises.core.comparing import shown
from blackjack.exercises.core.registry import judge
from blackjack.exercises.core.trial import Trial
from blackjack.game import Game
from blackjack.hand import Hand
from blackjack.rules import FRIENDLY, Rules
from blackjack.shoe import Shoe

BUTTONS = ("Deal", "Hit", "Stand", "Top up")
# A pattern for an error's text, and advice that fits this lesson better than the general kind.
ADVICE = {
    r"Button.__init__\(\) takes": 'Give the description by name: `Button(description="Hit")`.',
    r"local variable 'cards'": "Assigning to `cards` makes a new variable. Use `cards.append`.",
    r"<locals>.* takes 0 positional": "A callback has one parameter: the button that was clicked.",
}
NO_ROUND = {r"'NoneType' object has no attribute": "`game.round` is `None` until the first deal."}


class Widget(SimpleNamespace):
    """Stands in for a widget that the answer is given, and keeps whatever is set on it."""

    __slots__ = ("layout", "style")  # As slots, they are left out of a verdict's steps.

    def __init__(self, **attributes: Any) -> None:
        super().__init__(**attributes)
        self.style, self.layout = SimpleNamespace(), SimpleNamespace()


@judge()
@advising(ADVICE)
def hit_button(trial: Trial) -> str:
    """The answer makes a button. Each click draws a card, and puts the total in a label."""
    # Both buttons are made before either is clicked, so that they cannot share a shoe or a list.
    made = []
    for held, coming in ("2 3", "4 A 9"), ("A", "A 5 K"):
        cards, shoe = list(Hand.parse(held)), Shoe.stacked(coming, decks=1)
        label = Widget(value="")
        case, size = f"the cards {held}", len(shoe)
        button = trial.run(cards, shoe, label, case=case)
        if not hasattr(button, "on_click"):
            expected = "Return the `Button` that it makes."
            raise trial.not_yet(case, f"returned {trial.shown(button)}.", expected)
        if button.description != "Hit":
            what = f"made a button that says {shown(button.description)}."
            raise trial.not_yet(case, what, "It should say `'Hit'`.")
        callbacks = button._click_handlers.callbacks  # button.click() would hide their errors.
        if not all(map(callable, callbacks)):
            what = "gave `on_click` something that is not a function."
            raise trial.not_yet(case, what, cause="Leave off the brackets.")
        if not callbacks:
            expected = "Give it one with `on_click`."
            raise trial.not_yet(case, "made a button with no callback.", expected)
        if len(shoe) != size:
            raise trial.not_yet(case, "drew a card before any click.", "Draw in the callback.")
        made.append((held, coming, cards, label, button, callbacks))
    trial = trial.about("the button's callback")
    for held, coming, cards, label, button, callbacks in made:
        right = Hand.parse(held)
        for clicks, card in enumerate(Hand.parse(coming), start=1):
            case = f"click {clicks}, with the cards {held} and {coming} next in the shoe"
            for callback in callbacks:
                trial.run(button, function=callback, case=case)
            right += [card]
            if cards != list(right):
                what = f"left the list as {trial.shown(cards)}."
                raise trial.not_yet(case, what, right=shown(list(right)))
            if not isinstance(label.value, str) or str(right.total) not in _numbers(label.value):
                what = f"left `label.value` as {trial.shown(label.value)}."
                expected = f"It should be text that says that the total is {right.total}."
                raise trial.not_yet(case, what, expected)
    return "The callback is a closure: it remembers its own cards, shoe and label."


def game_at(rules: Rules, chips: int, cards: str, moves: list[Action]) -> Game:
    """A game after a deal of these cards, if there are any, and then these moves."""
    game = Game(rules, chips, shoe=Shoe.stacked(cards, decks=1))
    if cards:
        game.deal(10)
    for move in moves:
        game.play(move)
    return game


# The chips at the start, the cards, and the moves made since the deal.
MOMENTS = {
    "a round being played": (85, "9 5 K 7", []),
    "a round that has ended": (85, "10 9 K 7", [STAND]),
    "a game that has not been dealt": (65, "", []),
    "a round with the last 10 chips at stake": (10, "8 4 K 7", []),
    "a lost round that leaves 0 chips": (10, "8 6 K 7 Q", [HIT]),
    "a lost round that leaves 10 chips": (20, "9 4 K 7", [STAND]),
    "a lost round that leaves 5 chips": (15, "8 4 K 7", [STAND]),
    "a game with 5 chips that has not been dealt": (5, "", []),
}


def our_redraw(game: Game, screen: Any, buttons: dict[str, Any]) -> None:
    html = f"<b>{game.chips} chips</b><br>"
    if now := game.round:
        dealer = f"Dealer: {now.dealer.total}" if now.is_over else "Dealer"
        html += f"{dealer}<br>{spread(now.dealer_faces).html}<br>"
        html += f"You: {now.hand.total}<br>{spread(now.hand).html}<br>"
        html += f"Winnings: {now.net}" if now.is_over else ""
    screen.value = html
    for name, usable in _usable(game).items():
        buttons[name].disabled = not usable


@judge(ours=our_redraw)
def redraw(trial: Trial) -> str:
    """The answer makes the screen and the buttons match the game, at each of the MOMENTS."""
    screen, buttons = Widget(), {name: Widget(description=name) for name in BUTTONS}
    for case, moment in MOMENTS.items():
        game = game_at(FRIENDLY, *moment)
        before = game.chips, repr(game.round)
        for disabled in False, True:  # Whatever the last drawing left, this one must put right.
            screen.value = "The last drawing."
            for button in buttons.values():
                button.disabled = disabled
            with advising({} if game.round else NO_ROUND):
                trial.run(game, screen, dict(buttons), case=case)
            if (game.chips, repr(game.round)) != before:
                raise trial.not_yet(case, "changed the game.", "It should only look at it.")
            if fault := _screen_fault(game, screen.value) or _button_fault(game, buttons):
                raise trial.not_yet(case, *fault)
    return "Whatever state the game is in, one call makes the page match it."


def _usable(game: Game) -> dict[str, bool]:
    """Whether each button should be enabled now."""
    between_rounds = not game.actions
    return {
        "Deal": between_rounds and game.chips >= 10,
        "Hit": HIT in game.actions,
        "Stand": STAND in game.actions,
        "Top up": between_rounds and game.chips < 10,
    }


def _button_fault(game: Game, buttons: dict[str, Widget]) -> tuple[str, str] | None:
    """What is wrong with the buttons, if anything, and what was expected."""
    for name, usable in _usable(game).items():
        disabled = buttons[name].disabled
        if not isinstance(disabled, int) or disabled not in (True, False):
            return f"set {name}'s `disabled` to {shown(disabled)}.", "A button takes True or False."
        if disabled == usable:
            was = "greyed out" if disabled else "ready to click"
            return f"left {name} {was}.", f"Its `disabled` should be set to `{not usable}`."
    return None


def _screen_fault(game: Game, html: object) -> tuple[str, str] | None:
    """What is wrong with the screen, if anything, and what was expected."""
    if not isinstance(html, str):
        return f"set `screen.value` to {shown(html)}.", "It should be text."
    if "The last drawing." in html:
        return "left the last drawing on the screen.", "Set `screen.value` afresh each time."
    if str(game.chips) not in _numbers(html):
        return "does not show the chips.", f"It should say that there are {game.chips} chips."
    for card in game.round.hand + game.round.dealer if game.round else []:
        if str(card) not in html and repr(card) not in html:
            return f"does not show the {card}.", "It should show every card that is face up."
    return None


def _numbers(html: str) -> list[str]:
    return re.findall(r"\d+", unescape(re.sub("<[^>]*>", " ", html)))
