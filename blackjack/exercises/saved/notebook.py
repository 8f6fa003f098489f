"""Reads a notebook's file, as the plain dictionaries that its JSON holds."""

import json
import re
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from blackjack.exercises.saved.files import Refused, read_file

Notebook = dict[str, Any]
NotebookCell = dict[str, Any]


def read_notebook(path: Path) -> Notebook:
    """The notebook in a file."""
    return notebook_in(read_file(path))


def notebook_in(content: bytes) -> Notebook:
    """A notebook whose every cell has a type, metadata, and one text with plain line ends."""
    if not content.strip():
        raise Refused("The file is empty.")
    try:
        notebook: Notebook = json.loads(content)  # Given bytes, it sees to a BOM.
    except (ValueError, RecursionError):
        raise Refused("It is not a notebook, or it was cut short: its text is not JSON.") from None
    try:
        for cell in notebook["cells"]:
            text = "".join(cell["source"]).encode(errors="replace")  # JSON allows half an emoji.
            cell["source"] = re.sub(r"\r\n?", "\n", text.decode())
            cell["cell_type"] = str(cell["cell_type"])
            cell["metadata"] = dict(cell.get("metadata") or {})
            if not isinstance(cell["metadata"].get("tags", []), list):
                del cell["metadata"]["tags"]
    except (KeyError, TypeError, ValueError) as error:
        raise Refused(f"It is JSON, but not a whole notebook ({error!r}).") from None
    return notebook


def code_of(notebook: Notebook) -> list[str]:
    """The text of each code cell."""
    return [cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code"]


def prose_of(notebook: Notebook) -> list[str]:
    """The text of each cell that is not code."""
    return [cell["source"] for cell in notebook["cells"] if cell["cell_type"] != "code"]


def texts_of(notebook: Notebook) -> list[str]:
    """The text of each cell that is not empty."""
    return [cell["source"] for cell in notebook["cells"] if cell["source"].strip()]


def has_tag(cell: NotebookCell, tag: str) -> bool:
    """Whether a cell carries this tag."""
    return tag in cell["metadata"].get("tags", [])


def fingerprint(text: str) -> int:
    """A number that stands for a text, and differs if even one space does."""
    return zlib.crc32(text.encode())


def fingerprint_of_all(texts: Iterable[str]) -> int:
    """A number that stands for a notebook's cells, in order. Empty ones make no difference."""
    return fingerprint("\0".join(text for text in texts if text.strip()))
