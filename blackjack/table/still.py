"""A box of widgets that is safe in a notebook. Widgets live in a kernel, and kernels stop."""

from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files
from typing import Any

import ipywidgets as widgets

from blackjack import arguments
from blackjack.saving import STILL

CAPTION = "To play, run every cell down to this one."
SCRIPT = files(__package__).joinpath("page.js").read_text(encoding="utf-8")
# ipywidgets gives every widget the class `jupyter-widgets-disconnected` when its kernel restarts.
NOTICE_STYLE = """
.bj-notice:not(.jupyter-widgets-disconnected) { display: none; }
.bj-notice::before { display: none; }
.bj-notice { order: -1; flex: none; }
.bj-notice p {
  margin: 0 0 8px; padding: 8px 12px; border-radius: 6px; line-height: 1.35;
  background: #fff1d6; color: #1b1f27;
}
"""


class StillBox(widgets.VBox):
    """A VBox that leaves a picture of its HTML and buttons behind in a stored notebook.

    The `caption` tells the reader what to run, under that picture and after a kernel restart.
    Letters typed in the box are kept from JupyterLab's shortcuts.

    >>> StillBox([widgets.HTML("<b>16</b>"), widgets.Button(description="Hit")]).still()
    '<div><b>16</b></div><span ...>Hit</span>'
    """

    def __init__(
        self, children: Sequence[widgets.Widget] = (), *, caption: str = CAPTION, **kwargs: Any
    ) -> None:
        arguments.instance("caption", caption, str, "text")
        self.caption = caption
        self._notice = widgets.HTML(
            f'<style onload="{escape(SCRIPT)}">{NOTICE_STYLE}</style><p role="alert">'
            f"<b>The kernel restarted, so this game has ended.</b> {escape(caption)}</p>"
        ).add_class("bj-notice")
        super().__init__(children, **kwargs)

    def still(self) -> str:
        """The picture, as HTML."""
        return "".join(_stills(self))

    def get_state(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        """What the browser is sent: one more child than `children`, which are the student's."""
        state: dict[str, Any] = super().get_state(*args, **kwargs)
        if "children" in state:
            state["children"].append(widgets.widget_serialization["to_json"](self._notice, self))
        return state

    def close(self) -> None:
        if self.comm is not None:
            super().close()
            close_all(self._notice)

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        bundle = super()._repr_mimebundle_(**kwargs)
        words = f"This is a still picture. {self.caption}"
        bundle["text/html"] = f"<div>{self.still()}</div><p><em>{escape(words)}</em></p>"
        bundle["text/plain"] = f"A blackjack table. {self.caption}"
        return bundle, {STILL: True}


def close_all(widget: widgets.Widget) -> None:
    """Close a widget with its children, layout and style. ipywidgets keeps each until then."""
    widget.close()
    parts = [getattr(widget, name) for name in ("layout", "style") if widget.has_trait(name)]
    for part in [*parts, *getattr(widget, "children", [])]:
        close_all(part)


def _stills(widget: widgets.Widget) -> Iterator[str]:
    if isinstance(widget, widgets.HTML):
        yield f"<div>{widget.value}</div>"
    elif isinstance(widget, widgets.Button):
        style = "display:inline-block;border:1px solid #999;padding:4px 40px;margin:4px 4px 4px 0"
        yield f'<span style="{style}">{escape(widget.description)}</span>'
    for child in getattr(widget, "children", []):
        yield from _stills(child)
