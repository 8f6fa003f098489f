"""Text and cards in boxes, styled inline so that an untrusted notebook keeps the look."""

from collections.abc import Iterable
from html import escape

from blackjack.art.faces import Face
from blackjack.art.grids import side_by_side
from blackjack.art.pictures import Picture, spread


def notice(title: str, lines: Iterable[str]) -> str:
    """A framed list with a heading, such as a table's rules."""
    items = "".join(f"<li>{escape(line, quote=False)}</li>" for line in lines)
    return (
        '<div style="border:1px solid #888;border-left:6px solid #1c7a4b;border-radius:8px;'
        f'padding:10px 14px;max-width:36em"><b>{escape(title)}</b>'
        f'<ul style="margin:4px 0 0">{items}</ul></div>'
    )


def labelled_hands(hands: Iterable[tuple[str, Iterable[Face]]]) -> Picture:
    """Some hands side by side, each under its label.

    >>> labelled_hands([("Dealer", [("9", "♦"), None])])
    Dealer (Nine of Diamonds, a face-down card)
    """
    pictures = [(label, spread(faces)) for label, faces in hands]
    blocks = [f"<b>{escape(label)}</b><br>{picture.html}" for label, picture in pictures]
    lines = [f"{label} ({picture.text})" for label, picture in pictures]
    return Picture(side_by_side(*blocks), "\n".join(lines))
