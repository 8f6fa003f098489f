"""What a lesson sets: its exercises, each with its blank and its worked solution."""

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from blackjack.exercises.saved.notebook import Notebook, fingerprint, fingerprints, has_tag
from blackjack.exercises.saved.syntax import checks_in
from blackjack.exercises.saved.worked import blanked, solution_in, without_solution

HEADING = re.compile(r"^#+ +(.+)", re.MULTILINE)
RECORD = Path(__file__).with_name("released.json")  # Written by `make record`.


@dataclass(frozen=True)
class Exercise:
    """`name` is what `check` calls it. `solution` and `blank`, its cell as it was set, are code."""

    name: str
    title: str
    stretch: bool
    solution: str
    blank: str = ""


@dataclass(frozen=True)
class Lesson:
    """One version of a lesson. `cells` holds a fingerprint of each, to know its copies by.

    `code` is its code cells as students get them.
    """

    name: str
    title: str
    exercises: tuple[Exercise, ...]
    cells: frozenset[int]
    code: tuple[str, ...] = ()

    @property
    def files(self) -> set[str]:
        """The files that its exercises are answered in."""
        checks = (check for exercise in self.exercises for check in checks_in(exercise.blank))
        return {check.file for check in checks if check.file}

    def has_cell(self, text: str) -> bool:
        """Whether this is one of the lesson's own cells, unchanged."""
        return fingerprint(text) in self.cells


@cache
def record() -> dict[str, Any]:
    """What is known of each released version: its "lessons", and fingerprints of its "starters"."""
    return dict(json.loads(RECORD.read_bytes()))


def as_lesson(name: str, notebook: Notebook) -> Lesson:
    """The lesson in an original notebook."""
    cells = notebook["cells"]
    untagged = _untagged_exercises(notebook)
    headings: list[str] = []
    heading = ""
    exercises = {}
    for cell, following in zip(cells, [*cells[1:], cells[-1]] if cells else [], strict=True):
        text = cell["source"]
        if cell["cell_type"] == "markdown":
            headings += (found := HEADING.findall(re.sub(r"(?s)```.*?```", "", text)))
            heading = found[-1] if found else heading
        tagged = has_tag(cell, "exercise")
        for exercise, *_ in checks_in(text) if cell["cell_type"] == "code" else []:
            if tagged or (exercise in untagged and exercise not in exercises):
                title = heading or exercise
                stretch = has_tag(cell, "stretch") or title.lower().startswith("stretch")
                solution = solution_in(cell) or solution_in(following)
                exercises[exercise] = Exercise(exercise, title, stretch, solution, blanked(text))
        if tagged and untagged:
            heading = ""  # An exercise that is added below our stretch is no stretch.
    code = (without_solution(cell) for cell in cells if cell["cell_type"] == "code")
    title = headings[0] if headings else name
    return Lesson(
        name, title, tuple(exercises.values()), fingerprints(notebook), tuple(filter(None, code))
    )


def _untagged_exercises(notebook: Notebook) -> set[str]:
    """With no `exercise` tags, every check. Among our own tags, those that a teacher has added."""
    tagged: set[str] = set()
    others: set[str] = set()
    for cell in notebook["cells"]:
        for check in checks_in(cell["source"]) if cell["cell_type"] == "code" else []:
            (tagged if has_tag(cell, "exercise") else others).add(check.exercise)
    if not tagged:
        return others
    ours = {each["name"] for lesson in record()["lessons"] for each in lesson["exercises"]}
    return others - tagged - ours if tagged & ours else set()
