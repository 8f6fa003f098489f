"""Blackjack, as the course builds it.

Read the modules in this order: cards, scoring, hand, shoe, rules, actions, legal, round, game.

>>> game = Game(CASINO, chips=100, shoe=Shoe.stacked("10 10 9 8"))
>>> game.deal(10)
>>> game.play("stand")
>>> game
<Game with 110 chips>
"""

from blackjack.actions import Action
from blackjack.cards import RANKS, SUITS, Card, deck
from blackjack.game import Game
from blackjack.hand import Hand
from blackjack.round import Round
from blackjack.rules import CASINO, CHASE, FRIENDLY, Rules
from blackjack.shoe import Shoe

__all__ = [
    "CASINO",
    "CHASE",
    "FRIENDLY",
    "RANKS",
    "SUITS",
    "Action",
    "Card",
    "Game",
    "Hand",
    "Round",
    "Rules",
    "Shoe",
    "deck",
]
