"""Re-runs the lessons and stores them tidily, with their record. Twice changes nothing."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from blackjack.art import STILL
from blackjack.exercises.saved.course import lesson_files
from blackjack.exercises.saved.notebook import has_tag
from blackjack.launch.saving import WIDGET_VIEW, note_untouched
from scripts.minutes import TIME_LINE, estimate
from scripts.record import write_record

METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def refresh(path: Path) -> None:
    """Run a lesson, and store it with its new outputs and minutes."""
    notebook = nbformat.read(path, as_version=4)
    execute(notebook)
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        tidy(cell)
        protect(cell)
        if is_unstored(cell):
            cell.outputs, cell.execution_count = [], None
    opening = notebook.cells[0]
    opening.source = TIME_LINE.sub(str(estimate(notebook)), opening.source)
    note_untouched(notebook)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def is_unstored(cell: NotebookNode) -> bool:
    """Whether a cell is stored as if it had never run, since its output depends on the reader.

    nbval runs such a cell, and fails if it raises an error, but has no output to compare.
    """
    return has_tag(cell, "exercise") or has_tag(cell, "unstored")


def execute(notebook: NotebookNode) -> None:
    """Run a notebook in a scratch folder, where the files that a lesson writes do no harm."""
    with TemporaryDirectory() as folder:
        NotebookClient(
            notebook,
            timeout=600,
            coalesce_streams=True,
            store_widget_state=False,
            resources={"metadata": {"path": folder}},
        ).execute()


def tidy(cell: NotebookNode) -> None:
    """Drop whatever would differ from one run or machine to the next."""
    kept = {key: value for key, value in cell.metadata.items() if key in ("tags", "jupyter")}
    cell.metadata = nbformat.from_dict(kept)  # "jupyter" says whether a cell is folded away.
    if "prediction" in cell.metadata.get("tags", []):  # Running the cell unfolds its output.
        cell.metadata.update(collapsed=True, jupyter={"outputs_hidden": True})
    for output in cell.get("outputs", []):
        output.get("data", {}).pop(WIDGET_VIEW, None)
        if output.output_type == "error":  # A traceback is full of this machine's paths.
            output.traceback = [f"{output.ename}: {output.evalue}"]


def protect(cell: NotebookNode) -> None:
    """Guard a cell that a stray click or key would spoil."""
    if "solution" in cell.metadata.get("tags", []):
        # A double click on a hint would open the cell's source, solution and all.
        cell.metadata["editable"] = False
    if any(output.get("metadata", {}).get(STILL) for output in cell.get("outputs", [])):
        # A live table keeps keys to itself. At its still picture, "d d" would delete the cell.
        cell.metadata["deletable"] = False


if __name__ == "__main__":
    for lesson in [Path(name) for name in sys.argv[1:]] or lesson_files():
        refresh(lesson)
        print(f"refreshed {lesson.name}")
    write_record()
