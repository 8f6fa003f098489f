"""Still pictures of widgets. A widget lives in a kernel, and a stored notebook has none."""

from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

import ipywidgets as widgets

from blackjack.art import image
from blackjack.art.faces import shapes
from blackjack.saving import STILL

CAPTION = "To play, run every cell down to this one."


class StillBox(widgets.VBox):
    """A VBox that leaves a picture of its HTML and buttons behind in a stored notebook.

    >>> StillBox([widgets.HTML("<b>16</b>"), widgets.Button(description="Hit")]).still()
    '<div><b>16</b></div><span ...>Hit</span>'
    """

    def __init__(
        self, children: Sequence[widgets.Widget] = (), *, caption: str = CAPTION, **kwargs: Any
    ) -> None:
        super().__init__(children, **kwargs)
        self.caption = caption

    def still(self) -> str:
        """The picture, as HTML."""
        return "".join(_stills(self))

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        bundle = super()._repr_mimebundle_(**kwargs)
        words = f"This is a still picture. {self.caption}"
        bundle["text/html"] = f"<div>{self.still()}</div><p><em>{escape(words)}</em></p>"
        bundle["text/plain"] = f"A blackjack table. {self.caption}"
        return bundle, {STILL: True}


def _stills(widget: widgets.Widget) -> Iterator[str]:
    if isinstance(widget, widgets.HTML):
        yield f"<div>{widget.value}</div>"
    elif isinstance(widget, widgets.Button):
        style = "display:inline-block;border:1px solid #999;padding:4px 40px;margin:4px 4px 4px 0"
        yield f'<span style="{style}">{escape(widget.description)}</span>'
    for child in getattr(widget, "children", []):
        yield from _stills(child)


def table_picture(chips: str, buttons: list[str]) -> str:
    """The package's table, with a sample hand on it."""
    drawing = (
        '<radialGradient id="felt" r=".75"><stop stop-color="#17784a"/>'
        '<stop offset="1" stop-color="#0a452b"/></radialGradient>'
        '<rect width="640" height="384" rx="18" fill="#23190f"/>'
        '<rect x="10" y="10" width="620" height="310" rx="12" fill="url(#felt)" stroke="#b98f3e"/>'
    )
    seats = [(292, 76, ("9", "♦")), (348, 76, None), (292, 252, ("A", "♠")), (348, 252, ("Q", "♥"))]
    for x, y, face in seats:
        drawing += f'<g transform="translate({x} {y})scale(.72)">{shapes(face)}</g>'
    drawing += _text(80, 44, f"{chips} chips", 20) + _text(320, 171, "Run this cell to play", 19)
    width = 626 // len(buttons)
    for place, name in enumerate(buttons):
        drawing += (
            f'<rect x="{10 + place * width}" y="330" width="{width - 6}" height="44" rx="9" '
            f'fill="#4a3d2e"/>{_text(7 + place * width + width // 2, 357, name, 14)}'
        )
    return image(drawing, 640, 384, "A blackjack table, with cards on green felt", scale=0.85)


def _text(x: int, y: int, words: str, size: int) -> str:
    return (
        f'<text x="{x}" y="{y}" font-size="{size}" font-family="Arial,Helvetica,sans-serif" '
        f'font-weight="700" text-anchor="middle" fill="#fff6dc">{words}</text>'
    )
