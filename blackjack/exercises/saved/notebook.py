"""Reads a notebook's file, as the plain dictionaries that its JSON holds."""

import json
import re
import zlib
from pathlib import Path
from typing import Any

from blackjack.files import Refused, read_file

Notebook = dict[str, Any]
NotebookCell = dict[str, Any]
STAMP = "blackjack_handed_out"


def read_notebook(path: Path) -> Notebook:
    """The notebook in a file."""
    return notebook_in(read_file(path))


def notebook_in(content: bytes) -> Notebook:
    """A notebook whose every cell has a type, metadata, and one text with plain line ends."""
    if not content.strip():
        raise Refused("The file is empty.")
    try:
        notebook: Notebook = json.loads(content)  # Given bytes, it sees to a byte-order mark.
    except (ValueError, RecursionError):
        raise Refused("It is not a notebook, or it was cut short: its text is not JSON.") from None
    try:
        for cell in notebook["cells"]:
            text = "".join(cell["source"]).encode(errors="replace")  # JSON allows half an emoji.
            cell["source"] = re.sub(r"\r\n?", "\n", text.decode())
            cell["cell_type"] = str(cell["cell_type"])
            cell["metadata"] = dict(cell.get("metadata") or {})
    except (KeyError, TypeError, ValueError) as error:
        raise Refused(f"It is JSON, but not a whole notebook ({error!r}).") from None
    return notebook


def code_of(notebook: Notebook) -> list[str]:
    """The text of each code cell."""
    return [cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code"]


def has_tag(cell: NotebookCell, tag: str) -> bool:
    """Whether a cell carries this tag."""
    return tag in cell["metadata"].get("tags", [])


def fingerprint(text: str) -> int:
    """A number for a cell's or a file's words, whatever the spacing."""
    return zlib.crc32("".join(text.split()).encode())


def fingerprints(notebook: Notebook) -> frozenset[int]:
    """A fingerprint for each cell that is not empty."""
    texts = [cell["source"] for cell in notebook["cells"]]
    return frozenset(fingerprint(text) for text in texts if text.strip())


def stamp(notebook: Notebook) -> None:
    """Note in a handout what it holds, so that a copy can be known to be untouched."""
    notebook["metadata"][STAMP] = sum(fingerprints(notebook))


def is_as_stamped(notebook: Notebook) -> bool:
    """Whether a notebook has a stamp, and still holds what it did then."""
    metadata = notebook.get("metadata")
    return isinstance(metadata, dict) and metadata.get(STAMP) == sum(fingerprints(notebook))
