"""Buttons that say what they do or, when they are disabled, why not."""

from collections.abc import Callable

import ipywidgets as widgets

from blackjack.actions import DECLINE, DOUBLE, HIT, INSURE, SPLIT, STAND, SURRENDER

WhyNot = Callable[[], str | None]  # Why a button is disabled now, or None if it is not.

MEANINGS = {
    HIT: "Take another card.",
    STAND: "Take no more cards.",
    DOUBLE: "Double your stake and take exactly one more card.",
    SPLIT: "Play the pair as two hands, with a stake on each.",
    SURRENDER: "Give up, and get half your bet back.",
    INSURE: "Bet half as much again that the dealer has blackjack.",
    DECLINE: "Play on without insurance.",
}


class TableButton(widgets.Button):
    """A button whose tooltip is its meaning, or the reason that it is disabled.

    >>> button = TableButton("Hit", "Take another card.", lambda: "Deal a round first.")
    >>> button.refresh()
    >>> button.disabled, button.tooltip
    (True, 'Deal a round first.')
    """

    def __init__(self, name: str, meaning: str, why_not: WhyNot) -> None:
        super().__init__(description=name)
        self.meaning, self.why_not = meaning, why_not

    def refresh(self) -> None:
        reason = self.why_not()
        with self.hold_sync():
            self.disabled, self.tooltip = bool(reason), reason or self.meaning

    def show(self, visible: bool) -> None:
        self.layout.display = None if visible else "none"
