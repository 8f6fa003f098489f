"""Re-runs the lessons and stores them tidily. Running it twice changes nothing."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from blackjack.lab import lessons
from blackjack.saving import WIDGET_VIEW

METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        timeout=120,
        record_timing=False,
        coalesce_streams=True,
        store_widget_state=False,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        tidy(cell)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def tidy(cell: NotebookNode) -> None:
    """Drop whatever would differ from one run or machine to the next."""
    kept = {key: value for key, value in cell.metadata.items() if key in ("tags", "jupyter")}
    cell.metadata = nbformat.from_dict(kept)  # "jupyter" says whether a cell is folded away.
    for output in cell.get("outputs", []):
        if output.get("data", {}).pop(WIDGET_VIEW, None):
            # A key pressed at a button reaches JupyterLab, where "d d" would delete the cell.
            cell.metadata["deletable"] = False
        if output.output_type == "error":  # A traceback is full of this machine's paths.
            output.traceback = [f"{output.ename}: {output.evalue}"]


if __name__ == "__main__":
    for lesson in [Path(name) for name in sys.argv[1:]] or lessons():
        refresh(lesson)
        print(f"refreshed {lesson.name}")
