"""Whose each file is, and which lesson it is a copy of."""

import codecs
import unicodedata
import zipfile

import nbformat
import pytest

from blackjack.classroom.handouts.copying import without_solutions
from blackjack.classroom.intake import downloads
from blackjack.classroom.intake.downloads import list_files
from blackjack.classroom.intake.originals import our_lessons
from blackjack.classroom.intake.sorting import Sorter
from blackjack.exercises.core.registry import JUDGES
from blackjack.exercises.saved.files import Refused
from blackjack.exercises.saved.known import released_lessons
from blackjack.exercises.saved.lesson import as_lesson
from blackjack.exercises.saved.notebook import code_of, read_notebook
from blackjack.exercises.saved.recognising import lessons_in
from scripts.solutions import solved
from tests.classroom.making import as_bytes, notebook_of, write_folder, write_zip
from tests.helpers import RELEASED

OURS = our_lessons()
KNOWN = [original.lesson for original in OURS] + released_lessons()
ACES, DECK = "03_aces.ipynb", "01_deck.ipynb"
MOODLE = "Zoë O'Neil_71_assignsubmission_file"
LAYOUTS = {
    "canvas": {
        f"lizoë_11_501_{ACES}": ("lizoë", "11"),
        "lizoë_11_502_my_game-1.py": ("lizoë", "11"),
        "lizoë_12_503_03_aces (1).ipynb": ("lizoë", "12"),
        f"de_la_cruz_LATE_13_504_{ACES}": ("de_la_cruz", "13"),
    },
    "two downloads": {
        f"week 1/ann_1001_5001_{DECK}": ("ann", "1001"),
        f"week 1/bo_1002_5003_{DECK}": ("bo", "1002"),
        f"week 2/ann_LATE_1001_5002_{ACES}": ("ann", "1001"),
    },
    "moodle": {
        f"{MOODLE}/{ACES}": ("Zoë O'Neil", "71"),
        f"{MOODLE}_/{DECK}": ("Zoë O'Neil", "71"),
        f"Al B_72_assignsubmission_file_{ACES}": ("Al B", "72"),
    },
    "one from moodle": {f"{MOODLE}/work.ipynb": ("Zoë O'Neil", "71")},
    "folders": {
        f"Ann Lee/notebooks/{ACES}": ("Ann Lee", ""),
        "bo/draft_12_25_aces.ipynb": ("bo", ""),
    },
    "files": {"Ann Lee.ipynb": ("Ann Lee", ""), "bo (1).ipynb": ("bo", ""), "bo.py": ("bo", "")},
    "wrapped folders": {f"class/ann/{ACES}": ("ann", ""), f"class/bo/{ACES}": ("bo", "")},
    "wrapped files": {"a/b/ann.ipynb": ("ann", ""), "a/b/bo.ipynb": ("bo", "")},
    "one student": {f"ann/{ACES}": ("ann", ""), f"ann/{DECK}": ("ann", "")},
    "one student's lab": {f"ann/notebooks/{ACES}": ("ann", "")},
    "nobody's module": {"ann.ipynb": ("ann", ""), "helpers.py": ("", "")},
}
CLUTTER = [f"__MACOSX/ann/._{ACES}", ".ipynb_checkpoints/03_aces-checkpoint.ipynb", ".DS_Store"]


def owners(place, scratch):
    piles = Sorter(KNOWN).sort(list_files([place], scratch), {})
    return {
        str(file): tuple(student)
        for student, pile in piles.items()
        for upload in pile.uploads
        for file in upload.files
    }


@pytest.mark.parametrize("write", [write_folder, write_zip])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_file_goes_to_its_student(layout, write, tmp_path):
    names = [unicodedata.normalize("NFD", name) for name in [*LAYOUTS[layout], *CLUTTER]]
    place = write(tmp_path / "download", dict.fromkeys(names, "text"))
    assert owners(place, tmp_path) == LAYOUTS[layout]


def test_accents_survive_a_zip_that_does_not_say_that_it_is_utf_8(tmp_path):
    name = "Zoë".encode()
    path = write_zip(tmp_path / "a.zip", {f"{'#' * len(name)}\\{ACES}": "text"})
    path.write_bytes(path.read_bytes().replace(b"#" * len(name), name))
    assert owners(path, tmp_path) == {f"Zoë/{ACES}": ("Zoë", "")}


def test_a_students_own_zip_is_opened_and_a_bad_one_costs_only_itself(tmp_path):
    inner = write_zip(tmp_path / "inner.zip", {f"work/{ACES}": "text"}).read_bytes()
    path = write_zip(tmp_path / "a.zip", {"ann_1_2_work.zip": inner, "bo_3_4_work.zip": inner[:40]})
    good, bad = list_files([path], tmp_path)
    assert (good.path.read_text(encoding="utf-8"), good.fault) == ("text", "")
    assert "cut short" in bad.fault
    assert list(owners(path, tmp_path).values()) == [("ann", "1"), ("bo", "3")]


