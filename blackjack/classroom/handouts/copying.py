"""Copies of the lessons for a class: with hints and all the prose, but no outputs or solutions."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

import nbformat
from nbformat import NotebookNode

from blackjack.classroom.intake.homework import Homework
from blackjack.classroom.intake.originals import ANSWER_FILES, Original, as_handed_out
from blackjack.exercises.saved.files import Contents, Refused, files_under, is_clutter, write_new
from blackjack.exercises.saved.known import stamp
from blackjack.exercises.saved.notebook import Notebook
from blackjack.exercises.saved.syntax import checks_in
from blackjack.exercises.saved.worked import TAG, handed_out

DEFINES_EXERCISES = re.compile(rb"(?s)(?=.*\bblackjack\b).*\bexercise\(")


def included_files(paths: Iterable[Path], own: list[Original]) -> dict[PurePosixPath, Path]:
    """Where each file that `--include` names goes: as it lies beside a lesson, or at the top.

    A folder brings no notebook and none of lesson 8's files, as those may hold answers.
    """
    folders = [Path(os.path.abspath(original.path.parent)) for original in own]
    found = {}
    for given in paths:
        if not given.exists():
            raise Refused(f"--include has {given}, but there is no such file or folder.")
        path = Path(os.path.abspath(given))
        top = next((folder for folder in folders if path.is_relative_to(folder)), path.parent)
        for file in files_under(path):
            if file == path or not (file.suffix == ".ipynb" or file.name in ANSWER_FILES):
                found[PurePosixPath(file.relative_to(top).as_posix())] = file
    return found


def handout_files(
    originals: list[Original], homework: list[Homework], included: dict[PurePosixPath, Path]
) -> Contents:
    """Every file of the handout."""
    files = {place: as_handed_out(path) for place, path in included.items()}
    for original in originals:
        notebook = without_solutions(original.notebook)
        stamp(notebook, original.lesson.name, map(str, included))
        for place, content in original.files(homework).items():
            if files.setdefault(place, content) != content:
                raise Refused(f"Two lessons use different files called {place}. Rename one.")
        files[PurePosixPath(original.path.name)] = f"{nbformat.writes(notebook)}\n".encode()
    for each in homework:
        files.pop(PurePosixPath(each.path.name), None)
    for place, content in files.items():
        if place.suffix == ".py" and DEFINES_EXERCISES.match(content):
            raise Refused(
                f"The handout would have {place}, which holds right answers. Name it with "
                "--exercises, and students get a copy without them."
            )
    return files | dict(_students_homework(originals, homework))


def _students_homework(
    originals: list[Original], homework: list[Homework]
) -> Iterator[tuple[PurePosixPath, bytes]]:
    """A copy of each file of exercises that the lessons use, with only those that they set."""
    cells = [cell for original in originals for cell in original.lesson.code]
    checked = {check.exercise for cell in cells for check in checks_in(cell)}
    for each in homework:
        for original in originals:
            each.require_only_imported(original.path, "\n".join(original.lesson.code))
        wanted = [exercise for exercise in each.exercises if exercise.name in checked]
        if wanted or re.search(rf"\b(import|from)\b.*\b{each.path.stem}\b", "\n".join(cells)):
            copy = each._replace(exercises=wanted).students_copy()
            yield PurePosixPath(each.path.name), copy.encode()


def left_out(own: list[Original], files: Contents) -> Iterator[str]:
    """Say what is beside a teacher's lessons, and is not handed out."""
    opened = {folder for place in files for folder in place.parents}
    beside = {
        folder / path.name
        for original in own
        for folder in opened
        for path in (original.path.parent / folder).glob("*")
        if not is_clutter(Path(path.name))
    }
    if names := sorted(map(str, beside - opened - files.keys())):
        yield f"Beside your lessons, and not handed out: {', '.join(names)}"
        yield "If a lesson needs one of those, add it with --include."
    for original in own:
        code = "\n".join(original.lesson.code)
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
    cells = []
    for cell, text in zip(notebook.cells, handed_out(original), strict=True):
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
        if tags := cell.metadata.get("tags"):
            cell.metadata.tags = [tag for tag in tags if not TAG.fullmatch(str(tag))]
        if text.strip() or text == cell.source:
            cell.source = text
            for name in [*cell.get("attachments", {})]:  # A picture may be of the solution.
                if f"attachment:{name}" not in unquote(text):
                    del cell.attachments[name]
            cells.append(cell)
    notebook.cells = cells
    return notebook
