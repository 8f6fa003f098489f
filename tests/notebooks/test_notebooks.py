"""What nbval does not check about the lessons."""

import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from blackjack.exercises.core.registry import JUDGES
from scripts.refresh import execute, is_unstored, refresh
from scripts.solutions import exercises, run_solved
from tests.helpers import NOTEBOOKS, RELEASED, ROOT

every_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
every_lesson = pytest.mark.parametrize("path", NOTEBOOKS[1:10], ids=lambda path: path.stem)


def read(path):
    return nbformat.read(path, as_version=4)


def code_cells(path):
    return [cell for cell in read(path).cells if cell.cell_type == "code"]


def shown(cell):
    """The text below a cell."""
    return [
        output.get("text") or output.get("evalue") or output.get("data", {}).get("text/plain")
        for output in cell.outputs
    ]


def nbval(path):
    """How strict nbval ends on a notebook, with none of this project's settings."""
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "-v", path.name]
    return subprocess.run(command, cwd=path.parent, capture_output=True, encoding="utf-8")


def verdict(cell):
    return cell.outputs[-1].data["text/plain"]


@every_notebook
def test_every_cell_is_stored_run_in_order_unless_it_is_unstored_and_none_is_skipped(path):
    for number, cell in enumerate(code_cells(path), start=1):
        if is_unstored(cell):
            assert (cell.execution_count, cell.outputs) == (None, []), cell.source
        else:
            assert cell.execution_count == number, cell.source
    assert not re.search("nbval|NBVAL|widget-view|site-packages", path.read_text(encoding="utf-8"))


@every_notebook
def test_nothing_that_speaks_of_the_reader_is_stored(path):
    tools = "yours_or_ours scorecard my_progress my_part hand_in bring_back game_or_ours"
    calls = [f"{name}(" for name in [*tools.split(), "start_file", "start_project"]]
    for cell in code_cells(path):
        if any(call in cell.source for call in calls):
            assert is_unstored(cell), cell.source
        if "yours_or_ours(" in cell.source:  # Whatever shared its cell would not be compared.
            assert len(cell.source.splitlines()) == 1, cell.source


@pytest.mark.slow
def test_nbval_compares_every_stored_cell_and_runs_every_unstored_one(tmp_path):
    path = tmp_path / "lesson.ipynb"
    tags = ["unstored", "story", "unstored", "story"]
    cells = [new_code_cell("print(1)", metadata={"tags": [tag]}) for tag in tags]
    nbformat.write(new_notebook(cells=cells), path)
    refresh(path)
    notebook = read(path)
    for cell, code in zip(notebook.cells, ["print(2)", "print(2)", "1 / 0"], strict=False):
        cell.source = code
    nbformat.write(notebook, path)
    report = nbval(path).stdout
    assert re.findall(r"Cell \d (PASSED|FAILED)", report) == [
        "PASSED",
        "FAILED",
        "FAILED",
        "PASSED",
    ]
    assert "Cell 1: Cell outputs differ" in report and "ZeroDivisionError" in report


@every_notebook
def test_advice_on_coming_back_names_the_button_and_the_menu(path):
    menu = "**Kernel ▸ Restart Kernel and Run up to Selected Cell**"
    advice = [cell.source for cell in read(path).cells if "**Run to here**" in cell.source]
    assert advice and all(menu in text for text in advice)
    assert "Run All Above" not in path.read_text(encoding="utf-8")


@every_notebook
def test_links_lead_somewhere(path):
    prose = "".join(cell.source for cell in read(path).cells)
    links = re.findall(r"\]\((\S+\.ipynb)\)", prose)
    assert links and all((path.parent / link).exists() for link in links)


@every_lesson
def test_a_lesson_links_to_keeping_work_and_never_advises_erasing_it(path):
    cells = read(path).cells
    assert "(00_start.ipynb#Keeping-your-work)" in cells[0].source
    assert not any("Clear Outputs" in cell.source for cell in cells)


@every_notebook
def test_the_set_up_cell_is_short_and_folded(path):
    cell = code_cells(path)[0]
    assert cell.metadata.jupyter.source_hidden and len(cell.source.splitlines()) <= 10


