"""Copies of the lessons for a class: with hints, but no outputs, solutions or talk of them."""

import re
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from blackjack.classroom.intake.homework import Homework
from blackjack.classroom.intake.originals import Original, supporting_files
from blackjack.exercises.saved.lesson import SOLUTION
from blackjack.exercises.saved.notebook import Notebook, code_of, has_tag
from blackjack.files import write_new

HINT = re.compile(r"<details[^>]*>\s*<summary[^>]*>\s*Hint\b.*?</details>", re.DOTALL | re.I)
WITH_HINTS = re.compile(r"(?i)(?<=\bhints),? and (a|the) (worked )?solution\b")
# A sentence runs to a full stop that has a space after it, or to the end of its line.
SENTENCE = re.compile(r"(?m)[^\s>#*+-].*?(?:[.?!] +|$)")
OURS = re.compile(r"(?i)\b(?:(?:a|the|our|worked|model) solution|(?<!your )solutions)\b")
POINTS = re.compile(r"(?i)\b(below|under|underneath|folded|unfold|open|see|read|look|compare)\b")


def hand_out(originals: list[Original], homework: Homework | None, folder: Path) -> Iterator[str]:
    """Write whatever the folder lacks, and say what was done."""
    files: dict[str, bytes] = {}
    for original in originals:
        notebook, cut = without_solutions(original.notebook)
        if homework:
            homework.require_only_imported(original.path, "\n".join(code_of(notebook)))
        yield from (f"Cut from {original.path.name}: {sentence}" for sentence in cut)
        files[original.path.name] = f"{nbformat.writes(notebook)}\n".encode()
        for path in supporting_files(
            (cell.source for cell in notebook.cells), original.path.parent
        ):
            files[path.name] = path.read_bytes()
    if homework:
        files[homework.path.name] = homework.students_copy().encode()
    folder.mkdir(parents=True, exist_ok=True)
    written = [name for name, content in files.items() if write_new(folder / name, content)]
    if written:
        yield f"Written to {folder}: {', '.join(written)}"
    if kept := [name for name in files if (folder / name).read_bytes() != files[name]]:
        yield f"There already, and left as they were, with any solutions: {', '.join(kept)}"
    elif not written:
        yield f"{folder} has the whole handout already."


def without_solutions(original: Notebook) -> tuple[NotebookNode, list[str]]:
    """A lesson as it is handed out, and the sentences that were cut for promising a solution."""
    notebook = nbformat.from_dict(original)
    notebook.metadata.pop("widgets", None)
    cells, cut = [], []
    for cell in notebook.cells:
        before = cell.source
        if has_tag(cell, "solution"):
            hints = HINT.findall(cell.source) if cell.cell_type == "markdown" else []
            cell.source = "\n".join(hints)
            cell.metadata.tags = ["hints" if t == "solution" else t for t in cell.metadata.tags]
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
        else:
            cell.source = WITH_HINTS.sub("", SOLUTION.sub("", cell.source))
            for sentence in promises(cell.source):
                cell.source = cell.source.replace(sentence, "")
                cut.append(sentence.strip())
        if cell.source.strip() or cell.source == before:
            cells.append(cell)
    notebook.cells = cells
    return notebook, cut


def promises(text: str) -> list[str]:
    """The sentences that point to a solution.

    >>> promises("Write your solution below. Stuck? See the solution. Good luck.")
    ['See the solution. ']
    """
    return [s for s in SENTENCE.findall(text) if OURS.search(s) and POINTS.search(s)]
