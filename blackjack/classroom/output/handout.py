"""Copies of the lessons for a class: with hints and all the prose, but no outputs or solutions."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

import nbformat
from nbformat import NotebookNode

from blackjack.classroom.intake.homework import Homework
from blackjack.classroom.intake.originals import ANSWER_FILES, Original
from blackjack.classroom.intake.supporting import Contents
from blackjack.exercises.saved.notebook import Notebook, stamp
from blackjack.exercises.saved.syntax import checks_in
from blackjack.exercises.saved.worked import TAG, without_solution
from blackjack.files import Refused, write_new

OUR_PROMISE = "Hints and a solution are folded"  # In the start notebook.
DEFINES_EXERCISES = re.compile(rb"(?s)(?=.*\bblackjack\b).*\bexercise\(")


def handout_files(originals: list[Original], homework: list[Homework]) -> Contents:
    """Every file of the handout."""
    files: Contents = {}
    for original in originals:
        notebook = without_solutions(original.notebook)
        own = original.files(each.path for each in homework)
        for place, content in own.items():
            if place.suffix == ".py" and DEFINES_EXERCISES.match(content):
                raise Refused(
                    f"{original.path} uses {place}, which holds right answers. Add --exercises "
                    f"{original.path.parent / place}, and students get a copy without them."
                )
        own[PurePosixPath(original.path.name)] = f"{nbformat.writes(notebook)}\n".encode()
        for place, content in own.items():
            if files.setdefault(place, content) != content:
                raise Refused(f"Two lessons use different files called {place}. Rename one.")
    code = [cell for original in originals for cell in original.lesson.code]
    checked = {check.exercise for cell in code for check in checks_in(cell)}
    for each in homework:
        for original in originals:
            each.require_only_imported(original.path, "\n".join(original.lesson.code))
        wanted = [exercise for exercise in each.exercises if exercise.name in checked]
        if wanted or re.search(rf"\b(import|from)\b.*\b{each.path.stem}\b", "\n".join(code)):
            copy = each._replace(exercises=wanted).students_copy()
            files[PurePosixPath(each.path.name)] = copy.encode()
    return files


def left_out(own: list[Original], files: Contents) -> Iterator[str]:
    """Say what is beside a teacher's lessons, or named in their code, and is not handed out."""
    opened = {folder for place in files for folder in place.parents}
    beside = {
        folder / path.name
        for original in own
        for folder in opened
        for path in (original.path.parent / folder).glob("[!.]*")
        if path.name != "__pycache__"
    }
    if names := sorted(map(str, beside - opened - files.keys())):
        yield f"Beside your lessons, and not handed out: {', '.join(names)}"
    for original in own:
        code = "\n".join(original.lesson.code)
        for path in (original.path.with_name(name) for name in ANSWER_FILES):
            if path.exists() and re.search(rf"\b{path.stem}\b", code):
                yield f"Left out: {path}. Students write their own, in lesson 8."
        for name in sorted(set(re.findall(r"""["'](\.\./[^"'\n]+)""", code))):
            yield f"Left out: {name}. Move it into the folder of {original.path}."


def write_handout(files: Contents, folder: Path) -> Iterator[str]:
    """Write whatever the folder lacks, and say what was done."""
    for name in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
    written = [str(name) for name, content in files.items() if write_new(folder / name, content)]
    if written:
        yield f"Written to {folder}: {', '.join(written)}"
    if kept := [str(name) for name in files if (folder / name).read_bytes() != files[name]]:
        yield f"There already, and left as they were, with any solutions: {', '.join(kept)}"
    elif not written:
        yield f"{folder} has the whole handout already."


def without_solutions(original: Notebook) -> NotebookNode:
    """A lesson as it is handed out."""
    notebook: NotebookNode = nbformat.from_dict(original)
    notebook.setdefault("metadata", {}).pop("widgets", None)
    texts = [without_solution(cell) for cell in notebook.cells]
    checked = {check.exercise for text in texts for check in checks_in(text)}
    cells = []
    for cell, text in zip(notebook.cells, texts, strict=True):
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
            if not text and {check.exercise for check in checks_in(cell.source)} - checked:
                text = "\n".join(re.findall(r"(?m)^check\([^,]+, *\w+\)", cell.source))
        if tags := cell.metadata.get("tags"):
            kept = [tag for tag in tags if not TAG.fullmatch(str(tag))]
            is_hints = kept != tags and cell.cell_type == "markdown" and "hints" not in kept
            cell.metadata.tags = kept + ["hints"] * is_hints
        if text.strip() or text == cell.source:
            cell.source = text.replace(OUR_PROMISE, "Hints are folded")
            for name in [*cell.get("attachments", {})]:  # A picture may be of the solution.
                if f"attachment:{name}" not in unquote(text):
                    del cell.attachments[name]
            cells.append(cell)
    notebook.cells = cells
    stamp(notebook)
    return notebook
