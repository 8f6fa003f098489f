"""The still picture of the package's table, for a stored notebook."""

from html import escape

from blackjack.art import image
from blackjack.art.faces import shapes

SEATS = [(295, 68, ("9", "♦")), (345, 68, None), (295, 212, ("A", "♠")), (345, 212, ("Q", "♥"))]


def table_picture(chips: str, buttons: list[str], caption: str) -> str:
    """The table with a sample hand on it, and the caption where the message would be."""
    drawing = (
        '<radialGradient id="felt" r=".75"><stop stop-color="#17784a"/>'
        '<stop offset="1" stop-color="#0a452b"/></radialGradient>'
        '<rect width="640" height="332" rx="18" fill="#23190f"/>'
        '<rect x="10" y="10" width="620" height="260" rx="12" fill="url(#felt)" stroke="#b98f3e"/>'
    )
    for x, y, face in SEATS:
        drawing += f'<g transform="translate({x} {y})scale(.64)">{shapes(face)}</g>'
    drawing += _text(26, 42, f"{chips} chips", 20, anchor="start")
    drawing += _text(320, 146, caption, min(19, 1100 // max(len(caption), 1)))
    width = 626 // len(buttons)
    for place, name in enumerate(buttons):
        drawing += (
            f'<rect x="{10 + place * width}" y="278" width="{width - 6}" height="44" rx="9" '
            f'fill="#4a3d2e"/>{_text(7 + place * width + width // 2, 305, name, 14)}'
        )
    return image(drawing, 640, 332, "A blackjack table, with cards on green felt", scale=0.85)


def _text(x: int, y: int, words: str, size: int, anchor: str = "middle") -> str:
    return (
        f'<text x="{x}" y="{y}" font-size="{size}" font-family="Arial,Helvetica,sans-serif" '
        f'font-weight="700" text-anchor="{anchor}" fill="#fff6dc">{escape(words)}</text>'
    )