@every_lesson
def test_nothing_in_view_answers_a_prediction(path):
    cells = read(path).cells
    for question, cell, answer in zip(cells, cells[1:], cells[2:], strict=False):
        if "**Predict:**" in question.source:
            assert cell.metadata.jupyter.outputs_hidden and cell.metadata.collapsed
            assert answer.source.startswith("<details>")
            first = cell.outputs[0]  # JupyterLab writes its first line on the fold.
            text = first.get("text") or first.data.get("text/html") or first.data["text/plain"]
            on_fold = set(re.findall(r"\d+(?:\.\d+)?|True|False|<img", text.splitlines()[0]))
            told = re.findall(r"\d+(?:\.\d+)?", answer.source.partition("</details>")[0])
            assert not on_fold & {*told, "True", "False", "<img"}, cell.source


@every_notebook
def test_a_kernel_without_the_package_says_how_to_install_it(path, tmp_path):
    bare = [sys.executable, "-I", "-S", "-c", code_cells(path)[0].source]
    error = subprocess.run(bare, cwd=tmp_path, capture_output=True, text=True).stderr
    assert "pip install ." in error.splitlines()[-1] and "unrelated" in error


@every_notebook
def test_a_file_named_blackjack_is_explained_and_not_run(path, tmp_path):
    (tmp_path / "blackjack.py").write_text("raise SystemExit", encoding="utf-8")
    setup = [sys.executable, "-c", code_cells(path)[0].source]
    error = subprocess.run(setup, cwd=tmp_path, capture_output=True).stderr
    assert b"blackjack.py in this folder hides" in error.splitlines()[-1]


def names(path):
    blanks = "".join(blank.source for blank, _ in exercises(read(path)))
    return re.findall(r'check\("(\w+)"', blanks)


@every_lesson
def test_two_exercises_in_three_ask_for_code(path):
    solutions = [folded.source.partition("```python")[2] for _, folded in exercises(read(path))]
    code = [text for text in solutions if re.search(r"^(def|class|for|if) ", text, re.M)]
    assert 3 * len(code) >= 2 * len(solutions)


@every_lesson
def test_a_lesson_ends_with_a_scorecard_of_its_exercises(path):
    (card,) = [cell.source for cell in code_cells(path) if "scorecard(" in cell.source]
    assert re.findall(r'"(\w+)"', card) == names(path)


@every_lesson
def test_each_exercise_has_two_hints_and_a_solution(path):
    found = exercises(read(path))
    assert len(found) >= 4
    for _, folded in found:
        assert re.findall("<summary>(.*?)<", folded.source) == ["Hint 1", "Hint 2", "Solution"]


@every_lesson
@pytest.mark.slow
def test_each_blank_is_not_started(path):
    notebook = read(path)
    execute(notebook)
    for blank, _ in exercises(notebook):
        assert verdict(blank).startswith("Not started."), blank.source


@every_lesson
@pytest.mark.slow
def test_each_worked_solution_is_correct_and_leaves_the_stored_outputs_true(path):
    notebook = run_solved(path)
    for cell, _ in exercises(notebook):
        assert verdict(cell).startswith("Correct."), cell.source
    for stored, cell in zip(read(path).cells, notebook.cells, strict=True):
        if stored.get("outputs"):
            assert shown(cell) == shown(stored), cell.source


def test_every_judge_has_one_exercise_in_these_lessons_or_in_the_released_ones():
    current = [name for path in NOTEBOOKS for name in names(path)]
    released = [name for path in RELEASED for name in names(path)]
    assert len(current) == len(set(current))
    assert {*current, *released} == set(JUDGES)


@pytest.mark.slow
def test_refreshing_twice_changes_nothing(tmp_path):
    copy = tmp_path / "07_table.ipynb"
    shutil.copy(NOTEBOOKS[7], copy)
    refresh(copy)
    first = copy.read_bytes()
    refresh(copy)
    assert copy.read_bytes() == first


@pytest.mark.slow
def test_the_ace_bug_in_the_package_fails_nbval(tmp_path):
    shutil.copytree(ROOT / "blackjack", tmp_path / "blackjack")  # The kernel finds this one first.
    shutil.copy(ROOT / "notebooks" / "03_aces.ipynb", tmp_path)
    with (tmp_path / "blackjack" / "scoring.py").open("a", encoding="utf-8") as scoring:
        scoring.write("\ndef best_total(cards):\n    return sum(map(int, cards))\n")
    done = nbval(tmp_path / "03_aces.ipynb")
    assert done.returncode == 1
    assert "Cell outputs differ" in done.stdout and "Hand(cards).total" in done.stdout
