"""A box of widgets that is safe in a notebook. Widgets live in a kernel, and kernels stop."""

from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files
from typing import Any

import ipywidgets as widgets

from blackjack import arguments
from blackjack.art import STILL
from blackjack.student.host import is_on_binder

CAPTION = (
    "To play, select this cell and press Run to here. If the toolbar has no such button, "
    "choose Kernel ▸ Restart Kernel and Run up to Selected Cell."
)
ON_BINDER = "If Binder has stopped too, press Download in the toolbar, and launch it again."
NEW_GAME = (
    "For a new game, click here and press <b>Run to here</b> in the toolbar. Where there is no "
    "such button, choose <b>Kernel ▸ Restart Kernel and Run up to Selected Cell</b>."
)


def _page(name: str) -> str:
    return files(__package__).joinpath("page", name).read_text(encoding="utf-8")


# What only the browser can know. It is the `onload` of a <style>, so `this` is that tag, which
# loads again whenever its cell is moved. Each file has a block of its own, and these two names.
SCRIPT = """
const box = this.closest(".bj-box"), isTable = box.matches(".bj-table");
if (box.dataset.ready) return;
box.dataset.ready = "yes";
""" + "".join(f"{{{_page(f'{job}.js')}}}" for job in ("keys", "presses", "view", "stopped"))
STYLE = f'<style onload="{escape(SCRIPT)}">{_page("box.css")}</style>'


class StillBox(widgets.VBox):
    """A VBox that leaves a picture of its HTML and buttons behind in a stored notebook.

    The `caption` tells the reader what to run, under that picture and once the kernel has stopped.
    The box comes into view when it is played, and keeps keys from JupyterLab's shortcuts.

    >>> StillBox([widgets.HTML("<b>16</b>"), widgets.Button(description="Hit")]).still()
    '<div><b>16</b></div><span ...>Hit</span>'
    """

    def __init__(
        self, children: Sequence[widgets.Widget] = (), *, caption: str = CAPTION, **kwargs: Any
    ) -> None:
        arguments.instance("caption", caption, str, "text")
        self.caption = caption
        notice = widgets.HTML(f'{STYLE}<p role="alert">{_notice(caption)}</p>')
        # The script clicks the probe, which is hidden, to learn whether there is still a kernel.
        self._own = [widgets.Button().add_class("bj-probe"), notice.add_class("bj-notice")]
        super().__init__(children, **kwargs)
        self.add_class("bj-box")

    def still(self) -> str:
        """The picture, as HTML."""
        return "".join(_stills(self))

    def get_state(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        """What the browser is sent: two more children than `children`, which are the student's."""
        state: dict[str, Any] = super().get_state(*args, **kwargs)
        if "children" in state:
            state["children"] += widgets.widget_serialization["to_json"](self._own, self)
        return state

    def close(self) -> None:
        if self.comm is not None:
            super().close()
            for widget in self._own:
                close_all(widget)

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """What a notebook shows and stores: the live widget, and its still picture."""
        bundle = super()._repr_mimebundle_(**kwargs)
        words = f"This is a still picture. {self.caption}"
        bundle["text/html"] = f"<div>{self.still()}</div><p><em>{escape(words)}</em></p>"
        bundle["text/plain"] = f"A blackjack table. {self.caption}"
        return bundle, {STILL: True}


def _notice(caption: str) -> str:
    """What a box says once its kernel has gone."""
    sentences = ["<b>This game has stopped, as its kernel has gone.</b>"]
    if caption != CAPTION:  # The usual one would only repeat the next sentence.
        sentences.append(escape(caption))
    sentences.append(NEW_GAME)
    if is_on_binder():
        sentences.append(ON_BINDER)
    return " ".join(sentences)


def close_all(widget: widgets.Widget) -> None:
    """Close a widget with its children, layout and style. ipywidgets keeps each until then."""
    widget.close()
    parts = [getattr(widget, name) for name in ("layout", "style") if widget.has_trait(name)]
    for part in [*parts, *getattr(widget, "children", [])]:
        close_all(part)


def _stills(widget: widgets.Widget) -> Iterator[str]:
    """The HTML of each `HTML` and `Button` in a widget, in order."""
    if isinstance(widget, widgets.HTML):
        yield f"<div>{widget.value}</div>"
    elif isinstance(widget, widgets.Button):
        style = "display:inline-block;border:1px solid #999;padding:4px 40px;margin:4px 4px 4px 0"
        if widget.disabled:
            style += ";color:#888;border-style:dashed"
        yield f'<span style="{style}">{escape(widget.description)}</span>'
    for child in getattr(widget, "children", []):
        yield from _stills(child)
