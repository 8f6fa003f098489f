"""Blackjack, as the course builds it.

The package has five floors, and a module imports only from its own floor and those below.

    Commands          cli, terminal, launch/, classroom/
    In the notebook   table/, exercises/, and what they share: student/, commentary
    Analysis          odds/, simulation/, chart, strategy, counting
    The game          cards, scoring, hand, shoe, rules, actions, legal, round, game
    Pictures          art/

Read the game's modules in that order. They lean on ranks, chips, reading (cards from text) and
arguments (checks on what is passed in).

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
