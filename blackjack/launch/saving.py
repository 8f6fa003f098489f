"""What the course does to a notebook that is being saved.

A table keeps its still picture, and not its live view, which dies with the kernel and would reopen
as "model not found". Installing the package makes this module an extension of Jupyter's server, so
that works however JupyterLab is started.
"""

import json
from base64 import b64decode, b64encode
from contextlib import suppress
from hashlib import sha256
from typing import Any

from blackjack.art import STILL

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
UNTOUCHED = "blackjack_untouched"


def note_untouched(notebook: dict[str, Any]) -> None:
    """Note a hash of the cells in a lesson that is about to be given to students.

    While the hash still fits, nobody has typed in the lesson, and the page keeps no copy of it
    when an upload replaces it.
    """
    sources = "\0".join(cell["source"] for cell in notebook["cells"])
    notebook["metadata"][UNTOUCHED] = b64encode(sha256(sources.encode()).digest()).decode()


def drop_live_views(notebook: dict[str, Any]) -> bool:
    """Leave our own outputs with only their pictures. Returns whether there were any to change."""
    dropped = [
        output["data"].pop(WIDGET_VIEW, None)
        for cell in notebook.get("cells", [])
        for output in cell.get("outputs", [])
        if output.get("metadata", {}).get(STILL)
    ]
    return any(dropped)


def save_stills(model: dict[str, Any], path: str, **_: object) -> None:
    """Jupyter calls this with each file that it is about to write."""
    if model.get("type") == "notebook":
        drop_live_views(model["content"])
    elif path.endswith(".ipynb") and model.get("format") == "base64":
        # An upload. Binder's Download button takes a notebook from the page, live views and all.
        with suppress(ValueError, AttributeError):  # What is no whole notebook is stored as it is.
            notebook = json.loads(b64decode(model["content"]))
            if drop_live_views(notebook):
                model["content"] = b64encode(json.dumps(notebook, indent=1).encode()).decode()


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(save_stills)  # A user's own hook runs as well.
