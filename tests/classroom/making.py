"""Makes up submissions, and reads the results back."""

import csv
import io
import zipfile

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from blackjack.classroom.intake.corrections import read_corrections
from blackjack.classroom.intake.downloads import list_files
from blackjack.classroom.intake.sorting import Sorter
from blackjack.cli import main
from blackjack.exercises.saved.known import released_lessons
from tests.helpers import ROOT

TOTAL = """\
def score(cards):
    low = sum(1 if card.rank == "A" else int(card) for card in cards)
    return low + 10 if low <= 11 and any(card.rank == "A" for card in cards) else low

check("total", score)"""


def notebook_of(*code):
    return new_notebook(cells=[new_code_cell(text) for text in code])


def as_bytes(content):
    text = nbformat.writes(nbformat.from_dict(content)) if isinstance(content, dict) else content
    return text.encode() if isinstance(text, str) else text


def write_folder(folder, files):
    """`files` has a notebook, text or bytes for each name."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
    return folder


def write_zip(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return path


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def mark(downloads, out, *flags):
    downloads = downloads if isinstance(downloads, list) else [downloads]
    return main(["mark", *map(str, downloads), "--out", str(out), *map(str, flags)])


def sheet(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def statuses(out, student):
    rows = sheet(out / "answers.csv")
    return {row["exercise"]: row["status"] for row in rows if row["student"] == student}


def sorted_out(place, files, only=(), students=None):
    """Each student's pile, from a folder of these files. No notebook is run."""
    found = list_files([write_folder(place / "download", files)], place)
    if students:
        students = read_corrections(write_folder(place, {"s.csv": students}) / "s.csv")
    return Sorter(released_lessons(), only, only).sort(found, students or {})


def zipped(files):
    return write_zip(io.BytesIO(), files).getvalue()


def version_2(name):
    """A lesson whose cells will never change."""
    (path,) = (ROOT / "tests" / "data" / "released" / "2").glob(f"{name}*")
    return nbformat.read(path, 4) if path.suffix == ".ipynb" else path.read_text("utf-8")
