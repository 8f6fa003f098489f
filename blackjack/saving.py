"""What a saved notebook keeps of a table: its still picture, and not its live view.

The live view dies with the kernel, and would reopen as "model not found". Installing the package
makes this module an extension of Jupyter's server, so it works however JupyterLab is started.
"""

import json
from base64 import b64decode, b64encode
from contextlib import suppress
from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
STILL = "blackjack_still"  # Marks an output that carries a still picture of its widget.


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
