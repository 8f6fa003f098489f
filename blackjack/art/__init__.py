"""Pictures of playing cards: plain values in, SVG and HTML out.

A card here is a `(rank, suit)` pair such as `("Q", "♥")`, or `None` for one face down.
"""

from blackjack.art.faces import RANK_NAMES, SUIT_NAMES, Face, card_name, card_svg
from blackjack.art.grids import side_by_side
from blackjack.art.panels import labelled_hands, notice
from blackjack.art.pictures import Picture, image, spread

STILL = "blackjack_still"  # Set in a cell's output that carries a still picture of its widget.

__all__ = [
    "RANK_NAMES",
    "STILL",
    "SUIT_NAMES",
    "Face",
    "Picture",
    "card_name",
    "card_svg",
    "image",
    "labelled_hands",
    "notice",
    "side_by_side",
    "spread",
]
