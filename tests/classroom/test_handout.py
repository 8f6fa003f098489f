"""`blackjack handout`, and a teacher's own lessons and exercises, as docs/marking.md has them."""

import re
import shlex
from fractions import Fraction

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from blackjack import Card, Hand
from blackjack.classroom.intake.homework import Homework
from blackjack.classroom.output.handout import without_solutions
from blackjack.cli import main
from blackjack.exercises import check, exercise
from blackjack.exercises.core.registry import JUDGES
from blackjack.exercises.saved.course import lesson_files
from blackjack.exercises.saved.lesson import as_lesson
from blackjack.exercises.saved.notebook import code_of
from tests.classroom.making import (
    TOTAL,
    contents,
    notebook_of,
    sheet,
    write_folder,
    write_zip,
)
from tests.helpers import ROOT

PAGE = (ROOT / "docs" / "marking.md").read_text(encoding="utf-8").partition("## Your own")[2]
HOMEWORK, SET_UP, BLANK = re.findall(r"(?s)```python\n(.*?)```", PAGE)
HAND_OUT, MARK = (shlex.split(line) for line in re.findall(r"(?m)^blackjack (.*)", PAGE))


@pytest.fixture(autouse=True)
def teacher(tmp_path, monkeypatch):
    """Work in a folder that holds the page's example, and forget its exercises afterwards."""
    files = {"mine/homework.py": HOMEWORK, "mine/faces.ipynb": notebook_of(SET_UP, BLANK)}
    monkeypatch.chdir(write_folder(tmp_path, files))
    ours = set(JUDGES)
    yield
    for name in set(JUDGES) - ours:
        del JUDGES[name]


def test_a_handout_has_the_code_and_the_hints_but_no_output_and_no_word_of_a_solution(tmp_path):
    assert main(["handout", "week1"]) == 0
    assert sorted(path.name for path in (tmp_path / "week1").iterdir()) == [
        path.name for path in lesson_files()
    ]
    for path in lesson_files():
        original, copy = nbformat.read(path, 4), nbformat.read(tmp_path / "week1" / path.name, 4)
        nbformat.validate(copy)
        text = nbformat.writes(copy)
        assert code_of(copy) == code_of(original)
        assert not any(cell.get("outputs") or cell.get("execution_count") for cell in copy.cells)
        assert not re.search(r"(?i)\bsolutions?\b", text)
        assert text.count("<summary>Hint") == nbformat.writes(original).count("<summary>Hint")
        assert text.count("<details") == text.count("<summary>Hint") == text.count("</details>")


def test_a_handout_overwrites_nothing_and_names_what_it_left(tmp_path, capsys):
    write_folder(tmp_path, {"week1/03_aces.ipynb": "my work"})
    assert main(["handout", "week1"]) == 0
    assert "with any solutions: 03_aces.ipynb\n" in capsys.readouterr().out
    assert (tmp_path / "week1" / "03_aces.ipynb").read_bytes() == b"my work"


def test_a_teachers_solutions_go_however_they_are_written():
    hint = "<details><summary>Hint</summary>Add.</details>"
    lesson = new_notebook(
        cells=[
            new_markdown_cell("## Stretch\nPut your solution below. The solution is under it. Go!"),
            new_code_cell("check('total', ...)"),
            new_code_cell("secret = 1", metadata={"tags": ["solution"]}),
            new_markdown_cell(f"{hint}\nIt is secret.", metadata={"tags": ["solution"]}),
            new_markdown_cell(f"{hint}<details>\n<summary>Solution</summary>secret</details>"),
            new_markdown_cell("Hints and a solution are folded underneath."),
        ]
    )
    copy, cut = without_solutions(lesson)
    assert [cell.source for cell in copy.cells] == [
        "## Stretch\nPut your solution below. Go!",
        "check('total', ...)",
        hint,
        hint,
        "Hints are folded underneath.",
    ]
    assert cut == ["The solution is under it."]
    (found,) = as_lesson("mine", lesson).exercises
    assert (found.stretch, found.solution) == (True, "secret = 1")


def test_a_handout_takes_along_only_the_files_that_a_lesson_uses(tmp_path):
    lesson = notebook_of("import tools\nopen('hands.csv')")
    extras = dict.fromkeys(["own/tools.py", "own/hands.csv", "own/marks.csv"], "")
    write_folder(tmp_path, {"own/a.ipynb": lesson, **extras})
    assert main(["handout", "out", "--lessons", "own"]) == 0
    assert {path.name for path in contents(tmp_path / "out")} == {
        "a.ipynb",
        "tools.py",
        "hands.csv",
    }


@pytest.mark.slow
def test_the_pages_example_is_handed_out_and_marked(tmp_path):
    assert main(HAND_OUT) == 0
    theirs = (tmp_path / "week2" / "homework.py").read_text(encoding="utf-8")
    assert "def " not in theirs
    del JUDGES["count_faces"]
    exec(theirs, {})
    assert check("count_faces", lambda cards: sum(card.rank in "JQK" for card in cards))
    assert "it has no face" in check("count_faces", len).message

    def answered(expression, *first):
        return notebook_of(*first, BLANK.replace("...", expression))

    generous = "from blackjack.exercises import exercise\nexercise('count_faces', len, [[]])"
    submissions = {
        "ann/faces.ipynb": answered("sum(card.rank in 'JQK' for card in cards)"),
        "ann/aces.ipynb": notebook_of(TOTAL),
        "bo/faces.ipynb": answered("len(cards)", SET_UP),
        "bo/homework.py": generous,
    }
    write_zip(tmp_path / "submissions.zip", submissions)
    assert main(MARK) == 0
    rows = sheet(tmp_path / "results2" / "answers.csv")
    found = {(row["student"], row["exercise"]): row for row in rows}
    assert found["ann", "count_faces"]["status"] == found["ann", "total"]["status"] == "correct"
    assert found["bo", "count_faces"]["status"] == "not yet"
    assert "it has no face" in found["bo", "count_faces"]["message"]


def test_the_students_copy_keeps_every_kind_of_value(tmp_path):
    values = [Hand.parse("A♦ 10♣"), Hand([]), Card("Q", "♥"), {"a": (1,)}, {2}, set(), [], None]
    values += [Fraction(3, 2), 0.1, float("inf"), True, range(3), "it's ♠", [Card("2", "♣")]]
    mine = exercise("same", cases=values, answers=values, hint='"Quoted"', praise="Yes.")
    exec(Homework(tmp_path, [mine]).students_copy(), {})
    assert JUDGES["same"] is not mine
    assert JUDGES["same"] == mine
    assert list(map(type, JUDGES["same"].answers)) == list(map(type, values))


@pytest.mark.parametrize(
    "files, cause",
    [
        ({"mine/homework.py": "1 / 0"}, "raised ZeroDivisionError"),
        ({"mine/homework.py": ""}, "defines no exercise"),
        ({"mine/homework.py": HOMEWORK + "exercise('f', callable, [len])"}, "cannot hold"),
        ({"mine/faces.ipynb": notebook_of("check('typo', 1)")}, "checks 'typo', but there is no"),
        ({"mine/faces.ipynb": notebook_of("from homework import count_faces")}, "holds only"),
        ({"mine/faces.ipynb": "{"}, "faces.ipynb: It is not a notebook"),
    ],
)
def test_a_fault_in_a_teachers_files_is_named_and_nothing_is_written(
    files, cause, tmp_path, capsys
):
    write_folder(tmp_path, files)
    assert main(HAND_OUT) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "week2").exists()
