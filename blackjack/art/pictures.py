"""Cards laid out as a picture that a notebook shows, trusted or not."""

from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from math import ceil
from typing import Protocol, runtime_checkable

from blackjack.art.faces import Face, card_name, shapes


@runtime_checkable
class CardLike(Protocol):
    """Anything with a rank and a suit: the package's Card, or one of a student's own."""

    @property
    def rank(self) -> str: ...

    @property
    def suit(self) -> str: ...


@dataclass(frozen=True, repr=False)
class Picture:
    """Some HTML for a notebook, and the same thing in words for everywhere else.

    >>> Picture("<b>21</b>", "twenty-one")
    twenty-one
    """

    html: str
    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.html


def image(drawing: str, width: int, height: int, alt: str, scale: float = 1) -> str:
    """Wrap SVG shapes in an `<img>`. JupyterLab strips bare SVG from an untrusted notebook.

    >>> image('<circle r="9"/>', 20, 20, alt="A chip")
    '<img alt="A chip" width="20" ... src="data:image/svg+xml;base64,...">'
    """
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">{drawing}</svg>'
    return (
        f'<img alt="{escape(alt)}" width="{round(width * scale)}" style="max-width:100%" '
        f'src="data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}">'
    )


def spread(faces: Iterable[Face | CardLike], rows: int | None = None) -> Picture:
    """Lay cards out 13 to a row or, given `rows`, down columns of that many cards.

    Each is a card, a `(rank, suit)` pair, or `None` for one that is face down.

    >>> spread([("A", "♠"), ("10", "♥"), None])
    Ace of Spades, Ten of Hearts, a face-down card
    """
    cards = [_face(card) for card in faces]
    text = ", ".join(card_name(face) for face in cards)
    if not cards:
        return Picture("<em>no cards</em>", text)
    if rows is not None and rows < 1:
        raise ValueError(f"rows must be 1 or more, not {rows}.")
    columns = ceil(len(cards) / rows) if rows else min(len(cards), 13)
    drawing = ""
    for place, face in enumerate(cards):
        row, column = (place % rows, place // rows) if rows else divmod(place, columns)
        x, y = 53 + 106 * column, 73 + 146 * row
        drawing += f'<g transform="translate({x} {y})">{shapes(face)}</g>'
    height = 146 * (rows or ceil(len(cards) / columns))
    return Picture(image(drawing, 106 * columns, height, text, 0.72 if columns < 9 else 0.56), text)


def _face(card: Face | CardLike) -> Face:
    """A card or a pair as `(rank, suit)`. None, which is a card face down, stays None."""
    if card is None:
        return None
    if isinstance(card, CardLike):
        return card.rank, card.suit
    try:
        rank, suit = card
    except (TypeError, ValueError):
        raise ValueError(
            f"{card!r:.60} is not a card. Give a list of cards, or of pairs like ('Q', '♥')."
        ) from None
    return rank, suit