def test_a_damaged_member_costs_only_itself(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("ann.ipynb", "first")
        archive.writestr("bo.ipynb", "second")
    (tmp_path / "a.zip").write_bytes((tmp_path / "a.zip").read_bytes().replace(b"first", b"worst"))
    ann, bo = list_files([tmp_path / "a.zip"], tmp_path)
    assert "cannot be unpacked" in ann.fault
    assert bo.path.read_bytes() == b"second"


def test_a_zip_cannot_write_outside_the_scratch_folder(tmp_path):
    scratch = tmp_path / "deep" / "scratch"
    scratch.mkdir(parents=True)
    names = ["ann/a.ipynb", "../../x.py", "ann/../../../y.py", str(tmp_path / "z.py")]
    path = write_zip(tmp_path / "a.zip", dict.fromkeys(names, "text"))
    files = list_files([path], scratch)
    assert len(files) == 4
    assert not any(".." in file.name.parts or file.name.is_absolute() for file in files)
    assert {p for p in tmp_path.rglob("*") if p.is_file() and scratch not in p.parents} == {path}


@pytest.mark.parametrize("limit", ["MAX_MB", "MAX_FILES"])
def test_a_zip_past_the_limit_is_refused_before_anything_is_unpacked(limit, tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, limit, 1)
    path = write_zip(tmp_path / "a.zip", {"a.ipynb": "0" * 10**6, "b.ipynb": "0"})
    with pytest.raises(Refused, match="1 MB in 2 files. There is room"):
        list_files([path], tmp_path)
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: codecs.BOM_UTF8 + data,
        lambda data: data.replace(b"\n", b"\r\n").replace(b"\\n", b"\\r\\n"),
        lambda data: data.replace(b"\n", b"\r").replace(b"\\n", b"\\r"),
        lambda data: data.decode().encode("utf-16"),
    ],
)
def test_a_byte_order_mark_or_other_line_ends_change_nothing(resave, tmp_path):
    code = 'suit = "♠"\nprint(suit)'
    write_folder(tmp_path, {"a": resave(as_bytes(notebook_of(code)))})
    assert code_of(read_notebook(tmp_path / "a")) == [code]


@pytest.mark.parametrize(
    "content, cause",
    [
        ("", "empty"),
        ('{"cells": [', "cut short"),
        (b"%PDF\xff", "not a notebook"),
        ("[1]", "not a whole notebook"),
        ('{"nbformat": 4, "metadata": {}, "cells": [{"metadata": {}}]}', "not a whole notebook"),
        (b" " * (10**6 + 1), "larger than 1 MB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_notebook_is_refused_with_its_cause(content, cause, tmp_path, monkeypatch):
    monkeypatch.setattr("blackjack.exercises.saved.files.MAX_FILE_MB", 1)
    with pytest.raises(Refused, match=cause):
        read_notebook(write_folder(tmp_path, {"a": content}) / "a")


@pytest.mark.parametrize("original", OURS, ids=lambda original: original.path.stem)
def test_a_lessons_exercises_are_those_of_its_scorecard(original):
    cards = [code for code in code_of(original.notebook) if "scorecard(" in code]
    named = [word for word in cards[-1].split('"') if word in JUDGES] if cards else []
    assert [exercise.name for exercise in original.lesson.exercises] == named
    assert all(exercise.solution for exercise in original.lesson.exercises)


@pytest.mark.parametrize(
    "path", [original.path for original in OURS] + RELEASED, ids=lambda p: p.parent.name + p.stem
)
def test_a_lesson_and_its_version_are_known_from_the_content(path):
    lesson = as_lesson(path.stem, read_notebook(path))
    handed_out = without_solutions(solved(path))
    no_exercises = nbformat.read(path, 4)
    no_exercises.cells = [cell for cell in no_exercises.cells if "check" not in cell.source]
    copies = [solved(path), handed_out, no_exercises]
    if lesson.exercises:
        copies.append(notebook_of(*code_of(solved(path))[1:], "an_extra = 'cell'"))
    for copy in copies:
        (found,) = lessons_in(copy, KNOWN)
        assert (found.name, found.exercises) == (lesson.name, lesson.exercises)


def test_the_set_up_cell_alone_does_not_make_a_lesson():
    assert not lessons_in(notebook_of(code_of(OURS[3].notebook)[0], "print(1)"), KNOWN)
