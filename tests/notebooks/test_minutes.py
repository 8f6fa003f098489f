"""The method behind each lesson's minutes, and the lessons held to it."""

import re

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from blackjack.exercises.saved.notebook import read_notebook
from scripts.minutes import (
    STOP,
    TIME_LINE,
    Estimate,
    estimate,
    ideas_in,
    minutes_for,
    rounded,
    with_optional,
)
from scripts.refresh import execute
from scripts.solutions import exercises, solved
from tests.helpers import NOTEBOOKS, ROOT

EXERCISE = new_code_cell('answer = ...\ncheck("a", answer)', metadata={"tags": ["exercise"]})
every_lesson = pytest.mark.parametrize("path", NOTEBOOKS[1:10], ids=lambda path: path.stem)


def solution_of(lines):
    """A solution's cell, with a long hint."""
    code = "a = 1\n\n" * lines
    return new_markdown_cell(
        f"{'word ' * 130}```python\n{code}```", metadata={"tags": ["solution"]}
    )


@pytest.mark.parametrize(
    ("cell", "minutes"),
    [
        (new_markdown_cell("## " + "word | " * 260), 2),
        (new_markdown_cell("word " * 129 + "**tuple**"), 2),
        (new_markdown_cell("```python\na = 1\n\nb = 2\n```"), 0.4),
        (new_code_cell("a = 1\n\n" * 5), 1),
        (new_code_cell("a = 1", metadata={"jupyter": {"source_hidden": True}}), 0),
        (new_code_cell("a = 1", metadata={"tags": ["unstored"]}), 0),
        (EXERCISE, 0),
        (solution_of(1), 4),
        (solution_of(10), 13),
        (solution_of(40), 15),
    ],
)
def test_each_kind_of_cell_has_its_price(cell, minutes):
    assert minutes_for(cell) == pytest.approx(minutes)


def test_a_button_is_no_idea():
    assert ideas_in("Press **Deal** for a **tuple** or **`@cache`**.") == ["tuple", "`@cache`"]


def test_a_stop_divides_the_core_and_optional_parts_stay_out_of_it():
    task = [EXERCISE, solution_of(2)]
    script = [*task, STOP, "### Stretch", *task, *task, *task]
    script += ["## Optional", "### More", *task, *task, "## End", *task]
    cells = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in script]
    found = estimate({"cells": cells})
    assert (*found.sittings, found.optional) == pytest.approx((5, 15, 15), abs=0.1)


def test_the_stated_minutes_are_rounded_up():
    assert "about 45 minutes. This" in str(Estimate((40.1,), 0))
    assert "2 sittings, of about 30 and 35 minutes, and 10 more" in str(Estimate((30, 31), 5.5))


@every_lesson
def test_a_lesson_states_its_estimate_and_each_sitting_fits_a_class(path):
    notebook = read_notebook(path)
    found = estimate(notebook)
    assert TIME_LINE.findall(notebook["cells"][0]["source"]) == [str(found)]
    assert len(found.sittings) <= 2 and max(found.sittings) <= 50


@every_lesson
@pytest.mark.slow
def test_the_core_runs_and_can_be_solved_without_the_optional_parts(path):
    notebook = solved(path)
    notebook.cells = [cell for cell, optional in with_optional(notebook.cells) if not optional]
    execute(notebook)
    for cell, _ in exercises(notebook):
        assert "stretch" not in cell.metadata.tags
        assert cell.outputs[-1].data["text/plain"].startswith("Correct."), cell.source


@every_lesson
def test_an_optional_exercise_is_a_stretch(path):
    for cell, optional in with_optional(read_notebook(path)["cells"]):
        tags = cell["metadata"].get("tags", [])
        assert ("stretch" in tags) == (optional and "exercise" in tags), cell["source"]


def planned(sittings):
    """The minutes for a row of a plan, such as `Start, 1a`."""
    minutes = 0
    for number, half in re.findall(r"(\d)([ab]?)", sittings.replace("Start", "0")):
        notebook = read_notebook(NOTEBOOKS[int(number)])
        found = estimate(notebook).sittings
        assert len(found) == 1 + bool(half), sittings
        minutes += rounded(found[half == "b"])
    return minutes


@pytest.mark.parametrize(
    ("plan", "takes", "limit"),
    [("Classes of 50", max, 50), ("Classes of 75", max, 75), ("One workshop of 90", sum, 90)],
)
def test_the_teaching_plans_use_these_figures_and_fit(plan, takes, limit):
    page = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
    section = page.partition(f"## {plan}")[2].partition("\n## ")[0]
    rows = re.findall(r"(?m)^\| \d+ \| (.+?) \| (\d+) \|", section)
    assert [(sittings, str(planned(sittings))) for sittings, _ in rows] == rows
    assert takes(int(minutes) for _, minutes in rows) <= limit
